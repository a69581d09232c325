"""Live objects, which Sphinx, ``--import`` and the API hand over."""
