"""From operators and documents to findings."""
