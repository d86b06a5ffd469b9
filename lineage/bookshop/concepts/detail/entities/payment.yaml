name: Payment
aliases: [charge]
description: |-
  One attempt to charge a card for an order. Card details are typed into the gateway's own page and never
  reach the shop, which stores only the gateway's reference.
nodes:
  - bookshop java example.bookshop.web controller:PaymentController
  - bookshop java example.bookshop.payment service:GatewayClient
  - bookshop yaml application.yml config-prefix:payments
