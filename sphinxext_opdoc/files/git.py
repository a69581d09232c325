"""Ask git a question, without changing its repository."""

from __future__ import annotations

import os
from pathlib import Path

# A repository's settings may name a monitor program, which a check has no business starting.
_COMMAND = ("git", "--no-optional-locks", "-c", "core.fsmonitor=")
# git sets these for its hooks, and they would point every question at that one repository.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR")


def run_git(
    folder: Path, *arguments: str, given: bytes = b"", ceiling: Path | None = None
) -> bytes | None:
    """Give its output, or None if it fails. Raise OSError if it cannot be started.

    It seeks the repository only below `ceiling`.
    """
    import subprocess  # A run outside any repository is spared this import.

    environment = {key: value for key, value in os.environ.items() if key not in _HOOK_VARIABLES}
    if ceiling:
        environment["GIT_CEILING_DIRECTORIES"] = str(ceiling)
    command = [*_COMMAND, *arguments]
    done = subprocess.run(
        command, cwd=folder, env=environment, input=given, capture_output=True, check=False
    )
    return None if done.returncode else done.stdout
