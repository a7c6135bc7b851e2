"""One attempt to settle a statement: what its methods share, and what they hand back."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf

from magic_algebra.checker.proofs import Settlement, Witness
from magic_algebra.claims.facts import Remark, Tried
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.facts import Fact
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject
from magic_algebra.language.functions.relations import NOT
from magic_algebra.language.statements import Statement
from magic_algebra.linear.conditions import with_linear_givens
from magic_algebra.proving.prover import Prover

__all__ = ["PATIENT_SECONDS", "Attempt", "Finding", "share_of"]

PATIENT_SECONDS = 60  # for a search that might else never stop, where no timeout is set


def share_of(deadline: Deadline, share: float) -> Deadline:
    """A deadline for such a search: this share of the time that is left."""
    return Deadline(PATIENT_SECONDS if deadline.left == inf else deadline.left * share)


@dataclass(frozen=True)
class Finding:
    """What a method proposes. Nothing is believed until the checker has accepted the proof.

    ``steps`` and ``reason`` go with a proof that rests on trust, since its tree tells nothing.
    """

    proof: Settlement
    steps: tuple[Fact, ...] = ()
    reason: Fact | str = ""
    holds: int | None = None
    total: int | None = None


@dataclass
class Attempt:
    """A statement under a deadline. z3 gets ``solver_share`` of the time that is left when its turn comes.

    Unless it ``wants_counts``, any counterexample will do, and an empty domain is just one more reason for none.
    """

    statement: Statement
    deadline: Deadline
    solver_share: float = 1
    wants_counts: bool = True
    tried: list[Tried] = field(default_factory=list)
    bodies_tried: int = 0
    # For any verdict, and for an undecided one.
    notes: list[Remark] = field(default_factory=list)
    excuses: list[Fact] = field(default_factory=list)

    @property
    def domain(self) -> Domain:
        """The domain of the statement."""
        return self.statement.domain

    @cached_property
    def prover(self) -> Prover:
        """The one prover, whose eliminations all methods share."""
        return Prover(self.statement, self.deadline)

    @cached_property
    def suspects(self) -> Domain:
        """A part of the domain that holds every counterexample. The linear equations of these are its givens."""
        failure = () if self.statement.letters else (NOT(self.statement.formula),)
        return with_linear_givens(replace(self.domain, where=(*self.domain.where, *failure)))

    def refutes(self, subject: Subject) -> bool:
        """Is the statement false for this body, and is that in the domain?"""
        self.bodies_tried += 1
        return self.statement.truth_for(subject) is False and self.statement.is_about(subject)

    def first_failure(self, subjects: Iterable[Subject], deadline: Deadline) -> Finding | None:
        """The first body that refutes the statement before a deadline."""
        with suppress(TimeUpError):
            for subject in subjects:
                if self.refutes(subject):
                    return Finding(Witness(subject))
                deadline.check()
        return None
