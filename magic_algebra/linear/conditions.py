"""The linear part of a domain's conditions, which elimination and searches can use directly."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from magic_algebra.checker.knowledge import meaning_of
from magic_algebra.checker.polynomials import Polynomial, Polynomials
from magic_algebra.checker.proofs import Holds
from magic_algebra.core.forms import ONE, Form, Variable, name_of, variables_of
from magic_algebra.core.shapes import Shape
from magic_algebra.language.domain import Domain
from magic_algebra.language.functions.relations import NOT
from magic_algebra.language.lowering import InexpressibleError, lower, lower_parts
from magic_algebra.language.terms import ANY_SIGN, ZERO, Apply, Signs, Term
from magic_algebra.language.unknowns import is_residue

__all__ = ["form_of", "linear_form", "variables_by_name", "with_linear_givens"]


@lru_cache(maxsize=4)
def variables_by_name(shape: Shape) -> Mapping[str, Variable]:
    """The cells and S, by their names in a polynomial."""
    return {name_of(variable): variable for variable in variables_of(shape)}


def form_of(polynomial: Polynomial, shape: Shape) -> Form:
    """A polynomial of degree 1 at most as a form. A letter keeps its name."""
    variables = variables_by_name(shape)
    return Form((variables.get(names[0], names[0]) if names else ONE, x) for names, x in polynomial.terms.items())


def linear_form(number: Term, domain: Domain) -> Form | None:
    """A term as a form in the cells and S; None if it is not linear."""
    with suppress(InexpressibleError):
        return form_of(lower(number, Polynomials(domain, linear=True)), domain.shape)
    return None


def _conjuncts(literals: Iterable[Holds]) -> Iterator[Holds]:
    for literal in literals:
        meaning = meaning_of(literal)
        yield from [literal] if meaning is None or meaning.is_choice else _conjuncts(meaning.literals)


def _linear_parts(literal: Holds, domain: Domain) -> tuple[list[Form], Signs] | None:
    """Forms, and the signs that each must have, if that is all that the literal says."""
    atom = literal.formula
    if not isinstance(atom, Apply) or atom.function.signs is None:
        return None
    if domain.modulus is not None and not is_residue(atom):
        return None
    try:
        parts = lower_parts(atom, Polynomials(replace(domain, modulus=None), linear=True))
    except InexpressibleError:
        return None
    if literal.truth == atom.function.some and len(parts) != 1:
        return None
    signs = atom.function.signs if literal.truth else ANY_SIGN - atom.function.signs
    return [form_of(part, domain.shape) for part in parts], signs


def with_linear_givens(domain: Domain) -> Domain:
    """The same bodies, with each linear equation of ``where`` moved to the givens.

    >>> from magic_algebra.formats.conditions import read_conditions
    >>> domain = read_conditions(where="2P = S and Q > 1").domain(Shape(3), ("magic",))
    >>> with_linear_givens(domain).givens, with_linear_givens(domain).where
    ((<Form 2*a[1,1] - S>,), (<Term a[1,2] > 1>,))
    """
    givens, rest = list(domain.givens), []
    for literal in _conjuncts(Holds(formula, True) for formula in domain.where):
        forms, signs = _linear_parts(literal, domain) or ([], ANY_SIGN)
        if signs == ZERO:
            givens += filter(None, forms)
        else:
            rest.append(literal.formula if literal.truth else NOT(literal.formula))
    return replace(domain, givens=tuple(dict.fromkeys(givens)), where=tuple(rest))
