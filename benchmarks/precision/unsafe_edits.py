"""Draw edits that only `--unsafe-fixes` makes, and print each as a diff, to be read.

python benchmarks/precision/unsafe_edits.py PACKAGE... [--draw 60] [--seed 0] [--select RULES]
"""

import argparse
import random
from collections import Counter
from itertools import chain, zip_longest
from pathlib import Path

from sphinxext_opdoc.engine.workspace import Workspace
from sphinxext_opdoc.reports.text_format import render_edits
from sphinxext_opdoc.settings.schema import Settings


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", type=Path, nargs="+")
    parser.add_argument("--draw", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--select", type=lambda names: tuple(names.split(",")), default=())
    options = parser.parse_args()

    chance, pools = random.Random(options.seed), []
    for package in options.packages:
        workspace = Workspace(Settings(select=options.select))
        walk = workspace.walk([package.resolve()])
        findings = workspace.permission(walk).applied_to(workspace.check(walk).findings)
        unsafe = [one for one in findings if one.unsafely_fixable]
        rules = dict(Counter(one.rule for one in unsafe))
        print(f"{package}: {len(unsafe)} of {len(findings)} findings: {rules}")
        review = workspace.review(walk)
        drawn = chance.sample(unsafe, min(options.draw, len(unsafe)))
        pools.append([render_edits([one], [review.preview(one)], colour=False) for one in drawn])
    # The packages take turns, so that a large one does not fill the draw.
    turns = list(filter(None, chain(*zip_longest(*pools))))
    for number, shown in enumerate(turns[: options.draw], 1):
        print(f"\n[{number}] {shown}", end="")


if __name__ == "__main__":
    main()
