"""A run: the workspace, and what it judges, caches, excuses and fixes with."""
