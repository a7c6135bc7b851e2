"""The equations and inequalities among what is known."""

from collections.abc import Mapping
from contextlib import suppress

from magic_algebra.checker.knowledge import Knowledge
from magic_algebra.checker.proofs import Bound, Quantity
from magic_algebra.language.lowering import InexpressibleError
from magic_algebra.language.terms import Apply, Signs

__all__ = ["bounds_of", "restricted"]


def restricted(known: Knowledge) -> dict[Quantity, Signs]:
    """The quantities about whose sign something is known, as far as the algebra at hand can say them."""
    quantities = []
    for literal in known.truths:
        atom = literal.formula
        with suppress(InexpressibleError):
            if isinstance(atom, Apply) and atom.function.signs and not known.is_choice(atom, literal.truth):
                quantities += [Quantity(atom, part) for part in range(len(known.parts(atom)))]
    for quantity in known.signs:
        with suppress(InexpressibleError):
            known.parts(quantity.atom)
            quantities.append(quantity)
    return {quantity: known.signs_of(quantity) for quantity in quantities}


def bounds_of(known: Knowledge, restrictions: Mapping[Quantity, Signs]) -> list[Bound]:
    """The inequalities among them."""
    bounds = []
    for quantity, signs in restrictions.items():
        if len(signs - {0}) == 1:
            (sign,) = signs - {0}
            with suppress(InexpressibleError):
                bounds.append(Bound(known.of_same_sign(quantity).times(sign), 0 not in signs, quantity, sign))
    return bounds
