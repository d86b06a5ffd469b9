name: Place Order
aliases: [check out]
description: |-
  Turn a basket into an order: hold the stock, save the order and open a charge. Either all three happen
  or none does.
nodes:
  - bookshop java OrderController controller-method:placeOrder
  - bookshop java service service:CheckoutService
