"""Comparisons and properties, each as the parts whose signs decide it; and the connectives that join them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from math import lcm
from operator import mul
from typing import NamedTuple, TypeVar

from magic_algebra.core.forms import SUM, Rational
from magic_algebra.core.kinds import KINDS, applies, equations
from magic_algebra.core.shapes import Shape
from magic_algebra.language.domain import first_repeat
from magic_algebra.language.evaluation import Subject
from magic_algebra.language.lowering import Algebra, InexpressibleError
from magic_algebra.language.terms import (
    NEGATIVE,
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

__all__ = ["CONNECTIVES", "FUNCTIONS", "IMPLIES", "NOT", "UNEQUAL"]

Scalar = TypeVar("Scalar")
Values = Sequence[Rational]
_NUMBER, _BODY, _PLACE, _TRUTH = Sort.NUMBER, Sort.BODY, Sort.PLACE, Sort.TRUTH
_NOT_ZERO = NEGATIVE | POSITIVE
_COMPARED = infix(Level.COMPARISON)
_PAIRED_CELLS = 100  # past it, saying that all cells differ takes too many parts


def _comparison(name: str, signs: Signs) -> Function:
    return Function(
        name,
        (_NUMBER, _NUMBER),
        _TRUTH,
        value=lambda _, x, y: [x - y],
        algebra=lambda algebra, x, y: [algebra.difference(x, y)],
        notation=_COMPARED,
        signs=signs,
        example=name,
    )


def _body_comparison(name: str, signs: Signs) -> Function:
    return Function(
        name,
        (_BODY, _BODY),
        _TRUTH,
        value=lambda _, x, y: (p - q for p, q in zip(x, y, strict=True)),
        algebra=lambda algebra, x, y: list(map(algebra.difference, x, y)),
        notation=_COMPARED,
        signs=signs,
        some=signs != ZERO,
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


def _parity(name: str, remainder: int) -> Function:
    return Function(
        name,
        (_NUMBER,),
        _TRUTH,
        value=lambda _, x: [x % 2 - remainder],
        algebra=lambda algebra, x: [algebra.difference(algebra.remainder(x, 2), algebra.number(remainder))],
        signs=ZERO,
        example=f"{name}(x)",
    )


class _Line(NamedTuple):
    """Some cells, by their places, whose weighted sum should be ``share`` times the line sum."""

    places: list[int]
    weights: list[int]
    share: int


@lru_cache(maxsize=16)
def _lines(shape: Shape, kind: str) -> list[_Line]:
    lines = []
    for equation in equations(shape, (kind,)):
        form, cells = equation.form.primitive(), equation.cells
        lines.append(_Line([shape.index(cell) for cell in cells], [int(form[cell]) for cell in cells], -int(form[SUM])))
    return lines


def _kind(kind: str) -> Function:
    """A kind that is not defined for the shape has the one part 1, so that it is false."""

    def errors(body: Subject, x: Values) -> Iterator[Rational]:
        if not applies(kind, body.shape):
            yield 1
            return
        line_sum = sum(x[: body.shape.order])
        for places, weights, share in _lines(body.shape, kind):
            yield sum(map(mul, weights, [x[place] for place in places])) - share * line_sum

    def lowered_errors(algebra: Algebra[Scalar], x: Sequence[Scalar]) -> list[Scalar]:
        if not applies(kind, algebra.shape):
            return [algebra.number(1)]
        line_sum = algebra.line_sum if x is algebra.body else algebra.total(x[: algebra.shape.order])
        return [
            algebra.total(
                [*map(algebra.times, weights, [x[place] for place in places]), algebra.times(-share, line_sum)]
            )
            for places, weights, share in _lines(algebra.shape, kind)
        ]

    def holds(body: Subject, x: Values) -> bool:
        scale = lcm(*[entry.denominator for entry in x])
        return not any(errors(body, [entry.numerator * (scale // entry.denominator) for entry in x]))

    example = "any kind such as pandiagonal or magic(a^3)" if kind == "magic" else ""
    return Function(kind, (_BODY,), _TRUTH, errors, lowered_errors, signs=ZERO, quick=holds, example=example)


def _missing(_body: Subject, x: Values) -> Iterator[int]:
    present = set(x)
    return (0 if number in present else 1 for number in range(1, len(x) + 1))


def _lowered_gaps(algebra: Algebra[Scalar], x: Sequence[Scalar]) -> list[Scalar]:
    if len(x) > _PAIRED_CELLS:
        raise InexpressibleError
    return [algebra.difference(p, q) for p, q in combinations(x, 2)]


UNEQUAL = _comparison("!=", _NOT_ZERO)

FUNCTIONS = (
    _comparison("=", ZERO),
    UNEQUAL,
    _comparison("<", NEGATIVE),
    _comparison("<=", NEGATIVE | ZERO),
    _comparison(">", POSITIVE),
    _comparison(">=", POSITIVE | ZERO),
    _body_comparison("=", ZERO),
    _body_comparison("!=", _NOT_ZERO),
    _place_comparison("=", ZERO),
    _place_comparison("!=", _NOT_ZERO),
    _parity("even", 0),
    _parity("odd", 1),
    *map(_kind, KINDS),
    Function(
        "normal",
        (_BODY,),
        _TRUTH,
        value=_missing,
        algebra=lambda algebra, x: [algebra.lacks(x, number) for number in range(1, len(x) + 1)],
        signs=ZERO,
        example="normal",
    ),
    Function(
        "distinct",
        (_BODY,),
        _TRUTH,
        value=lambda _, x: (p - q for p, q in combinations(x, 2)),
        algebra=_lowered_gaps,
        signs=_NOT_ZERO,
        quick=lambda _, x: first_repeat(x) is None,
        example="distinct",
    ),
)

NOT = Function(
    "not",
    (_TRUTH,),
    _TRUTH,
    value=lambda _, x: not x,
    notation=Notation(Level.NOT, lambda _, args: "not " + within(args[0], Level.NOT)),
    example="not",
)
IMPLIES = Function(
    "implies", (_TRUTH, _TRUTH), _TRUTH, lambda _, x, y: y or not x, notation=infix(Level.IMPLIES), example="implies"
)

CONNECTIVES = (
    Function("and", (_TRUTH,), _TRUTH, lambda _, *xs: all(xs), notation=infix(Level.AND), repeats=True, example="and"),
    Function("or", (_TRUTH,), _TRUTH, lambda _, *xs: any(xs), notation=infix(Level.OR), repeats=True, example="or"),
    NOT,
    IMPLIES,
    Function("iff", (_TRUTH, _TRUTH), _TRUTH, lambda _, x, y: x == y, notation=infix(Level.IMPLIES), example="iff"),
)
