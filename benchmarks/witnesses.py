"""Count the warnings and hints that each named witness has a part in, over some source trees.

    python benchmarks/witnesses.py site-packages/tvm site-packages/scipy [--show WITNESS]

"alone" counts the warnings that no other witness shares. A witness with no yield over many
packages should be generalised or deleted. `--show` prints one's findings, to read them.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

from sphinxext_opdoc.engine.running.workers import usable_cores
from sphinxext_opdoc.engine.workspace import Workspace
from sphinxext_opdoc.rules.catalogue import RULES
from sphinxext_opdoc.rules.markup import layout
from sphinxext_opdoc.rules.markup.detectors import DETECTORS
from sphinxext_opdoc.settings.schema import Settings


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("trees", nargs="+", type=Path)
    parser.add_argument("--show", metavar="WITNESS")
    parser.add_argument("--jobs", type=int, default=usable_cores())
    options = parser.parse_args()
    witnessed = {name: rule.witnesses for name, rule in RULES.items() if rule.witnesses}
    # The parser finds these. Slips of layout go by names of their own, listed as they are met.
    witnessed["markup"] = [one for one in DETECTORS if one is not layout.broken_layout]
    counts, trees, operators = defaultdict(Counter), defaultdict(set), 0
    for tree in options.trees:
        workspace = Workspace(Settings(hints=True, select=tuple(witnessed)), jobs=options.jobs)
        report = workspace.check(workspace.walk([tree]))
        operators += len(report.checked)
        for finding in report.findings:
            for witness in finding.witnesses:
                row = counts[finding.rule, witness]
                row[finding.severity] += 1
                row["alone"] += finding.severity == "warning" and len(finding.witnesses) == 1
                trees[finding.rule, witness].add(tree)
                if witness == options.show:
                    print(finding.severity, finding)
    print(f"{'rule':18}{'witness':32}{'warnings':>9}{'alone':>7}{'hints':>7}{'trees':>7}")
    for name, declared in witnessed.items():
        met = sorted(witness for rule, witness in counts if rule == name)
        for witness in dict.fromkeys([*(one.__name__ for one in declared), *met]):
            row, spread = counts[name, witness], len(trees[name, witness])
            print(
                f"{name:18}{witness:32}{row['warning']:9}{row['alone']:7}{row['hint']:7}{spread:7}"
            )
    print(f"{operators} operators in {len(options.trees)} trees")
    if options.show and all(witness != options.show for _, witness in counts):
        parser.error(f"no witness is called {options.show}")


if __name__ == "__main__":
    main()
