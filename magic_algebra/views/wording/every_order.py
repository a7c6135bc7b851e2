"""A proof for every order, and the orders that a verdict reaches, in words.

The words for a domain are saved as ``domain_text``, and ``verify`` holds a file to them. So they are part of the stored
format, and cannot change without a migration.
"""

from collections.abc import Sequence

from magic_algebra.checker.polynomials import Polynomial, letter
from magic_algebra.checker.symbolic.forms import CONSTANT, Unknown, coordinates
from magic_algebra.checker.symbolic.guards import ORDER, N
from magic_algebra.checker.symbolic.piecewise import Piecewise
from magic_algebra.checker.symbolic.weights import WeightedGoal, indices_of
from magic_algebra.claims.every_order import facts
from magic_algebra.claims.every_order.facts import Ground, Note
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import Shape
from magic_algebra.core.values import listing, pretty, sentence
from magic_algebra.language.terms import ZERO, Level, Sort, within
from magic_algebra.views.wording import figures, words
from magic_algebra.views.wording.claims import numbers_text
from magic_algebra.views.wording.language import adjective, conditions_clause, values_clause
from magic_algebra.views.wording.weights import Telling, noun_for

_DRAWN_FAMILIES = 4
_NOTES = {
    Note.BY_ARITHMETIC: "This is arithmetic in n, and was worked out for n as a letter.",
    Note.EACH_PART_CHECKED: (
        "Each cell is then counted equally often on both sides, and so is S. That was worked out for n as a letter, "
        "so it holds at every order."
    ),
    Note.BY_LOGIC: "The claim follows from that by logic alone.",
    Note.BY_Z3: "z3 reports that this leaves no counterexample, whatever n is.",
    Note.POSITIONS_BY_DIGITS: (
        "Write k - 1 in base n. Then k lies at the start plus each digit times its block move, and other digits "
        "give another cell (prove jump-position). So positions are compared by their digits, for n as a letter."
    ),
    Note.ASSOCIATIVE_BY_DIGITS: (
        "The body is associative exactly when the number in its centre has (n - 1)/2 for each of these digits "
        "(prove jump-point-symmetry)."
    ),
    Note.LINES_OF_SEMIMAGIC: "Each row and each column of a semimagic square holds 1/n of the sum of all its cells.",
    Note.NO_ORDER_LEFT: "None of these orders has such a body.",
    Note.NO_BODY_LEFT: "At none of these orders does a body meet all that the claim supposes.",
    Note.MEANING_UNKNOWN: "It could not be shown to have a meaning at every order.",
}
_REMINDERS = {"opposite pair": " (a centre is paired with itself)", "2x2 block": " (it may wrap around the edges)"}
_GROUNDS = {
    Ground.KINDS: "By the equations of the kinds",
    Ground.MATRICES: "For any matrices",
    Ground.NUMBERS: "On these numbers",
    Ground.SIGNS: "Each line adds up to S, so by the signs of the cells",
}


@words.register
def _bodies_of_open_range(fact: facts.BodiesOfOpenRange) -> str:
    domain, dims = fact.domain, fact.dims
    noun = f"{Shape(1, dims[0]).noun}s" if len(dims) == 1 else "bodies"
    dimension = f" in dimension {numbers_text(dims)}" if len(dims) > 1 or dims[0] > 3 else ""
    bodies = f"all {'jump-built ' if domain.jumps else adjective(domain)}{' '.join(domain.kinds)} {noun}"
    return f"{bodies} of {fact.orders}{dimension}{values_clause(domain)}{conditions_clause(domain)}"


@words.register
def _at_open_range(fact: facts.AtOpenRange) -> str:
    conditions = " and ".join(pretty(within(formula, Level.AND)) for formula in fact.conditions)
    return f"at {fact.orders}" + (f" for which {conditions}" if conditions else "")


def _line_sum(body: str) -> Polynomial:
    return letter("S" if body == "a" else f"S_{body}")


def _due(telling: Telling) -> str:
    """What the cells of a goal add up to if its form is 0."""
    form = telling.goal.form
    means = (form.part(Unknown(body, is_mean=True)).times(_line_sum(body)) for body in telling.goal.rules)
    return telling.cases(Piecewise.total([*means, form.part(CONSTANT).times(N)]).times(-1), over=N)


def _counts(telling: Telling) -> list[tuple[str, Piecewise]]:
    counts = {body: telling.goal.form.part(Unknown(body)) for body in telling.goal.rules}
    return [("" if body == "a" else body, count) for body, count in counts.items() if count]


def _subject(telling: Telling) -> str:
    """The part of the claim that a goal stands for."""
    goal = telling.goal
    if goal.part is None:
        return "the hypotheses to clash"
    if goal.groups is None:
        return pretty(str(goal.part))
    start = telling.cell("", dict(goal.groups.fixed) | {name: letter(f"#{name}") for name in goal.groups.free})
    return (
        f"the {noun_for(goal.groups)} {'from' if goal.groups.direction else 'at'} {start} in {pretty(str(goal.part))}"
    )


@words.register
def _cells_gathered(fact: facts.CellsGathered) -> str:
    telling = Telling(fact.weighted)
    goal = telling.goal
    is_whole_claim = not indices_of(goal) and not goal.hypotheses and goal.groups is None
    text = (
        "Bring all cells to the left."
        if is_whole_claim
        else f"Look at {_subject(telling)}, with all cells on the left."
    )
    text += f" They {'must add up to' if goal.signs == ZERO else 'are then compared with'} {_due(telling)}."
    if telling.figures(_counts(telling)):
        text += f" This shows how often each is counted, at {telling.example_text()}."
    return text


