"""The ``opdoc`` command. It never imports Sphinx."""
