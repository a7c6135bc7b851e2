"""CP-SAT's search for a body that meets some formulas, or for the best such body."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from magic_algebra.checker.knowledge import meaning_of
from magic_algebra.checker.proofs import Holds
from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import CheckError
from magic_algebra.core.forms import SUM, Form, Rational, Variable, ratio, residue
from magic_algebra.language.evaluation import Subject, evaluate
from magic_algebra.language.lowering import InexpressibleError, lower, lower_parts
from magic_algebra.language.membership import denominators_in
from magic_algebra.language.quotients import Quotient, Quotients
from magic_algebra.language.statements import Statement
from magic_algebra.language.terms import ANY_SIGN, NOT_ZERO, POSITIVE, ZERO, Apply, Signs, Term
from magic_algebra.solvers.cpsat import search
from magic_algebra.solvers.cpsat_store import Linear, Store
from magic_algebra.solvers.cpsat_values import Values
from magic_algebra.solvers.errors import UnfitError
from magic_algebra.solvers.formulas import Formulas
from magic_algebra.solvers.questions import Question, subject_at
from magic_algebra.solvers.scaling import Scaled, Scaling

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpSolver

__all__ = ["Best", "best_for", "subject_for"]

_Value = Quotient[Scaled[Linear]]


@dataclass(frozen=True)
class Best:
    """The best that was found. If it ``is_optimal``, CP-SAT says that nothing in its range is better."""

    subject: Subject
    is_optimal: bool


class _Constraints(Formulas[_Value, Linear]):
    """Formulas as constraints. A part that CP-SAT cannot take may have either truth value."""

    def __init__(self, question: Question, deadline: Deadline) -> None:
        self.domain, self.store, self._deadline = question.domain, Store(), deadline
        self.values = Values(self.domain, self.store)
        self.scaling = Scaling(self.values, question.denominator)
        self.quotients = Quotients(self.scaling)

    def parts(self, atom: Apply) -> list[_Value]:
        self._deadline.check()
        return lower_parts(atom, self.quotients)

    def _of_same_sign(self, x: _Value, signs: Signs) -> Linear:
        return x.top.top if signs in (ZERO, NOT_ZERO) else self.quotients.of_same_sign(x).top

    def has_sign(self, x: _Value, signs: Signs) -> Linear:
        try:
            return self.values.indicator(self._of_same_sign(x, signs), signs)
        except InexpressibleError:
            return self.unknown()

    def all_of(self, truths: Sequence[Linear]) -> Linear:
        return self.values.every(truths)

    def negation(self, truth: Linear) -> Linear:
        return self.values.denial(truth)

    def unknown(self) -> Linear:
        return self.store.new(0, 1)

    def _require_one(self, truths: Iterable[Linear]) -> None:
        self.store.require(self.values.total(list(truths)), POSITIVE)

    def _require_atom(self, atom: Apply, truth: bool) -> None:
        own_signs = atom.function.signs or frozenset()
        signs, parts = own_signs if truth else ANY_SIGN - own_signs, self.confirmed_parts(atom)
        if atom.function.some == truth and len(parts) != 1:
            self._require_one(self.has_sign(part, signs) for part in parts)
            return
        for part in parts:
            self.store.require(self._of_same_sign(part, signs), signs)

    def require(self, literal: Holds) -> None:
        """Assert a literal. What must hold outright becomes a plain constraint, which CP-SAT handles far better."""
        formula, meaning = literal.formula, meaning_of(literal)
        if meaning is not None and meaning.is_choice:
            self._require_one(map(self.literal, meaning.literals))
        elif meaning is not None:
            for part in meaning.literals:
                self.require(part)
        elif not isinstance(formula, Apply) or Subject(self.domain).knows_of(formula):
            self._require_one([self.literal(literal)])
        else:
            with suppress(InexpressibleError):
                self._require_atom(formula, literal.truth)


def _cell_values(question: Question, within: range | None) -> Sequence[int]:
    """The values of a cell's variable, ascending."""
    domain = question.domain
    if domain.jumps:
        raise UnfitError
    if domain.modulus is not None:
        return range(domain.modulus)
    if question.parameters:
        raise UnfitError
    values = within if question.numerators is None else question.numerators
    if values is None:
        raise UnfitError
    return values


