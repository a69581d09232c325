"""The language server. Only this folder needs the ``server`` extra."""
