"""What the machine tried for the classical theorems. Each text follows the word "checked"."""

from magic_algebra.core.values import listing
from magic_algebra.theorems import classical_facts as facts
from magic_algebra.views.wording import words
from magic_algebra.views.wording.theorems.prose import shape_pairs


@words.register
def _lo_shu_cases(fact: facts.LoShuCases) -> str:
    return (
        f"all {fact.tried} choices of the centre and the top corners from 1 to 9. Each choice leaves one magic square, "
        f"and {fact.normal} of these are normal"
    )


@words.register
def _square_range(fact: facts.SquareRange) -> str:
    return (
        f"the formula at orders {fact.orders[0]} to {fact.orders[-1]}, for each kind of square on {fact.sample} random "
        "ones, on one with S = 0, and on a normal one where there is any"
    )


@words.register
def _checked_orders(fact: facts.CheckedOrders) -> str:
    return f"the formula for all normal semimagic squares of order {listing(map(str, fact.orders))}, by certificates"


@words.register
def _elimination_range(fact: facts.EliminationRange) -> str:
    if all(shape.dim == 2 for shape in fact.shapes):
        return f"against elimination for squares of order {listing(str(shape.order) for shape in fact.shapes)}"
    return f"against elimination for semimagic and associative bodies of {shape_pairs(fact.shapes)}"
