"""Documents as LaTeX that compiles by itself, with nothing but the article class, amsmath and graphicx."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import product

from magic_algebra.core.facts import Step
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import cell_name
from magic_algebra.formats.markup import GREEK
from magic_algebra.views.documents import (
    Block,
    Code,
    Figures,
    Heading,
    Panel,
    Paragraph,
    Steps,
    Table,
    column_widths,
    panels,
)
from magic_algebra.views.sketches import Sketch, Spot, sketch

__all__ = ["latex"]

_PREAMBLE = r"""\documentclass{article}
\usepackage[utf8]{inputenc}
\usepackage{amsmath,graphicx}
\addtolength{\textwidth}{4cm}\addtolength{\oddsidemargin}{-2cm}
\addtolength{\textheight}{4cm}\addtolength{\topmargin}{-2cm}
\setlength{\parindent}{0pt}\setlength{\parskip}{1.5ex}\setlength{\lineskip}{2ex}
\renewcommand{\arraystretch}{1.6}
\newsavebox{\whole}
\newcommand{\fit}[1]{\sbox{\whole}{#1}% shrinks what is wider or taller than the page
\ifdim\wd\whole>\linewidth\sbox{\whole}{\resizebox{.99\linewidth}{!}{\usebox{\whole}}}\fi
\ifdim\dimexpr\ht\whole+\dp\whole>.95\textheight\sbox{\whole}{\resizebox*{!}{.95\textheight}{\usebox{\whole}}}\fi
\usebox{\whole}}
\begin{document}
\raggedright"""
_SPECIAL = {c: f"\\{c}" for c in "#$%&_{}"} | {"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"$\sim$", "*": r"$\cdot$"}
_SPECIAL |= {"<": "$<$", ">": "$>$", "|": "$|$", "[": "{[}", "]": "{]}", '"': "''"}
_GREEK = {letter: name for name, letter in GREEK.items()}
_GREEK |= {letter: _GREEK[letter.lower()].capitalize() for letter in "ΓΔΘΛΞΠΣΦΨΩ"}
_ACCENTS = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327"  # those in TeX's own fonts
_UNBROKEN = re.compile(r"\S{30}(?=\S{10})")
_EXPONENT = re.compile(r"(?<!\.)\\\^\{\}(?:(\d+|[a-z])|\(([\w +/-]+)\))")  # ^2, ^d or ^(d-1), once it is escaped
_MINUS = re.compile(r"(?<![\w-])-(?![-a-z]{2})")  # neither a hyphen nor the start of a flag
_LINE_CHARACTERS = 80
_LONG_CELL = 12
_LONG_COLUMN = 40  # a column of words that is this wide is wrapped
_ROWS_A_PAGE = 30
_ROOMY_ORDER = 8  # up to here, a puzzle has room to write in
_WHOLE_ORDER = 32  # a larger grid comes in tiles
_TILE = 20
_SPOT_EMS = 0.65  # for each character of a cell in a sketch
_SPOT_STYLES = {"plain": "", "new": r"\bfseries ", "blocked": r"\bfseries ", "empty": "", "outside": r"\itshape "}


def _is_latin(character: str) -> bool:
    """Is this a letter such as ä or ß, which LaTeX sets as it stands?"""
    parts = unicodedata.normalize("NFD", character)
    has_accent = len(parts) == 2 and parts[0].isascii() and parts[1] in _ACCENTS and character < "\u0180"
    return has_accent or character in "ßæÆøØœŒłŁ"


def _foreign(character: str, style: str = "") -> str:
    if character in _GREEK:
        return rf"\ensuremath{{\{_GREEK[character]}}}"
    if _is_latin(character):
        return f"{style}{{{character}}}" if style else character
    return rf"\mbox{{U+{ord(character):04X}}}"


def _escape_character(character: str) -> str:
    if character in _SPECIAL:
        return _SPECIAL[character]
    return character if " " <= character <= "~" else _foreign(character)


def _escape_piece(text: str) -> str:
    text = "".join(map(_escape_character, text))
    text = _EXPONENT.sub(lambda match: rf"\textsuperscript{{{match[1] or match[2]}}}", text)
    text = text.replace("!=", r"$\ne$").replace("--", "-{}-")
    return _MINUS.sub("$-$", text)


def _escape(text: str) -> str:
    """Text that LaTeX sets as it is. A long number or formula may break across lines."""
    pieces = _UNBROKEN.sub("\\g<0>\n", " ".join(text.split())).split("\n")
    return r"\allowbreak{}".join(map(_escape_piece, pieces))


def _math(text: str) -> str:
    if not re.fullmatch(r"[\w +*/^().?-]*", text):
        return _escape(text)
    text = re.sub(r"sqrt\(([^()]*)\)", r"\\sqrt{\1}", text.replace("_", r"\_").replace("*", r"\cdot "))
    text = re.sub(r"\^(\d+)|\^\(([^()]*)\)", lambda m: f"^{{{m[1] or m[2]}}}", text)
    letters = (c if c.isascii() else _foreign(c, r"\textit") for c in text)
    return f"${''.join(letters)}$" if text else ""


def _is_illegible(panel: Panel) -> bool:
    """Are the cells so long that the grid would have to shrink to less than half its size?"""
    widths = column_widths(panel.rows)
    return sum(widths) > 2 * _LINE_CHARACTERS and max(widths) > _LONG_CELL


def _cell_by_cell(panel: Panel) -> str:
    lines = [_escape(panel.label)]
    for i, row in enumerate(panel.rows):
        for j, text in enumerate(row):
            if not text:
                continue
            value = _escape(text) if _UNBROKEN.search(text) else _math(text)
            line = rf"\hangindent=2em {_escape(cell_name((*panel.plane, i, j)))} = {value}"
            lines.append(rf"{{\bfseries\boldmath{line}\par}}" if (i, j) in panel.marked else line)
    return "\n\n" + "\n\n".join(lines) + "\n\n"


def _labelled(grid: str, label: str) -> str:
    return rf"\fit{{\shortstack{{\strut {_escape(label)}\\" + f"\n{grid}}}}}" + r"\hspace{2em}" + "\n"


def _grid(panel: Panel, down: range, across: range, label: str) -> str:
    def cell(i: int, j: int) -> str:
        text = _math(panel.rows[i][j])
        return rf"\boldmath\underline{{{text}}}" if (i, j) in panel.marked else text or r"\phantom{00}"

    rows = (" & ".join(cell(i, j) for j in across) + r" \\ \hline" for i in down)
    grid = "\n".join([rf"\begin{{tabular}}{{|{'c|' * len(across)}}}\hline", *rows, r"\end{tabular}"])
    if len(panel.rows) <= _ROOMY_ORDER and any("?" in row for row in panel.rows):
        grid = rf"{{\Large\setlength{{\tabcolsep}}{{1ex}}{grid}}}"
    return _labelled(grid, label)


def _panel(panel: Panel) -> str:
    """One grid, shrunk to fit. One that would then be too small to read comes in tiles, or cell by cell."""
    span = range(len(panel.rows))
    if _is_illegible(panel):
        return _cell_by_cell(panel)
    if len(span) <= _WHOLE_ORDER:
        return _grid(panel, span, span, panel.label)
    pieces = [span[first : first + _TILE] for first in span[::_TILE]]
    tiles = []
    for down, across in product(pieces, repeat=2):
        place = f"rows {down.start + 1} to {down.stop}, columns {across.start + 1} to {across.stop}"
        tiles.append(_grid(panel, down, across, f"{panel.label}: {place}" if panel.label else place))
    return "\n".join(tiles)


def _spot(spot: Spot, width: int) -> str:
    text = _SPOT_STYLES[spot.role] + _escape(spot.text)
    return rf"\makebox[{width * _SPOT_EMS:.1f}em]{{{text}}}"


def _sketched(square: Sketch) -> str:
    """A ruled square. Its border has no rules."""
    inside = range(square.n)
    first = 1 - square.columns.start
    rule = rf"\cline{{{first}-{first + square.n - 1}}}"

    def cell(i: int, j: int) -> str:
        text = _spot(square.spots[i, j], square.cell_width)
        if i in inside and j in inside:
            return rf"\multicolumn{{1}}{{{'|c|' if j == 0 else 'c|'}}}{{{text}}}"
        return text

    lines = [rf"{{\setlength{{\tabcolsep}}{{0pt}}\begin{{tabular}}{{{'c' * len(square.columns)}}}"]
    for i in square.rows:
        if i == 0:
            lines.append(rule)
        lines.append(" & ".join(cell(i, j) for j in square.columns) + r" \\")
        if i in inside:
            lines.append(rule)
    return _labelled("\n".join([*lines, r"\end{tabular}}"]), square.label)


def _figure(figure: Figure) -> str:
    if square := sketch(figure):
        return _sketched(square)
    return "".join(map(_panel, panels(figure)))


def _figures(figures: Sequence[Figure]) -> str:
    return "".join(map(_figure, figures))


def _alignment(width: int, holds_words: bool) -> str:
    if not holds_words:
        return "r"
    return "l" if width < _LONG_COLUMN else "p{7cm}"


def _table_row(cells: Sequence[str]) -> str:
    return " & ".join(map(_escape, cells)) + r" \\"


def _table(table: Table) -> str:
    """One ``tabular`` for each page, with the header repeated."""
    widths = column_widths([table.header, *table.rows])
    columns = "".join(_alignment(width, i in table.words) for i, width in enumerate(widths))
    opening = [rf"\fit{{\begin{{tabular}}{{{columns}}}", _table_row(table.header) + r" \hline"]
    pages = []
    for first in range(0, max(1, len(table.rows)), _ROWS_A_PAGE):
        rows = map(_table_row, table.rows[first : first + _ROWS_A_PAGE])
        pages.append("\n".join([*opening, *rows, r"\end{tabular}}"]))
    return "\n\n".join(pages)


def _item(step: Step) -> str:
    item, figures = rf"\item {_escape(step.text)}", step.figures
    return f"{item}\n\n{_figures(figures)}" if figures else item


def _typed(line: str) -> str:
    """A line in which each space counts, as in a matrix."""
    spaced = r"\ ".join(map(_escape, line.split(" ")))
    return rf"\mbox{{}}\texttt{{{spaced}}}\mbox{{}}"


def _block(block: Block) -> str:
    match block:
        case Heading(text, new_page):
            heading = rf"\section*{{{_escape(text)}}}"
            return r"\newpage" + heading if new_page else heading
        case Paragraph(text):
            return rf"\textbf{{{_escape(text)}}}" if block.is_verdict else _escape(text)
        case Figures(figures):
            return _figures(figures)
        case Code(lines):
            return "\\\\\n".join(map(_typed, lines))
        case Steps(steps):
            return "\n".join([r"\begin{enumerate}", *map(_item, steps), r"\end{enumerate}"]) if steps else ""
        case Table():
            return _table(block)


def latex(document: Iterable[Block]) -> str:
    """The document, with everything in its text that LaTeX would act on escaped."""
    return "\n\n".join([_PREAMBLE, *filter(None, map(_block, document)), r"\end{document}"]) + "\n"
