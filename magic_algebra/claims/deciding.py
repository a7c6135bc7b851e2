"""From the text of a claim to its verdict, for one shape, a range of them, or every order."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from magic_algebra.claims.every_order import at_every_order
from magic_algebra.claims.language import DOMAINS, Claim, Domain, mentions, resolve
from magic_algebra.claims.named import spelled_out
from magic_algebra.claims.questions import Question
from magic_algebra.claims.summaries import numbers_text, shapes_of, shapes_text, summary
from magic_algebra.claims.verdicts import Verdict
from magic_algebra.core import limits
from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import unknown_name
from magic_algebra.core.expressions import Node, deep_recursion
from magic_algebra.core.shapes import Shape, as_span, shapes_in
from magic_algebra.language.grammar import parse, plain_text

__all__ = ["DEFAULT_TIMEOUT", "claim", "read_claim"]

DEFAULT_TIMEOUT = 60
_USUAL_ORDER = 3
_USUAL_DIMS = (2, 3, 4)


def read_claim(text: str, shape: Shape, domain: Domain) -> Claim:
    """A claim's text, such as a verdict's ``read_as``, resolved for a shape."""
    return resolve(parse(text), text, shape, domain)


def _arity(node: Node) -> int:
    """The dimension that a cell or a position implies."""
    short = re.fullmatch(r"a(\d+)", node.name)
    return len(node.args) if node.op == "tuple" else len(short[1]) if short and len(short[1]) < 4 else len(node.cell)


def _over_range(question: Question, shapes: Sequence[Shape]) -> Verdict:
    """The summary of a table. Where its rows differ, its scope is those that share its verdict."""
    if most := {"space": limits.LINEAR_CELLS, "normal": limits.FILLED_CELLS}.get(question.domain):
        most.require(max(shape.size for shape in shapes))
    verdict = summary(question.table(shapes))
    alike = shapes_of(verdict.rows, verdict.verdict)
    if len(alike) == len(shapes):
        return verdict
    if len({shape.dim for shape in shapes}) > 1:
        return replace(verdict, scope=shapes_text(alike, "at"))
    return replace(verdict, scope=f"at order {numbers_text(shape.order for shape in alike)}")


def _at_orders(question: Question, orders: int | Sequence[int] | None, dims: Sequence[int]) -> Verdict:
    shapes = shapes_in(_USUAL_ORDER if orders is None else orders, dims)
    if len(shapes) > 1:
        verdict = _over_range(question, shapes)
    else:
        verdict = question.with_normal_note(question.decide(shapes[0]), shapes[0])
    return replace(verdict, scope=f"at order {_USUAL_ORDER}") if orders is None and not verdict.scope else verdict


def _with_chosen_domain(verdict: Verdict, dims: Sequence[int], by_words: set[str]) -> Verdict:
    """Name in the scope what the words of the claim chose, where no flag did: its kind, dimension or jumps."""
    if not by_words:
        return verdict
    bodies = f"{Shape(1, dims[0]).noun}s" if len(dims) == 1 else "bodies"
    notes = verdict.notes
    if "kind" in by_words:
        bodies = f"semimagic {bodies}"
        notes += ("The word semimagic chose this domain. For the magic ones alone, give --kind magic.",)
    if "jumps" in by_words:
        bodies = f"{bodies} built by jumps"
    return replace(verdict, scope=f"{verdict.scope} for {bodies}".lstrip(), notes=notes)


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
    limits.TEXT_LENGTH.require(len(text))
    text = spelled_out(plain_text(text).strip())
    tree = parse(text)
    if over is not None and over not in DOMAINS:
        raise unknown_name("domain", over, DOMAINS)
    names = [kind] if isinstance(kind, str) else list(kind)
    own_dim = max(map(_arity, tree.walk()))
    chosen_by_words = {
        "jumps": over is None and mentions(tree, "pos", "step", "block"),
        "kind": not names and mentions(tree, "semimagic"),
        "dim": dim is None and own_dim > 2,
    }
    by_words = {part for part, is_chosen in chosen_by_words.items() if is_chosen}
    domain = next((d for d in DOMAINS if d == over), "jumps" if "jumps" in by_words else "space")
    question = Question(text, tree, domain, ["semimagic"] if "kind" in by_words else names, Deadline(timeout))
    dims = as_span(max(2, own_dim) if dim is None else dim)
    with deep_recursion():
        if order is None and domain == "jumps":
            verdict = at_every_order(question, dims, _USUAL_DIMS if dim is None and not own_dim else ())
        else:
            verdict = _at_orders(question, order, dims)
    return _with_chosen_domain(verdict, dims, by_words)
