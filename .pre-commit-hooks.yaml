- id: opdoc
  name: opdoc
  description: Check docstrings, C++ operator documentation and pages against the code.
  entry: opdoc check --changed
  language: python
  types_or: [python, pyi, cython, c++, cuda, inc, rst, markdown, jupyter]
  require_serial: true
- id: opdoc-since
  name: opdoc (what this commit made false)
  description: Report the docs that the staged change makes false, wherever they stand.
  entry: opdoc check --since HEAD
  language: python
  pass_filenames: false
  always_run: true
