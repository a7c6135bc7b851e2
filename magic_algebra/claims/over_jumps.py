"""Claims about jump bodies: by the position formula and the point-symmetry theorem, else body by body."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random

from magic_algebra.claims.evaluating import Subject, compile_claim
from magic_algebra.claims.language import BODY, Claim, mentions
from magic_algebra.claims.over_normal import exhaust, first_failure, quick_algebra
from magic_algebra.claims.verdicts import Verdict, refuted
from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import LimitError
from magic_algebra.core.expressions import Node
from magic_algebra.core.facts import written
from magic_algebra.core.forms import ONE, Form
from magic_algebra.core.kinds import KINDS, Kinds, Rule, rules_of
from magic_algebra.core.shapes import Shape
from magic_algebra.core.values import sentence
from magic_algebra.jumps.census import Census, tabulate_jumps
from magic_algebra.jumps.checking import working_starts
from magic_algebra.jumps.criterion import period, why_no_jumps
from magic_algebra.jumps.listing import list_jumps
from magic_algebra.jumps.named import symmetric_recipe
from magic_algebra.jumps.point_symmetry import lopsided_recipe
from magic_algebra.jumps.recipes import Moves, Recipe

__all__ = ["over_jumps", "truth_by_symmetry"]

_CHEAP_SECONDS = 0.02
_BODIES_A_SECOND = 10_000
_SAMPLES = 200


def _vector(claim: Claim, node: Node, any_order: bool) -> Form | None:
    """A position as a form in the start and the block moves. For ``any_order``, only if that form never changes."""
    shape, moves = claim.shape, [f"m{j}" for j in range(claim.shape.dim)]
    if node.name in ("pos", "step", "block"):
        index, argument = claim.whole(node.args[0]), node.args[0]
        if any_order and not (argument.name in ("d", "max") if argument.op == "name" else argument.op == "number"):
            return None
        if node.name != "pos":
            return (
                None
                if any_order and argument.name == "max"
                else Form.of(*moves[(index - 1) * (node.name == "block") : index])
            )
        if argument.name == "max":
            return Form.of("start") - Form.of(*moves)
        return (
            None
            if any_order and index > 3
            else Form.of("start") + Form(zip(moves, shape.cell(index - 1)[::-1], strict=True))
        )
    if node.op not in ("+", "neg", "*") and node.name != "opposite":
        return None
    total = Form.lift(int(node.op == "*"))
    for arg in node.args:
        factor = claim.constant(arg) if not any_order or arg.op == "number" else None
        if (part := _vector(claim, arg, any_order) if factor is None else Form.lift(factor)) is None:
            return None
        total = total * part if node.op == "*" else total + part
    return 1 - total if node.name == "opposite" else -total if node.op == "neg" else total


def _truth(claim: Claim, node: Node, kinds: Kinds, symmetric: bool, any_order: bool) -> bool | None:
    """The truth of a part for all jump bodies that are, or are not, point-symmetric; None if it varies."""
    if node.op in ("=", "!=") and mentions(node, "pos", "step", "block"):
        left, right = (_vector(claim, side, any_order) for side in node.args)
        if left is None or right is None:
            return None

        def vanishes(form: Form) -> bool:
            return not any(weight if any_order else weight % claim.shape.order for weight in form.values())

        mirror = 2 * Form.of("start") - Form.of(*(f"m{j}" for j in range(claim.shape.dim)), ONE)
        gap = left - right
        equal = True if vanishes(gap) else symmetric if vanishes(gap - mirror) or vanishes(gap + mirror) else None
        return None if equal is None else equal == (node.op == "=")
    if node.op == "call" and node.args == (BODY,):
        implied = node.name in ("normal", "distinct") or (node.name in KINDS and KINDS[node.name] <= rules_of(kinds))
        return True if implied else symmetric if node.name == "associative" else None
    if node.op not in ("not", "and", "or", "implies", "iff"):
        return None
    parts = [_truth(claim, arg, kinds, symmetric, any_order) for arg in node.args]
    if node.op in ("not", "implies") and parts[0] is not None:
        parts[0] = not parts[0]
    if node.op == "iff":
        return None if None in parts else parts[0] == parts[1]
    decisive = node.op != "and"
    return decisive if decisive in parts else None if None in parts else not decisive


def truth_by_symmetry(claim: Claim, kinds: Kinds, any_order: bool = False) -> tuple[bool, bool] | None:
    """Whether the claim holds for point-symmetric bodies, and for the others; None if more than that matters."""
    symmetric, lopsided = (_truth(claim, claim.tree, kinds, case, any_order) for case in (True, False))
    lopsided = symmetric if Rule.MIRROR in rules_of(kinds) else lopsided
    if claim.assumptions and not (symmetric and lopsided):  # a body that would refute it may divide by zero
        return None
    return None if symmetric is None or lopsided is None else (symmetric, lopsided)


def _census(shape: Shape, kinds: Kinds) -> Census:
    (census,) = tabulate_jumps(shape.order, shape.dim, kinds, skip_after=_CHEAP_SECONDS)
    return census


def _by_theorem(verdict: Verdict, claim: Claim, symmetric: bool, lopsided: bool) -> Verdict:
    shape, rules, census = claim.shape, rules_of(verdict.kinds), _census(claim.shape, verdict.kinds)
    if census.bodies and census.combinations and not claim.assumptions:  # each combination has one symmetric start
        holds = symmetric * census.combinations + lopsided * (census.bodies - census.combinations)
        verdict = replace(verdict, holds=holds, total=census.bodies)
    if not symmetric:
        return refuted(verdict, claim, Subject(shape, recipe=symmetric_recipe(shape, rules)))
    if not lopsided and (recipe := lopsided_recipe(shape, rules)):
        return refuted(verdict, claim, Subject(shape, recipe=recipe))
    steps = [
        "The number with the digits t lies at start + J t, so the highest lies at start less the last step move "
        "(prove jump-back)."
    ]
    if not lopsided or mentions(claim.tree, "opposite", "associative"):
        steps.append(
            "The highest number is opposite 1 exactly when the body is associative (prove jump-point-symmetry)."
        )
    if lopsided:
        steps.append("With that, the claim holds whatever the moves and the start are.")
    else:
        why = (
            f"d = {shape.dim} is at least q - 1"
            if Rule.SLICE_DIAGONALS not in rules or shape.dim == 2
            else "q is below 2^d"
        )
        steps.append(
            f"Here {why} for each prime power q of {shape.order}, so only the point-symmetric start of each "
            "combination works."
        )
    return replace(verdict, verdict="proved", evidence="argument", steps=tuple(map(written, steps)))


def _periods(moves: Moves, kinds: Kinds) -> list[int]:
    return [period(tuple(row), moves.shape.order, rules_of(kinds)) for row in moves.digit_rows or ()]


def _all_subjects(shape: Shape, kinds: Kinds) -> Iterator[Subject]:
    for moves, _, _ in list_jumps(shape.order, shape.dim, kinds):
        yield from (
            Subject(shape, recipe=Recipe(moves, start)) for start in working_starts(moves, _periods(moves, kinds))
        )


def _sampled_subjects(shape: Shape, kinds: Kinds) -> Iterator[Subject]:
    random = Random(0)
    yield from islice(_all_subjects(shape, kinds), 20)
    try:
        for moves, _, _ in list_jumps(shape.order, shape.dim, kinds, sample=_SAMPLES, seed=0):
            offsets = [step * random.randrange(shape.order // step) for step in _periods(moves, kinds)]
            yield Subject(shape, recipe=Recipe(moves, moves.start_for(offsets)))
    except LimitError:  # too rare to sample, or too many signed sums
        return


def _in_reach(shape: Shape, kinds: Kinds, seconds: float) -> bool:
    """Can all jump bodies be tested in about so many seconds?"""
    bodies = _census(shape, kinds).bodies
    return bodies is not None and bodies <= _BODIES_A_SECOND * seconds


def _meets_assumptions(claim: Claim, kinds: Kinds) -> bool:
    """Is a jump body at hand for which the claim does not divide by zero?"""
    if not claim.assumptions:
        return True
    return compile_claim(claim)(Subject(claim.shape, recipe=symmetric_recipe(claim.shape, rules_of(kinds)))) is not None


def over_jumps(verdict: Verdict, claim: Claim, deadline: Deadline) -> Verdict:
    """Decide a claim about the jump bodies of one shape."""
    shape, kinds = claim.shape, verdict.kinds
    if obstacle := why_no_jumps(shape, rules_of(kinds)):
        return replace(
            verdict,
            verdict="vacuous",
            evidence="argument",
            holds=0,
            total=0,
            reason=f"No jumps are valid here: {obstacle}.",
        )
    if (truths := truth_by_symmetry(claim, kinds)) and _meets_assumptions(claim, kinds):
        return _by_theorem(verdict, claim, *truths)
    if not mentions(claim.tree, "pos", "step", "block") and (proved := quick_algebra(verdict, claim, deadline)):
        return proved
    if not _in_reach(shape, kinds, 3):
        failure, tried = first_failure(claim, _sampled_subjects(shape, kinds), deadline.within(5))
        if failure:
            return refuted(verdict, claim, failure)
        if not _in_reach(shape, kinds, deadline.left):
            reason = (
                f"tried algebra and {tried:,} sample bodies. There are too many to test them all in the time allowed."
            )
            return replace(verdict, reason=sentence(reason))
    return exhaust(verdict, claim, _all_subjects(shape, kinds), deadline)
