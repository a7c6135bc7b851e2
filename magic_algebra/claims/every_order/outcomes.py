"""The verdicts on a claim about infinitely many orders in one dimension, from a proof and from single orders."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from magic_algebra.checker.checking import weakest
from magic_algebra.claims.every_order import facts
from magic_algebra.claims.every_order.posing import OpenQuestion
from magic_algebra.claims.every_order.proofs import GeneralProof
from magic_algebra.claims.every_order.walking import Walk
from magic_algebra.claims.facts import AtShapes, Remark
from magic_algebra.claims.questions import Question
from magic_algebra.claims.summaries import summary
from magic_algebra.claims.symmetry import truth_by_symmetry
from magic_algebra.claims.verdicts import Verdict, over_of
from magic_algebra.core.facts import Fact, Step
from magic_algebra.core.orders import Orders, Run
from magic_algebra.core.reasons import Evidence
from magic_algebra.core.shapes import Shape, shapes_in
from magic_algebra.jumps.census import USUAL_ORDERS

__all__ = ["evidence_for", "proved", "refuted", "undecided", "unreached", "vacuous"]

_NAMED_ORDERS = 1_000
_TABLE_ORDERS = USUAL_ORDERS[::2]  # the odd ones


def _blank(asked: OpenQuestion, rows: Sequence[Verdict] = ()) -> Verdict:
    claim = asked.claim
    return Verdict(
        "undecided",
        str(claim.formula),
        over_of(claim.domain),
        "",
        claim.domain.kinds,
        certificates=tuple(certificate for row in rows for certificate in row.certificates),
        notes=(str(Remark.NO_EVEN_JUMPS),) if claim.domain.jumps and asked.orders.parity != "odd" else (),
        rows=tuple(rows),
        bodies=claim.domain,
    )


def evidence_for(jumps: bool, general: Evidence, rows: Sequence[Verdict] = ()) -> Evidence:
    """That of the weakest part. That no even order has jumps is the word of a theorem."""
    labels = [general, *(row.evidence for row in rows if row.evidence)]
    return weakest([*labels, "argument"] if jumps else labels)


def _steps(told: Sequence[Fact]) -> tuple[Step, ...]:
    """Goals that differ in the remainder of n alone may be told alike, and then once is enough."""
    return tuple({step.text: step for step in map(Step, told)}.values())


def proved(walk: Walk, proof: GeneralProof) -> Verdict:
    """Its rows are the orders that the proof leaves out."""
    apart = [order for order in sorted(walk.verdicts) if order in proof.exceptions | walk.asked.small_orders]
    rows = [walk.verdicts[order] for order in apart]
    return replace(
        _blank(walk.asked, rows),
        verdict="proved",
        evidence=evidence_for(proof.claim.domain.jumps, proof.evidence, rows),
        assumptions=tuple(dict.fromkeys(text for row in walk.rows for text in row.assumptions)),
        steps=_steps([*proof.steps, facts.OrdersApart(tuple(apart))] if apart else proof.steps),
        general=proof,
    )


def vacuous(asked: OpenQuestion, emptiness: GeneralProof | None = None) -> Verdict:
    """By a proof that no body meets what is supposed; or without one, where the conditions on n leave no order."""
    verdict, jumps = replace(_blank(asked), verdict="vacuous"), asked.claim.domain.jumps
    if emptiness is None:
        return replace(verdict, evidence=evidence_for(jumps, "symbolic"), reason=str(facts.Note.NO_ORDER_LEFT))
    evidence = evidence_for(jumps, emptiness.evidence)
    return replace(verdict, evidence=evidence, reason=str(facts.Note.NO_BODY_LEFT), steps=_steps(emptiness.steps))


def _symmetry_decides(question: Question, shapes: Sequence[Shape]) -> bool:
    """At the last of these shapes at which the claim has a meaning. At a small order, it may do so by chance."""
    last = next((shape for shape in reversed(shapes) if not question.flaw(shape)), None)
    return last is not None and truth_by_symmetry(question.posed(last)) is not None


def refuted(walk: Walk, left_out: Orders, table_dims: Sequence[int]) -> Verdict:
    """At the least order. A refutation by the theorems on point symmetry comes with a table."""
    asked, question, blank = walk.asked, walk.asked.question, _blank(walk.asked)
    order, notes = walk.orders_with("refuted")[0], blank.notes
    rows = up_to_it = [row for row in walk.rows if row.shape and row.shape.order <= order]
    shape, usual = Shape(order, asked.dim), shapes_in(_TABLE_ORDERS, table_dims or [asked.dim])
    if asked.skips_gaps and truth_by_symmetry(question.posed(shape)) and _symmetry_decides(question, usual):
        rows = question.table(usual)
    elif order == next(asked.shapes_at(asked.inhabited)).order:
        rows = []
    else:
        settled, below = walk.settled, asked.shapes_at(left_out & Orders.of([Run(1, order - 1)]))
        still_open = (shape.order for shape in islice(below, _NAMED_ORDERS) if shape.order not in settled)
        notes = (*notes, str(facts.SmallerOrdersOpen(tuple(still_open))))
    scope = str(AtShapes((shape,)))
    return replace(summary(up_to_it), rows=tuple(rows), notes=notes, scope=scope, bodies=blank.bodies)


def _held(walk: Walk, left_out: Orders) -> facts.Held:
    """Orders below the first open one may be covered though they have no row."""
    held, first_open = walk.orders_with("proved"), walk.first_open(left_out)
    without_a_row = (x.order for x in walk.asked.shapes_at(walk.asked.inhabited) if x.order not in walk.verdicts)
    if first_open is None or next(without_a_row, first_open) >= first_open:
        return facts.Held(None, held)
    return facts.Held(first_open, tuple(order for order in held if order > first_open))


def undecided(walk: Walk, left_out: Orders, unknown_meaning: Orders) -> Verdict:
    """With the orders at which it holds. The general proofs cover all but those that are ``left_out``."""
    told: list[Fact | None] = [_held(walk, left_out | unknown_meaning), walk.obstacle]
    if walk.glanced:
        told.append(facts.Glanced(max(walk.glanced)))
    if unknown_meaning and not walk.asked.skips_gaps:
        told.append(facts.Note.MEANING_UNKNOWN)
    reason = " ".join(str(fact) for fact in told if fact is not None)
    return replace(_blank(walk.asked, walk.rows), reason=reason, scope=str(Remark.AS_EVERY_ORDER))


def unreached(asked: OpenQuestion) -> Verdict:
    """Where no time was left."""
    return replace(_blank(asked), reason=str(Remark.NOT_REACHED), scope=str(Remark.AS_EVERY_ORDER))
