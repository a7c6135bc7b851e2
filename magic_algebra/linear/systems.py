"""A domain as a system of linear equations: its cells in terms of the free ones, or why the equations clash."""

from contextlib import suppress
from dataclasses import dataclass, replace

from magic_algebra.checker.certificates import Term as Addend
from magic_algebra.core import limits
from magic_algebra.core.errors import CheckError
from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import ONE, SUM, Form
from magic_algebra.core.kinds import Equation
from magic_algebra.core.moduli import reduced
from magic_algebra.core.shapes import Cell
from magic_algebra.language.conjunctions import conjuncts
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject, VariesError, truth_of
from magic_algebra.language.terms import Term
from magic_algebra.linear.certify import combinations_of
from magic_algebra.linear.conditions import with_linear_givens
from magic_algebra.linear.elimination import eliminate, system

__all__ = ["Clash", "NeverTrue", "RuledOut", "as_system", "cell_forms", "is_linear", "system_of_one", "why_unsolvable"]


@dataclass(frozen=True)
class NeverTrue(Fact):
    """A condition is false for every body of the shape, whatever its cells."""

    formula: Term


@dataclass(frozen=True)
class Clash(Fact):
    """Weighted equations add up to 1 = 0. ``givens`` are those among them that are no lines."""

    givens: tuple[Form, ...]
    addends: tuple[Addend, ...]
    modulus: int | None


@dataclass(frozen=True)
class RuledOut(Fact):
    """The linear equations have solutions, but none meets the other conditions."""


def _fixed_truth(formula: Term, domain: Domain) -> bool | None:
    """The truth of a condition that does not depend on the cells, such as one about n; else None."""
    with suppress(VariesError):
        return bool(truth_of(formula, Subject(domain)))
    return None


def as_system(domain: Domain) -> Domain:
    """The same bodies, with each condition that is linear or fixed taken out of ``where``."""
    truths = {formula: _fixed_truth(formula, domain) for formula in conjuncts(domain.where)}
    if False in truths.values():
        return replace(domain, givens=(Form.lift(1),), where=())
    linear = with_linear_givens(replace(domain, where=tuple(f for f, truth in truths.items() if truth is None)))
    long_givens = sum(len(form) > domain.shape.order for form in linear.givens)
    limits.LINEAR_WORK.require(long_givens**2 * domain.shape.size, "Try a smaller order, or fewer conditions")
    return linear


def system_of_one(formula: Term, domain: Domain) -> Domain:
    """The same for one condition, without the domain's givens and its other conditions."""
    return as_system(replace(domain, givens=(), where=(formula,)))


def is_linear(domain: Domain) -> bool:
    """Does it hold all solutions of its linear equations, in the reals or mod its prime?"""
    return not replace(as_system(domain), modulus=None).has_conditions


def _equations(domain: Domain) -> list[Equation]:
    return [*system(domain.shape, domain.kinds), *domain.conditions]


def cell_forms(domain: Domain) -> dict[Cell, Form] | None:
    """Each cell in terms of the first cells that the lines and givens leave free; None if these clash.

    The lines stay sparse only while S is among the unknowns. So it gives way to a cell at the very end.
    """
    cells, modulus = list(domain.shape.cells()), domain.modulus
    solved = eliminate((equation.form for equation in _equations(domain)), [*reversed(cells), SUM], modulus)
    if ONE in solved:
        return None
    forms = {cell: solved.get(cell, Form.of(cell)) for cell in cells}
    with_sum = [cell for cell in cells if SUM in forms[cell]]
    if with_sum:
        first = forms[with_sum[0]] - Form.of(with_sum[0])
        line_sum = eliminate([first], [SUM, *(v for v in first if v not in (SUM, ONE))], modulus)
        for cell in with_sum:
            forms[cell] = Form((v, reduced(x, modulus)) for v, x in forms[cell].substitute(line_sum).items())
    return forms


def why_unsolvable(domain: Domain) -> NeverTrue | Clash:
    """The reason, for a domain whose linear equations have no solution."""
    for formula in domain.where:
        alone = system_of_one(formula, domain)
        if any(form.is_constant and reduced(form.constant, domain.modulus) for form in alone.givens):
            return NeverTrue(formula)
    linear = as_system(domain)
    (addends,) = combinations_of(_equations(linear), [Form.lift(1)], domain.modulus)
    if addends is None:
        raise CheckError("equations were found to clash, but no sum of them shows it")
    conditions = set(linear.conditions)
    return Clash(tuple(x.equation.form for x in addends if x.equation in conditions), addends, domain.modulus)
