"""The steps of logic and algebra in a checked proof, in words."""

from collections.abc import Sequence
from dataclasses import replace

from magic_algebra.checker.knowledge import meaning_of
from magic_algebra.checker.polynomials import Polynomial
from magic_algebra.checker.proofs import Addend, Bound, Holds, Literal, Product, Quantity
from magic_algebra.core.forms import name_of, variables_of
from magic_algebra.core.kinds import KINDS
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import SQUARE, Shape
from magic_algebra.core.values import listing, plural, pretty, sentence
from magic_algebra.language.functions.relations import AND, COMPARISONS, COUNT, NOT
from magic_algebra.language.terms import NEGATIVE, NOT_ZERO, POSITIVE, ZERO, Apply, Number, Sort, Term, applies
from magic_algebra.linear.conditions import form_of
from magic_algebra.proving import facts
from magic_algebra.views.wording import figures, words
from magic_algebra.views.wording.certificates import certificate_figures, recipe_text
from magic_algebra.views.wording.proving.notation import inequality, said, spelled

_SPELLED_NAMES = 10
_RELATIONS = {comparison.signs: name for name, comparison in COMPARISONS.items()}
_SIGNS = {
    NEGATIVE: "negative",
    ZERO: "0",
    POSITIVE: "positive",
    NEGATIVE | ZERO: "not positive",
    POSITIVE | ZERO: "not negative",
    NOT_ZERO: "not 0",
}


def _with_total(polynomial: Polynomial, shape: Shape) -> Polynomial:
    """With sum(a) for the cells, if all have the same weight."""
    cells = Polynomial(((name_of(cell),), 1) for cell in shape.cells())
    weight, *others = {polynomial.terms.get(monomial, 0) for monomial in cells.terms}
    if others or shape.size == 1:
        return polynomial
    return Polynomial.total([polynomial, cells.times(-weight), Polynomial([(("sum(a)",), weight)])])


def _factor(polynomial: Polynomial) -> str:
    is_variable = polynomial.degree == 1 and list(polynomial.terms.values()) == [1]
    return spelled(polynomial) if is_variable else f"({spelled(polynomial)})"


def _product(product: Product) -> str:
    factors = [_factor(bound.polynomial) for bound in product.bounds]
    if product.root != Polynomial.number(1):
        factors.append(f"{_factor(product.root)}^2")
    top, bottom = product.weight.numerator, product.weight.denominator
    text = "*".join(factors if top == 1 and factors else [str(top), *factors])
    return text if bottom == 1 else f"{text}/{bottom}"


def _hypotheses(addends: Sequence[Addend]) -> str:
    return listing(f"{spelled(addend.polynomial)} = 0" for addend in addends)


def _is_counted(formula: Term) -> bool:
    """Is it a case of a count: a statement, and what that counts as?"""
    match formula:
        case Apply(joint, (statement, Apply(_, (Apply(function, (counted,)), Number())))):
            return (joint, function) == (AND, COUNT) and statement in (counted, NOT(counted))
    return False


def _literal(literal: Literal) -> str:
    if isinstance(literal, Holds):
        meaning = meaning_of(literal)
        if meaning is not None and _is_counted(literal.formula):
            return _literal(meaning.literals[0])
        if meaning is not None and applies(literal.formula, "implies", "not") and not meaning.is_choice:
            return listing(map(_literal, meaning.literals))
        return f"{said(literal.formula)} is {'true' if literal.truth else 'false'}"
    atom, relation = literal.quantity.atom, _RELATIONS[literal.signs]
    if not atom.function.is_called and atom.args[0].sort is Sort.NUMBER:
        return f"{said(atom.args[0])} {relation} {said(atom.args[1])}"
    return f"in {said(atom)}, difference number {literal.quantity.part + 1} is {_SIGNS[literal.signs]}"


@words.register
def _hypothesis(fact: facts.Hypothesis) -> str:
    return f"the {'condition' if fact.condition else 'hypothesis'} {pretty(fact.form.equation())}"


def _repeats_a_hypothesis(fact: facts.AddedUp) -> bool:
    (term, *others), hypotheses = fact.certificate.terms, fact.certificate.hypotheses
    return not others and term.equation.form in hypotheses


@words.register
def _added_up(fact: facts.AddedUp) -> str:
    certificate = fact.certificate
    if _repeats_a_hypothesis(fact):
        return f"It is given that {pretty(certificate.identity.equation())}."
    identity = form_of(_with_total(Polynomial.linear(certificate.identity), certificate.shape), certificate.shape)
    return f"{sentence(recipe_text(certificate.terms))}. That leaves {pretty(identity.equation())}."


@figures.register
def _lines_added(fact: facts.AddedUp) -> tuple[Figure, ...]:
    return () if _repeats_a_hypothesis(fact) else certificate_figures(fact.certificate)


@words.register
def _alike(fact: facts.Alike) -> str:
    return f"Likewise for {plural(fact.count, 'more equation')}; --json has all certificates."


@words.register
def _more_steps(fact: facts.MoreSteps) -> str:
    return f"The proof goes on for {plural(fact.count, 'more step')}; --json has all of it."


@words.register
def _same_sides(fact: facts.SameSides) -> str:
    if not applies(fact.atom, *COMPARISONS):
        return f"The equations behind {said(fact.atom)} hold, whatever is in the cells."
    return f"In {said(fact.atom)}, both sides are the same, whatever the cells hold."


@words.register
def _supposed(fact: facts.Supposed) -> str:
    statement = fact.statement
    noun, hypothesis = statement.domain.shape.noun, statement.hypothesis
    if fact.vacuous:
        return f"Suppose that there is such a {noun}."
    if hypothesis is None:
        return f"Suppose that the claim is false for some {noun}."
    return f"Suppose that for some {noun}, {_literal(Holds(statement.formula, False))}."


