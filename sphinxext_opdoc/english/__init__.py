"""What is known of the language: its words, their stems and their usual slips."""
