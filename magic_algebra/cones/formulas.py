"""How many bodies have the line sum S, for all S at once."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, islice
from typing import Unpack

import sympy

from magic_algebra.cones.answers import ConeAnswer
from magic_algebra.cones.comparing import compare_with_search
from magic_algebra.cones.cone import Cone, NoConeError, cone_of, without_line_sum
from magic_algebra.cones.polynomials import Polynomial, polynomials_of
from magic_algebra.cones.reach import normaliz_for, require_reach
from magic_algebra.cones.series import Series
from magic_algebra.core import limits
from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import InputError
from magic_algebra.core.forms import Rational
from magic_algebra.core.kinds import read_kinds
from magic_algebra.core.values import exact
from magic_algebra.formats.conditions import Keywords, read_conditions
from magic_algebra.jobs.runner import Effort
from magic_algebra.language.domain import BodiesOf, Domain

__all__ = ["CountFormula", "count_formula", "formula_of"]

_TERMS_WITH_BODIES = 11
_MOST_TERMS = 200


def _first_terms(series: Series) -> tuple[int, ...]:
    """So many that a few are not 0, unless bodies are very rare."""
    terms = series.terms(_MOST_TERMS if series.exponents else _TERMS_WITH_BODIES)
    earlier_with_bodies = accumulate(map(bool, terms), initial=0)
    return tuple(x for x, earlier in zip(terms, earlier_with_bodies, strict=False) if earlier < _TERMS_WITH_BODIES)


@dataclass(frozen=True, repr=False)
class CountFormula(ConeAnswer):
    """The number of bodies with the line sum S is the coefficient of x^S in the ``series``.

    From S = ``valid_from`` on, it is also ``polynomials[S % period]``. The ``terms`` are the first counts, from S = 0.
    Our own search gave the same counts at the line sums that were ``compared``. If a ``line_sum`` was asked for,
    ``count`` is the answer there.
    """

    fraction: Series
    line_sum: Rational | None = None

    @property
    def series(self) -> sympy.Expr:
        """The generating function, in the symbol x."""
        x = sympy.Symbol("x")
        numerator = sympy.Add(*(weight * x**power for power, weight in enumerate(self.fraction.numerator)))
        return numerator / sympy.Mul(*(1 - x**k for k in self.fraction.exponents))

    @cached_property
    def terms(self) -> tuple[int, ...]:
        """The first counts, from S = 0."""
        return _first_terms(self.fraction)

    @property
    def period(self) -> int:
        """The least number by whose remainders the polynomials go."""
        return self.fraction.period

    @property
    def valid_from(self) -> int:
        """The line sum from which the polynomials give the count: 0 or 1."""
        return self.fraction.regular_from

    def first_polynomials(self, how_many: int) -> tuple[Polynomial, ...]:
        """The polynomials for the first remainders, as products; none if the period is past the limit."""
        if self.period > limits.PERIOD.most:
            return ()
        found = polynomials_of(self.fraction, degree=self.cone.dimension - 1)
        return tuple(islice(found, how_many))

    @cached_property
    def polynomials(self) -> tuple[sympy.Expr, ...] | None:
        """One for each remainder from 0 up, in the symbol S; None if the period is past the limit."""
        return tuple(polynomial.to_sympy() for polynomial in self.first_polynomials(self.period)) or None

    def at(self, line_sum: object) -> int:
        """The number of bodies with a line sum of any size."""
        value = exact(line_sum)
        if not isinstance(value, Rational):
            raise InputError(f"the line sum must be a number, got {value}")
        return self.fraction.coefficient(value) if isinstance(value, int) else 0

    @cached_property
    def count(self) -> int | None:
        """The number of bodies with the line sum that was asked for; None without one."""
        return None if self.line_sum is None else self.at(self.line_sum)

    def __repr__(self) -> str:
        return f"<CountFormula for the {BodiesOf(self.domain)}: period {self.period}>"


def formula_of(cone: Cone, effort: Effort, deadline: Deadline) -> CountFormula:
    """The series from Normaliz, once its first counts agree with the search. Raises ``TimeUpError``."""
    normaliz = normaliz_for(effort, deadline)
    if not effort.force:
        require_reach(cone, "a formula for", limits.SERIES_DIMENSION, normaliz)
    if cone.is_trivial:
        return CountFormula(cone, Series(() if cone.obstacle else (1,), ()))
    series = Series.of(*normaliz.series(cone.polyhedron))
    terms = _first_terms(series)
    compared = compare_with_search(cone, dict(enumerate(terms)), len(terms) - 1, effort, deadline)
    return CountFormula(cone, series, compared=compared)


def _other_ways(domain: Domain) -> str:
    """How to count the bodies of a domain that has no formula."""
    if domain.numbers is not None or domain.modulus is not None:
        return ". In place of --formula, --tally S counts these bodies by their line sums"
    if domain.positive or domain.nonnegative:
        return ". In place of --formula, --count --sum S counts these bodies at one line sum"
    if domain.distinct:
        return ". In place of --formula, --count --positive --sum S counts such bodies at one line sum"
    return ""


def _asked_formula(domain: Domain, effort: Effort, deadline: Deadline) -> CountFormula:
    of_any_sum, line_sum = without_line_sum(domain)
    try:
        cone = cone_of(of_any_sum)
    except NoConeError as flaw:
        raise InputError(f"--formula {flaw}{_other_ways(domain)}") from None
    return replace(formula_of(cone, effort, deadline), line_sum=line_sum)


def count_formula(
    order: int | None = None,
    dim: int | None = None,
    kind: str | Iterable[str] = "magic",
    *,
    effort: Effort | None = None,
    **keywords: Unpack[Keywords],
) -> CountFormula:
    """Count the bodies on ``nonnegative`` or ``positive`` whole numbers, for every line sum at once.

    ``where`` takes linear equations and inequalities without a constant term. It needs the extra ``cones``, and raises
    ``TimeUpError`` past the timeout of the ``effort``. The count is a quasi-polynomial by Ehrhart's theorem.

    >>> formula = count_formula(nonnegative=True)
    >>> formula.polynomials, formula.at(3_000_000)
    (((2*S**2 + 6*S + 9)/9, 0, 0), 2000002000001)
    """
    effort = effort or Effort()
    effort.require_one_piece("a formula")
    deadline, conditions = Deadline(effort.timeout), read_conditions(**keywords)
    shape = conditions.shape(order, dim)
    limits.LATTICE_CELLS.require(shape.size, "A formula is far out of reach at this size")
    return deadline.run(lambda: _asked_formula(conditions.domain(shape, read_kinds(kind, shape)), effort, deadline))
