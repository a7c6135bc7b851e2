"""Completing a grid: algebra first, then a search where conditions call for one."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from magic_algebra.core import limits
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.errors import InputError, clip
from magic_algebra.core.facts import Step
from magic_algebra.core.forms import SUM, Rational, Variable, ratio
from magic_algebra.core.shapes import CENTRE, SQUARE, Cell
from magic_algebra.core.values import Value, is_rational
from magic_algebra.formats.conditions import asks_for_normal, read_conditions
from magic_algebra.formats.numbers import NumberSet, decimals_of
from magic_algebra.formats.reading import GridLike, read_grid
from magic_algebra.jobs.runner import Effort
from magic_algebra.linear.obstacles import EqualCells, MisfitCell, cell_obstacle
from magic_algebra.puzzles.algebra import Reduction, evaluate, givens_fix_sum, reduction_of
from magic_algebra.puzzles.asks import Ask, read_ask
from magic_algebra.puzzles.cases import linear_case
from magic_algebra.puzzles.clashes import broken_condition, no_solution, zero_denominators
from magic_algebra.puzzles.explaining import deduce, explain, letters_to_keep
from magic_algebra.puzzles.families import easiest_member, general_answer, parameters_of
from magic_algebra.puzzles.findings import Findings, Possible, Wishes, merge
from magic_algebra.puzzles.form_steps import explain_by_form
from magic_algebra.puzzles.letters import solve_letters
from magic_algebra.puzzles.modular import solve_residues
from magic_algebra.puzzles.placing import Placing, counted_out
from magic_algebra.puzzles.posing import posed, with_method
from magic_algebra.puzzles.probes import with_solver_values
from magic_algebra.puzzles.products import solve_products
from magic_algebra.puzzles.reasons import Impossible, OtherSum, TooHardError, Unfinished
from magic_algebra.puzzles.searching import search
from magic_algebra.puzzles.solutions import hint_of, rechecked, solution_of
from magic_algebra.puzzles.statement import Answer, Letters, Puzzle, Solution, letters_in, put
from magic_algebra.puzzles.steps import FreeValues, SharedTotal
from magic_algebra.puzzles.unbounded import solve_unbounded

__all__ = ["DEFAULT_TIMEOUT", "solve"]

DEFAULT_TIMEOUT = 60


def _shared_total(puzzle: Puzzle, line_sum: Rational) -> SharedTotal:
    """How the line sum is found where every number must be used."""
    rows = puzzle.shape.size // puzzle.shape.order
    return SharedTotal(ratio(line_sum * rows), rows, line_sum, puzzle.grid.decimals)


def _other_sum(puzzle: Puzzle, general: Answer) -> OtherSum | None:
    """That the clues have another line sum than the numbers. A given that does not fit is the plainer reason."""
    needed, found = puzzle.domain.line_sum, general.line_sum
    if needed is None or not is_rational(found) or found == needed:
        return None
    givens = [x for x in puzzle.grid.givens.values() if is_rational(x)]
    return OtherSum(_shared_total(puzzle, needed), found) if puzzle.domain.admits(givens) else None


def _obstacle(puzzle: Puzzle, reduction: Reduction, general: Answer) -> MisfitCell | EqualCells | None:
    """Why the cells that algebra fixes already break a condition.

    Givens are looked at first. In a square of order 3, the centre is next, then the cells that take the fewest steps.
    """
    values: dict[Cell, Value] = dict(zip(puzzle.shape.cells(), general.body.values(), strict=True))
    order = list(values)
    if puzzle.shape == SQUARE:
        deductions = deduce(reduction, (), simplest=False)
        order.sort(key=lambda cell: (cell != CENTRE, len(deductions.route([cell]))))
    order.sort(key=lambda cell: cell not in puzzle.knowns)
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
    parameters = tuple(parameters_of(puzzle, reduction).values())
    values = [_possible(general, ask, parameters) for ask in puzzle.asks]
    if not parameters:
        return Findings([general], 1, values, evidence="symbolic")
    easiest = easiest_member(puzzle, reduction, general.letters)
    findings = Findings([general], None, values, parameters, easiest, evidence="symbolic")
    if (not puzzle.asks or None in values) and not puzzle.by_form:
        findings.steps = [Step(FreeValues(parameters), "elimination")]
    return findings


def _fixed_number(general: Answer, ask: Ask) -> Possible:
    """The value of an ask, if algebra makes it a plain number."""
    value = general.value_of(ask)
    return None if value is None or letters_in([value]) else {value}


def _is_deduced(puzzle: Puzzle, general: Answer) -> bool:
    """Is something asked, and does algebra alone answer all of it?"""
    asks = puzzle.asks
    return bool(asks) and all(not ask.is_deferred and _fixed_number(general, ask) for ask in asks)


def _by_an_engine(puzzle: Puzzle, reduction: Reduction, letters: Letters, general: Answer, wishes: Wishes) -> Findings:
    domain = puzzle.narrowed
    if not domain.has_conditions:
        return _by_algebra(puzzle, reduction, general)
    if other := _other_sum(puzzle, general):
        return replace(Findings.impossible(puzzle, other), rests_on=[SUM])
    if obstacle := _obstacle(puzzle, reduction, general):
        cells = [obstacle.cell] if isinstance(obstacle, MisfitCell) else [obstacle.first, obstacle.second]
        return replace(Findings.impossible(puzzle, obstacle), rests_on=cells)
    if not letters_in(general.body.values()):
        broken = broken_condition(puzzle, general)
        return Findings.impossible(puzzle, broken) if broken else _by_algebra(puzzle, reduction, general)
    case = linear_case(puzzle, letters)
    if domain.numbers is None:
        return solve_unbounded(case, wishes)
    placing = Placing(puzzle, general)
    if refuted := placing.refuted():
        return refuted
    found = search(case, (x for x in domain.numbers if not domain.misfit(x)), wishes)
    return found if _is_deduced(puzzle, general) else placing.explained(found)


def _solve_case(puzzle: Puzzle, reduction: Reduction, letters: Letters, wishes: Wishes, has_steps: bool) -> Findings:
    """What an engine finds. Where it leaves something that is asked open, algebra and then a solver may tell."""
    general = general_answer(puzzle, reduction, letters)
    findings = _by_an_engine(puzzle, reduction, letters, general, wishes)
    if has_steps and findings.answers and _is_deduced(puzzle, general):  # then the question needs no search
        findings.steps = [step for step in findings.steps if step.rule != "search"]
    if not findings.answers or None not in findings.values:
        return findings
    findings.values = [
        known or _fixed_number(general, ask) for ask, known in zip(puzzle.asks, findings.values, strict=True)
    ]
    if not puzzle.filters:  # with those, the solver was asked already
        with suppress(TooHardError):
            return with_solver_values(linear_case(puzzle, letters), findings, wishes)
    return findings


def _steps(
    puzzle: Puzzle, reduction: Reduction, cases: Sequence[Letters], goals: Sequence[Variable] | None = None
) -> list[Step]:
    """The steps to what is asked, and to the goals."""
    if puzzle.by_form and (names := puzzle.form):
        if goals == [SUM] and not puzzle.asks:  # with nothing asked, the form would fill in every cell, and not S
            puzzle = replace(puzzle, asks=(read_ask(SUM, puzzle.domain, (), {}),))
        return explain_by_form(puzzle, names, cases)
    return explain(puzzle, reduction, cases, goals=goals)


def _solve_lines(puzzle: Puzzle, wishes: Wishes) -> Findings:
    reduction = reduction_of(puzzle)
    if reduction.is_contradictory:
        return Findings.impossible(puzzle, Impossible.EQUATIONS_CLASH)
    residues = [evaluate(relation, puzzle.knowns) for relation in reduction.relations]
    roots = solve_letters(residues, wishes.deadline, letters_to_keep(puzzle, reduction), puzzle.sought_letters)
    if not roots:
        return no_solution(puzzle, reduction, wishes.deadline)
    cases = [letters for letters in roots if puzzle.zero_denominator(letters) is None]
    if not cases:
        return Findings.impossible(puzzle, zero_denominators(puzzle, roots))
    steps = _steps(puzzle, reduction, cases)  # first, as a search may use up the time
    findings = merge([_solve_case(puzzle, reduction, letters, wishes, bool(steps)) for letters in cases])
    if findings.rests_on is not None and len(cases) == 1:
        if findings.count == 0:
            steps = _steps(replace(puzzle, asks=()), reduction, cases, findings.rests_on)
        elif puzzle.asks and not puzzle.by_form:
            steps = _steps(puzzle, reduction, cases, findings.rests_on)
    return replace(findings, steps=steps + findings.steps)


def _findings(puzzle: Puzzle, wishes: Wishes) -> Findings:
    if puzzle.product:
        return solve_products(puzzle, wishes)
    if puzzle.domain.modulus is not None:
        return solve_residues(puzzle, puzzle.domain.modulus, wishes)
    line_sum = puzzle.domain.line_sum
    if line_sum is None or puzzle.line_sum is not None:
        return _solve_lines(puzzle, wishes)
    findings = None if puzzle.by_form else counted_out(puzzle, line_sum)
    if findings is None and givens_fix_sum(puzzle):
        return _solve_lines(puzzle, wishes)
    findings = findings or _solve_lines(replace(puzzle, line_sum=line_sum), wishes)
    return replace(findings, steps=[Step(_shared_total(puzzle, line_sum), "magic-constant"), *findings.steps])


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
    method: str = "lines",
) -> Solution:
    """Complete a grid exactly, with the steps that lead to what is asked.

    ``ask`` takes texts such as "x + y" or "a[1,2]", whose cells count from 1 as on the command line.
    ``limit`` is how many solutions a search keeps; None keeps all. ``count`` counts them. ``hint`` gives the
    next step and withholds the rest. With no timeout in ``effort``, a search for one solution gets a minute.
    The ``method`` "form" finds M, A and B, and puts them into the form (13) of Theorem 2.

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
    puzzle = with_method(posed(read, conditions, kind, line_sum, product), method)
    puzzle = puzzle.asking([ask] if isinstance(ask, str) else list(ask))
    keep = limits.SOLUTIONS.most if limit is None else min(limit, limits.SOLUTIONS.most)
    solution = _solve_in_time(puzzle, Wishes(keep, count, deadline, effort))
    return hint_of(puzzle, solution) if hint and solution.status != "none" else solution
