"""Results as Jupyter draws them."""

from importlib import import_module
from typing import Any

from magic_algebra.core.bodies import Body
from magic_algebra.core.reasons import Figure
from magic_algebra.views.documents import Block, Code, Figures
from magic_algebra.views.markdown import markdown
from magic_algebra.views.terminal import Screen

__all__ = ["notebook_markdown"]

_MOST_CELLS = 1_000
# By name, so that drawing one result does not load the libraries behind all the others.
_VIEWS = {
    "Theorem": ("theorems", "theorem_document"),
    "Space": ("spaces", "space_document"),
    "Solution": ("puzzles", "solution_document"),
    "Exercise": ("puzzles", "worksheet_document"),
    "JumpCheck": ("jumps", "jump_check_document"),
    "Census": ("jumps", "census_document"),
    "JumpFormula": ("jumps", "formula_document"),
    "Count": ("enumerations", "count_document"),
    "Verdict": ("claims", "verdict_document"),
    "Discovery": ("claims", "discovery_document"),
    "Verification": ("certificates", "verification_document"),
    "Construction": ("bodies", "construction_document"),
    "Report": ("bodies", "report_document"),
}
_TAKE_LISTS = ("Exercise", "Census")


def _brief(block: Block) -> Block:
    if isinstance(block, Figures) and any(figure.shape.size > _MOST_CELLS for figure in block.figures):
        return Code([line.plain for line in Screen(most_cells=_MOST_CELLS).figures(block.figures)])
    return block


def notebook_markdown(result: Any) -> str:
    """Markdown for a body or a result; large bodies are summarised."""
    if isinstance(result, Body):
        return markdown([_brief(Figures([Figure.of(result)]))])
    name = type(result).__name__
    view = getattr(import_module(f"magic_algebra.views.{_VIEWS[name][0]}"), _VIEWS[name][1])
    return markdown(map(_brief, view([result] if name in _TAKE_LISTS else result)))