@words.register
def _in_case(fact: facts.InCase) -> str:
    return f"Case {'.'.join(map(str, fact.label))}: {_literal(fact.assumed)}."


@words.register
def _both_ways(fact: facts.BothWays) -> str:
    return f"Then {said(fact.formula)} would be both true and false."


@words.register
def _true_in_domain(fact: facts.TrueInDomain) -> str:
    return f"But {said(fact.atom)} is true of every body of the domain."


@words.register
def _never_true(fact: facts.NeverTrue) -> str:
    if fact.atom.function.name in KINDS:
        return f"But {said(fact.atom)} is false, as that kind is not defined for this size."
    return f"But {said(fact.atom)} is false, whatever the cells hold."


@words.register
def _against_assumption(fact: facts.AgainstAssumption) -> str:
    return f"But the claim assumes {fact.assumption}."


def _with_equations(fact: facts.Contradiction) -> str:
    if not fact.rule.addends:
        return ""
    return f" with {_hypotheses(fact.rule.addends)}" if fact.on_general_form else " with the equation above"


def _one_bound(fact: facts.Contradiction, bound: Bound, squares: Sequence[Product]) -> str:
    """The polynomial of the bound is the total, less the squares."""
    if not bound.polynomial.degree:
        return f"That would need {inequality(bound)}, which is absurd."
    needed, total = f"That would need {inequality(bound)}. But{_with_equations(fact)} the left side is", fact.rule.total
    if not squares:
        return f"{needed} {total}."
    subtracted = " - ".join(map(_product, squares))
    return f"{needed} {f'{total} - ' if total else '-'}{subtracted}, and no square is negative."


@words.register
def _contradiction(fact: facts.Contradiction) -> str:
    if not fact.cleared:
        return _sum_is_too_small(fact)
    comparisons = listing(map(said, fact.cleared))
    return f"Multiply {comparisons} by the square of each denominator. {_sum_is_too_small(fact)}"


def _shortened(product: Product, shape: Shape) -> Product:
    bounds = (replace(bound, polynomial=_with_total(bound.polynomial, shape)) for bound in product.bounds)
    return replace(product, bounds=tuple(bounds))


def _sum_is_too_small(fact: facts.Contradiction) -> str:
    products = [_shortened(product, fact.shape) for product in fact.rule.products]
    if not products:
        return f"Then {_hypotheses(fact.rule.addends)}, which is absurd." if fact.on_general_form else "That is absurd."
    first, *others = products
    if first == Product(1, first.bounds[:1]) and first.bounds and not any(x.bounds for x in others):
        return _one_bound(fact, first.bounds[0], others)
    bounds = dict.fromkeys(bound for product in products for bound in product.bounds)
    relation = ">" if any(product.is_strict for product in products) else ">="
    return (
        f"That would need {listing(map(inequality, bounds))}. So {' + '.join(map(_product, products))} {relation} 0. "
        f"But{_with_equations(fact)} this comes to {fact.rule.total}."
    )


@words.register
def _solved_for(fact: facts.SolvedFor) -> str:
    statement, solved = fact.statement, {x.variable for x in fact.rule.solved}
    shape, further = statement.domain.shape, statement.further_bodies
    variables = [*variables_of(shape), *(name for name in statement.letters if name not in statement.parameters)]
    free = [name_of(variable) for variable in variables if variable not in solved]
    used = ["the line equations", *(condition.name for condition in statement.domain.conditions)]
    sources = (addend.source for x in fact.rule.solved for addend in x.addends)
    atoms = {source.atom for source in sources if isinstance(source, Quantity)}
    if atoms.intersection(statement.domain.where):
        used.append("the conditions")
    if atoms.difference(statement.conditions):
        used.append("the hypotheses")
    bodies = f"{shape.noun}s {listing(['a', *further])}" if further else shape.noun
    equations = listing(used)
    values = plural(len(free), "free value") + (f": {listing(free)}" if 0 < len(free) <= _SPELLED_NAMES else "")
    return (
        f"Solving {equations} gives the general {bodies}, with {values}. Each other cell follows from a "
        "weighted sum of those equations."
    )


@figures.register
def _general_square(fact: facts.SolvedFor) -> tuple[Figure, ...]:
    if fact.statement.domain.shape != SQUARE:
        return ()
    values = {x.variable: spelled(x.value) for x in fact.rule.solved}
    return (Figure(SQUARE, {cell: values.get(cell, name_of(cell)) for cell in SQUARE.cells()}),)


@words.register
def _multiplied_out(fact: facts.MultipliedOut) -> str:
    first, count = fact.leaves[0], len(fact.leaves)
    finding = "the difference of the two sides is 0" if count == 1 else f"all {count} differences are 0"
    if count == 1 and not applies(first.quantity.atom, *COMPARISONS):
        finding = "the difference that it tests is 0"
    addends = [addend for leaf in fact.leaves for addend in leaf.addends]
    if addends and count == 1:
        multiples = " + ".join(f"{_factor(x.multiplier)}*{_factor(x.polynomial)}" for x in addends)
        finding = f"the difference of the two sides is {multiples}, and the hypotheses make that 0"
    elif addends:
        finding += ", by the hypotheses"
    return f"Put that into {said(first.quantity.atom)}, clear any denominators and multiply out: {finding}."


@words.register
def _more_cases(fact: facts.MoreCases) -> str:
    return f"The other {fact.count} cases are ruled out too; --json has them."


@words.register
def _mod_prime(fact: facts.ModPrime) -> str:
    prime = fact.prime
    text = f"Work mod {prime}: every multiple of {prime} counts as 0."
    return f"{text} By Fermat's little theorem, x^{prime} counts as x." if fact.powers else text
