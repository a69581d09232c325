"""Read Cython by respelling it as Python, line for line."""
