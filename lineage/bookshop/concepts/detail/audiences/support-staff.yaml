name: Support Staff
description: |-
  Employees who answer customers' questions, look up orders and issue refunds. They hold the SUPPORT role.
nodes:
  - bookshop java PaymentController controller-method:refundOrder
  - bookshop java OrderController controller-method:getOrder
