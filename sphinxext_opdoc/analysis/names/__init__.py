"""What the names in a text lead to."""
