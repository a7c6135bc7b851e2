"""What a theorem is, and what the derivations share."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from magic_algebra.checker.certificates import Certificate
from magic_algebra.checker.proofs import Proof
from magic_algebra.core.drawn import Drawn
from magic_algebra.core.errors import CheckError
from magic_algebra.core.facts import Argument, Fact, Step
from magic_algebra.core.reasons import Evidence, Figure

__all__ = ["Derivation", "Lesson", "Theorem", "Theorems", "argued", "confirm", "lesson"]


@dataclass(frozen=True)
class Lesson:
    """A theorem as it is told: what it says, and why. The steps need neither the ``checks`` nor the ``remarks``."""

    statement: Fact
    steps: tuple[Step, ...]
    checks: tuple[Step, ...] = ()
    remarks: tuple[Step, ...] = ()


@dataclass(frozen=True)
class Derivation:
    """A theorem without a proof tree. ``checked`` says what the machine went through, in one or more parts."""

    lesson: Lesson
    evidence: Evidence
    checked: tuple[Fact, ...]


@dataclass(frozen=True)
class Theorem(Drawn):
    """A theorem with its proof. ``uses`` names the theorems that its steps cite.

    ``formula`` is the statement in the language of claims, where that can say it, and ``proof`` the tree that the
    checker accepted for the formula, where there is one. ``formal`` is the name of its Lean theorem, if it has one.
    ``checked`` says what the machine went through, and ``ranges`` holds the parts of that, which theorems may share.
    ``chapter`` names its chapter of the book, and ``source`` says where a classical theorem comes from.

    ``notation`` defines the letters and words that it takes for granted, and ``figures`` belong to its statement.
    ``checks`` confirm it in another way, and ``remarks`` add examples: the steps need neither. A ``brief`` theorem is
    shown without checks and evidence.
    """

    name: str
    title: str
    statement: str
    evidence: Evidence
    uses: tuple[str, ...]
    steps: tuple[Step, ...]
    certificates: tuple[Certificate, ...]
    checked: str
    formula: str | None = None
    proof: Proof | None = None
    formal: str | None = None
    ranges: tuple[str, ...] = ()
    chapter: str = ""
    source: str | None = None
    notation: tuple[str, ...] = ()
    figures: tuple[Figure, ...] = field(default=(), hash=False)
    checks: tuple[Step, ...] = ()
    remarks: tuple[Step, ...] = ()
    brief: bool = False


class Theorems(Drawn, tuple[Theorem, ...]):
    """A tuple that shows itself as ``prove`` does."""


def lesson(statement: Fact, facts: Sequence[Fact], checks: Sequence[Fact] = (), remarks: Sequence[Fact] = ()) -> Lesson:
    """The lesson with one step for each fact."""
    return Lesson(statement, tuple(map(Step, facts)), tuple(map(Step, checks)), tuple(map(Step, remarks)))


def argued(argument: Argument, *checked: Fact) -> Derivation:
    """A written proof, with the ranges over which its instances were checked."""
    return Derivation(Lesson(argument, argument.steps, remarks=argument.remarks), "argument", checked)


def confirm(holds: bool, what: str) -> None:
    """Stop, rather than print a proof whose check failed."""
    if not holds:
        raise CheckError(f"a proof failed its check: {what}")
