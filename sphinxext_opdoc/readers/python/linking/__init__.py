"""Across files: from summaries to operators, as importing would, without importing."""
