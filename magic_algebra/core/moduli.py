"""Numbers that are taken mod a prime where there is one, and else stay as they are."""

from magic_algebra.core.errors import InputError
from magic_algebra.core.forms import Rational, ratio, residue

__all__ = ["balanced", "reduced"]


def reduced(value: Rational, modulus: int | None) -> Rational:
    """A number in its lowest terms: as a fraction, or as a residue.

    >>> reduced(-1, None), reduced(-1, 5)
    (-1, 4)
    """
    try:
        return ratio(value) if modulus is None else residue(value, modulus)
    except ZeroDivisionError:
        raise InputError(f"{value} has no meaning mod {modulus}, as it divides by 0") from None


def balanced(value: Rational, modulus: int | None) -> Rational:
    """The same, but a residue is the one nearest to zero.

    >>> balanced(4, 5), balanced(-1, 2)
    (-1, 1)
    """
    least = reduced(value, modulus)
    return least - modulus if modulus is not None and 2 * least > modulus else least
