"""The search for a proof tree: split into cases until algebra rules each one out."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from magic_algebra.checker.knowledge import Knowledge, meaning_of
from magic_algebra.checker.lemmas import is_cell_bound
from magic_algebra.checker.polynomials import Polynomial, Polynomials
from magic_algebra.checker.proofs import Branch, Cases, GeneralForm, Holds, Literal, Logic, Proof, Solved
from magic_algebra.core.clock import Deadline
from magic_algebra.core.forms import Form
from magic_algebra.language.lowering import InexpressibleError
from magic_algebra.language.quotients import Quotients
from magic_algebra.language.statements import Statement
from magic_algebra.language.terms import Term, applies, subterms
from magic_algebra.proving.divisibility import by_whole_numbers, polynomial_multiple
from magic_algebra.proving.lemmas import Lemma, next_definition, next_distinct_sum, next_residue
from magic_algebra.proving.linear import LinearCase, System, Systems
from magic_algebra.proving.polynomial import PolynomialCase
from magic_algebra.proving.ranks import low_rank
from magic_algebra.proving.trees import formulas_in

__all__ = ["Prover"]

_MOST_CASES = 20_000
_DEEPEST = 50
_LEARNT_WORK = 2_500  # the cases that lemmas may open, times the cells
_SIGNED_CELLS = 150  # the simplex gets a column for each cell's bound
_BOUNDED_CELLS = 36


@dataclass(frozen=True)
class _Split:
    """The way on is to go through the cases of this literal."""

    on: Literal


_Move = Proof | _Split | Lemma | None


@dataclass(frozen=True)
class _Place:
    """Where the search stands: below so many splits and lemmas. The choices that lemmas open are ``put_off``."""

    known: Knowledge
    depth: int = 0
    learnt: int = 0
    put_off: frozenset[Term] = frozenset()


def _contradiction(known: Knowledge) -> Logic | None:
    for literal in known.truths:
        if known.knows(Holds(literal.formula, not literal.truth)):
            return Logic(literal.formula)
    return None


def _open_choice(known: Knowledge, put_off: frozenset[Term] = frozenset()) -> _Split | None:
    """A choice that is not made yet. Those of the connectives come first."""
    for literal in sorted(known.truths, key=lambda literal: meaning_of(literal) is None):
        with suppress(InexpressibleError):
            if literal.formula not in put_off and not any(map(known.knows, known.cases(literal))):
                return _Split(literal)
    return None


def _is_used(more: Knowledge, known: Knowledge, proof: Proof) -> bool:
    """May the proof need what is new in ``more``? It uses properties of whole bodies without naming them."""
    new = {literal.formula for literal in more.truths.keys() - known.truths.keys()}
    if more.signs != known.signs or any(applies(formula, "integer", "distinct") for formula in new):
        return True
    return not new.isdisjoint(formulas_in(proof))


def _cell_bounds(statement: Statement) -> list[Term]:
    """The domain's bounds on each cell, where they are worth their cost."""
    domain = statement.domain
    if domain.numbers is None:
        is_worth_it = domain.shape.size <= _SIGNED_CELLS
    else:
        terms = (term for formula in (statement.formula, *domain.where) for term in subterms(formula))
        is_worth_it = domain.shape.size <= _BOUNDED_CELLS and any(applies(x, "<", "<=", ">", ">=") for x in terms)
    return [fact for fact in statement.value_facts if is_worth_it and is_cell_bound(fact)]


