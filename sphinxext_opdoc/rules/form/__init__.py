"""Rules on whether documentation is attached, and renders, as it was meant."""
