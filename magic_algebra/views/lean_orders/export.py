"""The file for a claim about squares of every order: the library, the weights, the theorem, and its witnesses."""

import re
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files

from magic_algebra.checker.symbolic.summation import support
from magic_algebra.claims.every_order.proofs import GeneralProof
from magic_algebra.language.functions.matrices import BODIES
from magic_algebra.language.lowering import InexpressibleError
from magic_algebra.language.open_claims import OpenClaim
from magic_algebra.views.lean_orders import syntax
from magic_algebra.views.lean_orders.functions import condition_of, guard_of
from magic_algebra.views.lean_orders.kinds import FOURFOLD, STRUCTURES
from magic_algebra.views.lean_orders.notation import term_text, text_of_test, theorem_text
from magic_algebra.views.lean_orders.propositions import (
    Implication,
    Normal,
    OfIndices,
    OfKind,
    Proposition,
    Relation,
    conclusion_of,
    premises_of,
    text_of,
)
from magic_algebra.views.lean_orders.small_orders import goals_for_all_orders
from magic_algebra.views.lean_orders.syntax import ORDER, Comparison, NoLeanFormError, Operator, Whole
from magic_algebra.views.lean_orders.tactics import Prover, supposing, tupled
from magic_algebra.views.lean_orders.translation import Scope
from magic_algebra.views.lean_orders.weighting import Supposed

__all__ = ["general_theorem"]

_MODULES = ("Definitions", "Sums", "Cases", "Terms", "Weights")
_GUIDE = """\
-- The theorem `claim` near the end states this for all n, and for all rational cells, so for whole ones too.
-- To audit it, read that statement and the definitions that come first. No proof needs to be read.
"""
_OPTIONS = "set_option maxRecDepth 100000\nset_option maxHeartbeats 0\nset_option linter.unusedVariables false\n"
_NORMAL_NOTE = "-- Of a normal square it supposes only that the cells add up to 1 + 2 + ... + n^2.\n"
_MAGIC_CONSTANT = "(n : Rat) * ((n : Rat) ^ 2 + 1) / 2"


def _library() -> Iterator[str]:
    """Each module, without its imports, after all that it imports."""
    for module in _MODULES:
        text = (files(__package__) / "Squares" / f"{module}.lean").read_text(encoding="utf-8")
        yield re.sub(r"^import .*\n", "", text, flags=re.MULTILINE).lstrip()


def _require_weights(proof: GeneralProof) -> None:
    domain = proof.claim.domain
    if domain.shape.dim != 2:
        raise NoLeanFormError(f"{domain.shape.noun}s, but squares only")
    if domain.jumps:
        raise NoLeanFormError("jumps")
    if proof.on_trust:
        raise NoLeanFormError("a proof that cites a theorem or a solver, but linear proofs only")


def _domain_premises(claim: OpenClaim) -> Iterator[Proposition]:
    orders, scope = claim.orders, Scope()
    yield OfIndices(Comparison("≤", Whole(orders.first), ORDER))
    if orders.step > 1:
        rest = syntax.IndexOperation(Operator.MOD, ORDER, Whole(orders.step))
        yield OfIndices(Comparison("=", rest, Whole(orders.first % orders.step)))
    for structure in dict.fromkeys(STRUCTURES[kind] for kind in claim.domain.kinds):
        yield OfKind(structure, scope, BODIES["a"]())
    if claim.domain.is_called_normal:
        yield Normal()
    for formula in claim.premises:
        yield from premises_of(formula, scope)


def _binders(hypotheses: Mapping[str, Proposition]) -> list[str]:
    return [f"({name} : {text_of(premise).words})" for name, premise in hypotheses.items()]


def _given_line_sum(premises: Sequence[Proposition]) -> Relation | None:
    """The first premise of the form S = number."""
    equations = (x for x in premises if isinstance(x, Relation) and x.relation == "=")
    return next((x for x in equations if x.left == syntax.LineSum() and not term_text(x.right).is_typed), None)


def _has_squares(premises: Sequence[Proposition], supposed: Supposed) -> str:
    """A square with equal cells is of every kind, and may have any line sum. Where none is given, it holds ones."""
    line_sum, proofs = "n", {}
    for premise in premises:
        if isinstance(premise, OfKind) and premise.is_about_a:
            conditions = " (by omega)" * (2 if "order" in premise.structure.fields else 1)
            proofs[text_of(premise).words] = f"{premise.structure.name}.of_flat{conditions}"
    if supposed.normal:
        line_sum, proofs[text_of(Normal()).words] = _MAGIC_CONSTANT, "NormalTotal.of_flat (by omega)"
    elif (given := _given_line_sum(premises)) is not None:
        line_sum, proofs[text_of(given).words] = term_text(given.right).words, "rfl"
    head = f"(n : Int) (order : {text_of(premises[0]).words})"
    if "order" in supposed.fields:
        head += f" (fourfold : {text_of_test(FOURFOLD).words})"
    witness = tupled([f"flat n ({line_sum})", line_sum, *proofs.values()])
    return theorem_text(
        "claim_has_squares", [head], f"∃ (a : Square) (S : Rat), {' ∧ '.join(proofs)}", [f"exact {witness}"]
    )


def _has_orders(supposed: Supposed) -> str:
    context = guard_of(supposed.context)
    least = next(iter(support(condition_of(supposed.context, context), context)), None)
    if least is None:
        raise NoLeanFormError("conditions that no order meets")
    statement = f"∃ n : Int, {text_of_test(supposed.context).words}"
    return theorem_text("claim_has_orders", [], statement, [f"exact ⟨{least}, by decide⟩"])


def _parts(proof: GeneralProof) -> Iterator[str]:
    premises, conclusion = list(_domain_premises(proof.claim)), conclusion_of(proof.claim.formula, Scope())
    while isinstance(conclusion, Implication):
        premises, conclusion = [*premises, *conclusion.premises], conclusion.conclusion
    hypotheses = {f"given{number}": premise for number, premise in enumerate(premises, 1)}
    supposed, prover = Supposed(), Prover(goals_for_all_orders(proof))
    for name, premise in hypotheses.items():
        supposed = supposing(supposed, premise, name)
    tactics = prover.tactics(conclusion, supposed)
    yield _GUIDE + (_NORMAL_NOTE if supposed.normal else "")
    yield from _library()
    yield "/-! # The claim -/\nopen Squares\n" + _OPTIONS
    yield from prover.records
    head = ["(n : Int) (a : Square) (S : Rat)", *_binders(hypotheses)]
    yield theorem_text("claim", head, text_of(conclusion).words, tactics)
    yield "/-- The linear conditions on the order can be met. -/\n" + _has_orders(supposed)
    yield "/-- So can these hypotheses, at every order, by a square with equal cells. -/\n" + _has_squares(
        premises, supposed
    )
    yield "".join(f"#print axioms {name}\n" for name in ("claim", "claim_has_orders", "claim_has_squares"))


def general_theorem(proof: GeneralProof) -> str:
    """Lean text that stands alone. Each step of Lean's check is first made here, and one that fails is a refusal."""
    _require_weights(proof)
    try:
        return "\n".join(_parts(proof))
    except InexpressibleError:
        raise NoLeanFormError("this proof, as one of its sums has no closed form here") from None
