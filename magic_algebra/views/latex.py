"""Documents as LaTeX that compiles by itself, with nothing but the article class, amsmath and graphicx."""

from collections.abc import Iterable, Sequence
from string import Template

from magic_algebra.views.documents import Block, Code, Heading, Paragraph
from magic_algebra.views.paper import layout
from magic_algebra.views.paper.latex_text import cell, escaped, joined, prose
from magic_algebra.views.sketches import Sketch

__all__ = ["latex"]

_PREAMBLE = Template(r"""\documentclass[a4paper,11pt]{article}
\usepackage[utf8]{inputenc}
\usepackage{amsmath,graphicx}
\setlength{\textwidth}{170mm}\setlength{\oddsidemargin}{-5.4mm}
\setlength{\textheight}{255mm}\setlength{\topmargin}{-5.4mm}\setlength{\headheight}{0pt}\setlength{\headsep}{0pt}
\setlength{\parindent}{0pt}\setlength{\parskip}{1.5ex}\setlength{\lineskip}{.7ex}\setlength{\lineskiplimit}{.2ex}
\renewcommand{\arraystretch}{1.3}
\newsavebox{\whole}
\newcommand{\fit}[2][\linewidth]{\sbox{\whole}{#2}% shrinks what is wider than the room, or taller than the page
\ifdim\wd\whole>#1\sbox{\whole}{\resizebox{\dimexpr#1-1pt}{!}{\usebox{\whole}}}\fi
\ifdim\dimexpr\ht\whole+\dp\whole>.9\textheight\sbox{\whole}{\resizebox*{!}{.9\textheight}{\usebox{\whole}}}\fi
\usebox{\whole}}
\newsavebox{\grid}\newlength{\across}
\def\labelled#1\\#2\drawn{\sbox{\grid}{\fit{\ignorespaces#2}}% a label is as wide as its grid, or a little wider
\settowidth{\across}{#1\,}\ifdim\across>${label}mm\setlength{\across}{${label}mm}\fi
\ifdim\across>\linewidth\setlength{\across}{\linewidth}\fi\ifdim\across<\wd\grid\setlength{\across}{\wd\grid}\fi
\parbox[b]{\across}{\raggedright\lineskip=.2ex #1\strut\par\raisebox{\depth}{\usebox{\grid}}}}
\newcommand{\textcell}[1]{\sbox0{#1}\ifdim\wd0<\least\makebox[\least]{\usebox0}\else\usebox0\fi}
\newcommand{\high}[1]{\rule[\dimexpr.25em-#1/2]{0pt}{#1}}
\newcommand{\textrow}{\high{${row}em}}\newcommand{\texttallrow}{\high{${tall}em}}
\makeatletter\def\@listi{\leftmargin=2.2em\labelwidth=1.7em\topsep=0pt\partopsep=0pt\itemsep=0pt\parsep=.8ex}
\let\@listI\@listi\@beginparpenalty=10000\makeatother
\begin{document}
\raggedright""").substitute(label=layout.LABEL_MM, row=layout.ROW_EMS, tall=layout.TALL_ROW_EMS)
_SPOT_STYLES = {"new": r"\bfseries ", "blocked": r"\bfseries ", "outside": r"\itshape "}
_SKETCH_STRETCH = 1.6
_RULE_MM = 0.15
_AXIS_MM = 1.7  # from the foot of a large digit to its middle


def _bold(text: str) -> str:
    return rf"{{\bfseries\boldmath {text}}}"


def _ruled(rows: Sequence[Sequence[str]]) -> str:
    lines = (" & ".join(row) + r" \\ \hline" for row in rows)
    return "\n".join([rf"\begin{{tabular}}{{|{'c|' * len(rows[0])}}}\hline", *lines, r"\end{tabular}"])


def _labelled(settings: str, label: str, grid: str) -> str:
    """The grid follows its label directly. So the tiles of a large one can be read back and joined."""
    return rf"{{{settings}\labelled {prose(label)}\\" + f"\n{grid}\\drawn}}"


def _tile(tile: layout.Tile) -> str:
    rows = [[cell(text) or r"\phantom{00}" for text in row] for row in tile.rows]
    for i, j in tile.marked:
        rows[i][j] = rf"\boldmath\underline{{{rows[i][j]}}}"
    rows[0] = [rf"\textcell{{{text}}}" for text in rows[0]]
    for row, is_tall in zip(rows, tile.tall_rows, strict=True):
        row[0] = (r"\texttallrow{}" if is_tall else r"\textrow{}") + row[0]
    return _labelled(rf"\def\least{{{tile.least_ems:.2f}em}}", tile.label, _ruled(rows))


def _cell_list(cells: layout.CellList) -> str:
    lines = [prose(cells.label) + r"\nopagebreak"]
    for name, value, is_marked in cells.cells:
        line = rf"\hangindent=2em {prose(name)} = {cell(value)}\par"
        lines.append(_bold(line) if is_marked else line)
    return "\n\n" + "\n\n".join(lines) + "\n\n"


def _sketch(square: Sketch) -> str:
    """A ruled square. Its border has no rules."""
    inside = range(square.n)
    first = 1 - square.columns.start
    rule = rf"\cline{{{first}-{first + square.n - 1}}}"

    def spot(i: int, j: int) -> str:
        text, role = square.spots[i, j]
        box = rf"\makebox[{layout.spot_ems(square):.1f}em]{{{_SPOT_STYLES.get(role, '')}{escaped(text)}}}"
        if i in inside and j in inside:
            return rf"\multicolumn{{1}}{{{'|c|' if j == 0 else 'c|'}}}{{{box}}}"
        return box

    lines = [rf"\begin{{tabular}}{{{'c' * len(square.columns)}}}"]
    for i in square.rows:
        if i == 0:
            lines.append(rule)
        lines.append(" & ".join(spot(i, j) for j in square.columns) + r" \\")
        if i in inside:
            lines.append(rule)
    sizes = rf"\def\arraystretch{{{_SKETCH_STRETCH}}}\setlength{{\tabcolsep}}{{0pt}}"
    return _labelled(sizes, square.label, "\n".join([*lines, r"\end{tabular}"]))


