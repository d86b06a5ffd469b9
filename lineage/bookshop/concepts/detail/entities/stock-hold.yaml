name: Stock Hold
aliases: [reservation]
description: |-
  Copies set aside for an order that is not yet paid. A hold becomes a sale when the payment settles, and
  otherwise expires after 15 minutes.
nodes:
  - bookshop java example.bookshop.stock service:StockLedger
  - bookshop java example.bookshop.stock service:HoldSweeper
  - bookshop yaml application.yml config-prefix:stock
