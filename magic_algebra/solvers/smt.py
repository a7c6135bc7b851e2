"""z3, for what our own certificates do not reach. Its "none" is a solver's word, and is labelled so."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from magic_algebra.checker.proofs import Holds
from magic_algebra.core.clock import Deadline
from magic_algebra.core.forms import SUM, Rational, Variable, ratio
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject
from magic_algebra.language.lowering import InexpressibleError, lower_parts
from magic_algebra.language.statements import Statement
from magic_algebra.language.terms import POSITIVE, ZERO, Apply, Signs
from magic_algebra.solvers.errors import UnfitError
from magic_algebra.solvers.formulas import Formulas
from magic_algebra.solvers.questions import Question, subject_at
from magic_algebra.solvers.smt_quotients import Late, LateDivision
from magic_algebra.solvers.smt_script import BOOL, INT, REAL, Script, numeral
from magic_algebra.solvers.z3_calls import reply_to

__all__ = ["Point", "point_for"]


@dataclass(frozen=True)
class Point:
    """A value for each cell, for S and for each letter. Unless ``is_exact``, some are irrational, and were rounded."""

    values: dict[Variable, Rational]
    is_exact: bool

    def subject(self, domain: Domain) -> Subject:
        """The body with these values."""
        return subject_at(self.values, domain)


class _Assertions(Formulas[Late, str]):
    """A question as a script."""

    def __init__(self, question: Question, deadline: Deadline) -> None:
        self.domain, self._deadline = question.domain, deadline
        self.script = Script(self.domain, INT if self.domain.integers or self.domain.numbers is not None else REAL)
        self._algebra = LateDivision(self.script, question.denominator)
        self._declare(question)
        for equation in self.domain.equations:
            self.script.require(self.script.has_sign(self._algebra.scaling.equation(equation.form), ZERO))
        for literal in (*question.value_facts(), *question.demands()):
            self.script.require(self.literal(literal))

    def _declare(self, question: Question) -> None:
        script = self.script
        for body in question.bodies:
            script.variables |= {cell: script.declare(script.cell_sort) for cell in body}
            names = [script.variables[cell].name for cell in body]
            if self.domain.distinct and len(names) > 1:
                script.require(script.define(BOOL, "distinct", *names))
            if question.numerators is not None:
                self._require_among(names, question.numerators)
        first_row = [script.variables[cell] for cell in question.bodies[0][: self.domain.shape.order]]
        # In whole numbers, an unknown for S leaves z3 with an equation that it cannot eliminate.
        script.variables[SUM] = script.joined("+", first_row) if script.cell_sort == INT else script.declare(REAL)
        script.variables |= {name: script.declare(REAL) for name in question.parameters}

    def _require_among(self, names: Sequence[str], numbers: Sequence[int]) -> None:
        members = set(numbers)
        firsts = [numeral(x) for x in numbers if x - 1 not in members]
        lasts = [numeral(x) for x in numbers if x + 1 not in members]
        runs = list(zip(firsts, lasts, strict=True))
        for name in names:
            self.script.require(self.any_of([f"(<= {first} {name} {last})" for first, last in runs]))

    def parts(self, atom: Apply) -> list[Late]:
        self._deadline.check()
        return lower_parts(atom, self._algebra)

    def has_sign(self, x: Late, signs: Signs) -> str:
        try:
            return self.script.has_sign(self._algebra.indicator(x, signs).top.top, POSITIVE)
        except InexpressibleError:
            return self.unknown()

    def all_of(self, truths: Sequence[str]) -> str:
        return self.script.define(BOOL, "and", "true", *truths)

    def negation(self, truth: str) -> str:
        return f"(not {truth})"

    def unknown(self) -> str:
        return self.script.declare(BOOL).name


def point_for(statement: Statement, premises: Iterable[Holds], deadline: Deadline) -> Point | None:
    """A body of the statement's domain, with letters, that meets the premises; None if z3 says that there is none.

    A part that cannot be put to z3 may have any value, so the caller evaluates the point again.
    Raises ``TimeUpError``, or ``UnfitError`` if z3 gives up or the domain has a modulus or jumps.
    """
    if statement.domain.modulus is not None or statement.domain.jumps:
        raise UnfitError
    question = Question(statement, premises)
    try:
        script = _Assertions(question, deadline).script
    except InexpressibleError:
        raise UnfitError from None
    reply = reply_to(script.lines, script.cell_sort, deadline)
    if reply["answer"] == "unsat":
        return None
    if reply["answer"] != "sat":
        raise UnfitError
    values = {}
    for variable, named in script.variables.items():
        divisor = 1 if variable in question.parameters else question.denominator
        values[variable] = ratio(Fraction(reply["values"].get(named.name, 0)), divisor)
    return Point(values, reply["is_exact"])
