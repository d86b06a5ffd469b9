---
feature_id: F-002
feature_name: Checkout and card payment
reflected_at_commit: b00c5a7e
---

# Checkout and card payment — reflection

## product_owner_narrative

A customer expects to press Pay once, be charged once and hear back at once. The usual path keeps all three
promises. They fail together when the gateway is slow: the button stays live, and the wait invites a second click.

## hypotheses

- id: H-001
  claim: Closing the tab after paying does not lose the order.
  verdict: confirmed. The webhook settles it without the browser.
- id: H-002
  claim: One purchase is charged once.
  verdict: contradicted. See REFACTOR-001.
