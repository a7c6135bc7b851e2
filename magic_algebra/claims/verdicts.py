"""The verdict on a claim, and the independent re-check of a counterexample."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, TypeAlias

from magic_algebra.checker.certificates import Certificate
from magic_algebra.checker.wording import with_article
from magic_algebra.claims.evaluating import Subject, body_value, side_texts
from magic_algebra.claims.language import Claim, Domain
from magic_algebra.claims.translating import Atom, Translator, fold
from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.drawn import Drawn
from magic_algebra.core.errors import CheckError
from magic_algebra.core.expressions import COMPARISONS
from magic_algebra.core.facts import Step
from magic_algebra.core.kinds import KINDS, Kinds, applies, describe
from magic_algebra.core.reasons import Evidence
from magic_algebra.core.shapes import Cell, Shape
from magic_algebra.core.sums import first_sum, is_kind, is_normal, wrong_lines
from magic_algebra.core.values import listing, pretty
from magic_algebra.jumps.checking import is_jump_kind
from magic_algebra.jumps.recipes import Recipe

__all__ = ["Counterexample", "Outcome", "Verdict", "blank_verdict", "domain_text", "refuted"]

Outcome: TypeAlias = Literal["proved", "refuted", "vacuous", "undecided", "skipped"]


@dataclass(frozen=True)
class Counterexample:
    """A body of the domain for which the claim is false. A large jump body comes as its recipe alone."""

    shape: Shape
    body: Body | None
    recipe: Recipe | None = None
    marked: tuple[Cell, ...] = ()


@dataclass(frozen=True)
class Verdict(Drawn):
    """What became of a claim, and what that rests on.

    ``shape`` is None for a verdict over several shapes, whose ``rows`` have one verdict each. Only such a row
    can be "skipped": the claim has no meaning at its shape. ``holds`` and ``total`` are there where bodies were
    counted. ``scope`` says where the verdict stands, if the arguments left that open or the rows differ.
    """

    verdict: Outcome
    read_as: str
    domain: Domain
    domain_text: str
    kinds: Kinds
    shape: Shape | None = None
    reason: str = ""
    assumptions: tuple[str, ...] = ()
    evidence: Evidence | None = None
    steps: tuple[Step, ...] = ()
    certificates: tuple[Certificate, ...] = ()
    counterexample: Counterexample | None = None
    holds: int | None = None
    total: int | None = None
    notes: tuple[str, ...] = ()
    rows: tuple[Verdict, ...] = ()
    scope: str = ""


def domain_text(domain: Domain, shape: Shape, kinds: Kinds) -> str:
    """The bodies of one shape that a claim is about."""
    bodies = describe(shape, kinds)
    texts = {"space": f"all real {bodies}", "normal": f"all normal {bodies}", "jumps": f"all {bodies} that jumps build"}
    return texts[domain]


def blank_verdict(claim: Claim, kinds: Kinds) -> Verdict:
    """The verdict before any work is done."""
    bodies, assumptions = domain_text(claim.domain, claim.shape, kinds), tuple(map(str, claim.assumptions))
    return Verdict("undecided", str(claim.tree), claim.domain, bodies, kinds, claim.shape, assumptions=assumptions)


def _is_false(claim: Claim, body: Body | None, recipe: Recipe | None) -> bool:
    def place(name: str, number: int) -> Sequence[int]:
        if name == "pos":
            return [x + 1 for x in (body.position(number) if body else recipe.cell_of(number) if recipe else ())]
        return getattr(recipe and recipe.moves, name)[number - 1]  # type: ignore[no-any-return]

    cell = body.__getitem__ if body else recipe.value_at if recipe else int
    translator = Translator(claim, cell, first_sum(body) if body else claim.shape.magic_constant, place=place)
    if recipe and not body:
        translator.is_kind = partial(is_jump_kind, recipe)

    def holds(atom: Atom) -> bool:
        if atom.test == "opaque":
            raise CheckError(f"cannot re-evaluate {atom.node}")
        return atom.truth()

    joins: dict[str, Callable[[list[bool]], bool]] = {"and": all, "or": any, "not": lambda parts: not parts[0]}
    return not fold(translator.formula(claim.tree), holds, lambda op, parts: joins[op](parts))


def refuted(verdict: Verdict, claim: Claim, subject: Subject) -> Verdict:
    """The verdict with this counterexample, once a second evaluator agrees that it is one."""
    shape, recipe, kinds = claim.shape, subject.recipe, verdict.kinds
    body = Body.from_flat(shape, subject.values) if shape.size <= limits.JUMP_CELLS.most or not recipe else None
    if body:
        belongs = is_kind(body, *kinds) and (claim.domain == "space" or is_normal(body))
    else:
        belongs = recipe is not None and is_jump_kind(recipe, *kinds)
    if not belongs or not _is_false(claim, body, recipe):
        raise CheckError("a counterexample failed its re-evaluation")
    marked = [node.cell for node in claim.tree.walk() if node.op == "cell"]
    marked += [subject.position(claim.whole(node.args[0])) for node in claim.tree.walk() if node.name == "pos"]
    example = Counterexample(shape, body, recipe, tuple(dict.fromkeys(marked)))
    return replace(
        verdict, verdict="refuted", evidence="witness", counterexample=example, reason=_sides(claim, subject)
    )


def _sides(claim: Claim, subject: Subject) -> str:
    """For a plain comparison or property, what the counterexample makes of it."""
    tree = claim.tree.args[1] if claim.tree.op == "implies" else claim.tree
    if tree.op in COMPARISONS:
        left, right = side_texts(claim, tree, subject)
        if left and right and len(left + right) < 200:
            sides = [
                (str(side), text) for side, text in zip(tree.args, (left, right), strict=True) if str(side) != text
            ]
            return f"Here {listing(f'{pretty(side)} is {text}' for side, text in sides)}." if sides else ""
    if tree.name in KINDS and applies(tree.name, claim.shape) and claim.shape.size <= limits.JUMP_CELLS.most:
        inner = body_value(claim, tree.args[0], subject)
        line = next(wrong_lines(inner, KINDS[tree.name], first_sum(inner)))
        return (
            f"In {tree.args[0]}, row 1 adds up to {first_sum(inner)}, and {with_article(line.name)} to {line.sum}"
            + (f", not {line.wanted}." if line.wanted != first_sum(inner) else ".")
        )
    return ""
