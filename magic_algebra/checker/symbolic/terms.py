"""The third interpreter: a term for every order at once, as a linear form or as a condition on the indices.

Whatever it cannot say exactly raises ``InexpressibleError``. It takes for granted that the term has a meaning.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import product
from math import prod
from operator import mul
from typing import NamedTuple

from magic_algebra.checker.polynomials import Polynomial, letter
from magic_algebra.checker.symbolic.comparisons import common_divisor, has_sign, is_multiple, remainder
from magic_algebra.checker.symbolic.digits import digits_of, is_below, is_digit
from magic_algebra.checker.symbolic.forms import LinearForm, Unknown, inside
from magic_algebra.checker.symbolic.groups import MOST_AXES, mirrored
from magic_algebra.checker.symbolic.guards import ONE, Guard, N, between
from magic_algebra.checker.symbolic.piecewise import Piecewise
from magic_algebra.core import limits
from magic_algebra.core.forms import ratio
from magic_algebra.language.functions.divisibility import RESIDUE_CLASSES
from magic_algebra.language.functions.matrices import BODIES
from magic_algebra.language.functions.relations import COMPARISONS
from magic_algebra.language.lowering import InexpressibleError
from magic_algebra.language.terms import NEGATIVE, POSITIVE, ZERO, Apply, Binding, Clause, Letter, Number, Sort, Term

__all__ = ["Setting", "index_name"]

_Place = Sequence[Polynomial]
_TRUE = Piecewise.of(1)


def index_name(name: str) -> str:
    """The variable for a bound name. It differs from a parameter of the same name."""
    return f"#{name}"


class _Span(NamedTuple):
    """The ``value`` of a bound name in some new variables. These meet both the ``guard`` and the ``condition``."""

    value: LinearForm
    names: list[str]
    guard: Guard
    condition: Piecewise = _TRUE


@dataclass(frozen=True)
class Setting:
    """A place in a claim: what its bound names stand for, and some conditions that are known to hold there.

    ``normal`` names the bodies that hold 1..n^d, whose line sum is therefore known.
    """

    dim: int
    context: Guard = ()
    normal: frozenset[str] = frozenset()
    bound: Mapping[str, LinearForm] = field(default_factory=dict)

    @property
    def size(self) -> Polynomial:
        """The number of cells."""
        return prod([N] * self.dim, start=ONE)

    def mean(self, body: str) -> LinearForm:
        """The line sum of a body over n."""
        if body in self.normal:
            return LinearForm.of((self.size + ONE).times(ratio(1, 2)))
        return LinearForm({Unknown(body, is_mean=True): _TRUE})

    def _digits(self, number: Piecewise) -> list[Polynomial]:
        """Those of one less than a number, which must lie in 1..n^d all over the context."""
        digits = digits_of(number.polynomial - ONE, self.dim)
        if any(is_digit(digit).denied().within(self.context) for digit in digits):
            raise InexpressibleError
        return digits

    def _by_digits(self, low: Piecewise, high: Piecewise, names: list[str]) -> _Span:
        """For a range such as 1..n^2 - 1, whose ends no linear condition can say: one variable for each digit."""
        digits = [letter(name) - ONE for name in reversed(names)]
        number = reduce(lambda higher, digit: higher * N + digit, reversed(digits)) + ONE
        is_between = is_below(digits, self._digits(low)).denied() * is_below(self._digits(high), digits).denied()
        return _Span(LinearForm.of(number), names, inside(names), is_between.within(self.context + inside(names)))

    def _span(self, clause: Clause) -> _Span:
        names = [index_name(f"{clause.name}.{axis + 1}") for axis in range(self.dim)]
        if len(clause.source) == 1:
            return _Span(self.entry(clause.source[0], list(map(letter, names))), names, inside(names))
        low, high = map(self.index, clause.source) if clause.source else (_TRUE, Piecewise.of(N))
        if any(piece.value.degree > 1 for piece in high.pieces):
            return self._by_digits(low, high, names)
        at = Piecewise.of(letter(index_name(clause.name)))
        is_between = has_sign(at - low, POSITIVE | ZERO) * has_sign(high - at, POSITIVE | ZERO)
        known = is_between.pieces[0].guard if len(is_between.pieces) == 1 else ()
        return _Span(LinearForm.of(at), [index_name(clause.name)], known, is_between)

    def entered(self, clause: Clause) -> tuple[Setting, Piecewise, list[str]]:
        """For ``for name in source``: the setting within, the condition on its new variables, and these."""
        value, names, guard, condition = self._span(clause)
        within = replace(self, context=self.context + guard, bound={**self.bound, clause.name: value})
        return within, Piecewise.where(*guard) * condition, names

    def _added_over(self, clauses: Sequence[Clause], addend: Callable[[Setting], LinearForm]) -> LinearForm:
        if not clauses:
            return addend(self)
        if not clauses[0].name:
            return self._added_over(clauses[1:], addend).times(self.condition(clauses[0].source[0]))
        within, span, names = self.entered(clauses[0])
        return within._added_over(clauses[1:], addend).times(span).summed(names)

    def how_many(self, clauses: Sequence[Clause], test: Callable[[Setting], Piecewise]) -> Piecewise:
        """For how many values of a binder's names a condition holds."""
        return self._added_over(clauses, lambda within: LinearForm.of(test(within))).value

    def weighted_cells(self, body: Term, weight: Callable[[_Place], Piecewise]) -> LinearForm:
        """The cells of a body added up, each with the weight for its place."""
        names = [index_name(str(axis)) for axis in range(self.dim)]
        place = list(map(letter, names))
        return self.entry(body, place).times(weight(place) * Piecewise.where(*inside(names))).summed(names)

    def entry(self, body: Term, place: _Place) -> LinearForm:
        """The cell of a body at a place."""
        if not isinstance(body, Apply) or isinstance(body, Binding):
            raise InexpressibleError
        match body.function.name, body.args:
            case name, () if name in BODIES:
                return LinearForm.cell(name, place)
            case "ones", ():
                return LinearForm.of(ONE)
            case "identity", ():
                return LinearForm.of(prod((_equal(x, place[0]) for x in place), start=_TRUE))
            case "+", addends:
                return LinearForm.total(self.entry(x, place) for x in addends)
            case "-", (x,):
                return -self.entry(x, place)
            case "transpose", (x,):
                return self.entry(x, place[::-1])
            case "*", (x, y) if Sort.NUMBER in (x.sort, y.sort):
                factor, scaled = (x, y) if x.sort is Sort.NUMBER else (y, x)
                return self.number(factor) * self.entry(scaled, place)
            case "*", (x, y) if self.dim == 2:
                name, (row, column) = index_name(str(body)), place
                addend = self.entry(x, [row, letter(name)]) * self.entry(y, [letter(name), column])
                return addend.times(Piecewise.where(*inside([name]))).summed([name])
        raise InexpressibleError

    def place(self, term: Term) -> list[Piecewise]:
        """The coordinates of a cell."""
        if isinstance(term, Apply) and not isinstance(term, Binding):
            match term.function.name, term.args:
                case "a[]" | "()", indices if len(indices) == self.dim:
                    return list(map(self.index, indices))
                case "centre", ():
                    return [Piecewise.of((N + ONE).times(ratio(1, 2)))] * self.dim
                case "opposite", (other,):
                    return [Piecewise.of(mirrored(Polynomial())) - x for x in self.place(other)]
        raise InexpressibleError

    def _content(self, body: Term, place: Term) -> LinearForm:
        cases = product(*(x.regions() for x in self.place(place)))
        return LinearForm.total(
            self.entry(body, [x.value for x in case]).times(Piecewise.where(*(c for x in case for c in x.guard)))
            for case in cases
        )

    def _line(self, name: str, number: Piecewise) -> LinearForm:
        def is_at(x: Polynomial) -> Piecewise:
            return has_sign(Piecewise.of(x) - number, ZERO)

        def on_a_diagonal(place: _Place) -> Piecewise:
            row, column = place
            return is_at(ONE) * _equal(row, column) + is_at(ONE.times(2)) * _equal(row, mirrored(column))

        tests = {"row": lambda place: is_at(place[0]), "column": lambda place: is_at(place[1])}
        return self.weighted_cells(BODIES["a"](), tests.get(name, on_a_diagonal))

    def _of_the_body(self, term: Apply) -> LinearForm:
        match term.function.name, term.args:
            case "S", ():
                return self.mean("a").times(N)
            case "content of", (place,):
                return self._content(BODIES["a"](), place)
            case "[]", (body, place):
                return self._content(body, place)
            case "row" | "column" | "diagonal" as name, (number,) if self.dim == 2:
                return self._line(name, self.index(number))
            case "corners", () if self.dim <= MOST_AXES:
                return LinearForm.total(LinearForm.cell("a", place) for place in product((ONE, N), repeat=self.dim))
            case "sum", (body,):
                return self.weighted_cells(body, lambda _: _TRUE)
            case "trace", (body,) if self.dim == 2:
                return self.weighted_cells(body, lambda place: _equal(*place))
            case "max" | "min" as name, () if "a" in self.normal:
                return LinearForm.of(self.size if name == "max" else ONE)
        return LinearForm.of(self._of_indices(term))

    def _of_indices(self, term: Apply) -> Piecewise:
        match term.function.name, term.args:
            case "n", ():
                return Piecewise.of(N)
            case "d", ():
                return Piecewise.of(self.dim)
            case "mod", (x, modulus):
                return remainder(self.index(x), self.index(modulus).polynomial, self.context)
            case "gcd", (x, y):
                return common_divisor(self.index(x), self.index(y))
            case "abs", (x,):
                return _larger(self.index(x), self.index(x).times(-1))
            case "max", (_, _, *_):
                return reduce(_larger, map(self.index, term.args))
            case "min", (_, _, *_):
                return reduce(_larger, (self.index(x).times(-1) for x in term.args)).times(-1)
            case "count", statements:
                return Piecewise.total(map(self.condition, statements))
        raise InexpressibleError

    def _power(self, base: LinearForm, exponent: Piecewise) -> LinearForm:
        if base == LinearForm.of(ONE.times(-1)):
            return LinearForm.of(is_multiple(exponent, 2).times(2) - _TRUE)
        times = exponent.polynomial
        if times.degree or times.denominator != 1 or abs(int(times.constant)) > limits.DEGREE.most:
            raise InexpressibleError
        power = prod([base] * abs(int(times.constant)), start=LinearForm.of(ONE))
        return power if times.constant >= 0 else power.reciprocal()

    def _bound_number(self, term: Binding) -> LinearForm:
        if term.function.name == "+":
            return self._added_over(term.clauses, lambda within: within.number(term.inner))
        if term.function.name == "count":
            return LinearForm.of(self.how_many(term.clauses, lambda within: within.condition(term.inner)))
        raise InexpressibleError

    def number(self, term: Term) -> LinearForm:
        """A number that is linear in the cells."""
        if isinstance(term, Number):
            return LinearForm.of(Polynomial.number(term.value))
        if isinstance(term, Letter):
            return self.bound[term.name] if term.name in self.bound else LinearForm.of(letter(term.name))
        if isinstance(term, Binding):
            return self._bound_number(term)
        match term.function.name, term.args:
            case "+", addends:
                return LinearForm.total(map(self.number, addends))
            case "-", (x,):
                return -self.number(x)
            case "*", factors:
                return reduce(mul, map(self.number, factors))
            case "/", (x,):
                return self.number(x).reciprocal()
            case "^", (base, exponent):
                return self._power(self.number(base), self.index(exponent))
        return self._of_the_body(term)

    def index(self, term: Term) -> Piecewise:
        """A number that depends on the order and the indices alone."""
        return self.number(term).value

    def _divides(self, divisor: Polynomial, x: Piecewise) -> Piecewise:
        if divisor.degree:
            return has_sign(remainder(x, divisor, self.context), ZERO)
        return is_multiple(x.times(ratio(1, divisor.constant)), 1) if divisor else has_sign(x, ZERO)

    def _atom(self, atom: Apply) -> Piecewise:
        name, args = atom.function.name, atom.args
        if atom.function.signs is None or any(arg.sort is not Sort.NUMBER for arg in args):
            raise InexpressibleError
        if name in COMPARISONS:
            gap = self.number(args[0]) - self.number(args[1])
            return has_sign(gap.top.value.times(gap.bottom), atom.function.signs)
        if name in RESIDUE_CLASSES:
            rest, modulus = RESIDUE_CLASSES[name]
            return is_multiple(self.index(args[0]) - Piecewise.of(rest), modulus)
        if name == "divides":
            return self._divides(self.index(args[0]).polynomial, self.index(args[1]))
        raise InexpressibleError

    def condition(self, term: Term) -> Piecewise:
        """A statement about the order and the indices alone: 1 where it is true, and 0 where it is false."""
        if not isinstance(term, Apply):
            raise InexpressibleError
        if isinstance(term, Binding) and term.function.name == "and":
            return has_sign(self.how_many(term.clauses, lambda within: within.condition(term.inner).denied()), ZERO)
        if isinstance(term, Binding):
            return has_sign(self.how_many(term.clauses, lambda within: within.condition(term.inner)), POSITIVE)
        match term.function.name, term.args:
            case "not", (x,):
                return self.condition(x).denied()
            case "and", parts:
                return prod(map(self.condition, parts), start=_TRUE)
            case "or", parts:
                return prod((self.condition(x).denied() for x in parts), start=_TRUE).denied()
            case "implies", (x, y):
                return (self.condition(x) * self.condition(y).denied()).denied()
            case "iff", (x, y):
                gap = self.condition(x) - self.condition(y)
                return (gap * gap).denied()
        return self._atom(term)


def _equal(x: Polynomial, y: Polynomial) -> Piecewise:
    return Piecewise.where(*between(y, x, y))


def _larger(x: Piecewise, y: Piecewise) -> Piecewise:
    return x + (y - x) * has_sign(x - y, NEGATIVE)
