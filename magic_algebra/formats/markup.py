"""Rows of cell texts from the forms that mark their own structure: JSON, lists, LaTeX, Markdown and boxes."""

import json
import re
from typing import Any

from magic_algebra.core.errors import InputError

__all__ = ["GREEK", "Rows", "boxed_rows", "latex_rows", "listed_rows"]

Rows = list[list[str]]

_NAMES = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau phi chi psi omega"
GREEK = dict(zip(_NAMES.split(), "αβγδεζηθικλμνξπρστφχψω", strict=True))
_BARS = "|│┃║"
_RULE = re.compile(r"[-=+:|\s\u2500-\u257f]*")
_ENVIRONMENT = re.compile(
    r"(?:columns (\d+) to \d+\\\\\s*)?\\begin\{(\w*matrix\*?|array|tabular)\}(.*?)\\end\{\2\}", re.DOTALL
)


def _from_json_object(text: str) -> Any:
    try:
        found = json.loads(text, parse_float=str, parse_int=str, parse_constant=str)
    except (ValueError, RecursionError) as error:
        raise InputError(f"this starts like JSON, but is not one JSON document: {error}") from None
    for _ in range(3):
        if isinstance(found, dict):
            key = next((k for k in ("cells", "grid", "square", "solutions", "counterexample") if found.get(k)), None)
            if key is None:
                raise InputError('this JSON object has no grid: put the rows under the key "cells"')
            found = found[key][0] if key == "solutions" and isinstance(found[key], list) else found[key]
    return found


def _split_list(inside: str, commas: bool) -> list[str]:
    cells = re.findall(r"""\s*("[^"]*"|'[^']*'|[^,]*)\s*,""", inside + ",") if commas else inside.split()
    return [cell.strip().strip("\"'“”‘’") for cell in cells]


def listed_rows(text: str) -> Rows | None:
    """The rows of JSON, or of a Python, numpy, Mathematica or MATLAB list; None if the text is none of them."""
    text = text.strip()
    if re.match(r'\{\s*["}]', text):
        found = _from_json_object(text)
        text = f"[{found}]" if isinstance(found, str) else json.dumps(found, ensure_ascii=False)
    opening = re.match(r"(?:[\w.]+\s*=\s*)?([\w.]{3,}\()?(?=[\[{]|\(\s*\([^()]*,)", text)
    if opening is None or re.match(r"\[,?\d+,?\]\s", text):
        return None
    text = re.sub(
        r"(Fraction|Rational)\((-?\d+), *(\d+)\)", r"\2/\3", re.sub(r"\s(#|//|%).*", "", text[opening.end() :])
    )
    text = re.sub(r"\(([^()]*,[^()]*)\)", r"[\1]", text).replace("{", "[").replace("}", "]")
    if text.count("[") != text.count("]"):
        raise InputError("the brackets of this list do not match")
    groups = re.findall(r"\[([^\[\]]*)\]", text)
    between = re.sub(r"\[[^\[\]]*\]|dtype=[\w.']+", "", text)
    if stray := re.search(r"[^\s\[\](),;]+", between):
        raise InputError(f"{stray[0][:40]!r} stands outside the rows of this list; each row needs its own brackets")
    rows = groups if len(groups) > 1 else [row for row in re.split(r"[;\n]", "".join(groups)) if row.strip()]
    spaced = len(groups) == 1 and all(
        re.search(r"[^\s,] +[^\s,]", row) and not re.search(r",\s|,,", row) for row in rows
    )
    split = [_split_list(row, commas=not spaced and any("," in row for row in rows)) for row in rows]
    order = min(map(len, split), default=0)  # a comma may end a row
    return [row[:-1] if len(row) == order + 1 and not row[-1] else row for row in split]


def _latex_cell(cell: str) -> str:
    cell = re.sub(r"\\[dt]?frac(\d)(\d)", r"\\frac{\1}{\2}", cell).replace("{,}", ",")
    cell = re.sub(r"\\(?:square|Box|ast|cdot|times)(?![a-z])", "*", cell).replace(r"\_", "_")
    cell = re.sub(r"\\(?:left|right|q?quad|displaystyle|strut|boldmath|bf|bfseries)(?![a-z])|\\[,;! ]|[$~]", "", cell)
    cell = re.sub(r"\\(?:phantom|(?:text|cell)?color)\{[^{}]*\}", "", cell)
    cell = re.sub(r"\\([a-z]+)", lambda command: GREEK.get(command[1], command[0]), cell)
    for _ in range(8):
        cell = re.sub(r"\\(?:text\w*|math\w+|boxed|underline|ensuremath)\{([^{}]*)\}", r"\1", cell)
        cell = re.sub(r"_\{(\d+)\}", r"\1", cell)
        cell = re.sub(r"\^\{([^{}]*)\}", r"^(\1)", re.sub(r"\\sqrt\{([^{}]*)\}", r"sqrt(\1)", cell))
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
    cells = cells[:-1] if cells and not cells[-1] else cells
    unmarked = (re.sub(r"^(?:\*\*|[`$\[])(.*[^*])(?:\*\*|[`$\]])$", r"\1", cell.strip()) for cell in cells)
    return [re.sub(r"\\(?=[^\w\s]|_)", "", cell) for cell in unmarked]


def _is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line) and re.search(r"--|:-|-:|\|-\||==|[─━═]", line))


def _table_rows(lines: list[str]) -> Rows:
    """One table, or several boxes side by side under their top borders."""
    spans = [box.span() for box in re.finditer(r"\S+", lines[0])] if _is_rule(lines[0]) else []
    if len(spans) > 1:
        return [row for a, b in spans for row in _table_rows([line[a:b] for line in lines])]
    rows = [_boxed_cells(line) for i, line in enumerate(lines) if not _is_rule(line) or (i > 1 and "| -- |" in line)]
    rows = [row[0].split() if len(row) == 1 and len(rows) > 1 else row for row in rows]
    if len(rows) > 2 and len(rows) > len(rows[0]) and set(rows[1]) == {"-"} and not any(map(_is_rule, lines)):
        del rows[1]  # Markdown's shortest rule, not a row of blanks
    headed = len(lines) > 1 and _is_rule(lines[1]) and len(rows) == len(rows[0]) + 1
    return rows[1:] if headed else rows


def boxed_rows(text: str) -> Rows | None:
    """The rows of all Markdown and box tables in the text; None if there are none."""
    tables: list[list[str]] = [[]]
    for line in text.split("\n"):
        if line.lstrip()[:1] in list(_BARS) or _is_rule(line):
            tables[-1].append(line)
        elif tables[-1]:
            tables.append([])
    return [row for table in tables if not all(map(_is_rule, table)) for row in _table_rows(table)] or None
