"""Read running text: its words, and the names that it speaks of."""
