"""Dudeney's twelve groups of the normal magic squares of order 4."""

from collections.abc import Hashable, Iterable

from magic_algebra.core.bodies import Body
from magic_algebra.core.shapes import Shape
from magic_algebra.core.sums import is_kind, is_normal
from magic_algebra.core.symmetries import cell_maps

__all__ = ["GROUP_NAMES", "dudeney_group"]

# H. E. Dudeney's definition: cells with the same letter add up to 17.
_GROUPS = {
    "I": "ABCD EFGH CDAB GHEF",
    "II": "ABCD BADC EFGH FEHG",
    "III": "ABCD EFGH HGFE DCBA",
    "IV": "AABB CCDD EEFF GGHH",
    "V": "ABAB CDCD EFEF GHGH",
    "VI": "ABBA CDDC EFFE GHHG",
    "VII": "ABCD EBCF EGHF AGHD",
    "VIII": "ABAB CDDC EFFE GHGH",
    "IX": "ABCD AEFD GEFH GBCH",
    "X": "ABBA CDCD EFEF GHHG",
    "XI": "AABB CDEF GGHH DCFE",
    "XII": "ABCD CDAB EFEF GHGH",
}
GROUP_NAMES = tuple(_GROUPS)


def _pairing(marks: Iterable[Hashable]) -> list[int]:
    items = list(marks)
    return [items.index(mark) for mark in items]


def dudeney_group(body: Body) -> str | None:
    """The group of a normal magic square of order 4, by where its complements lie; None for any other body."""
    if body.shape != Shape(4) or not is_normal(body) or not is_kind(body, "magic"):
        return None
    pairs = abs(2 * body.to_numpy().ravel() - 17)
    images = [_pairing(image) for image in pairs[cell_maps(body.shape)].tolist()]
    return next(name for name, pattern in _GROUPS.items() if _pairing(pattern.replace(" ", "")) in images)