@figures.register
def _gathered_figures(fact: facts.CellsGathered) -> tuple[Figure, ...]:
    telling = Telling(fact.weighted)
    return telling.figures(_counts(telling))


@words.register
def _lines_taken(fact: facts.LinesTaken) -> str:
    return f"Take {Telling(fact.weighted).taken()}."


@figures.register
def _taken_figures(fact: facts.LinesTaken) -> tuple[Figure, ...]:
    """One for each family, unless that would only repeat the goal's own."""
    telling, weightings = Telling(fact.weighted), fact.weighted.weights.weightings
    if telling.dim > 2 or not 1 < len(weightings) <= _DRAWN_FAMILIES:
        return ()
    return telling.figures((f"by {noun_for(x.groups)}", x.groups.spread(x.weight)) for x in weightings)


@words.register
def _cells_counted(fact: facts.CellsCounted) -> str:
    telling = Telling(fact.weighted)
    letters = listing(map(telling.name, [ORDER, *coordinates(telling.dim), *indices_of(telling.goal)]))
    narrowing = telling.conditions_on_the_order()
    return (
        f"Every cell {telling.cell('a')} is then counted just as often as on the left. That was worked out for "
        f"{letters} as letters, so it holds at every order{f' for which {narrowing}' if narrowing else ''}."
    )


def _totals(weighted: WeightedGoal) -> list[str]:
    """For the groups of each size: what one adds up to, and what their weights do."""
    telling, totals = Telling(weighted), dict[tuple[str, str, Polynomial], Piecewise]()
    for body, groups, weight in weighted.weights.weightings:
        key = (body, "line" if groups.direction else noun_for(groups), groups.size)
        totals[key] = totals.get(key, Piecewise()) + groups.total(weight)
    return [
        f"each {noun}{'' if body == 'a' else f' of {body}'}{_REMINDERS.get(noun, '')} adds up to "
        f"{telling.product(size * _line_sum(body), N)}, and their weights to {telling.cases(total)}"
        for (body, noun, size), total in totals.items()
    ]


@words.register
def _totals_agree(fact: facts.TotalsAgree) -> str:
    telling = Telling(fact.weighted)
    helped = "With the hypothesis, " if any(telling.weights.multipliers) else "So "
    ending = f"the cells add up to {_due(telling)}, as claimed" if telling.goal.signs == ZERO else "the claim holds"
    return f"{sentence('; '.join(_totals(fact.weighted)))}. {helped}{ending}."


@words.register
def _part_weighted(fact: facts.PartWeighted) -> str:
    telling = Telling(fact.weighted)
    part, taken = telling.goal.part, telling.taken()
    if part is not None and part.sort is Sort.NUMBER:
        return f"In {pretty(str(part))}, the cells add up to {_due(telling)}: take {taken or 'no line at all'}."
    return f"For {_subject(telling)}, take {taken}." if taken else f"For {_subject(telling)}, no line is needed."


@words.register
def _normal_constant(fact: facts.NormalConstant) -> str:
    return (
        f"The rows of a normal {Shape(1, fact.dim).noun} share the numbers 1 to n^{fact.dim} evenly. So "
        f"S = n(n^{fact.dim} + 1)/2 (prove magic-constant)."
    )


@words.register
def _known(fact: facts.Known) -> str:
    formula = pretty(str(fact.formula))
    if isinstance(fact.ground, Ground):
        return f"{_GROUNDS[fact.ground]}: {formula}."
    return f"By a theorem for every order (prove {fact.ground}): {formula}."


@words.register
def _note(fact: Note) -> str:
    return _NOTES[fact]


def _orders_text(orders: Sequence[int]) -> str:
    return f"{'order' if len(orders) == 1 else 'orders'} {numbers_text(orders)}"


@words.register
def _orders_apart(fact: facts.OrdersApart) -> str:
    return f"That leaves out {_orders_text(fact.orders)}, where the claim was decided apart."


@words.register
def _held(fact: facts.Held) -> str:
    places = [f"each of its orders below {fact.below:,}"] if fact.below else []
    places += [_orders_text(fact.orders)] if fact.orders else []
    reach = f"It holds at {' and at '.join(places)}" if places else "It was not proved at any order"
    return f"{reach}, and no argument here covers every order."


@words.register
def _glanced(fact: facts.Glanced) -> str:
    return f"A few bodies of each further order up to {fact.last} did not refute it, which proves nothing."


@words.register
def _out_of_reach(fact: facts.OutOfReach) -> str:
    return f"It may fail at order {fact.order:,}, which is too large to try ({fact.error.removesuffix('.')})."


@words.register
def _smaller_orders_open(fact: facts.SmallerOrdersOpen) -> str:
    if not fact.orders:
        return "No smaller order has a counterexample."
    return f"No smaller order has a counterexample, but perhaps {_orders_text(fact.orders)}, which stayed open."


@words.register
def _wider(fact: facts.Wider) -> str:
    orders = f"every {fact.orders.parity} order" if fact.orders.parity else "every order"
    if fact.holds:
        return f"It holds at {orders} too: see --order {fact.orders.flag}."
    return f"For {orders}, give --order {fact.orders.flag}."
