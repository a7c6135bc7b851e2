"""Completing a grid: algebra first, then a search where conditions call for one."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from magic_algebra.core import limits
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.errors import InputError, clip
from magic_algebra.core.facts import Fact, Step
from magic_algebra.core.forms import ratio
from magic_algebra.core.shapes import CENTRE, SQUARE, Cell
from magic_algebra.core.values import Value
from magic_algebra.formats.conditions import asks_for_normal, read_conditions
from magic_algebra.formats.grids import GridLike, read_grid
from magic_algebra.formats.numbers import NumberSet, decimals_of
from magic_algebra.jobs.runner import Effort
from magic_algebra.linear.obstacles import cell_obstacle
from magic_algebra.puzzles.algebra import (
    Reduction,
    evaluate,
    family_answer,
    free_symbols,
    givens_fix_sum,
    reduction_of,
)
from magic_algebra.puzzles.asks import Ask
from magic_algebra.puzzles.cases import linear_case
from magic_algebra.puzzles.clashes import broken_condition, no_solution, zero_denominators
from magic_algebra.puzzles.explaining import explain
from magic_algebra.puzzles.findings import Findings, Possible, Wishes, merge
from magic_algebra.puzzles.letters import solve_letters
from magic_algebra.puzzles.modular import solve_residues
from magic_algebra.puzzles.posing import posed
from magic_algebra.puzzles.probes import with_solver_values
from magic_algebra.puzzles.products import solve_products
from magic_algebra.puzzles.reasons import Impossible, TooHardError, Unfinished
from magic_algebra.puzzles.searching import search
from magic_algebra.puzzles.solutions import hint_of, rechecked, solution_of
from magic_algebra.puzzles.statement import Answer, Puzzle, Solution, letters_in, put
from magic_algebra.puzzles.steps import FreeValues, SharedTotal
from magic_algebra.puzzles.unbounded import solve_unbounded

__all__ = ["DEFAULT_TIMEOUT", "solve"]

DEFAULT_TIMEOUT = 60
_Letters = Mapping[str, Value]


def _obstacle(puzzle: Puzzle, general: Answer) -> Fact | None:
    """Why the cells that algebra fixes already break a condition. Givens are looked at first, then the centre."""
    centre = CENTRE if puzzle.shape == SQUARE else None
    values: dict[Cell, Value] = dict(zip(puzzle.shape.cells(), general.body.values(), strict=True))
    order = sorted(values, key=lambda cell: (cell not in puzzle.knowns, cell != centre))
    return cell_obstacle(puzzle.domain, {cell: values[cell] for cell in order}, puzzle.knowns, puzzle.grid.decimals)


def _possible(general: Answer, ask: Ask, parameters: Iterable[str]) -> Possible:
    """The one value of an ask, unless it varies with a parameter or is in letters that nothing fixes."""
    value = general.value_of(ask)
    letters = letters_in([value])
    unchanged = not ask.cells and put(ask.expression, general.values(())) == ask.expression
    if value is None or not letters.isdisjoint(parameters) or (letters and unchanged):
        return None
    return {value}


def _by_algebra(puzzle: Puzzle, reduction: Reduction, general: Answer) -> Findings:
    parameters = tuple(reduction.parameters(puzzle.letters).values())
    values = [_possible(general, ask, parameters) for ask in puzzle.asks]
    if not parameters:
        return Findings([general], 1, values, evidence="symbolic")
    easiest = family_answer(puzzle, reduction, general.letters, dict.fromkeys(reduction.free, 0))
    findings = Findings([general], None, values, parameters, easiest.body, evidence="symbolic")
    if not puzzle.asks or None in values:
        findings.steps = [Step(FreeValues(parameters), "elimination")]
    return findings


def _by_an_engine(puzzle: Puzzle, reduction: Reduction, letters: _Letters, general: Answer, wishes: Wishes) -> Findings:
    domain = puzzle.narrowed
    if not domain.has_conditions:
        return _by_algebra(puzzle, reduction, general)
    if obstacle := _obstacle(puzzle, general):
        return Findings.impossible(puzzle, obstacle)
    if not letters_in(general.body.values()):
        broken = broken_condition(puzzle, general)
        return Findings.impossible(puzzle, broken) if broken else _by_algebra(puzzle, reduction, general)
    case = linear_case(puzzle, letters)
    if domain.numbers is None:
        return solve_unbounded(case, wishes)
    return search(case, (x for x in domain.numbers if not domain.misfit(x)), wishes)


def _fixed_number(general: Answer, ask: Ask) -> Possible:
    """The value of an ask, if algebra makes it a plain number."""
    value = general.value_of(ask)
    return None if value is None or letters_in([value]) else {value}


def _solve_case(puzzle: Puzzle, reduction: Reduction, letters: _Letters, wishes: Wishes) -> Findings:
    """What an engine finds. Where it leaves something that is asked open, algebra and then a solver may tell."""
    general = family_answer(puzzle, reduction, letters, free_symbols(puzzle, reduction))
    findings = _by_an_engine(puzzle, reduction, letters, general, wishes)
    if not findings.answers or None not in findings.values:
        return findings
    findings.values = [
        known or _fixed_number(general, ask) for ask, known in zip(puzzle.asks, findings.values, strict=True)
    ]
    if not puzzle.filters:  # with those, the solver was asked already
        with suppress(TooHardError):
            return with_solver_values(linear_case(puzzle, letters), findings, wishes)
    return findings


def _shared_total(puzzle: Puzzle) -> SharedTotal | None:
    """The line sum, where every number must be used and the givens leave it open."""
    line_sum = puzzle.domain.line_sum
    if line_sum is None or puzzle.line_sum is not None or givens_fix_sum(puzzle):
        return None
    rows = puzzle.shape.size // puzzle.shape.order
    return SharedTotal(ratio(line_sum * rows), rows, line_sum, puzzle.grid.decimals)


def _solve_lines(puzzle: Puzzle, wishes: Wishes) -> Findings:
    reduction = reduction_of(puzzle)
    if reduction.is_contradictory:
        return Findings.impossible(puzzle, Impossible.EQUATIONS_CLASH)
    roots = solve_letters([evaluate(relation, puzzle.knowns) for relation in reduction.relations], wishes.deadline)
    if not roots:
        return no_solution(puzzle, reduction, wishes.deadline)
    cases = [letters for letters in roots if puzzle.zero_denominator(letters) is None]
    if not cases:
        return Findings.impossible(puzzle, zero_denominators(puzzle, roots))
    steps = explain(puzzle, reduction, cases)  # first, as a search may use up the time
    findings = merge([_solve_case(puzzle, reduction, letters, wishes) for letters in cases])
    return replace(findings, steps=steps + findings.steps)


def _findings(puzzle: Puzzle, wishes: Wishes) -> Findings:
    if puzzle.product:
        return solve_products(puzzle, wishes)
    if puzzle.domain.modulus is not None:
        return solve_residues(puzzle, puzzle.domain.modulus, wishes)
    shared = _shared_total(puzzle)
    if shared is None:
        return _solve_lines(puzzle, wishes)
    findings = _solve_lines(replace(puzzle, line_sum=shared.line_sum), wishes)
    return replace(findings, steps=[Step(shared, "magic-constant"), *findings.steps])


def _solve_in_time(puzzle: Puzzle, wishes: Wishes) -> Solution:
    def checked() -> Solution:
        return solution_of(puzzle, rechecked(puzzle, _findings(puzzle, wishes), wishes), wishes.keep)

    try:
        return wishes.deadline.run(checked)
    except TimeUpError:
        findings = Findings.undecided(puzzle, Unfinished.TIME_UP)
    except TooHardError as error:
        findings = Findings.undecided(puzzle, error.reason)
    return solution_of(puzzle, findings, wishes.keep)


def solve(
    grid: GridLike,
    kind: str | Iterable[str] = "magic",
    *,
    line_sum: object = None,
    ask: str | Iterable[str] = (),
    numbers: NumberSet | None = None,
    normal: bool = False,
    integers: bool = False,
    positive: bool = False,
    distinct: bool = False,
    nonnegative: bool = False,
    repeats: bool = False,
    modulus: int | str | None = None,
    where: str | Iterable[str] = (),
    over: str | None = None,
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
    deadline = Deadline(effort.timeout if patient else DEFAULT_TIMEOUT)
    read = read_grid(grid)
    limits.LINEAR_CELLS.require(read.shape.size)
    if limit is not None and limit < 0:
        raise InputError(f"--limit is a whole number from 0 up, got {limit}")
    if hint and modulus is not None:
        raise InputError("solve takes --hint or --modulus, not both: mod a prime it works by elimination, in one step")
    if over not in (None, "space", "normal"):
        raise InputError(f"solve works over space or normal, not {clip(str(over))}")
    conditions = read_conditions(
        normal=asks_for_normal(over, normal),
        numbers=numbers,
        repeats=repeats,
        integers=integers,
        positive=positive,
        nonnegative=nonnegative,
        distinct=distinct,
        modulus=modulus,
        where=where,
    )
    read = replace(read, decimals=decimals_of(read.decimals, numbers=numbers, line_sum=line_sum))
    puzzle = posed(read, conditions, kind, line_sum, product)
    puzzle = puzzle.asking([ask] if isinstance(ask, str) else list(ask))
    keep = limits.SOLUTIONS.most if limit is None else min(limit, limits.SOLUTIONS.most)
    solution = _solve_in_time(puzzle, Wishes(keep, count, deadline, effort))
    return hint_of(puzzle, solution) if hint and solution.status != "none" else solution
