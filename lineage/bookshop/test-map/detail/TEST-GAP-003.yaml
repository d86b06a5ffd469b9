gap_id: TEST-GAP-003
category: missing-integration
criticality: MEDIUM
node_ids:
  - bookshop java example.bookshop.stock service:HoldSweeper
  - bookshop java PaymentController controller-method:receivePaymentEvent
behaviour: A payment that settles after its hold has expired is refunded.
evidence:
  - "No test moves the clock between placing an order and the webhook."
proposed_action: Advance a fake clock past the expiry, run the sweep, then deliver the event.
