"""What is known at one place in a proof, and what follows from it by logic alone."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from magic_algebra.checker.names import WHOLE_NAMES, Division, divisions_in, with_names
from magic_algebra.checker.polynomials import Polynomial, letter
from magic_algebra.checker.proofs import HasSign, Holds, Literal, Quantity
from magic_algebra.core.forms import SUM
from magic_algebra.language.agreement import confirm_lowering
from magic_algebra.language.evaluation import Subject, VariesError, evaluate
from magic_algebra.language.functions.divisibility import WHOLE_CELLS
from magic_algebra.language.functions.matrices import BODIES
from magic_algebra.language.functions.relations import CELLWISE, COMPARISONS, IMPLIES
from magic_algebra.language.lowering import InexpressibleError, lower_parts
from magic_algebra.language.membership import denominators_in
from magic_algebra.language.quotients import Quotient, Quotients
from magic_algebra.language.terms import ANY_SIGN, Apply, Number, Signs, Sort, Term, applies
from magic_algebra.language.unknowns import is_residue

__all__ = ["Junction", "Knowledge", "meaning_of"]

_NOTHING = Number(0)


class Junction(NamedTuple):
    """All of these hold; or, for a choice, at least one does."""

    is_choice: bool
    literals: list[Holds]


def meaning_of(literal: Holds) -> Junction | None:
    """What it means for a connective to have a truth value; None for a comparison or a property."""
    formula, truth = literal.formula, literal.truth
    args = formula.args if isinstance(formula, Apply) else ()
    if applies(formula, "not"):
        return Junction(False, [Holds(args[0], not truth)])
    if applies(formula, "and"):
        return Junction(not truth, [Holds(arg, truth) for arg in args])
    if applies(formula, "or"):
        return Junction(truth, [Holds(arg, truth) for arg in args])
    if applies(formula, "implies"):
        return Junction(truth, [Holds(args[0], not truth), Holds(args[1], truth)])
    if applies(formula, "iff"):
        return Junction(not truth, [Holds(IMPLIES(*args), truth), Holds(IMPLIES(*reversed(args)), truth)])
    return None


@dataclass(frozen=True)
class Knowledge:
    """Truth values and signs that are known of a body, whose cells are written in ``algebra``."""

    algebra: Quotients[Polynomial]
    truths: Mapping[Holds, None] = field(default_factory=dict)
    signs: Mapping[Quantity, Signs] = field(default_factory=dict)
    lowered: dict[Apply, list[Quotient[Polynomial]] | None] = field(default_factory=dict)

    def assuming(self, literals: Iterable[Literal]) -> Knowledge:
        """This with more literals, and with all that they force."""
        truths, signs, waiting = dict(self.truths), dict(self.signs), list(literals)
        for literal in waiting:
            if isinstance(literal, HasSign):
                signs[literal.quantity] = signs.get(literal.quantity, ANY_SIGN) & literal.signs
            elif literal not in truths:
                truths[literal] = None
                waiting += self._forced_by(literal)
        return replace(self, truths=truths, signs=signs)

    def _forced_by(self, literal: Holds) -> list[Holds]:
        if (meaning := meaning_of(literal)) is not None:
            return [] if meaning.is_choice else meaning.literals
        atom, any_body = literal.formula, Subject(self.algebra.domain)
        if isinstance(atom, Apply) and any_body.knows_of(atom):
            return [Holds(atom, True)]
        if any_body.domain.modulus is not None and not is_residue(atom):  # such as n > 2, which no residue can say
            with suppress(VariesError):
                return [Holds(atom, bool(evaluate(atom, any_body)))]
        return []

    def written_in(self, algebra: Quotients[Polynomial]) -> Knowledge:
        """The same knowledge, with the cells written another way."""
        return replace(self, algebra=algebra, lowered={})

    def _lower(self, atom: Apply) -> list[Quotient[Polynomial]]:
        domain = self.algebra.domain
        if atom.function.signs is None or (domain.modulus is not None and not is_residue(atom)):
            raise InexpressibleError
        try:
            parts = lower_parts(atom, self.algebra)
        except InexpressibleError:
            if divisions := divisions_in(atom, domain):
                return [self.gap(x, letter(x.quotient)) for x in divisions]
            if domain.modulus is not None or (named := with_names(atom)) is atom:
                raise
            parts = lower_parts(named, self.algebra)
        confirm_lowering(atom, domain)
        return parts

    def parts(self, atom: Apply) -> list[Quotient[Polynomial]]:
        """The parts of a comparison or a property. Raises ``InexpressibleError`` if polynomials cannot say them."""
        if atom not in self.lowered:
            parts = None
            with suppress(InexpressibleError):
                parts = self._lower(atom)
            self.lowered[atom] = parts
        if (parts := self.lowered[atom]) is None:
            raise InexpressibleError
        return parts

    def values(self, term: Term, less: Term = _NOTHING) -> list[Quotient[Polynomial]]:
        """The cells of a body, or the one value of a number, with a number taken off each."""
        return self.parts((CELLWISE if term.sort is Sort.BODY else COMPARISONS)[">="](term, less))

    def gap(self, division: Division, factor: Polynomial) -> Quotient[Polynomial]:
        """The dividend, less the remainder and so many times the divisor."""
        algebra, (dividend,), (divisor,) = self.algebra, self.values(division.dividend), self.values(division.divisor)
        multiple = algebra.product([divisor, Quotient(factor.substituted(algebra.inner.letter))])
        return algebra.difference(dividend, algebra.total([multiple, Quotient(Polynomial.number(division.remainder))]))

    def matrix(self, body: Term, shift: Term) -> list[list[Polynomial]]:
        """The rows of a square without denominators, with a number taken off its main diagonal."""
        if any(denominators_in(term, self.algebra.domain) for term in (body, shift)):
            raise InexpressibleError
        cells, shifted, n = self.values(body), self.values(body, shift), self.algebra.shape.order
        return [[(shifted if i == j else cells)[i * n + j].top for j in range(n)] for i in range(n)]

    def is_whole_name(self, name: str) -> bool:
        """Is it a quotient or a count, or a cell or the line sum of a body that is known to be whole?"""
        body = "a" if name == SUM else name.partition("[")[0]
        return name.startswith(WHOLE_NAMES) or (body in BODIES and self.knows(Holds(WHOLE_CELLS(BODIES[body]()), True)))

    def is_whole(self, polynomial: Polynomial) -> bool:
        """Has it whole coefficients, and whole variables?"""
        return polynomial.denominator == 1 and all(map(self.is_whole_name, polynomial.variables))

    def divides_a_whole(self, term: Apply) -> bool:
        """Is it the remainder of a number that is plainly whole?"""
        if not applies(term, "mod"):
            return False
        (dividend,) = self.values(term.args[0])
        return not dividend.bottom and self.is_whole(dividend.top)

    def is_choice(self, atom: Apply, truth: bool) -> bool:
        """Does this truth value speak of just one of several parts?"""
        return truth == atom.function.some and len(self.parts(atom)) != 1

    def signs_of(self, quantity: Quantity) -> Signs:
        """The signs that a quantity can still have."""
        signs = self.signs.get(quantity, ANY_SIGN)
        for truth in (True, False):
            if Holds(quantity.atom, truth) in self.truths and not self.is_choice(quantity.atom, truth):
                signs &= quantity.atom.function.signs_when(truth)
        return signs

    def numerator(self, quantity: Quantity) -> Polynomial:
        """A polynomial that is zero exactly when the quantity is."""
        return self.parts(quantity.atom)[quantity.part].top.cleared()

    def of_same_sign(self, quantity: Quantity) -> Polynomial:
        """A polynomial with the sign of the quantity."""
        return self.algebra.of_same_sign(self.parts(quantity.atom)[quantity.part]).cleared()

    def knows(self, literal: Literal) -> bool:
        """Is the literal known?"""
        return (
            literal in self.truths if isinstance(literal, Holds) else self.signs_of(literal.quantity) <= literal.signs
        )

    def cases(self, literal: Literal) -> list[Literal]:
        """Literals of which one holds wherever this one does."""
        if isinstance(literal, HasSign):
            return [HasSign(literal.quantity, frozenset({sign})) for sign in sorted(literal.signs)]
        if (meaning := meaning_of(literal)) is not None:
            return [*meaning.literals] if meaning.is_choice else [literal]
        atom = literal.formula
        if not isinstance(atom, Apply) or not self.is_choice(atom, literal.truth):
            return [literal]
        signs = atom.function.signs_when(literal.truth)
        return [HasSign(Quantity(atom, part), signs) for part in range(len(self.parts(atom)))]
