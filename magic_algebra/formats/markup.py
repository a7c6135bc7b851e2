"""Rows of cell texts from the tables of LaTeX and Markdown, and from boxes."""

import re
from collections.abc import Iterator
from itertools import groupby

from magic_algebra.formats.rows import Row

__all__ = ["GREEK", "boxed_rows", "latex_rows"]

_NAMES = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau phi chi psi omega"
GREEK = dict(zip(_NAMES.split(), "αβγδεζηθικλμνξπρστφχψω", strict=True))
_BARS = "|│┃║"
_BEGINS_WITH_A_CELL = re.compile(r"\s*[-\d*?][\d./]*\s*\|[^|]*\|")
_RULE = re.compile(r"[-=+:|\s\u2500-\u257f]*")
_ENVIRONMENT = re.compile(
    r"(?:(columns \d+ to \d+)\\\\\s*)?\\begin\{(\w*matrix\*?|array|tabular)\}(.*?)\\end\{\2\}", re.DOTALL
)


def _latex_cell(cell: str) -> str:
    cell = re.sub(r"\\[dt]?frac(\d)(\d)", r"\\frac{\1}{\2}", cell).replace("{,}", ",")
    cell = re.sub(r"\\(?:square|Box|ast|cdot|times)(?![a-z])", "*", cell).replace(r"\_", "_")
    cell = re.sub(r"\\(?:left|right|q?quad|displaystyle|strut|boldmath|bf|bfseries)(?![a-z])|\\[,;! ]|[$~]", "", cell)
    cell = re.sub(r"\\(?:phantom|(?:text|cell)?color)\{[^{}]*\}", "", cell)
    cell = re.sub(r"\\([a-z]+)", lambda command: GREEK.get(command[1], command[0]), cell)
    for _ in range(8):  # nested commands, from the inside out
        cell = re.sub(r"\\(?:text\w*|math\w+|boxed|underline|ensuremath)\{([^{}]*)\}", r"\1", cell)
        cell = re.sub(r"_\{(\d+)\}", r"\1", cell)
        cell = re.sub(r"\\sqrt\{([^{}]*)\}", r"sqrt(\1)", cell)
        cell = re.sub(r"\^\{([^{}]*)\}", r"^(\1)", cell)
        cell = re.sub(r"\\[dt]?frac\{(\d+)\}\{(\d+)\}(?=\s*$)", r" \1/\2", cell)
        cell = re.sub(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))", cell)
    return cell.replace("{", "").replace("}", "").strip()


def latex_rows(text: str) -> list[Row]:
    """The rows of all matrices and tables in LaTeX. Each bears the line on which its table begins."""
    rows: list[Row] = []
    line, counted = 1, 0
    for table in _ENVIRONMENT.finditer(text):
        line += text.count("\n", counted, table.start())
        counted = table.start()
        columns, name, inside = table.groups(default="")
        if name in ("array", "tabular"):
            inside = re.sub(r"^\s*(\[\w\])?\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}", "", inside)
        inside = re.sub(r"\\(cline\{[^{}]*\}|hline|toprule|midrule|bottomrule)|(?<!\\)%.*", "", inside)
        written = filter(str.strip, re.split(r"\\\\(?:\[[^\]]*\])?", inside))
        rows.append(Row(line, [columns] if columns else [], table[0]))  # the title of a tile, or a gap
        rows += [Row(line, [_latex_cell(cell) for cell in row.split("&")]) for row in written]
    return rows if any(row.cells for row in rows) else []


def _boxed_cells(line: str) -> list[str]:
    cells = re.split(f"[{_BARS}]", line.strip())[1:]
    if cells and not cells[-1]:
        cells.pop()
    unmarked = (re.sub(r"^(?:\*\*|[`$\[])(.*[^*])(?:\*\*|[`$\]])$", r"\1", cell.strip()) for cell in cells)
    return [re.sub(r"\\(?=[^\w\s]|_)", "", cell) for cell in unmarked]


def _is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line) and re.search(r"--|:-|-:|\|-\||==|[─━═]", line))


def _ruled_rows(lines: list[str], first: int) -> list[Row]:
    """The cells between the bars. Below a header's rule, ``| -- |`` is a blank and no rule."""
    rows = [
        Row(first + i, _boxed_cells(line))
        for i, line in enumerate(lines)
        if not _is_rule(line) or (i > 1 and "| -- |" in line)
    ]
    if len(rows) == 1:
        return rows
    # A box may have no bars inside.
    return [row._replace(cells=row.cells[0].split()) if len(row.cells) == 1 else row for row in rows]


def _has_shortest_rule(rows: list[Row]) -> bool:
    """Is the second row Markdown's shortest rule, ``| - | - |``, and not a row of blanks?"""
    return len(rows) > 2 and len(rows) > len(rows[0].cells) and set(rows[1].cells) == {"-"}


def _one_table(lines: list[str], first: int) -> list[Row]:
    rows = _ruled_rows(lines, first)
    if _has_shortest_rule(rows) and not any(map(_is_rule, lines)):
        del rows[1]
    headed = len(lines) > 1 and _is_rule(lines[1]) and bool(rows) and len(rows) == len(rows[0].cells) + 1
    return rows[1:] if headed else rows


def _boxes(lines: list[str]) -> list[list[str]]:
    """The lines of one table, or of several boxes side by side under their top borders."""
    borders = list(re.finditer(r"\S+", lines[0])) if _is_rule(lines[0]) else []
    if len(borders) <= 1:
        return [lines]
    return [[line[border.start() : border.end()] for line in lines] for border in borders]


def _is_in_table(line: str) -> bool:
    return line.lstrip().startswith(tuple(_BARS)) or _is_rule(line)


def boxed_rows(lines: list[str]) -> Iterator[Row]:
    """The rows of all Markdown and box tables, each after a gap. None, if bars stand only between cells."""
    if any(_BEGINS_WITH_A_CELL.match(line) and not _is_rule(line) for line in lines):
        return
    first = 1
    for is_table, group in groupby(lines, _is_in_table):
        table = list(group)
        if is_table and not all(map(_is_rule, table)):
            for box in _boxes(table):
                yield Row(first, [], box[0])
                yield from _one_table(box, first)
        first += len(table)
