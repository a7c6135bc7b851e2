"""Numbers that are read off the body: its cells, its sizes, and the sums of its groups of cells."""

from collections.abc import Callable, Sequence

from magic_algebra.core import limits
from magic_algebra.core.forms import Rational
from magic_algebra.core.shapes import SQUARE, Cell, Shape
from magic_algebra.language.scopes import OneShapeError, Scope
from magic_algebra.language.terms import Function, Level, Notation, Sort, Term, bare, within

__all__ = ["CONTENT", "ENTRY", "FUNCTIONS", "cell_at", "require_3x3"]

_NUMBER = Sort.NUMBER


def cell_at(place: Sequence[int]) -> Cell:
    """The cell with these coordinates, which count from 1."""
    return tuple([x - 1 for x in place])


def require_3x3(scope: Scope, name: str) -> None:
    """Refuse a name that belongs to the 3x3 square."""
    if scope.domain.shape != SQUARE:
        advice = "Give --order 3, or write cells like a[1,2], centre and corners"
        raise OneShapeError(f"{name} has a meaning at 3x3 only. {advice}")


def _group(name: str, cells: Callable[[Shape], Sequence[Cell]], require: Callable[[Scope], None]) -> Function:
    """The sum of some cells that have a name."""
    return Function(
        name,
        (),
        _NUMBER,
        value=lambda body: sum(map(body.at, cells(body.shape))),
        algebra=lambda algebra: algebra.total([algebra.variable(cell) for cell in cells(algebra.shape)]),
        notation=bare,
        require=require,
        example=name,
    )


def _line(name: str, cell: Callable[[int, int, int], Cell], how_many: int | None = None) -> Function:
    """The sum of a numbered line of a square. ``cell`` takes the order, the line from 0, and the place along it."""

    def cells(shape: Shape, number: Rational) -> list[Cell]:
        return [cell(shape.order, int(number) - 1, along) for along in range(shape.order)]

    def require(scope: Scope, number: Term) -> None:
        order = scope.domain.shape.order
        scope.require_square(name)
        scope.require_whole(number, 0, f"the number in {name}(...)", 1, how_many or order)
        limits.JUMP_CELLS.require(order)

    return Function(
        name,
        (_NUMBER,),
        _NUMBER,
        value=lambda body, number: sum(map(body.at, cells(body.shape, number))),
        algebra=lambda algebra, number: algebra.total([algebra.variable(x) for x in cells(algebra.shape, number)]),
        fixed=(0,),
        require=require,
        example=f"{name}(1)",
    )


# A cell such as a[1,2] or centre is a position. This makes it the number there, and is not written.
CONTENT = Function(
    "content of",
    (Sort.PLACE,),
    _NUMBER,
    value=lambda body, place: body.at(cell_at(place)),
    algebra=lambda algebra, place: algebra.variable(cell_at(place)),
    notation=Notation(Level.ATOM, lambda _, args: str(args[0])),
    fixed=(0,),
    example="a11, a[1,2], a[2,2,2], a[1,n], centre",
)

ENTRY = Function(
    "[]",
    (Sort.BODY, Sort.PLACE),
    _NUMBER,
    value=lambda body, x, place: x[body.shape.index(cell_at(place))],
    algebra=lambda algebra, x, place: x[algebra.shape.index(cell_at(place))],
    notation=Notation(Level.ATOM, lambda _, args: within(args[0], Level.ATOM) + str(args[1]).removeprefix("a")),
    fixed=(1,),
    example="b12, (a^2)[1,2]",
)

FUNCTIONS = (
    CONTENT,
    ENTRY,
    Function("S", (), _NUMBER, lambda body: body.line_sum, lambda algebra: algebra.line_sum, bare, example="S"),
    Function(
        "n",
        (),
        _NUMBER,
        value=lambda body: body.shape.order,
        algebra=lambda algebra: algebra.number(algebra.shape.order),
        notation=bare,
        counts=True,
        example="n",
    ),
    Function(
        "d",
        (),
        _NUMBER,
        value=lambda body: body.shape.dim,
        algebra=lambda algebra: algebra.number(algebra.shape.dim),
        notation=bare,
        counts=True,
        example="d",
    ),
    _line("row", lambda _, line, along: (line, along)),
    _line("column", lambda _, line, along: (along, line)),
    _line("diagonal", lambda n, line, along: (along, n - 1 - along if line else along), how_many=2),
    _group("corners", Shape.corners, lambda scope: limits.JUMP_CELLS.require(2**scope.domain.shape.dim)),
    _group(
        "edges",
        lambda shape: [cell for cell in shape.cells() if sum(cell) % 2],
        lambda scope: require_3x3(scope, "edges"),
    ),
)
