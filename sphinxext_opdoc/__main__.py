"""Run the command as ``python -m sphinxext_opdoc``."""

import sys

from sphinxext_opdoc.command.main import main

if __name__ == "__main__":
    sys.exit(main())
