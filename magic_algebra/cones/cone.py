"""A domain as a cone: whole cells from 0 up, under linear conditions without a constant term."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import InputError, clip
from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import SUM, Form, Rational, Variable, first_row, ratio, variables_in
from magic_algebra.core.shapes import Cell
from magic_algebra.language.conjunctions import conjuncts
from magic_algebra.language.domain import Domain
from magic_algebra.linear.inequalities import Bound, settle
from magic_algebra.linear.lattices import short_forms
from magic_algebra.linear.systems import RuledOut, as_system, cell_forms, system_of_one, why_unsolvable
from magic_algebra.search.inequalities import split_conditions
from magic_algebra.solvers.normaliz import Polyhedron

__all__ = ["Cone", "NoConeError", "cone_of", "without_line_sum"]

_SMALL_DIMENSION = 10


class NoConeError(InputError):
    """The bodies of a domain form no cone. The message goes on from the name of what needs one."""


@dataclass(frozen=True)
class Cone:
    """The bodies of a domain that ``cone_of`` accepts. The sum of two of them is one too."""

    domain: Domain

    @cached_property
    def system(self) -> Domain:
        """The same bodies, with nothing but inequalities in ``where``."""
        return as_system(self.domain)

    @cached_property
    def bounds(self) -> tuple[Bound, ...]:
        """The signs of the cells, and then the other inequalities."""
        signs = (Bound(Form.of(cell), strict=self.domain.positive) for cell in self.domain.shape.cells())
        return (*signs, *split_conditions(self.system).bounds)

    @cached_property
    def _in_free_cells(self) -> dict[Cell, Form] | None:
        return cell_forms(self.system)

    @property
    def dimension(self) -> int:
        """How many cells the equations leave free."""
        return len(self._parameters)

    @property
    def is_small(self) -> bool:
        """Can Normaliz cut it into simplices within seconds, unless its conditions have large weights?"""
        return self.dimension <= _SMALL_DIMENSION

    @cached_property
    def _parameters(self) -> list[Variable]:
        return variables_in((self._in_free_cells or {}).values())

    @cached_property
    def _lattice(self) -> dict[Variable, Form]:
        """Each cell, and the line sum, in whole parameters that reach every whole solution of the equations once."""
        forms: dict[Variable, Form] = dict(short_forms(self._in_free_cells or {}).items())
        return forms | {SUM: first_row(self.domain.shape).substitute(forms)}

    @cached_property
    def _bounds_in_parameters(self) -> list[Bound]:
        return list(dict.fromkeys(Bound(x.form.substitute(self._lattice).primitive(), x.strict) for x in self.bounds))

    @cached_property
    def obstacle(self) -> Fact | None:
        """Why there is no body. Where there is one on fractions, a multiple of it is whole."""
        if self._in_free_cells is None:
            return why_unsolvable(self.domain)
        return RuledOut() if settle(self._bounds_in_parameters, Deadline(None)).point is None else None

    @property
    def is_trivial(self) -> bool:
        """Does linear algebra show that it holds no body, or only that of zeros? Normaliz is not asked then."""
        return not self.dimension or self.obstacle is not None

    def _weights(self, form: Form) -> list[int]:
        return [int(form.get(name, 0)) for name in self._parameters]

    @cached_property
    def polyhedron(self) -> Polyhedron:
        """Its whole points are the parameters of the bodies. A whole number above 0 is at least 1."""
        varying = (bound for bound in self._bounds_in_parameters if not bound.form.is_constant)
        inequalities = [[*self._weights(bound.form), -int(bound.strict)] for bound in varying]
        return Polyhedron(inequalities, self._weights(self._lattice[SUM]))

    @cached_property
    def basis(self) -> list[list[int]]:
        """For each cell, its weight on each parameter."""
        return [self._weights(self._lattice[cell]) for cell in self.domain.shape.cells()]


def _has_constant_term(form: Form) -> bool:
    return form.constant != 0 and not form.is_constant


def _constant_term(condition: object) -> str:
    examples = 'Conditions such as "a11 > 0" or "a11 <= 2*a12" would do'
    return f"takes no condition with a constant term, and {clip(str(condition))} has one. {examples}"


def _flaws_of_flags(domain: Domain) -> Iterator[str]:
    if domain.modulus is not None:
        yield "does not go with --modulus"
    if domain.numbers is not None:
        yield "is for all whole numbers from 0 or 1 up, and not for a set of numbers"
    if domain.distinct:
        yield "lets numbers repeat, so it does not go with --distinct"
    if not domain.positive and not domain.nonnegative:
        yield "needs --nonnegative or --positive"
    for given in filter(_has_constant_term, domain.givens):
        yield _constant_term(given.equation())


def _flaws_of_conditions(domain: Domain) -> Iterator[str]:
    for formula in conjuncts(domain.where):
        system = system_of_one(formula, domain)
        bounds, rest = split_conditions(system)
        if rest:
            yield f'takes only linear equations and inequalities, such as "a11 < a13", not {clip(str(formula))}'
        if any(map(_has_constant_term, [*system.givens, *(bound.form for bound in bounds)])):
            yield _constant_term(formula)


def cone_of(domain: Domain) -> Cone:
    """The cone of a domain, whose cells are taken to be whole. Raises ``NoConeError``."""
    if flaw := next(_flaws_of_flags(domain), None) or next(_flaws_of_conditions(domain), None):
        raise NoConeError(flaw)
    return Cone(replace(domain, integers=True))


def _line_sum_in(givens: tuple[Form, ...]) -> Rational | None:
    """The line sum, if to fix it is all that these givens do."""
    if len(givens) != 1 or variables_in(givens) != [SUM]:
        return None
    return ratio(-givens[0].constant, givens[0][SUM])


def without_line_sum(domain: Domain) -> tuple[Domain, Rational | None]:
    """The domain without the first condition that only fixes the line sum, and that sum; None if there is none.

    In ``where``, S = 0 stays: it is a condition of a cone like any other.
    """
    for given in domain.givens:
        if (line_sum := _line_sum_in((given,))) is not None:
            return replace(domain, givens=tuple(x for x in domain.givens if x != given)), line_sum
    formulas = tuple(conjuncts(domain.where))
    for formula in formulas:
        system = system_of_one(formula, domain)
        if not system.where and (line_sum := _line_sum_in(system.givens)):
            return replace(domain, where=tuple(x for x in formulas if x != formula)), line_sum
    return domain, None
