"""Known findings, which do not count until they are fixed."""
