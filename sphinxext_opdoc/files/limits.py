"""How much input opdoc takes on. Past a limit, the file is reported as unreadable."""

#: Bytes in one source file. Parsing Python takes some hundred times as much memory.
LARGEST_FILE = 4 * 1024 * 1024
#: Bytes in one notebook, most of which are outputs. Its cells' text has the limit above.
LARGEST_NOTEBOOK = 64 * 1024 * 1024
#: Tokens in one Python or Cython file, each of which costs the parser up to 1 KB.
MOST_PYTHON_TOKENS = 750_000
#: Characters of code in one docstring that are parsed. More is left unread, and is no failure.
MOST_EXAMPLE_CHARACTERS = 100_000
#: Tokens that the macros of one C++ file may expand to.
MOST_MACRO_TOKENS = 500_000
#: Characters in those tokens, since one string may be long.
MOST_MACRO_CHARACTERS = 4_000_000
#: Steps, and calls within calls, that working out one ONNX schema may take.
MOST_SCHEMA_STEPS = 50_000
MOST_SCHEMA_CALLS_DEEP = 20
