- id: opdoc
  name: opdoc
  description: Check docstrings and C++ operator documentation against their signatures.
  entry: opdoc check --changed
  language: python
  types_or: [python, pyi, cython, c++, cuda, inc]
  require_serial: true
