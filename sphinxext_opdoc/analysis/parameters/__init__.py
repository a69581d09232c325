"""Entries beside the parameters and results that they describe."""
