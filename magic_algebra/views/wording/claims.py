"""The domain, the reach and the reasons of a verdict, in words.

The words for a domain are saved as ``domain_text``, and ``verify`` holds a file to them. So they are part of the stored
format, and cannot change without a migration.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import groupby, pairwise

from magic_algebra.claims import facts
from magic_algebra.claims.citing import theorem_behind
from magic_algebra.claims.facts import Remark, Tried
from magic_algebra.core.digits import magnitude
from magic_algebra.core.shapes import Shape, place, vector_text
from magic_algebra.core.values import listing, pretty, sentence
from magic_algebra.language.domain import BodiesOf
from magic_algebra.views.wording import words
from magic_algebra.views.wording.certificates import with_article
from magic_algebra.views.wording.language import adjective, conditions_clause, values_clause

_SPELLED_NUMBERS = 6
_SPELLED_CHARACTERS = 200
_LONGER = "A longer --timeout may settle it."
_METHODS = {
    Tried.CERTIFICATES: "certificates",
    Tried.POLYNOMIALS: "polynomial identities",
    Tried.Z3: "z3",
    Tried.CPSAT: "CP-SAT",
}
_REMARKS = {
    Remark.AS_EVERY_ORDER: "as a claim about every order",
    Remark.SEMIMAGIC_CHOSEN: "The word semimagic chose this domain. For the magic ones alone, give --kind magic.",
    Remark.NO_EVEN_JUMPS: "Even orders have no jump bodies (prove jump-axis-lines).",
    Remark.HYPOTHESIS_UNMET: "No body of this domain meets the hypothesis, so the claim holds for that reason alone.",
    Remark.MAY_BE_EMPTY: "No such body was found here, so the domain may be empty.",
    Remark.NO_BODY: "There is no such body.",
    Remark.NO_BODY_MEETS_ASSUMPTIONS: "There is no such body that meets the assumptions.",
    Remark.NOT_REACHED: f"The time ran out before this order was reached. {_LONGER}",
    Remark.TRY_OVER_NORMAL: "For normal bodies, give --over normal.",
    Remark.HOLDS_FOR_INTEGERS: "It does hold where all cells are whole numbers: see --integers.",
    Remark.TOO_MANY_BODIES: "The bodies are too many to test them all.",
    Remark.UNFIT_FOR_CPSAT: "CP-SAT cannot take this claim.",
    Remark.IRRATIONAL_COUNTEREXAMPLE: (
        "z3 finds a body with irrational cells, but only rational ones can be checked here."
    ),
    Remark.POSITION_FORMULA: (
        "The number with the digits t lies at start + J t, where J holds the block moves (prove jump-position)."
    ),
    Remark.HIGHEST_BEFORE_START: "So the highest lies at start less the last step move (prove jump-back).",
    Remark.OPPOSITE_IF_ASSOCIATIVE: (
        "The highest number is opposite 1 exactly when the body is associative (prove jump-point-symmetry)."
    ),
    Remark.WHATEVER_THE_MOVES: "The claim holds for each body of this domain, whatever the moves and the start are.",
}


def numbers_text(numbers: Iterable[int]) -> str:
    """Orders or dimensions, in ascending order.

    >>> numbers_text([3, 4, 5, 8]), numbers_text(range(3, 100, 2))
    ('3 to 5 and 8', '3, 5, ..., 99')
    """
    values = sorted(set(numbers))
    steps = {later - earlier for earlier, later in pairwise(values)}
    if len(values) > _SPELLED_NUMBERS and len(steps) == 1 and steps != {1}:
        return f"{values[0]}, {values[1]}, ..., {values[-1]}"
    texts = []
    for _, pairs in groupby(enumerate(values), lambda pair: pair[1] - pair[0]):
        run = [value for _, value in pairs]
        texts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else list(map(str, run))
    return listing(texts)


def _shapes_text(shapes: Sequence[Shape], preposition: str) -> str:
    """Such as "of order 3 and 5 in dimension 2". Dimensions with the same orders are named together."""
    dims_by_orders: dict[str, list[int]] = {}
    for dim in sorted({shape.dim for shape in shapes}):
        orders = numbers_text(shape.order for shape in shapes if shape.dim == dim)
        dims_by_orders.setdefault(orders, []).append(dim)
    return ", and ".join(
        f"{preposition} order {orders} in dimension {numbers_text(dims)}" for orders, dims in dims_by_orders.items()
    )


def _every_order(has_gaps: bool) -> str:
    return "every order at which the claim has a meaning" if has_gaps else "every order"


@words.register
def _bodies_of_shape(fact: facts.BodiesOfShape) -> str:
    return f"all {BodiesOf(fact.domain)}"


@words.register
def _bodies_of_shapes(fact: facts.BodiesOfShapes) -> str:
    domain = fact.domain
    bodies = f"all {'jump-built ' if domain.jumps else adjective(domain)}{' '.join(domain.kinds)} bodies"
    return f"{bodies} {_shapes_text(fact.shapes, 'of')}{values_clause(domain)}{conditions_clause(domain)}"


@words.register
def _bodies_of_every_order(fact: facts.BodiesOfEveryOrder) -> str:
    bodies = f"all jump-built {' '.join(fact.kinds)} bodies"
    return f"{bodies} of {_every_order(fact.has_gaps)} in dimension {numbers_text(fact.dims)}"


@words.register
def _at_shapes(fact: facts.AtShapes) -> str:
    if fact.names_dims:
        return _shapes_text(fact.shapes, "at")
    return f"at order {numbers_text(shape.order for shape in fact.shapes)}"


@words.register
def _at_every_order(fact: facts.AtEveryOrder) -> str:
    return f"at {_every_order(fact.has_gaps)}"


@words.register
def _chosen_bodies(fact: facts.ChosenBodies) -> str:
    bodies = f"{Shape(1, fact.dims[0]).noun}s" if len(fact.dims) == 1 else "bodies"
    if fact.semimagic:
        bodies = f"semimagic {bodies}"
    return f"for {bodies} built by jumps" if fact.jumps else f"for {bodies}"


@words.register
def _remark(fact: Remark) -> str:
    return _REMARKS[fact]


@words.register
def _holds_for_normal(fact: facts.HoldsForNormal) -> str:
    return f"It does hold for the normal ones, on the numbers 1 to {fact.shape.size}: see --over normal."


@words.register
def _part_of_theorem(fact: facts.PartOfTheorem) -> str:
    return f"This is part of {sentence(fact.name.replace('-', ' '))} (prove {fact.name})."


@words.register
def _meaningless(fact: facts.Meaningless) -> str:
    return f"{sentence(fact.error).removesuffix('.')}."


@words.register
def _unmet(fact: facts.Unmet) -> str:
    noun = fact.shape.noun
    if not fact.assumptions:
        return f"No such {noun} meets the hypothesis." if fact.uses_hypothesis else f"There is no such {noun}."
    unmet = "that and the hypothesis" if fact.uses_hypothesis else "that"
    return f"The claim assumes {listing(map(str, fact.assumptions))}, and no such {noun} meets {unmet}."


@words.register
def _no_jumps(fact: facts.NoJumps) -> str:
    return f"No jumps are valid here: {fact.obstacle} (prove {theorem_behind(fact)})."


@words.register
def _no_such_bodies(fact: facts.NoSuchBodies) -> str:
    why = str(fact.obstacle).removesuffix(".")
    if fact.domain.jumps:
        why += f" (prove {theorem_behind(fact)})"
    if fact.is_needed:
        return f"A counterexample would be one of the {BodiesOf(fact.domain)}. But there are none: {why}."
    return f"There are no {BodiesOf(fact.domain)}: {why}."


@words.register
def _searched_with_givens(fact: facts.SearchedWithGivens) -> str:
    spelled = listing(pretty(form.equation()) for form in fact.givens[:_SPELLED_NUMBERS])
    more = len(fact.givens) - _SPELLED_NUMBERS
    needed = f"That would take {spelled}{f', and {more:,} more equations' if more > 0 else ''}. " if spelled else ""
    return f"{needed}A complete search of such bodies finds nothing."


@words.register
def _searched_up_to(fact: facts.SearchedUpTo) -> str:
    return (
        f"A search of all cells from {fact.cells[0]:,} to {fact.cells[-1]:,} found nothing, but larger ones might do."
    )


@words.register
def _unsettled(fact: facts.Unsettled) -> str:
    methods = listing(_METHODS.get(tried) or f"{fact.bodies:,} of the bodies" for tried in fact.tried)
    remarks = list(map(str, fact.remarks))
    if not fact.time_ran_out:
        return " ".join([f"Tried {methods}. None settles it, and samples prove nothing.", *remarks])
    opening = f"Tried {methods}, and then the time ran out." if methods else "The time ran out before any method began."
    return " ".join([opening, *remarks, _LONGER])


@words.register
def _all_tested(fact: facts.AllTested) -> str:
    if fact.total == 1:
        return "There is just one such body, and it was tested."
    return f"All {fact.total:,} bodies were listed, and each was tested."


@words.register
def _solver_finds_none(fact: facts.SolverFindsNone) -> str:
    return f"{fact.solver} reports that no counterexample exists."


@words.register
def _only_symmetric_starts(fact: facts.OnlySymmetricStarts) -> str:
    n, d = fact.shape.order, fact.shape.dim
    if fact.by_slice_diagonals:
        why = f"the bodies are perfect and the order {n} is 2^{d} - 1"
    else:
        why = f"d = {d} is at least q - 1 for each prime power q of {n}"
    return f"Here {why}, so only the point-symmetric start of each combination works (prove {theorem_behind(fact)})."


@words.register
def _cell_at(fact: facts.CellAt) -> str:
    return f"cell {place(fact.cell)}"


@words.register
def _move_by(fact: facts.MoveBy) -> str:
    return f"the move {vector_text(fact.vector)}"


@words.register
def _residues(fact: facts.Residues) -> str:
    return f"{vector_text(fact.vector)} mod {fact.order}"


@words.register
def _sides(fact: facts.Sides) -> str:
    """A side that is written as its value needs no mention, and very long values get none."""
    if any(isinstance(x, int | Fraction) and magnitude(x) > _SPELLED_CHARACTERS for _, x in fact.sides):
        return ""
    texts = [(str(side), str(value)) for side, value in fact.sides]
    told = [f"{pretty(side)} is {value}" for side, value in texts if side != value]
    is_short = sum(len(value) for _, value in texts) < _SPELLED_CHARACTERS
    return f"Here {listing(told)}." if told and is_short else ""


@words.register
def _in_particular(fact: facts.InParticular) -> str:
    part = pretty(str(fact.part))
    said = f"It fails at {part}." if len(part) < _SPELLED_CHARACTERS else ""
    return f"{said} {fact.detail or ''}".strip()


@words.register
def _wrong_line(fact: facts.WrongLine) -> str:
    line = fact.line
    ending = "." if line.wanted == fact.first_sum else f", not {line.wanted}."
    return f"In {fact.body}, row 1 adds up to {fact.first_sum}, and {with_article(line.name)} to {line.sum}{ending}"
