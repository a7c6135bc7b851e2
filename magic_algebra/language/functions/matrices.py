"""Functions of whole bodies. Each is a list in reading order, and a square is also a matrix."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations
from math import lcm, prod
from operator import mul
from typing import NamedTuple, TypeVar

from magic_algebra.core.forms import Rational, ratio, residue
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject
from magic_algebra.language.functions.arithmetic import (
    NEGATION,
    POWER,
    PRODUCT,
    SUM,
    exponent_of,
    power_degree,
    product_degree,
    require_divisor,
)
from magic_algebra.language.lowering import Algebra, InexpressibleError
from magic_algebra.language.scopes import MeaningError, Scope
from magic_algebra.language.terms import NOT_ZERO, ZERO, Function, Sort, Term, bare
from magic_algebra.language.unknowns import FURTHER_BODIES, cell_letters

__all__ = ["BODIES", "FUNCTIONS"]

Scalar = TypeVar("Scalar")
Values = Sequence[Rational]
Places = tuple[int, ...]
_NUMBER, _BODY = Sort.NUMBER, Sort.BODY
_EXPANDED_ORDER = 9  # past it, a determinant in letters has too many minors
_RANKED_ORDER = 5  # the same for a rank, which needs them all


def _rows(entries: Sequence[Scalar], n: int) -> list[Sequence[Scalar]]:
    return [entries[i * n : (i + 1) * n] for i in range(n)]


def _columns(entries: Sequence[Scalar], n: int) -> list[Sequence[Scalar]]:
    return [entries[j::n] for j in range(n)]


def _transposed(where: Subject | Algebra[Scalar], entries: Sequence[Scalar]) -> list[Scalar]:
    return [x for column in _columns(entries, where.shape.order) for x in column]


def _identity(n: int) -> list[int]:
    return [1 if i == j else 0 for i in range(n) for j in range(n)]


def _times(body: Subject, x: Values, y: Values) -> Values:
    n = body.shape.order
    columns = _columns(y, n)
    return [sum(map(mul, row, column)) for row in _rows(x, n) for column in columns]


class _Eliminated(NamedTuple):
    determinant: Rational
    right_side: Values


def _eliminate(x: Values, n: int, right_side: Sequence[int] = ()) -> _Eliminated:
    """The determinant and, unless that is 0, the inverse times a right side. Bareiss's steps leave no fractions."""
    scale = lcm(*[entry.denominator for entry in x])
    whole = [int(entry * scale) for entry in x]
    rows = [[*row, *right] for row, right in zip(_rows(whole, n), _rows(right_side, n), strict=True)]
    sign = last = 1
    for k in range(n):
        found = next((i for i in range(k, n) if rows[i][k]), None)
        if found is None:
            return _Eliminated(0, ())
        if found != k:
            rows[k], rows[found], sign = rows[found], rows[k], -sign
        top, pivot = rows[k], rows[k][k]
        for i in range(0 if right_side else k + 1, n):
            if i != k:
                rows[i] = [(p * pivot - rows[i][k] * q) // last for p, q in zip(rows[i], top, strict=True)]
        last = pivot
    return _Eliminated(ratio(sign * last, scale**n), [ratio(p * scale, last) for row in rows for p in row[n:]])


def _rank(body: Subject, x: Values) -> int:
    """By Bareiss's steps; mod a prime, the entries stay small without his division."""
    modulus, scale = body.domain.modulus, lcm(*[entry.denominator for entry in x])
    whole = [residue(entry, modulus) if modulus else int(entry * scale) for entry in x]
    rows, rank, last = _rows(whole, body.shape.order), 0, 1
    while rows := [row for row in rows if any(row)]:
        top = rows.pop()
        column = next(j for j, entry in enumerate(top) if entry)
        steps = ([p * top[column] - row[column] * q for p, q in zip(row, top, strict=True)] for row in rows)
        rows = [[p % modulus if modulus else p // last for p in row] for row in steps]
        rank, last = rank + 1, top[column]
    return rank


def _characteristic(body: Subject, value: Rational, x: Values) -> Values:
    n = body.shape.order
    return [_eliminate([p - value * one for p, one in zip(x, _identity(n), strict=True)], n).determinant]


def _inverse(body: Subject, x: Values) -> Values:
    n = body.shape.order
    determinant, inverse = _eliminate(x, n, _identity(n))
    if determinant == 0:
        raise ZeroDivisionError
    return inverse


def _power(body: Subject, x: Values, exponent: Rational) -> Values:
    if exponent < 0:
        return _power(body, _inverse(body, x), -exponent)
    if exponent < 2:
        return x if exponent else _identity(body.shape.order)
    half = _power(body, x, exponent // 2)
    square = _times(body, half, half)
    return _times(body, square, x) if exponent % 2 else square


def _lowered_times(algebra: Algebra[Scalar], x: Sequence[Scalar], y: Sequence[Scalar]) -> list[Scalar]:
    n = algebra.shape.order
    return [
        algebra.total([algebra.product(pair) for pair in zip(row, column, strict=True)])
        for row in _rows(x, n)
        for column in _columns(y, n)
    ]


def _without(places: Places, place: int) -> Places:
    return places[:place] + places[place + 1 :]


def _minors(algebra: Algebra[Scalar], x: Sequence[Scalar]) -> Callable[[Places, Places], Scalar]:
    """The determinant of some rows and columns, expanded along the first of those rows."""
    n = algebra.shape.order
    if n > _EXPANDED_ORDER:
        raise InexpressibleError

    @cache
    def minor(rows: Places, columns: Places) -> Scalar:
        if not rows:
            return algebra.number(1)
        terms = [
            algebra.product([algebra.times((-1) ** k, x[rows[0] * n + j]), minor(rows[1:], _without(columns, k))])
            for k, j in enumerate(columns)
        ]
        return algebra.total(terms)

    return minor


def _lowered_determinant(algebra: Algebra[Scalar], x: Sequence[Scalar]) -> Scalar:
    span = tuple(range(algebra.shape.order))
    return _minors(algebra, x)(span, span)


def _lowered_rank(algebra: Algebra[Scalar], x: Sequence[Scalar]) -> Scalar:
    """The number of sizes that have a minor other than 0."""
    n, minor = algebra.shape.order, _minors(algebra, x)
    if n > _RANKED_ORDER:
        raise InexpressibleError

    def has_minor(size: int) -> Scalar:
        choices = list(combinations(range(n), size))
        minors = [minor(rows, columns) for rows in choices for columns in choices]
        tested = map(algebra.residue, minors) if algebra.domain.modulus else minors
        return algebra.some([algebra.indicator(value, NOT_ZERO) for value in tested])

    return algebra.total([has_minor(size) for size in range(1, n + 1)])


def _lowered_characteristic(algebra: Algebra[Scalar], value: Scalar, x: Sequence[Scalar]) -> list[Scalar]:
    pairs = zip(x, _identity(algebra.shape.order), strict=True)
    return [_lowered_determinant(algebra, [algebra.difference(p, value) if one else p for p, one in pairs])]


def _lowered_inverse(algebra: Algebra[Scalar], x: Sequence[Scalar]) -> list[Scalar]:
    span, minor = tuple(range(algebra.shape.order)), _minors(algebra, x)
    scale = algebra.reciprocal(minor(span, span))
    cofactors = (
        algebra.times((-1) ** (i + j), minor(_without(span, j), _without(span, i))) for i in span for j in span
    )
    return [algebra.product([cofactor, scale]) for cofactor in cofactors]


def _lowered_power(algebra: Algebra[Scalar], x: Sequence[Scalar], exponent: Rational) -> Sequence[Scalar]:
    if exponent == 0:
        return [algebra.number(entry) for entry in _identity(algebra.shape.order)]
    base = x if exponent > 0 else _lowered_inverse(algebra, x)
    power = base
    for _ in range(abs(int(exponent)) - 1):
        power = _lowered_times(algebra, power, base)
    return power


def _require_matrices(scope: Scope, *_factors: Term) -> None:
    if scope.domain.shape.dim != 2:
        raise MeaningError("only numbers, and squares as matrices, can be multiplied together", 1)


def _require_power(scope: Scope, base: Term, exponent: Term) -> None:
    times = scope.require_whole(exponent, 1, "an exponent")
    if scope.domain.shape.dim != 2:
        raise MeaningError("a matrix power needs a square; a.^2 squares each cell")
    if times < 0:
        _require_inverse(scope, base)


def _require_inverse(scope: Scope, matrix: Term) -> None:
    scope.require_square("inverse")
    require_divisor(scope, _DETERMINANT(matrix))


def _require_entrywise(scope: Scope, _base: Term, exponent: Term) -> None:
    scope.require_whole(exponent, 1, "an entrywise exponent", low=0)


def _determinant_degree(domain: Domain, _args: Sequence[Term], degrees: Sequence[int]) -> int:
    return degrees[0] * domain.shape.order


def _matrix_power_degree(domain: Domain, args: Sequence[Term], degrees: Sequence[int]) -> int:
    degree = power_degree(domain, args, degrees)
    return degree * domain.shape.order if exponent_of(args[1], domain) < 0 else degree


def _further(name: str) -> Function:
    def require(scope: Scope) -> None:
        if not scope.quantifies:
            raise MeaningError(f"only the statement of claim or find can speak of a further body {name}")
        if scope.domain.jumps:
            raise MeaningError("a claim over jumps is about one body. For further bodies, give --normal")

    return Function(
        name,
        (),
        _BODY,
        value=lambda body: body.further(name).values,
        algebra=lambda algebra: [algebra.letter(cell) for cell in cell_letters(name, algebra.shape)],
        notation=bare,
        require=require,
        example=name,
    )


BODIES = {
    "a": Function("a", (), _BODY, lambda body: body.values, lambda algebra: algebra.body, bare, example="a"),
    **{name: _further(name) for name in FURTHER_BODIES},
}

_DETERMINANT = Function(
    "det",
    (_BODY,),
    _NUMBER,
    value=lambda body, x: _eliminate(x, body.shape.order).determinant,
    algebra=_lowered_determinant,
    require=lambda scope, _: scope.require_square("det"),
    degree=_determinant_degree,
    example="det(a)",
)

FUNCTIONS = (
    *BODIES.values(),
    Function(
        "+",
        (_BODY,),
        _BODY,
        value=lambda _, *addends: [sum(entries) for entries in zip(*addends, strict=True)],
        algebra=lambda algebra, *addends: [algebra.total(entries) for entries in zip(*addends, strict=True)],
        notation=SUM,
        repeats=True,
    ),
    Function(
        "-",
        (_BODY,),
        _BODY,
        value=lambda _, x: [-entry for entry in x],
        algebra=lambda algebra, x: [algebra.times(-1, entry) for entry in x],
        notation=NEGATION,
    ),
    Function(
        "*",
        (_NUMBER, _BODY),
        _BODY,
        value=lambda _, factor, x: [factor * entry for entry in x],
        algebra=lambda algebra, factor, x: [algebra.product([factor, entry]) for entry in x],
        notation=PRODUCT,
        degree=product_degree,
    ),
    Function(
        "*",
        (_BODY, _NUMBER),
        _BODY,
        value=lambda _, x, factor: [entry * factor for entry in x],
        algebra=lambda algebra, x, factor: [algebra.product([entry, factor]) for entry in x],
        notation=PRODUCT,
        degree=product_degree,
    ),
    Function(
        "*", (_BODY, _BODY), _BODY, _times, _lowered_times, PRODUCT, require=_require_matrices, degree=product_degree
    ),
    Function(
        "^",
        (_BODY, _NUMBER),
        _BODY,
        value=_power,
        algebra=_lowered_power,
        notation=POWER,
        fixed=(1,),
        require=_require_power,
        degree=_matrix_power_degree,
        divisor=lambda domain, x, exponent: _DETERMINANT(x) if exponent_of(exponent, domain) < 0 else None,
        example="a^3",
    ),
    Function(
        ".^",
        (_BODY, _NUMBER),
        _BODY,
        value=lambda _, x, exponent: [entry ** int(exponent) for entry in x],
        algebra=lambda algebra, x, exponent: [algebra.power(entry, int(exponent)) for entry in x],
        notation=POWER,
        fixed=(1,),
        require=_require_entrywise,
        degree=power_degree,
        example="a.^2 (each cell squared)",
    ),
    Function("sum", (_BODY,), _NUMBER, lambda _, x: sum(x), lambda algebra, x: algebra.total(x), example="sum(a)"),
    Function(
        "product",
        (_BODY,),
        _NUMBER,
        value=lambda _, x: prod(x),
        algebra=lambda algebra, x: algebra.product(x),
        degree=lambda domain, _, degrees: degrees[0] * domain.shape.size,
        example="product(a)",
    ),
    _DETERMINANT,
    Function(
        "rank",
        (_BODY,),
        _NUMBER,
        value=_rank,
        algebra=_lowered_rank,
        require=lambda scope, _: scope.require_square("rank"),
        degree=lambda *_: 1,
        counts=True,
        example="rank(a)",
    ),
    Function(
        "eigenvalue",
        (_NUMBER, _BODY),
        Sort.TRUTH,
        value=_characteristic,
        algebra=_lowered_characteristic,
        require=lambda scope, *_: scope.require_square("eigenvalue"),
        signs=ZERO,
        example="eigenvalue(S, a)",
    ),
    Function(
        "trace",
        (_BODY,),
        _NUMBER,
        value=lambda body, x: sum(x[:: body.shape.order + 1]),
        algebra=lambda algebra, x: algebra.total(x[:: algebra.shape.order + 1]),
        require=lambda scope, _: scope.require_square("trace"),
        example="trace(a)",
    ),
    Function(
        "inverse",
        (_BODY,),
        _BODY,
        value=_inverse,
        algebra=_lowered_inverse,
        require=_require_inverse,
        degree=_determinant_degree,
        divisor=lambda _, x: _DETERMINANT(x),
        example="inverse(a)",
    ),
    Function(
        "transpose",
        (_BODY,),
        _BODY,
        value=_transposed,
        algebra=_transposed,
        require=lambda scope, _: scope.require_square("transpose"),
        example="transpose(a)",
    ),
)
