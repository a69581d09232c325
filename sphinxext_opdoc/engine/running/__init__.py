"""Divide a run into units, spread them over processes, and keep their results."""
