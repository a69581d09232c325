"""Python operators, from live objects or from source, which share one view of a source file."""
