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

__all__ = ["are_one_claim", "lacks_its_centre", "may_be_unread", "texts_for_range", "updated"]

_NUMBERS = {"space": "real", "normal": "normal", "jumps": "jump-built"}
_SKIPPED = "no bodies"  # the domain that release 1.0 gave a skipped row, which it called vacuous
_FIXED_CELL = re.compile(r"a\[[\d,]+\]|\([\d, ]+,[\d, ]+\)")
_EVERY_ORDER = re.compile(r" of every order[a-z ]* in dimension (\d[\d,. a-z]*)")


def _bodies(verdict: Verdict) -> str:
    return f"all {_NUMBERS.get(verdict.domain)} {' '.join(verdict.kinds)} bodies"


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


def _cells(read_as: str) -> list[tuple[int, ...]]:
    return [tuple(map(int, re.findall(r"\d+", text))) for text in _FIXED_CELL.findall(read_as)]


def _ways_to_mean(cell: tuple[int, ...], shape: Shape) -> set[object]:
    """What release 1.0 may have written as this cell: the cell itself, the opposite of another, or the centre."""
    opposite = tuple(shape.order + 1 - x for x in cell)
    return {cell, ("opposite", opposite), *(["centre"] if cell == opposite else [])}


def are_one_claim(rows: Sequence[Verdict]) -> bool:
    """Can these rows be one claim? Release 1.0 wrote the centre, or an opposite cell, as the cell that it is."""
    if len({_FIXED_CELL.sub("", row.read_as) for row in rows}) > 1:
        return False
    meanings = [[_ways_to_mean(cell, row.shape) for cell in _cells(row.read_as)] for row in rows if row.shape]
    return len(set(map(len, meanings))) <= 1 and all(set.intersection(*ways) for ways in zip(*meanings, strict=True))


def lacks_its_centre(shape: Shape, readable: Verdict) -> bool:
    """Did release 1.0 skip this shape for having no centre, which it wrote as a cell in a row that it could read?"""
    if shape.order % 2 or readable.shape is None:
        return False
    return any("centre" in _ways_to_mean(cell, readable.shape) for cell in _cells(readable.read_as))


def may_be_unread(shape: Shape) -> bool:
    """Past order 9, release 1.0 skipped a claim with a11. The cells that it wrote for other orders may not apply."""
    return shape.order > 9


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
