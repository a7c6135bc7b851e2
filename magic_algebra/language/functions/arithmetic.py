"""Functions of numbers."""

from collections.abc import Sequence
from math import prod
from typing import TypeVar

from magic_algebra.core import limits
from magic_algebra.core.digits import limited_power, limited_product
from magic_algebra.core.forms import Rational, ratio
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject, VariesError, constant
from magic_algebra.language.lowering import Algebra
from magic_algebra.language.scopes import MeaningError, Scope
from magic_algebra.language.terms import Apply, Function, Level, Notation, Sort, Term, applies, infix, within

__all__ = [
    "FUNCTIONS",
    "NEGATION",
    "POWER",
    "PRODUCT",
    "SUM",
    "exponent_of",
    "power_degree",
    "product_degree",
    "require_divisor",
]

Scalar = TypeVar("Scalar")
_NUMBER = Sort.NUMBER
_EXACT_IN_FLOATS = 2**53


def _chain(level: Level, joint: str, inverse: str, inverse_joint: str) -> Notation:
    """A sum or a product, in which an argument under the ``inverse`` function is subtracted or divided by."""

    def write(_name: str, args: Sequence[Term]) -> str:
        pieces = [within(args[0], level)]
        for arg in args[1:]:
            if isinstance(arg, Apply) and applies(arg, inverse):
                pieces += [inverse_joint, within(arg.args[0], level + 1)]
            else:
                pieces += [joint, within(arg, level + 1)]
        return "".join(pieces)

    return Notation(level, write)


SUM = _chain(Level.SUM, " + ", "-", " - ")
PRODUCT = _chain(Level.PRODUCT, "*", "/", "/")
NEGATION = Notation(Level.PRODUCT, lambda _, args: "-" + within(args[0], Level.POWER))
POWER = infix(Level.POWER, space="")
# It binds less than a sum, which few would guess. So a sum beside it gets brackets all the same.
_MOD = Notation(Level.MOD, lambda _, args: " mod ".join([within(x, Level.PRODUCT) for x in args]))


def exponent_of(term: Term, domain: Domain) -> int:
    """The value of an exponent that was found to be a fixed whole number."""
    return int(constant(term, domain) or 0)


def product_degree(_domain: Domain, _args: Sequence[Term], degrees: Sequence[int]) -> int:
    """The degrees of the factors add up."""
    return sum(degrees)


def power_degree(domain: Domain, args: Sequence[Term], degrees: Sequence[int]) -> int:
    """The degree of the base, so many times."""
    return degrees[0] * abs(exponent_of(args[1], domain))


def _require_short_product(scope: Scope, *factors: Term) -> None:
    values = [constant(factor, scope.domain) for factor in factors]
    limited_product(value for value in values if value is not None)


def require_divisor(scope: Scope, divisor: Term) -> None:
    """Refuse one that is plainly zero. Any other is assumed not to be."""
    value, modulus = constant(divisor, scope.domain), scope.domain.modulus
    if value == 0:
        raise MeaningError("this divides by zero", 0)
    if modulus is not None and value is not None and value.numerator % modulus == 0:
        raise MeaningError(f"this divides by zero, as {value} is 0 mod {modulus}", 0)


def _require_power(scope: Scope, base: Term, exponent: Term) -> None:
    times = constant(exponent, scope.domain)
    if not scope.roots and times is not None and times.denominator != 1:
        raise MeaningError("claims have no roots: an exponent must be a fixed whole number", 1)
    if not scope.roots:
        scope.require_whole(exponent, 1, "an exponent")
    if times is None or times.denominator > limits.ROOT_DEGREE.most:
        raise MeaningError("an exponent must be a whole number or a simple fraction")
    if times < 0:
        require_divisor(scope, base)
    if (value := constant(base, scope.domain)) is not None:
        limited_power(value, int(times))


def _small_root(value: Rational, degree: int) -> int:
    """The root, if it is a small whole number. Any other is left to an algebra."""
    root = round(float(value) ** (1 / degree)) if 0 <= value < _EXACT_IN_FLOATS else None
    if root is None or root**degree != value:
        raise VariesError
    return int(root)


def _power(_body: Subject, base: Rational, exponent: Rational) -> Rational:
    if exponent.denominator != 1:
        base = _small_root(base, exponent.denominator)
    size: Rational = base ** abs(exponent.numerator)
    return size if exponent >= 0 else ratio(1, size)


def _lowered_power(algebra: Algebra[Scalar], base: Scalar, exponent: Rational) -> Scalar:
    if exponent.denominator != 1:
        base = algebra.root(base, exponent.denominator)
    if exponent < 0:
        base = algebra.reciprocal(base)
    return algebra.power(base, abs(exponent.numerator))


def _require_modulus(scope: Scope, _number: Term, modulus: Term) -> None:
    scope.require_whole(modulus, 1, "a modulus", low=1)


FUNCTIONS = (
    Function(
        "+",
        (_NUMBER,),
        _NUMBER,
        value=lambda _, *addends: sum(addends),
        algebra=lambda algebra, *addends: algebra.total(addends),
        notation=SUM,
        repeats=True,
    ),
    Function(
        "-",
        (_NUMBER,),
        _NUMBER,
        value=lambda _, x: -x,
        algebra=lambda algebra, x: algebra.times(-1, x),
        notation=NEGATION,
    ),
    Function(
        "*",
        (_NUMBER,),
        _NUMBER,
        value=lambda _, *factors: prod(factors),
        algebra=lambda algebra, *factors: algebra.product(factors),
        notation=PRODUCT,
        repeats=True,
        require=_require_short_product,
        degree=product_degree,
        example="2a11",
    ),
    Function(
        "/",
        (_NUMBER,),
        _NUMBER,
        value=lambda _, x: ratio(1, x),
        algebra=lambda algebra, x: algebra.reciprocal(x),
        notation=Notation(Level.PRODUCT, lambda _, args: "1/" + within(args[0], Level.POWER)),
        require=require_divisor,
        divisor=lambda _, x: x,
        example="1/3",
    ),
    Function(
        "^",
        (_NUMBER, _NUMBER),
        _NUMBER,
        value=_power,
        algebra=_lowered_power,
        notation=POWER,
        fixed=(1,),
        require=_require_power,
        degree=power_degree,
        divisor=lambda domain, base, exponent: base if exponent_of(exponent, domain) < 0 else None,
        example="a11^2",
    ),
    Function(
        "mod",
        (_NUMBER, _NUMBER),
        _NUMBER,
        value=lambda _, x, modulus: x % modulus,
        algebra=lambda algebra, x, modulus: algebra.remainder(x, int(modulus)),
        notation=_MOD,
        fixed=(1,),
        require=_require_modulus,
        modular=False,
        example="a11 mod 3",
    ),
    Function(
        "abs",
        (_NUMBER,),
        _NUMBER,
        value=lambda _, x: abs(x),
        algebra=lambda algebra, x: algebra.larger(x, algebra.times(-1, x)),
        modular=False,
        example="abs(x)",
    ),
)
