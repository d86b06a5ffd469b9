name: Release Expired Holds
description: |-
  Once a minute, put the copies of abandoned orders back on sale and cancel those orders.
nodes:
  - bookshop java example.bookshop.stock service:HoldSweeper
  - bookshop java HoldSweeper config-key-consumer:stock.hold-minutes@L18
