"""Whether a solution has endlessly many others close by."""

from collections.abc import Sequence

from magic_algebra.core.forms import Variable
from magic_algebra.language.evaluation import Subject, parts_on
from magic_algebra.language.lowering import Algebra, InexpressibleError, lower_parts
from magic_algebra.language.terms import subterms

__all__ = ["is_interior"]


class _Continuous(Algebra[int]):
    """It works nothing out, and can express only what changes a little when the cells do."""

    def number(self, value: int) -> int:
        return 0

    def variable(self, variable: Variable) -> int:
        return 0

    def total(self, addends: Sequence[int]) -> int:
        return 0

    def product(self, factors: Sequence[int]) -> int:
        return 0

    def reciprocal(self, x: int) -> int:
        return 0

    def larger(self, x: int, y: int) -> int:
        return 0


def is_interior(subject: Subject) -> bool:
    """Is each ``where`` of its domain as true of all real bodies close to it? False where that is not plain.

    It is so if each comparison is of continuous terms, and none of them is a tie here.
    """
    atoms = [part for formula in subject.domain.where for part in subterms(formula) if part.function.signs is not None]
    try:
        for atom in atoms:
            lower_parts(atom, _Continuous(subject.domain))
    except InexpressibleError:
        return False
    return all(all(parts_on(atom, subject)) for atom in atoms)
