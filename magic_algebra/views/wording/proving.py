"""The steps of a checked proof, in words."""

from collections import Counter
from collections.abc import Sequence

from magic_algebra.checker.knowledge import meaning_of
from magic_algebra.checker.polynomials import Monomial, Polynomial
from magic_algebra.checker.proofs import Addend, Bound, Holds, Literal, Product, Quantity
from magic_algebra.core.forms import ONE, join_terms, variables_of
from magic_algebra.core.kinds import KINDS
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import SQUARE
from magic_algebra.core.values import listing, plural, pretty, sentence
from magic_algebra.language.lowering import name_of
from magic_algebra.language.terms import NEGATIVE, POSITIVE, ZERO, Sort, Term, applies
from magic_algebra.proving import steps
from magic_algebra.views.wording import figures, words
from magic_algebra.views.wording.certificates import certificate_figures, recipe_text

_SPELLED_TERMS = 30
_SPELLED_NAMES = 10
_RELATIONS = {
    NEGATIVE: "<",
    ZERO: "=",
    POSITIVE: ">",
    NEGATIVE | ZERO: "<=",
    POSITIVE | ZERO: ">=",
    NEGATIVE | POSITIVE: "!=",
}
_SIGNS = {
    NEGATIVE: "negative",
    ZERO: "0",
    POSITIVE: "positive",
    NEGATIVE | ZERO: "not positive",
    POSITIVE | ZERO: "not negative",
    NEGATIVE | POSITIVE: "not 0",
}


def _monomial(monomial: Monomial) -> str:
    powers = Counter(monomial).items()
    return "*".join(name if times == 1 else f"{name}^{times}" for name, times in powers) or ONE


def _spelled(polynomial: Polynomial) -> str:
    """The highest degree first, and cells before S."""
    if len(polynomial) > _SPELLED_TERMS:
        return f"a polynomial of {len(polynomial):,} terms"
    ordered = sorted(polynomial.terms, key=lambda monomial: (-len(monomial), monomial.count("S"), monomial))
    return pretty(join_terms((_monomial(monomial), polynomial.terms[monomial]) for monomial in ordered))


def _factor(polynomial: Polynomial) -> str:
    is_variable = polynomial.degree == 1 and list(polynomial.terms.values()) == [1]
    return _spelled(polynomial) if is_variable else f"({_spelled(polynomial)})"


def _product(product: Product) -> str:
    factors = [_factor(bound.polynomial) for bound in product.bounds]
    if product.root != Polynomial.number(1):
        factors.append(f"{_factor(product.root)}^2")
    top, bottom = product.weight.numerator, product.weight.denominator
    text = "*".join(factors if top == 1 and factors else [str(top), *factors])
    return text if bottom == 1 else f"{text}/{bottom}"


def _bound(bound: Bound) -> str:
    return f"{_spelled(bound.polynomial)} {'>' if bound.strict else '>='} 0"


def _hypotheses(addends: Sequence[Addend]) -> str:
    return listing(f"{_spelled(addend.polynomial)} = 0" for addend in addends)


def _said(formula: Term) -> str:
    return pretty(str(formula))


def _literal(literal: Literal) -> str:
    if isinstance(literal, Holds):
        meaning = meaning_of(literal)
        if meaning is not None and applies(literal.formula, "implies", "not") and not meaning.is_choice:
            return listing(map(_literal, meaning.literals))
        return f"{_said(literal.formula)} is {'true' if literal.truth else 'false'}"
    atom, relation = literal.quantity.atom, _RELATIONS[literal.signs]
    if not atom.function.is_called and atom.args[0].sort is Sort.NUMBER:
        return f"{_said(atom.args[0])} {relation} {_said(atom.args[1])}"
    return f"in {_said(atom)}, difference number {literal.quantity.part + 1} is {_SIGNS[literal.signs]}"


@words.register
def _hypothesis(fact: steps.Hypothesis) -> str:
    return f"the hypothesis {pretty(fact.form.equation())}"


def _repeats_a_hypothesis(fact: steps.AddedUp) -> bool:
    (term, *others), hypotheses = fact.certificate.terms, fact.certificate.hypotheses
    return not others and term.equation.form in hypotheses


@words.register
def _added_up(fact: steps.AddedUp) -> str:
    certificate = fact.certificate
    if _repeats_a_hypothesis(fact):
        return f"It is given that {pretty(certificate.identity.equation())}."
    return f"{sentence(recipe_text(certificate.terms))}. That leaves {pretty(certificate.identity.equation())}."


@figures.register
def _lines_added(fact: steps.AddedUp) -> tuple[Figure, ...]:
    return () if _repeats_a_hypothesis(fact) else certificate_figures(fact.certificate)


@words.register
def _alike(fact: steps.Alike) -> str:
    return f"Likewise for {plural(fact.count, 'more equation')}; --json has all certificates."


@words.register
def _more_steps(fact: steps.MoreSteps) -> str:
    return f"The proof goes on for {plural(fact.count, 'more step')}; --json has all of it."


@words.register
def _same_sides(fact: steps.SameSides) -> str:
    if not applies(fact.atom, *_RELATIONS.values()):
        return f"The equations behind {_said(fact.atom)} hold, whatever is in the cells."
    return f"In {_said(fact.atom)}, both sides are the same, whatever the cells hold."


