"""The census of jump combinations, and its closed forms."""

from collections.abc import Iterator, Sequence

from magic_algebra.core.shapes import Shape
from magic_algebra.core.values import plural, pretty, sentence, show
from magic_algebra.jumps.census import Census, JumpFormula
from magic_algebra.jumps.criterion import theorem_for
from magic_algebra.jumps.facts import CountCutShort, CountSkipped, TablesTooLarge
from magic_algebra.views.documents import Code, Document, Json, Paragraph, Table, count_json
from magic_algebra.views.wording.jumps import counting_command

__all__ = [
    "CENSUS_HEADER",
    "CensusTable",
    "census_document",
    "census_json",
    "census_notes",
    "census_row",
    "formula_document",
    "formula_json",
]

CENSUS_HEADER = ("order", "dim", "combinations", "bodies", "classes")
_IN_PLACE_OF_COUNTS: dict[type, str] = {
    CountCutShort: "partial",
    TablesTooLarge: "out of reach",
    CountSkipped: "skipped",
}


def census_row(census: Census, grouping: str = ",") -> list[str]:
    """The cells of a row of the table. Without a mark for ``grouping`` digits, unknown counts are left empty."""
    missing = _IN_PLACE_OF_COUNTS.get(type(census.cause), "") if grouping else ""
    counts = (census.combinations, census.bodies, census.classes)
    return [
        str(census.shape.order),
        str(census.shape.dim),
        *(missing if x is None else format(x, grouping) for x in counts),
    ]


def census_notes(rows: Sequence[Census]) -> Iterator[Paragraph | Code]:
    """Why rows are 0, and how to get those that were skipped."""
    causes = [row.cause for row in rows if row.cause]
    for cause in dict.fromkeys(causes):
        if isinstance(cause, CountCutShort | TablesTooLarge):
            yield Paragraph(f"{sentence(str(cause))}.", "aside")
        elif not isinstance(cause, CountSkipped):
            yield Paragraph(f"0, because {cause} (prove {theorem_for(cause)}).", "aside")
    commands = [counting_command(cause) for cause in causes if isinstance(cause, CountSkipped)]
    if commands:
        yield Paragraph(
            f"Skipped {plural(len(commands), 'row')} that would take more than a few seconds. To count them:", "aside"
        )
        yield Code(commands)


class CensusTable(list[Census]):
    """Counts that are shown as one table. There may be none."""


def census_document(rows: Sequence[Census]) -> Document:
    """The table with its notes."""
    return [Table(CENSUS_HEADER, list(map(census_row, rows))), *census_notes(rows)]


def _census_row_json(row: Census) -> Json:
    return {
        "order": row.shape.order,
        "dim": row.shape.dim,
        "combinations": count_json(row.combinations),
        "bodies": count_json(row.bodies),
        "classes": count_json(row.classes),
        "complete": row.complete,
        "note": row.note or None,
    }


def census_json(rows: Sequence[Census]) -> Json:
    """The same for programs."""
    return {"rows": list(map(_census_row_json, rows))}


def _derivation(formula: JumpFormula) -> str:
    return (
        "Derived, not fitted: the Moebius sum of jump-census, with its subspaces sorted into finitely many classes, "
        f"added up by sympy. Confirmed by the sum over subspaces at p = {', '.join(map(str, formula.confirmed))}."
    )


def formula_document(formula: JumpFormula) -> Document:
    """The closed forms, and what they rest on."""
    noun = Shape(3, formula.dim).noun
    return [
        Paragraph(f"For {' '.join(formula.kinds)} {noun}s of prime order p from {formula.least_prime} on:", "yes"),
        Paragraph(f"combinations = {pretty(formula.combinations)}"),
        Paragraph(f"bodies = {pretty(formula.bodies)}"),
        Paragraph(_derivation(formula), "aside"),
    ]


def formula_json(formula: JumpFormula) -> Json:
    """The same for programs."""
    return {
        "formula": show(formula.bodies),
        "combinations_formula": show(formula.combinations),
        "least_prime": formula.least_prime,
        "evidence": "symbolic",
        "rests_on": _derivation(formula),
    }
