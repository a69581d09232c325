"""Write a file so that nobody ever sees half of it."""

from __future__ import annotations

import contextlib
import errno
import os
import shutil
from pathlib import Path


def write_atomically(path: Path, content: bytes, *, must_keep_owner: bool = False) -> None:
    """Replace or create the file that `path` leads to, keeping its permissions and its owner.

    Not every user may give a file away. It is then written all the same, unless `must_keep_owner`.
    """
    if path.exists() and not path.is_file():
        path.write_bytes(content)  # A device or a pipe cannot be replaced.
        return
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
        with contextlib.suppress(FileNotFoundError):
            if not _copy_owner(path, draft) and must_keep_owner:
                raise PermissionError(errno.EPERM, "its owner or group could not be kept")
            shutil.copystat(path, draft)  # With the mode come access lists, and the old times.
            os.utime(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _copy_owner(source: Path, target: Path) -> bool:
    wanted, present = source.stat(), target.stat()
    if (wanted.st_uid, wanted.st_gid) != (present.st_uid, present.st_gid):
        try:
            shutil.chown(target, wanted.st_uid, wanted.st_gid)
        except OSError:
            return False
    return True
