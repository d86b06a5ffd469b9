feature_id: F-002
pillar_id: P-02
feature_name: Checkout and card payment
description: |-
  A customer confirms the basket, pays on the gateway's page and gets a receipt by e-mail. The order
  counts as paid only when the gateway's webhook says so.
contributing_nodes:
  - bookshop ts routes route:checkout
  - bookshop ts components/checkout react-component:PayButton
  - bookshop java OrderController controller-method:placeOrder
  - java service service:CheckoutService
  - bookshop java example.bookshop.payment service:GatewayClient
  - bookshop java PaymentController controller-method:receivePaymentEvent (settles the order)
  - bookshop java example.bookshop.mail service:ReceiptMailer
