"""Rows of cell texts from the forms that mark their own structure: JSON, lists, LaTeX, Markdown and boxes."""

import json
import re

from magic_algebra.core.errors import InputError

__all__ = ["GREEK", "Rows", "boxed_rows", "latex_rows", "listed_rows"]

Rows = list[list[str]]

_NAMES = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau phi chi psi omega"
GREEK = dict(zip(_NAMES.split(), "αβγδεζηθικλμνξπρστφχψω", strict=True))
_GRID_KEYS = ("cells", "grid", "square", "solutions", "counterexample")
# A list may follow an assignment and a call, as in a = np.array([...
_LIST_OPENING = re.compile(r"(?:[\w.]+\s*=\s*)?([\w.]{3,}\()?(?=[\[{]|\(\s*\([^()]*,)")
_R_LABEL = re.compile(r"\[,?\d+,?\]\s")
_BARS = "|│┃║"
_RULE = re.compile(r"[-=+:|\s\u2500-\u257f]*")
_ENVIRONMENT = re.compile(
    r"(?:columns (\d+) to \d+\\\\\s*)?\\begin\{(\w*matrix\*?|array|tabular)\}(.*?)\\end\{\2\}", re.DOTALL
)


def _under_grid_key(holder: dict[str, object]) -> object:
    for key in _GRID_KEYS:
        if found := holder.get(key):
            return found[0] if key == "solutions" and isinstance(found, list) else found
    raise InputError('this JSON object has no grid: put the rows under the key "cells"')


def _list_in_json(text: str) -> str:
    """The text of the list that holds the grid in a JSON object."""
    try:
        found: object = json.loads(text, parse_float=str, parse_int=str, parse_constant=str)
    except (ValueError, RecursionError) as error:
        raise InputError(f"this starts like JSON, but is not one JSON document: {error}") from None
    for _ in range(3):
        if isinstance(found, dict):
            found = _under_grid_key(found)
    return f"[{found}]" if isinstance(found, str) else json.dumps(found, ensure_ascii=False)


def _split_list(inside: str, commas: bool) -> list[str]:
    cells = re.findall(r"""\s*("[^"]*"|'[^']*'|[^,]*)\s*,""", inside + ",") if commas else inside.split()
    return [cell.strip().strip("\"'“”‘’") for cell in cells]


def _in_square_brackets(text: str) -> str:
    """A list without comments, with its fractions written p/q, and with square brackets for all others."""
    text = re.sub(r"\s(#|//|%).*", "", text)
    text = re.sub(r"(Fraction|Rational)\((-?\d+), *(\d+)\)", r"\2/\3", text)
    text = re.sub(r"\(([^()]*,[^()]*)\)", r"[\1]", text)
    return text.replace("{", "[").replace("}", "]")


def _innermost_lists(text: str) -> list[str]:
    if text.count("[") != text.count("]"):
        raise InputError("the brackets of this list do not match")
    between = re.sub(r"\[[^\[\]]*\]|dtype=[\w.']+", "", text)
    if stray := re.search(r"[^\s\[\](),;]+", between):
        raise InputError(f"{stray[0][:40]!r} stands outside the rows of this list; each row needs its own brackets")
    return re.findall(r"\[([^\[\]]*)\]", text)


def _is_spaced(row: str) -> bool:
    """Are there spaces between the cells, so that commas can only stand in numbers?"""
    return bool(re.search(r"[^\s,] +[^\s,]", row)) and not re.search(r",\s|,,", row)


def _cells_of_lists(lists: list[str]) -> Rows:
    """Each list is a row; but a single one holds all rows, as in MATLAB."""
    if len(lists) > 1:
        rows, spaced = lists, False
    else:
        rows = [row for row in re.split(r"[;\n]", "".join(lists)) if row.strip()]
        spaced = all(map(_is_spaced, rows))
    commas = not spaced and any("," in row for row in rows)
    return [_split_list(row, commas) for row in rows]


