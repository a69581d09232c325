"""What rules share, and which reports nothing."""
