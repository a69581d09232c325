"""Operators that are registered in C++, read with no compiler.

`tokens` and `macros` serve every dialect, `chains` finds the calls that register something, and
each file under `dialects` turns the chains of one framework into operators.
"""
