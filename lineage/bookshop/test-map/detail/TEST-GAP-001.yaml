gap_id: TEST-GAP-001
category: missing-integration
criticality: HIGH
node_ids:
  - bookshop java OrderController controller-method:placeOrder
behaviour: Sending the same order request twice creates one order and one charge.
evidence:
  - "`OrderControllerTest` sends each request once."
proposed_action: Post one basket from two threads, and count the charges at a fake gateway.