class _Search:
    """A question as a model."""

    def __init__(self, question: Question, values: Sequence[int], deadline: Deadline) -> None:
        self._question, self._domain, self._deadline = question, question.domain, deadline
        self._constraints = _Constraints(question, deadline)
        self._store, self._values = self._constraints.store, self._constraints.values
        self._declare(values)
        for equation in self._domain.equations:
            self._store.require(self._error_of(equation.form), ZERO)
        facts = question.value_facts() if self._domain.numbers is None else ()
        for literal in (*facts, *question.demands()):
            self._constraints.require(literal)

    def _declare(self, values: Sequence[int]) -> None:
        question, store, order = self._question, self._store, self._domain.shape.order
        variables = {cell: store.among(values) for body in question.bodies for cell in body}
        variables |= {name: store.among(values) for name in question.parameters}
        has_modulus = self._domain.modulus is not None
        variables[SUM] = store.among(values) if has_modulus else store.new(order * values[0], order * values[-1])
        self._values.variables = {name: replace(x, is_residue=has_modulus) for name, x in variables.items()}
        if self._domain.distinct:
            for body in question.bodies:
                store.model.add_all_different([store.expression(variables[cell]) for cell in body])

    def _error_of(self, form: Form) -> Linear:
        modulus = self._domain.modulus
        if modulus is None:
            return self._constraints.scaling.equation(form)
        return self._values.residue(self._values.form(Form((v, residue(x, modulus)) for v, x in form.items())))

    def _start_from(self, hint: Subject) -> None:
        """Have the search try a subject first."""
        known: dict[Variable, Rational] = dict(zip(hint.shape.cells(), hint.values, strict=True))
        known.update([(SUM, hint.line_sum), *hint.letters.items()])
        for name, variable in self._values.variables.items():
            if name in known:
                self._store.hint(variable, int(known[name] * self._question.denominator))

    def _subject(self, solver: CpSolver) -> Subject:
        """The solution, evaluated again: it may lean on a part that was left out."""
        denominator = self._question.denominator
        found = {name: ratio(self._store.value(x, solver), denominator) for name, x in self._values.variables.items()}
        subject = subject_at(found, self._domain)
        if not self._question.is_answered_by(subject):
            raise UnfitError
        return subject

    def any_subject(self) -> Subject | None:
        """The first that turns up."""
        outcome = search(self._store.model, self._deadline)
        return None if outcome is None else self._subject(outcome.solver)

    def best(self, objective: Term, hint: Subject | None) -> Best | None:
        """The one with the greatest value."""
        if hint is not None:
            self._start_from(hint)
        value = lower(objective, self._constraints.quotients)
        if value.bottom or value.top.top.is_residue:
            raise UnfitError
        self._store.model.maximize(self._store.expression(value.top.top))
        outcome = search(self._store.model, self._deadline)
        if outcome is None:
            return None
        subject = self._subject(outcome.solver)
        if ratio(self._store.value(value.top.top, outcome.solver), value.top.divisor) != evaluate(objective, subject):
            raise CheckError(f"CP-SAT and the evaluation disagree about {objective}")
        return Best(subject, outcome.is_optimal)


def _prepared(question: Question, deadline: Deadline, within: range | None) -> _Search | None:
    """The model; None if the cells have no values to take."""
    values = _cell_values(question, within)
    return _Search(question, values, deadline) if values else None


def subject_for(
    statement: Statement, premises: Iterable[Holds], deadline: Deadline, within: range | None = None
) -> Subject | None:
    """A body of the statement's domain, with letters, that meets the premises; None if CP-SAT says there is none.

    Where the domain has neither a set of numbers nor a modulus, the cells are whole numbers ``within`` a range, and
    None speaks of these alone. Raises ``TimeUpError`` or ``UnfitError``.
    """
    try:
        prepared = _prepared(Question(statement, premises), deadline, within)
        return None if prepared is None else prepared.any_subject()
    except InexpressibleError:
        raise UnfitError from None


def best_for(
    statement: Statement,
    premises: Iterable[Holds],
    objective: Term,
    deadline: Deadline,
    within: range | None = None,
    hint: Subject | None = None,
) -> Best | None:
    """The same with the greatest value of the objective, or the greatest found in time. The ``hint`` is tried first."""
    defined = [Holds(formula, True) for formula in denominators_in(objective, statement.domain)]
    try:
        prepared = _prepared(Question(statement, [*premises, *defined], [objective]), deadline, within)
        return None if prepared is None else prepared.best(objective, hint)
    except InexpressibleError:
        raise UnfitError from None
