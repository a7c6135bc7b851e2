"""The steps of a solution: which deductions to show, in what order, and with what values."""

from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice

from magic_algebra.checker.certificates import Term
from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import CheckError, InputError
from magic_algebra.core.facts import Step
from magic_algebra.core.forms import ONE, SUM, Form, Variable, name_of, ratio, variables_in
from magic_algebra.core.kinds import Equation
from magic_algebra.core.values import Value, is_zero, pretty, tidy
from magic_algebra.linear.certify import certify
from magic_algebra.puzzles.algebra import Reduction, evaluate, independent, reduction_of
from magic_algebra.puzzles.blanks import Blanked, blanked, fixes_no_letter
from magic_algebra.puzzles.deductions import CONDITION, Deductions, Relation, relations
from magic_algebra.puzzles.letters import solve_letters
from magic_algebra.puzzles.reasons import TooHardError
from magic_algebra.puzzles.statement import Letters, Puzzle, letters_in, put
from magic_algebra.puzzles.steps import Assignment, Closing, LetterValues, ValueFound, WrittenEquation

__all__ = ["deduce", "explain", "letters_to_keep", "outcome"]

_SIFTED_EQUATIONS = 12


def _usable(reduction: Reduction) -> list[Relation]:
    """The user's own equations, and the teacher's relations."""
    conditions = [Relation(CONDITION, form) for form in reduction.conditions]
    return [*conditions, *relations(reduction.shape, reduction.kinds)]


def deduce(reduction: Reduction, first: Sequence[Variable], simplest: bool) -> Deductions:
    """The teacher's deductions, with elimination for what is fixed but beyond them, ``first`` before the rest."""
    known = set(reduction.known)
    fixed = (v for v in (*first, SUM, *reduction.variables) if v not in known and reduction.fixes(v))
    eliminations = (Relation("elimination", (Form.of(v) - reduction.form(v)).primitive()) for v in fixed)
    return Deductions(_usable(reduction), [*reduction.known, ONE], eliminations, simplest)


def _recipes(puzzle: Puzzle, identities: Sequence[Form]) -> dict[Form, tuple[Term, ...]]:
    """For each identity, the weighted lines that add up to it."""
    if not identities:
        return {}
    conditions = [Equation(f"the condition {pretty(form.equation())}", form) for form in puzzle.equations]
    certificates = certify(puzzle.shape, puzzle.kinds, identities, conditions)
    recipes = {}
    for identity, certificate in zip(identities, certificates, strict=True):
        if certificate is None:
            raise CheckError("a step of an explanation does not follow from the lines")
        recipes[identity] = certificate.terms
    return recipes


@dataclass
class _Teller:
    """Gathers facts, each deduction once. ``names`` has the user's letters for blanks."""

    puzzle: Puzzle
    deductions: Deductions
    values: dict[Variable, Value]
    names: Mapping[Variable, str]
    told: list[ValueFound | WrittenEquation] = field(default_factory=list)
    done: set[Variable] = field(default_factory=set)

    def compute(self, variables: Sequence[Variable]) -> None:
        for variable in variables:
            form = self.deductions.relation(variable).form
            rest = Form.of(variable) * form[variable] - form
            self.values[variable] = evaluate(rest * ratio(1, form[variable]), self.values)

    def tell(self, targets: Sequence[Variable]) -> None:
        decimals = self.puzzle.grid.decimals
        for variable in self.deductions.route(targets):
            if variable not in self.done:
                self.done.add(variable)
                relation = self.deductions.relation(variable)
                values = tuple(self.values[v] for v in relation.form)
                self.told.append(ValueFound(relation, variable, values, self.names.get(variable), decimals))

    def tell_equation(self, relation: Relation) -> None:
        self.tell(list(relation.form))
        values = tuple(self.values[v] for v in relation.form)
        self.told.append(WrittenEquation(relation, values, self.puzzle.grid.decimals))

    def take_steps(self) -> list[Step]:
        """What was told since the last call. Eliminations get their certificates here, all in one go."""
        told, self.told = self.told, []
        recipes = _recipes(self.puzzle, [fact.relation.form for fact in told if fact.relation.rule == "elimination"])
        steps = []
        for fact in told:
            if fact.relation.rule == "elimination":
                fact = replace(fact, recipe=recipes[fact.relation.form])
            cell = fact.unknown if isinstance(fact, ValueFound) and isinstance(fact.unknown, tuple) else None
            steps.append(Step(fact, fact.relation.rule, cell))
        return steps


def _equations(teller: _Teller, reduction: Reduction) -> list[Relation]:
    """The cheapest fully known relations that together say all that the givens must satisfy."""
    deductions = teller.deductions
    known = [r for r in _usable(reduction) if all(v in deductions for v in r.form)]
    known.sort(key=lambda relation: len(deductions.needs(relation.form)))
    known += [Relation("elimination", form.primitive()) for form in reduction.relations]
    residues = (evaluate(relation.form, teller.values) for relation in known)
    places = independent(0 if is_zero(residue) else residue for residue in residues)
    return [known[place] for place in islice(places, len(reduction.relations))]


