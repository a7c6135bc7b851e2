"""What a theorem is, and what the derivations share."""

from collections.abc import Callable
from dataclasses import dataclass

from magic_algebra.checker.certificates import Certificate
from magic_algebra.core.drawn import Drawn
from magic_algebra.core.errors import CheckError
from magic_algebra.core.facts import Step
from magic_algebra.core.reasons import Evidence

__all__ = ["Derivation", "Entry", "Theorem", "confirm"]


@dataclass(frozen=True)
class Derivation:
    """The outcome of deriving a theorem. ``checked`` says what the machine went through."""

    statement: str
    evidence: Evidence
    steps: tuple[Step, ...]
    certificates: tuple[Certificate, ...] = ()
    checked: str = ""


@dataclass(frozen=True)
class Entry:
    """A theorem that is not yet derived: its place in the graph, and how to derive it."""

    name: str
    title: str
    uses: tuple[str, ...]
    derive: Callable[[], Derivation]


@dataclass(frozen=True)
class Theorem(Drawn):
    """A theorem with its proof. ``uses`` names the theorems that it rests on."""

    name: str
    title: str
    statement: str
    evidence: Evidence
    uses: tuple[str, ...]
    steps: tuple[Step, ...]
    certificates: tuple[Certificate, ...]
    checked: str


def confirm(holds: object, what: str) -> None:
    """Stop, rather than print a proof whose check failed."""
    if not holds:
        raise CheckError(f"a proof failed its check: {what}")
