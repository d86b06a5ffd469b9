gap_id: TEST-GAP-002
category: missing-security
criticality: HIGH
node_ids:
  - bookshop java OrderController controller-method:getOrder
behaviour: A customer who asks for another customer's order gets 404.
evidence:
  - "Every order test signs in as the owner of the order."
proposed_action: Add a second account to the fixture, and request the first one's order.
