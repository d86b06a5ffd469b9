feature_id: F-004
pillar_id: P-03
feature_name: Order history, cancellation and refunds
description: |-
  A customer reviews past orders and cancels one that has not shipped. After it ships, support staff can
  refund it in whole or in part.
contributing_nodes:
  - bookshop ts routes route:orders
  - bookshop java OrderController controller-method:listOrders
  - bookshop java OrderController controller-method:getOrder
  - bookshop java OrderController controller-method:cancelOrder
  - bookshop java PaymentController controller-method:refundOrder
