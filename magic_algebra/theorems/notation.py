"""The letters and words that each theorem takes for granted, so that they can be defined before it."""

from enum import Enum, auto

from magic_algebra.core.facts import Fact

__all__ = ["NOTATION", "THEOREMS", "Notation"]


class Notation(Fact, Enum):
    """A few definitions that belong together."""

    LINE_SUM = auto()
    ORDER = auto()
    NORMAL = auto()
    DIMENSION = auto()
    CELL_LETTERS = auto()
    MULTIPLES = auto()
    GIVENS = auto()
    LINKS = auto()
    INDICES = auto()
    MOVES = auto()
    DIGITS = auto()
    OFFSETS = auto()


_3X3 = (Notation.LINE_SUM, Notation.CELL_LETTERS)
_SQUARES = (Notation.LINE_SUM, Notation.ORDER, Notation.INDICES)
_WALK = (Notation.ORDER, Notation.DIMENSION, Notation.MOVES)
_DIGITS = (*_WALK, Notation.DIGITS)
_OFFSETS = (*_DIGITS, Notation.OFFSETS)

NOTATION: dict[str, tuple[Notation, ...]] = {
    "magic-constant": (Notation.LINE_SUM, Notation.ORDER, Notation.NORMAL, Notation.DIMENSION),
    "lemma-1": _3X3,
    "theorem-1": (Notation.LINE_SUM,),
    "corollary-1.1": (*_3X3, Notation.MULTIPLES),
    "theorem-2": (*_3X3, Notation.MULTIPLES),
    "lemma-2": _3X3,
    "lemma-3": _3X3,
    "corollary-2.1": (Notation.GIVENS,),
    "corollary-2.2": (Notation.CELL_LETTERS, Notation.GIVENS, Notation.LINKS),
    "corollary-2.3": (Notation.CELL_LETTERS, Notation.GIVENS, Notation.LINKS),
    "corollary-2.4": (Notation.GIVENS, Notation.LINKS),
    "lo-shu": (Notation.LINE_SUM, Notation.ORDER, Notation.NORMAL),
    "dimensions": (*_SQUARES, Notation.DIMENSION),
    "line-sum-eigenvalue": (Notation.ORDER,),
    "semimagic-products": (),
    "semimagic-inverse": (),
    "associative-singular": _SQUARES,
    "singly-even": (*_SQUARES, Notation.NORMAL),
    "most-perfect-rank": _SQUARES,
    "most-perfect-dimension": _SQUARES,
    "pandiagonal-dimension": _SQUARES,
    "jump-position": _WALK,
    "jump-filling": _WALK,
    "jump-line-sums": _DIGITS,
    "jump-axis-lines": _DIGITS,
    "jump-diagonals": _DIGITS,
    "jump-point-symmetry": _OFFSETS,
    "jump-back": _DIGITS,
    "jump-slice-diagonals": _DIGITS,
    "jump-kinds": _OFFSETS,
    "jump-existence": _OFFSETS,
    "jump-kind-symmetry": _OFFSETS,
    "jump-orders": _OFFSETS,
    "jump-census": _DIGITS,
}
THEOREMS = tuple(NOTATION)  # the names alone, for those who need no derivation
