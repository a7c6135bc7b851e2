"""A space: its dimension, basis and general form; and why a body is not in it."""

from typing import NamedTuple

from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.digits import magnitude
from magic_algebra.core.forms import Form
from magic_algebra.core.kinds import describe
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import Shape
from magic_algebra.core.values import listing, pretty
from magic_algebra.language.domain import BodiesOf, Domain
from magic_algebra.linear.spaces import MEAN, Space
from magic_algebra.views.documents import Document, Figures, Json, Paragraph, cells_json, count_json
from magic_algebra.views.wording.phrases import mod_clause
from magic_algebra.views.wording.subtractions import number_of

__all__ = [
    "Outsider",
    "bodies_as_subject",
    "bodies_before_a_verb",
    "empty_line",
    "outsider_document",
    "outsider_json",
    "require_printable",
    "space_document",
    "space_json",
]

_SHOWN_CELLS = 600  # in all bodies of a basis that is shown unasked
_SAMPLED_CELLS = 150  # in one body, for the first two of a larger basis to be shown
_NAMED_PARAMETERS = 4
_SHOWN_DIGITS = 30


class Outsider(NamedTuple):
    """Why a body is not in a space."""

    space: Space
    flaw: str


def require_printable(dimension: int, shape: Shape) -> None:
    """Refuse to write out a basis of this size."""
    limits.WRITTEN_CELLS.require(dimension * shape.size, "Without --json and --full, the basis is summarised")


def bodies_before_a_verb(domain: Domain) -> str:
    """Its bodies, with a comma to close any clause about them."""
    text = str(BodiesOf(domain))
    return f"{text}," if "," in text else text


def bodies_as_subject(domain: Domain) -> str:
    """Its bodies at the start of a sentence. Where only the kinds narrow them down, "real" goes without saying."""
    if domain == Domain(domain.shape, domain.kinds):
        return f"The {describe(domain.shape, domain.kinds)}"
    return f"The {bodies_before_a_verb(domain)}"


def empty_line(domain: Domain, reason: str) -> Paragraph:
    """That a domain holds no body, and why."""
    return Paragraph(f"There are no {BodiesOf(domain)}: {reason}.", "no")


def _offset_figures(space: Space) -> list[Figure]:
    return [] if space.offset is None else [Figure.of(space.offset, "once")]


def _multiple_figure(parameter: str, body: Body) -> Figure:
    number = number_of(body)
    return Figure.of(body, f"{parameter} times {number}" if number else f"{parameter} times")


def _whole_basis(space: Space) -> Document:
    require_printable(space.dimension, space.shape)
    multiples = list(map(_multiple_figure, space.parameters, space.basis))
    mod = mod_clause(space.domain.modulus)
    return [
        Paragraph(f"Each is, in one way only, the sum{mod} of:"),
        Figures([*_offset_figures(space), *multiples]),
        Paragraph(f"That gives the general form{mod}:"),
        Figures([Figure.of(space.general)]),
    ]


def _start_of_basis(space: Space) -> Document:
    pointer = Paragraph("--full prints the whole basis and the general form, and --json has both.")
    if space.shape.size > _SAMPLED_CELLS:
        return [pointer]
    first_two = zip(space.parameters[:2], space.vectors(), strict=False)
    figures = [_multiple_figure(name, Body.from_flat(space.shape, vector)) for name, vector in first_two]
    lead = "The basis begins:" if space.offset is None else "Each is one fixed body plus multiples of a basis, from:"
    return [Paragraph(lead), Figures([*_offset_figures(space), *figures]), pointer]


def _mean_text(space: Space) -> str:
    if space.mean is None:
        return ""
    if space.mean.is_constant:
        return f"The mean of the cells is {space.mean}"
    return f"M is the mean of the cells, so S = {pretty(str(space.shape.order * space.mean))}"


