"""Documents as Typst source. Text appears only inside string literals, in which Typst acts on nothing."""

import re
from collections.abc import Callable, Iterable, Sequence
from importlib.resources import files

from magic_algebra.views.documents import Block, Code, Heading, Paragraph
from magic_algebra.views.paper import layout
from magic_algebra.views.paper.formulas import Atom, Bracketed, Formula, Node, Root, Scripted, Stacked, is_tall
from magic_algebra.views.paper.prose import Blank, Piece, breakable, cell_pieces, character_code, pieces
from magic_algebra.views.sketches import Sketch

__all__ = ["typst"]

_NOT_IN_THE_FONTS = re.compile(r"[^ -~\xa1-\xac\xae-\u017f\u0391-\u03a1\u03a3-\u03c9\u0400-\u045f–—‘’‚“”„…€−≤≥≠→]")
_MARKS = {"−": 'class("unary", −)', "+": 'class("unary", +)', "…": "…", "′": "′", "(": r"\(", ")": r"\)"}
_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,30}")
_STEP_INDENT_MM = 10
_PADDING_EMS = 1
_SPOT_STYLES = {"new": "bold", "blocked": "bold", "outside": "emph"}


def _quoted(text: str) -> str:
    """A string literal. A character that Typst's own fonts may lack is shown as its code."""
    known = _NOT_IN_THE_FONTS.sub(lambda match: character_code(match[0]), text)
    return '"' + known.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _array(items: Iterable[str]) -> str:
    return "(" + "".join(f"{item}, " for item in items) + ")"


def _call(function: str, *arguments: object) -> str:
    return f"{function}({', '.join(map(str, arguments))})"


def _atom(atom: Atom) -> str:
    match atom.role:
        case "letter" | "operator":
            return "dot" if atom.text == "·" else atom.text
        case "name":
            return " ".join(atom.text)
        case "gap":
            return "space"
    return _MARKS.get(atom.text) or f"#{_quoted(atom.text)};"


def _node(node: Node) -> str:
    match node:
        case Atom():
            return _atom(node)
        case Stacked(above, below):
            return f"display(frac({_math(above)}, {_math(below)}))"
        case Scripted(base, lowered, raised):
            scripts = (f"{place}: {_math(script)}" for place, script in (("br", lowered), ("tr", raised)) if script)
            return _call("attach", _node(base), *scripts)
        case Root(inside):
            return f"sqrt({_math(inside)})"
        case Bracketed(inside):
            return f"lr(({_math(inside)}))"


def _in_line(node: Node) -> str:
    """A line would end inside brackets as readily as outside, unless they are boxed."""
    source = f"#box(${_node(node)}$);" if isinstance(node, Bracketed) else _node(node)
    return f"{source}#strut;" if is_tall((node,)) else source


def _math(formula: Formula, spell: Callable[[Node], str] = _node) -> str:
    """Spaces keep the signs apart. Next to a string they would be printed, and are not needed."""
    source = ""
    for node in map(spell, formula):
        is_apart = not source or source.endswith(";") or node.startswith(("#", "attach(#"))
        source += node if is_apart and not (source[-1:].isalpha() and node[0].isalpha()) else f" {node}"
    return source


def _piece(piece: Piece) -> str:
    if isinstance(piece, Blank):
        return f"#blank({piece.ems});"
    if isinstance(piece, str):
        return "#sym.zws;".join(f"#{_quoted(part)};" for part in breakable(piece))
    return f"${_math(piece, _in_line)}$"


def _content(found: Iterable[Piece]) -> str:
    return f"[{''.join(map(_piece, found))}]"


def _prose(text: str) -> str:
    return _content(pieces(text))


def _label(text: str) -> str:
    return _prose(text) if text else "none"


def _cell(text: str) -> str:
    """A whole number is set as text, which looks the same and takes a fraction of the memory."""
    return _quoted(text.replace("-", "−")) if _PLAIN_NUMBER.fullmatch(text) else _content(cell_pieces(text))


def _row_heights(tile: layout.Tile) -> str:
    return _array(f"{layout.TALL_ROW_EMS if is_tall else layout.ROW_EMS}em" for is_tall in tile.tall_rows)


def _tile(tile: layout.Tile, room: float) -> str:
    def cell(i: int, j: int) -> str:
        text = _cell(tile.rows[i][j]) if tile.rows[i][j] else "none"
        return f"marked({text})" if (i, j) in tile.marked else text

    across = len(tile.rows[0])
    cells = _array(cell(i, j) for i in range(len(tile.rows)) for j in range(across))
    sizes = f"{tile.least_ems + _PADDING_EMS:.2f}em", _row_heights(tile)
    return _call(
        "even-grid" if tile.is_even else "fitted-grid", f"{room:.2f}mm", _label(tile.label), across, *sizes, cells
    )


