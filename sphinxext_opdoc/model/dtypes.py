"""One name for each element type, however a framework or an author writes it."""

from __future__ import annotations

import re

_SYNONYMS = {
    "half": "float16",
    "fp16": "float16",
    "float": "float32",
    "fp32": "float32",
    "double": "float64",
    "bf16": "bfloat16",
    "boolean": "bool",
}
_DTYPE = re.compile(r"q?u?int(?:4|8|16|32|64)|b?float(?:16|32|64)|complex(?:32|64|128)|bool|string")
_SIZED = re.compile(r"""~?(?:\w+\.)*(?:dtype\(['"]?)?((?:u?int|b?float|complex)\d+)(?:['"]?\))?""")


def sized_dtype(written: str) -> str | None:
    """Read ``float32``, ``np.float32`` or ``np.dtype("float32")``, but no plain ``float``."""
    match = _SIZED.fullmatch(written)
    return match[1] if match else None


def standard_dtype(written: str) -> str | None:
    name = written.lower().removeprefix("dt_")
    name = _SYNONYMS.get(name, name)
    return name if _DTYPE.fullmatch(name) else None
