"""The generators of the bodies on whole numbers from 0 up, and a body as a sum of them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from magic_algebra.cones.generators import Decomposition, Generators, line_sum_of
from magic_algebra.core import limits
from magic_algebra.core.reasons import Figure
from magic_algebra.core.values import plural
from magic_algebra.formats.grids import Grid
from magic_algebra.formats.reading import read_body
from magic_algebra.language.domain import BodiesOf
from magic_algebra.views.cone_answers import cone_answer_json
from magic_algebra.views.documents import Document, Figures, Json, Paragraph, Table, cells_json
from magic_algebra.views.spaces import bodies_as_subject, empty_line
from magic_algebra.views.wording.cones import WORD_OF_NORMALIZ, comparison_text

__all__ = [
    "GeneratorSum",
    "generator_sum_document",
    "generator_sum_json",
    "generators_document",
    "generators_json",
]

_SHOWN_CELLS = 700  # in all generators, for each to be drawn unasked
_SAMPLED_CELLS = 150  # in those that are drawn otherwise
_TABLE_ROWS = 20


class GeneratorSum(NamedTuple):
    """A body, as it was read, as a sum of generators; or the reason why it is none."""

    generators: Generators
    grid: Grid
    answer: Decomposition | str


def _name(place: int) -> str:
    return f"G{place + 1}"


def _headline(generators: Generators) -> Paragraph:
    bodies, count = bodies_as_subject(generators.domain), len(generators.basis)
    if not count:
        return Paragraph(f"{bodies} need no generator: the only one is all zeros.", "yes")
    classes = f", in {plural(len(generators.groups), 'class')} under rotation and reflection" if count > 1 else ""
    return Paragraph(f"{bodies} have {plural(count, 'generator')}{classes}.", "yes")


def _meaning(generators: Generators, full: bool) -> Document:
    noun, offsets = generators.domain.shape.noun, generators.offsets
    a_sum = "a sum of generators, each taken as often as needed"
    minimal = "No generator is a sum of others."
    if not offsets:
        return [Paragraph(f"Every such {noun} is {a_sum}. {minimal}")]
    shown = offsets if full else offsets[: max(1, _SAMPLED_CELLS // generators.domain.shape.size)]
    if len(offsets) == 1:
        starts = f"this starting {noun}"
    elif len(shown) == len(offsets):
        starts = f"one of these starting {noun}s"
    else:
        starts = f"one of {len(offsets):,} starting {noun}s, such as these,"
    return [
        Paragraph(f"Every such {noun} is {starts} plus {a_sum}:"),
        Figures([Figure.of(offset, "start") for offset in shown]),
        Paragraph(f'A generator itself may hold zeros, and need meet < or > only with "or equal". {minimal}'),
    ]


def _by_line_sum(generators: Generators) -> Document:
    counts = Counter(map(line_sum_of, generators.basis))
    classes = Counter(line_sum_of(generators.basis[group[0]]) for group in generators.groups)
    if len(counts) > _TABLE_ROWS:
        return [Paragraph(f"Their line sums go from {min(counts):,} to {max(counts):,}.")]
    rows = [(f"{line_sum:,}", f"{count:,}", f"{classes[line_sum]:,}") for line_sum, count in counts.items()]
    return [Table(("line sum", "generators", "classes"), rows)]


def _class_document(generators: Generators, number: int, group: Sequence[int]) -> Document:
    line_sum = line_sum_of(generators.basis[group[0]])
    figures = [Figure.of(generators.basis[place], _name(place)) for place in group]
    return [Paragraph(f"Class {number}, with line sum {line_sum:,}:"), Figures(figures)]


def _all_drawn(generators: Generators) -> Document:
    limits.WRITTEN_CELLS.require(len(generators.basis) * generators.domain.shape.size)
    numbered = enumerate(generators.groups, 1)
    return [block for number, group in numbered for block in _class_document(generators, number, group)]


def _some_drawn(generators: Generators) -> Document:
    pointer = Paragraph("--full draws all the generators, and --json has them.")
    groups = generators.groups[: _SAMPLED_CELLS // generators.domain.shape.size]
    figures = [Figure.of(generators.basis[group[0]], f"{_name(group[0])}, one of {len(group)}") for group in groups]
    which = "each class" if len(groups) == len(generators.groups) else "each of the first classes"
    drawn: Document = [Paragraph(f"Here is one from {which}:"), Figures(figures)] if figures else []
    return [*_by_line_sum(generators), *drawn, pointer]


def _evidence(generators: Generators) -> Paragraph:
    return Paragraph(
        f"Evidence: solver. Each generator was checked. That none is missing is {WORD_OF_NORMALIZ}. "
        + comparison_text(generators.compared, f"as many {generators.domain.shape.noun}s as they give"),
        "aside",
    )


def generators_document(generators: Generators, full: bool = False) -> Document:
    """Many generators are summarised unless ``full``."""
    if generators.reason:
        return [empty_line(generators.domain, generators.reason)]
    if not generators.basis:
        return [_headline(generators)]
    are_few = len(generators.basis) * generators.domain.shape.size <= _SHOWN_CELLS
    drawn = _all_drawn(generators) if full or are_few else _some_drawn(generators)
    return [_headline(generators), *_meaning(generators, full), *drawn, _evidence(generators)]


def generators_json(generators: Generators, full: bool = True) -> Json:
    """All generators, whatever ``full`` says."""
    domain = generators.domain
    limits.WRITTEN_CELLS.require((len(generators.basis) + len(generators.offsets)) * domain.shape.size)
    own_keys = {
        "basis": list(map(cells_json, generators.basis)),
        "sums": [str(line_sum_of(body)) for body in generators.basis],
        "groups": generators.groups,
        "offsets": list(map(cells_json, generators.offsets)),
    }
    return cone_answer_json(generators, own_keys)


def _no_sum(total: GeneratorSum) -> str:
    domain = total.generators.domain
    return f"This {domain.shape.noun} is not among the {BodiesOf(domain)}, so it has no coefficients: {total.answer}."


def _sum_document(generators: Generators, grid: Grid, decomposition: Decomposition) -> Document:
    noun = generators.domain.shape.noun
    offset, coefficients = decomposition
    used = {place: times for place, times in enumerate(coefficients) if times}
    figures = [Figure.of(generators.basis[place], f"{times:,} times {_name(place)}") for place, times in used.items()]
    terms = [_name(place) if times == 1 else f"{times}*{_name(place)}" for place, times in used.items()]
    if offset is not None:
        figures, terms = [Figure.of(offset, "start"), *figures], ["the start", *terms]
    if not terms:
        return [Paragraph(f"Your {noun} is all zeros, so it takes no generator.", "yes")]
    return [
        Figures([Figure.of(read_body(grid), f"your {noun}")]),
        Paragraph("It is the sum of:"),
        Figures(figures),
        Paragraph(f"Your {noun} is {' + '.join(terms)}. There may be other ways.", "yes"),
    ]


def generator_sum_document(total: GeneratorSum, full: bool = False) -> Document:
    """The generators that are used. With ``full``, all of them come first."""
    generators, grid, answer = total
    if isinstance(answer, str):
        return [Paragraph(_no_sum(total), "no")]
    lead = generators_document(generators, full) if full else [_headline(generators)]
    evidence = [] if full or not generators.basis else [_evidence(generators)]
    return [*map(Paragraph, grid.notes), *lead, *_sum_document(generators, grid, answer), *evidence]


def generator_sum_json(total: GeneratorSum, full: bool = True) -> Json:
    """The generators, with a coefficient for each."""
    keys = generators_json(total.generators)
    if isinstance(total.answer, str):
        return keys | {"coefficients": None, "offset": None, "reason": _no_sum(total)}
    return keys | {"coefficients": list(map(str, total.answer.coefficients)), "offset": cells_json(total.answer.offset)}
