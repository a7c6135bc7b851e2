"""From the text of a claim to its verdict, for one shape, a range of them, or every order."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from magic_algebra.claims.facts import AtShapes, ChosenBodies, Remark
from magic_algebra.claims.methods import CELL_LIMITS
from magic_algebra.claims.named import spelled_out
from magic_algebra.claims.questions import Question
from magic_algebra.claims.summaries import shapes_of, summary
from magic_algebra.claims.verdicts import OVERS, Over, Verdict
from magic_algebra.core import limits
from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import unknown_name
from magic_algebra.core.shapes import Shape, as_span, shapes_in
from magic_algebra.language.grammar import parse
from magic_algebra.language.syntax import Call, Syntax, Word, deep_recursion, parts_of, words_in
from magic_algebra.language.typography import plain_text

__all__ = ["DEFAULT_TIMEOUT", "claim"]

DEFAULT_TIMEOUT = 60
_USUAL_ORDER = 3
_USUAL_DIMS = (2, 3, 4)
_ABOUT_JUMPS = {"pos", "step", "block"}


def _implied_dim(part: Syntax) -> int:
    """The dimension that a cell or a position implies; else 0."""
    match part:
        case Call("a[]" | "()", coordinates):
            return len(coordinates)
        case Word(name) if short := re.fullmatch(r"a(\d{1,3})", name):
            return len(short[1])
    return 0


def _over_range(question: Question, shapes: Sequence[Shape]) -> Verdict:
    """The summary of a table. Where its rows differ, its scope is those that share its verdict."""
    if limit := CELL_LIMITS.get(question.over):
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
        verdict = question.with_normal_note(question.decide(shapes[0]), shapes[0])
    return replace(verdict, scope=str(AtShapes(tuple(shapes)))) if orders is None and not verdict.scope else verdict


def _with_chosen(verdict: Verdict, chosen: ChosenBodies) -> Verdict:
    """Name in the scope what the words of the claim chose, where no flag did."""
    notes = (*verdict.notes, str(Remark.SEMIMAGIC_CHOSEN)) if chosen.semimagic else verdict.notes
    return replace(verdict, scope=f"{verdict.scope} {chosen}".lstrip(), notes=notes)


def _read_over(over: str | None, words: set[str]) -> Over:
    if over is None:
        return "jumps" if words & _ABOUT_JUMPS else "space"
    for known in OVERS:
        if over == known:
            return known
    raise unknown_name("domain", over, OVERS)


def claim(
    text: str,
    order: int | Sequence[int] | None = None,
    dim: int | Sequence[int] | None = None,
    kind: str | Iterable[str] = (),
    *,
    over: str | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Verdict:
    """Prove or refute a claim, given by name or in the claim language.

    It runs ``over`` jumps if it mentions positions or moves, else over the space. With no order, a claim over
    jumps is about every order, and any other about order 3.

    >>> claim("a11 + a14 + a41 + a44 = S", order=4).verdict
    'proved'
    >>> claim("highest number point-symmetric to 1", order=5).holds
    192
    """
    from magic_algebra.claims.every_order import at_every_order

    limits.TEXT_LENGTH.require(len(text))
    text = spelled_out(plain_text(text).strip())
    syntax = parse(text)
    words, own_dim = words_in(syntax), max(map(_implied_dim, parts_of(syntax)))
    domain = _read_over(over, words)
    kinds = [kind] if isinstance(kind, str) else list(kind)
    dims = as_span(max(2, own_dim) if dim is None else dim)
    semimagic, jumps = not kinds and "semimagic" in words, over is None and domain == "jumps"
    question = Question(text, syntax, domain, ["semimagic"] if semimagic else kinds, Deadline(timeout))
    with deep_recursion():
        if order is None and domain == "jumps":
            verdict = at_every_order(question, dims, _USUAL_DIMS if dim is None and not own_dim else ())
        else:
            verdict = _at_orders(question, order, dims)
    if semimagic or jumps or (dim is None and own_dim > 2):
        return _with_chosen(verdict, ChosenBodies(tuple(dims), semimagic, jumps))
    return verdict
