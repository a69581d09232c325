"""Tell when one name is another, mistyped."""

from __future__ import annotations

from collections.abc import Iterable


def is_mistyped(name: str, real: str) -> bool:
    """Whether they differ by case and underscores, or else by one letter or one swap."""
    if name == real or min(len(name), len(real)) < 3 or abs(len(name) - len(real)) > 2:
        return False
    if name.replace("_", "").lower() == real.replace("_", "").lower():
        return True
    pairs = enumerate(zip(name, real, strict=False))
    start = next((at for at, (a, b) in pairs if a != b), min(len(name), len(real)))
    one, other = name[start:], real[start:]
    if max(len(name), len(real)) < 4 or one[:1].isdigit() or other[:1].isdigit():
        return False
    swapped = one[:2] == other[:2][::-1] and one[2:] == other[2:]
    return swapped or one[1:] in (other, other[1:]) or one == other[1:]


def meant_name(name: str, names: Iterable[str]) -> str:
    """Give the name that was mistyped as this one, if any."""
    return min((real for real in names if is_mistyped(name, real)), default="")
