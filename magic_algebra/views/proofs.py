"""A proof tree as it is saved. docs/output.md describes the format, and ``saved/proofs.py`` reads it back."""

from collections.abc import Sequence

from magic_algebra.checker.polynomials import Polynomial
from magic_algebra.checker.proofs import (
    Addend,
    Bound,
    Cases,
    Definition,
    DistinctSum,
    Fractional,
    GeneralForm,
    Holds,
    Inequality,
    Literal,
    Logic,
    LowRank,
    Multiple,
    Product,
    Quantity,
    Settlement,
    Solved,
    Trusted,
    Vacuous,
    Vanishing,
    Witness,
)
from magic_algebra.core.forms import name_of
from magic_algebra.views.documents import Json

__all__ = ["polynomial_json", "proof_json"]


def polynomial_json(polynomial: Polynomial) -> Json:
    """The coefficient of each monomial."""
    return {"*".join(monomial) or "1": str(x) for monomial, x in polynomial.terms.items()}


def _quantity(quantity: Quantity) -> Json:
    return {"of": str(quantity.atom), "part": quantity.part}


def _literal(literal: Literal) -> Json:
    if isinstance(literal, Holds):
        return {"formula": str(literal.formula), "truth": literal.truth}
    return _quantity(literal.quantity) | {"signs": sorted(literal.signs)}


def _addend(addend: Addend) -> Json:
    source = _quantity(addend.source) if isinstance(addend.source, Quantity) else {"name": addend.source.name}
    return {"multiplier": polynomial_json(addend.multiplier), "zero": polynomial_json(addend.polynomial)} | source


def _addends(addends: Sequence[Addend]) -> Json:
    return {"addends": list(map(_addend, addends))}


def _bound(bound: Bound) -> Json:
    found: Json = {"polynomial": polynomial_json(bound.polynomial), "strict": bound.strict, "sign": bound.sign}
    return found | _quantity(bound.quantity) | ({"rounded": True} if bound.rounded else {})


def _product(product: Product) -> Json:
    return {
        "weight": str(product.weight),
        "bounds": list(map(_bound, product.bounds)),
        "root": polynomial_json(product.root),
    }


def _solved(solved: Solved) -> Json:
    return {"variable": name_of(solved.variable), "value": polynomial_json(solved.value), **_addends(solved.addends)}


def _lemma(proof: Multiple | Fractional | LowRank | Definition | DistinctSum) -> Json:
    match proof:
        case Multiple(quantity, factor, addends):
            return {"rule": "multiple", **_quantity(quantity), "factor": polynomial_json(factor), **_addends(addends)}
        case Fractional(addends):
            return {"rule": "fraction", **_addends(addends)}
        case LowRank(literal, left, right, zeros):
            vectors = {"left": [list(map(str, u)) for u in left], "right": [list(map(str, v)) for v in right]}
            return {"rule": "low-rank", **_literal(literal), **vectors, "zeros": list(map(_addends, zeros))}
        case Definition(term, rest):
            return {"rule": "definition", "term": str(term), "proof": proof_json(rest)}
        case DistinctSum(bound, places, rest):
            return {"rule": "distinct-sum", "bound": str(bound), "places": list(places), "proof": proof_json(rest)}


def proof_json(proof: Settlement) -> Json:
    """The rule at the root, with all below it. The body of a witness is saved beside it, as the counterexample."""
    match proof:
        case Logic(formula):
            return {"rule": "logic", "formula": str(formula)}
        case Cases(on, branches):
            cases = [{"assumed": _literal(branch.assumed), "proof": proof_json(branch.proof)} for branch in branches]
            return {"rule": "cases", "on": _literal(on), "cases": cases}
        case Vanishing(quantity, addends):
            return {"rule": "equation", **_quantity(quantity), **_addends(addends)}
        case Inequality(products, addends, total):
            sums = {"products": list(map(_product, products)), **_addends(addends)}
            return {"rule": "inequality", **sums, "total": str(total)}
        case GeneralForm(solved, rest):
            return {"rule": "general-form", "solved": list(map(_solved, solved)), "proof": proof_json(rest)}
        case Trusted(evidence, source):
            return {"rule": "trusted", "evidence": evidence, "source": source}
        case Vacuous(rest, uses_hypothesis):
            return {"rule": "vacuous", "uses_hypothesis": uses_hypothesis, "proof": proof_json(rest)}
        case Witness():
            return {"rule": "witness"}
    return _lemma(proof)
