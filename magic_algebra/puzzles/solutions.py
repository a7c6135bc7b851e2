"""From findings to the ``Solution`` that is handed out. No answer gets there unchecked."""

from __future__ import annotations

from dataclasses import replace

from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.errors import CheckError
from magic_algebra.core.facts import Step
from magic_algebra.core.forms import SUM, Variable
from magic_algebra.core.sums import first_sum, is_kind
from magic_algebra.core.values import Value, is_rational, is_zero, sentence, show
from magic_algebra.language.evaluation import Subject
from magic_algebra.puzzles.algebra import evaluate, givens_fix_sum
from magic_algebra.puzzles.asks import Ask
from magic_algebra.puzzles.findings import Findings, Possible, Wishes
from magic_algebra.puzzles.probes import varies
from magic_algebra.puzzles.reasons import Unfinished
from magic_algebra.puzzles.statement import Answer, Asked, Puzzle, Solution, letters_in, put
from magic_algebra.puzzles.steps import Closing, FreeLetters, TryNumber
from magic_algebra.puzzles.ties import free_letters, relations_among, typed_givens

__all__ = ["hint_of", "recheck", "rechecked", "solution_of"]

_SYMBOLIC_CHECK = 64


def _held(answer: Answer, variable: Variable) -> Value:
    return answer.body[variable] if isinstance(variable, tuple) else answer.line_sum


def _belongs(puzzle: Puzzle, body: Body) -> bool:
    """Is it a body of the domain? One with letters is held to the equations alone."""
    domain, values = puzzle.domain, body.values()
    if (domain.where or domain.modulus) and all(map(is_rational, values)):
        return Subject(domain, values).belongs()
    if puzzle.equations:
        point: dict[Variable, Value] = {SUM: first_sum(body), **dict(zip(body.shape.cells(), values, strict=True))}
        if not all(is_zero(evaluate(form, point)) for form in puzzle.equations):
            return False
    return (puzzle.product or is_kind(body, *puzzle.kinds)) and (not body.is_numeric or domain.admits(values))


def recheck(puzzle: Puzzle, answer: Answer, example: Body | None) -> None:
    """Raise ``CheckError`` unless the answer keeps the clues, the lines and the conditions."""
    body = answer.body
    letters = {SUM: answer.line_sum, **answer.letters}
    # A large family was checked as linear forms when it was eliminated; here one member stands for it.
    shown = body if example is None or body.shape.size <= _SYMBOLIC_CHECK else example
    if not (
        all(is_zero(put(clue, letters) - _held(answer, v)) for v, clue in puzzle.knowns.items())
        and puzzle.zero_denominator(letters) is None
        and _belongs(puzzle, shown)
        and (example is None or not puzzle.domain.where or _belongs(puzzle, example))
    ):
        raise CheckError("a solution failed its check")


def rechecked(puzzle: Puzzle, findings: Findings, wishes: Wishes) -> Findings:
    """The findings, once the answers to be shown are re-checked. Any for which the time does not last are dropped."""
    shown = findings.answers[: wishes.enough]
    checked = []
    for answer in wishes.in_time(shown):
        recheck(puzzle, answer, findings.example)
        checked.append(answer)
    if len(checked) < len(shown):
        return replace(findings, answers=checked, reason=Unfinished.TIME_UP_BEFORE_ALL_SHOWN)
    if len(findings.answers) >= limits.SOLUTIONS.most and findings.count != limits.SOLUTIONS.most:
        return replace(findings, reason=Unfinished.TOO_MANY_TO_KEEP)
    return findings


def _asked(puzzle: Puzzle, findings: Findings, ask: Ask, values: Possible) -> Asked:
    if values is None and not varies(puzzle, findings, ask):
        return Asked(ask.what, None, is_settled=False)
    if ask.typed.is_statement:
        return Asked(ask.what, (False, True) if values is None else tuple(sorted(map(bool, values))))
    if values is None:
        return Asked(ask.what, None)
    return Asked(ask.what, tuple(sorted(values, key=show) if letters_in(values) else sorted(values)))


