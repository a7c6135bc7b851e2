"""What is particular to claims that were saved in format 1.

They hold no proof, so each row is decided afresh. Some of what later formats have as keys stands only in their
``domain_text``, whose wording is therefore fixed here.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from magic_algebra.claims.verdicts import Verdict
from magic_algebra.core import limits
from magic_algebra.core.shapes import Shape
from magic_algebra.core.values import listing

__all__ = ["lost_its_gap", "texts_for_range", "updated", "without_cells"]

_NUMBERS = {"space": "real", "normal": "normal", "jumps": "jump-built"}
_SKIPPED = "no bodies"  # the domain that release 1.0 gave a skipped row, which it called vacuous
_FIXED_CELL = re.compile(r"a\[[\d,]+\]|\([\d, ]+,[\d, ]+\)")
_EVERY_ORDER = re.compile(r" of every order[a-z ]* in dimension (\d[\d,. a-z]*)")


def _bodies(verdict: Verdict) -> str:
    return f"all {_NUMBERS[verdict.domain]} {' '.join(verdict.kinds)} bodies"


def _dims(text: str) -> tuple[int, ...]:
    numbers = [int(digits[:9]) for digits in re.findall(r"\d+", text)]
    limits.DIMENSION.require(max(numbers))
    is_run = "to" in text or "..." in text
    return tuple(range(min(numbers), max(numbers) + 1) if is_run else numbers)


def updated(verdict: Verdict) -> Verdict:
    """The verdict, with what its domain text says put into its fields."""
    if (verdict.verdict, verdict.domain_text) == ("vacuous", _SKIPPED):
        return replace(verdict, verdict="skipped")
    every = _EVERY_ORDER.fullmatch(verdict.domain_text.removeprefix(_bodies(verdict)))
    return replace(verdict, every_order_in=_dims(every[1])) if every else verdict


def without_cells(read_as: str) -> str:
    """What all rows share. Release 1.0 wrote the centre as the cell that it is in each."""
    return _FIXED_CELL.sub("", read_as)


def lost_its_gap(row: Verdict, shape: Shape, readable: Shape) -> bool:
    """Did release 1.0 write a cell for what has no meaning here: the centre, or a11 past order 9?"""
    cells = [tuple(map(int, re.findall(r"\d+", text))) for text in _FIXED_CELL.findall(row.read_as)]
    centre = ((readable.order + 1) // 2,) * readable.dim
    return (shape.order % 2 == 0 and centre in cells) or (shape.order > 9 and bool(cells))


def _ways_to_write(numbers: Sequence[int]) -> set[str]:
    ways = {listing(map(str, numbers))}
    if len(numbers) > 1 and list(numbers) == list(range(numbers[0], numbers[-1] + 1)):
        ways.add(f"{numbers[0]} to {numbers[-1]}")
    return ways


def texts_for_range(verdict: Verdict) -> set[str]:
    """How release 1.0 wrote the domain of a table. It named the skipped shapes too."""
    shapes = [row.shape for row in verdict.rows if row.shape]
    orders, dims = list(dict.fromkeys(s.order for s in shapes)), list(dict.fromkeys(s.dim for s in shapes))
    if len(set(shapes)) != len(orders) * len(dims):
        return set()
    return {
        f"{_bodies(verdict)} of order {across} in dimension {down}"
        for across in _ways_to_write(orders)
        for down in _ways_to_write(dims)
    }
