"""Solving by Corollary 2.4: find M, A and B from the givens, and put them into the form (13)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

from sympy import S, Symbol

from magic_algebra.core.facts import Fact, Step
from magic_algebra.core.forms import Form, Variable, ratio
from magic_algebra.core.kinds import equations
from magic_algebra.core.values import Decimals, Value, is_zero, tidy
from magic_algebra.puzzles.algebra import evaluate, independent, reduction_of
from magic_algebra.puzzles.blanks import Blanked, blanked, fixes_no_letter
from magic_algebra.puzzles.explaining import outcome
from magic_algebra.puzzles.general_form import FormNames, written_out
from magic_algebra.puzzles.statement import Letters, Puzzle, letters_in, put
from magic_algebra.puzzles.steps import Assignment

__all__ = ["Combined", "Comparison", "FormCompared", "FormFilled", "Substituted", "Updated", "explain_by_form"]

RULE = "form"


class Comparison(NamedTuple):
    """What a clue says of M, A and B. ``source`` is its cell or the line sum, and None for a kind or a condition."""

    left: Form
    right: Value
    source: Variable | None = None


@dataclass(frozen=True)
class FormCompared(Fact):
    """The form (13), and the equations that come from holding it beside the clues."""

    names: FormNames
    comparisons: tuple[Comparison, ...]
    decimals: Decimals


@dataclass(frozen=True)
class Substituted(Fact):
    """What is ``known`` goes into an equation, whose left side becomes ``left``. That may give a parameter."""

    comparison: Comparison
    known: tuple[Assignment, ...]
    left: Value
    found: Assignment | None
    decimals: Decimals


@dataclass(frozen=True)
class Combined(Fact):
    """The ``first`` equation plus ``sign`` times the ``second`` is one that holds a single parameter."""

    first: Comparison
    second: Comparison
    sign: int
    result: Comparison
    found: Assignment
    decimals: Decimals


@dataclass(frozen=True)
class Updated(Fact):
    """A parameter that was just found goes into the value of an earlier one."""

    found: Assignment
    before: Assignment
    after: Assignment
    decimals: Decimals


@dataclass(frozen=True)
class FormFilled(Fact):
    """The parameters go into (13): into one cell or the line sum, or into all cells if there is no ``target``.

    One that is still open has itself for its value. ``name`` is the user's letter for the target, if it has one.
    """

    names: FormNames
    values: tuple[Value, ...]
    still_open: tuple[str, ...]
    decimals: Decimals
    target: Variable | None = None
    name: str | None = None
    result: Value | None = None


def _comparisons(puzzle: Puzzle, names: FormNames) -> list[Comparison]:
    """An equation for each clue, and one for each condition, or line of a further kind, that says something new."""
    forms = written_out(names)
    found = [Comparison(forms[variable], value, variable) for variable, value in puzzle.knowns.items()]
    lines = [line.form for line in equations(puzzle.shape, puzzle.kinds)]
    further = [form.substitute(forms) for form in (*puzzle.equations, *lines)]
    for place in independent(further):
        form = further[place]
        if next(iter(form.values())) < 0:
            form = -form
        found.append(Comparison(form - form.constant, -form.constant))
    return found


class _Solver:
    """Solves the comparisons as at school, and keeps a fact for each move."""

    def __init__(self, names: FormNames, comparisons: Sequence[Comparison], puzzle: Puzzle) -> None:
        self._decimals = puzzle.grid.decimals
        self.left_over = list(comparisons)
        self.values: dict[Variable, Value] = {name: Symbol(name) for name in names}
        # A parameter that the user's letters share is known from the start: it is that letter.
        self.still_open = [name for name in names if name not in puzzle.letters]
        self._open_parts = {name: Form.of(name) if name in self.still_open else Form() for name in names}
        self.facts: list[Fact] = []

    def _unknowns(self, comparison: Comparison) -> Form:
        """The part of its left side that is still open."""
        return comparison.left.substitute(self._open_parts)

    def residue(self, comparison: Comparison) -> Value:
        """Its left side less its right side."""
        return tidy(evaluate(comparison.left, self.values) - comparison.right)

    def _solution(self, comparison: Comparison) -> Assignment:
        """The equation, solved for B, or else A, or else M. So M is the last to be chosen freely."""
        unknowns = self._unknowns(comparison)
        name = next(name for name in reversed(self.still_open) if name in unknowns)
        return Assignment(name, tidy(Symbol(name) - S.One * self.residue(comparison) / unknowns[name]))

    def substituted(self, comparison: Comparison, found: Assignment | None = None) -> Substituted:
        """The comparison with all that is known put in."""
        known = (Assignment(str(name), self.values[name]) for name in comparison.left)
        changing = tuple(x for x in known if x.value != Symbol(x.name))
        return Substituted(comparison, changing, evaluate(comparison.left, self.values), found, self._decimals)

    def _accept(self, comparison: Comparison, found: Assignment) -> None:
        unknowns = self._unknowns(comparison)
        open_part = {found.name: Form.of(found.name) - unknowns * ratio(1, unknowns[found.name])}
        for name, part in self._open_parts.items():
            before, after = self.values[name], put(self.values[name], {found.name: found.value})
            if name != found.name and found.name in part:
                self.facts.append(Updated(found, Assignment(name, before), Assignment(name, after), self._decimals))
            self.values[name], self._open_parts[name] = after, part.substitute(open_part)
        self.still_open.remove(found.name)

    def _pairs(self) -> Iterator[Combined]:
        """Each two equations whose sum or difference holds nothing but one open parameter."""
        for one, other in combinations(self.left_over, 2):
            for first, second, sign in ((one, other, 1), (other, one, -1), (one, other, -1)):
                result = Comparison(first.left + sign * second.left, tidy(first.right + sign * second.right))
                if len(result.left) == 1 and all(v in self.still_open and w > 0 for v, w in result.left.items()):
                    yield Combined(first, second, sign, result, self._solution(result), self._decimals)

    @staticmethod
    def _effort(pair: Combined) -> tuple[int, bool]:
        """Numbers are easier than letters, and adding is easier than subtracting."""
        return len(letters_in([pair.first.right, pair.second.right])), pair.sign < 0

    def _move(self) -> bool:
        """Find one more parameter, in the plainest way; False if the equations fix no other."""
        useful = [comparison for comparison in self.left_over if self._unknowns(comparison)]
        if not useful:
            return False
        best = min(useful, key=lambda x: (len(self._unknowns(x)), len(letters_in([x.right])), len(x.left)))
        pairs = self._pairs() if len(self._unknowns(best)) > 1 else ()
        pair = min(pairs, key=self._effort, default=None)
        if pair is None:
            found = self._solution(best)
            self.facts.append(self.substituted(best, found))
            self.left_over.remove(best)
            self._accept(best, found)
        else:
            self.facts.append(pair)
            self.left_over.remove(max(pair.first, pair.second, key=lambda x: len(x.left)))
            self._accept(pair.result, pair.found)
        return True

    def solve(self) -> None:
        """Find all that can be found. The equations that are left over then speak of the clues alone."""
        while self._move():
            pass


def _needs_the_letters(problem: Blanked, solver: _Solver) -> bool:
    """Do the equations that are left over bear on what is asked?"""
    puzzle, cases = problem.puzzle, problem.cases
    if not cases or not puzzle.asks:
        return not fixes_no_letter(cases)
    used = letters_in([*solver.values.values(), *(ask.expression for ask in puzzle.asks)])
    return any(name in used for case in cases for name in case)


def _checks(solver: _Solver) -> list[Substituted]:
    """The equations that are left over and do not hold by themselves, up to the first contradiction."""
    failing = [comparison for comparison in solver.left_over if not is_zero(solver.residue(comparison))]
    return [solver.substituted(failing[place]) for place in independent(map(solver.residue, failing))]


def _fillings(problem: Blanked, names: FormNames, solver: _Solver) -> list[Step]:
    puzzle, decimals = problem.puzzle, problem.puzzle.grid.decimals
    letters = problem.cases[0] if len(problem.cases) == 1 else {}
    values: dict[Variable, Value] = {name: put(solver.values[name], letters) for name in names}
    in_order, still_open = tuple(values.values()), tuple(solver.still_open)
    if not puzzle.asks:
        return [Step(FormFilled(names, in_order, still_open, decimals), RULE)]
    steps = []
    parameters = set(names) - puzzle.letters - set(problem.names.values())  # asked for these, nothing is put in
    further = replace(puzzle, asks=tuple(ask for ask in puzzle.asks if ask.what.strip() not in parameters))
    for target in Blanked(further, problem.cases, problem.names).targets:
        if target not in puzzle.knowns:
            result = evaluate(written_out(names)[target], values)
            fact = FormFilled(names, in_order, still_open, decimals, target, problem.names.get(target), result)
            steps.append(Step(fact, RULE, target if isinstance(target, tuple) else None))
    return steps


def _without_needless_letters(problem: Blanked) -> Blanked:
    """The puzzle without the letters that stand in one cell only, if the other clues fix what is asked."""
    puzzle, targets = problem.puzzle, problem.targets
    asked = letters_in(ask.expression for ask in puzzle.asks)
    needless = [cell for cell, name in puzzle.lone_letters.items() if name not in asked and cell not in targets]
    if not needless or not targets or not fixes_no_letter(problem.cases):
        return problem
    plainer = puzzle.without(needless)
    is_enough = all(map(reduction_of(plainer).fixes, targets))
    return problem._replace(puzzle=plainer) if is_enough else problem


def explain_by_form(puzzle: Puzzle, names: FormNames, cases: Sequence[Letters]) -> list[Step]:
    """The steps from the clues to M, A and B, and on to what is asked. With no ``cases``, to the contradiction."""
    problem = _without_needless_letters(blanked(puzzle, cases))
    comparisons = _comparisons(problem.puzzle, names)
    solver = _Solver(names, comparisons, problem.puzzle)
    solver.solve()
    facts = [FormCompared(names, tuple(comparisons), puzzle.grid.decimals), *solver.facts]
    steps = [Step(fact, RULE) for fact in facts]
    if _needs_the_letters(problem, solver):
        steps += [Step(check, RULE) for check in _checks(solver)]
        steps.append(outcome(problem.puzzle, problem.cases))
    return [*steps, *_fillings(problem, names, solver)] if cases else steps
