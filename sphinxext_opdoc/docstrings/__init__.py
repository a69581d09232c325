"""Parsers that turn documentation text into the model, recovering from slips of form."""
