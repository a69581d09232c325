"""A small, invented operator library."""
