"""What is this body? Each answer is worked out when it is first asked for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.drawn import Drawn
from magic_algebra.core.errors import InputError
from magic_algebra.core.kinds import KINDS, Kinds, Rule, families, read_kinds, rules_of
from magic_algebra.core.shapes import Cell, Shape
from magic_algebra.core.sums import Line, family_sums, is_kind, is_normal, unscaled, wrong_lines
from magic_algebra.core.values import Value, exact, is_zero, tidy
from magic_algebra.formats.reading import GridLike, read_body
from magic_algebra.jumps.recipes import Recipe, recognise
from magic_algebra.properties import traits
from magic_algebra.properties.dudeney import dudeney_group
from magic_algebra.properties.mending import find_mend

if TYPE_CHECKING:
    from sympy.polys.matrices import DomainMatrix

__all__ = ["Profile", "Report", "check"]


class _Properties(Mapping[str, bool]):
    """Yes or no for each property, computed on demand."""

    def __init__(self, tests: Mapping[str, Callable[[], bool]]) -> None:
        self._tests, self._known = tests, dict[str, bool]()

    def __getitem__(self, name: str) -> bool:
        if name not in self._known:
            self._known[name] = self._tests[name]()
        return self._known[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tests)

    def __len__(self) -> int:
        return len(self._tests)

    def __repr__(self) -> str:
        return repr(dict(self))


@dataclass(frozen=True)
class Report(Drawn):
    """A body, and the kinds that it was checked for."""

    body: Body
    kinds: Kinds

    @cached_property
    def holds(self) -> bool:
        """Is the body of all the kinds?"""
        return is_kind(self.body, *self.kinds)

    @cached_property
    def _common_sums(self) -> dict[Value, int]:
        """The three commonest line sums, each with the number of its lines."""
        array, scale = self.body.scaled()
        rules = rules_of(self.kinds) & {Rule.AXES, Rule.DIAGONALS}
        sums = Counter(x for family in families(self.body.shape, rules) for x in family_sums(array, family).tolist())
        return {unscaled(x, scale): lines for x, lines in sums.most_common(3)}

    @property
    def line_sum(self) -> Value:
        """The commonest line sum; among equally common ones, the first."""
        return next(iter(self._common_sums))

    @property
    def has_commonest_sum(self) -> bool:
        """Do more lines have ``line_sum`` than any other sum?"""
        most, *others = self._common_sums.values()
        return most not in others

    @cached_property
    def properties(self) -> Mapping[str, bool]:
        """Each kind and each other property, as true or false."""
        body = self.body
        tests: dict[str, Callable[[], bool]] = {kind: partial(is_kind, body, kind) for kind in KINDS}
        others = {
            "normal": is_normal,
            "distinct": traits.is_distinct,
            "prime": traits.is_prime,
            "bimagic": lambda _: self.multimagic >= 2,
            "trimagic": lambda _: self.multimagic >= 3,
            "bordered": traits.is_bordered,
            "multiplicative": traits.is_multiplicative,
            "antimagic": traits.is_antimagic,
            "bent-diagonals": traits.has_bent_diagonals,
            "franklin": traits.is_franklin,
        }
        return _Properties(tests | {name: partial(test, body) for name, test in others.items()})

    @cached_property
    def multimagic(self) -> int:
        """The highest k, up to 12, such that the powers 1..k of the cells are all magic."""
        return traits.multimagic_degree(self.body)

    @cached_property
    def failing(self) -> tuple[Line, ...]:
        """The lines of the kinds that disagree with the commonest sum, up to the limit."""
        if self.holds:
            return ()
        lines = wrong_lines(self.body, rules_of(self.kinds), self.line_sum)
        return tuple(islice(lines, limits.FAILING.most))

    @cached_property
    def mend(self) -> Mapping[Cell, Value] | None:
        """New values for one cell, or for two that change places, that make the body of the kinds; else None."""
        if self.holds or not traits.is_polynomial(self.body):  # adding up quotients again and again would take too long
            return None
        array, scale = self.body.scaled()
        row_sums = array.sum(axis=-1).ravel().tolist()
        mean = unscaled(sum(row_sums), scale * len(row_sums))
        return find_mend(self.body, self.kinds, [*self._common_sums, mean])

    @cached_property
    def canonical(self) -> Body | None:
        """The least image under rotation and reflection; None for expressions, which have no order."""
        return self.body.canonical() if self.body.is_numeric else None

    @cached_property
    def counts_from_zero(self) -> bool:
        """Does the body hold each of 0..n^d-1 once?"""
        array, scale = self.body.scaled()
        return array.dtype != object and scale == 1 and not array.min() and is_normal(self.body + 1)

    @property
    def _counted_from_one(self) -> Body:
        return self.body + 1 if self.counts_from_zero else self.body

    @cached_property
    def recipe(self) -> Recipe | None:
        """The jumps that write this body, if any do. It may count from 0, and then starts with that."""
        return recognise(self._counted_from_one)

    @cached_property
    def dudeney(self) -> str | None:
        """The Dudeney group, I to XII, of a magic square of order 4 on 1..16 or 0..15."""
        return dudeney_group(self._counted_from_one)

    @cached_property
    def _matrix(self) -> DomainMatrix:
        from sympy.polys.matrices import DomainMatrix

        if self.body.dim != 2:
            raise InputError("rank, determinant and characteristic polynomial belong to squares only")
        limit = limits.MATRIX_ORDER if self.body.is_numeric else limits.LETTER_MATRIX_ORDER
        limit.require(self.body.order)
        return DomainMatrix.from_Matrix(self.body.to_sympy())

    @cached_property
    def _coefficients(self) -> list[Value]:
        return [exact(self._matrix.domain.to_sympy(x)) for x in self._matrix.charpoly()]

    @cached_property
    def rank(self) -> int:
        """The rank as a matrix; with letters, for all but special values of them."""
        if not self.body.is_numeric and not is_zero(self.determinant):  # far quicker than eliminating with letters
            return self.body.order
        _, _, pivots = self._matrix.rref_den()
        return len(pivots)

    @property
    def determinant(self) -> Value:
        """The determinant as a matrix."""
        return tidy((-1) ** self.body.order * self._coefficients[-1])

    @cached_property
    def characteristic_polynomial(self) -> Value:
        """det(x - a), in x unless the body uses that letter, and then in the first of x1, x2, ... that it does not."""
        from sympy import Symbol

        coefficients = self._coefficients  # refuses what is no square, or too large
        taken = {str(symbol) for symbol in self.body.to_sympy().free_symbols}
        names = ["x", *(f"x{k}" for k in range(1, len(taken) + 1))]
        x = Symbol(next(name for name in names if name not in taken))
        return tidy(sum(weight * x**k for k, weight in enumerate(reversed(coefficients))))


class Profile(NamedTuple):
    """What many bodies of a list have in common."""

    shape: Shape
    holds: bool
    properties: Mapping[str, bool]
    multimagic: int
    dudeney: str | None

    @classmethod
    def of(cls, report: Report) -> Profile:
        """The profile of one body."""
        return cls(report.body.shape, report.holds, dict(report.properties), report.multimagic, report.dudeney)


def check(grid: GridLike, kind: str | Iterable[str] = "magic") -> Report:
    """Tell what a body is, exactly. Each kind takes time linear in the cells.

    >>> report = check("@durer")
    >>> report.holds, report.line_sum, report.properties["associative"], report.dudeney
    (True, 34, True, 'III')
    """
    body = read_body(grid)
    return Report(body, read_kinds(kind, body.shape))
