# Model-labelled, and written together with the example. It shows the format; it is no measure of quality.
queries:
  - id: BQ-001
    question: Where does a visitor search the catalogue?
    intent: feature-locate
    metric: MRR
    answer_set:
      - { node: "F-001", grade: 3 }
      - { node: "bookshop java BookController controller-method:searchBooks", grade: 3 }
      - { node: "bookshop ts routes route:books", grade: 2 }
      - { node: "bookshop java example.bookshop.web controller:BookController", grade: 2 }
  - id: BQ-002
    question: Where do customers get their money back?
    intent: feature-locate
    metric: MRR
    answer_set:
      - { node: "bookshop java PaymentController controller-method:refundOrder", grade: 3 }
      - { node: "F-004", grade: 2 }
  - id: BQ-003
    question: Which code puts the copies of an abandoned order back on sale?
    intent: feature-locate
    metric: MRR
    answer_set:
      - { node: "bookshop java example.bookshop.stock service:HoldSweeper", grade: 3 }
      - { node: "operation:release-expired-holds", grade: 3 }
      - { node: "F-003", grade: 2 }
  - id: BQ-004
    question: What reads stock.hold-minutes?
    intent: depends-on
    metric: recall@20
    answer_set:
      - { node: "bookshop java StockLedger config-key-consumer:stock.hold-minutes@L22", grade: 3 }
      - { node: "bookshop java HoldSweeper config-key-consumer:stock.hold-minutes@L18", grade: 3 }
  - id: BQ-005
    question: What depends on GatewayClient?
    intent: depends-on
    metric: recall@20
    answer_set:
      - { node: "bookshop java example.bookshop.checkout service:CheckoutService", grade: 3 }
      - { node: "bookshop java example.bookshop.web controller:PaymentController", grade: 3 }
  - id: BQ-006
    question: What do we know about stock holds?
    intent: concept-discuss
    metric: recall@20
    answer_set:
      - { node: "entity:stock-hold", grade: 3 }
      - { node: "F-003", grade: 3 }
      - { node: "bookshop java example.bookshop.stock service:StockLedger", grade: 2 }
      - { node: "bookshop java example.bookshop.stock service:HoldSweeper", grade: 2 }
      - { node: "ADR-0002", grade: 2 }
  - id: BQ-007
    question: How does the shop decide that an order is paid?
    intent: concept-discuss
    metric: recall@20
    answer_set:
      - { node: "bookshop java PaymentController controller-method:receivePaymentEvent", grade: 3 }
      - { node: "ADR-0003", grade: 3 }
      - { node: "ADR-CANDIDATE-001", grade: 2 }
  - id: BQ-008
    question: Is it already reported that pressing the pay button again bills the card a second time?
    intent: dedup-nearest
    metric: MRR
    answer_set:
      - { node: "REFACTOR-001", grade: 3 }
  - id: BQ-009
    question: Is there a finding about receipts that never arrive after an SMTP outage?
    intent: dedup-nearest
    metric: MRR
    answer_set:
      - { node: "REFACTOR-006", grade: 3 }
  - id: BQ-010
    question: What is affected if I change StockLedger?
    intent: impact-of-change
    metric: nDCG@10
    answer_set:
      - { node: "bookshop java example.bookshop.checkout service:CheckoutService", grade: 3 }
      - { node: "bookshop java example.bookshop.stock service:HoldSweeper", grade: 3 }
      - { node: "F-003", grade: 3 }
      - { node: "bookshop java example.bookshop.stock service:StockLedger", grade: 2 }
      - { node: "ADR-0002", grade: 2 }
      - { node: "api/src/test/java/example/bookshop/stock/StockLedgerTest.java::StockLedgerTest", grade: 2 }
      - { node: "REFACTOR-003", grade: 1 }
  - id: BQ-011
    question: What breaks if I change payments.timeout-seconds?
    intent: impact-of-change
    metric: nDCG@10
    answer_set:
      - { node: "bookshop java GatewayClient config-key-consumer:payments.timeout-seconds@L26", grade: 3 }
      - { node: "bookshop java example.bookshop.payment service:GatewayClient", grade: 2 }
      - { node: "bookshop java example.bookshop.checkout service:CheckoutService", grade: 2 }
      - { node: "REFACTOR-005", grade: 2 }
      - { node: "bookshop yaml application.yml config-prefix:payments", grade: 1 }
  - id: BQ-012
    question: Which test gaps touch the checkout and card payment feature?
    intent: cross-axis-join
    metric: recall@20
    answer_set:
      - { node: "TEST-GAP-001", grade: 3 }
      - { node: "TEST-GAP-003", grade: 3 }
  - id: BQ-013
    question: Which tests enforce ADR-0003?
    intent: cross-axis-join
    metric: recall@20
    answer_set:
      - { node: "api/src/test/java/example/bookshop/web/PaymentWebhookTest.java::PaymentWebhookTest", grade: 3 }
  - id: BQ-014
    question: What endpoints does the order API expose?
    intent: enumerate
    metric: recall@20
    answer_set:
      - { node: "bookshop java OrderController controller-method:placeOrder", grade: 3 }
      - { node: "bookshop java OrderController controller-method:listOrders", grade: 3 }
      - { node: "bookshop java OrderController controller-method:getOrder", grade: 3 }
      - { node: "bookshop java OrderController controller-method:cancelOrder", grade: 3 }
  - id: BQ-015
    question: List the high severity refactoring scopes
    intent: enumerate
    metric: recall@20
    answer_set:
      - { node: "REFACTOR-001", grade: 3 }
      - { node: "REFACTOR-002", grade: 3 }
      - { node: "REFACTOR-003", grade: 3 }
      - { node: "REFACTOR-004", grade: 3 }
  - id: BQ-016
    question: How often does the job run that cleans up after the only writer of the stock table?
    intent: multi-hop
    metric: recall@5
    answer_set:
      - { node: "bookshop java example.bookshop.stock service:StockLedger", grade: 3 }
      - { node: "bookshop java example.bookshop.stock service:HoldSweeper", grade: 3 }
  - id: BQ-017
    question: Which mail server is used by the class that the payment webhook calls?
    intent: multi-hop
    metric: recall@5
    answer_set:
      - { node: "bookshop java PaymentController controller-method:receivePaymentEvent", grade: 3 }
      - { node: "bookshop java example.bookshop.mail service:ReceiptMailer", grade: 3 }
      - { node: "bookshop java ReceiptMailer config-key-consumer:mail.smtp-host@L19", grade: 2 }
  - id: BQ-018
    question: Why was the last copy of a book oversold?
    intent: multi-hop
    metric: recall@5
    answer_set:
      - { node: "REFACTOR-004", grade: 3 }
      - { node: "REFACTOR-003", grade: 2 }
  - id: BQ-019
    question: How are loyalty points awarded?
    intent: absent
    metric: abstain
    answer_set: []
  - id: BQ-020
    question: What reads shipping.carrier-token?
    intent: absent
    metric: abstain
    answer_set: []
  - id: BQ-021
    question: Where is the audiobook streaming player?
    intent: absent
    metric: abstain
    answer_set: []
