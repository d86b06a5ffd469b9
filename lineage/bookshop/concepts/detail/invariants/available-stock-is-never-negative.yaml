name: Available stock is never negative
aliases: [no overselling]
statement: |-
  Holds and sales of a book never add up to more than the copies on the shelf. A row lock keeps this true
  at checkout; a late payment is the one known way to break it.
nodes:
  - bookshop java example.bookshop.stock service:StockLedger
