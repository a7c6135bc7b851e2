"""The magic constant, for symbolic order and dimension."""

import sympy

from magic_algebra.theorems import facts
from magic_algebra.theorems.results import Derivation, confirm, lesson

__all__ = ["magic_constant"]

_LAST, _ORDER, _DIM = sympy.symbols("N n d", positive=True, integer=True)

# What the theorem claims. Each is written down, not computed, so that its check can fail.
_TOTAL = _LAST * (_LAST + 1) / 2
_OF_SQUARES = (_ORDER**3 + _ORDER) / 2
_OF_BODIES = _ORDER * (_ORDER**_DIM + 1) / 2


def _total_up_to(last: sympy.Expr) -> sympy.Expr:
    return _TOTAL.subs(_LAST, last)


def magic_constant() -> Derivation:
    """The rows of a normal body share the sum of 1..n^d equally, so S = n(n^d + 1)/2."""
    n, d = _ORDER, _DIM
    growth = _total_up_to(_LAST + 1) - _TOTAL
    confirm(_total_up_to(0) == 0, "the sum of no numbers")
    confirm(sympy.expand(growth) == _LAST + 1, "the sum of 1..N")
    confirm(sympy.expand(n * _OF_SQUARES - _total_up_to(n**2)) == 0, "the constant of squares")
    confirm(sympy.expand(n ** (d - 1) * _OF_BODIES - _total_up_to(n**d)) == 0, "the constant in d dimensions")
    steps = (
        facts.SumByPairs(_TOTAL),
        facts.SquareTotal(_total_up_to(n**2)),
        facts.SharedByRows(_OF_SQUARES, int(_OF_SQUARES.subs(n, 3))),
        facts.SharedInAnyDimension(_OF_BODIES),
    )
    statement = facts.MagicConstant(_OF_SQUARES, _OF_BODIES)
    return Derivation(lesson(statement, steps), "symbolic", (facts.Remark.FOR_SYMBOLIC_SIZES,))
