"""The steps of a solution, in words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sympy import S

from magic_algebra.checker.wording import recipe_text, with_article
from magic_algebra.core.facts import Step, written
from magic_algebra.core.forms import ONE, SUM, Form, Variable, ratio
from magic_algebra.core.values import Value, is_rational, is_zero, listing, plural, pretty, sentence, tidy
from magic_algebra.linear.certify import certify
from magic_algebra.linear.elimination import eliminate
from magic_algebra.puzzles.algebra import Reduction, evaluate, reduce
from magic_algebra.puzzles.deductions import Deductions, Relation, relations
from magic_algebra.puzzles.statement import Puzzle, letters_in, put

__all__ = ["deduce", "explain", "free_step"]

_LEMMAS = {
    "lemma-1": "The line sum is three times the centre (Lemma 1)",
    "lemma-2": "A corner is the mean of the two cells next to the opposite corner (Lemma 2)",
    "lemma-3": "The centre is the mean of the ends of a line through it (Lemma 3)",
}
_SPELLED_TERMS = 12


def deduce(reduction: Reduction, first: Sequence[Variable], simplest: bool) -> Deductions:
    """The teacher's deductions, with elimination for what is fixed but beyond them, ``first`` before the rest."""
    known = set(reduction.known)
    fixed = (v for v in (*first, SUM, *reduction.variables) if v not in known and known.issuperset(reduction.form(v)))
    eliminations = (Relation("elimination", (Form.of(v) - reduction.form(v)).primitive()) for v in fixed)
    return Deductions(relations(reduction.shape, reduction.kinds), reduction.known, eliminations, simplest)


def _monomials(value: Value) -> Form:
    terms = (S.One * value).as_coefficients_dict().items()
    return Form((ONE if part == 1 else str(part), ratio(int(w.p), int(w.q))) for part, w in terms)


@dataclass
class _Teller:
    puzzle: Puzzle
    deductions: Deductions
    values: dict[Variable, Value]
    names: Mapping[Variable, str]
    told: list[tuple[Relation, Variable | None, str]] = field(default_factory=list)
    done: set[Variable] = field(default_factory=set)

    def _text(self, value: Value) -> str:
        return pretty(value, self.puzzle.grid.decimals)

    def _working(self, form: Form) -> str:
        """The form with its values written in, such as ``90 - 50 - (-30)``."""
        parts: list[str] = []
        for variable, weight in sorted(
            form.items(), key=lambda term: (term[1] < 0, term[0] != SUM, isinstance(term[0], tuple) and term[0])
        ):
            text = self._text(self.values[variable])
            plain = text.replace(".", "").isalnum() or (
                not parts and weight == 1 and is_rational(self.values[variable])
            )
            times = "" if abs(weight) == 1 else f"{abs(weight)} * "
            parts.append(f"{'-' if weight < 0 else '+'} {times}{text if plain else f'({text})'}")
        return " ".join(parts).removeprefix("+ ") or "0"

    def compute(self, variables: Sequence[Variable]) -> None:
        for variable in variables:
            form = self.deductions.relation(variable).form
            self.values[variable] = evaluate(
                (Form.of(variable) * form[variable] - form) * ratio(1, form[variable]), self.values
            )

    def tell(self, targets: Sequence[Variable]) -> None:
        for variable in self.deductions.route(targets):
            if variable not in self.done:
                self.done.add(variable)
                relation = self.deductions.relation(variable)
                form = relation.form.primitive() * (1 if relation.form[variable] > 0 else -1)
                rest, divisor = Form.of(variable) * form[variable] - form, form[variable]
                working = self._working(rest) if len(rest) <= 2 * _SPELLED_TERMS else ""
                if working and divisor != 1:
                    working = f"({working})/{divisor}" if " " in working else f"{working}/{divisor}"
                sides = [
                    Form.of(variable).text(self.names),
                    working,
                    self._text(self.values[variable]),
                ]
                self.told.append((relation, variable, " = ".join(dict.fromkeys(filter(None, sides)))))

    def tell_equation(self, relation: Relation) -> None:
        self.tell(list(relation.form))
        sides = (self._text(evaluate(side, self.values)) for side in relation.form.sides())
        self.told.append((relation, None, " = ".join(sides)))

    def steps(self) -> list[Step]:
        """Put what was told into words; eliminations get their certificates here, all in one go."""
        hard = [relation.form for relation, _, _ in self.told if relation.rule == "elimination"]
        proofs = dict(zip(hard, certify(self.puzzle.shape, self.puzzle.kinds, hard), strict=True)) if hard else {}
        steps = []
        for relation, variable, working in self.told:
            lines = [with_article(line) for line in relation.lines]
            if relation.rule == "line-sum":
                share = -relation.form[SUM]
                state = "is full" if variable == SUM else "has one gap" if variable else "must add up to S too"
                opening = f"{lines[0]} " + (state if share == 1 else f"adds up to {pretty(str(share * Form.of(SUM)))}")
            elif relation.rule == "crossing":
                opening = f"{listing(lines)} have the same sum, and the cell that they share cancels"
            elif proof := proofs.get(relation.form):
                few = len(proof.terms) <= _SPELLED_TERMS
                opening = "by elimination, " + (
                    recipe_text(proof.terms) if few else f"combine {len(proof.terms)} lines"
                )
                opening += (
                    f", to get {pretty(relation.form.equation())}" if len(relation.form) <= _SPELLED_TERMS else ""
                )
            else:
                opening = _LEMMAS.get(relation.rule, "")
            cell = variable if isinstance(variable, tuple) else None
            steps.append(written(f"{sentence(opening)}: {working}.", relation.rule, cell=cell))
        self.told = []
        return steps


