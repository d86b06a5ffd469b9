feature_id: F-001
pillar_id: P-01
feature_name: Catalogue search
description: |-
  A visitor finds books by title, author or ISBN, and sees the price and whether a copy is available. No
  account is needed.
contributing_nodes:
  - bookshop ts routes route:books
  - bookshop java BookController controller-class:BookController
  - bookshop java BookController controller-method:searchBooks
  - bookshop java BookController controller-method:getBook
