"""Count the faults of a Python manifest that `--fix` makes go away, and then `--unsafe-fixes`.

python benchmarks/recall/fixable.py benchmarks/recall/history.jsonl --repos CLONES
"""

import argparse
import io
import json
import shutil
import tarfile
import tempfile
from collections import Counter
from pathlib import Path, PurePosixPath

from score import Checker, is_python_op, names_fault


def mended_by(checker, case):
    """Tell whether it is gone after the safe edits, and after the unsafe ones too."""
    path = PurePosixPath(case["path"])
    tree = f"{case['commit']}:{path.parent}"
    archive = checker.git(case["repo"], "archive", f"--prefix={path.parent}/", tree, ":(glob)*.py")
    with tempfile.TemporaryDirectory() as scratch:
        with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
            tar.extractall(scratch, [member for member in tar if member.isfile()], filter="data")

        def faults(*flags):
            found = checker.run([*flags, str(path)], Path(scratch))
            return sum(is_python_op(f, case["op"]) and names_fault(f, case) for f in found)

        before = faults()
        safe = before > 0 and faults("--fix") < before
        return safe, safe or (before > 0 and faults("--fix", "--unsafe-fixes") < before)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("--repos", type=Path, required=True, help="folder of git clones")
    options = parser.parse_args()

    checker = Checker((shutil.which("opdoc"),), options.repos.resolve(), hints=False)
    cases = [json.loads(row) for row in options.manifest.read_text(encoding="utf-8").splitlines()]
    outcomes = [(case["kind"], *mended_by(checker, case)) for case in cases]
    safe, unsafe = (Counter(row[0] for row in outcomes if row[column]) for column in (1, 2))
    for kind, total in sorted(Counter(case["kind"] for case in cases).items()):
        print(f"{kind:<20}{safe[kind]:>4}{unsafe[kind]:>4} of {total}")
    print(f"fixed {safe.total()} of {len(cases)}, and {unsafe.total()} with --unsafe-fixes")


if __name__ == "__main__":
    main()
