"""What is known at every order about the bodies and cells that a claim names, each said in the language of claims."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property

from magic_algebra.claims.every_order.facts import Ground, Known
from magic_algebra.core.kinds import KINDS, SLICE_RULES
from magic_algebra.core.primes import is_prime
from magic_algebra.core.shapes import Shape
from magic_algebra.jumps.criterion import why_no_jumps
from magic_algebra.language.domain import Domain
from magic_algebra.language.functions.cells import CONTENT
from magic_algebra.language.functions.matrices import BODIES
from magic_algebra.language.grammar import parse
from magic_algebra.language.membership import of_numbers
from magic_algebra.language.open_claims import OpenClaim
from magic_algebra.language.overloads import best_fit
from magic_algebra.language.reading import read_open
from magic_algebra.language.scopes import Scope
from magic_algebra.language.terms import (
    Apply,
    Binding,
    Letter,
    Number,
    Sort,
    Term,
    applies,
    open_letters_in,
    open_subterms,
)
from magic_algebra.theorems.statements import ABOUT_EVERY_ORDER, LINE_SUMS

__all__ = ["Knowledge", "applied", "body_of_line", "said", "with_plain_powers"]

_SQUARES = Scope(Domain(Shape(4)), quantifies=True)
_LARGEST_PRIME = 300
_HIGHEST_POWER = 8
_A = BODIES["a"]()

# In these, a and b stand for any bodies, and x for any number.
_OF_ANY_MATRIX = ("0 <= rank(a) <= n", "det(a) = 0 iff rank(a) < n", "det(a) = 0 iff eigenvalue(0, a)")
_OF_PRODUCTS = ("det(a*b) = det(a)*det(b)", "rank(a*b) <= rank(a) and rank(a*b) <= rank(b)")
_OF_TRANSPOSES = ("det(transpose(a)) = det(a)", "rank(transpose(a)) = rank(a)")
_OF_MULTIPLES = ("rank(c) <= rank(a)",)


def applied(name: str, *args: Term) -> Apply:
    """The function of this name that fits the arguments."""
    function = best_fit(name, args)
    if function is None:
        raise TypeError(f"{name} takes no {len(args)} arguments")
    return function(*args)


def _filled_in(term: Term, values: Mapping[str, Term]) -> Term:
    if isinstance(term, Letter) or (isinstance(term, Apply) and not term.args):
        return values.get(str(term), term)
    return term.function(*(_filled_in(arg, values) for arg in term.args)) if isinstance(term, Apply) else term


@cache
def _read(template: str) -> Term:
    return read_open(parse(template), template, _SQUARES)


def said(template: str, **values: Term) -> Term:
    """One of our own formulas, with terms put in for some of its names. It may hold no binder."""
    return _filled_in(_read(template), values)


def _matrix_power(base: Term, times: int) -> Term:
    if times < 0:
        return _matrix_power(applied("inverse", base), -times)
    if times < 2:
        return base if times else applied("identity")
    return applied("*", _matrix_power(base, times - 1), base)


def with_plain_powers(term: Term) -> Term:
    """The same with products and inverses for the powers of a matrix, outside binders."""
    if not isinstance(term, Apply) or isinstance(term, Binding):
        return term
    args = list(map(with_plain_powers, term.args))
    if applies(term, "^") and term.sort is Sort.BODY:
        match args[1]:
            case Number(times) if times <= _HIGHEST_POWER:
                return _matrix_power(args[0], times)
            case Apply(args=(Number(times),)) if applies(args[1], "-") and times <= _HIGHEST_POWER:
                return _matrix_power(args[0], -times)
    return term.function(*args)


def body_of_line(term: Term) -> Term | None:
    """For a whole row or column of a body other than a, as in ``sum((a*b)[1,j] for j)``: that body."""
    if not isinstance(term, Binding) or not applies(term, "+") or len(term.clauses) != 1:
        return None
    name, source = term.clauses[0]
    match term.inner:
        case Apply(args=(body, Apply(args=indices) as place)) if applies(term.inner, "[]") and applies(place, "a[]"):
            moving = [index for index in indices if name in open_letters_in(index)]
            is_a_line = source in ((), (Number(1), applied("n"))) and moving == [Letter(name)]
            if is_a_line and len(indices) == 2 and not open_letters_in(body):
                return with_plain_powers(body)
    return None


def _shift_in(addend: Term) -> Term | None:
    """The x of an addend x*identity."""
    if applies(addend, "identity"):
        return Number(1)
    if not isinstance(addend, Apply) or isinstance(addend, Binding) or addend.sort is not Sort.BODY:
        return None
    shifts = [_shift_in(arg) for arg in addend.args if arg.sort is Sort.BODY]
    if len(shifts) != 1 or shifts[0] is None or not applies(addend, "-", "*"):
        return None
    factors = [arg for arg in addend.args if arg.sort is Sort.NUMBER]
    return of_numbers("*", *factors, shifts[0]) if factors else of_numbers("-", shifts[0])


@dataclass(frozen=True)
class Knowledge:
    """The facts that may bear on some formulas of a claim, the most telling first."""

    claim: OpenClaim
    formulas: tuple[Term, ...]

    @property
    def _terms(self) -> list[Apply]:
        """Those outside binders: within one, a term may not be the same thing each time. The body of a line is."""
        lines = (body_of_line(term) for formula in self.formulas for term in open_subterms(formula))
        found, waiting = list[Apply](), [*self.formulas, *filter(None, lines)]
        while waiting:
            if isinstance(term := waiting.pop(), Apply) and not isinstance(term, Binding):
                found.append(term)
                waiting += term.args
        return list(dict.fromkeys(found))

    @property
    def _is_about_squares(self) -> bool:
        return self.claim.domain.shape.dim == 2

    @property
    def _is_positive(self) -> bool:
        return self.claim.domain.positive or self.claim.domain.is_called_normal

    @cached_property
    def _names(self) -> set[str]:
        return {term.function.name for formula in self.formulas for term in open_subterms(formula)}

    @property
    def _kinds(self) -> list[str]:
        """Those that are named, and those that the theorems speak of."""
        named = self._names.union(self.claim.domain.kinds)
        return [kind for kind in KINDS if kind not in ("perfect", "nasik") or kind in named]

    def _theorems(self, body: Apply) -> Iterator[Known]:
        line_sum = applied("S") if body == _A else of_numbers("*", applied("sum", body), applied("/", applied("n")))
        for name in ("associative-singular", "singly-even", "most-perfect-rank"):
            yield Known(said(ABOUT_EVERY_ORDER[name], a=body), name)
        formula = ABOUT_EVERY_ORDER["line-sum-eigenvalue"]
        yield Known(said(f"semimagic implies ({formula})", a=body, S=line_sum), "line-sum-eigenvalue")
        parts = dict(zip("ab", body.args, strict=False))
        if applies(body, "inverse") or (applies(body, "*") and all(x.sort is Sort.BODY for x in body.args)):
            name = "semimagic-inverse" if applies(body, "inverse") else "semimagic-products"
            yield from (Known(said(text, **parts), name) for text in (ABOUT_EVERY_ORDER[name], LINE_SUMS[name]))

    def _as_a_matrix(self, body: Apply) -> Iterator[Term]:
        yield from (said(text, a=body) for text in _OF_ANY_MATRIX)
        parts = dict(zip("ab", (arg for arg in body.args if arg.sort is Sort.BODY), strict=False))
        if applies(body, "*") and len(parts) == 2:
            yield from (said(text, **parts) for text in _OF_PRODUCTS)
        elif applies(body, "*", "-"):
            yield from (said(text, c=body, **parts) for text in _OF_MULTIPLES)
        elif applies(body, "transpose"):
            yield from (said(text, **parts) for text in _OF_TRANSPOSES)
            values = (term.args[0] for term in self._terms if applies(term, "eigenvalue"))
            yield from (said("eigenvalue(x, transpose(a)) iff eigenvalue(x, a)", x=x, **parts) for x in values)
        elif applies(body, "+") and len(body.args) == 2:
            yield from self._shifted(body)

    @staticmethod
    def _shifted(body: Apply) -> Iterator[Term]:
        for addend, other in (body.args, body.args[::-1]):
            if (shift := _shift_in(addend)) is not None and isinstance(other, Apply):
                if applies(other, "-"):
                    yield said("det(c) = 0 iff eigenvalue(x, a)", c=body, x=shift, a=other.args[0])
                yield said("det(c) = 0 iff eigenvalue(-x, a)", c=body, x=shift, a=other)

    def _by_its_kinds(self, body: Apply) -> Iterator[Term]:
        """What follows from the equations alone."""
        empty = SLICE_RULES if self._is_about_squares else frozenset()
        for kind in self._kinds:
            weaker = (other for other in self._kinds if other != kind and KINDS[other] - empty <= KINDS[kind])
            yield from (said(f"{kind} implies {other}", a=body) for other in weaker)
        yield said("most-perfect implies 4 divides n and d = 2", a=body)
        parts = [arg for arg in body.args if arg.sort is Sort.BODY]
        is_multiple = applies(body, "*") and len(parts) == 1
        if is_multiple or applies(body, "+", "-", "transpose"):
            for kind in self._kinds:
                yield applied("implies", applied("and", *(applied(kind, x) for x in parts)), applied(kind, body))
        if applies(body, "ones"):
            yield said("nasik and associative and (4 divides n and d = 2 implies most-perfect)", a=body)
        if applies(body, "identity") and self._is_about_squares:
            yield said("semimagic", a=body)
        if body == _A and ("sum" in self._names or self._is_about_squares):
            yield said("sum(a) = n^(d - 1)*S")

    def _of_a_cell(self, cell: Apply) -> Iterator[Known]:
        domain = self.claim.domain
        opposite = CONTENT(applied("opposite", cell.args[0]))
        yield Known(said("associative implies x + y = 2S/n", x=cell, y=opposite), Ground.KINDS)
        texts = {"integer(x)": domain.is_whole, "x > 0": domain.positive, "x >= 0": domain.nonnegative}
        texts["1 <= x <= n^d"] = domain.is_called_normal
        for x in (cell, opposite):
            yield from (Known(said(text, x=x), Ground.NUMBERS) for text, is_so in texts.items() if is_so)
        if self._is_positive or domain.nonnegative:
            yield Known(said("x < S" if self._is_positive else "x <= S", x=cell), Ground.SIGNS)

    def _of_cells(self) -> Iterator[Known]:
        cells = [term for term in self._terms if term.function is CONTENT]
        yield from (known for cell in cells for known in self._of_a_cell(cell))
        if self._is_positive or self.claim.domain.nonnegative:
            yield Known(said("S > 0" if self._is_positive else "S >= 0"), Ground.SIGNS)
        if self.claim.domain.is_whole:
            yield Known(said("integer(S)"), Ground.NUMBERS)
            yield Known(said("associative and odd(n) implies n divides S"), Ground.NUMBERS)

    def _of_jumps(self) -> Iterator[Known]:
        dim = self.claim.domain.shape.dim
        yield Known(said("odd(n)"), "jump-axis-lines")
        for kind in self._kinds:
            primes = [p for p in range(3, _LARGEST_PRIME) if is_prime(p) and why_no_jumps(Shape(p, dim), KINDS[kind])]
            if primes and kind != "most-perfect":
                yield Known(
                    said(f"{kind} implies {' and '.join(f'not {p} divides n' for p in primes)}"), "jump-existence"
                )
        if "centre" in self._names:
            yield Known(said("associative iff centre = (n^d + 1)/2"), "jump-point-symmetry")

    def facts(self) -> list[Known]:
        """Each once."""
        named = (term for term in self._terms if term.sort is Sort.BODY)
        bodies = list(dict.fromkeys([_A, *named]))
        found = list(self._of_jumps()) if self.claim.domain.jumps else []
        found += (Known(x, Ground.KINDS) for body in bodies for x in self._by_its_kinds(body))
        if "normal" in self._names:
            found.append(Known(said("normal implies S = n*(n^d + 1)/2"), "magic-constant"))
        if self._is_about_squares:
            found += (known for body in bodies for known in self._theorems(body))
            found += (Known(x, Ground.MATRICES) for body in bodies for x in self._as_a_matrix(body))
        return list(dict.fromkeys([*found, *self._of_cells()]))
