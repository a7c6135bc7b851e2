"""What it means to be a body of a domain, said in the language itself. Proofs and solvers start from this."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from magic_algebra.core.forms import ONE, Form, Rational, Variable
from magic_algebra.core.shapes import Cell, Shape
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import constant
from magic_algebra.language.functions import TABLE
from magic_algebra.language.functions.cells import CONTENT, ENTRY
from magic_algebra.language.functions.divisibility import WHOLE_CELLS
from magic_algebra.language.functions.matrices import BODIES
from magic_algebra.language.functions.positions import CELL
from magic_algebra.language.functions.properties import DISTINCT, LINEAR
from magic_algebra.language.functions.relations import CELLWISE, COMPARISONS, UNEQUAL
from magic_algebra.language.lowering import Algebra, InexpressibleError, lower
from magic_algebra.language.terms import Apply, Number, Sort, Term, applies, subterms

__all__ = ["cell_term", "conditions_on", "denominators_in", "entries_of", "numeral", "of_numbers", "values_of"]


def of_numbers(name: str, *args: Term) -> Apply:
    """The function of this name that takes numbers, applied."""
    return next(function for function in TABLE[name] if set(function.takes) == {Sort.NUMBER})(*args)


def numeral(value: Rational) -> Term:
    """The term for a number.

    >>> from fractions import Fraction
    >>> print(numeral(Fraction(-1, 2)))
    -1/2
    """
    top: Term = Number(value.numerator) if value >= 0 else of_numbers("-", Number(-value.numerator))
    return top if value.denominator == 1 else of_numbers("*", top, of_numbers("/", Number(value.denominator)))


def cell_term(body: str, cell: Cell) -> Apply:
    """The term for a cell of a, b or c."""
    place = CELL(*(Number(x + 1) for x in cell))
    return CONTENT(place) if body == "a" else ENTRY(BODIES[body](), place)


def entries_of(term: Term, shape: Shape) -> list[Term]:
    """The cells of a body, in reading order. A number is its own one entry."""
    if term.sort is not Sort.BODY:
        return [term]
    places = (CELL(*(Number(x + 1) for x in cell)) for cell in shape.cells())
    return [CONTENT(place) if applies(term, "a") else ENTRY(term, place) for place in places]


def denominators_in(term: Term, domain: Domain) -> list[Apply]:
    """For each denominator that varies, the statement that it is not zero."""
    divisors = (t.function.divisor(domain, *t.args) for t in subterms(term) if t.function.divisor)
    varying = (x for x in divisors if x is not None and constant(x, domain) is None)
    return list(dict.fromkeys(UNEQUAL(divisor, Number(0)) for divisor in varying))


class _CellsOf(Algebra[Term]):
    """Writes what reads the body ``a``, such as S or a row, in the cells of a further body."""

    def __init__(self, domain: Domain, name: str) -> None:
        super().__init__(domain)
        self._name = name

    def number(self, value: int) -> Term:
        return numeral(value)

    def variable(self, variable: Variable) -> Term:
        if isinstance(variable, tuple):
            return cell_term(self._name, variable)
        return self.total([self.variable(self.shape.cell(place)) for place in range(self.shape.order)])

    def total(self, addends: Sequence[Term]) -> Term:
        return of_numbers("+", *addends)

    def product(self, factors: Sequence[Term]) -> Term:
        return of_numbers("*", *factors)

    def larger(self, x: Term, y: Term) -> Term:
        return of_numbers("max", x, y)

    def is_zero(self, form: Form) -> Term:
        """That a linear form is zero."""
        addends = [self.product([numeral(x), self.variable(v)]) for v, x in form.items() if v != ONE]
        return COMPARISONS["="](self.total([Number(0), *addends]), numeral(-form.constant))

    def renamed(self, term: Term) -> Term:
        """The same about the further body."""
        if not isinstance(term, Apply):
            return term
        if applies(term, "a"):
            return BODIES[self._name]()
        if applies(term, "pos", "step", "block"):
            raise InexpressibleError
        if term.sort is Sort.NUMBER and term.function.reads_the_body:
            return lower(term, self)
        return term.function(*map(self.renamed, term.args))


def values_of(domain: Domain, name: str = "a") -> Iterator[Apply]:
    """What the domain says of the values in a body: their bounds, and whether they are whole and distinct."""
    body = BODIES[name]()
    if domain.numbers:
        yield CELLWISE[">="](body, numeral(domain.numbers[0]))
        yield CELLWISE["<="](body, numeral(domain.numbers[-1]))
    elif domain.positive:
        yield CELLWISE[">="](body, Number(1)) if domain.is_whole else CELLWISE[">"](body, Number(0))
    elif domain.nonnegative:
        yield CELLWISE[">="](body, Number(0))
    if domain.is_whole:
        yield WHOLE_CELLS(body)
    if domain.distinct:
        yield DISTINCT(body)


def conditions_on(domain: Domain, name: str = "a") -> Iterator[Term]:
    """Its other conditions. For ``a``, the equations are not among them: they are the domain's own."""
    formulas = [part for formula in domain.where for part in (formula, *denominators_in(formula, domain))]
    if name == "a":
        yield from formulas
        return
    cells = _CellsOf(domain, name)
    yield from (LINEAR[kind](BODIES[name]()) for kind in domain.kinds)
    yield from (cells.is_zero(condition.form) for condition in domain.conditions)
    for formula in formulas:
        with suppress(InexpressibleError):  # to know less is safe
            yield cells.renamed(formula)
