"""The equations and inequalities among what is known."""

from collections.abc import Mapping
from contextlib import suppress

from magic_algebra.checker.knowledge import Knowledge
from magic_algebra.checker.proofs import Bound, Holds, Quantity
from magic_algebra.language.domain import Domain
from magic_algebra.language.functions.divisibility import WHOLE_CELLS
from magic_algebra.language.functions.matrices import BODIES
from magic_algebra.language.functions.properties import DISTINCT
from magic_algebra.language.lowering import InexpressibleError
from magic_algebra.language.terms import Apply, Signs, applies

__all__ = ["bounds_of", "restricted", "rounded"]

_PAIRED_CELLS = 16  # past it, the pairs of a domain's distinct cells are too many to go through


def _is_kept_apart(literal: Holds, atom: Apply, domain: Domain) -> bool:
    """That the cells are whole, or that many are distinct, is used without its parts."""
    is_many = atom.function is DISTINCT and domain.distinct and domain.shape.size > _PAIRED_CELLS
    return literal.truth and (is_many or atom.function is WHOLE_CELLS) and applies(atom.args[0], *BODIES)


def restricted(known: Knowledge) -> dict[Quantity, Signs]:
    """The quantities about whose sign something is known, as far as the algebra at hand can say them."""
    quantities = []
    for literal in known.truths:
        atom = literal.formula
        if (
            not isinstance(atom, Apply)
            or not atom.function.signs
            or _is_kept_apart(literal, atom, known.algebra.domain)
        ):
            continue
        with suppress(InexpressibleError):
            if not known.is_choice(atom, literal.truth):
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


def rounded(bound: Bound, known: Knowledge) -> Bound:
    """The inequality, as tight as whole numbers allow."""
    if not bound.polynomial.degree or not known.is_whole(bound.polynomial):
        return bound
    tight = bound.polynomial.rounded(bound.strict)
    return bound if tight == bound.polynomial else Bound(tight, False, bound.quantity, bound.sign, rounded=True)
