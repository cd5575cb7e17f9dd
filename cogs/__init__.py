"""One file a slash group. A command only turns its options into an order or a query."""