@words.register
def _supposed(fact: steps.Supposed) -> str:
    statement = fact.statement
    noun, hypothesis = statement.domain.shape.noun, statement.hypothesis
    if fact.vacuous:
        return f"Suppose that there is such a {noun}."
    if hypothesis is None:
        return f"Suppose that the claim is false for some {noun}."
    return f"Suppose that for some {noun}, {_literal(Holds(statement.formula, False))}."


@words.register
def _in_case(fact: steps.InCase) -> str:
    return f"Case {'.'.join(map(str, fact.label))}: {_literal(fact.assumed)}."


@words.register
def _both_ways(fact: steps.BothWays) -> str:
    return f"Then {_said(fact.formula)} would be both true and false."


@words.register
def _true_in_domain(fact: steps.TrueInDomain) -> str:
    return f"But {_said(fact.atom)} is true of every body that holds the numbers 1 to n^d."


@words.register
def _never_true(fact: steps.NeverTrue) -> str:
    if fact.atom.function.name in KINDS:
        return f"But {_said(fact.atom)} is false, as that kind is not defined for this size."
    return f"But {_said(fact.atom)} is false, whatever the cells hold."


@words.register
def _against_assumption(fact: steps.AgainstAssumption) -> str:
    return f"But the claim assumes {fact.assumption}."


def _with_equations(fact: steps.Contradiction) -> str:
    if not fact.rule.addends:
        return ""
    return f" with {_hypotheses(fact.rule.addends)}" if fact.on_general_form else " with the equation above"


def _one_bound(fact: steps.Contradiction, bound: Bound, squares: Sequence[Product]) -> str:
    """The polynomial of the bound is the total, less the squares."""
    if not bound.polynomial.degree:
        return f"That would need {_bound(bound)}, which is absurd."
    needed, total = f"That would need {_bound(bound)}. But{_with_equations(fact)} the left side is", fact.rule.total
    if not squares:
        return f"{needed} {total}."
    subtracted = " - ".join(map(_product, squares))
    return f"{needed} {f'{total} - ' if total else '-'}{subtracted}, and no square is negative."


@words.register
def _contradiction(fact: steps.Contradiction) -> str:
    if not fact.cleared:
        return _sum_is_too_small(fact)
    comparisons = listing(map(_said, fact.cleared))
    return f"Multiply {comparisons} by the square of each denominator. {_sum_is_too_small(fact)}"


def _sum_is_too_small(fact: steps.Contradiction) -> str:
    products = fact.rule.products
    if not products:
        return f"Then {_hypotheses(fact.rule.addends)}, which is absurd." if fact.on_general_form else "That is absurd."
    first, *others = products
    if first == Product(1, first.bounds[:1]) and first.bounds and not any(x.bounds for x in others):
        return _one_bound(fact, first.bounds[0], others)
    bounds = dict.fromkeys(bound for product in products for bound in product.bounds)
    relation = ">" if any(product.is_strict for product in products) else ">="
    return (
        f"That would need {listing(map(_bound, bounds))}. So {' + '.join(map(_product, products))} {relation} 0. "
        f"But{_with_equations(fact)} this comes to {fact.rule.total}."
    )


@words.register
def _solved_for(fact: steps.SolvedFor) -> str:
    shape, solved = fact.domain.shape, {x.variable for x in fact.rule.solved}
    free = [name_of(variable) for variable in variables_of(shape) if variable not in solved]
    used = ["the line equations", *(condition.name for condition in fact.domain.conditions)]
    if any(isinstance(addend.source, Quantity) for x in fact.rule.solved for addend in x.addends):
        used.append("the hypotheses")
    equations = listing(used)
    values = plural(len(free), "free value") + (f": {listing(free)}" if 0 < len(free) <= _SPELLED_NAMES else "")
    return (
        f"Solving {equations} gives the general {shape.noun}, with {values}. Each other cell follows from a "
        "weighted sum of those equations."
    )


@figures.register
def _general_square(fact: steps.SolvedFor) -> tuple[Figure, ...]:
    if fact.domain.shape != SQUARE:
        return ()
    values = {x.variable: _spelled(x.value) for x in fact.rule.solved}
    return (Figure(SQUARE, {cell: values.get(cell, name_of(cell)) for cell in SQUARE.cells()}),)


@words.register
def _multiplied_out(fact: steps.MultipliedOut) -> str:
    first, count = fact.leaves[0], len(fact.leaves)
    finding = "the difference of the two sides is 0" if count == 1 else f"all {count} differences are 0"
    if count == 1 and not applies(first.quantity.atom, *_RELATIONS.values()):
        finding = "the difference that it tests is 0"
    addends = [addend for leaf in fact.leaves for addend in leaf.addends]
    if addends and count == 1:
        multiples = " + ".join(f"{_factor(x.multiplier)}*{_factor(x.polynomial)}" for x in addends)
        finding = f"the difference of the two sides is {multiples}, and the hypotheses make that 0"
    elif addends:
        finding += ", by the hypotheses"
    return f"Put that into {_said(first.quantity.atom)}, clear any denominators and multiply out: {finding}."
