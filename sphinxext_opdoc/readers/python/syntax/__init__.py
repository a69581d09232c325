"""One file at a time: from its syntax tree to a plain summary."""
