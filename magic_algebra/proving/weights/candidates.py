"""The functions that weights are built from. They are read off the goal: its conditions, its moduli and its degree."""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto
from itertools import combinations_with_replacement, product
from math import lcm

from magic_algebra.checker.polynomials import Monomial, Polynomial, letter
from magic_algebra.checker.symbolic.forms import LinearForm, Unknown, coordinates, inside
from magic_algebra.checker.symbolic.goals import Goal
from magic_algebra.checker.symbolic.groups import Groups, groups_of, mirrored
from magic_algebra.checker.symbolic.guards import ORDER, Condition, Guard, N, multiple_of
from magic_algebra.checker.symbolic.piecewise import Piece, Piecewise
from magic_algebra.checker.symbolic.weights import Weighting
from magic_algebra.core.kinds import Rule

__all__ = ["Reach", "candidates_for", "monomials", "period_of", "pieces_in"]

_LONGEST_PERIOD = 12


class Reach(IntEnum):
    """How much is tried. Each takes in those before it."""

    PLAIN = auto()  # the conditions of the goal that are the same all along a line
    WIDE = auto()  # mirror images, remainders, and whatever holds at the start of a line
    BY_ORDER = auto()  # all that apart for each remainder of n


def pieces_in(forms: Iterable[LinearForm]) -> list[Piece]:
    """The pieces of all their parts."""
    return [piece for form in forms for part in form.parts.values() for piece in part.pieces]


def period_of(pieces: Iterable[Piece]) -> int:
    """A number of steps after which the remainders in the guards repeat."""
    period = lcm(*(x.modulus for piece in pieces for x in piece.guard if x.modulus))
    return period if period <= _LONGEST_PERIOD else 1


def monomials(names: Iterable[str], degree: int) -> Iterator[Monomial]:
    """All up to a degree, the lowest first."""
    return (monomial for k in range(degree + 1) for monomial in combinations_with_replacement(sorted(set(names)), k))


def _is_steady(condition: Condition, groups: Groups) -> bool:
    """Does a step along a line leave it as it is?"""
    change = sum(
        step * condition.weight_of(x) for x, step in zip(coordinates(groups.dim), groups.direction, strict=False)
    )
    return change % condition.modulus == 0 if condition.modulus else change == 0


def _at_the_start(conditions: Iterable[Condition], groups: Groups, reach: Reach) -> Iterator[list[Condition]]:
    """The conditions for the start of a line. A broken one also passes through the copies of the body beside it."""
    at_start = [x.substituted(groups.fixed) for x in conditions]
    turns = (0, -1, 1) if groups.is_broken and reach > Reach.PLAIN else (0,)
    for shifts in product(turns, repeat=len(groups.free)):
        moved = {name: letter(name) - N.times(shift) for name, shift in zip(groups.free, shifts, strict=True) if shift}
        yield [x.substituted(moved) for x in at_start]


def _residue_classes(names: Sequence[str], period: int) -> Iterator[list[Condition]]:
    for rests in product(range(period), repeat=len(names)):
        yield [multiple_of(letter(x) - Polynomial.number(rest), period) for x, rest in zip(names, rests, strict=True)]


def _guards(piece: Piece, groups: Groups, reach: Reach) -> Iterator[list[Condition]]:
    yield []
    yield from _at_the_start((x for x in piece.guard if _is_steady(x, groups)), groups, reach)
    if reach > Reach.PLAIN:
        yield from _at_the_start(piece.guard, groups, reach)
        yield from _residue_classes(groups.free, period_of([piece]))


def _weights(pieces: Sequence[Piece], groups: Groups, context: Guard, reach: Reach) -> Iterator[Piecewise]:
    classes = list(_residue_classes([ORDER], lcm(2, period_of(pieces)))) if reach is Reach.BY_ORDER else []
    for piece in pieces:
        names = {ORDER, *groups.free, *piece.value.variables.difference(groups.fixed)}
        for guard, of_the_order in product(_guards(piece, groups, reach), [[], *classes]):
            condition = Piecewise.where(*guard, *of_the_order).within(context + inside(groups.free))
            yield from (condition.times(Polynomial([(x, 1)])) for x in monomials(names, piece.value.degree))


def _simplicity(weighting: Weighting) -> tuple[int, bool, int]:
    ((guard, value),) = weighting.weight.pieces
    return value.degree, bool(weighting.groups.direction), len(guard)


def candidates_for(goal: Goal, reach: Reach) -> list[Weighting]:
    """Weightings of one piece each, the simplest first. A weight is sought among their sums."""
    dim, context = goal.setting.dim, goal.setting.context
    mirror = {name: mirrored(letter(name)) for name in coordinates(dim)}
    found = list[Weighting]()
    for body, rules in goal.rules.items():
        parts = [form.part(Unknown(body)) for form in (goal.form, *(x.form for x in goal.hypotheses))]
        if reach > Reach.PLAIN and Rule.MIRROR in rules:
            parts += [part.substituted(mirror) for part in parts]
        pieces = [piece for part in parts for piece in part.within(context + inside(coordinates(dim))).pieces]
        for groups in groups_of(rules, dim):
            found += (Weighting(body, groups, weight) for weight in _weights(pieces, groups, context, reach) if weight)
    return sorted(dict.fromkeys(found), key=_simplicity)
