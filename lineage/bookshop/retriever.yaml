version: 1
synonyms:
  - [hold, reservation]
  - [basket, cart]
  - [catalogue, catalog]
  - [gateway, payment provider]
  - [refund, money back]
guidance: |-
  An invented online bookshop. "Hold" always means stock set aside for an unpaid order, never a card authorisation.
  Before reporting a finding, check whether a later one corrects it.
collections:
  - lineage/bookshop/meetings
observations:
  - lineage/bookshop/observations
