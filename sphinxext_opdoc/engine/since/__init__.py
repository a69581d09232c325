"""Compare a run with an earlier commit: what changed in the API, and which findings are new."""
