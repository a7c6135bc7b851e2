"""Positions in a jump body of any odd order, by the position formula.

Mod n, the centre lies at 1/2 on every axis, and has the digits (n-1)/2 + u. So the number with the digits t lies at
the centre plus the sum of (t[j] + 1/2 - u[j]) times block move j. These moves have an inverse mod n, so such a sum is
0 only where each factor is. The body is associative exactly when u = 0.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from magic_algebra.checker.polynomials import Polynomial, letter
from magic_algebra.checker.symbolic.comparisons import has_sign, remainder
from magic_algebra.checker.symbolic.digits import digits_of, is_digit, with_carries
from magic_algebra.checker.symbolic.guards import ONE, ORDER, Condition, N, between, put_in
from magic_algebra.checker.symbolic.piecewise import Piecewise
from magic_algebra.checker.symbolic.terms import Setting, index_name
from magic_algebra.core.forms import ratio
from magic_algebra.language.lowering import InexpressibleError
from magic_algebra.language.terms import ZERO, Apply, Binding, Sort, Term

__all__ = ["Position", "Positions", "offset_bounds", "offsets_of"]

_HALF = Polynomial.number(ratio(1, 2))
_NOTHING = Polynomial()
_MOST_CASES = 16


def offsets_of(dim: int) -> list[Polynomial]:
    """The variables u."""
    return [letter(index_name(f"@u{digit}")) for digit in range(dim)]


def offset_bounds(offsets: Iterable[Polynomial]) -> list[Condition]:
    """That the digits of the centre lie in 0..n-1."""
    return [condition for u in offsets for condition in between(ONE - N, u.times(2), N - ONE)]


class Position(NamedTuple):
    """A fixed ``place`` plus multiples of the block ``moves``. That is right where all its ``needs`` hold."""

    place: Sequence[Polynomial]
    moves: Sequence[Polynomial]
    needs: tuple[Piecewise, ...] = ()

    def times(self, factor: Polynomial) -> "Position":
        """A multiple."""
        return Position([x * factor for x in self.place], [x * factor for x in self.moves], self.needs)


def _total(positions: Sequence[Position]) -> Position:
    places, moves, needs = zip(*positions, strict=True)
    return Position(
        [Polynomial.total(axis) for axis in zip(*places, strict=True)],
        [Polynomial.total(factors) for factors in zip(*moves, strict=True)],
        sum(needs, ()),
    )


def _totals(addends: Iterable[Sequence[Position]]) -> list[Position]:
    """One for each choice of cases. To leave some out is safe: nothing is then known where they hold."""
    return list(map(_total, islice(product(*addends), _MOST_CASES)))


class Positions(NamedTuple):
    """The positions at one place in a claim, for bodies whose centre has these ``offsets`` u."""

    setting: Setting
    offsets: Sequence[Polynomial]

    def _fixed(self, place: Iterable[Polynomial]) -> Position:
        return Position(list(place), [_NOTHING] * self.setting.dim)

    def _of_number(self, number: Term) -> Iterator[Position]:
        dim = self.setting.dim
        for digits in with_carries(digits_of(self.setting.index(number).polynomial - ONE, dim), self.setting.context):
            moves = [t + _HALF - u for t, u in zip(digits, self.offsets, strict=True)]
            yield Position([_HALF] * dim, moves, tuple(map(is_digit, digits)))

    def _move(self, notation: str, number: Term) -> Position:
        value, dim = self.setting.index(number).polynomial, self.setting.dim
        if value.degree:
            raise InexpressibleError
        first = 1 if notation == "step" else value.constant
        return Position(
            [_NOTHING] * dim, [ONE if first <= j <= value.constant else _NOTHING for j in range(1, dim + 1)]
        )

    def of(self, term: Term) -> list[Position]:
        """The position that a term names, in one or more cases."""
        if not isinstance(term, Apply) or isinstance(term, Binding):
            raise InexpressibleError
        match term.function.name, term.args:
            case "pos", (number,):
                return list(islice(self._of_number(number), _MOST_CASES))
            case "step" | "block" as notation, (number,):
                return [self._move(notation, number)]
            case "opposite", (other,):
                return self.between(self.of(other), [self._fixed([ONE] * self.setting.dim)])
            case "+", addends:
                return _totals(map(self.of, addends))
            case "-", (other,):
                return [case.times(ONE.times(-1)) for case in self.of(other)]
            case "*", (x, y):
                factor, other = (x, y) if x.sort is Sort.NUMBER else (y, x)
                return [case.times(self.setting.index(factor).polynomial) for case in self.of(other)]
        return [self._fixed(x.polynomial for x in self.setting.place(term))]

    @staticmethod
    def between(start: Sequence[Position], end: Sequence[Position]) -> list[Position]:
        """The move from one position to another."""
        return _totals([end, [case.times(ONE.times(-1)) for case in start]])

    def vanish(self, values: Iterable[Polynomial]) -> list[Piecewise]:
        """For each value, the condition that it is 0 mod n. As n is odd, a denominator may hold twos."""
        conditions = []
        for value in values:
            if value.denominator.bit_count() != 1:
                raise InexpressibleError
            offsets = (u for u in self.offsets if u.variables & value.variables)
            context = (*self.setting.context, *offset_bounds(offsets))
            rest = remainder(Piecewise.of(put_in(value, {ORDER: _NOTHING}).cleared()), N, context)
            conditions.append(has_sign(rest, ZERO).within(context))
        return conditions
