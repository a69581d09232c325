"""Words that cannot stand side by side. Each check is a witness, named after what it finds."""
