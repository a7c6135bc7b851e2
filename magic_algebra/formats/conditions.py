"""The flags and keywords that narrow a domain down. They are read here alone, so they mean the same everywhere."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypedDict, Unpack, cast

from magic_algebra.core import limits
from magic_algebra.core.errors import InputError, unknown_name
from magic_algebra.core.forms import ONE, SUM, Form, Rational, Variable
from magic_algebra.core.kinds import Kinds, require_meaning_mod
from magic_algebra.core.moduli import reduced
from magic_algebra.core.primes import is_prime
from magic_algebra.core.shapes import Shape
from magic_algebra.core.values import is_rational
from magic_algebra.formats.cells import read_sum
from magic_algebra.formats.grids import Grid
from magic_algebra.formats.numbers import NumberSet, read_numbers, read_whole
from magic_algebra.formats.reading import GridLike, read_grid
from magic_algebra.language.domain import Domain
from magic_algebra.language.grammar import parse
from magic_algebra.language.pitfalls import note_pitfalls
from magic_algebra.language.reading import OPEN_ORDER, read_open, read_text
from magic_algebra.language.scopes import Scope
from magic_algebra.language.terms import Sort
from magic_algebra.language.typography import plain_text

__all__ = ["OVER", "Conditions", "Keywords", "KeywordsButNumbers", "asks_for_normal", "keywords_of", "read_conditions"]

OVER = ("space", "normal", "jumps")
_NO_SIZE = "residues mod a prime have no size"
_CLASHES = {
    ("normal", "numbers"): "--normal means the numbers 1..n^d",
    ("normal", "repeats"): "--normal uses each number once. For repeats, name the set with --numbers",
    ("distinct", "repeats"): "--distinct forbids repeats",
    ("modulus", "normal"): "mod a prime, the cells are its residues",
    ("modulus", "numbers"): "mod a prime, the cells are its residues",
    ("modulus", "positive"): _NO_SIZE,
    ("modulus", "nonnegative"): _NO_SIZE,
}


class KeywordsButNumbers(TypedDict, total=False):
    """The flags under their own names, for a function that names ``numbers`` itself. ``line_sum`` is ``--sum``."""

    normal: bool
    repeats: bool
    integers: bool
    positive: bool
    nonnegative: bool
    distinct: bool
    line_sum: object
    grid: GridLike | None
    modulus: int | str | None
    where: str | Iterable[str]


class Keywords(KeywordsButNumbers, total=False):
    """All the flags under their own names."""

    numbers: NumberSet | None


@dataclass(frozen=True)
class Conditions:
    """What the keywords say, as far as that can be read without a shape."""

    normal: bool = False
    numbers: tuple[Rational, ...] | None = None
    repeats: bool = False
    integers: bool = False
    positive: bool = False
    nonnegative: bool = False
    distinct: bool = False
    line_sum: Rational | None = None
    grid: Grid | None = None
    modulus: int | None = None
    where: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for flags, cause in _CLASHES.items():
            if all(getattr(self, flag) not in (None, False) for flag in flags):
                raise InputError(f"give --{flags[0]} or --{flags[1]}, not both: {cause}")

    def shape(self, order: int | None, dim: int | None) -> Shape:
        """The shape of the grid, if there is one. Else an order that is not given is 3, and a dimension 2."""
        if self.grid is None:
            return Shape(3 if order is None else order, 2 if dim is None else dim)
        own = self.grid.shape
        self._require_shape(Shape(own.order if order is None else order, own.dim if dim is None else dim))
        return own

    def _require_shape(self, shape: Shape) -> None:
        if self.grid is not None and self.grid.shape != shape:
            raise InputError(f"the grid is a {self.grid.shape}, not a {shape}. Leave out --order and --dim")

    def _values(self, shape: Shape, kinds: Kinds) -> Domain:
        """The domain with the numbers that a cell may hold."""
        domain = Domain(
            shape,
            kinds,
            integers=self.integers and self.modulus is None,
            positive=self.positive,
            nonnegative=self.nonnegative and not self.positive,
            distinct=self.distinct,
            modulus=self.modulus,
        )
        if self.normal:
            return Domain.normal(shape, kinds)
        if self.numbers is None:
            if self.repeats and not domain.has_conditions:
                raise InputError(
                    "--repeats goes with a set, as in --numbers 1..9 --repeats. Real cells may repeat anyway"
                )
            return domain
        fitting = tuple(x for x in self.numbers if not domain.misfit(x))
        return Domain(shape, kinds, fitting, distinct=not self.repeats)

    def _givens(self, domain: Domain) -> Iterable[Form]:
        """The line sum and the cells. As in a puzzle, 0 is a blank where the set of numbers has none."""
        zero_is_blank = self.normal or (self.numbers is not None and 0 not in self.numbers)
        cells = self.grid.givens.items() if self.grid else ()
        known: list[tuple[Variable, Rational]] = [] if self.line_sum is None else [(SUM, self.line_sum)]
        known += [(cell, x) for cell, x in cells if is_rational(x) and not (zero_is_blank and x == 0)]
        return (Form.of(variable) - reduced(value, self.modulus) for variable, value in known)

    def outline(self, shape: Shape, kinds: Kinds, jumps: bool = False) -> Domain:
        """The domain without its ``where``, which may have no meaning at this shape."""
        self._require_shape(shape)
        domain = replace(self._values(shape, kinds), jumps=jumps)
        return replace(domain, givens=tuple(self._givens(domain)))

    def domain(self, shape: Shape, kinds: Kinds, jumps: bool = False) -> Domain:
        """The bodies of a shape and its kinds that meet the conditions. With ``jumps`` they must be ``normal``."""
        domain = self.outline(shape, kinds, jumps)
        if self.modulus is not None:
            for kind in kinds:
                require_meaning_mod(self.modulus, shape, kind)
        return replace(domain, where=tuple(read_text(text, Scope(domain), Sort.TRUTH) for text in self.where))

    def open_domain(self, dim: int, kinds: Kinds, jumps: bool = False) -> Domain:
        """The domain for infinitely many orders. It stands at one, and no binder in its ``where`` is written out."""
        if self.grid is not None:
            raise InputError('a grid has one order, so it does not go with an open range. Use --where "a11 = 8"')
        domain = self.outline(Shape(OPEN_ORDER, dim), kinds, jumps)
        texts = [plain_text(text).strip() for text in self.where]
        return replace(domain, where=tuple(read_open(parse(text), text, Scope(domain)) for text in texts))


def _read_modulus(modulus: int | str) -> int:
    value = read_whole(str(modulus), "--modulus")
    limits.MODULUS.require(value)
    if not is_prime(value):
        raise InputError(f"--modulus must be a prime, such as 2, 3, 5 or 7, and {value} is none")
    return value


def _read_sum(line_sum: object) -> Rational:
    value, _ = read_sum(line_sum)
    if not is_rational(value):
        raise InputError("here --sum must be a whole number, a decimal or a fraction. For letters and roots, use solve")
    return value


def _read_givens(grid: GridLike) -> Grid:
    read = read_grid(grid)
    if not all(map(is_rational, read.givens.values())):
        advice = 'Tie cells together with --where "a11 = a33", or use solve'
        raise InputError(f"here --grid takes numbers and blanks, and no letters or roots. {advice}")
    return read


def read_conditions(**keywords: Unpack[Keywords]) -> Conditions:
    """The conditions that some keywords set. Those that contradict each other are refused.

    >>> print(read_conditions(integers=True, where="odd(S)").domain(Shape(3), ("magic",)).where)
    (<Term odd(S)>,)
    """
    if unknown := keywords.keys() - Keywords.__optional_keys__:
        known = ", ".join(sorted(Keywords.__optional_keys__))
        raise TypeError(f"there is no keyword {min(unknown)!r}. Those that narrow the domain are {known}")
    numbers, line_sum = keywords.pop("numbers", None), keywords.pop("line_sum", None)
    grid, modulus, where = keywords.pop("grid", None), keywords.pop("modulus", None), keywords.pop("where", ())
    texts = (where,) if isinstance(where, str) else tuple(where)
    for text in texts:
        note_pitfalls(text)
    return Conditions(
        numbers=None if numbers is None else read_numbers(numbers),
        line_sum=None if line_sum is None else _read_sum(line_sum),
        grid=None if grid is None else _read_givens(grid),
        modulus=None if modulus is None else _read_modulus(modulus),
        where=texts,
        **cast("dict[str, bool]", keywords),
    )


def keywords_of(domain: Domain) -> Keywords:
    """The keywords that give a domain back, but for ``normal``. JSON can hold them, and none is needless."""
    known = {variable: -form.constant for form in domain.givens for variable in form if variable != ONE}
    cells = [str(known.get(cell, "*")) for cell in domain.shape.cells()] if domain.givens else []
    has_a_set = domain.numbers is not None and not domain.is_called_normal
    found: Keywords = {
        "numbers": list(map(str, domain.numbers or ())) if has_a_set else None,
        "repeats": has_a_set and not domain.distinct,
        "integers": domain.integers,
        "positive": domain.positive,
        "nonnegative": domain.nonnegative,
        "distinct": domain.distinct and domain.numbers is None,
        "line_sum": str(known[SUM]) if SUM in known else None,
        "grid": domain.shape.nest(cells) if known.keys() - {SUM} else None,
        "modulus": domain.modulus,
    }
    if domain.where:
        found["where"] = list(map(str, domain.where))
    return cast("Keywords", {key: value for key, value in found.items() if value not in (None, False)})


def asks_for_normal(over: str | None, normal: bool) -> bool:
    """Does one of these two keywords ask for the normal bodies? They must not contradict each other."""
    if over is not None and over not in OVER:
        raise unknown_name("domain", over, OVER)
    if over == "space" and normal:
        raise InputError("give --over space or --normal, not both: the space holds all real bodies")
    return normal or over == "normal"
