"""Small counterexamples among the members of the cases that linear algebra leaves open."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from random import Random
from typing import NamedTuple

from magic_algebra.checker.checking import failure_of
from magic_algebra.checker.proofs import Holds, Witness
from magic_algebra.claims.attempts import Attempt, Finding
from magic_algebra.claims.candidates import built_subjects, with_letters
from magic_algebra.claims.shrinking import shrunk
from magic_algebra.core.forms import Form, Rational, residue, variables_in
from magic_algebra.language.domain import first_repeat
from magic_algebra.language.evaluation import Subject, truth_of
from magic_algebra.language.statements import Statement
from magic_algebra.language.unknowns import cell_letters
from magic_algebra.linear.members import members
from magic_algebra.linear.sampling import samples
from magic_algebra.linear.spaces import forms_of
from magic_algebra.proving.linear import LinearCase

__all__ = [
    "by_built_bodies",
    "by_built_bodies_alone",
    "by_residues",
    "by_samples",
    "friendliest",
    "plain_member",
    "varied_member",
]

_GLANCE = 100
_VARIED = 30
_SAMPLED_CASES = 40
_RESIDUE_SAMPLES = 300


def _from_one(statement: Statement, subject: Subject) -> Subject:
    """The same with each body shifted, so that its least cell is 1."""

    def shifted(values: Sequence[Rational]) -> list[Rational]:
        lowest = min(values)
        return [x + 1 - lowest for x in values]

    letters = dict(subject.letters)
    for name in statement.further_bodies:
        letters.update(zip(cell_letters(name, subject.shape), shifted(subject.further(name).values), strict=True))
    return Subject(subject.domain, shifted(subject.values), letters)


def _members(attempt: Attempt, case: LinearCase) -> Iterator[Subject]:
    """Solutions of the equations of a case, small ones first. They need not be in the domain."""
    statement, domain, general = attempt.statement, attempt.domain, case.system.general
    if general is None:
        return
    forms = [general[cell] for cell in domain.shape.cells()]
    forms += [general.get(name, Form.of(name)) for name in statement.letters]
    has_sign = domain.positive or domain.nonnegative
    for values in samples(forms, case.point, attempt.deadline):
        subject = statement.subject_at(values)
        yield _from_one(statement, subject) if has_sign and not domain.admits(subject.values) else subject
    if has_sign and domain.is_narrowed and not statement.letters:
        yield from (Subject(domain, values) for values in members(domain, forms, attempt.deadline))


class _Flaws(NamedTuple):
    """What makes a counterexample less friendly, the worse first."""

    has_fractions: bool
    has_repeats: bool


def _flaws_of(values: Sequence[Rational]) -> _Flaws:
    return _Flaws(any(x.denominator > 1 for x in values), first_repeat(values) is not None)


def _polished(attempt: Attempt, found: Subject) -> Subject:
    """A counterexample that is no less friendly, with smaller cells and from 1 up where that is easy."""
    domain, flaws = attempt.domain, _flaws_of(found.values)

    def will_do(values: Sequence[Rational]) -> bool:
        return _flaws_of(values) <= flaws and attempt.refutes(Subject(domain, values, found.letters))

    small = Subject(domain, shrunk(attempt.suspects, found.values, will_do), found.letters)
    from_one = _from_one(attempt.statement, small)
    return from_one if attempt.refutes(from_one) else small


def friendliest(attempt: Attempt, subjects: Iterable[Subject]) -> Finding | None:
    """The first that refutes with distinct whole numbers, else the best that refutes at all."""
    best, least_flaws = None, None
    for subject in subjects:
        flaws = _flaws_of(subject.values)
        is_better = least_flaws is None or flaws < least_flaws
        if is_better and attempt.domain.admits(subject.values) and attempt.refutes(subject):
            best, least_flaws = subject, flaws
            if not any(flaws):
                break
    return None if best is None else Finding(Witness(_polished(attempt, best)))


def by_built_bodies(attempt: Attempt) -> Finding | None:
    """A counterexample among a few bodies that the constructions give."""
    return attempt.first_failure(built_subjects(attempt.statement), attempt.deadline)


def by_built_bodies_alone(attempt: Attempt) -> Finding | None:
    """The same where no counts are wanted, which only a list of all bodies would give."""
    return None if attempt.wants_counts else by_built_bodies(attempt)


def by_samples(attempt: Attempt) -> Finding | None:
    """One among the members of the open cases."""
    for case in islice(attempt.prover.open_cases(failure_of(attempt.statement)), _SAMPLED_CASES):
        if found := friendliest(attempt, _members(attempt, case)):
            return found
    return None


def _random_residues(attempt: Attempt, modulus: int) -> Iterator[Subject]:
    general, random = forms_of(attempt.suspects), Random(0)
    if general is None:
        return
    forms = [general[cell] for cell in attempt.domain.shape.cells()]
    names = variables_in(forms)
    for turn in range(_RESIDUE_SAMPLES):
        attempt.deadline.check()
        point = {name: random.randrange(min(modulus, 2 + turn)) for name in names}
        yield Subject(attempt.domain, [residue(form.at(point), modulus) for form in forms])


def by_residues(attempt: Attempt) -> Finding | None:
    """One among some random bodies mod a prime."""
    subjects = _random_residues(attempt, attempt.domain.modulus or 1)
    return attempt.first_failure(with_letters(attempt.statement, subjects), attempt.deadline)


def _plain_members(attempt: Attempt, premises: Sequence[Holds]) -> Iterator[Subject]:
    statement, domain = attempt.statement, attempt.domain
    cases = () if domain.modulus else islice(attempt.prover.open_cases(premises), _SAMPLED_CASES)
    sampled = (subject for case in cases for subject in islice(_members(attempt, case), _GLANCE))
    for subject in chain(sampled, built_subjects(statement)):
        meets_premises = all(truth_of(x.formula, subject) is x.truth for x in premises)
        if meets_premises and statement.is_about(subject):
            yield subject


def plain_member(attempt: Attempt, premises: Sequence[Holds]) -> Subject | None:
    """One of the first few samples that is in the domain and meets the premises, if there is such a one."""
    return next(_plain_members(attempt, premises), None)


def varied_member(attempt: Attempt, premises: Sequence[Holds]) -> Subject | None:
    """The same with many different cells, which tells more about a solver than a body of zeros would."""
    return max(islice(_plain_members(attempt, premises), _VARIED), key=lambda x: len(set(x.values)), default=None)
