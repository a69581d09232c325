"""ONNX's ``OpSchema``, whose texts and parameters are put together by code.

`syntax` nests tokens, `definitions` finds constants and functions across files, `evaluation` works
out what they give, `schema` records the calls that a schema gets, and `reader` builds operators.
"""
