"""Comparisons, each as the parts whose signs decide it; and the connectives that join statements."""

from collections.abc import Iterator, Sequence
from typing import TypeVar, cast

from magic_algebra.language.lowering import Algebra
from magic_algebra.language.terms import (
    NEGATIVE,
    NOT_ZERO,
    POSITIVE,
    ZERO,
    Function,
    Level,
    Notation,
    Signs,
    Sort,
    infix,
    within,
)

__all__ = ["AND", "CELLWISE", "COMPARISONS", "CONNECTIVES", "COUNT", "FUNCTIONS", "IMPLIES", "NOT", "OR", "UNEQUAL"]

Scalar = TypeVar("Scalar")
_NUMBER, _BODY, _PLACE, _TRUTH = Sort.NUMBER, Sort.BODY, Sort.PLACE, Sort.TRUTH
_COMPARED = infix(Level.COMPARISON)
_SIGNS = {"=": ZERO, "!=": NOT_ZERO, "<": NEGATIVE, "<=": NEGATIVE | ZERO, ">": POSITIVE, ">=": POSITIVE | ZERO}
_EQUALITIES = ("=", "!=")


def _comparison(name: str, signs: Signs) -> Function:
    return Function(
        name,
        (_NUMBER, _NUMBER),
        _TRUTH,
        value=lambda _, x, y: [x - y],
        algebra=lambda algebra, x, y: [algebra.difference(x, y)],
        notation=_COMPARED,
        signs=signs,
        modular=name in _EQUALITIES,
        example=name,
    )


def _body_comparison(name: str, left: Sort, right: Sort) -> Function:
    """Cell by cell, and a number is compared with every cell. Bodies differ as soon as one cell does."""

    def pairs(x: Scalar | Sequence[Scalar], y: Scalar | Sequence[Scalar], size: int) -> Iterator[tuple[Scalar, Scalar]]:
        lefts, rights = (side if sort is _BODY else [side] * size for side, sort in ((x, left), (y, right)))
        return zip(cast("Sequence[Scalar]", lefts), cast("Sequence[Scalar]", rights), strict=True)

    return Function(
        name,
        (left, right),
        _TRUTH,
        value=lambda body, x, y: (p - q for p, q in pairs(x, y, body.shape.size)),
        algebra=lambda algebra, x, y: [algebra.difference(p, q) for p, q in pairs(x, y, algebra.shape.size)],
        notation=_COMPARED,
        signs=_SIGNS[name],
        some=name == "!=",
        modular=name in _EQUALITIES,
        example="a > 0 (every cell)" if (name, left, right) == (">", _BODY, _NUMBER) else "",
    )


def _place_comparison(name: str, signs: Signs) -> Function:
    def gaps(algebra: Algebra[Scalar], x: Sequence[Scalar], y: Sequence[Scalar]) -> list[Scalar]:
        return [algebra.remainder(gap, algebra.shape.order) for gap in map(algebra.difference, x, y)]

    return Function(
        name,
        (_PLACE, _PLACE),
        _TRUTH,
        value=lambda body, x, y: ((p - q) % body.shape.order for p, q in zip(x, y, strict=True)),
        algebra=gaps,
        notation=_COMPARED,
        signs=signs,
        some=signs != ZERO,
    )


COMPARISONS = {name: _comparison(name, signs) for name, signs in _SIGNS.items()}
# Of each cell of a body with one number.
CELLWISE = {name: _body_comparison(name, _BODY, _NUMBER) for name in _SIGNS}
UNEQUAL = COMPARISONS["!="]

FUNCTIONS = (
    *COMPARISONS.values(),
    *(_body_comparison(name, _BODY, _BODY) for name in _EQUALITIES),
    *(_place_comparison(name, _SIGNS[name]) for name in _EQUALITIES),
    *CELLWISE.values(),
    *(_body_comparison(name, _NUMBER, _BODY) for name in _SIGNS),
)

AND = Function(
    "and",
    (_TRUTH,),
    _TRUTH,
    value=lambda _, *truths: all(truths),
    algebra=lambda algebra, *truths: algebra.every(truths),
    notation=infix(Level.AND),
    repeats=True,
    example="and",
)
OR = Function(
    "or",
    (_TRUTH,),
    _TRUTH,
    value=lambda _, *truths: any(truths),
    algebra=lambda algebra, *truths: algebra.some(truths),
    notation=infix(Level.OR),
    repeats=True,
    example="or",
)
NOT = Function(
    "not",
    (_TRUTH,),
    _TRUTH,
    value=lambda _, x: not x,
    algebra=lambda algebra, x: algebra.denial(x),
    notation=Notation(Level.NOT, lambda _, args: "not " + within(args[0], Level.NOT)),
    example="not",
)
IMPLIES = Function(
    "implies",
    (_TRUTH, _TRUTH),
    _TRUTH,
    value=lambda _, x, y: y or not x,
    algebra=lambda algebra, x, y: algebra.some([algebra.denial(x), y]),
    notation=infix(Level.IMPLIES),
    example="implies",
)
_IFF = Function(
    "iff",
    (_TRUTH, _TRUTH),
    _TRUTH,
    value=lambda _, x, y: x == y,
    algebra=lambda algebra, x, y: algebra.indicator(algebra.difference(x, y), ZERO),
    notation=infix(Level.IMPLIES),
    example="iff",
)
# How many of some statements are true.
COUNT = Function(
    "count",
    (_TRUTH,),
    _NUMBER,
    value=lambda _, *truths: sum(truths),
    algebra=lambda algebra, *truths: algebra.total([algebra.number(0), *truths]),
    repeats=True,
    degree=lambda *_: 1,
    counts=True,
    example="count(odd(a11), odd(a12))",
)

CONNECTIVES = (AND, OR, NOT, IMPLIES, _IFF, COUNT)
