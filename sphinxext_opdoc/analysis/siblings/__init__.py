"""An operator beside the others of its folder."""
