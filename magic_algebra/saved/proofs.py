"""Reading a proof tree back from its JSON. Nothing in it is believed yet."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from magic_algebra.checker.lemmas import definition_of, distinct_sum, is_cell_bound
from magic_algebra.checker.names import EXTREMES, WHOLE_NAMES
from magic_algebra.checker.polynomials import Polynomial
from magic_algebra.checker.proofs import (
    Addend,
    Bound,
    Branch,
    Cases,
    Definition,
    DistinctSum,
    Fractional,
    GeneralForm,
    HasSign,
    Holds,
    Inequality,
    Literal,
    Logic,
    LowRank,
    Multiple,
    Product,
    Proof,
    Quantity,
    Solved,
    Trusted,
    Vacuous,
    Vanishing,
    Vector,
)
from magic_algebra.core import limits
from magic_algebra.core.errors import InputError, LimitError, clip, unknown_name
from magic_algebra.core.forms import Rational, Variable, name_of
from magic_algebra.core.kinds import Equation, require_small_system
from magic_algebra.core.reasons import EVIDENCE
from magic_algebra.formats.cells import read_number
from magic_algebra.language.grammar import parse
from magic_algebra.language.reading import read_term
from magic_algebra.language.scopes import Scope
from magic_algebra.language.statements import Statement
from magic_algebra.language.terms import Apply, Sort, Term, subterms
from magic_algebra.linear.conditions import form_of, variables_by_name
from magic_algebra.saved.keys import FlawError, Keys, one_of, require

__all__ = ["read_proof"]

_RULES = ("logic", "cases", "equation", "inequality", "general-form", "trusted")
_LEMMAS = ("multiple", "fraction", "low-rank", "definition", "distinct-sum")


def _names_in(monomial: str) -> Iterator[str]:
    """A name may have a * of its own, but only inside brackets."""
    start = depth = 0
    for place, character in enumerate(monomial):
        depth += (character == "(") - (character == ")")
        if character == "*" and depth == 0:
            yield monomial[start:place]
            start = place + 1
    yield monomial[start:]


class _Reader:
    def __init__(self, statement: Statement) -> None:
        self.statement, self.domain = statement, statement.domain
        self._terms: dict[tuple[str, Sort], Term] = {}

    @cached_property
    def variables(self) -> Mapping[str, Variable]:
        return {**variables_by_name(self.domain.shape), **{name: name for name in self.statement.letters}}

    def begin(self) -> None:
        if not self._terms:  # once is enough
            require_small_system(self.domain.shape, self.domain.kinds)
            self.expect([self.statement.formula, *self.statement.value_facts, *self.statement.conditions])

    def expect(self, formulas: Iterable[Term]) -> None:
        """The checker makes some formulas itself. Their text stands for them, though it may read as another term."""
        for formula in formulas:
            self._terms |= {(str(x), x.sort): x for x in subterms(formula) if x.sort is Sort.TRUTH}

    def term(self, text: str, sort: Sort) -> Term:
        if (text, sort) not in self._terms:
            try:
                syntax = parse(text, longest=limits.FILE_BYTES)
                self._terms[text, sort] = read_term(syntax, text, Scope(self.domain, quantifies=True), sort)
            except LimitError:
                raise
            except InputError:
                raise FlawError(f"its proof speaks of {clip(text)}, which has no meaning in its domain") from None
        return self._terms[text, sort]

    def formula(self, text: str) -> Term:
        return self.term(text, Sort.TRUTH)

    def variable(self, name: str) -> Variable:
        if name.startswith((*WHOLE_NAMES, *EXTREMES)):
            return name
        require(name in self.variables, f"its proof speaks of {clip(name)}, which is no cell")
        return self.variables[name]

    def number(self, saved: Keys, key: str) -> Rational:
        return read_number(saved.required(key, str))

    def polynomial(self, saved: Keys) -> Polynomial:
        terms = []
        for key in saved.saved:
            names = [] if key == "1" else [name_of(self.variable(name)) for name in _names_in(str(key))]
            terms.append((tuple(sorted(names)), self.number(saved, key)))
        return Polynomial(terms)

    def quantity(self, saved: Keys) -> Quantity:
        atom = self.formula(saved.required("of", str))
        if not isinstance(atom, Apply):
            raise FlawError(f"its proof takes {atom} for a comparison")
        return Quantity(atom, saved.required("part", int))

    def holds(self, saved: Keys) -> Holds:
        return Holds(self.formula(saved.required("formula", str)), saved.required("truth", bool))

    def literal(self, saved: Keys) -> Literal:
        if "formula" in saved:
            return self.holds(saved)
        return HasSign(self.quantity(saved), frozenset(saved.items("signs", int)))

    def addend(self, saved: Keys) -> Addend:
        multiplier, zero = self.polynomial(saved.child("multiplier")), self.polynomial(saved.child("zero"))
        if "of" in saved:
            return Addend(multiplier, zero, self.quantity(saved))
        require(zero.degree <= 1, "its proof takes something for a line that is not linear")
        return Addend(multiplier, zero, Equation(saved.required("name", str), form_of(zero, self.domain.shape)))

    def addends(self, saved: Keys) -> tuple[Addend, ...]:
        return tuple(map(self.addend, saved.children("addends")))

    def bound(self, saved: Keys) -> Bound:
        polynomial, strict = self.polynomial(saved.child("polynomial")), saved.required("strict", bool)
        rounded = bool(saved.optional("rounded", bool))
        return Bound(polynomial, strict, self.quantity(saved), saved.required("sign", int), rounded)

    def product(self, saved: Keys) -> Product:
        bounds = tuple(map(self.bound, saved.children("bounds")))
        return Product(self.number(saved, "weight"), bounds, self.polynomial(saved.child("root")))

    def solved(self, saved: Keys) -> Solved:
        variable = self.variable(saved.required("variable", str))
        return Solved(variable, self.polynomial(saved.child("value")), self.addends(saved))

    def branch(self, saved: Keys) -> Branch:
        return Branch(self.literal(saved.child("assumed")), self.proof(saved.child("proof")))

    def vector(self, entries: Iterable[object]) -> Vector:
        numbers = [read_number(str(entry)) for entry in entries]
        require(all(x.denominator == 1 for x in numbers), "its proof has a vector that is not whole")
        return tuple(map(int, numbers))

    def low_rank(self, saved: Keys) -> LowRank:
        left, right = (tuple(map(self.vector, saved.items(side, list))) for side in ("left", "right"))
        return LowRank(self.holds(saved), left, right, tuple(map(self.addends, saved.children("zeros"))))

    def definition(self, saved: Keys) -> Definition:
        term = self.term(saved.required("term", str), Sort.NUMBER)
        if not isinstance(term, Apply):
            raise FlawError(f"its proof takes {term} for something that has a definition")
        for is_whole in (False, True):
            self.expect(definition_of(term, self.domain, is_whole))
        return Definition(term, self.proof(saved.child("proof")))

    def distinct_sum(self, saved: Keys) -> DistinctSum:
        bound, places = self.formula(saved.required("bound", str)), saved.items("places", int)
        if not isinstance(bound, Apply) or not is_cell_bound(bound):
            raise FlawError(f"its proof takes {bound} for a bound on each cell")
        require(
            places and all(0 <= x < self.domain.shape.size for x in places), "its proof adds a cell that is not there"
        )
        self.expect([distinct_sum(bound, places, self.domain)])
        return DistinctSum(bound, places, self.proof(saved.child("proof")))

    def lemma(self, rule: str, saved: Keys) -> Proof:
        match rule:
            case "multiple":
                return Multiple(self.quantity(saved), self.polynomial(saved.child("factor")), self.addends(saved))
            case "fraction":
                return Fractional(self.addends(saved))
            case "low-rank":
                return self.low_rank(saved)
            case "definition":
                return self.definition(saved)
            case "distinct-sum":
                return self.distinct_sum(saved)
        raise unknown_name("rule", rule, (*_RULES, *_LEMMAS))

    def proof(self, saved: Keys) -> Proof:
        rule = saved.required("rule", str)
        if rule != "trusted":
            self.begin()
        match rule:
            case "logic":
                return Logic(self.formula(saved.required("formula", str)))
            case "cases":
                return Cases(self.literal(saved.child("on")), tuple(map(self.branch, saved.children("cases"))))
            case "equation":
                return Vanishing(self.quantity(saved), self.addends(saved))
            case "inequality":
                products = tuple(map(self.product, saved.children("products")))
                return Inequality(products, self.addends(saved), self.number(saved, "total"))
            case "general-form":
                return GeneralForm(tuple(map(self.solved, saved.children("solved"))), self.proof(saved.child("proof")))
            case "trusted":
                evidence = one_of(saved.required("evidence", str), "evidence", EVIDENCE)
                return Trusted(evidence, saved.required("source", str))
            case "witness" | "vacuous":
                raise FlawError(f"the rule {rule} does not belong where its proof has it")
        return self.lemma(rule, saved)


def read_proof(saved: Keys, statement: Statement) -> Proof | Vacuous:
    """The tree, with its formulas read on the domain of a statement. What has no meaning there raises ``FlawError``."""
    reader = _Reader(statement)
    if saved.required("rule", str) == "vacuous":
        return Vacuous(reader.proof(saved.child("proof")), saved.required("uses_hypothesis", bool))
    return reader.proof(saved)
