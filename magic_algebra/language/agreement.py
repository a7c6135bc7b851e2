"""The two interpreters must agree. A fault in lowering then stops a proof, where it might have made one."""

from collections.abc import Sequence
from contextlib import suppress
from math import prod
from random import Random

from magic_algebra.core import divisors
from magic_algebra.core.errors import CheckError
from magic_algebra.core.forms import Rational, Variable, ratio, residue
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject, parts_on, sign
from magic_algebra.language.lowering import Algebra, InexpressibleError, lower_parts
from magic_algebra.language.quotients import Quotients
from magic_algebra.language.terms import Apply, Signs
from magic_algebra.language.unknowns import letters_for

__all__ = ["confirm_lowering"]

_LARGEST_BITS = 40


class _Numbers(Algebra[Rational]):
    """The numbers of one body. Without ``divides``, division is left to ``Quotients``."""

    def __init__(self, subject: Subject, divides: bool) -> None:
        super().__init__(subject.domain)
        self._subject, self._divides = subject, divides

    def number(self, value: int) -> Rational:
        return value

    def variable(self, variable: Variable) -> Rational:
        return self._subject.at(variable) if isinstance(variable, tuple) else self._subject.line_sum

    def letter(self, name: str) -> Rational:
        return self._subject.letter(name)

    def total(self, addends: Sequence[Rational]) -> Rational:
        return sum(addends)

    def product(self, factors: Sequence[Rational]) -> Rational:
        return prod(factors)

    def reciprocal(self, x: Rational) -> Rational:
        if not self._divides:
            raise InexpressibleError
        return ratio(1, x)

    def larger(self, x: Rational, y: Rational) -> Rational:
        return max(x, y)

    def remainder(self, x: Rational, modulus: int) -> Rational:
        return x % modulus

    def leftover(self, x: Rational, divisor: Rational) -> Rational:
        return divisors.leftover(x, divisor)

    def residue(self, x: Rational) -> Rational:
        return sign(residue(x, self.domain.modulus or 1))

    def indicator(self, x: Rational, signs: Signs) -> Rational:
        return int(sign(x) in signs)

    def common_divisor(self, x: Rational, y: Rational) -> Rational:
        return divisors.common_divisor(x, y)

    def is_square(self, x: Rational) -> Rational:
        return int(divisors.is_square(x))

    def lacks(self, values: Sequence[Rational], number: int) -> Rational:
        return 0 if number in values else 1


def _lowered_on(atom: Apply, subject: Subject) -> list[Rational]:
    with suppress(InexpressibleError):  # such as the larger of two quotients
        parts = lower_parts(atom, Quotients(_Numbers(subject, divides=False)))
        return [ratio(x.top, prod(x.bottom.elements())) for x in parts]
    return lower_parts(atom, _Numbers(subject, divides=True))


def confirm_lowering(atom: Apply, domain: Domain, grids: int = 1) -> None:
    """Raise ``CheckError`` unless both give a comparison or a property the same parts on some random grids.

    The first grid has large numbers, on which two different quotients of polynomials all but never agree. Further
    grids have ever smaller ones, for the pieces of abs, max and mod. Positions have no value on such grids.
    """
    random, letters = Random(0), letters_for([atom], domain.shape)
    for number in range(grids):
        largest = 2 ** max(2, _LARGEST_BITS >> number)
        values = [random.randint(-largest, largest) for _ in range(domain.shape.size)]
        subject = Subject(domain, values, {name: random.randint(-largest, largest) for name in letters})
        with suppress(InexpressibleError, ZeroDivisionError):
            if _lowered_on(atom, subject) != list(parts_on(atom, subject)):
                raise CheckError(f"the algebra for {atom} does not give its value")
