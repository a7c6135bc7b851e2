"""The verdict on a claim about infinitely many orders.

A general proof leaves out some orders, and these are decided one by one from the least up. If one fails, it is the
least that does. If they are finitely many and all hold, the claim is proved. No number of orders alone proves it.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

from magic_algebra.claims.every_order import outcomes
from magic_algebra.claims.every_order.citing import by_theorems
from magic_algebra.claims.every_order.facts import AtOpenRange, BodiesOfOpenRange
from magic_algebra.claims.every_order.knowledge import said
from magic_algebra.claims.every_order.posing import Meaning, OpenQuestion
from magic_algebra.claims.every_order.proofs import GeneralProof
from magic_algebra.claims.every_order.walking import Walk
from magic_algebra.claims.every_order.weighing import by_weights
from magic_algebra.claims.facts import AtEveryOrder, BodiesOfEveryOrder
from magic_algebra.claims.questions import Question
from magic_algebra.claims.summaries import summary
from magic_algebra.claims.verdicts import Verdict
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.orders import LEAST_ORDER, OpenRange, Orders
from magic_algebra.core.shapes import shapes_in
from magic_algebra.language.functions.relations import NOT
from magic_algebra.language.open_claims import OpenClaim
from magic_algebra.language.statements import Statement

__all__ = ["at_every_order"]

_FIRST_ORDER_SECONDS = 1.5
_PROOF_SECONDS = 20
_QUICK_EXCEPTIONS, _LAST_EXCEPTION = 8, 10_000
_Method: TypeAlias = Callable[[OpenClaim, Deadline], GeneralProof | None]


def _by_plain_weights(claim: OpenClaim, _deadline: Deadline) -> GeneralProof | None:
    return by_weights(claim)


def _by_any_weights(claim: OpenClaim, _deadline: Deadline) -> GeneralProof | None:
    return by_weights(claim, is_thorough=True)


def _in_time(method: _Method, claim: OpenClaim, deadline: Deadline) -> GeneralProof | None:
    soon = deadline.within(min(_PROOF_SECONDS, deadline.left / 2))
    with suppress(TimeUpError):
        return soon.run(lambda: method(claim, soon))
    return None


def _emptiness(walk: Walk) -> GeneralProof | None:
    """Where no order so far had a body that meets the hypothesis: a proof that none has."""
    claim = walk.asked.claim
    if walk.orders_with("proved", "undecided") or walk.asked.small_orders:
        return None
    hypothesis = Statement(claim.domain, claim.formula).hypothesis
    never = replace(claim, formula=said("0 = 1") if hypothesis is None else NOT(hypothesis))
    proofs = (_in_time(method, never, walk.asked.question.deadline) for method in (_by_plain_weights, by_theorems))
    return next((proof for proof in proofs if proof is not None and not proof.exceptions), None)


def _completes(proof: GeneralProof, walk: Walk, last: int) -> bool:
    """Are its exceptions finitely many, and does each hold? If none is past the last order, they are decided now."""
    apart = (proof.exceptions | walk.asked.small_orders) & walk.asked.inhabited
    if not apart.starting_at(last + 1):
        walk.go_through(apart)
    return walk.asked.all_among(apart, walk.settled)


def _search(walk: Walk) -> tuple[GeneralProof | None, Orders]:
    """A proof whose exceptions all hold, if one is found; and the orders that no proof covers."""
    asked, left_out, proofs = walk.asked, walk.asked.inhabited, list[GeneralProof]()
    for method in (_by_plain_weights, _by_any_weights, by_theorems):
        if (proof := _in_time(method, asked.claim, asked.question.deadline)) is not None:
            left_out &= proof.exceptions | asked.small_orders
            proofs.append(proof)
            if _completes(proof, walk, _QUICK_EXCEPTIONS):
                return proof, left_out
        if method is _by_plain_weights:
            walk.glance_at(left_out)
        if walk.orders_with("refuted"):
            return None, left_out
    return next((proof for proof in reversed(proofs) if _completes(proof, walk, _LAST_EXCEPTION)), None), left_out


def _in_dimension(asked: OpenQuestion, meaning: Meaning, table_dims: Sequence[int]) -> Verdict:
    if not asked.inhabited:
        return outcomes.vacuous(asked)
    walk = Walk(asked)
    if (first := next(asked.shapes_at(asked.inhabited), None)) is not None:
        walk.visit(first, _FIRST_ORDER_SECONDS)
    proof, left_out = (None, asked.inhabited) if walk.orders_with("refuted") else _search(walk)
    if proof is not None and (asked.skips_gaps or not meaning.unknown):
        emptiness = _emptiness(walk)
        return outcomes.proved(walk, proof) if emptiness is None else outcomes.vacuous(asked, emptiness)
    suspect = walk.first_open(left_out)
    walk.go_through(left_out, named=None if suspect == walk.first_open(asked.inhabited) else suspect)
    if walk.orders_with("refuted"):
        return outcomes.refuted(walk, left_out, table_dims)
    return outcomes.undecided(walk, left_out, meaning.unknown)


def at_every_order(
    question: Question, orders: OpenRange | None, dims: Sequence[int], table_dims: Sequence[int] = ()
) -> Verdict:
    """The verdict for these dimensions. With no ``orders`` and no conditions, it may skip those without a meaning.

    A refutation by the theorems on point symmetry comes with a table, for ``table_dims`` if these are given.
    """
    skips_gaps, orders = orders is None and not question.bodies.is_narrowed, orders or OpenRange()
    verdicts, has_gaps = [], False
    for least in shapes_in(LEAST_ORDER, dims):
        asked = OpenQuestion(question, orders, least.dim, skips_gaps)
        unreached = outcomes.unreached(asked)  # it reads the claim, so bad input is refused even with no time
        try:
            meaning = question.deadline.run(asked.meaning)
        except TimeUpError:
            verdicts.append(unreached)
            continue
        verdicts.append(_in_dimension(asked, meaning, table_dims))
        has_gaps = has_gaps or meaning.has_gaps or bool(meaning.unknown)
    together, bodies, is_alone = summary(verdicts), asked.claim.domain, len(verdicts) == 1
    return replace(
        together,
        domain_text=str(
            BodiesOfEveryOrder(bodies.kinds, tuple(dims), has_gaps)
            if skips_gaps
            else BodiesOfOpenRange(bodies, orders, tuple(dims))
        ),
        every_order_in=tuple(dims),
        open_range=None if skips_gaps else orders,
        scope=together.scope
        or str(AtEveryOrder(has_gaps) if skips_gaps else AtOpenRange(orders, asked.about_the_order)),
        steps=verdicts[0].steps if is_alone else (),
        general=verdicts[0].general if is_alone else None,
        rows=tuple(row for verdict in verdicts for row in verdict.rows),
    )
