"""Going through a proof tree."""

from collections.abc import Iterator

from magic_algebra.checker.proofs import (
    Addend,
    Cases,
    Definition,
    DistinctSum,
    Fractional,
    GeneralForm,
    Holds,
    Inequality,
    Logic,
    LowRank,
    Multiple,
    Proof,
    Quantity,
    Vanishing,
)
from magic_algebra.language.terms import Term

__all__ = ["formulas_in", "rules_in", "sums_of"]


def rules_in(proof: Proof) -> Iterator[Proof]:
    """The rule at the root, and all below it."""
    yield proof
    if isinstance(proof, GeneralForm | Definition | DistinctSum):
        yield from rules_in(proof.proof)
    if isinstance(proof, Cases):
        for branch in proof.branches:
            yield from rules_in(branch.proof)


def sums_of(rule: Proof) -> list[tuple[Addend, ...]]:
    """The weighted sums of equations that one rule has itself."""
    match rule:
        case Vanishing() | Inequality() | Multiple() | Fractional():
            return [rule.addends]
        case LowRank():
            return list(rule.zeros)
        case GeneralForm():
            return [solved.addends for solved in rule.solved]
    return []


def _named_by(rule: Proof) -> list[Term]:
    match rule:
        case Logic(formula) | DistinctSum(formula):
            return [formula]
        case Cases(literal) | LowRank(literal):
            return [literal.formula if isinstance(literal, Holds) else literal.quantity.atom]
        case Vanishing(quantity) | Multiple(quantity):
            return [quantity.atom]
        case Inequality(products):
            return [bound.quantity.atom for product in products for bound in product.bounds]
    return []


def formulas_in(proof: Proof) -> Iterator[Term]:
    """The formulas whose truth a proof names, perhaps more than once."""
    for rule in rules_in(proof):
        yield from _named_by(rule)
        sources = (addend.source for addends in sums_of(rule) for addend in addends)
        yield from (source.atom for source in sources if isinstance(source, Quantity))
