"""The command line's grammar."""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path

from sphinxext_opdoc.command.output import FORMATS
from sphinxext_opdoc.engine.running.workers import usable_cores
from sphinxext_opdoc.version import __version__


def parse_arguments(arguments: list[str] | None) -> argparse.Namespace:
    parser = _build_parser()
    words = sys.argv[1:] if arguments is None else arguments
    options, rest = parser.parse_known_args([_unlike_a_flag(word) for word in words])
    if rest and (options.command != "check" or any(word.startswith("-") for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if rest:  # argparse takes only one run of paths, but flags may come between them.
        options.paths += map(Path, rest)
    return options


def _unlike_a_flag(word: str) -> str:
    """pre-commit passes a file such as ``-neg.py`` as it is. No flag's name has a dot."""
    is_file = word.startswith("-") and "." in word and os.path.lexists(word)
    return f"./{word}" if is_file else word


def _build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="opdoc",
        description="Keep operator documentation true.",
        epilog="Exit status: 0 clean, 1 findings, 2 the job could not be done.",
    )
    parser.add_argument("--version", action="version", version=f"opdoc {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    _add_check(commands.add_parser("check", help="check docstrings", allow_abbrev=False))
    commands.add_parser("rules", help="list the rules")
    explain = commands.add_parser("explain", help="explain a rule, with examples")
    explain.add_argument("rule")
    server = commands.add_parser("server", help="run the language server, for an editor")
    # Editors add these unasked. Standard input is the only way in, and closes when the editor ends.
    server.add_argument("--stdio", action="store_true", help=argparse.SUPPRESS)
    server.add_argument("--clientProcessId", help=argparse.SUPPRESS)
    return parser


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {text!r}")
    return int(text)


def _add_check(check: argparse.ArgumentParser) -> None:
    add = check.add_argument
    add("paths", nargs="*", type=Path, metavar="PATH", help="files and folders (default: .)")
    add(
        "--import",
        dest="imports",
        nargs="+",
        action="extend",
        default=[],
        metavar="NAME",
        help="import and check a module with its public submodules, or one object",
    )
    add(
        "--stdin-filename",
        type=Path,
        metavar="PATH",
        help="check standard input as if it were this file; --fix then prints the text",
    )
    add("--select", action="append", metavar="RULES", help="run only these (comma-separated)")
    add("--ignore", action="append", metavar="RULES", help="also leave out these")
    add("--hints", action="store_true", help="show hints too; they never fail the run")
    add("--no-pages", dest="pages", action="store_false", help="check only operators' docstrings")
    add("--warn", action="append", metavar="RULES", help="make these rules' hints warnings")
    add("--format", choices=FORMATS, default="text")
    add("--statistics", action="store_true", help="count the findings by rule and by subject")
    add("--output", type=Path, metavar="FILE", help="write the report, or the diff, here")
    fixing = check.add_mutually_exclusive_group().add_argument
    fixing("--fix", action="store_true", help="make the edits that have one right answer")
    fixing("--diff", action="store_true", help="show those edits, and change nothing")
    add(
        "--unsafe-fixes",
        action="store_true",
        help="with either, also the edits that are only likely",
    )
    add("--interactive", action="store_true", help="show each edit, likely ones too, and ask")
    add("--since", metavar="REF", help="report only what is new since the merge base with this ref")
    add("--baseline", metavar="FILE", help="count only findings that this file does not list")
    add("--update-baseline", action="store_true", help="record today's findings in the baseline")
    add(
        "--changed",
        action="store_true",
        help="the paths come from a hook: leave out test and vendored folders among them,"
        " and pass if they hold nothing to check",
    )
    add(
        "-j",
        "--jobs",
        type=_positive,
        default=usable_cores(),
        metavar="N",
        help="use at most this many processes (default: one for each core)",
    )
    add("--no-cache", action="store_true", help="neither read nor write .opdoc_cache")
    add("-v", "--verbose", action="store_true", help="list the settings, and what was skipped")
