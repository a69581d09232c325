"""Draw warnings on attached docstrings at random, and count those that were found worth a fix.

    python benchmarks/precision/attached_precision.py FOLDER ...
    python benchmarks/precision/attached_precision.py --import PACKAGE [SUBMODULE ...]

One draw is made from the warnings of all that is named. Those that `attached.jsonl` lacks are
printed; add them as `precision.py` says. The verdicts there are model-labelled.
"""

import argparse
import json
import random
import sys
from pathlib import Path

from sphinxext_opdoc.engine.workspace import Workspace
from sphinxext_opdoc.readers.python.conventions import MAY_ATTACH
from sphinxext_opdoc.readers.python.runtime.modules import ModuleWalk
from sphinxext_opdoc.settings.schema import Settings

VERDICTS = Path(__file__).with_name("attached.jsonl")
KEY = ("op", "place", "rule", "subject")


def from_source(folders, settings):
    """Check the files that may attach. Their folders are still read as context."""
    files = (path for folder in folders for path in sorted(Path(folder).resolve().rglob("*.py")))
    workspace = Workspace(settings)
    return workspace.check(workspace.walk([p for p in files if MAY_ATTACH.search(p.read_bytes())]))


def by_import(package, submodules, settings):
    """Walk only the submodules of these last names, since importing all may take minutes."""
    workspace = Workspace(settings)
    walk = ModuleWalk(workspace.live_reader(), lambda path, _: path.stem not in submodules)
    return workspace.judge(walk.read_name(package))


def row_of(finding):
    parts = Path(finding.path).parts
    below = parts[len(parts) - parts[::-1].index(finding.identity.partition(".")[0]) :]
    place = f"{'/'.join(below)}:{finding.line}"
    return dict(zip(KEY, (finding.identity, place, finding.rule, finding.subject), strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+")
    parser.add_argument("--import", dest="live", action="store_true")
    parser.add_argument("--draw", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    settings, names = Settings(pages=False), options.names
    if options.live:
        report = by_import(names[0], names[1:], settings)
    else:
        report = from_source(names, settings)
    found = [one for one in report.warnings if one.identity in report.attached]
    found.sort(key=lambda one: list(row_of(one).values()))
    rows = map(json.loads, VERDICTS.read_text(encoding="utf-8").splitlines())
    verdicts = {tuple(row[name] for name in KEY): row["worth_a_fix"] for row in rows}
    read = []
    for finding in random.Random(options.seed).sample(found, min(options.draw, len(found))):
        row = row_of(finding)
        if tuple(row.values()) in verdicts:
            read.append(verdicts[tuple(row.values())])
        else:
            print(json.dumps(row | {"message": finding.message, "worth_a_fix": None}))
    print(f"{len(found)} warnings on {len(report.attached)} attached docstrings", file=sys.stderr)
    print(f"{sum(read)} of {len(read)} are worth a fix", file=sys.stderr)


if __name__ == "__main__":
    main()
