"""Build an API site of installed modules with opdoc, and time opdoc's share of the build.

    python benchmarks/sites.py FOLDER tvm.relax.op tvm.topi --renderer napoleon

The warnings go to FOLDER/warnings.txt. The share is the time spent inside opdoc's event
handlers, plus that of importing it, over the time of the whole HTML build.
"""

import argparse
import re
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

EXTENSIONS = {"numpydoc": "numpydoc", "napoleon": "sphinx.ext.napoleon"}
CONF = """\
import atexit, pathlib, time

extensions = ["sphinx.ext.autodoc", {renderer!r}]
numpydoc_show_class_members = False
spent = [0.0]
atexit.register(lambda: pathlib.Path({log!r}).write_text(str(spent[0])))


def timed(handler):
    def run(*arguments, **keywords):
        start = time.perf_counter()
        try:
            return handler(*arguments, **keywords)
        finally:
            spent[0] += time.perf_counter() - start

    return run


def setup(app):
    timed(app.setup_extension)("sphinxext_opdoc")
    for listeners in app.events.listeners.values():
        for index, listener in enumerate(listeners):
            if listener.handler.__module__.startswith("sphinxext_opdoc"):
                listeners[index] = listener._replace(handler=timed(listener.handler))
"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("modules", nargs="+")
    parser.add_argument("--renderer", choices=EXTENSIONS, default="numpydoc")
    options = parser.parse_args()

    folder = options.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    log, warnings = folder / "seconds.txt", folder / "warnings.txt"
    (folder / "conf.py").write_text(
        CONF.format(renderer=EXTENSIONS[options.renderer], log=str(log))
    )
    (folder / "index.rst").write_text("API\n===\n\n.. toctree::\n   :glob:\n\n   *\n")
    for module in options.modules:
        (folder / f"{module}.rst").write_text(
            f"{module}\n{'=' * len(module)}\n\n"
            f".. automodule:: {module}\n   :members:\n   :imported-members:\n"
        )
    command = [sys.executable, "-m", "sphinx", "-E", "-w", warnings, folder, folder / "_build"]
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    total = time.perf_counter() - start
    if done.returncode:
        sys.exit(done.stderr[-3000:])

    print(*re.findall(r"^opdoc: .*", done.stdout, re.MULTILINE))
    rules = Counter(re.findall(r"\[opdoc\.([\w-]+)\]", warnings.read_text(encoding="utf-8")))
    print(", ".join(f"{rule} {count}" for rule, count in rules.most_common()))
    spent = float(log.read_text())
    print(f"opdoc took {spent:.2f} s of {total:.1f} s: {spent / total:.1%}")


if __name__ == "__main__":
    main()
