"""The semimagic squares on which the formulas about every order are tried."""

from collections.abc import Iterator
from functools import cache
from random import Random

from magic_algebra.constructions.constructing import build
from magic_algebra.core.bodies import Body
from magic_algebra.core.errors import CheckError
from magic_algebra.core.forms import Rational
from magic_algebra.core.kinds import applies
from magic_algebra.core.shapes import Shape
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject, truth_of
from magic_algebra.language.reading import read_statement
from magic_algebra.language.statements import Statement
from magic_algebra.language.unknowns import cell_letters
from magic_algebra.linear.spaces import MEAN, Space, plain_space
from magic_algebra.theorems.classical_facts import SquareRange
from magic_algebra.theorems.results import confirm

__all__ = ["SQUARE_RANGE", "confirm_on_squares", "normal_square", "subjects"]

SQUARE_RANGE = SquareRange(orders=range(3, 9), sample=3)
_KINDS = ("semimagic", "magic", "associative", "pandiagonal", "most-perfect")
_SPREAD = 1000  # of the random parameters: wide enough that a member is hardly ever special


def normal_square(order: int, kind: str) -> Body:
    """An example for a proof to show."""
    body = build(order, kind=kind).body
    if body is None:
        raise CheckError(f"no normal {kind} square of order {order} was built")
    return body


def _member(space: Space, random: Random, **fixed: int) -> list[Rational]:
    """The cells of a body whose parameters are random, but for the fixed ones."""
    values = {name: random.randint(-_SPREAD, _SPREAD) for name in space.parameters} | fixed
    return [form.at(values) for form in space.forms.values()]


def _squares(shape: Shape, kind: str, random: Random) -> Iterator[list[Rational]]:
    """Some random squares of a kind, one with the line sum 0, and a normal one if there is any."""
    space = plain_space(shape.order, kind=kind)
    for _ in range(SQUARE_RANGE.sample):
        yield _member(space, random)
    yield _member(space, random, **{MEAN: 0})
    if (normal := build(shape.order, kind=kind).body) is not None:
        yield list(map(int, normal.values()))


@cache
def subjects(order: int) -> tuple[Subject, ...]:
    """The squares of one order, each with a random semimagic square for b. They are the same in every run."""
    shape, random = Shape(order), Random(order)
    semimagic = plain_space(order, kind="semimagic")
    kinds = [kind for kind in _KINDS if applies(kind, shape)]
    found = []
    for kind in kinds:
        for cells in _squares(shape, kind, random):
            further = dict(zip(cell_letters("b", shape), _member(semimagic, random), strict=True))
            found.append(Subject(semimagic.domain, cells, further))
    return tuple(found)


def _meets_hypothesis(statement: Statement, subject: Subject) -> bool:
    return statement.hypothesis is None or truth_of(statement.hypothesis, subject) is not False


def confirm_on_squares(formula: str) -> None:
    """Evaluate a formula on each square that meets its hypothesis. Some square must, or the trial would be empty."""
    tried = 0
    for order in SQUARE_RANGE.orders:
        statement = read_statement(formula, Domain(Shape(order), ("semimagic",)))
        for subject in subjects(order):
            if _meets_hypothesis(statement, subject):
                confirm(statement.truth_for(subject) is True, f"{formula}, at order {order}")
                tried += 1
    confirm(tried > 0, f"no square meets the hypothesis of {formula}")
