"""Read running text: its sentences, words, and the names that it speaks of."""
