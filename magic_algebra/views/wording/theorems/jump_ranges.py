"""What the machine tried for the theorems on jumps. Each text follows the word "checked"."""

from collections.abc import Sequence

from magic_algebra.core.shapes import Shape
from magic_algebra.core.values import listing
from magic_algebra.theorems import jump_facts as facts
from magic_algebra.views.wording import words
from magic_algebra.views.wording.theorems.prose import shape_pairs


def _squares(shapes: Sequence[Shape]) -> str:
    return f"squares of order {shapes[0].order} to {shapes[-1].order}"


def _size(shape: Shape) -> str:
    return f"order {shape.order} in dimension {shape.dim}" if shape.dim > 2 else f"order {shape.order}"


def _odd_sizes(orders: range, dims: range) -> str:
    return f"odd orders {orders[0]} to {orders[-1]} in dimensions {dims[0]} to {dims[-1]}"


@words.register
def _trial_range(fact: facts.TrialRange) -> str:
    return (
        f"against the literal walk, for every combination for {_squares(fact.complete)}, and {fact.sample} random ones "
        f"and, where there are any, {fact.sample} random valid ones, each of {listing(map(_size, fact.sampled))}"
    )


@words.register
def _symmetry_range(fact: facts.SymmetryRange) -> str:
    return f"the rule for d on every row, for {_odd_sizes(fact.orders, fact.dims)}"


@words.register
def _census_range(fact: facts.CensusRange) -> str:
    return (
        f"the counts of each kind against those of all walks for {_squares(fact.walked)}; and the sum, term by term, "
        f"against the product's count for {shape_pairs(fact.summed)}, from dimension 3 on for magic alone"
    )


@words.register
def _row_walks(fact: facts.RowWalks) -> str:
    return (
        "against one walk, from every start, for each row of units up to signs, order and a unit factor, at "
        f"{shape_pairs(fact.shapes)}"
    )


@words.register
def _row_range(fact: facts.RowRange) -> str:
    return f"the conditions of each kind on all such rows, for {_odd_sizes(fact.orders, fact.dims)}"


@words.register
def _order_range(fact: facts.OrderRange) -> str:
    moves = "; ".join(moves.text() for moves in fact.moves)
    return f"against the walks at orders {fact.orders[0]} to {fact.orders[-1]} of the step moves {moves}"
