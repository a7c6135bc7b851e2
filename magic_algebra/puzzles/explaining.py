"""The steps of a solution: which deductions to show, in what order, and with what values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from sympy import S

from magic_algebra.checker.certificates import Term
from magic_algebra.core.errors import CheckError
from magic_algebra.core.facts import Step
from magic_algebra.core.forms import ONE, SUM, Form, Variable, ratio
from magic_algebra.core.kinds import Equation
from magic_algebra.core.values import Value, is_rational, is_zero, pretty, tidy
from magic_algebra.linear.certify import certify
from magic_algebra.linear.elimination import eliminate
from magic_algebra.puzzles.algebra import Reduction, evaluate, reduction_of
from magic_algebra.puzzles.deductions import CONDITION, Deductions, Relation, relations
from magic_algebra.puzzles.statement import Puzzle, letters_in, put
from magic_algebra.puzzles.steps import Assignment, Closing, LetterValues, ValueFound, WrittenEquation

__all__ = ["deduce", "explain"]

Letters = Mapping[str, Value]


def _usable(reduction: Reduction) -> list[Relation]:
    """The user's own equations, and the teacher's relations."""
    conditions = [Relation(CONDITION, form) for form in reduction.conditions]
    return [*conditions, *relations(reduction.shape, reduction.kinds)]


def deduce(reduction: Reduction, first: Sequence[Variable], simplest: bool) -> Deductions:
    """The teacher's deductions, with elimination for what is fixed but beyond them, ``first`` before the rest."""
    known = {*reduction.known, ONE}
    fixed = (v for v in (*first, SUM, *reduction.variables) if v not in known and known.issuperset(reduction.form(v)))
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
        left, right = (evaluate(side, self.values) for side in relation.form.sides())
        self.told.append(WrittenEquation(relation, left, right, self.puzzle.grid.decimals))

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


def _monomials(value: Value) -> Form:
    terms = (S.One * value).as_coefficients_dict().items()
    return Form((ONE if part == 1 else str(part), ratio(int(w.p), int(w.q))) for part, w in terms)


def _equations(teller: _Teller, reduction: Reduction) -> list[Relation]:
    """The cheapest fully known relations that together say all that the givens must satisfy."""
    deductions = teller.deductions
    known = [r for r in _usable(reduction) if all(v in deductions for v in r.form)]
    known.sort(key=lambda relation: len(deductions.needs(relation.form)))
    chosen: list[Relation] = []
    residues: list[Form] = []
    for relation in known + [Relation("elimination", form.primitive()) for form in reduction.relations]:
        residue = evaluate(relation.form, teller.values)
        if is_zero(residue):
            continue
        trial = [*residues, _monomials(residue)]
        solved = eliminate(trial, sorted({str(v) for form in trial for v in form} - {ONE}))
        says_something_new = len(solved) == len(trial)
        if says_something_new:
            chosen.append(relation)
            residues = trial
        if ONE in solved:
            break
    return chosen


def _named_blanks(puzzle: Puzzle, letters: Letters) -> dict[Variable, str]:
    """A letter that stands alone in one cell and comes out as a number is a blank with a name."""
    return {
        cell: name
        for cell, name in puzzle.lone_letters.items()
        if getattr(puzzle.knowns[cell], "is_Symbol", False) and is_rational(letters.get(name))
    }


def _targets(puzzle: Puzzle, names: Mapping[Variable, str]) -> list[Variable]:
    """The cells, and perhaps the line sum, that the asks depend on."""
    asked = letters_in(ask.expression for ask in puzzle.asks)
    targets: list[Variable] = [cell for ask in puzzle.asks for cell in ask.cells]
    targets += [cell for cell, name in names.items() if name in asked]
    if SUM in asked:
        targets.append(SUM)
    return targets


def _outcome(puzzle: Puzzle, cases: Sequence[Letters]) -> Step:
    """What follows from the equations that were written down."""
    rule = "letters" if puzzle.letters else "contradiction"
    if not cases:
        return Step(Closing.NO_REAL_VALUES if puzzle.letters else Closing.FALSE_EQUATION, rule)
    ways = tuple(tuple(Assignment(name, tidy(value)) for name, value in case.items()) for case in cases)
    return Step(LetterValues(ways, puzzle.grid.decimals), rule)


def explain(puzzle: Puzzle, reduction: Reduction, cases: Sequence[Letters], simplest: bool = False) -> list[Step]:
    """The steps that fix the letters, then just those that lead to what is asked, by the shortest route.

    ``cases`` are the values that the letters can have; with none, the steps lead to the contradiction.
    With ``simplest``, or where nothing is asked and every cell needs its step anyway, the simplest rules go first.
    """
    names = _named_blanks(puzzle, cases[0]) if len(cases) == 1 else {}
    if names:
        puzzle = puzzle.without(names)
        cases = [{name: value for name, value in cases[0].items() if name not in names.values()}]
        reduction = reduction_of(puzzle)
    targets = _targets(puzzle, names)
    deductions = deduce(reduction, targets, simplest or not puzzle.asks)
    teller = _Teller(puzzle, deductions, {**puzzle.knowns, ONE: 1}, names)
    teller.compute(deductions.route(reduction.variables))
    steps: list[Step] = []
    if list(cases) != [{}]:
        for relation in _equations(teller, reduction):
            teller.tell_equation(relation)
        steps = [*teller.take_steps(), _outcome(puzzle, cases)]
        if len(cases) == 1:
            teller.values = {variable: put(value, cases[0]) for variable, value in teller.values.items()}
    if cases:
        teller.tell(targets if puzzle.asks else reduction.variables)
    return steps + teller.take_steps()
