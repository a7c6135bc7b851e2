"""The kinds and the other properties of a body, each as the parts whose signs decide it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations, product
from math import lcm, prod
from operator import mul
from typing import NamedTuple, TypeVar

from magic_algebra.core.errors import InputError
from magic_algebra.core.forms import SUM, Form, Rational, ratio
from magic_algebra.core.kinds import KINDS, Family, applies, equations, magic_lines, require_meaning_mod
from magic_algebra.core.patterns import bent_diagonals, border_depths, halves_and_blocks
from magic_algebra.core.shapes import Shape
from magic_algebra.language.domain import first_repeat
from magic_algebra.language.evaluation import Subject
from magic_algebra.language.lowering import Algebra, InexpressibleError
from magic_algebra.language.scopes import MeaningError, Scope
from magic_algebra.language.terms import NOT_ZERO, ZERO, Function, Sort, Term

__all__ = ["DISTINCT", "FUNCTIONS", "LINEAR"]

Scalar = TypeVar("Scalar")
Values = Sequence[Rational]
_BODY, _TRUTH = Sort.BODY, Sort.TRUTH
_PAIRED_CELLS = 100  # past it, saying that all cells differ takes too many parts


def _shares(families: Iterable[Family]) -> Iterator[Form]:
    """That each group of cells has its share of the line sum."""
    for family in families:
        share = ratio(len(family.stencil), family.shape.order)
        for start in product(*family.starts):
            yield Form.of(*family.cells(start)) - share * Form.of(SUM)


def _inner_lines(shape: Shape) -> Iterator[Form]:
    """That the lines inside each border add up alike."""
    for depth in border_depths(shape.order):
        lines = magic_lines(Shape(shape.order - 2 * depth, shape.dim))
        first, *others = (Form.of(*(tuple(x + depth for x in cell) for cell in line)) for line in lines)
        yield from (other - first for other in others)


def _forms(shape: Shape, name: str) -> Iterable[Form] | None:
    """What is zero in a body with a linear property; None if no body of this shape has it."""
    if name in KINDS:
        return (equation.form for equation in equations(shape, (name,))) if applies(name, shape) else None
    if name == "bordered":
        return _inner_lines(shape) if shape.order > 2 else None
    if shape.dim != 2 or shape.order % 2:
        return None
    groups = chain(bent_diagonals(shape), halves_and_blocks(shape) if name == "franklin" else ())
    return dict.fromkeys(chain(_forms(shape, "semimagic") or (), _shares(groups)))


class _Line(NamedTuple):
    """Some cells, by their places, whose weighted sum should be ``share`` times the line sum."""

    places: list[int]
    weights: list[int]
    share: int


@lru_cache(maxsize=16)
def _lines(shape: Shape, name: str) -> list[_Line] | None:
    forms, lines = _forms(shape, name), []
    if forms is None:
        return None
    for form in map(Form.primitive, forms):
        cells = [variable for variable in form if isinstance(variable, tuple)]
        places, weights = [shape.index(cell) for cell in cells], [int(form[cell]) for cell in cells]
        lines.append(_Line(places, weights, -int(form.get(SUM, 0))))
    return lines


def _linear(name: str, example: str = "") -> Function:
    """A property that is not defined for the shape has the one part 1, so that it is false."""

    def errors(body: Subject, x: Values) -> Iterator[Rational]:
        lines, line_sum = _lines(body.shape, name), sum(x[: body.shape.order])
        if lines is None:
            yield 1
        for places, weights, share in lines or ():
            yield sum(map(mul, weights, [x[place] for place in places])) - share * line_sum

    def lowered_errors(algebra: Algebra[Scalar], x: Sequence[Scalar]) -> list[Scalar]:
        if (lines := _lines(algebra.shape, name)) is None:
            return [algebra.number(1)]
        line_sum = algebra.line_sum if x is algebra.body else algebra.total(x[: algebra.shape.order])
        return [
            algebra.total(
                [*map(algebra.times, weights, [x[place] for place in places]), algebra.times(-share, line_sum)]
            )
            for places, weights, share in lines
        ]

    def holds(body: Subject, x: Values) -> bool:
        scale = lcm(*[entry.denominator for entry in x])
        return not any(errors(body, [entry.numerator * (scale // entry.denominator) for entry in x]))

    def require(scope: Scope, _body: Term) -> None:
        if scope.domain.modulus is not None and name in KINDS:
            try:
                require_meaning_mod(scope.domain.modulus, scope.domain.shape, name)
            except InputError as error:
                raise MeaningError(str(error)) from None

    return Function(
        name, (_BODY,), _TRUTH, errors, lowered_errors, require=require, signs=ZERO, quick=holds, example=example
    )


def _along_lines(shape: Shape, x: Sequence[Scalar]) -> list[list[Scalar]]:
    return [[x[shape.index(cell)] for cell in line] for line in magic_lines(shape)]


def _product_gaps(body: Subject, x: Values) -> list[Rational]:
    first, *others = map(prod, _along_lines(body.shape, x))
    return [other - first for other in others]


def _lowered_product_gaps(algebra: Algebra[Scalar], x: Sequence[Scalar]) -> list[Scalar]:
    first, *others = map(algebra.product, _along_lines(algebra.shape, x))
    return [algebra.difference(other, first) for other in others]


def _missing(x: Values) -> Iterator[int]:
    """For each of 1, 2, ..., as many as there are values: 1 if it is none of them."""
    present = set(x)
    return (0 if number in present else 1 for number in range(1, len(x) + 1))


def _lowered_missing(algebra: Algebra[Scalar], x: Sequence[Scalar]) -> list[Scalar]:
    return [algebra.lacks(x, number) for number in range(1, len(x) + 1)]


def _not_antimagic(body: Subject, x: Values) -> list[int]:
    if body.shape.order == 1:
        return [1]
    sums = [sum(line) for line in _along_lines(body.shape, x)]
    below = min(sums) - 1
    return [*_missing(x), *_missing([total - below for total in sums])]


def _lowered_not_antimagic(algebra: Algebra[Scalar], x: Sequence[Scalar]) -> list[Scalar]:
    if algebra.shape.order == 1:
        return [algebra.number(1)]
    sums = list(map(algebra.total, _along_lines(algebra.shape, x)))
    below = algebra.difference(algebra.least(sums), algebra.number(1))
    ranks = [algebra.difference(total, below) for total in sums]
    return [*_lowered_missing(algebra, x), *_lowered_missing(algebra, ranks)]


def _lowered_gaps(algebra: Algebra[Scalar], x: Sequence[Scalar]) -> list[Scalar]:
    if len(x) > _PAIRED_CELLS:
        raise InexpressibleError
    return [algebra.difference(p, q) for p, q in combinations(x, 2)]


# The properties that are linear equations, by name.
LINEAR = {
    **{kind: _linear(kind, "any kind such as pandiagonal or magic(a^3)" if kind == "magic" else "") for kind in KINDS},
    **{name: _linear(name, example=name) for name in ("bordered", "bent-diagonals", "franklin")},
}
DISTINCT = Function(
    "distinct",
    (_BODY,),
    _TRUTH,
    value=lambda _, x: (p - q for p, q in combinations(x, 2)),
    algebra=_lowered_gaps,
    signs=NOT_ZERO,
    quick=lambda _, x: first_repeat(x) is None,
    example="distinct",
)

FUNCTIONS = (
    *LINEAR.values(),
    Function(
        "normal",
        (_BODY,),
        _TRUTH,
        lambda _, x: _missing(x),
        _lowered_missing,
        signs=ZERO,
        modular=False,
        example="normal",
    ),
    DISTINCT,
    Function(
        "multiplicative",
        (_BODY,),
        _TRUTH,
        value=_product_gaps,
        algebra=_lowered_product_gaps,
        degree=lambda domain, _, degrees: degrees[0] * domain.shape.order,
        signs=ZERO,
        example="multiplicative",
    ),
    Function(
        "antimagic",
        (_BODY,),
        _TRUTH,
        value=_not_antimagic,
        algebra=_lowered_not_antimagic,
        signs=ZERO,
        modular=False,
        example="antimagic",
    ),
)
