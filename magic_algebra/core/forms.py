"""Linear forms with rational coefficients, in plain exact arithmetic."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from math import gcd, lcm
from typing import TypeAlias, TypeVar, cast

from magic_algebra.core.shapes import Cell, Shape, cell_name

__all__ = [
    "ONE",
    "SUM",
    "Form",
    "NotLinearError",
    "Rational",
    "Variable",
    "decimal_text",
    "first_row",
    "join_terms",
    "name_of",
    "ratio",
    "residue",
    "variables_in",
    "variables_of",
    "whole",
]

Rational: TypeAlias = int | Fraction
Variable: TypeAlias = Cell | str
Key = TypeVar("Key", bound=Variable)  # a mapping may have cells for keys, or names, or both
Amount = TypeVar("Amount")  # a number, or what adds up like one: an expression, an array, a term of a solver
SUM = "S"
ONE = "1"


class NotLinearError(ArithmeticError):
    """Two forms that both vary were multiplied."""


def ratio(top: Rational, bottom: Rational = 1) -> Rational:
    """The exact quotient, as an ``int`` where it is whole."""
    if bottom == 1 and type(top) is int:
        return top
    value = Fraction(top, bottom)
    return value.numerator if value.denominator == 1 else value


def residue(value: Rational, prime: int) -> int:
    """The number mod a prime. Raises ``ZeroDivisionError`` if the prime divides its denominator.

    >>> residue(Fraction(1, 2), 5)
    3
    """
    if value.denominator % prime == 0:
        raise ZeroDivisionError
    return value.numerator * pow(value.denominator, -1, prime) % prime


def whole(values: Iterable[Rational]) -> list[int]:
    """The smallest positive multiple of the values that makes them all whole.

    >>> whole([Fraction(2, 3), -2])
    [1, -3]
    """
    items = list(values)
    scale = lcm(*(x.denominator for x in items))
    scaled = [x.numerator * (scale // x.denominator) for x in items]
    common = gcd(*scaled) or 1
    return [x // common for x in scaled]


def variables_of(shape: Shape) -> list[Variable]:
    """The cells in reading order, then the line sum."""
    return [*shape.cells(), SUM]


def first_row(shape: Shape) -> Form:
    """The sum of the first row, which stands for the line sum where only cells may."""
    return Form.of(*map(shape.cell, range(shape.order)))


def variables_in(forms: Iterable[Form]) -> list[Variable]:
    """The variables that occur in the forms, in the order in which they first do."""
    return [*dict.fromkeys(v for form in forms for v in form if v != ONE)]


def decimal_text(value: Rational) -> str | None:
    """The number as a decimal, if that is exact."""
    places = value.denominator.bit_length()
    scaled, rest = divmod(abs(value.numerator) * 10**places, value.denominator)
    if rest:
        return None
    digits = str(scaled).zfill(places + 1)
    text = f"{digits[:-places]}.{digits[-places:]}".rstrip("0").rstrip(".")
    return f"-{text}" if value < 0 else text


def name_of(variable: Variable) -> str:
    """The name of a cell, or of the line sum."""
    return variable if isinstance(variable, str) else cell_name(variable)


def _term_text(name: str, weight: Rational, decimals: bool) -> str:
    """A term without its sign, such as ``2*x/3``."""
    size = -weight if weight < 0 else weight
    top, bottom = str(size.numerator), size.denominator
    if decimals and (decimal := decimal_text(size)):
        top, bottom = decimal, 1
    if name == ONE:
        text = top
    elif top == "1":
        text = name
    else:
        text = f"{top}*{name}"
    return text if bottom == 1 else f"{text}/{bottom}"


def join_terms(terms: Iterable[tuple[str, Rational]], decimals: bool = False) -> str:
    """Named terms as a sum in Python syntax, led by a positive one. The name ``ONE`` is the constant."""
    items = list(terms)
    if not items:
        return "0"
    first_positive = next((place for place, (_, weight) in enumerate(items) if weight > 0), 0)
    name, weight = items.pop(first_positive)
    parts = ["-" if weight < 0 else "", _term_text(name, weight, decimals)]
    for name, weight in items:
        parts += [" - " if weight < 0 else " + ", _term_text(name, weight, decimals)]
    return "".join(parts)


class Form(Mapping[Variable, Rational]):
    """A sum of weighted variables: cells, ``SUM``, parameters, and ``ONE`` for the constant.

    >>> print(3 * Form.of((1, 1)) - Form.of(SUM))
    3*a[2,2] - S
    """

    __slots__ = ("_weights",)

    def __init__(self, terms: Iterable[tuple[Variable, Rational]] = ()) -> None:
        weights: dict[Variable, Rational] = {}
        for variable, weight in terms:
            weights[variable] = weights[variable] + weight if variable in weights else weight
        self._weights = {v: w.numerator if w.denominator == 1 else w for v, w in weights.items() if w}

    @classmethod
    def of(cls, *variables: Variable) -> Form:
        """The plain sum of the variables."""
        return cls((variable, 1) for variable in variables)

    @classmethod
    def lift(cls, value: Form | Rational) -> Form:
        """A number as a constant form; a form as it is."""
        return value if isinstance(value, Form) else cls([(ONE, value)])

    @classmethod
    def combine(cls, weighted: Iterable[tuple[Rational, Form]]) -> Form:
        """The weighted sum of forms."""
        return cls((v, weight * w) for weight, form in weighted for v, w in form._weights.items())

    def __getitem__(self, variable: Variable) -> Rational:
        return self._weights[variable]

    def __iter__(self) -> Iterator[Variable]:
        return iter(self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def __hash__(self) -> int:
        return hash(frozenset(self._weights.items()))

    def __add__(self, other: Form | Rational) -> Form:
        return Form([*self._weights.items(), *Form.lift(other)._weights.items()])

    __radd__ = __add__

    def __neg__(self) -> Form:
        return self * -1

    def __sub__(self, other: Form | Rational) -> Form:
        return self + -other

    def __rsub__(self, other: Rational) -> Form:
        return -self + other

    def __mul__(self, other: Form | Rational) -> Form:
        if not isinstance(other, Form):
            return Form.combine([(other, self)])
        if other.is_constant:
            return self * other.constant
        if self.is_constant:
            return other * self.constant
        raise NotLinearError

    __rmul__ = __mul__

    @property
    def constant(self) -> Rational:
        """The term without a variable."""
        return self._weights.get(ONE, 0)

    @property
    def is_constant(self) -> bool:
        """Is there no variable?"""
        return self._weights.keys() <= {ONE}

    def at(self, values: Mapping[Key, Amount]) -> Amount | Rational:
        """The value when every variable is replaced: by numbers, or by anything else that adds up."""
        numbers = cast("Mapping[Variable, Rational]", values)
        return sum((numbers[v] * w for v, w in self._weights.items() if v != ONE), self.constant)

    def substitute(self, forms: Mapping[Key, Form]) -> Form:
        """The form with some variables replaced by other forms."""
        known = cast("Mapping[Variable, Form]", forms)
        return Form.combine((w, known[v] if v in known else Form.of(v)) for v, w in self._weights.items())

    def primitive(self) -> Form:
        """The smallest positive multiple with whole weights."""
        return Form(zip(self._weights, whole(self._weights.values()), strict=True))

    def text(self, names: Mapping[Key, str] | None = None) -> str:
        """The form in Python syntax: cells in reading order, then names, then the constant."""
        variables: list[Variable] = [*sorted(v for v in self if isinstance(v, tuple))]
        variables += [v for v in self if isinstance(v, str) and v != ONE]
        if ONE in self._weights:
            variables.append(ONE)
        known = cast("Mapping[Variable, str]", names or {})
        return join_terms((known.get(v) or name_of(v), self[v]) for v in variables)

    def sides(self) -> tuple[Form, Form]:
        """The two sides of ``form = 0``, once the negative terms are moved to the right."""
        left = Form(term for term in self.items() if term[1] > 0)
        return left, left - self

    def equation(self, names: Mapping[Key, str] | None = None) -> str:
        """``form = 0``, with the negative terms moved to the right."""
        left, right = self.sides()
        if left.is_constant:
            left, right = right, left
        return f"{left.text(names)} = {right.text(names)}"

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<Form {self}>"
