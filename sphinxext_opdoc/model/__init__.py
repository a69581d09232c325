"""Frozen records that every reader fills and every rule reads. They hold no live objects."""
