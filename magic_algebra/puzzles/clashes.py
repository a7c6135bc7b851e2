"""Why the clues of a puzzle cannot all hold."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import InputError
from magic_algebra.core.facts import Step
from magic_algebra.core.forms import ONE, SUM, Form, Variable
from magic_algebra.core.values import Value, is_rational, is_zero
from magic_algebra.formats.expressions import Expression
from magic_algebra.linear.elimination import system
from magic_algebra.puzzles.algebra import Reduction, evaluate, reduction_of
from magic_algebra.puzzles.explaining import explain
from magic_algebra.puzzles.findings import Findings
from magic_algebra.puzzles.form_steps import explain_by_form
from magic_algebra.puzzles.letters import solve_letters
from magic_algebra.puzzles.reasons import (
    BrokenCondition,
    BrokenRelation,
    Clue,
    DisagreeingLines,
    Division,
    LettersClash,
    NoMethod,
    TooHardError,
    ZeroDenominators,
)
from magic_algebra.puzzles.statement import Answer, Puzzle, letters_in
from magic_algebra.puzzles.steps import LineTotal, assignments

__all__ = ["broken_condition", "no_solution", "zero_denominators"]


def zero_denominators(puzzle: Puzzle, cases: Iterable[Mapping[str, Value]]) -> ZeroDenominators:
    """Why the only values of the letters that would fit are no solution."""
    ways = tuple(Division(assignments(letters), puzzle.zero_denominator(letters)) for letters in cases)
    return ZeroDenominators(ways, puzzle.grid.decimals)


def broken_condition(puzzle: Puzzle, answer: Answer) -> BrokenCondition | None:
    """The first ``where`` that is not true of a body without letters, or that divides by zero there."""
    for formula in puzzle.filters:
        try:
            truth = Expression(str(formula), formula, puzzle.domain).at(answer.values())
        except (ZeroDivisionError, InputError):
            truth = 0
        if truth is None:
            raise TooHardError(NoMethod.CONDITION_ON_ROOTS)
        if not truth:
            return BrokenCondition(str(formula))
    return None


def _broken_relation(puzzle: Puzzle, reduction: Reduction) -> BrokenRelation | None:
    """The shortest relation that clues without letters break."""
    knowns, decimals, has_equations = puzzle.knowns, puzzle.grid.decimals, bool(puzzle.equations)
    for relation in reduction.relations:
        if not letters_in(knowns[v] for v in relation if v != ONE) and not is_zero(evaluate(relation, knowns)):
            clues = tuple(Clue(v, value) for v, value in knowns.items() if v in relation)
            whole = relation.primitive()
            left, right = (evaluate(side, knowns) for side in whole.sides())
            return BrokenRelation(puzzle.shape, puzzle.kinds, clues, whole, left, right, decimals, has_equations)
    return None


def _known_to_clash(puzzle: Puzzle, clues: Iterable[Variable], deadline: Deadline) -> bool:
    relations = reduction_of(puzzle, clues).relations
    try:
        cases = solve_letters([evaluate(relation, puzzle.knowns) for relation in relations], deadline)
    except TooHardError:
        return False
    return all(puzzle.zero_denominator(case) is not None for case in cases)


def _letters_clash(puzzle: Puzzle, reduction: Reduction, deadline: Deadline) -> LettersClash:
    clash = [v for v in puzzle.knowns if any(v in relation for relation in reduction.relations)]
    for variable in list(clash):
        rest = [other for other in clash if other != variable]
        if _known_to_clash(puzzle, rest, deadline):
            clash = rest
    return LettersClash(tuple(Clue(v, puzzle.knowns[v]) for v in clash), puzzle.grid.decimals)


def _line_totals(puzzle: Puzzle) -> list[LineTotal]:
    """The first line of given numbers for each sum that such lines have."""
    knowns = puzzle.knowns
    totals: dict[Value, LineTotal] = {}
    for line in system(puzzle.shape, puzzle.kinds):
        if line.form[SUM] == -1 and all(is_rational(knowns.get(cell)) for cell in line.cells):
            total = evaluate(line.form + Form.of(SUM), knowns)
            totals.setdefault(total, LineTotal(line.name, total, puzzle.grid.decimals))
    return list(totals.values())


def _least_clash(puzzle: Puzzle, reduction: Reduction, deadline: Deadline) -> BrokenRelation | LettersClash:
    """Clues that cannot all hold, of which none can be dropped."""
    return _broken_relation(puzzle, reduction) or _letters_clash(puzzle, reduction, deadline)


def no_solution(puzzle: Puzzle, reduction: Reduction, deadline: Deadline) -> Findings:
    """The findings for clues that contradict the line equations, with the steps to the contradiction."""
    clash = _least_clash(puzzle, reduction, deadline)
    culprits = tuple(clue.variable for clue in clash.clues)
    findings = replace(Findings.impossible(puzzle, clash), clash=culprits)
    if len(totals := _line_totals(puzzle)) > 1 and not puzzle.by_form:
        first, second = totals[:2]
        findings.reason = DisagreeingLines(first, second, clash)
        findings.steps = [Step(first, "line-sum"), Step(second, "line-sum")]
        return findings
    core = puzzle.without(set(puzzle.knowns) - set(culprits))
    if SUM not in culprits:
        core = replace(core, line_sum=None)
    if core.by_form and core.form:
        findings.steps = explain_by_form(core, core.form, [])
    else:
        findings.steps = explain(core, reduction_of(core), [])
    return findings
