"""Is a claim true of one body? This evaluator drives the searches; ``translating`` re-checks what they find."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import lcm
from typing import Any, NamedTuple

from magic_algebra.claims.language import BODY, Claim, group_cells
from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.expressions import Node
from magic_algebra.core.forms import Rational, ratio
from magic_algebra.core.kinds import KINDS, applies, equations
from magic_algebra.core.shapes import Cell, Shape, vector_text
from magic_algebra.jumps.checking import is_jump_kind
from magic_algebra.jumps.modular import nearest_zero
from magic_algebra.jumps.recipes import Recipe

__all__ = ["Subject", "body_value", "compile_claim", "side_texts"]

_COMPARE = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@dataclass
class Subject:
    """A body to test: its values in reading order, or a recipe, whose body is built only if it is needed."""

    shape: Shape
    given: Sequence[Rational] | None = None
    recipe: Recipe | None = None

    @cached_property
    def values(self) -> Sequence[Rational]:
        """The values in reading order."""
        if self.recipe is None:
            return self.given or ()
        limits.JUMP_CELLS.require(self.shape.size, "This claim needs every cell of the body")
        return self.recipe.body().values()

    def at(self, cell: Cell) -> Rational:
        """The value in a cell."""
        return self.recipe.value_at(cell) if self.recipe else self.values[self.shape.index(cell)]

    def position(self, value: int) -> Cell:
        """The cell of a number."""
        return self.recipe.cell_of(value) if self.recipe else self.shape.cell(self.values.index(value))


class _Matrix(NamedTuple):
    """Whole entries over a common divisor."""

    entries: Sequence[int]
    divisor: int = 1

    @classmethod
    def of(cls, values: Sequence[Rational]) -> "_Matrix":
        divisor = lcm(*[x.denominator for x in values])
        return cls([int(x * divisor) for x in values], divisor)

    def raised(self, exponent: int) -> "_Matrix":
        return _Matrix([x**exponent for x in self.entries], self.divisor**exponent)

    def values(self) -> list[Rational]:
        return [ratio(x, self.divisor) for x in self.entries]


def _times(x: Any, y: Any, n: int) -> Any:
    if isinstance(x, _Matrix) and isinstance(y, _Matrix):
        rows, columns = [x.entries[i * n : i * n + n] for i in range(n)], [y.entries[j::n] for j in range(n)]
        return _Matrix(
            [sum(map(operator.mul, row, column)) for row in rows for column in columns], x.divisor * y.divisor
        )
    x, y = (y, x) if isinstance(y, tuple) else (x, y)
    if isinstance(x, _Matrix):
        return _Matrix([entry * y.numerator for entry in x.entries], x.divisor * y.denominator)
    return tuple(entry * y % n for entry in x) if isinstance(x, tuple) else x * y


def _plus(x: Any, y: Any, n: int) -> Any:
    if isinstance(x, _Matrix):
        return _Matrix(
            [p * y.divisor + q * x.divisor for p, q in zip(x.entries, y.entries, strict=True)], x.divisor * y.divisor
        )
    return tuple((p + q) % n for p, q in zip(x, y, strict=True)) if isinstance(x, tuple) else x + y


def _eliminated(matrix: _Matrix, n: int, invert: bool) -> tuple[Rational, _Matrix]:
    """The determinant and, if asked, the inverse, by fraction-free elimination."""
    rows = [
        [*matrix.entries[i * n : i * n + n], *(matrix.divisor * (i == j) for j in range(n * invert))] for i in range(n)
    ]
    sign = last = 1
    for k in range(n):
        if (found := next((i for i in range(k, n) if rows[i][k]), None)) is None:
            if invert:
                raise ZeroDivisionError
            return 0, matrix
        rows[k], rows[found], sign = rows[found], rows[k], sign if found == k else -sign
        top, pivot = rows[k], rows[k][k]
        for i in range(0 if invert else k + 1, n):
            if i != k:
                rows[i] = [(x * pivot - rows[i][k] * y) // last for x, y in zip(rows[i], top, strict=True)]
        last = pivot
    return ratio(sign * last, matrix.divisor**n), _Matrix([x for row in rows for x in row[n:]], last)


def _power(x: Any, exponent: int, n: int) -> Any:
    if not isinstance(x, _Matrix):
        return x**exponent if exponent >= 0 else Fraction(x) ** exponent
    if not exponent:
        return _Matrix([int(i == j) for i in range(n) for j in range(n)])
    base = x if exponent > 0 else _eliminated(x, n, invert=True)[1]
    result = base
    for bit in f"{abs(exponent):b}"[1:]:  # square and multiply
        result = _times(result, result, n)
        result = _times(result, base, n) if bit == "1" else result
    return result


@lru_cache(maxsize=16)
def _groups(shape: Shape, kind: str) -> list[list[int]]:
    return [
        [shape.index(c) for c in line.cells for _ in range(int(line.form[c]))] for line in equations(shape, (kind,))
    ]


def _is_kind(matrix: _Matrix, kind: str, shape: Shape) -> bool:
    cells, n = matrix.entries, shape.order
    line_sum = sum(cells[:n])
    return applies(kind, shape) and all(
        n * sum([cells[i] for i in group]) == len(group) * line_sum for group in _groups(shape, kind)
    )


def _function(name: str, shape: Shape) -> Callable[[Any], Any]:
    n = shape.order
    if name in KINDS:
        return lambda m: _is_kind(m, name, shape)
    table: dict[str, Callable[[Any], Any]] = {
        "normal": lambda m: sorted(m.values()) == list(range(1, shape.size + 1)),
        "distinct": lambda m: len(set(m.entries)) == shape.size,
        "det": lambda m: _eliminated(m, n, invert=False)[0],
        "inverse": lambda m: _eliminated(m, n, invert=True)[1],
        "trace": lambda m: ratio(sum(m.entries[:: n + 1]), m.divisor),
        "sum": lambda m: ratio(sum(m.entries), m.divisor),
        "transpose": lambda m: _Matrix([x for j in range(n) for x in m.entries[j::n]], m.divisor),
        "even": lambda x: x % 2 == 0,
        "odd": lambda x: x % 2 == 1,
        "abs": abs,
        "opposite": lambda place: tuple((1 - x) % n for x in place),
    }
    return table[name]


def _leaf(claim: Claim, node: Node) -> Callable[[Subject], Any] | None:
    shape, n = claim.shape, claim.shape.order
    index = claim.whole(node.args[0]) if node.name in ("row", "column", "diagonal", "pos", "step", "block") else 0
    if node.op == "cell":
        return lambda subject: subject.at(node.cell)
    if node.name in KINDS and node.args == (BODY,) and shape.size > limits.JUMP_CELLS.most:
        return lambda subject: subject.recipe and is_jump_kind(subject.recipe, node.name)
    if node.op == "tuple":
        place = tuple(claim.whole(arg) % n for arg in node.args)
        return lambda _: place
    if node.name in ("row", "column", "diagonal", "corners", "edges"):
        limits.JUMP_CELLS.require(2**shape.dim if node.name == "corners" else n)
        return lambda subject: sum(map(subject.at, group_cells(node.name, index, shape)))
    leaves: dict[str, Callable[[Subject], Any]] = {
        "a": lambda subject: _Matrix.of(subject.values) if claim.domain == "space" else _Matrix(subject.values),  # type: ignore[arg-type]
        "S": lambda subject: sum(subject.values[:n]),
        "max": lambda subject: max(subject.values),
        "pos": lambda subject: tuple((x + 1) % n for x in subject.position(index)),
        "step": lambda subject: subject.recipe and tuple(x % n for x in subject.recipe.moves.step[index - 1]),
        "block": lambda subject: subject.recipe and tuple(x % n for x in subject.recipe.moves.block[index - 1]),
    }
    return leaves.get(node.name)


def _compile(claim: Claim, node: Node) -> Callable[[Subject], Any]:
    if (value := claim.constant(node)) is not None:
        return lambda _: value
    if leaf := _leaf(claim, node):
        return leaf
    n, parts = claim.shape.order, [_compile(claim, arg) for arg in node.args]
    first, second = parts[0], parts[-1]
    if node.op == "call":
        function = _function(node.name, claim.shape)
        return lambda subject: function(first(subject))
    if node.op in _COMPARE:
        compare = _COMPARE[node.op]
        return lambda subject: compare(
            *[x.values() if isinstance(x, _Matrix) else x for x in (first(subject), second(subject))]
        )
    fixed = claim.whole(node.args[-1]) if node.op in ("^", ".^", "mod") else 0

    def folded(combine: Callable[[Any, Any, int], Any]) -> Callable[[Subject], Any]:
        def fold(subject: Subject) -> Any:
            total = first(subject)
            for part in parts[1:]:
                total = combine(total, part(subject), n)
            return total

        return fold

    operations: dict[str, Callable[[Subject], Any]] = {
        "+": folded(_plus),
        "*": folded(_times),
        "neg": lambda s: _times(first(s), -1, n),
        "over": lambda s: ratio(1, first(s)),
        "^": lambda s: _power(first(s), fixed, n),
        ".^": lambda s: first(s).raised(fixed),
        "mod": lambda s: first(s) % fixed,
        "not": lambda s: not first(s),
        # Every part is evaluated, so that a division by zero is met wherever it stands.
        "and": folded(lambda x, y, _: x and y),
        "or": folded(lambda x, y, _: x or y),
        "implies": folded(lambda x, y, _: y or not x),
        "iff": folded(lambda x, y, _: x == y),
    }
    return operations[node.op]


def compile_claim(claim: Claim) -> Callable[[Subject], bool | None]:
    """The claim as a test of bodies; None where it divides by zero."""
    truth = _compile(claim, claim.tree)

    def test(subject: Subject) -> bool | None:
        try:
            return bool(truth(subject))
        except ZeroDivisionError:
            return None

    return test


def body_value(claim: Claim, node: Node, subject: Subject) -> Body:
    """The body that a part of a claim stands for."""
    return Body.from_flat(claim.shape, _compile(claim, node)(subject).values())


def _cell_weight(claim: Claim, node: Node) -> int | None:
    """How many cells a position adds up, net: 1 makes a cell, and 0 a move. None for bare coordinates."""
    if node.op == "tuple":
        return 1 if node.label else None
    if node.op == "call":
        return 0 if node.name in ("step", "block") else 1
    factor, weights = -1 if node.op == "neg" else 1, []
    for arg in node.args:
        if (constant := claim.constant(arg)) is not None:
            factor *= int(constant)
        elif (weight := _cell_weight(claim, arg)) is not None:
            weights.append(weight)
    return factor * sum(weights) if weights else None


def _position_text(position: Cell, weight: int | None, n: int) -> str:
    if weight == 1:
        return "cell " + vector_text([(x - 1) % n + 1 for x in position])
    if weight == 0:
        return "the move " + vector_text(nearest_zero(position, n))
    return f"{vector_text(position)} mod {n}"


def side_texts(claim: Claim, comparison: Node, subject: Subject) -> tuple[str, str]:
    """The number, cell or move that each side of a comparison stands for; nothing for a body."""

    def text(side: Node, other: Node) -> str:
        value = _compile(claim, side)(subject)
        if isinstance(value, _Matrix):
            return ""
        if not isinstance(value, tuple):
            return str(value)
        weight = _cell_weight(claim, side)
        return _position_text(value, _cell_weight(claim, other) if weight is None else weight, claim.shape.order)

    left, right = comparison.args
    return text(left, right), text(right, left)
