"""From the text of a claim to its verdict, for one shape, a range of them, or every order."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Unpack

from magic_algebra.claims.facts import AtShapes, ChosenBodies, Remark
from magic_algebra.claims.methods import CELL_LIMITS
from magic_algebra.claims.named import is_about_every_order, spelled_out
from magic_algebra.claims.posing import implied_dim, read_bodies
from magic_algebra.claims.questions import Question
from magic_algebra.claims.summaries import shapes_of, summary
from magic_algebra.claims.verdicts import Verdict, over_of
from magic_algebra.core import limits
from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import InputError, clip
from magic_algebra.core.orders import OpenRange
from magic_algebra.core.shapes import Shape, as_span, shapes_in
from magic_algebra.formats.conditions import Keywords
from magic_algebra.formats.numbers import read_open_range
from magic_algebra.language.grammar import parse
from magic_algebra.language.pitfalls import note_pitfalls
from magic_algebra.language.syntax import deep_recursion
from magic_algebra.language.typography import plain_text

__all__ = ["DEFAULT_TIMEOUT", "claim"]

DEFAULT_TIMEOUT = 60
_USUAL_ORDER = 3
_USUAL_DIMS = (2, 3, 4)


def _over_range(question: Question, shapes: Sequence[Shape]) -> Verdict:
    """The summary of a table. Where its rows differ, its scope is those that share its verdict."""
    if limit := CELL_LIMITS.get(over_of(question.outline(shapes[0]))):
        limit.require(max(shape.size for shape in shapes))
    verdict = summary(question.table(shapes))
    alike = shapes_of(verdict.rows, verdict.verdict)
    if len(alike) == len(shapes):
        return verdict
    return replace(verdict, scope=str(AtShapes(alike, names_dims=len({shape.dim for shape in shapes}) > 1)))


def _at_orders(question: Question, orders: int | Sequence[int] | None, dims: Sequence[int]) -> Verdict:
    shapes = shapes_in(_USUAL_ORDER if orders is None else orders, dims)
    if len(shapes) > 1:
        verdict = _over_range(question, shapes)
    else:
        verdict = question.with_note_on_numbers(question.decide(shapes[0]), shapes[0])
    if orders is not None:
        return verdict
    from magic_algebra.claims.every_order.one_order import wider

    beyond = wider(question, dims[0], verdict.verdict == "proved") if len(dims) == 1 else None
    return replace(verdict, scope=verdict.scope or str(AtShapes(tuple(shapes))), wider=str(beyond or ""))


def _open_range(text: str) -> OpenRange:
    if (orders := read_open_range(text)) is None:
        raise InputError(
            f'the order is a whole number, a range of them, or "all", "odd", "even" or "5..", got {clip(text)}'
        )
    return orders


def _with_chosen(verdict: Verdict, chosen: ChosenBodies) -> Verdict:
    """Name in the scope what the words of the claim chose, where no flag did."""
    notes = (*verdict.notes, str(Remark.SEMIMAGIC_CHOSEN)) if chosen.semimagic else verdict.notes
    return replace(verdict, scope=f"{verdict.scope} {chosen}".lstrip(), notes=notes)


def claim(
    text: str,
    order: int | Sequence[int] | str | None = None,
    dim: int | Sequence[int] | None = None,
    kind: str | Iterable[str] = (),
    *,
    over: str | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    **keywords: Unpack[Keywords],
) -> Verdict:
    """Prove or refute a claim, given by name or in the claim language.

    The ``order`` is a number, several, or one of "all", "odd", "even" and "5..".
    It runs ``over`` jumps if it mentions positions or moves, else over the space. With no order, a claim over
    jumps is about every order, and any other about order 3. The ``keywords`` narrow the domain down.

    >>> claim("a11 + a14 + a41 + a44 = S", order=4).verdict
    'proved'
    >>> claim("highest number point-symmetric to 1", order=5).holds
    192
    >>> claim("3 divides S").verdict, claim("3 divides S", integers=True).verdict
    ('refuted', 'proved')
    >>> claim("sum(a) = n*S", order="all").verdict
    'proved'
    """
    limits.TEXT_LENGTH.require(len(text))
    if order is None and is_about_every_order(text):
        order = "all"
    text = spelled_out(plain_text(text).strip())
    syntax = parse(text)
    note_pitfalls(text)
    bodies, own_dim = read_bodies([syntax], kind, over, **keywords), implied_dim([syntax])
    conditions, question = bodies.conditions, Question(text, syntax, bodies, Deadline(timeout))
    if conditions.grid is not None:
        order = conditions.grid.shape.order if order is None else order
        dim = conditions.grid.shape.dim if dim is None else dim
    dims = as_span(max(2, own_dim) if dim is None else dim)
    with deep_recursion():
        if isinstance(order, str) or (order is None and bodies.jumps):
            from magic_algebra.claims.every_order.deciding import at_every_order

            table_dims = _USUAL_DIMS if dim is None and not own_dim else ()
            verdict = at_every_order(question, None if order is None else _open_range(order), dims, table_dims)
        else:
            verdict = _at_orders(question, order, dims)
    if bodies.semimagic_by_words or bodies.jumps_by_words or (dim is None and own_dim > 2):
        return _with_chosen(verdict, ChosenBodies(tuple(dims), bodies.semimagic_by_words, bodies.jumps_by_words))
    return verdict
