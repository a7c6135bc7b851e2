"""The members of a family in which every value is a whole number."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import lcm
from typing import TypeVar

from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import ONE, Form, Variable, variables_in
from magic_algebra.core.shapes import Cell
from magic_algebra.language.domain import Domain
from magic_algebra.linear.obstacles import cell_obstacle
from magic_algebra.linear.shortening import short_basis, short_point

__all__ = ["NeverWhole", "short_forms", "whole_members", "why_not_whole"]

Place = TypeVar("Place")


@dataclass(frozen=True)
class NeverWhole(Fact):
    """The equations have solutions, but none in whole numbers."""


def whole_members(forms: Sequence[Form], parameters: Sequence[Variable]) -> dict[Variable, Form] | None:
    """A substitution for whole parameters that makes every form whole and misses no such case; None if none does.

    Each form is one congruence. Euclid's algorithm gathers it into one parameter, which is then restricted.

    >>> from fractions import Fraction
    >>> whole_members([(Form.of("t") + 1) * Fraction(1, 2)], ["t"])
    {'t': <Form 2*t + 1>}
    """
    change = {name: Form.of(name) for name in parameters}

    def replace(name: Variable, by: Form) -> None:
        change.update({v: form.substitute({name: by}) for v, form in change.items() if name in form})

    for original in forms:
        form = original.substitute(change)
        modulus = lcm(*(weight.denominator for weight in form.values()))
        residues = {v: int(w * modulus) % modulus for v, w in form.items() if v != ONE and w.denominator > 1}
        while len(residues) > 1:
            least = min(residues, key=residues.__getitem__)
            others = {v: divmod(r, residues[least]) for v, r in residues.items() if v != least}
            replace(least, Form([(least, 1), *((v, -times) for v, (times, _) in others.items())]))
            residues = {least: residues[least]} | {v: rest for v, (_, rest) in others.items() if rest}
        constant = int(form.constant * modulus)
        for name, residue in residues.items():
            period = lcm(residue, modulus) // residue
            common = modulus // period
            if constant % common:
                return None
            first = -constant // common * pow(residue // common, -1, period) % period
            replace(name, period * Form.of(name) + first)
        if not residues and constant % modulus:
            return None
    return change


def why_not_whole(domain: Domain, cells: Mapping[Cell, Form]) -> Fact | None:
    """Why these cells, in terms of free cells, are never all whole; None if they can be."""
    forms = list(cells.values())
    if whole_members(forms, variables_in(forms)) is not None:
        return None
    given = [variable for form in domain.givens if len(variables_in([form])) == 1 for variable in form]
    return cell_obstacle(domain, cells, given) or NeverWhole()


def short_forms(cells: Mapping[Place, Form]) -> dict[Place, Form]:
    """The cases in which these cells are all whole, with small whole weights. There must be some.

    The cells are given in terms of free cells. The whole parameters of the result take over the names of those.
    """
    free = variables_in(cells.values())
    change = whole_members(list(cells.values()), free) or {}
    whole = [form.substitute(change) for form in cells.values()]
    basis = short_basis([[int(form.get(name, 0)) for form in whole] for name in free])
    offset = short_point([int(form.constant) for form in whole], basis)
    columns = zip(*basis, offset, strict=True)
    return {cell: Form(zip([*free, ONE], column, strict=True)) for cell, column in zip(cells, columns, strict=True)}
