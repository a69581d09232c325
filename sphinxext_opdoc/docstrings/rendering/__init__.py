"""What renders a text, and how that sees it."""
