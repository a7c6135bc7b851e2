"""Reading a proof tree back from its JSON. Nothing in it is believed yet."""

from collections.abc import Mapping

from magic_algebra.checker.polynomials import Polynomial
from magic_algebra.checker.proofs import (
    Addend,
    Bound,
    Branch,
    Cases,
    GeneralForm,
    HasSign,
    Holds,
    Inequality,
    Literal,
    Logic,
    Product,
    Proof,
    Quantity,
    Solved,
    Trusted,
    Vacuous,
    Vanishing,
)
from magic_algebra.core import limits
from magic_algebra.core.errors import InputError, LimitError, clip, unknown_name
from magic_algebra.core.forms import Rational, Variable
from magic_algebra.core.kinds import Equation, require_small_system
from magic_algebra.core.reasons import EVIDENCE
from magic_algebra.formats.cells import read_number
from magic_algebra.language.domain import Domain
from magic_algebra.language.grammar import parse
from magic_algebra.language.reading import read_term
from magic_algebra.language.scopes import Scope
from magic_algebra.language.terms import Apply, Sort, Term
from magic_algebra.proving.linear import form_of, variables_by_name
from magic_algebra.saved.keys import FlawError, Keys, one_of, require

__all__ = ["read_proof"]

_RULES = ("logic", "cases", "equation", "inequality", "general-form", "trusted")


class _Reader:
    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        self._formulas: dict[str, Term] = {}

    @property
    def variables(self) -> Mapping[str, Variable]:
        return variables_by_name(self.domain.shape)

    def require_small_domain(self) -> None:
        if not self._formulas:  # once is enough
            require_small_system(self.domain.shape, self.domain.kinds)

    def formula(self, text: str) -> Term:
        if text not in self._formulas:
            try:
                syntax = parse(text, longest=limits.FILE_BYTES)
                self._formulas[text] = read_term(syntax, text, Scope(self.domain), Sort.TRUTH)
            except LimitError:
                raise
            except InputError:
                raise FlawError(f"its proof speaks of {clip(text)}, which has no meaning in its domain") from None
        return self._formulas[text]

    def number(self, saved: Keys, key: str) -> Rational:
        return read_number(saved.required(key, str))

    def polynomial(self, saved: Keys) -> Polynomial:
        terms = []
        for key in saved.saved:
            names = [] if key == "1" else str(key).split("*")
            require(all(name in self.variables for name in names), f"its proof speaks of {clip(key)}, which is no cell")
            terms.append((tuple(sorted(names)), self.number(saved, key)))
        return Polynomial(terms)

    def quantity(self, saved: Keys) -> Quantity:
        atom = self.formula(saved.required("of", str))
        if not isinstance(atom, Apply):
            raise FlawError(f"its proof takes {atom} for a comparison")
        return Quantity(atom, saved.required("part", int))

    def literal(self, saved: Keys) -> Literal:
        if "formula" in saved:
            return Holds(self.formula(saved.required("formula", str)), saved.required("truth", bool))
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
        polynomial = self.polynomial(saved.child("polynomial"))
        return Bound(polynomial, saved.required("strict", bool), self.quantity(saved), saved.required("sign", int))

    def product(self, saved: Keys) -> Product:
        bounds = tuple(map(self.bound, saved.children("bounds")))
        return Product(self.number(saved, "weight"), bounds, self.polynomial(saved.child("root")))

    def solved(self, saved: Keys) -> Solved:
        name = saved.required("variable", str)
        require(name in self.variables, f"its proof speaks of {clip(name)}, which is no cell")
        return Solved(self.variables[name], self.polynomial(saved.child("value")), self.addends(saved))

    def branch(self, saved: Keys) -> Branch:
        return Branch(self.literal(saved.child("assumed")), self.proof(saved.child("proof")))

    def proof(self, saved: Keys) -> Proof:
        rule = saved.required("rule", str)
        if rule != "trusted":
            self.require_small_domain()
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
        raise unknown_name("rule", rule, _RULES)


def read_proof(saved: Keys, domain: Domain) -> Proof | Vacuous:
    """The tree, with its formulas read on a domain. What has no meaning there raises ``FlawError``."""
    reader = _Reader(domain)
    if saved.required("rule", str) == "vacuous":
        return Vacuous(reader.proof(saved.child("proof")), saved.required("uses_hypothesis", bool))
    return reader.proof(saved)
