"""Values as SMT-LIB text. Whole numbers stay in Int, and what is linear stays so."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from math import prod
from typing import NamedTuple

from magic_algebra.core.forms import Variable
from magic_algebra.core.primes import primes_below
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import sign
from magic_algebra.language.lowering import InexpressibleError
from magic_algebra.language.terms import NEGATIVE, NOT_ZERO, POSITIVE, ZERO, Signs
from magic_algebra.solvers.scaling import Numerators

__all__ = ["BOOL", "INT", "REAL", "Named", "Script", "Value", "numeral"]

BOOL, INT, REAL = "Bool", "Int", "Real"
_MOST_DEFINITIONS = 200_000
_MOST_BITS = 14_000  # Python writes no longer number
_TESTS = {NEGATIVE: "<", ZERO: "=", POSITIVE: ">", NEGATIVE | ZERO: "<=", POSITIVE | ZERO: ">=", NOT_ZERO: "distinct"}
_SMALL_PRIMES = (2, 3, 5)
_LISTED = 200  # the primes up to here are listed
_SQUARES_MOD = {3: (0, 1), 8: (0, 1, 4)}


@dataclass(frozen=True)
class Named:
    """A value that the script has declared or defined."""

    name: str
    sort: str


class _Point(NamedTuple):
    """So much is added to a score where the condition holds."""

    condition: str
    weight: int


@dataclass(frozen=True)
class _Score:
    """A whole number that depends on truths alone, as a count does. With no points it is a constant."""

    base: int
    points: tuple[_Point, ...] = ()


Value = Named | _Score


def numeral(value: int, sort: str = INT) -> str:
    """A whole number.

    >>> numeral(-3, REAL)
    '(- 3.0)'
    """
    if value.bit_length() > _MOST_BITS:
        raise InexpressibleError
    digits = f"{abs(value)}.0" if sort == REAL else str(abs(value))
    return digits if value >= 0 else f"(- {digits})"


class Script(Numerators[Value]):
    """Text in which each value and formula is defined once, under a name.

    What z3 cannot be told exactly is a new unknown, of which the script asserts only what is sure.
    """

    def __init__(self, domain: Domain, cell_sort: str) -> None:
        super().__init__(domain)
        self.cell_sort = cell_sort
        self.variables: dict[Variable, Named] = {}
        self.lines: list[str] = []
        self._names: dict[str, str] = {}
        self._multiples: dict[str, set[str]] = {}  # what each gcd and each size is known to divide

    def declare(self, sort: str, meaning: str = "") -> Named:
        """An unknown. It is a new one, unless one with this meaning is there."""
        name = f"x{len(self.lines)}"
        if meaning and self._names.setdefault(meaning, name) != name:
            return Named(self._names[meaning], sort)
        self.lines.append(f"(declare-const {name} {sort})")
        return Named(name, sort)

    def define(self, sort: str, operator: str, *args: str) -> str:
        """The name of an operation on some texts."""
        text = f"({operator} {' '.join(args)})"
        if text not in self._names:
            if sort != BOOL and len(self._names) > _MOST_DEFINITIONS:
                raise InexpressibleError
            name = self._names[text] = f"t{len(self.lines)}"
            self.lines.append(f"(define-fun {name} () {sort} {text})")
        return self._names[text]

    def require(self, truth: str) -> None:
        """Assert a formula."""
        self.lines.append(f"(assert {truth})")

    def _named(self, sort: str, operator: str, *args: str) -> Named:
        return Named(self.define(sort, operator, *args), sort)

    def _sort_for(self, *values: Value) -> str:
        """Scores take the sort of their company, so that a question about reals has no Int in it."""
        sorts = {x.sort for x in values if isinstance(x, Named)} or {self.cell_sort}
        return REAL if REAL in sorts else INT

    def _text(self, x: Value, sort: str) -> str:
        if isinstance(x, Named):
            return x.name if x.sort == sort else f"(to_real {x.name})"
        if not x.points:
            return numeral(x.base, sort)
        points = [f"(ite {condition} {numeral(weight, sort)} {numeral(0, sort)})" for condition, weight in x.points]
        return self.define(sort, "+", numeral(x.base, sort), *points)

    def joined(self, operator: str, values: Sequence[Value]) -> Named:
        sort = self._sort_for(*values)
        return self._named(sort, operator, *(self._text(x, sort) for x in values))

    def _either(self, condition: str, x: Value, y: Value) -> Named:
        sort = self._sort_for(x, y)
        return self._named(sort, "ite", condition, self._text(x, sort), self._text(y, sort))

    def _truth(self, condition: str) -> _Score:
        if condition in ("true", "false"):
            return _Score(int(condition == "true"))
        return _Score(0, (_Point(condition, 1),))

    def has_sign(self, x: Value, signs: Signs) -> str:
        """That a value has one of these signs."""
        if isinstance(x, _Score) and len(x.points) <= 1:
            condition, weight = x.points[0] if x.points else _Point("true", 0)
            if_true, if_false = (str(sign(value) in signs).lower() for value in (x.base + weight, x.base))
            return if_true if if_true == if_false else self.define(BOOL, "=", condition, if_true)
        sort = self._sort_for(x)
        return self.define(BOOL, _TESTS[signs], self._text(x, sort), numeral(0, sort))

    def constant(self, x: Value) -> int | None:
        return x.base if isinstance(x, _Score) and not x.points else None

    def number(self, value: int) -> Value:
        return _Score(value)

    def variable(self, variable: Variable) -> Value:
        return self.variables[variable]

    def total(self, addends: Sequence[Value]) -> Value:
        scores = [x for x in addends if isinstance(x, _Score)]
        if len(scores) < len(addends):
            return self.joined("+", [_Score(0), *addends])
        return _Score(sum(x.base for x in scores), tuple(point for x in scores for point in x.points))

    def _scored(self, x: Value, score: _Score) -> Value:
        """x times a score, without a product of unknowns."""
        if not score.points and isinstance(x, _Score):
            points = tuple(_Point(condition, weight * score.base) for condition, weight in x.points)
            return _Score(x.base * score.base, points)
        if not score.points:
            return x if score.base == 1 else self.joined("*", [score, x])
        parts = [self._either(condition, self.times(weight, x), _Score(0)) for condition, weight in score.points]
        return self.total([self.times(score.base, x), *parts])

    def product(self, factors: Sequence[Value]) -> Value:
        named = [x for x in factors if isinstance(x, Named)]
        scores = [x for x in factors if isinstance(x, _Score)]
        varying: list[Value] = [self.joined("*", named)] if len(named) > 1 else [*named]
        counts = [x for x in scores if x.points]
        weight = _Score(prod(x.base for x in scores if not x.points))
        if not varying:
            varying = [counts.pop() if counts else _Score(1)]
        return reduce(self._scored, [*counts, weight], varying[0])

    def reciprocal(self, x: Value) -> Value:
        return self._named(REAL, "/", "1.0", self._text(x, REAL))

    def larger(self, x: Value, y: Value) -> Value:
        return self._either(self.has_sign(self.difference(x, y), POSITIVE), x, y)

    def size(self, x: Value) -> Value:
        size = super().size(x)
        if isinstance(x, Named) and isinstance(size, Named):
            self._multiples[size.name] = {x.name}
        return size

    def _is_real(self, *values: Value) -> bool:
        return any(isinstance(x, Named) and x.sort == REAL for x in values)

    def quotient(self, x: Value, divisor: int) -> Value:
        if (value := self.constant(x)) is not None:
            return _Score(value // divisor)
        if self._is_real(x):
            return self._named(INT, "to_int", f"(/ {self._text(x, REAL)} {numeral(divisor, REAL)})")
        return x if divisor == 1 else self._named(INT, "div", self._text(x, INT), numeral(divisor))

    def remainder(self, x: Value, modulus: int) -> Value:
        if (value := self.constant(x)) is not None:
            return _Score(value % modulus)
        if self._is_real(x):
            return self.difference(x, self.times(modulus, self.quotient(x, modulus)))
        return _Score(0) if modulus == 1 else self._named(INT, "mod", self._text(x, INT), numeral(modulus))

    def leftover(self, x: Value, divisor: Value) -> Value:
        if isinstance(x, Named) and isinstance(divisor, Named) and x.name in self._multiples.get(divisor.name, ()):
            return _Score(0)
        if self._is_real(x, divisor):
            step = self.size(divisor)
            steps = self.quotient(self.product([x, self.reciprocal(step)]), 1)
            rest = self.difference(x, self.product([step, steps]))
        else:
            rest = self._named(INT, "mod", self._text(x, INT), self._text(divisor, INT))
        return self._either(self.has_sign(divisor, ZERO), x, rest)

    def indicator(self, x: Value, signs: Signs) -> Value:
        return self._truth(self.has_sign(x, signs))

    def every(self, truths: Sequence[Value]) -> Value:
        return self._truth(self.define(BOOL, "and", "true", *(self.has_sign(x, POSITIVE) for x in truths)))

    def some(self, truths: Sequence[Value]) -> Value:
        return self._truth(self.define(BOOL, "or", "false", *(self.has_sign(x, POSITIVE) for x in truths)))

    def common_divisor(self, x: Value, y: Value) -> Value:
        """Exact for whole numbers, by Bezout's identity. Of reals it says only how large the divisor can be."""
        sort = REAL if self._is_real(x, y) else INT
        p, q = sorted(self._text(self.size(value) if sort == REAL else value, sort) for value in (x, y))
        divisor = self.declare(sort, f"gcd of {p} and {q}")
        g, zero = divisor.name, numeral(0, sort)
        self.require(f"(ite (= {p} {q} {zero}) (= {g} {zero}) (> {g} {zero}))")
        for text in (p, q):
            self.require(f"(or (= {text} {zero}) (<= {g} {text}) (<= {g} (- {text})))")
        if sort == INT:
            i, j, u, v = (self.declare(INT, f"{letter} for {g}").name for letter in "ijuv")
            self.require(f"(and (= {p} (* {i} {g})) (= {q} (* {j} {g})) (= {g} (+ (* {u} {p}) (* {v} {q}))))")
            self._multiples[g] = {p, q}.union(self._multiples.get(p, ()), self._multiples.get(q, ()))
            for prime in _SMALL_PRIMES[:2]:  # this follows, but z3 would not see it
                self.require(f"(= (= (mod {g} {prime}) 0) (= (mod {p} {prime}) (mod {q} {prime}) 0))")
        return divisor

    def is_prime(self, x: Value) -> Value:
        """Exact for small numbers. A larger one without a small factor may be a prime or not."""
        p = self._text(x, INT)
        listed = [f"(= {p} {prime})" for prime in primes_below(_LISTED)]
        unknown = self.declare(BOOL, f"prime {p}").name
        larger = self.define(BOOL, "and", f"(> {p} {_LISTED})", unknown)
        sieve = [f"(or (= {p} {prime}) (distinct (mod {p} {prime}) 0))" for prime in _SMALL_PRIMES]
        return self._truth(self.define(BOOL, "and", f"(> {p} 1)", self.define(BOOL, "or", larger, *listed), *sieve))

    def is_square(self, x: Value) -> Value:
        p = self._text(x, INT)
        r = self.declare(INT, f"root of {p}").name
        self.require(f"(and (>= {r} 0) (or (< {p} 0) (<= (* {r} {r}) {p} (+ (* {r} {r}) (* 2 {r})))))")
        rests = (  # these follow too
            self.define(BOOL, "or", *(f"(= (mod {p} {modulus}) {rest})" for rest in allowed))
            for modulus, allowed in _SQUARES_MOD.items()
        )
        return self._truth(self.define(BOOL, "and", f"(= {p} (* {r} {r}))", *rests))
