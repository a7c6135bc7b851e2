"""The magic constant and Lemmas 1 to 3, in words."""

from sympy import Expr

from magic_algebra.core.forms import SUM, Form, Rational, join_terms
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import LETTERS, SQUARE
from magic_algebra.core.values import listing, pretty, sentence
from magic_algebra.theorems import facts
from magic_algebra.views.wording import figures, words
from magic_algebra.views.wording.certificates import certificate_figures, recipe_text

_CELLS = {"C": "each corner", "E": "each edge cell", "M": "the centre"}
_HOW_OFTEN: dict[Rational, str] = {1: "once", 2: "twice"}


def _over_two(value: Expr) -> str:
    return f"({pretty(2 * value)})/2"


@words.register
def _magic_constant(fact: facts.MagicConstant) -> str:
    return (
        f"If a normal magic square of order n exists, its line sum is S = {_over_two(fact.square)}. In d dimensions, "
        f"S = {pretty(fact.body)}."
    )


@words.register
def _sum_by_pairs(fact: facts.SumByPairs) -> str:
    return (
        "For any whole number N, write 1, 2, ..., N, and under that the same numbers backwards. Each of the N pairs "
        f"adds up to N + 1, and each number was written twice. So 1 + 2 + ... + N = {pretty(fact.total)}."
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
    return (
        "In a magic 3x3 square, let S be the line sum, M the centre, C the sum of the four corners, and E the sum of "
        f"the four edge cells between them. Then: {listed}."
    )


@words.register
def _groups_named(fact: facts.GroupsNamed) -> str:
    sums = [f"{name} = {group.text(LETTERS)}" for name, group in fact.groups.items() if len(group) > 1]
    return f"The pictures mark the cells of C, E and M. So {listing(sums)}."


@figures.register
def _groups_marked(fact: facts.GroupsNamed) -> tuple[Figure, ...]:
    return tuple(
        Figure(SQUARE, LETTERS, frozenset(cell for cell in SQUARE.cells() if cell in group), name)
        for name, group in fact.groups.items()
    )


@words.register
def _lines_added(fact: facts.LinesAdded) -> str:
    held = listing(
        f"{cells} {_HOW_OFTEN[fact.identity[name]]}" for name, cells in _CELLS.items() if name in fact.identity
    )
    return (
        f"{sentence(recipe_text(fact.certificate.terms))}. Each adds up to S, and together they hold {held}. So "
        f"{_equation(fact.identity)}. This is ({fact.number})."
    )


@figures.register
def _lines_marked(fact: facts.LinesAdded) -> tuple[Figure, ...]:
    return certificate_figures(fact.certificate, LETTERS)


@words.register
def _identities_subtracted(fact: facts.IdentitiesSubtracted) -> str:
    return f"Take ({fact.first}), then subtract ({fact.second}): {_equation(fact.identity)}. This is ({fact.number})."


@words.register
def _corner_read(fact: facts.CornerRead) -> str:
    corner, neighbours = fact.mean.corner, fact.mean.neighbours
    entries = listing(f"{LETTERS[cell]} = {pretty(fact.general[cell])}" for cell in neighbours)
    return (
        "By Theorem 2, the square has form (13), for some numbers A and B. Its top left corner is "
        f"{LETTERS[corner]} = {pretty(fact.general[corner])}. Next to the opposite corner stand {entries}."
    )


@figures.register
def _corner_marked(fact: facts.CornerRead) -> tuple[Figure, ...]:
    return (Figure.of(fact.general, "(13)", [fact.mean.corner, *fact.mean.neighbours]),)


def _twice_the_corner(mean: facts.CornerMean) -> str:
    return f"{Form.of(*mean.neighbours).text(LETTERS)} = {pretty(mean.total)} = 2{LETTERS[mean.corner]}"


@words.register
def _neighbours_added(fact: facts.NeighboursAdded) -> str:
    return (
        f"Add these two, and B cancels: {_twice_the_corner(fact.mean)}. So {LETTERS[fact.mean.corner]} is their mean."
    )


@words.register
def _other_corners(fact: facts.OtherCorners) -> str:
    return f"Read off the other corners in the same way: {listing(map(_twice_the_corner, fact.means))}."
