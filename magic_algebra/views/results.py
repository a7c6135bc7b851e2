"""The one table from a result to its document and its JSON. It serves the command line, notebooks and ``str``."""

import sys
from importlib import import_module
from typing import NamedTuple, cast

from magic_algebra.views.documents import Block, Code, Document, Figures, Json

__all__ = ["VIEWS", "View", "document_of", "json_of", "notebook_markdown", "plain_text"]

_NOTEBOOK_CELLS = 1_000


class View(NamedTuple):
    """A module of this package, and its two functions for one class of result.

    Both take the result, or with ``takes_list`` a list that holds it, and then the same options. What no command
    shows by itself has no ``json``.
    """

    module: str
    document: str
    json: str = ""
    takes_list: bool = False


# All by name, so that showing one result does not load the libraries behind the others.
VIEWS = {
    "Theorem": View("theorems", "theorems_document", "theorems_json", takes_list=True),
    "Theorems": View("theorems", "theorems_document", "theorems_json"),
    "Book": View("book", "book_document", "book_json"),
    "DimensionFormula": View("dimensions", "dimension_document", "dimension_json"),
    "Space": View("spaces", "space_document", "space_json"),
    "Expansion": View("expansions", "expansion_document", "expansion_json"),
    "Outsider": View("spaces", "outsider_document", "outsider_json"),
    "Generators": View("generators", "generators_document", "generators_json"),
    "GeneratorSum": View("generators", "generator_sum_document", "generator_sum_json"),
    "Solution": View("puzzles", "solution_document", "solution_json"),
    "Exercise": View("worksheets", "worksheet_document", "worksheet_json", takes_list=True),
    "Worksheet": View("worksheets", "worksheet_document", "worksheet_json"),
    "Verdict": View("claims", "verdict_document", "verdict_json"),
    "Find": View("findings", "find_document", "find_json"),
    "Discovery": View("discoveries", "discovery_document", "discovery_json"),
    "Verification": View("certificates", "verification_document", "verification_json"),
    "JumpCheck": View("jumps", "jump_check_document", "jump_check_json"),
    "JumpOrders": View("jump_orders", "orders_document", "orders_json"),
    "Census": View("census", "census_document", "census_json", takes_list=True),
    "CensusTable": View("census", "census_document", "census_json"),
    "JumpFormula": View("census", "formula_document", "formula_json"),
    "Count": View("enumerations", "count_document", "count_result_json"),
    "CountFormula": View("line_sums", "count_formula_document", "count_formula_json"),
    "Construction": View("bodies", "construction_document", "construction_json"),
    "Report": View("bodies", "report_document", "report_json"),
    "Summary": View("surveys", "summary_document", "summary_json"),
    "Notice": View("notices", "notice_document", "notice_json"),
    "Checked": View("bodies", "checked_document"),
    "Body": View("parts", "body_document"),
    "Certificate": View("parts", "certificate_document"),
    "Combination": View("parts", "combination_document"),
    "WholeCombination": View("parts", "whole_combination_document"),
}


def _view_of(result_class: type) -> View:
    for base in result_class.__mro__:
        if base.__name__ in VIEWS:
            return VIEWS[base.__name__]
    raise TypeError(f"{result_class.__name__} has no view")


def _look_up(result: object) -> tuple[View, object]:
    """The view of a result, and the result as its functions take it."""
    view = _view_of(type(result))
    return view, [result] if view.takes_list else result


def _call(module: str, function: str, subject: object, options: dict[str, object]) -> object:
    return getattr(import_module(f"{__package__}.{module}"), function)(subject, **options)


def document_of(result: object, **options: object) -> Document:
    """A result for people, as blocks that any writer can set."""
    view, subject = _look_up(result)
    return cast("Document", _call(view.module, view.document, subject, options))


def json_of(result: object, **options: object) -> Json:
    """A result for programs."""
    view, subject = _look_up(result)
    return cast("Json", _call(view.module, view.json, subject, options))


def plain_text(result: object) -> str:
    """What a terminal of 80 columns shows, without colour. Boxes are in ASCII where ``print`` could write no others."""
    from magic_algebra.views.terminal import TERMINAL_CELLS, Screen  # it loads rich, which JSON does not need

    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    screen = Screen(unicode="utf" in encoding.lower(), most_cells=TERMINAL_CELLS, strict=True)
    return "\n".join(line.plain for line in screen.lines(document_of(result)))


def _brief(block: Block) -> Block:
    from magic_algebra.views.terminal import Screen

    if isinstance(block, Figures) and any(figure.shape.size > _NOTEBOOK_CELLS for figure in block.figures):
        return Code([line.plain for line in Screen(most_cells=_NOTEBOOK_CELLS).figures(block.figures)])
    return block


def notebook_markdown(result: object) -> str:
    """Markdown for Jupyter; large bodies are summarised."""
    from magic_algebra.views.markdown import markdown

    return markdown(map(_brief, document_of(result)))
