"""The magic constant and Lemmas 1 to 3, in words."""

from sympy import Expr

from magic_algebra.core.forms import SUM, Form, join_terms
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import LETTERS, SQUARE
from magic_algebra.core.values import pretty, sentence
from magic_algebra.theorems import facts
from magic_algebra.views.wording import figures, words
from magic_algebra.views.wording.certificates import certificate_figures, recipe_text


def _over_two(value: Expr) -> str:
    return f"({pretty(2 * value)})/2"


@words.register
def _magic_constant(fact: facts.MagicConstant) -> str:
    return (
        f"If a normal magic square of order n exists, its line sum is S = {_over_two(fact.square)}. In d dimensions, "
        f"S = {pretty(fact.body)}."
    )


@words.register
def _sum_by_induction(fact: facts.SumByInduction) -> str:
    return (
        f"The numbers 1, 2, ..., N add up to {pretty(fact.total)}. That is 0 for N = 0, and it grows by N + 1 from N "
        "to N + 1, so it holds for every N."
    )


@words.register
def _square_total(fact: facts.SquareTotal) -> str:
    return f"A normal square holds 1 to n^2, which add up to {pretty(fact.total)}."


@words.register
def _shared_by_rows(fact: facts.SharedByRows) -> str:
    return f"Its n rows share this total equally, so S = {_over_two(fact.share)}. For n = 3 that is {fact.at_order_3}."


@words.register
def _shared_in_any_dimension(fact: facts.SharedInAnyDimension) -> str:
    return f"In d dimensions there are n^d cells in n^(d-1) rows, so S = {pretty(fact.share)}."


def _equation(identity: Form) -> str:
    """The groups on the left, in the classical order, and S on the right."""
    order = "MCE" if "E" in identity else "CM"
    left = join_terms((name, identity[name]) for name in order if name in identity)
    return pretty(f"{left} = {join_terms([(SUM, -identity[SUM])])}")


@words.register
def _group_identities(fact: facts.GroupIdentities) -> str:
    listed = "; ".join(f"({number}) {_equation(identity)}" for number, identity in enumerate(fact.identities, 1))
    return f"In every magic 3x3 square: {listed}."


@words.register
def _groups_named(fact: facts.GroupsNamed) -> str:
    return "Name the cells as in the picture. C is the sum of the corners, and E that of the middles of the edges."


@figures.register
def _groups_marked(fact: facts.GroupsNamed) -> tuple[Figure, ...]:
    return tuple(
        Figure(SQUARE, LETTERS, frozenset(cell for cell in SQUARE.cells() if cell in group), name)
        for name, group in fact.groups.items()
    )


@words.register
def _lines_added(fact: facts.LinesAdded) -> str:
    return f"{sentence(recipe_text(fact.certificate.terms))}: {_equation(fact.identity)}. This is ({fact.number})."


@figures.register(facts.LinesAdded)
@figures.register(facts.MeanShown)
def _lines_marked(fact: facts.LinesAdded | facts.MeanShown) -> tuple[Figure, ...]:
    return certificate_figures(fact.certificate, LETTERS)


@words.register
def _identities_subtracted(fact: facts.IdentitiesSubtracted) -> str:
    return f"Take ({fact.first}), then subtract ({fact.second}): {_equation(fact.identity)}. This is ({fact.number})."


@words.register
def _groups_on_general_form(fact: facts.GroupsOnGeneralForm) -> str:
    values = ", ".join(f"{name} = {pretty(value)}" for name, value in fact.values.items())
    return f"A second check, by sympy: form (13) of Theorem 2 has {values}, and these satisfy (1) to (5)."


@words.register
def _mean_shown(fact: facts.MeanShown) -> str:
    identity = fact.certificate.identity
    substituted = identity.text({variable: f"({pretty(fact.values[variable])})" for variable in identity})
    return (
        f"{sentence(recipe_text(fact.certificate.terms))}. All else cancels, S too, and leaves "
        f"{pretty(identity.equation(LETTERS))}. sympy's check on form (13): {pretty(substituted)} = 0."
    )