def _wanted(teller: _Teller, targets: Sequence[Variable]) -> list[Value] | None:
    """What is asked, in terms of the letters as typed; None unless the deductions reach all of it."""
    asks = teller.puzzle.asks
    if not asks or any(ask.is_deferred for ask in asks) or not all(v in teller.deductions for v in targets):
        return None
    values = {teller.names.get(v) or name_of(v): teller.values[v] for v in targets}
    values |= {name_of(v): teller.values[v] for v in targets}
    return [put(ask.expression, values) for ask in asks]


def _cases_from(teller: _Teller, equations: Sequence[Relation], free: Container[str]) -> Sequence[Letters]:
    residues = [evaluate(relation.form, teller.values) for relation in equations]
    cases = solve_letters(residues, Deadline(None), free)
    return [case for case in cases if teller.puzzle.zero_denominator(case) is None]


def _needed(
    teller: _Teller, equations: list[Relation], cases: Sequence[Letters], wanted: Sequence[Value]
) -> tuple[list[Relation], Sequence[Letters]]:
    """The equations without those that the answer can do without, and what the others say of the letters."""

    def answers(ways: Sequence[Letters]) -> set[tuple[Value, ...]]:
        return {tuple(put(value, way) for value in wanted) for way in ways}

    if answers([{}]) == answers(cases):
        return [], [{}]
    if not 1 < len(equations) <= _SIFTED_EQUATIONS:
        return equations, cases
    free = teller.puzzle.letters.difference(*cases)
    for spare in equations[::-1]:
        rest = [relation for relation in equations if relation is not spare]
        with suppress(TooHardError, InputError):
            fewer = _cases_from(teller, rest, free)
            if answers(fewer) == answers(cases):
                equations, cases = rest, fewer
    return equations, cases


def outcome(puzzle: Puzzle, cases: Sequence[Letters]) -> Step:
    """What follows from the equations that were written down."""
    rule = "letters" if puzzle.letters else "contradiction"
    if not cases:
        return Step(Closing.NO_REAL_VALUES if puzzle.letters else Closing.FALSE_EQUATION, rule)
    ways = tuple(tuple(Assignment(name, tidy(value)) for name, value in case.items()) for case in cases)
    return Step(LetterValues(ways, puzzle.grid.decimals), rule)


def _letter_steps(
    teller: _Teller, reduction: Reduction, cases: Sequence[Letters], targets: Sequence[Variable] | None
) -> list[Step]:
    """The equations for the letters, and what they give. With ``targets``, only those that the asks need."""
    equations = _equations(teller, reduction)
    with suppress(InputError):  # an ask that divides by zero is reported with the answers
        if cases and targets is not None and (wanted := _wanted(teller, targets)) is not None:
            equations, cases = _needed(teller, equations, cases, wanted)
    if fixes_no_letter(cases):
        return []
    for relation in equations:
        teller.tell_equation(relation)
    steps = [*teller.take_steps(), outcome(teller.puzzle, cases)]
    if len(cases) == 1:
        teller.values = {variable: put(value, cases[0]) for variable, value in teller.values.items()}
    return steps


def explain(
    puzzle: Puzzle,
    reduction: Reduction,
    cases: Sequence[Letters],
    simplest: bool = False,
    goals: Sequence[Variable] | None = None,
) -> list[Step]:
    """Just the steps that lead to what is asked and to the ``goals``, by the shortest route. Letters are fixed first.

    ``cases`` are the values that the letters can have; with none, the steps lead to the contradiction.
    With ``simplest``, or where nothing is asked and every cell needs its step anyway, the simplest rules go first.
    """
    problem = blanked(puzzle, cases)
    if problem.puzzle.knowns.keys() != puzzle.knowns.keys():
        reduction = reduction_of(problem.puzzle)
    wants_all = goals is None and not puzzle.asks
    targets = [*(goals or ()), *problem.targets]
    deductions = deduce(reduction, targets, simplest or wants_all)
    teller = _Teller(problem.puzzle, deductions, {**problem.puzzle.knowns, ONE: 1}, problem.names)
    teller.compute(deductions.route(reduction.variables))
    steps: list[Step] = []
    if not fixes_no_letter(problem.cases):
        steps = _letter_steps(teller, reduction, problem.cases, None if goals else targets)
    if cases:
        teller.tell(reduction.variables if wants_all else targets)
    return steps + teller.take_steps()


def letters_to_keep(puzzle: Puzzle, reduction: Reduction) -> set[str]:
    """The letters in terms of which a teacher would give the asked cells, where the letters are tied together.

    A full line that crosses the line of such a cell is the plainest way to it.
    """
    if len(puzzle.letters) < 2 or not reduction.relations or not puzzle.asks:
        return set()
    sought: dict[Variable, str] = {c: name for c, name in puzzle.lone_letters.items() if name in puzzle.sought_letters}
    if sought:
        puzzle = puzzle.without(sought)
        reduction = reduction_of(puzzle)
    targets = [v for v in Blanked(puzzle, (), sought).targets if v not in puzzle.knowns]
    deductions = deduce(reduction, targets, simplest=False)
    crossings = [relation.form for relation in _usable(reduction) if relation.rule == "crossing"]
    used: set[Variable] = set()
    for target in targets:
        direct = [form for form in crossings if form.keys() - puzzle.knowns.keys() == {target}]
        route = [deductions.relation(variable).form for variable in deductions.route([target])]
        used.update(variables_in(direct[:1] or route))
    return letters_in(value for variable, value in puzzle.knowns.items() if variable in used)
