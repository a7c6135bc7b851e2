"""Claims about the jump bodies of every order: by the theorems on jumps, else order by order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, count, dropwhile, islice, takewhile

from magic_algebra.claims.facts import AtEveryOrder, AtShapes, BodiesOfEveryOrder, HeldAtOrders, Remark
from magic_algebra.claims.questions import Question
from magic_algebra.claims.summaries import shapes_of, summary
from magic_algebra.claims.symmetry import truth_by_symmetry
from magic_algebra.claims.verdicts import Verdict
from magic_algebra.core.clock import TimeUpError
from magic_algebra.core.kinds import Rule, read_kinds, rules_of
from magic_algebra.core.shapes import Shape, shapes_in
from magic_algebra.jumps.census import USUAL_ORDERS
from magic_algebra.jumps.criterion import why_no_jumps
from magic_algebra.language.statements import Statement
from magic_algebra.language.terms import Apply, applies, subterms

__all__ = ["at_every_order"]

_EARLY_ORDERS = 30
_SECONDS_AN_ORDER = 3


def _may_divide_by_zero_later(statement: Statement) -> bool:
    """Is there a denominator, such as n - 71, that may be zero at an order past those that were read?"""
    for term in subterms(statement.formula):
        is_division = applies(term, "/") or (applies(term, "^") and isinstance(term.args[1], Apply))
        divisor = term.args[0] if is_division else None
        if isinstance(divisor, Apply) and divisor.args and any(applies(x, "n", "max", "S") for x in subterms(divisor)):
            return True
    return False


def _orders_with_jumps(question: Question, dim: int) -> tuple[Iterator[Shape], bool]:
    """The shapes with valid jumps at which the claim can be read, from the smallest on; and whether it has gaps."""
    rules = rules_of(read_kinds(question.bodies.kinds, Shape(3, dim)))
    first = 2**dim - 1 if Rule.SLICE_DIAGONALS in rules else 3
    shapes = (shape for order in count(first, 2) if not why_no_jumps(shape := Shape(order, dim), rules))
    early = list(islice(shapes, _EARLY_ORDERS))
    flaws = list(map(question.flaw, early))
    if all(flaws):
        question.posed(early[0])  # raises, and points at the place
    readable = takewhile(lambda shape: not question.flaw(shape), dropwhile(question.flaw, chain(early, shapes)))
    return readable, any(flaws) or _may_divide_by_zero_later(question.posed(early[0]))


def _undecided(rows: Sequence[Verdict]) -> Verdict:
    reason = HeldAtOrders(tuple(shape.order for shape in shapes_of(rows, "proved")))
    scope = Remark.AS_EVERY_ORDER
    return replace(summary(rows), verdict="undecided", evidence=None, reason=str(reason), scope=str(scope))


def _in_dimension(question: Question, shapes: Iterator[Shape], table_dims: Sequence[int]) -> Verdict:
    first = next(shapes)
    truths = truth_by_symmetry(question.posed(first), any_order=True)
    notes = (str(Remark.NO_EVEN_JUMPS),)

    def decide(shape: Shape) -> Verdict:
        return question.decide(shape, None if truths else question.deadline.within(_SECONDS_AN_ORDER))

    rows = [decide(first)]
    if truths == (True, True) and rows[0].verdict == "proved":
        return replace(summary(rows), rows=(), steps=rows[0].steps, notes=notes)
    for shape in shapes:
        is_worth_trying = (truths and False in truths) or shape.order <= USUAL_ORDERS[-1]
        if rows[-1].verdict == "refuted" or not question.deadline.left or not is_worth_trying:
            break
        rows.append(decide(shape))
    verdict = summary(rows)
    if verdict.counterexample is None:
        return _undecided(rows)
    usual = shapes_in(USUAL_ORDERS[::2], table_dims)
    if truths and not all(map(question.flaw, usual)):
        rows = question.table(usual)
    return replace(verdict, rows=tuple(rows), notes=notes, scope=str(AtShapes((verdict.counterexample.shape,))))


def at_every_order(question: Question, dims: Sequence[int], table_dims: Sequence[int] = ()) -> Verdict:
    """The verdict for these dimensions. A refutation by theorem comes with a table, for ``table_dims`` if given."""
    verdicts, any_has_gaps = [], False
    for least in shapes_in(3, dims):
        try:
            shapes, has_gaps = question.deadline.run(partial(_orders_with_jumps, question, least.dim))
        except TimeUpError:
            verdicts.append(_undecided([question.unreached(least)]))
            continue
        verdicts.append(_in_dimension(question, shapes, table_dims or [least.dim]))
        any_has_gaps = any_has_gaps or has_gaps
    together, read_as = summary(verdicts), verdicts[0].read_as  # a dimension that was not reached did not read it
    return replace(
        together,
        read_as=read_as,
        domain_text=str(BodiesOfEveryOrder(together.kinds, tuple(dims), any_has_gaps)),
        every_order_in=tuple(dims),
        scope=together.scope or str(AtEveryOrder(any_has_gaps)),
        steps=verdicts[0].steps if len(verdicts) == 1 else (),
        rows=tuple(replace(row, read_as=read_as) for verdict in verdicts for row in verdict.rows),
    )