def _covers_everything(findings: Findings) -> bool:
    """Is every solution one of the answers, or a member of one?"""
    return bool(findings.parameters) or findings.has_every_answer


def _sum_is_fixed(puzzle: Puzzle, findings: Findings) -> bool:
    """If the answers at hand have one line sum, do all solutions have it?"""
    if puzzle.product and not puzzle.domain.positive:
        return findings.has_every_answer
    if not puzzle.product and _covers_everything(findings):
        return True
    if puzzle.domain.modulus is not None:
        return findings.has_fixed_sum
    return puzzle.domain.line_sum is not None or givens_fix_sum(puzzle)


def _common_sum(puzzle: Puzzle, findings: Findings) -> Value | None:
    sums = {answer.line_sum for answer in findings.answers}
    return findings.answers[0].line_sum if len(sums) == 1 and _sum_is_fixed(puzzle, findings) else None


def _common_letters(findings: Findings) -> dict[str, Value]:
    answers = findings.answers
    if not answers or not _covers_everything(findings):
        return {}
    return {name: x for name, x in answers[0].letters.items() if all(a.letters.get(name) == x for a in answers)}


def solution_of(puzzle: Puzzle, findings: Findings, keep: int) -> Solution:
    """The public result. Of the bodies that a search found, it holds ``keep`` at most."""
    status, steps = findings.status, findings.steps
    letters, free = _common_letters(findings), free_letters(puzzle, findings.answers)
    if status == "unique" and not steps:
        is_open = free and None in findings.values
        steps = [Step(FreeLetters(free), "letters") if is_open else Step(Closing.ALL_LINES_ADD_UP, "line-sum")]
    relations = relations_among(puzzle, letters)
    bodies = tuple(dict.fromkeys(answer.body for answer in findings.answers))
    if puzzle.narrowed.has_conditions or puzzle.product:
        bodies = bodies[:keep]
    asked = (_asked(puzzle, findings, ask, values) for ask, values in zip(puzzle.asks, findings.values, strict=True))
    return Solution(
        status,
        puzzle.grid,
        puzzle.kinds,
        solutions=bodies,
        parameters=tuple(findings.parameters),
        example=findings.example,
        line_sum=_common_sum(puzzle, findings),
        letters=letters,
        asked=tuple(asked),
        count=findings.count,
        partial_count=findings.partial_count,
        steps=tuple(steps),
        reason=f"{sentence(str(findings.reason))}." if findings.reason else "",
        clash=findings.clash,
        evidence=None if status == "undecided" else findings.evidence,
        product=puzzle.product,
        conditions=(*puzzle.conditions, *relations.values()),
        modulus=puzzle.domain.modulus,
        solvable=None if status == "undecided" and not findings.answers else status != "none",
        free_letters=free,
        relations=tuple(relations.values()),
        tied=tuple(relations),
        typed=typed_givens(puzzle, letters),
        form_names=puzzle.form,
        method="form" if puzzle.by_form else "lines",
    )


def hint_of(puzzle: Puzzle, solution: Solution) -> Solution:
    """The solution with its first step and no answers. In place of a search, it gives one number that works."""
    steps = solution.steps[:1]
    if steps and steps[0].rule == "search" and solution.solutions:
        shape = puzzle.shape
        blanks = (cell for cell in (*puzzle.grid.asked, *shape.cells()) if cell not in puzzle.knowns)
        cell = next(blanks, shape.cell(0))
        steps = (Step(TryNumber(shape, cell, solution.solutions[0][cell], puzzle.grid.decimals), "search", cell),)
    return Solution(
        solution.status,
        puzzle.grid,
        puzzle.kinds,
        parameters=solution.parameters,
        steps=steps,
        reason=solution.reason,
        is_hint=True,
        solvable=solution.solvable,
        method=solution.method,
    )