def _sketch(square: Sketch, room: float) -> str:
    def cell(i: int, j: int) -> str:
        spot = square.spots[i, j]
        text = _call(_SPOT_STYLES.get(spot.role, "text"), _quoted(spot.text))
        return f"spot({text})" if 0 <= i < square.n and 0 <= j < square.n else text

    cells = _array(cell(i, j) for i in square.rows for j in square.columns)
    sizes = f"{layout.spot_ems(square):.2f}em", _array([f"{layout.ROW_EMS}em"] * len(square.rows))
    return _call("even-grid", f"{room:.2f}mm", _label(square.label), len(square.columns), *sizes, cells, "stroke: none")


def _cell_list(cells: layout.CellList) -> str:
    lines = [_call("lead", _prose(cells.label))] if cells.label else []
    for name, value, is_marked in cells.cells:
        line = _content([*pieces(name), " = ", *cell_pieces(value)])
        lines.append(_call("listed", f"bold({line})" if is_marked else line))
    return f"block({{set par(leading: 0.6em, spacing: 0.9em); {_array(lines)}.join()}})"


def _drawing(drawing: layout.Drawing, room: float) -> str:
    if isinstance(drawing, layout.Tile):
        return _tile(drawing, room)
    return _cell_list(drawing) if isinstance(drawing, layout.CellList) else _sketch(drawing, room)


def _gallery(gallery: layout.Gallery, room: float) -> str:
    column = f"{gallery.column:.2f}mm" if gallery.column else "none"
    drawings = _array(_drawing(drawing, gallery.column or room) for drawing in gallery.drawings)
    return _call("gallery", column, f"{layout.GALLERY_GAP_MM}mm", drawings)


def _sheet_row(row: layout.SheetRow) -> str:
    def puzzle(tile: layout.Tile) -> str:
        cells = _array(_cell(text) if text else "none" for texts in tile.rows for text in texts)
        sizes = f"{row.cell_width:.2f}mm", f"{row.cell_height:.2f}mm", f"{layout.FILLED_POINTS}pt"
        return _call("to-fill", _label(tile.label), len(tile.rows), *sizes, cells)

    return _call("sheet-row", f"{row.column_width:.2f}mm", f"{layout.SHEET_GAP_MM}mm", *map(puzzle, row.tiles))


def _item(item: layout.Item) -> str:
    if not item.gallery.drawings:
        return _prose(item.text)
    return f"lead({_prose(item.text)}) + {_gallery(item.gallery, layout.LINE_MM - _STEP_INDENT_MM)}"


def _steps(steps: layout.Numbered) -> str:
    return _call("steps", *map(_item, steps.items))


def _entries(row: Sequence[str], columns: Sequence[layout.Column]) -> list[str]:
    return [_content(column.pieces(text)) for text, column in zip(row, columns, strict=False)]


def _tabular(table: layout.Tabular) -> str:
    widths = _array(f"{column.width:.2f}em" if column.width else "auto" for column in table.columns)
    level = "top" if any(column.width for column in table.columns) else "horizon"
    aligns = _array(f"{'left' if column.is_left else 'right'} + {level}" for column in table.columns)
    rows = [row for run in table.runs for row in run]
    header = _array(map(_prose, table.header))
    widest = _array(_entries([max(texts, key=len) for texts in zip(*rows, strict=True)], table.columns))
    cells = _array(entry for row in rows for entry in _entries(row, table.columns))
    return _call("tabular", f"{layout.LINE_MM}mm", widths, aligns, header, widest, cells)


def _paragraph(paragraph: Paragraph) -> str:
    return f"bold({_prose(paragraph.text)})" if paragraph.is_verdict else _prose(paragraph.text)


def _part(part: layout.Part) -> str:
    match part:
        case Heading(text, new_page):
            return f"({'pagebreak(weak: true) + ' if new_page else ''}heading({_prose(text)}))"
        case Paragraph():
            return _call("par", _paragraph(part))
        case layout.Lead(paragraph):
            return _call("lead", _paragraph(paragraph))
        case Code(lines):
            return _call("typed", f"{layout.LINE_MM}mm", _array(map(_quoted, lines)))
        case layout.Gallery():
            return _gallery(part, layout.LINE_MM)
        case layout.SheetRow():
            return _sheet_row(part)
        case layout.Numbered():
            return _steps(part)
        case layout.Beside(tile, width, steps):
            return _call("beside", f"{width:.2f}mm", _tile(tile, width), _steps(steps))
        case layout.Tabular():
            return _tabular(part)


def typst(document: Iterable[Block]) -> str:
    """The source of the document, which needs no file, no package, and only the fonts that come with Typst."""
    page = files(__package__).joinpath("page.typ").read_text(encoding="utf-8")
    parts = (f"#{_part(part)}" for part in layout.lay_out(document))
    return "\n".join([f"#let label-width = {layout.LABEL_MM}mm", page, *parts, ""])
