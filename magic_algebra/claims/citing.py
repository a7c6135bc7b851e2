"""Which theorem of the book a proved claim belongs to."""

from collections.abc import Sequence

from magic_algebra.checker.certificates import Certificate
from magic_algebra.claims.facts import PartOfTheorem
from magic_algebra.language.statements import Statement
from magic_algebra.language.terms import applies
from magic_algebra.theorems.statements import LEMMAS, MAGIC_3X3, identities_of

__all__ = ["theorem_with"]


def theorem_with(statement: Statement, certificates: Sequence[Certificate]) -> PartOfTheorem | None:
    """The first lemma that has the claim's one equation, up to a factor."""
    if statement.domain != MAGIC_3X3 or not applies(statement.formula, "=") or len(certificates) != 1:
        return None
    identity = certificates[0].identity.primitive()
    for name in LEMMAS:
        if any(part.primitive() in (identity, -identity) for part in identities_of(name)):
            return PartOfTheorem(name)
    return None