def listed_rows(text: str) -> Rows | None:
    """The rows of JSON, or of a Python, numpy, Mathematica or MATLAB list; None if the text is none of them."""
    text = text.strip()
    if re.match(r'\{\s*["}]', text):
        text = _list_in_json(text)
    opening = _LIST_OPENING.match(text)
    if opening is None or _R_LABEL.match(text):
        return None
    rows = _cells_of_lists(_innermost_lists(_in_square_brackets(text[opening.end() :])))
    order = min(map(len, rows), default=0)  # a comma may end a row
    return [row[:-1] if len(row) == order + 1 and not row[-1] else row for row in rows]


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


def latex_rows(text: str) -> Rows | None:
    """The rows of all matrices and tables in LaTeX; None if there are none."""
    rows: Rows = []
    for first_column, name, inside in _ENVIRONMENT.findall(text):
        if name in ("array", "tabular"):
            inside = re.sub(r"^\s*(\[\w\])?\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}", "", inside)
        inside = re.sub(r"\\(cline\{[^{}]*\}|hline|toprule|midrule|bottomrule)|(?<!\\)%.*", "", inside)
        lines = re.split(r"\\\\(?:\[[^\]]*\])?", inside)
        table = [[_latex_cell(cell) for cell in line.split("&")] for line in lines if line.strip()]
        if first_column in ("", "1") or len(table) > len(rows):
            rows += table
        else:  # a tile of a large grid, which goes on to the right of the last one
            for row, more in zip(rows[len(rows) - len(table) :], table, strict=True):
                row += more
    return rows or None


def _boxed_cells(line: str) -> list[str]:
    cells = re.split(f"[{_BARS}]", line.strip())[1:]
    if cells and not cells[-1]:
        cells.pop()
    unmarked = (re.sub(r"^(?:\*\*|[`$\[])(.*[^*])(?:\*\*|[`$\]])$", r"\1", cell.strip()) for cell in cells)
    return [re.sub(r"\\(?=[^\w\s]|_)", "", cell) for cell in unmarked]


def _is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line) and re.search(r"--|:-|-:|\|-\||==|[─━═]", line))


def _ruled_rows(lines: list[str]) -> Rows:
    """The cells between the bars. Below a header's rule, ``| -- |`` is a blank and no rule."""
    rows = [_boxed_cells(line) for i, line in enumerate(lines) if not _is_rule(line) or (i > 1 and "| -- |" in line)]
    if len(rows) == 1:
        return rows
    return [row[0].split() if len(row) == 1 else row for row in rows]  # a box may have no bars inside


def _has_shortest_rule(rows: Rows) -> bool:
    """Is the second row Markdown's shortest rule, ``| - | - |``, and not a row of blanks?"""
    return len(rows) > 2 and len(rows) > len(rows[0]) and set(rows[1]) == {"-"}


def _one_table(lines: list[str]) -> Rows:
    rows = _ruled_rows(lines)
    if _has_shortest_rule(rows) and not any(map(_is_rule, lines)):
        del rows[1]
    headed = len(lines) > 1 and _is_rule(lines[1]) and len(rows) == len(rows[0]) + 1
    return rows[1:] if headed else rows


def _table_rows(lines: list[str]) -> Rows:
    """One table, or several boxes side by side under their top borders."""
    borders = list(re.finditer(r"\S+", lines[0])) if _is_rule(lines[0]) else []
    if len(borders) <= 1:
        return _one_table(lines)
    boxes = [[line[border.start() : border.end()] for line in lines] for border in borders]
    return [row for box in boxes for row in _one_table(box)]


def boxed_rows(text: str) -> Rows | None:
    """The rows of all Markdown and box tables in the text; None if there are none."""
    tables: list[list[str]] = [[]]
    for line in text.split("\n"):
        if line.lstrip().startswith(tuple(_BARS)) or _is_rule(line):
            tables[-1].append(line)
        elif tables[-1]:
            tables.append([])
    with_cells = [table for table in tables if not all(map(_is_rule, table))]
    return [row for table in with_cells for row in _table_rows(table)] or None
