"""Solutions one at a time, from a solver that is asked again and again for one that is new."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property

from magic_algebra.checker.proofs import Holds
from magic_algebra.core.bodies import Body
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import Rational
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject
from magic_algebra.language.functions.relations import AND, OR, UNEQUAL
from magic_algebra.language.membership import cell_term, numeral
from magic_algebra.language.statements import Statement
from magic_algebra.language.terms import Term
from magic_algebra.puzzles.asks import Ask
from magic_algebra.puzzles.cases import Case
from magic_algebra.puzzles.findings import Findings, Possible, Wishes, values_in
from magic_algebra.puzzles.reasons import Impossible, TooHardError, Unfinished
from magic_algebra.puzzles.statement import Answer
from magic_algebra.solvers.errors import UnfitError

__all__ = ["MOST_HUNTED", "Hunt"]

MOST_HUNTED = 60
_VALUE_SECONDS = 5
_SIZES = (3, 10, 30, 100, 300, 1000, 10_000)
_MOST_VALUES = 8  # where there may be no end to them


def _is_not(body: Body) -> Term:
    return OR(*(UNEQUAL(cell_term("a", cell), numeral(body[cell])) for cell in body.shape.cells()))


class Hunt:
    """The solutions of a case that are known so far. ``domain`` is the case's own, or the same on a set of numbers."""

    def __init__(self, case: Case, domain: Domain, wishes: Wishes) -> None:
        self._case, self._domain, self._wishes = case, domain, wishes
        self._is_finite = domain.numbers is not None or domain.modulus is not None
        self.answers: dict[Body, Answer] = {}
        self.is_complete = False
        self.trouble: Fact | None = None

    def offer(self, values: Sequence[Rational]) -> Answer | None:
        """Keep a body that fits the numbers and the equations, if it meets the other conditions too."""
        body = Body.from_flat(self._domain.shape, values)
        if body not in self.answers and Subject(self._domain, values).meets_conditions() and self._case.allows(body):
            self.answers[body] = self._case.answer(body)
        return self.answers.get(body)

    def _proposed(self, wanted: Iterable[Term], deadline: Deadline, within: range | None) -> Subject | None:
        from magic_algebra.solvers.cpsat_claims import subject_for
        from magic_algebra.solvers.smt import point_for

        statement, premises = Statement(self._domain, AND()), [Holds(formula, True) for formula in wanted]
        if self._is_finite or within is not None:
            return subject_for(statement, premises, deadline, within=within)
        point = point_for(statement, premises, deadline)
        if point is not None and not point.is_exact:
            raise TooHardError(Unfinished.IRRATIONAL_POINT)
        return None if point is None else point.subject(self._domain)

    def _another(self, wanted: Iterable[Term], deadline: Deadline, within: range | None = None) -> Answer | None:
        """A new solution that meets these formulas, perhaps within a range; None if the solver rules one out."""
        try:
            subject = self._proposed(wanted, deadline, within)
        except UnfitError:
            raise TooHardError(Unfinished.SOLVER_GAVE_UP) from None
        if subject is None:
            return None
        known = len(self.answers)
        answer = self.offer(subject.values) if self._domain.contains(subject.values) else None
        if len(self.answers) == known:  # some part of the question could not be put to the solver
            raise TooHardError(Unfinished.SOLVER_GAVE_UP)
        return answer

    def gather(self, wanted: int, deadline: Deadline) -> None:
        """Ask until there are so many solutions, or no more, or there is some ``trouble``."""
        self.trouble = None
        try:
            while len(self.answers) < min(wanted, MOST_HUNTED) and not self.is_complete:
                self.is_complete = self._another(map(_is_not, self.answers), deadline) is None
        except TimeUpError:
            self.trouble = Unfinished.time_up_after(len(self.answers))
        except TooHardError as error:
            self.trouble = error.reason

    def search_small_numbers(self, deadline: Deadline) -> int | None:
        """Look for two solutions in ever larger whole numbers. The result is a size up to which there are no more."""
        searched = None
        with suppress(TimeUpError, TooHardError):
            for size in _SIZES:
                while self._another(map(_is_not, self.answers), deadline, range(-size, size + 1)):
                    if len(self.answers) > 1:
                        return searched
                searched = size
        return searched

    @cached_property
    def _deadline_for_values(self) -> Deadline:
        """The time for all asks together, from the first on."""
        deadline = self._wishes.deadline
        return deadline.within(deadline.left / 2 if self._wishes.effort.timeout else _VALUE_SECONDS)

    def values_of(self, ask: Ask, term: Term | None) -> Possible:
        """All values of an ask with this term; None where the solver does not soon run out of them."""
        values = values_in(self.answers.values(), ask)
        if self.is_complete:
            return values
        with suppress(TimeUpError, TooHardError):
            while values and term is not None and (self._is_finite or len(values) <= _MOST_VALUES):
                answer = self._another([UNEQUAL(term, numeral(x)) for x in values], self._deadline_for_values)
                if answer is None:
                    return values
                if (value := answer.value_of(ask)) is None or value in values:
                    break
                values.add(value)
        return None

    def all_values(self, known: Sequence[Possible]) -> list[Possible]:
        """For each ask all its values, unless they are ``known``."""
        asks = zip(known, self._case.puzzle.asks, self._case.terms, strict=True)
        return [values or self.values_of(ask, term) for values, ask, term in asks]

    def findings(self, values: list[Possible]) -> Findings:
        """What it has come to, with these values for what is asked."""
        answers = list(self.answers.values())
        findings = Findings(answers[: self._wishes.enough], values=values, reason=self.trouble, samples=answers)
        findings.evidence = "solver" if self.is_complete else "witness"
        if self.is_complete:
            findings.count = len(answers)
        if findings.count == 0:
            findings.reason, findings.values = Impossible.CONDITIONS_UNMET, [set() for _ in values]
        return findings
