"""The entry point: dispatch, and turn every way of failing into an exit status."""

from __future__ import annotations

import os
import sys

from sphinxext_opdoc.command.arguments import parse_arguments
from sphinxext_opdoc.command.check import run_check
from sphinxext_opdoc.model.errors import UsageError
from sphinxext_opdoc.settings.schema import unknown_name

_INTERRUPTED, _PIPE_CLOSED = 130, 141


def main(arguments: list[str] | None = None) -> int:
    options = parse_arguments(arguments)
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")
    try:
        status = 0
        if options.command == "check":
            status = run_check(options)
        elif options.command == "server":
            status = _serve()
        elif options.command == "rules":
            _list_rules()
        else:
            _explain(options.rule)
        sys.stdout.flush()
    except UsageError as error:
        print(f"opdoc: error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes again on its way out, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    return status


def _serve() -> int:
    try:
        from sphinxext_opdoc.server.protocol import serve
    except ModuleNotFoundError as error:
        if str(error.name).partition(".")[0] not in ("pygls", "lsprotocol"):
            raise
        raise UsageError(
            "the language server needs pygls 2 or later;"
            " get it with: pip install 'sphinxext-opdoc[server]'"
        ) from None
    return serve()


def _list_rules() -> None:
    from sphinxext_opdoc.rules.catalogue import RULES

    width = max(map(len, RULES))
    for name, rule in RULES.items():
        print(f"{name:<{width}}  {rule.summary.replace('``', '`')}")


def _explain(name: str) -> None:
    from sphinxext_opdoc.rules.catalogue import RULES

    rule = RULES.get(name.removeprefix("opdoc."))
    if rule is None:
        raise UsageError(unknown_name("rule", name, RULES))
    print(f"{rule.name}: {rule.plain_explanation}")
