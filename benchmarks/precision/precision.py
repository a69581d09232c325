"""Draw warnings at random from each package, and count those that were found worth a fix.

    python benchmarks/precision/precision.py PACKAGE ... [--each 10] [--top-up] [--peer ruff]
    python benchmarks/precision/precision.py PROJECT ... --pages 60 [--select RULES]

The same number is drawn from each package, so that a large one does not decide the figure; with
--top-up, the others make up in turn for one that has too few. Give a project's root to include its
pages. The warnings that `verdicts.jsonl` lacks are printed. To add one, read it against its source,
and append its line with "worth_a_fix" set: true if the maintainer would make that change today. The
verdicts there are model-labelled. With --pages, one draw is made from the warnings in all the
projects' pages, and the verdicts are in `page_verdicts.jsonl`.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from itertools import chain, islice, zip_longest
from pathlib import Path

VERDICTS = Path(__file__).with_name("verdicts.jsonl")
PAGE_VERDICTS = VERDICTS.with_name("page_verdicts.jsonl")
PEERS = Path(__file__).resolve().parents[1] / "peers.py"
KEY = ("package", "place", "rule", "subject")


def warnings_in(folder, options):
    command = ["-m", "sphinxext_opdoc", "check", "--format=json", folder]
    command += [f"--select={options.select}"] * bool(options.select)
    if options.peer:
        files = [path for path in folder.rglob("*.py") if not {"test", "tests"} & set(path.parts)]
        command = [PEERS, f"--peer={options.peer}", f"--style={options.style}", "check", *files]
    with tempfile.TemporaryDirectory() as scratch:
        done = subprocess.run(
            [sys.executable, *command], cwd=scratch, capture_output=True, text=True, check=False
        )
    if not done.stdout:
        sys.exit(done.stderr)
    for finding in json.loads(done.stdout)["findings"]:
        path = Path(finding["path"]).relative_to(folder).as_posix()
        if finding["op"] == path or not options.pages:
            yield {**finding, "package": folder.name, "place": f"{path}:{finding['line']}"}


def key(row):
    return tuple(row[name] for name in KEY)


def draw(pools, each, options):
    """Take `each` warnings from every pool, and under --top-up fill the gaps from the rest."""
    drawn, spare = [], []
    for found in pools:
        chance = random.Random(options.seed)
        taken = chance.sample(found, min(each, len(found)))
        drawn += taken
        rest = [finding for finding in found if finding not in taken]
        spare.append(chance.sample(rest, len(rest)))
    in_turn = filter(None, chain.from_iterable(zip_longest(*spare)))
    return [*drawn, *islice(in_turn, each * len(pools) - len(drawn) if options.top_up else 0)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--each", type=int, default=10, help="warnings to draw from each package")
    parser.add_argument("--top-up", action="store_true", help="make up for a package with too few")
    parser.add_argument("--pages", type=int, metavar="N", help="draw so many from all the pages")
    parser.add_argument("--select", metavar="RULES", help="draw from these rules alone")
    parser.add_argument("--peer", help="draw from this checker of peers.py, in place of opdoc")
    parser.add_argument("--style", default="numpy", help="the docstring style, for a peer")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    labelled = PAGE_VERDICTS if options.pages else VERDICTS
    rows = map(json.loads, labelled.read_text(encoding="utf-8").splitlines())
    verdicts = {key(row): row["worth_a_fix"] for row in rows}
    pools = []
    for pool in [options.folders] if options.pages else [[one] for one in options.folders]:
        found = sorted((w for one in pool for w in warnings_in(one.resolve(), options)), key=key)
        print(f"{' '.join(one.name for one in pool)}: {len(found)} warnings", file=sys.stderr)
        pools.append(found)
    read = defaultdict(list)
    for finding in draw(pools, options.pages or options.each, options):
        if key(finding) in verdicts:
            read[finding["rule"]].append(verdicts[key(finding)])
        else:
            shown = {name: finding[name] for name in (*KEY, "message")}
            print(json.dumps(shown | {"worth_a_fix": None}))
    read["all"] = [verdict for group in read.values() for verdict in group]
    for rule, group in read.items():
        print(f"{rule:<26}{sum(group):>4} of {len(group)}", file=sys.stderr)


if __name__ == "__main__":
    main()
