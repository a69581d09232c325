"""Operators that are registered in C++, read with no compiler.

`tokens`, `macros` and `stream` serve every dialect, `chain_finder` finds the calls that register
something, and each file under `dialects` turns the chains of one framework into operators. `tree`
runs them all, with `schemas` and `bindings`.
"""
