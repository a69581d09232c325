"""Readers fill the model from live objects, Python source and C++ registrations."""
