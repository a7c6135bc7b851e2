"""Whether something that is asked is fixed, where the solutions cannot all be visited."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from random import Random

from magic_algebra.core.bodies import Body
from magic_algebra.core.errors import InputError
from magic_algebra.core.values import Value
from magic_algebra.puzzles.asks import Ask
from magic_algebra.puzzles.cases import Case
from magic_algebra.puzzles.findings import Findings, Wishes
from magic_algebra.puzzles.hunting import Hunt
from magic_algebra.puzzles.reasons import Unfinished
from magic_algebra.puzzles.statement import Answer, Puzzle, letters_in, put

__all__ = ["varies", "with_solver_values"]

_MOST_TRIED = 300
_PROBED_CELLS = 400
_SPREADS = (0, 1, 2, 3, 5, 9, 20, 1000)


def _members(puzzle: Puzzle, general: Answer) -> Iterator[Answer]:
    """Some solutions that a general one stands for, with whole numbers for its letters."""
    random, cells = Random(0), general.body.values()
    names = sorted(letters_in([*cells, *general.letters.values()]))
    for spread in _SPREADS:
        low, high = (1, spread + 1) if puzzle.product else (-spread, spread)
        point: dict[str, Value] = {name: random.randint(low, high) for name in names}
        with suppress(InputError):  # which is to divide by zero
            letters = point | {name: put(x, point) for name, x in general.letters.items()}
            values = [put(x, point) for x in cells]
            if puzzle.domain.admits(values) and puzzle.zero_denominator(letters) is None:
                yield Answer(Body.from_flat(puzzle.shape, values), put(general.line_sum, point), letters)


def _solutions(puzzle: Puzzle, findings: Findings) -> Iterator[Answer]:
    for answer in (*findings.samples, *findings.answers):
        if answer.body.is_numeric:
            yield answer
        elif not puzzle.filters and puzzle.shape.size <= _PROBED_CELLS:
            yield from _members(puzzle, answer)


def varies(puzzle: Puzzle, findings: Findings, ask: Ask) -> bool:
    """Is it a quotient in something that is free to move, or has it two values in the solutions at hand?"""
    if not ask.is_deferred and not all(answer.body.is_numeric for answer in findings.answers):
        return True
    seen: set[Value | None] = set()
    for answer in islice(_solutions(puzzle, findings), _MOST_TRIED):
        with suppress(InputError):
            seen.add(answer.value_of(ask))
        if len(seen - {None}) > 1:
            return True
    return False


def with_solver_values(case: Case, findings: Findings, wishes: Wishes) -> Findings:
    """The findings with a solver's word on each open ask that has but one value in the solutions at hand."""
    puzzle, hunt = case.puzzle, Hunt(case, case.domain, wishes)
    if puzzle.shape.size > _PROBED_CELLS:
        return findings
    for answer in islice(_solutions(puzzle, findings), 1):
        hunt.offer(answer.body.values())
    values = [
        hunt.values_of(ask, term) if known is None and not varies(puzzle, findings, ask) else known
        for known, ask, term in zip(findings.values, puzzle.asks, case.terms, strict=True)
    ]
    if values != findings.values:
        findings = replace(findings, values=values, evidence="solver")
    if None not in values and findings.reason is Unfinished.TOO_MANY_FOR_ASKED_VALUES:
        findings = replace(findings, reason=None)
    return replace(findings, samples=[*hunt.answers.values(), *findings.samples])
