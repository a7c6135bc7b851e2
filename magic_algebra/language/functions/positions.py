"""Cells and moves, as coordinates that count from 1. They wrap round the body when they are compared."""

from magic_algebra.core.shapes import cell_name
from magic_algebra.language.functions.arithmetic import NEGATION, PRODUCT, SUM
from magic_algebra.language.scopes import MeaningError, Scope
from magic_algebra.language.terms import Function, Level, Notation, Sort, Term, bare

__all__ = ["CELL", "FUNCTIONS"]

_NUMBER, _PLACE = Sort.NUMBER, Sort.PLACE


def _require_cell(scope: Scope, *indices: Term) -> None:
    shape = scope.domain.shape
    cell = [scope.require_whole(index, place, "an index") - 1 for place, index in enumerate(indices)]
    if len(cell) != shape.dim or not all(0 <= x < shape.order for x in cell):
        advice = "" if scope.roots else "; --order and --dim choose another size"
        raise MeaningError(f"a {shape} has no cell {cell_name(cell)}{advice}")


def _require_coordinates(scope: Scope, *coordinates: Term) -> None:
    if len(coordinates) != scope.domain.shape.dim:
        raise MeaningError(f"a position has {scope.domain.shape.dim} coordinates here")
    for place, coordinate in enumerate(coordinates):
        scope.require_whole(coordinate, place, "a coordinate")


def _require_centre(scope: Scope) -> None:
    if scope.domain.shape.order % 2 == 0:
        raise MeaningError(f"a {scope.domain.shape} has no centre cell")


def _require_number(scope: Scope, number: Term) -> None:
    if not scope.domain.is_normal:
        raise MeaningError("pos belongs in a claim --over jumps or --over normal")
    scope.require_whole(number, 0, "the number in pos(...)", 1, scope.domain.shape.size)


def _move(notation: str, example: str) -> Function:
    def require(scope: Scope, number: Term) -> None:
        if not scope.domain.jumps:
            raise MeaningError(f"{notation} belongs in a claim --over jumps")
        scope.require_whole(number, 0, f"the number in {notation}(...)", 1, scope.domain.shape.dim)

    return Function(
        notation,
        (_NUMBER,),
        _PLACE,
        value=lambda body, number: body.moves(notation)[int(number) - 1],
        algebra=lambda algebra, number: algebra.move(notation, int(number)),
        fixed=(0,),
        require=require,
        example=example,
    )


def _multiple(factor_place: int) -> Function:
    """A whole multiple of a position, with the factor on the left or on the right."""

    def require(scope: Scope, *args: Term) -> None:
        scope.require_whole(args[factor_place], factor_place, "a factor of a position")

    vector_place = 1 - factor_place
    return Function(
        "*",
        (_NUMBER, _PLACE) if factor_place == 0 else (_PLACE, _NUMBER),
        _PLACE,
        value=lambda _, *args: [int(args[factor_place]) * x for x in args[vector_place]],
        algebra=lambda algebra, *args: [algebra.times(int(args[factor_place]), x) for x in args[vector_place]],
        notation=PRODUCT,
        fixed=(factor_place,),
        require=require,
    )


CELL = Function(
    "a[]",
    (_NUMBER,),
    _PLACE,
    value=lambda _, *indices: [int(index) for index in indices],
    algebra=lambda _, *indices: indices,
    notation=Notation(Level.ATOM, lambda _, args: f"a[{','.join([str(x) for x in args])}]"),
    repeats=True,
    require=_require_cell,
)

FUNCTIONS = (
    CELL,
    Function(
        "centre",
        (),
        _PLACE,
        value=lambda body: [(body.shape.order + 1) // 2] * body.shape.dim,
        algebra=lambda algebra: [algebra.number(algebra.shape.order // 2 + 1)] * algebra.shape.dim,
        notation=bare,
        require=_require_centre,
    ),
    Function(
        "pos",
        (_NUMBER,),
        _PLACE,
        value=lambda body, number: [x + 1 for x in body.position(int(number))],
        algebra=lambda algebra, number: algebra.position(int(number)),
        fixed=(0,),
        require=_require_number,
        example="pos(1)",
    ),
    Function(
        "opposite",
        (_PLACE,),
        _PLACE,
        value=lambda body, place: [body.shape.order + 1 - x for x in place],
        algebra=lambda algebra, place: [algebra.difference(algebra.number(algebra.shape.order + 1), x) for x in place],
        example="opposite(pos(max))",
    ),
    Function(
        "()",
        (_NUMBER,),
        _PLACE,
        value=lambda _, *coordinates: [int(x) for x in coordinates],
        algebra=lambda _, *coordinates: coordinates,
        notation=Notation(Level.ATOM, lambda _, args: f"({', '.join([str(x) for x in args])})"),
        repeats=True,
        require=_require_coordinates,
        example="(1,3)",
    ),
    _move("step", "step(1)"),
    _move("block", "block(d)"),
    Function(
        "+",
        (_PLACE,),
        _PLACE,
        value=lambda _, *places: [sum(axis) for axis in zip(*places, strict=True)],
        algebra=lambda algebra, *places: [algebra.total(axis) for axis in zip(*places, strict=True)],
        notation=SUM,
        repeats=True,
    ),
    Function(
        "-",
        (_PLACE,),
        _PLACE,
        value=lambda _, place: [-x for x in place],
        algebra=lambda algebra, place: [algebra.times(-1, x) for x in place],
        notation=NEGATION,
    ),
    _multiple(0),
    _multiple(1),
)
