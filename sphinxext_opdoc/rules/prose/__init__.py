"""Rules on running text and examples: their words, and the names that they use."""