class Prover:
    """Looks for proofs about the bodies of a statement, and keeps its eliminations from one to the next.

    The bounds on the cells come in last, so that a proof uses them only if it must.
    """

    def __init__(self, statement: Statement, deadline: Deadline) -> None:
        self.domain, self.deadline = statement.domain, deadline
        given = [*(fact for fact in statement.value_facts if not is_cell_bound(fact)), *statement.conditions]
        nothing = Knowledge(Quotients(Polynomials(self.domain, linear=True)))
        self._start = nothing.assuming(Holds(fact, True) for fact in given)
        self._cell_bounds = _cell_bounds(statement)
        self._systems = Systems(statement.letters)
        self._general: dict[System, Knowledge] = {}
        self._learnt_cases = _LEARNT_WORK // self.domain.shape.size
        self._cases_left = self._learnt_cases_left = 0

    def _linear(self, known: Knowledge) -> LinearCase:
        return LinearCase(known, self._systems, self.deadline)

    def _linear_move(self, case: LinearCase, put_off: frozenset[Term] = frozenset()) -> _Move:
        proof = case.proof() or by_whole_numbers(case) or low_rank(case.known, case.system, self.deadline)
        if proof is not None:
            return proof
        squeezed = case.squeezed()
        return _open_choice(case.known, put_off) if squeezed is None else _Split(squeezed)

    def _bounds_on_cells(self, known: Knowledge) -> Lemma | None:
        missing = [bound for bound in self._cell_bounds if not known.knows(Holds(bound, True))]
        return Lemma(missing) if missing else None

    def _certificate_move(self, place: _Place) -> _Move:
        known, case = place.known, self._linear(place.known)
        return (
            self._linear_move(case, place.put_off)
            or self._bounds_on_cells(known)
            or next_definition(known, dict.fromkeys(quantity.atom for quantity in case.signs))
            or next_distinct_sum(case, place.learnt)
            or _open_choice(known)
        )

    def _polynomial_move(self, place: _Place) -> _Move:
        known, case = place.known, self._linear(place.known)
        atoms = (literal.formula for literal in known.truths if meaning_of(literal) is None)
        return (
            self._linear_move(case)
            or self._general_form(case)
            or next_definition(known, atoms)
            or next_residue(known)
            or self._bounds_on_cells(known)
        )

    def _general_move(self, case: LinearCase, known: Knowledge) -> _Move:
        if (proof := low_rank(known, None, self.deadline)) is not None:
            return proof
        general = PolynomialCase(known, self.deadline)
        return general.proof() or polynomial_multiple(case, known, general.signs) or _open_choice(known)

    def _general_form(self, case: LinearCase) -> GeneralForm | None:
        system = case.system
        solved = {v: form for v, form in (system.general or {}).items() if form != Form.of(v)}
        values = {v: system.polynomial(form) for v, form in solved.items()}
        if system not in self._general:
            self._general[system] = case.known.written_in(Quotients(Polynomials(self.domain, values)))
        known = replace(self._general[system], truths=case.known.truths, signs=case.known.signs)
        proof = self._search(_Place(known), lambda place: self._general_move(case, place.known))
        if proof is None:
            return None
        addends = system.addends_for([Polynomial.linear(Form.of(v)) - value for v, value in values.items()])
        return GeneralForm(tuple(map(Solved, values, values.values(), addends)), proof)

    def _move(self, place: _Place, choose: Callable[[_Place], _Move]) -> _Move:
        self.deadline.check()
        self._cases_left -= 1
        if place.learnt:
            self._learnt_cases_left -= 1
        if min(self._cases_left, self._learnt_cases_left) < 0 or place.depth > _DEEPEST:
            return None
        return _contradiction(place.known) or choose(place)

    def _after(self, lemma: Lemma, place: _Place, choose: Callable[[_Place], _Move]) -> Proof | None:
        more = place.known.assuming(Holds(fact, True) for fact in lemma.facts)
        if lemma.rule is None:
            return self._search(replace(place, known=more), choose)
        proof = self._search(_Place(more, place.depth, place.learnt + 1, place.put_off.union(lemma.facts)), choose)
        return lemma.rule(proof) if proof is not None and _is_used(more, place.known, proof) else proof

    def _search(self, place: _Place, choose: Callable[[_Place], _Move]) -> Proof | None:
        move = self._move(place, choose)
        if isinstance(move, Lemma):
            return self._after(move, place, choose)
        if not isinstance(move, _Split):
            return move
        branches = []
        for literal in place.known.cases(move.on):
            more = place.known.assuming([literal])
            proof = self._search(replace(place, known=more, depth=place.depth + 1), choose)
            if proof is None or not _is_used(more, place.known, proof):
                return proof
            branches.append(Branch(literal, proof))
        return Cases(move.on, tuple(branches))

    def _begin(self, premises: Iterable[Holds]) -> _Place:
        """Where lemmas have once led to too many cases, they would do so again."""
        if self._learnt_cases_left < 0:
            self._learnt_cases = 0
        self._cases_left, self._learnt_cases_left = _MOST_CASES, self._learnt_cases
        return _Place(self._start.assuming(premises))

    def by_certificates(self, premises: Iterable[Holds]) -> Proof | None:
        """A proof by logic, linear algebra and whole numbers that no body meets the premises, or None."""
        return self._search(self._begin(premises), self._certificate_move)

    def by_polynomials(self, premises: Iterable[Holds]) -> Proof | None:
        """The same, with the general form put into each case that is left."""
        return self._search(self._begin(premises), self._polynomial_move)

    def _open_cases(self, place: _Place) -> Iterator[LinearCase]:
        case = self._linear(place.known)
        move = self._move(place, lambda _: self._linear_move(case))
        if move is None:
            yield case
        elif isinstance(move, _Split):
            for literal in place.known.cases(move.on):
                yield from self._open_cases(_Place(place.known.assuming([literal]), place.depth + 1))

    def open_cases(self, premises: Iterable[Holds]) -> Iterator[LinearCase]:
        """The cases that linear algebra does not rule out: the places to look for a body that meets the premises."""
        return self._open_cases(self._begin([*premises, *(Holds(bound, True) for bound in self._cell_bounds)]))
