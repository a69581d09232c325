"""Read the code in a text, without running it."""
