"""Lemmas 2 and 3 as forms that are zero, so that puzzles need no parser. A test holds them to the lemmas' formulas."""

from magic_algebra.core.forms import Form
from magic_algebra.core.shapes import CENTRE, SQUARE

__all__ = ["centre_means", "corner_means"]


def corner_means() -> list[Form]:
    """Twice each corner, less the two cells next to the opposite corner."""
    return [2 * Form.of((i, j)) - Form.of((1, 2 - j), (2 - i, 1)) for i, j in SQUARE.corners()]


def centre_means() -> list[Form]:
    """Twice the centre, less the ends of each line through it."""
    return [2 * Form.of(CENTRE) - Form.of(end, SQUARE.opposite(end)) for end in SQUARE.cells() if end < CENTRE]
