"""Ruling a case out by whole numbers: a division that is said to fail comes out, or an equation needs a fraction."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from magic_algebra.checker.knowledge import Knowledge
from magic_algebra.checker.names import divisions_in
from magic_algebra.checker.polynomials import Polynomial
from magic_algebra.checker.proofs import Fractional, Multiple, Quantity
from magic_algebra.core.forms import ratio
from magic_algebra.language.lowering import InexpressibleError
from magic_algebra.language.terms import Signs
from magic_algebra.proving.lattices import Lattice
from magic_algebra.proving.linear import LinearCase
from magic_algebra.proving.sympy_ring import divided

__all__ = ["by_whole_numbers", "polynomial_multiple"]

_LATTICE_CELLS = 400


class _Failing(NamedTuple):
    """A quantity says that the dividend is no whole multiple of the divisor."""

    quantity: Quantity
    dividend: Polynomial
    divisor: Polynomial


def _failing(known: Knowledge, restrictions: Mapping[Quantity, Signs]) -> Iterator[_Failing]:
    for quantity, signs in restrictions.items():
        if 0 in signs or not (divisions := divisions_in(quantity.atom, known.algebra.domain)):
            continue
        try:
            dividend, less_one = (known.gap(divisions[quantity.part], Polynomial.number(k)).top for k in (0, 1))
        except InexpressibleError:
            continue
        if divisor := dividend - less_one:
            yield _Failing(quantity, dividend, divisor)


def _lattice(case: LinearCase) -> Lattice | None:
    domain = case.system.domain
    if case.is_idle or domain.modulus is not None or domain.shape.size > _LATTICE_CELLS:
        return None
    return Lattice(case.system.general or {}, case.known.is_whole_name)


def by_whole_numbers(case: LinearCase) -> Fractional | Multiple | None:
    """Why the linear equations of a case leave no body, or None."""
    system = case.system
    if (lattice := _lattice(case)) is None:
        return None
    if (fraction := lattice.fraction()) is not None:
        return Fractional(*system.addends_for([Polynomial.linear(fraction)]))
    for quantity, dividend, divisor in _failing(case.known, case.signs):
        if divisor.degree:
            continue
        factor = lattice.form_as_whole(system.reduced(dividend) * ratio(1, divisor.constant))
        if factor is not None:
            return Multiple(quantity, factor, *system.addends_for([dividend - divisor * factor]))
    return None


def polynomial_multiple(
    case: LinearCase, general: Knowledge, restrictions: Mapping[Quantity, Signs]
) -> Multiple | None:
    """A division that comes out on the ``general`` form of a case."""
    if general.algebra.domain.modulus is not None:
        return None
    for quantity, dividend, divisor in _failing(general, restrictions):
        if divisor.degree:
            (quotient,), remainder = divided(dividend, [divisor])
        else:
            quotient, remainder = dividend.times(ratio(1, divisor.constant)), Polynomial()
        lattice = Lattice(case.system.general or {}, general.is_whole_name)
        if not remainder and (factor := lattice.as_whole(quotient)) is not None:
            return Multiple(quantity, factor, ())
    return None
