"""Python objects that pybind11 or nanobind makes of C++.

`code` lays a file's tokens out, `scan` finds the calls that bind something, `scopes` follows their
receivers across files, and `reader` makes operators of them.
"""
