"""The dimension of a space of bodies as a formula in the order n, wherever a theorem proves one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

import sympy

from magic_algebra.core.drawn import Drawn
from magic_algebra.core.errors import InputError, clip
from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import Rational
from magic_algebra.core.kinds import KINDS, SLICE_RULES, Kinds, Rule, applies, read_kinds, rules_of
from magic_algebra.core.orders import LEAST_ORDER, OpenRange
from magic_algebra.core.shapes import Shape
from magic_algebra.formats.conditions import read_conditions
from magic_algebra.formats.numbers import read_open_range

__all__ = ["ORDER", "BelowLeastOrder", "DimensionFormula", "NoFormula", "dimension_formula"]

ORDER = sympy.Symbol("n")


@dataclass(frozen=True)
class NoFormula(Fact):
    """No theorem here gives the dimension for these kinds."""


@dataclass(frozen=True)
class BelowLeastOrder(Fact):
    """The orders begin before the theorems do."""


@dataclass(frozen=True)
class DimensionFormula(Drawn):
    """The dimension at each of the ``orders`` at which the kinds are defined, and the ``theorem`` that proves it.

    ``formula`` is a sympy expression in n. Where it depends on the parity of n, ``odd`` and ``even`` are its two
    polynomials. Where no formula is proved, it is None, and ``reason`` says why.
    """

    orders: OpenRange
    dim: int
    kinds: Kinds
    line_sum: Rational | None = None
    integers: bool = False
    formula: sympy.Expr | None = None
    odd: sympy.Expr | None = None
    even: sympy.Expr | None = None
    theorem: str | None = None
    reason: str | None = None

    def covers(self, order: int) -> bool:
        """Is this one of its orders, and are the kinds defined there?"""
        return order in self.orders and all(applies(kind, Shape(order, self.dim)) for kind in self.kinds)

    def covered_orders(self) -> Iterator[int]:
        """All such orders, from the least up."""
        return filter(self.covers, count(self.orders.first))

    def at(self, order: int) -> int:
        """The value of the formula at one order."""
        if self.formula is None:
            raise InputError(f"there is no formula: {self.reason}")
        if not self.covers(order):
            raise InputError(f"the formula says nothing of order {order}")
        return int(self.formula.subs(ORDER, order))


class _Law(NamedTuple):
    """What a theorem says of the dimension, with the line sum free: at any order, at odd ones and at even ones."""

    theorem: str
    formula: sympy.Expr
    odd: sympy.Expr
    even: sympy.Expr


def _polynomial_law(theorem: str, formula: sympy.Expr) -> _Law:
    return _Law(theorem, formula, formula, formula)


def _laws(dim: int) -> dict[str, _Law]:
    """By kind. Each is written down, not computed, so that the check of its theorem can fail."""
    n = ORDER
    free_cells = (n - 1) ** dim
    laws = {
        "semimagic": _polynomial_law("dimensions", free_cells + 1),
        "associative": _Law(
            "dimensions",
            formula=sympy.floor((free_cells + dim % 2) / 2) + 1,
            odd=free_cells / 2 + 1,
            even=(free_cells - (-1) ** dim) / 2 + 1,
        ),
    }
    if dim > 2:
        return laws
    return laws | {
        "magic": _polynomial_law("dimensions", n**2 - 2 * n),
        "pandiagonal": _Law(
            "pandiagonal-dimension", formula=(n - 2) ** 2 + 1 - n % 2, odd=(n - 2) ** 2, even=(n - 2) ** 2 + 1
        ),
        "most-perfect": _polynomial_law("most-perfect-dimension", n + 1),
    }


def _law_for(kinds: Kinds, dim: int) -> _Law | None:
    """That of the one kind which has the same bodies as these kinds together."""
    rules = rules_of(kinds)
    if dim == 2:
        rules -= SLICE_RULES
    if "most-perfect" in kinds:
        rules -= {Rule.BROKEN_DIAGONALS}  # they follow, by most-perfect-rank
    return next((law for kind, law in _laws(dim).items() if KINDS[kind] == rules), None)


def _with_law(asked: DimensionFormula, law: _Law) -> DimensionFormula:
    """A given line sum takes one parameter away."""
    fixed = 0 if asked.line_sum is None else 1
    formula = {"": law.formula, "odd": law.odd, "even": law.even}[asked.orders.parity]
    found = replace(asked, formula=formula - fixed, theorem=law.theorem)
    if asked.orders.parity or law.odd == law.even:
        return found
    return replace(found, odd=law.odd - fixed, even=law.even - fixed)


def _read_orders(order: str) -> OpenRange:
    orders = read_open_range(str(order))
    if orders is None:
        raise InputError(f"a formula is for the orders all, odd, even or A.., such as 5..; got {clip(str(order))}")
    return orders


def dimension_formula(
    order: str = "all",
    dim: int = 2,
    kind: str | Iterable[str] = "magic",
    *,
    line_sum: object = None,
    integers: bool = False,
) -> DimensionFormula:
    """The dimension of the space of the bodies of a kind, for the orders "all", "odd", "even" or such as "5..".

    It is looked up in the theorems, and takes no elimination. With ``integers`` it is that of the whole bodies.

    >>> found = dimension_formula("all")
    >>> found.formula, found.theorem, found.at(10)
    (n**2 - 2*n, 'dimensions', 80)
    """
    orders = _read_orders(order)
    friendliest = Shape(3 if orders.parity == "odd" else 4, dim)  # a kind that is not defined here is nowhere
    given_sum = read_conditions(line_sum=line_sum).line_sum
    if integers and given_sum:
        raise InputError(
            f"whether any whole body has the line sum {given_sum} may depend on the order, so there is no formula "
            "for --integers with this --sum. Leave one of them out, or give one order, such as --order 4"
        )
    asked = DimensionFormula(orders, friendliest.dim, read_kinds(kind, friendliest), given_sum, integers)
    law = _law_for(asked.kinds, asked.dim)
    if law is None:
        return replace(asked, reason=str(NoFormula()))
    if orders.first < LEAST_ORDER:
        return replace(asked, reason=str(BelowLeastOrder()))
    return _with_law(asked, law)
