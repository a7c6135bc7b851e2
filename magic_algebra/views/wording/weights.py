"""Functions of the order and the indices, and the lines that they weight, as a textbook writes them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice, product
from math import prod

from magic_algebra.checker.polynomials import Polynomial, letter
from magic_algebra.checker.symbolic.forms import coordinates, inside
from magic_algebra.checker.symbolic.groups import Groups
from magic_algebra.checker.symbolic.guards import ORDER, Condition, Guard, N, at_least, implies, put_in
from magic_algebra.checker.symbolic.piecewise import Piece, Piecewise
from magic_algebra.checker.symbolic.summation import support
from magic_algebra.checker.symbolic.weights import WeightedGoal, Weighting, indices_of
from magic_algebra.core.forms import ratio
from magic_algebra.core.kinds import Rule
from magic_algebra.core.orders import LEAST_ORDER
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import Cell, Shape, vector_text
from magic_algebra.core.values import listing, pretty

__all__ = ["Telling", "noun_for"]

_LETTERS = "ijklpqrsuvwefgh"
_SPELLED_PIECES = 12
_DRAWN_ORDERS = {2: range(5, 9), 3: range(3, 5)}
_AXES: dict[Cell, str] = {(0, 1): "row", (1, 0): "column", (0, 0, 1): "row", (0, 1, 0): "column", (1, 0, 0): "pillar"}
_DIAGONALS: dict[Cell, str] = {(1, 1): "diagonal", (1, -1): "antidiagonal"}
_NOUNS = {Rule.MIRROR: "opposite pair", Rule.HALF_DIAGONALS: "pair n/2 apart", Rule.BLOCKS: "2x2 block"}


def noun_for(groups: Groups) -> str:
    """What one of these groups is called."""
    if not groups.direction:
        return _NOUNS[groups.rule]
    if groups.rule is Rule.AXES:
        return _AXES.get(groups.direction, f"line along {vector_text(groups.direction)}")
    noun = _DIAGONALS.get(groups.direction, f"diagonal along {vector_text(groups.direction)}")
    if groups.is_broken:
        return f"broken {noun}"
    return "main diagonal" if groups.direction == (1, 1) else noun


class Telling:
    """One weighted goal, with a letter for each of its variables."""

    def __init__(self, weighted: WeightedGoal) -> None:
        self.goal, self.weights, self._gaps = weighted
        self.dim, self.context = self.goal.setting.dim, self.goal.setting.context
        own = {name: name[1:].replace(".", "") for name in indices_of(self.goal) if "@" not in name}
        spare = (x for x in _LETTERS if x not in own.values())
        others = [*coordinates(self.dim), *(name for name in indices_of(self.goal) if name not in own)]
        self.letters = own | dict(zip(others, spare, strict=False))

    def name(self, variable: str) -> str:
        """Its letter."""
        return self.letters.get(variable, variable)

    def cell(self, body: str, values: Mapping[str, Polynomial] | None = None) -> str:
        """The cell at the coordinates, some of which may have values."""
        place = (self.sum((values or {}).get(name, letter(name))) for name in coordinates(self.dim))
        return f"{body}[{','.join(place).replace(' ', '')}]"

    def _expression(self, polynomial: Polynomial) -> object:
        import sympy

        terms = polynomial.terms.items()
        return sympy.Add(*(prod((sympy.Symbol(self.name(x)) for x in m), start=sympy.Rational(c)) for m, c in terms))

    def sum(self, polynomial: Polynomial) -> str:
        """A linear polynomial, over one denominator."""
        import sympy

        return pretty(str(sympy.together(self._expression(polynomial))))

    def product(self, polynomial: Polynomial, over: Polynomial | None = None) -> str:
        """A polynomial in factors, perhaps divided by another."""
        import sympy

        divisor = 1 if over is None else self._expression(over)
        return pretty(str(sympy.factor(sympy.Mul(self._expression(polynomial), sympy.Pow(divisor, -1)))))

    def condition(self, condition: Condition) -> str:
        """With the indices on the left, and n and the numbers on the right."""
        if condition.modulus:
            total = self.sum(condition._replace(constant=0).polynomial)
            if condition.modulus == 2:
                return f"{total} is {'odd' if condition.constant else 'even'}"
            return f"{total} mod {condition.modulus} = {-condition.constant % condition.modulus}"
        name, weight = max(condition.weights, key=lambda pair: (pair[0] != ORDER, pair[0]))
        return f"{self.name(name)} {'>=' if weight > 0 else '<='} {self.sum(condition.solved_for(name))}"

    def cases(self, function: Piecewise, over: Polynomial | None = None) -> str:
        """A function of the order and the goal's indices."""
        regions = list(function.within(self.context).regions(self.context))
        if len({value for _, value in regions}) < 2:
            return self.product(regions[0].value if regions else Polynomial(), over)
        if len(regions) > _SPELLED_PIECES // 3:
            return f"a sum with {len(regions)} cases"
        texts = [f"{self.product(value, over)} if {self._conditions(guard, self.context)}" for guard, value in regions]
        return f"({'; '.join(texts)})"

    def _conditions(self, guard: Guard, known: Guard) -> str:
        needed = Piecewise.where(*guard).within(known).pieces
        return listing(map(self.condition, needed[0].guard)) if needed else ""

    def conditions_on_the_order(self) -> str:
        """What the goal takes for granted of n alone, beyond that it is at least 3."""
        about_n = tuple(condition for condition in self.context if condition.polynomial.variables == {ORDER})
        return self._conditions(about_n, (at_least(N, Polynomial.number(LEAST_ORDER)),))

    def _groups(self, weighting: Weighting, piece: Piece) -> tuple[str, str]:
        """The groups that one piece of a weight takes, and that weight."""
        body, groups, known = weighting.body, weighting.groups, self.context + inside(weighting.groups.free)
        values, left = dict(groups.fixed), Piecewise([piece])
        for name in reversed(groups.free):
            if left and (value := _only_value(name, left.pieces[0].guard + known)) is not None:
                values = {other: put_in(x, {name: value}) for other, x in values.items()} | {name: value}
                left = left.substituted({name: value})
        guard, value = left.pieces[0] if left else piece
        is_one, noun = len(values) == self.dim, noun_for(groups)
        if self.dim == 2 and groups.rule is Rule.AXES:
            number = self.sum(values.get(groups.free[0], letter(groups.free[0])))
            text = f"{'' if is_one else 'each '}{noun} {f'({number})' if ' ' in number else number}"
        elif self.dim == 2 and not groups.free:
            text = f"the {noun}"
        else:
            text = (
                f"{'the' if is_one else 'each'} {noun} {'from' if groups.direction else 'at'} {self.cell('a', values)}"
            )
        conditions = self._conditions(guard, known)
        text += "" if body == "a" else f" of {body}"
        return text + (f" (where {conditions})" if conditions else ""), self.product(value)

    def taken(self) -> str:
        """Such as "row 1 and row n, both with weight 1; and each column j with weight j"."""
        pieces = [(x, piece) for x in self.weights.weightings for piece in sorted(x.weight.pieces, key=_counted_from)]
        if len(pieces) > _SPELLED_PIECES:
            nouns = list(dict.fromkeys(f"each {noun_for(x.groups)}" for x in self.weights.weightings))
            parts = [_all_with(nouns, f"weights that depend on the place (--json has all {len(pieces)} cases)")]
        else:
            by_weight: dict[str, list[str]] = {}
            for groups, weight in (self._groups(*pair) for pair in pieces):
                by_weight.setdefault(weight, []).append(groups)
            parts = [_all_with(some, f"weight {weight}") for weight, some in by_weight.items()]
        for hypothesis, times in zip(self.goal.hypotheses, self.weights.multipliers, strict=False):
            if times:
                parts.append(f"the equation {pretty(str(hypothesis.equation))} with weight {self.product(times)}")
        return f"{'; '.join(parts[:-1])}; and {parts[-1]}" if len(parts) > 1 else "".join(parts)

    @cached_property
    def example(self) -> dict[str, int] | None:
        """An order that is small enough to draw, with values for the indices."""
        indices = indices_of(self.goal)
        orders = support(Piecewise.of(1), self.context)
        for order in (*_DRAWN_ORDERS.get(self.dim, ()), *(islice(orders, 1) if self.dim == 2 else ())):
            if order in orders and order not in self._gaps and order <= _DRAWN_ORDERS[2][-1] and len(indices) < 4:
                for values in product([*range(2, order + 1), 1], repeat=len(indices)):
                    point = {ORDER: order} | dict(zip(indices, values, strict=True))
                    if all(x.holds_at(point) for x in self.context):
                        return point
        return None

    def example_text(self) -> str:
        """Such as "order 5, for k = 2"."""
        point = self.example or {}
        values = listing(f"{self.name(name)} = {x}" for name, x in point.items() if name != ORDER)
        return f"order {point.get(ORDER)}" + (f", for {values}" if values else "")

    def figures(self, counts: Iterable[tuple[str, Piecewise]]) -> tuple[Figure, ...]:
        """How often each cell is counted in the example, under a caption. None if a parameter would stay in a cell."""
        point, names, counts = self.example, coordinates(self.dim), list(counts)
        if point is None or not all(count.variables <= {*point, *names} for _, count in counts):
            return ()
        shape = Shape(point[ORDER], self.dim)

        def texts(count: Piecewise) -> Iterator[tuple[Cell, str]]:
            for cell in shape.cells():
                if times := count.at(point | {name: x + 1 for name, x in zip(names, cell, strict=True)}):
                    yield cell, str(ratio(times))

        return tuple(Figure(shape, dict(texts(count)), caption=caption) for caption, count in counts)


def _all_with(groups: Sequence[str], weight: str) -> str:
    """So that the weight cannot seem to belong to the last of them alone."""
    if len(groups) == 1:
        return f"{groups[0]} with {weight}"
    return f"{listing(groups)}, {'both' if len(groups) == 2 else 'all'} with {weight}"


def _counted_from(piece: Piece) -> int:
    """So that row 1 is told before row n."""
    return sum(condition.weight_of(ORDER) != 0 for condition in piece.guard)


def _only_value(name: str, guard: Sequence[Condition]) -> Polynomial | None:
    """The one value that the conditions leave a variable, if there is such a one."""
    for condition in guard:
        if not condition.modulus and condition.weight_of(name):
            opposite = condition.alternatives()[0]._replace(constant=-condition.constant)
            if implies(guard, opposite):
                return condition.solved_for(name)
    return None