def _readings_text(space: Space) -> str:
    """How the first few parameters are read off a body, where each has its own cell."""
    if space.mean is None and space.domain.integers:
        return ""
    names = [name for name in space.parameters[:_NAMED_PARAMETERS] if name != MEAN]
    above_mean = (Form.of(cell) - (space.mean or 0) for cell in space.free_cells)
    readings = [f"{name} = {form}" for name, form in zip(names, above_mean, strict=False)]
    return ", ".join([*readings, "..."] if space.dimension > _NAMED_PARAMETERS else readings)


def _meaning_of_parameters(space: Space) -> Paragraph:
    sentences = ["; ".join(filter(None, [_mean_text(space), _readings_text(space)]))]
    if space.domain.integers:
        sentences.append("The parameters are any whole numbers")
    if space.domain.modulus is not None:
        sentences.append(f"Each parameter is one of 0..{space.domain.modulus - 1}")
    return Paragraph(" ".join(f"{text}." for text in sentences if text))


def _count_digits(space: Space) -> int:
    return int(magnitude(space.domain.modulus or 1) * space.dimension) + 1


def _noun(space: Space) -> str:
    if space.offset is not None:
        return "family"
    return "lattice" if space.domain.integers else "space"


def _headline(space: Space) -> Paragraph:
    text = f"{bodies_as_subject(space.domain)} form a {_noun(space)} of dimension {space.dimension}."
    if not space.parameters:
        text += f" It holds just one {space.shape.noun}:"
    elif space.domain.modulus is not None:
        in_full = f" = {space.count:,}" if space.dimension > 1 and _count_digits(space) <= _SHOWN_DIGITS else ""
        power = f"^{space.dimension}" if space.dimension > 1 else ""
        text += f" There are {space.domain.modulus}{power}{in_full} of them."
    return Paragraph(text, "yes")


def space_document(space: Space, full: bool = False) -> Document:
    """A large basis is summarised unless ``full``."""
    if space.reason:
        return [empty_line(space.domain, space.reason)]
    if not space.parameters:
        return [_headline(space), Figures([Figure.of(space.general)])]
    is_small = space.dimension * space.shape.size <= _SHOWN_CELLS
    basis = _whole_basis(space) if full or is_small else _start_of_basis(space)
    return [_headline(space), *basis, _meaning_of_parameters(space)]


def _count_json(space: Space) -> str | None:
    """A count too long to write out stays a power."""
    if _count_digits(space) > limits.DIGITS.most:
        return f"{space.domain.modulus}**{space.dimension}"
    return count_json(space.count)


def space_json(space: Space, full: bool = True) -> Json:
    """The whole basis and the general form, whatever ``full`` says. Conditions add keys."""
    require_printable(space.dimension, space.shape)
    shape = space.shape
    keys = {
        "order": shape.order,
        "dim": shape.dim,
        "kinds": space.kinds,
        "dimension": None if space.reason else space.dimension,
        "parameters": space.parameters,
        "basis": [shape.nest(list(map(str, vector))) for vector in space.vectors()],
        "general": None if space.reason else shape.nest([form.text() for form in space.forms.values()]),
    }
    if space.is_plain:
        return keys
    return keys | {
        "domain_text": str(BodiesOf(space.domain)),
        "modulus": space.domain.modulus,
        "offset": cells_json(space.offset),
        "count": _count_json(space),
        "reason": space.reason,
    }


def _no_coefficients(outsider: Outsider) -> str:
    space, flaw = outsider
    wanted = listing(space.kinds) if space.is_plain else f"among the {BodiesOf(space.domain)}"
    return f"This {space.shape.noun} is not {wanted}, so it has no coefficients: {flaw}."


def outsider_document(outsider: Outsider, full: bool = False) -> Document:
    """The reason alone, whatever ``full`` says."""
    return [Paragraph(_no_coefficients(outsider), "no")]


def outsider_json(outsider: Outsider, full: bool = True) -> Json:
    """The space, with the reason in place of coefficients."""
    return space_json(outsider.space) | {"coefficients": None, "reason": _no_coefficients(outsider)}
