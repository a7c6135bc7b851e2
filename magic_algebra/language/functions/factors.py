"""Common divisors, primes and square numbers."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import TypeVar

from magic_algebra.core.divisors import common_divisor, is_square
from magic_algebra.core.forms import Rational
from magic_algebra.core.primes import is_prime
from magic_algebra.language.lowering import Algebra
from magic_algebra.language.terms import POSITIVE, Function, Sort

__all__ = ["FUNCTIONS"]

Scalar = TypeVar("Scalar")
_NUMBER, _BODY, _TRUTH = Sort.NUMBER, Sort.BODY, Sort.TRUTH


def _lowered_gcd(algebra: Algebra[Scalar], values: Sequence[Scalar]) -> Scalar:
    return reduce(algebra.common_divisor, values, algebra.number(0))


def _sort_of_number(name: str, test: Callable[[Rational], bool]) -> Iterator[Function]:
    """That a number passes the test, and that each cell of a body does."""

    def lowered(algebra: Algebra[Scalar], values: Sequence[Scalar]) -> list[Scalar]:
        return list(map(algebra.is_prime if test is is_prime else algebra.is_square, values))

    yield Function(
        name,
        (_NUMBER,),
        _TRUTH,
        value=lambda _, x: [int(test(x))],
        algebra=lambda algebra, x: lowered(algebra, [x]),
        signs=POSITIVE,
        modular=False,
        example=f"{name}(a11)",
    )
    yield Function(
        name, (_BODY,), _TRUTH, lambda _, xs: (int(test(x)) for x in xs), lowered, signs=POSITIVE, modular=False
    )


FUNCTIONS = (
    Function(
        "gcd",
        (_NUMBER,),
        _NUMBER,
        value=lambda _, *values: common_divisor(*values),
        algebra=lambda algebra, *values: _lowered_gcd(algebra, values),
        repeats=True,
        modular=False,
        example="gcd(a11, S)",
    ),
    Function("gcd", (_BODY,), _NUMBER, lambda _, x: common_divisor(*x), _lowered_gcd, modular=False),
    *_sort_of_number("prime", is_prime),
    *_sort_of_number("square", is_square),
)
