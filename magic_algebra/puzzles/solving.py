"""Completing a grid: algebra first, then a search where conditions call for one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.errors import CheckError, InputError
from magic_algebra.core.facts import Step, written
from magic_algebra.core.forms import SUM, ratio
from magic_algebra.core.kinds import read_kinds
from magic_algebra.core.shapes import spoken
from magic_algebra.core.sums import is_kind
from magic_algebra.core.values import Value, is_rational, is_zero, pretty, sentence, show
from magic_algebra.formats.cells import read_typed
from magic_algebra.formats.grids import Grid, GridLike, read_grid
from magic_algebra.formats.numbers import NumberSet, has_decimals, read_numbers
from magic_algebra.jobs.runner import Effort
from magic_algebra.puzzles.algebra import (
    Reduction,
    clash_reason,
    disagreeing_lines,
    division_reason,
    evaluate,
    family_answer,
    free_symbols,
    least_clash,
    reduce,
)
from magic_algebra.puzzles.explaining import explain, free_step
from magic_algebra.puzzles.letters import TooHardError, solve_letters
from magic_algebra.puzzles.products import solve_products
from magic_algebra.puzzles.searching import NOT_ALL_SHOWN, Wishes, linear_case, search
from magic_algebra.puzzles.statement import Answer, Asked, Findings, Puzzle, Solution, Status, letters_in, put
from magic_algebra.puzzles.unbounded import solve_unbounded

__all__ = ["DEFAULT_TIMEOUT", "solve"]

DEFAULT_TIMEOUT = 60
_SYMBOLIC_CHECK = 64


def _objection(puzzle: Puzzle, answer: Answer) -> str | None:
    """Why the cells that algebra fixes already break a condition."""
    seen: dict[Value, str] = {}
    cells = list(zip(puzzle.shape.cells(), answer.body.values(), strict=True))
    for cell, value in sorted(
        cells, key=lambda item: (item[0] not in puzzle.knowns, spoken(item[0], puzzle.shape)[0] != "t")
    ):
        name, text = spoken(cell, puzzle.shape), pretty(value, puzzle.grid.decimals)
        if not letters_in([value]) and (flaw := puzzle.objection(value)):
            return f"{name} {'is' if cell in puzzle.knowns else 'would be'} {text}, which is {flaw}"
        if value in seen and (puzzle.distinct or puzzle.numbers is not None):
            return f"{seen[value]} and {name} would " + ("be equal" if letters_in([value]) else f"both be {text}")
        seen[value] = name
    return None


def _solve_case(puzzle: Puzzle, reduction: Reduction, letters: Mapping[str, Value], wishes: Wishes) -> Findings:
    free = free_symbols(puzzle, reduction)
    answer = family_answer(puzzle, reduction, letters, free)
    if puzzle.has_conditions:
        if reason := _objection(puzzle, answer):
            return Findings.impossible(puzzle, reason, "symbolic")
        if letters_in(answer.body.values()):
            case = linear_case(puzzle, letters)
            if puzzle.numbers is None:
                return solve_unbounded(case, wishes)
            return search(case, [x for x in puzzle.numbers if not puzzle.objection(x)], False, wishes)
    parameters = list(reduction.parameters(puzzle.letters).values())
    findings = Findings([answer], None if free else 1, parameters=parameters, evidence="symbolic")
    for ask in puzzle.asks:
        value = answer.value_of(ask)
        is_open = letters_in([value]) & set(parameters) or (
            not ask.cells and value == ask.expression and letters_in([value])
        )
        findings.values.append(None if is_open else {value})
    if free:
        findings.example = family_answer(puzzle, reduction, letters, dict.fromkeys(free, 0)).body
        findings.steps = [free_step(parameters)] if not puzzle.asks or None in findings.values else []
    return findings


def _merge(parts: Sequence[Findings]) -> Findings:
    """The findings of all cases of the letters together."""
    live = [part for part in parts if part.count != 0] or parts[:1]
    if len(live) == 1:
        return live[0]
    merged = replace(max(live, key=lambda part: len(part.parameters)))
    merged.answers = [answer for part in live for answer in part.answers]
    counts = [part.count for part in live if part.count is not None]
    alike = len(merged.answers) - len({answer.body for answer in merged.answers})
    overlapping = alike and sum(counts) > len(merged.answers)
    merged.count = sum(counts) - alike if len(counts) == len(live) and not overlapping else None
    columns = zip(*(part.values for part in live), strict=True)
    merged.values = [None if None in column else set().union(*column) for column in columns]
    merged.reason = next((part.reason for part in live if part.reason), "")
    return merged


def _no_solution(puzzle: Puzzle, reduction: Reduction, deadline: Deadline) -> Findings:
    clash, relation = least_clash(puzzle, reduction, deadline)
    findings = Findings.impossible(puzzle, clash_reason(puzzle, clash, relation), "symbolic")
    core = replace(puzzle.without(set(puzzle.knowns) - set(clash)), line_sum=puzzle.line_sum if SUM in clash else None)
    findings.clash, findings.steps = clash, disagreeing_lines(puzzle)
    if findings.steps:
        findings.reason = f"{findings.steps[0].text} {findings.steps[1].text} Already {findings.reason}"
    else:
        findings.steps = explain(core, reduce(core.shape, core.kinds, core.knowns), [])
    return findings


def _sum_of_numbers(puzzle: Puzzle) -> tuple[Puzzle, list[Step]]:
    """Where every number must be used and the givens leave S open, the puzzle with S given, and the step to it."""
    shape, numbers = puzzle.shape, puzzle.numbers or ()
    if len(numbers) != shape.size or puzzle.line_sum is not None or _givens_fix_sum(puzzle):
        return puzzle, []
    rows, decimals = shape.size // shape.order, puzzle.grid.decimals
    total, line_sum = ratio(sum(numbers)), ratio(sum(numbers), rows)
    text = (
        f"The numbers add up to {pretty(total, decimals)}, which {rows} rows share equally: S = "
        f"{pretty(line_sum, decimals)}."
    )
    return replace(puzzle, line_sum=line_sum), [written(text, "magic-constant")]


def _findings(posed: Puzzle, wishes: Wishes) -> Findings:
    if posed.product:
        return solve_products(posed, wishes)
    puzzle, opening = _sum_of_numbers(posed)
    reduction = reduce(puzzle.shape, puzzle.kinds, puzzle.knowns)
    equations = [evaluate(relation, puzzle.knowns) for relation in reduction.relations]
    roots = solve_letters(equations, wishes.deadline)
    if cases := [letters for letters in roots if puzzle.zero_denominator(letters) is None]:
        findings = _merge([_solve_case(puzzle, reduction, letters, wishes) for letters in cases])
        findings.steps = explain(puzzle, reduction, cases) + findings.steps
    elif roots:
        findings = Findings.impossible(puzzle, division_reason(puzzle, roots), "symbolic")
    else:
        findings = _no_solution(puzzle, reduction, wishes.deadline)
    findings.steps = opening + findings.steps
    return findings


def _recheck(puzzle: Puzzle, answer: Answer, example: Body | None) -> None:
    body = answer.body
    letters = {SUM: answer.line_sum, **answer.letters}
    kept = all(
        is_zero(put(x, letters) - (body[v] if isinstance(v, tuple) else answer.line_sum))
        for v, x in puzzle.knowns.items()
    )
    # A large family was checked as linear forms when it was eliminated; here one member stands for it.
    shown = body if example is None or body.shape.size <= _SYMBOLIC_CHECK else example
    if not (
        kept
        and puzzle.zero_denominator(letters) is None
        and (puzzle.product or is_kind(shown, *puzzle.kinds))
        and (not body.is_numeric or puzzle.accepts(body))
    ):
        raise CheckError("a solution failed its check")


def _status(findings: Findings) -> Status:
    if findings.parameters:
        return "family"
    if len({answer.body for answer in findings.answers[:50]}) > 1 or (findings.count or 0) > 1:
        return "several"
    return "undecided" if findings.count is None else "unique" if findings.count else "none"


def _ordered(values: set[Value] | None) -> tuple[Value, ...] | None:
    if values is None:
        return None
    return tuple(sorted(values, key=show) if letters_in(values) else sorted(values))


def _rechecked(puzzle: Puzzle, findings: Findings, wishes: Wishes) -> Findings:
    """The findings, once the answers to be shown are re-checked. Any for which the time does not last are dropped."""
    shown, checked = findings.answers[: max(wishes.keep, 2)], []
    for answer in wishes.in_time(shown):
        _recheck(puzzle, answer, findings.example)
        checked.append(answer)
    return findings if len(checked) == len(shown) else replace(findings, answers=checked, reason=NOT_ALL_SHOWN)


def _solution(puzzle: Puzzle, findings: Findings, keep: int) -> Solution:
    answers, status = findings.answers, _status(findings)
    everything_seen = bool(findings.parameters) or (findings.count is not None and findings.count <= len(answers))
    sums = {answer.line_sum for answer in answers}
    by_search = puzzle.has_conditions or puzzle.product
    bodies = tuple(dict.fromkeys(answer.body for answer in answers))
    steps = findings.steps or [written("Every line adds up as it should.", "line-sum")] * (status == "unique")
    return Solution(
        status,
        puzzle.grid,
        puzzle.kinds,
        solutions=bodies[:keep] if by_search else bodies,
        parameters=tuple(findings.parameters),
        example=findings.example,
        line_sum=answers[0].line_sum
        if len(sums) == 1 and ((everything_seen and not puzzle.product) or _sum_is_fixed(puzzle, findings))
        else None,
        letters={k: x for k, x in answers[0].letters.items() if all(a.letters.get(k) == x for a in answers)}
        if answers and everything_seen
        else {},
        asked=tuple(
            Asked(ask.what, _ordered(values)) for ask, values in zip(puzzle.asks, findings.values, strict=True)
        ),
        count=findings.count,
        partial_count=findings.partial_count,
        steps=tuple(steps),
        reason=sentence(findings.reason) + "." if findings.reason else "",
        clash=findings.clash,
        evidence=findings.evidence if status != "undecided" else None,
        product=puzzle.product,
    )


def _givens_fix_sum(puzzle: Puzzle) -> bool:
    numeric = [variable for variable, value in puzzle.knowns.items() if is_rational(value)]
    return SUM not in reduce(puzzle.shape, puzzle.kinds, numeric).free


def _sum_is_fixed(puzzle: Puzzle, findings: Findings) -> bool:
    """Do all solutions, and not only those at hand, have one line sum?"""
    if puzzle.product and not puzzle.positive:
        return findings.count is not None and findings.count <= len(findings.answers)
    return len(puzzle.numbers or ()) == puzzle.shape.size or _givens_fix_sum(puzzle)


def _solve_in_time(puzzle: Puzzle, wishes: Wishes) -> Solution:
    def checked() -> Solution:
        findings = _rechecked(puzzle, _findings(puzzle, wishes), wishes)
        if len(findings.answers) >= limits.SOLUTIONS.most and findings.count != limits.SOLUTIONS.most:
            findings.reason = f"only the first {limits.SOLUTIONS.most:,} solutions are kept"
        return _solution(puzzle, findings, wishes.keep)

    try:
        return wishes.deadline.run(checked)
    except TimeUpError:
        findings = Findings.undecided(puzzle, "the time ran out")
    except TooHardError as error:
        findings = Findings.undecided(puzzle, str(error))
    return _solution(puzzle, findings, wishes.keep)


def _without_zeros(grid: Grid) -> Grid:
    if not any(value == 0 for value in grid.values):
        return grid
    note = "0 is not among the numbers, so it is read as a blank."
    return replace(grid, values=tuple(None if x == 0 else x for x in grid.values), notes=(*grid.notes, note))


def solve(
    grid: GridLike,
    kind: str | Iterable[str] = "magic",
    *,
    line_sum: Any = None,
    ask: str | Iterable[str] = (),
    numbers: NumberSet | None = None,
    normal: bool = False,
    integers: bool = False,
    positive: bool = False,
    distinct: bool = False,
    product: bool = False,
    limit: int | None = 1,
    count: bool = False,
    hint: bool = False,
    effort: Effort | None = None,
) -> Solution:
    """Complete a grid exactly, with the steps that lead to what is asked.

    ``limit`` is how many solutions a search keeps; None keeps all. ``count`` counts them. ``hint`` gives the
    next step and withholds the rest. With no timeout in ``effort``, a search for one solution gets a minute.

    >>> solution = solve("? * *; * * 47; * 63 *")
    >>> solution.status, solution.asked[0].values, solution.steps[0].rule
    ('family', (55,), 'lemma-2')
    """
    effort = effort or Effort()
    patient = count or limit is None or effort.timeout is not None
    deadline, read = Deadline(effort.timeout if patient else DEFAULT_TIMEOUT), read_grid(grid)
    limits.LINEAR_CELLS.require(read.shape.size)
    if normal and numbers is not None:
        raise InputError("give --normal or --numbers, not both: --normal means the numbers 1..n^d")
    if limit is not None and limit < 0:
        raise InputError(f"--limit is a whole number from 0 up, got {limit}")
    allowed = tuple(range(1, read.shape.size + 1)) if normal else None if numbers is None else read_numbers(numbers)
    read = _without_zeros(read) if allowed is not None and 0 not in allowed else read
    total, denominators = (None, ()) if line_sum is None else read_typed(line_sum, scientific=True)
    read = read.dividing_by(denominators)
    if SUM in letters_in([total]) and show(total) != SUM:
        raise InputError("S is the line sum itself, so --sum cannot be written in terms of it")
    if product and not positive and (allowed is None or 0 in allowed):
        read = replace(read, notes=(*read.notes, "With --product, no cell is 0."))
    if has_decimals(line_sum, numbers):
        read = replace(read, decimals=True)
    puzzle = Puzzle(read, read_kinds(kind, read.shape), total, allowed, integers, positive, distinct, product)
    puzzle = puzzle.asking([ask] if isinstance(ask, str) else list(ask))
    keep = limits.SOLUTIONS.most if limit is None else min(limit, limits.SOLUTIONS.most)
    solution = _solve_in_time(puzzle, Wishes(keep, count, deadline, effort))
    if not hint or solution.status == "none":
        return solution
    first = solution.steps[:1]
    if first and first[0].rule == "search" and solution.solutions:
        cell = next((c for c in (*read.asked, *read.shape.cells()) if c not in puzzle.knowns), (0,) * read.shape.dim)
        text = (
            f"No rule fixes a cell yet, so try numbers: {pretty(solution.solutions[0][cell])} works in "
            f"{spoken(cell, read.shape)}."
        )
        first = (written(text, "search", cell=cell),)
    return Solution(
        solution.status,
        read,
        puzzle.kinds,
        parameters=solution.parameters,
        steps=first,
        reason=solution.reason,
        is_hint=True,
    )
