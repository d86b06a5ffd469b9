feature_id: F-003
pillar_id: P-02
feature_name: Stock holds for unpaid orders
description: |-
  Copies are set aside while a customer pays, so that two people cannot buy the last one. If the customer
  walks away, the hold expires and the copies go back on sale.
contributing_nodes:
  - bookshop java example.bookshop.stock service:StockLedger
  - bookshop java example.bookshop.stock service:HoldSweeper
  - bookshop java StockLedger config-key-consumer:stock.hold-minutes@L22
  - bookshop java HoldSweeper config-key-consumer:stock.hold-minutes@L18
