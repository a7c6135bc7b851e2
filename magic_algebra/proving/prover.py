"""The search for a proof tree: split into cases until algebra rules each one out."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from magic_algebra.checker.knowledge import Knowledge, meaning_of
from magic_algebra.checker.polynomials import Polynomial, Polynomials
from magic_algebra.checker.proofs import Branch, Cases, GeneralForm, Holds, Literal, Logic, Proof, Quantity, Solved
from magic_algebra.core.clock import Deadline
from magic_algebra.core.forms import Form
from magic_algebra.language.domain import Domain
from magic_algebra.language.lowering import InexpressibleError
from magic_algebra.language.quotients import Quotients
from magic_algebra.proving.linear import LinearCase, System
from magic_algebra.proving.polynomial import PolynomialCase

__all__ = ["Prover"]

_MOST_CASES = 20_000
_DEEPEST = 50


@dataclass(frozen=True)
class _Split:
    """The way on is to go through the cases of this literal."""

    on: Literal


_Move = Proof | _Split | None


def _contradiction(known: Knowledge) -> Logic | None:
    for literal in known.truths:
        if known.knows(Holds(literal.formula, not literal.truth)):
            return Logic(literal.formula)
    return None


def _open_choice(known: Knowledge) -> _Split | None:
    """A choice that is not made yet. Those of the connectives come first."""
    for literal in sorted(known.truths, key=lambda literal: meaning_of(literal) is None):
        with suppress(InexpressibleError):
            if not any(map(known.knows, known.cases(literal))):
                return _Split(literal)
    return None


class Prover:
    """Looks for proofs on one domain, and keeps its eliminations from one to the next."""

    def __init__(self, domain: Domain, deadline: Deadline) -> None:
        self.domain, self.deadline = domain, deadline
        self._start = Knowledge(Quotients(Polynomials(domain, linear=True)))
        self._systems: dict[tuple[Quantity, ...], System] = {}
        self._cases_left = _MOST_CASES

    def _linear(self, known: Knowledge) -> LinearCase:
        return LinearCase(known, self._systems, self.deadline)

    def _linear_move(self, known: Knowledge) -> _Move:
        case = self._linear(known)
        if (proof := case.proof()) is not None:
            return proof
        squeezed = case.squeezed()
        return _open_choice(known) if squeezed is None else _Split(squeezed)

    def _polynomial_move(self, known: Knowledge) -> _Move:
        return PolynomialCase(known, self.deadline).proof() or _open_choice(known)

    def _general_form(self, known: Knowledge) -> GeneralForm | None:
        system = self._linear(known).system
        solved = {v: form for v, form in (system.general or {}).items() if form != Form.of(v)}
        values = {v: Polynomial.linear(form) for v, form in solved.items()}
        proof = self._search(known.written_in(Quotients(Polynomials(self.domain, values))), self._polynomial_move)
        if proof is None:
            return None
        addends = system.addends_for([Polynomial.linear(Form.of(v) - form) for v, form in solved.items()])
        return GeneralForm(tuple(map(Solved, values, values.values(), addends)), proof)

    def _move(self, known: Knowledge, choose: Callable[[Knowledge], _Move], depth: int) -> _Move:
        self.deadline.check()
        self._cases_left -= 1
        if self._cases_left < 0 or depth > _DEEPEST:
            return None
        return _contradiction(known) or choose(known)

    def _search(self, known: Knowledge, choose: Callable[[Knowledge], _Move], depth: int = 0) -> Proof | None:
        move = self._move(known, choose, depth)
        if not isinstance(move, _Split):
            return move
        branches = []
        for literal in known.cases(move.on):
            proof = self._search(known.assuming([literal]), choose, depth + 1)
            if proof is None:
                return None
            branches.append(Branch(literal, proof))
        return Cases(move.on, tuple(branches))

    def _begin(self, premises: Iterable[Holds]) -> Knowledge:
        self._cases_left = _MOST_CASES
        return self._start.assuming(premises)

    def by_certificates(self, premises: Iterable[Holds]) -> Proof | None:
        """A proof by logic and linear algebra that no body meets the premises, or None."""
        return self._search(self._begin(premises), self._linear_move)

    def by_polynomials(self, premises: Iterable[Holds]) -> Proof | None:
        """The same, with the general form put into each case that is left."""
        return self._search(self._begin(premises), lambda known: self._linear_move(known) or self._general_form(known))

    def _open_cases(self, known: Knowledge, depth: int) -> Iterator[LinearCase]:
        move = self._move(known, self._linear_move, depth)
        if move is None:
            yield self._linear(known)
        elif isinstance(move, _Split):
            for literal in known.cases(move.on):
                yield from self._open_cases(known.assuming([literal]), depth + 1)

    def open_cases(self, premises: Iterable[Holds]) -> Iterator[LinearCase]:
        """The cases that linear algebra does not rule out: the places to look for a body that meets the premises."""
        return self._open_cases(self._begin(premises), 0)
