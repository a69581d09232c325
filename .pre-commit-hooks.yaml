- id: opdoc
  name: opdoc
  description: Check docstrings, C++ operator documentation and pages against the code.
  entry: opdoc check --changed
  language: python
  types_or: [python, pyi, cython, c++, cuda, inc, rst, markdown, jupyter]
  require_serial: true
