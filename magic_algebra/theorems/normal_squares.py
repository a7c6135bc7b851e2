"""Which normal squares there are: one of order 3, and no pandiagonal or associative one of order 4k + 2."""

from itertools import product

from magic_algebra.core.bodies import Body
from magic_algebra.core.shapes import SQUARE, Shape
from magic_algebra.core.symmetries import count_symmetries
from magic_algebra.language.domain import Domain
from magic_algebra.language.reading import read_statement
from magic_algebra.linear.spaces import plain_space
from magic_algebra.theorems import classical_facts as facts
from magic_algebra.theorems.results import Derivation, Lesson, argued, confirm
from magic_algebra.theorems.square_trials import SQUARE_RANGE
from magic_algebra.theorems.statements import ABOUT_EVERY_ORDER
from magic_algebra.theorems.trees import checked_evidence, searched_proof

__all__ = ["lo_shu", "singly_even"]

_LO_SHU = ((8, 1, 6), (3, 5, 7), (4, 9, 2))  # where the written proof ends
_NUMBERS = range(1, SQUARE.size + 1)
_SINGLY_EVEN = facts.CheckedOrders((6, 10))


def _normal_squares() -> tuple[list[Body], int]:
    """All of order 3, and how many cases were tried. The centre and the top corners fix a square, by form (13)."""
    forms = plain_space(3).forms.values()
    cases = list(product(_NUMBERS, repeat=3))
    found = []
    for centre, left, right in cases:
        parameters = {"M": centre, "A": left - centre, "B": right - centre}
        cells = [form.at(parameters) for form in forms]
        if sorted(cells) == list(_NUMBERS):
            found.append(Body.from_flat(SQUARE, cells))
    return found, len(cases)


def lo_shu() -> Derivation:
    """The normal magic squares of order 3 are the rotations and reflections of one."""
    square = Body(_LO_SHU)
    found, tried = _normal_squares()
    confirm(all(map(square.equivalent, found)), "each normal square is the Lo Shu, turned or reflected")
    confirm(len(found) == count_symmetries(SQUARE), "each rotation and reflection gives another square")
    argument = facts.LoShu(square)
    return Derivation(Lesson(argument, argument.steps), "exhaustive", (facts.LoShuCases(tried, len(found)),))


def singly_even() -> Derivation:
    """No normal square of order 4k + 2 is pandiagonal or associative.

    A few squares say little of what does not exist. So the checker also proves the formula at the first such orders,
    for the normal squares, which are all that meet its hypothesis.
    """
    for order in _SINGLY_EVEN.orders:
        normal = Domain.normal(Shape(order), ("semimagic",))
        statement = read_statement(ABOUT_EVERY_ORDER["singly-even"], normal)
        checked_evidence(f"singly-even at order {order}", statement, searched_proof(statement))
    return argued(facts.SinglyEven(), SQUARE_RANGE, _SINGLY_EVEN)
