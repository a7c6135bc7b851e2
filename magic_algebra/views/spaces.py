"""A space: its dimension, basis and general form, and the coefficients of a body in it."""

from collections.abc import Sequence
from typing import NamedTuple

from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.forms import Form
from magic_algebra.core.kinds import describe
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import SQUARE, Shape, cell_name
from magic_algebra.core.values import Value, listing, pretty, show
from magic_algebra.formats.grids import Grid
from magic_algebra.linear.spaces import Space
from magic_algebra.views.documents import Document, Figures, Json, Paragraph

__all__ = [
    "Expansion",
    "Outsider",
    "expansion_document",
    "expansion_json",
    "outsider_document",
    "outsider_json",
    "require_printable",
    "space_document",
    "space_json",
]

_SHOWN_CELLS = 600  # in all bodies of a basis that is shown unasked
_SAMPLED_CELLS = 150  # in one body, for the first two of a larger basis to be shown
_NAMED_PARAMETERS = 4
_FORMULA_NUMBERS = (" (7)", " (11)", " (12)")  # as the proof book numbers the basis of the 3x3 squares


class Expansion(NamedTuple):
    """A body, as it was read, with its coefficients in the basis of a space."""

    space: Space
    grid: Grid
    coefficients: Sequence[Value]


class Outsider(NamedTuple):
    """Why a body is not in a space."""

    space: Space
    flaw: str


def require_printable(dimension: int, shape: Shape) -> None:
    """Refuse to write out a basis of this size."""
    limits.WRITTEN_CELLS.require(dimension * shape.size, "Without --json and --full, the basis is summarised")


def _whole_basis(space: Space) -> Document:
    require_printable(space.dimension, space.shape)
    captions = [f"{name} times" for name in space.parameters]
    if (space.shape, space.kinds) == (SQUARE, ("magic",)):
        captions = [caption + number for caption, number in zip(captions, _FORMULA_NUMBERS, strict=True)]
    return [
        Paragraph("Each is, in one way only, the sum of:"),
        Figures([Figure.of(body, caption) for body, caption in zip(space.basis, captions, strict=True)]),
        Paragraph("That gives the general form:"),
        Figures([Figure.of(space.general)]),
    ]


def _start_of_basis(space: Space) -> Document:
    pointer = Paragraph("--full prints the whole basis and the general form, and --json has both.")
    if space.shape.size > _SAMPLED_CELLS:
        return [pointer]
    first_two = zip(space.parameters[:2], space.vectors(), strict=False)
    figures = [Figure.of(Body.from_flat(space.shape, vector), f"{name} times") for name, vector in first_two]
    return [Paragraph("The basis begins:"), Figures(figures), pointer]


def _meaning_of_parameters(space: Space) -> Paragraph:
    mean, *others = space.parameters[:_NAMED_PARAMETERS]
    text = f"M is the mean of the cells, so S = {pretty(str(space.shape.order * Form.of(mean)))}"
    meanings = [f"{name} = {cell_name(cell)} - M" for name, cell in zip(others, space.free_cells, strict=False)]
    if space.dimension > _NAMED_PARAMETERS:
        meanings.append("...")
    return Paragraph(f"{text}; {', '.join(meanings)}." if meanings else f"{text}.")


def space_document(space: Space, full: bool = False) -> Document:
    """A large basis is summarised unless ``full``."""
    headline = f"The {describe(space.shape, space.kinds)} form a space of dimension {space.dimension}."
    is_small = space.dimension * space.shape.size <= _SHOWN_CELLS
    basis = _whole_basis(space) if full or is_small else _start_of_basis(space)
    return [Paragraph(headline, "yes"), *basis, _meaning_of_parameters(space)]


def space_json(space: Space, full: bool = True) -> Json:
    """The whole basis and the general form, whatever ``full`` says."""
    require_printable(space.dimension, space.shape)
    shape = space.shape
    return {
        "order": shape.order,
        "dim": shape.dim,
        "kinds": space.kinds,
        "dimension": space.dimension,
        "parameters": space.parameters,
        "basis": [shape.nest(list(map(str, vector))) for vector in space.vectors()],
        "general": shape.nest([form.text() for form in space.forms.values()]),
    }


def expansion_document(expansion: Expansion, full: bool = False) -> Document:
    """How the body was read, the space, and the value of each parameter."""
    space, grid, coefficients = expansion
    values = listing(f"{name} = {pretty(x)}" for name, x in zip(space.parameters, coefficients, strict=True))
    answer = Paragraph(f"Your {space.shape.noun} has {values}.", "yes")
    return [*map(Paragraph, grid.notes), *space_document(space, full), answer]


def expansion_json(expansion: Expansion, full: bool = True) -> Json:
    """The same for programs."""
    space, grid, coefficients = expansion
    return space_json(space, full) | {"coefficients": [show(x, grid.decimals) for x in coefficients]}


def _no_coefficients(outsider: Outsider) -> str:
    space, flaw = outsider
    return f"This {space.shape.noun} is not {listing(space.kinds)}, so it has no coefficients: {flaw}."


def outsider_document(outsider: Outsider) -> Document:
    """The reason alone."""
    return [Paragraph(_no_coefficients(outsider), "no")]


def outsider_json(outsider: Outsider) -> Json:
    """The space, with the reason in place of coefficients."""
    return space_json(outsider.space) | {"coefficients": None, "reason": _no_coefficients(outsider)}
