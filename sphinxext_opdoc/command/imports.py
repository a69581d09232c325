"""Check live modules in a child process, where importing them can harm nothing of ours."""

from __future__ import annotations

import importlib
import multiprocessing
import os
import signal
import sys
from multiprocessing.connection import Connection
from pathlib import Path
from types import ModuleType

from sphinxext_opdoc.command.progress import Progress
from sphinxext_opdoc.engine.workspace import Workspace
from sphinxext_opdoc.model.errors import UsageError
from sphinxext_opdoc.model.finding import describe_error
from sphinxext_opdoc.model.reading import Reading
from sphinxext_opdoc.model.report import Report
from sphinxext_opdoc.readers.python.runtime.modules import ModuleWalk, NotFoundError
from sphinxext_opdoc.settings.schema import Settings


def check_imports(names: list[str], settings: Settings, checked: list[Path]) -> Report:
    """Start again without any module that kills the interpreter, until the child gets through."""
    fatal: dict[str, int | None] = {}
    with Progress() as progress:
        while True:
            receiver, sender = multiprocessing.Pipe(duplex=False)
            child = multiprocessing.Process(
                target=_child, args=(sender, names, settings, checked, fatal)
            )
            child.start()
            sender.close()
            importing = ""
            try:
                while isinstance(message := receiver.recv(), str):
                    importing = message
                    progress.show(f"importing {message}" if message else "reading")
            except EOFError:
                child.join()
                if not importing:
                    raise UsageError(f"the check ended with status {child.exitcode}") from None
                fatal[importing] = child.exitcode
                continue
            finally:
                child.kill()  # An imported module may have left threads running.
                child.join()
            if isinstance(message, Report):
                return message
            raise UsageError(str(message))


def _child(
    sender: Connection,
    names: list[str],
    settings: Settings,
    checked: list[Path],
    fatal: dict[str, int | None],
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    sys.path.insert(0, str(Path.cwd()))
    sys.argv = sys.argv[:1]

    def load(name: str) -> ModuleType:
        if name in fatal:
            raise RuntimeError(f"the interpreter ended with status {fatal[name]}")
        sender.send(name)
        try:
            return importlib.import_module(name)
        finally:
            sender.send("")

    workspace = Workspace(settings)
    walk = ModuleWalk(workspace.live_reader(checked), workspace.exclusions, load)
    reading = Reading()
    try:
        for name in names:
            reading.extend(walk.read_name(name))
    except NotFoundError as error:
        sender.send(error)
    except Exception as error:  # The child has no stream for a traceback.
        sender.send(UsageError(f"{name}: cannot be checked: {describe_error(error)}"))
    else:
        sender.send(workspace.judge(reading))