def _equations(teller: _Teller, reduction: Reduction) -> list[Relation]:
    """The cheapest fully known relations that together say all that the givens must satisfy."""
    deductions = teller.deductions
    known = [r for r in relations(reduction.shape, reduction.kinds) if all(v in deductions for v in r.form)]
    known.sort(key=lambda relation: len(deductions.needs(relation.form)))
    chosen, forms = list[Relation](), list[Form]()
    for relation in known + [Relation("elimination", form.primitive()) for form in reduction.relations]:
        if not is_zero(residue := evaluate(relation.form, teller.values)):
            trial = [*forms, _monomials(residue)]
            solved = eliminate(trial, sorted({str(v) for form in trial for v in form} - {ONE}))
            if len(solved) == len(trial):
                chosen, forms = [*chosen, relation], trial
            if ONE in solved:
                break
    return chosen


def explain(
    puzzle: Puzzle, reduction: Reduction, cases: Sequence[Mapping[str, Value]], simplest: bool = False
) -> list[Step]:
    """The steps that fix the letters, then just those that lead to what is asked, by the shortest route.

    With ``simplest``, or where nothing is asked and every cell needs its step anyway, the simplest rules go first.
    """
    names: dict[Variable, str] = {}
    if len(cases) == 1:  # a letter that stands alone in one cell and comes out as a number is a blank with a name
        lone = puzzle.lone_letters
        names = {
            c: x for c, x in lone.items() if str(puzzle.knowns[c]) == x and x in cases[0] and is_rational(cases[0][x])
        }
        puzzle, cases = puzzle.without(names), [{x: value for x, value in cases[0].items() if x not in names.values()}]
        reduction = reduce(puzzle.shape, puzzle.kinds, puzzle.knowns) if names else reduction
    asked = letters_in(ask.expression for ask in puzzle.asks)
    targets: list[Variable] = [cell for ask in puzzle.asks for cell in ask.cells]
    targets += [cell for cell, name in names.items() if name in asked] + [SUM] * (SUM in asked)
    deductions = deduce(reduction, targets, simplest or not puzzle.asks)
    everything = deductions.route(reduction.variables)
    teller, steps = _Teller(puzzle, deductions, dict(puzzle.knowns), names), list[Step]()
    teller.compute(everything)
    if list(cases) != [{}]:
        for relation in _equations(teller, reduction):
            teller.tell_equation(relation)
        steps = teller.steps()
        outcomes = [
            listing(f"{name} = {pretty(tidy(x), puzzle.grid.decimals)}" for name, x in case.items()) for case in cases
        ]
        text = (
            f"So {', or '.join(outcomes)}."
            if cases
            else "No real values satisfy that."
            if puzzle.letters
            else "That is false."
        )
        steps.append(written(text, "letters" if puzzle.letters else "contradiction"))
        if len(cases) == 1:
            teller.values = {variable: put(value, cases[0]) for variable, value in teller.values.items()}
    if cases:
        teller.tell(targets if puzzle.asks else reduction.variables)
    return steps + teller.steps()


def free_step(parameters: Sequence[str]) -> Step:
    """The closing step for a family."""
    names = (
        listing(parameters)
        if len(parameters) <= _SPELLED_TERMS
        else f"{parameters[0]}, {parameters[1]}, ..., {parameters[-1]}"
    )
    return written(f"Elimination leaves {plural(len(parameters), 'value')} free to choose: {names}.", "elimination")