def _drawing(drawing: layout.Drawing) -> str:
    if isinstance(drawing, layout.CellList):
        return _cell_list(drawing)
    return _tile(drawing) if isinstance(drawing, layout.Tile) else _sketch(drawing)


def _gallery(gallery: layout.Gallery) -> str:
    drawings = list(map(_drawing, gallery.drawings))
    if gallery.column:
        drawings = [rf"\parbox[b]{{{gallery.column:.2f}mm}}{{{drawing}}}" for drawing in drawings]
    gap = rf"\hspace{{{layout.GALLERY_GAP_MM}mm}}" + "%\n"
    return r"{\lineskip=2ex\clubpenalty=0\widowpenalty=0 " + gap.join(drawings) + r"\par}"


def _sheet_row(row: layout.SheetRow) -> str:
    """A strut gives each row its height. Text that is too wide for its cell shrinks."""
    inner = row.cell_width - 2 * _RULE_MM
    strut = rf"\rule[{_AXIS_MM - row.cell_height / 2:.2f}mm]{{0pt}}{{{row.cell_height - _RULE_MM:.2f}mm}}"
    to_fill = rf"\def\textcell#1{{{strut}\makebox[{inner:.2f}mm]{{\fit[{inner - 1:.2f}mm]{{\Large#1}}}}}}"

    def puzzle(tile: layout.Tile) -> str:
        grid = _ruled([[rf"\textcell{{{cell(text)}}}" for text in texts] for texts in tile.rows])
        box = rf"\raggedright {prose(tile.label)}\par\smallskip" + f"\n\\raisebox{{\\depth}}{{\\fit{{{grid}}}}}"
        return rf"\parbox[b]{{{row.column_width - 0.01:.2f}mm}}{{{box}}}"

    puzzles = (rf"\hspace{{{layout.SHEET_GAP_MM}mm}}" + "%\n").join(map(puzzle, row.tiles))
    return rf"{{\setlength{{\tabcolsep}}{{0pt}}{to_fill}\mbox{{{puzzles}}}\par}}\vspace{{3mm}}"


def _item(item: layout.Item) -> str:
    text = rf"\item {prose(item.text)}"
    return f"{text}\\par\\nopagebreak\n{_gallery(item.gallery)}" if item.gallery.drawings else text


def _steps(steps: layout.Numbered) -> str:
    return "\n".join([r"\begin{enumerate}", *map(_item, steps.items), r"\end{enumerate}"])


def _beside(part: layout.Beside) -> str:
    def column(width: float, content: str) -> str:
        return rf"\begin{{minipage}}[t]{{{width:.2f}mm}}\raggedright\vspace{{0pt}}{content}\end{{minipage}}"

    return column(part.width, _tile(part.tile)) + "%\n" + column(layout.LINE_MM - part.width - 1, _steps(part.steps))


def _table_row(cells: Sequence[str], columns: Sequence[layout.Column]) -> str:
    def entry(text: str, column: layout.Column) -> str:
        content = joined(column.pieces(text))
        if column.width is None:
            return content
        ragged = r"\raggedright" if column.is_left else r"\raggedleft"
        return rf"\parbox[t]{{{column.width:.2f}em}}{{{ragged} {content}\strut}}"

    gap = "[1.5ex]" if layout.holds_fraction(cells) else ""
    return " & ".join(map(entry, cells, columns)) + rf" \\{gap}"


def _tabular(table: layout.Tabular) -> str:
    """One ``tabular`` for each page, with the header repeated."""
    columns = "".join("l" if column.is_left else "r" for column in table.columns)
    opening = [rf"\fit{{\begin{{tabular}}{{{columns}}}", _table_row(table.header, table.columns) + r" \hline"]
    pages = ([*opening, *(_table_row(row, table.columns) for row in run), r"\end{tabular}}"] for run in table.runs)
    return "\n\n".join(map("\n".join, pages))


def _typed(line: str) -> str:
    """A line in which each space counts, as in a matrix."""
    spaced = r"\ ".join(map(escaped, line.split(" ")))
    return rf"\mbox{{}}\fit{{\texttt{{{spaced}}}}}"


def _paragraph(paragraph: Paragraph) -> str:
    return _bold(prose(paragraph.text)) if paragraph.is_verdict else prose(paragraph.text)


def _part(part: layout.Part) -> str:
    match part:
        case Heading(text, new_page):
            heading = rf"\section*{{\raggedright\boldmath {prose(text)}}}"
            return r"\newpage" + heading if new_page else heading
        case Paragraph():
            return _paragraph(part)
        case layout.Lead(paragraph):
            return rf"{{\interlinepenalty=10000 {_paragraph(paragraph)}\par}}\nopagebreak"
        case Code(lines):
            return "\\\\\n".join(map(_typed, lines))
        case layout.Gallery():
            return _gallery(part)
        case layout.SheetRow():
            return _sheet_row(part)
        case layout.Numbered():
            return _steps(part)
        case layout.Beside():
            return _beside(part)
        case layout.Tabular():
            return _tabular(part)


def latex(document: Iterable[Block]) -> str:
    """The document, with everything in its text that LaTeX would act on escaped."""
    return "\n\n".join([_PREAMBLE, *filter(None, map(_part, layout.lay_out(document))), r"\end{document}"]) + "\n"
