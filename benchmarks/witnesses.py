"""Count the warnings and hints that each named witness has a part in, over some source trees.

    python benchmarks/witnesses.py site-packages/tvm site-packages/scipy [--show WITNESS]

"alone" counts the warnings that no other witness shares. A witness with no yield over many
packages should be generalised or deleted. `--show` prints one's findings, to read them.
"""

import argparse
import ast
from collections import Counter, defaultdict
from pathlib import Path

from sphinxext_opdoc import rules
from sphinxext_opdoc.engine.running.workers import usable_cores
from sphinxext_opdoc.engine.workspace import Workspace
from sphinxext_opdoc.settings.schema import Settings


def written_witnesses():
    """Find the public functions that the rules list in a table, or whose name they take."""
    folder, defined, listed = Path(rules.__file__).parent, set(), set()
    for path in folder.rglob("*.py"):
        named, variables = set(), set()
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Name(name, ast.Store()):
                    variables.add(name)
                case ast.FunctionDef(name, col_offset=0) if not name.startswith("_"):
                    defined.add(name)
                case ast.Tuple(items) | ast.List(items):
                    named.update(getattr(one, "id", getattr(one, "attr", "")) for one in items)
                case ast.Attribute(ast.Name(name), "__name__"):
                    named.add(name)
                case ast.Call(ast.Name("Check" | "_named"), [ast.Name(name), *_]):
                    named.add(name)
        listed |= named - variables
    return defined & listed


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("trees", nargs="+", type=Path)
    parser.add_argument("--show", metavar="WITNESS")
    parser.add_argument("--jobs", type=int, default=usable_cores())
    options = parser.parse_args()
    counts, trees, operators = defaultdict(Counter), defaultdict(set), 0
    for tree in options.trees:
        workspace = Workspace(Settings(hints=True), jobs=options.jobs)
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
    for (rule, witness), row in sorted(counts.items()):
        spread = len(trees[rule, witness])
        print(f"{rule:18}{witness:32}{row['warning']:9}{row['alone']:7}{row['hint']:7}{spread:7}")
    met = {witness for _, witness in counts}
    # That one's mistakes go by names of their own.
    print("silent:", ", ".join(sorted(written_witnesses() - met - {"broken_layout"})))
    print(f"{operators} operators in {len(options.trees)} trees")
    if options.show and options.show not in met:
        parser.error(f"no finding has the witness {options.show}")


if __name__ == "__main__":
    main()
