"""The size of a product as a linear form: the exponent of each prime, named "#p", and of each letter."""

import sympy

from magic_algebra.core.errors import InputError
from magic_algebra.core.forms import Form, Rational, Variable, ratio
from magic_algebra.core.values import Value, tidy
from magic_algebra.puzzles.reasons import NoMethod, TooHardError

__all__ = ["FACTORED_DIGITS", "exponents_of", "is_negative", "is_prime_name", "letter_powers", "size_of"]

FACTORED_DIGITS = 30
_PRIME = "#"


def is_prime_name(variable: Variable) -> bool:
    """Does this variable stand for a prime, rather than a letter or a parameter?"""
    return isinstance(variable, str) and variable.startswith(_PRIME)


def exponents_of(value: Value) -> Form:
    """The exponents in a value's size.

    >>> exponents_of(-12)
    <Form 2*#2 + #3>
    """
    terms: list[tuple[Variable, Rational]] = []
    for base, power in (sympy.S.One * value).as_powers_dict().items():
        times = ratio(int(sympy.numer(power)), int(sympy.denom(power)))
        if base == 0:
            raise InputError(
                "with --product no cell may be 0: every line would need a 0, and nothing else would be fixed"
            )
        if base.is_Symbol:
            terms.append((base.name, times))
        elif base.is_Rational and len(str(base)) <= FACTORED_DIGITS:
            terms += [(f"{_PRIME}{p}", int(k) * times) for p, k in sympy.factorrat(abs(base)).items()]
        else:
            raise TooHardError(NoMethod.UNFACTORED_CELL)
    return Form(terms)


def _base(name: str) -> sympy.Expr:
    return sympy.Integer(int(name.removeprefix(_PRIME))) if is_prime_name(name) else sympy.Symbol(name)


def size_of(exponents: Form) -> Value:
    """The product with these exponents."""
    value = sympy.Mul(*(_base(str(v)) ** sympy.Rational(w.numerator, w.denominator) for v, w in exponents.items()))
    return tidy(value) if value.is_Rational else value


def is_negative(value: Value) -> bool:
    """Is the number in front of the letters negative?"""
    coefficient, _ = (sympy.S.One * value).as_coeff_Mul()
    return bool(coefficient < 0)


def letter_powers(value: Value) -> dict[str, Rational]:
    """The exponent of each letter in a value."""
    return {str(name): times for name, times in exponents_of(value).items() if not is_prime_name(name)}
