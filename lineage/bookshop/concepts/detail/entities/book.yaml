name: Book
aliases: [title, edition]
description: |-
  One edition on sale, identified by its ISBN. A hardback and a paperback of the same work are two books,
  each with its own price and stock.
nodes:
  - bookshop java example.bookshop.web controller:BookController
  - bookshop java BookController controller-method:searchBooks
  - bookshop java BookController controller-method:getBook
  - bookshop ts routes route:books
