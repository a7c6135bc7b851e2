"""Which theorem of the book a proved claim belongs to, and which theorems its reasons rest on."""

from collections.abc import Iterable, Sequence

from magic_algebra.checker.certificates import Certificate
from magic_algebra.checker.proofs import Trusted
from magic_algebra.claims.facts import NoJumps, NoSuchBodies, OnlySymmetricStarts, PartOfTheorem, Remark
from magic_algebra.core.facts import Fact
from magic_algebra.jumps.criterion import theorem_for
from magic_algebra.language.statements import Statement
from magic_algebra.language.terms import applies
from magic_algebra.theorems.statements import LEMMAS, MAGIC_3X3, identities_of

__all__ = ["on_theorems_behind", "theorem_behind", "theorem_with"]

_BEHIND_REMARKS = {
    Remark.POSITION_FORMULA: "jump-position",
    Remark.WHATEVER_THE_MOVES: "jump-position",
    Remark.HIGHEST_BEFORE_START: "jump-back",
    Remark.OPPOSITE_IF_ASSOCIATIVE: "jump-point-symmetry",
    Remark.NO_EVEN_JUMPS: "jump-axis-lines",
}


def theorem_behind(reason: Fact) -> str:
    """The theorem that proves a reason given for a claim about jump bodies."""
    match reason:
        case NoJumps(obstacle) | NoSuchBodies(_, obstacle):
            return theorem_for(obstacle)
        case OnlySymmetricStarts(_, by_slice_diagonals):
            return "jump-kind-symmetry" if by_slice_diagonals else "jump-point-symmetry"
        case Remark():
            return _BEHIND_REMARKS[reason]
    raise TypeError(f"{type(reason).__name__} rests on no theorem")


def on_theorems_behind(reasons: Iterable[Fact]) -> Trusted:
    """The leaf of a proof that takes the word of the theorems behind these reasons."""
    return Trusted("argument", ", ".join(dict.fromkeys(map(theorem_behind, reasons))))


def theorem_with(statement: Statement, certificates: Sequence[Certificate]) -> PartOfTheorem | None:
    """The first lemma that has the claim's one equation, up to a factor."""
    if statement.domain != MAGIC_3X3 or not applies(statement.formula, "=") or len(certificates) != 1:
        return None
    identity = certificates[0].identity.primitive()
    for name in LEMMAS:
        if any(part.primitive() in (identity, -identity) for part in identities_of(name)):
            return PartOfTheorem(name)
    return None
