name: Order
aliases: [purchase]
description: |-
  A basket that a customer has committed to buy. It starts as AWAITING_PAYMENT and becomes PAID, then
  SHIPPED; or else CANCELLED or REFUNDED. A customer can cancel until it ships.
nodes:
  - bookshop java example.bookshop.web controller:OrderController
  - bookshop java OrderController controller-method:placeOrder
  - bookshop java OrderController controller-method:cancelOrder
  - bookshop ts routes route:orders
