"""Rows of cell texts from JSON, and from the lists of Python, numpy, Mathematica and MATLAB."""

import json
import re
from collections.abc import Iterable, Iterator

from magic_algebra.core.errors import InputError, clip
from magic_algebra.formats.rows import Row
from magic_algebra.formats.separators import is_comment

__all__ = ["has_lists_on_lines", "is_one_list", "listed_rows", "rows_of_lists"]

_GRID_KEYS = ("cells", "grid", "square", "counterexample")
_LIST_KEYS = ("solutions", "puzzles", "basis", "squares")
# A list may follow an assignment and a call, as in a = np.array([...
_OPENING = re.compile(r"\s*(?:[\w.]+\s*=\s*)?([\w.]{3,}\()?(?=[\[{]|\(\s*\([^()]*,)")
_TITLE = re.compile(r'[^\[\]{}"]*:(?=\s*[\[{])')
_OBJECT = re.compile(r'\s*(\[\s*)?\{\s*["}]')
_R_LABEL = re.compile(r"\s*\[(,\d+|\d+,?)\]\s")
_TUPLE = re.compile(r"^\s*\(([^(),]+(?:,[^(),]+){2,})\),?\s*$")
_NESTED = re.compile(r'\s*(\[\s*\[|\{\s*")')
_INNERMOST = re.compile(r"\[([^\[\]]*)\]")


def _bodies_in(found: object, each: bool, depth: int = 0) -> list[object]:
    """What holds the rows in a JSON value: for each body, a list or inline text."""
    if isinstance(found, list) and found and isinstance(found[0], dict) and depth < 4:
        return [body for item in found for body in _bodies_in(item, each, depth + 1)]
    if not isinstance(found, dict) or depth >= 4:
        return [found]
    for key in _GRID_KEYS:
        if found.get(key):
            return _bodies_in(found[key], each, depth + 1)
    for key in _LIST_KEYS:
        if isinstance(several := found.get(key), list) and several:
            wanted = several[:1] if key == "solutions" and not each else several
            return [body for item in wanted for body in _bodies_in(item, each, depth + 1)]
    if "moves" in found:
        raise InputError("this JSON object holds jumps, and no grid. jumps check --moves builds the body")
    raise InputError('this JSON object has no grid: put the rows under the key "cells"')


def _lists_in_json(text: str, each: bool) -> list[str]:
    try:
        found: object = json.loads(text, parse_float=str, parse_int=str, parse_constant=str)
    except (ValueError, RecursionError) as error:
        raise InputError(f"this starts like JSON, but is not one JSON document: {error}") from None
    bodies = _bodies_in(found, each)
    return [f"[{body}]" if isinstance(body, str) else json.dumps(body, ensure_ascii=False) for body in bodies]


def _in_square_brackets(text: str) -> str:
    """A list without comments, with its fractions written p/q, and with square brackets for all others."""
    text = re.sub(r"(?<=\s)(#|//|%).*", "", text)
    text = re.sub(r"(Fraction|Rational)\((-?\d+), *(\d+)\)", r"\2/\3", text)
    text = re.sub(r"\(([^()]*,[^()]*)\)", r"[\1]", text)
    return text.replace("{", "[").replace("}", "]")


def _innermost_lists(text: str, line: int) -> Iterator[tuple[int, str]]:
    """What each innermost list holds, with the line on which it begins."""
    between = re.sub(r"dtype=[\w.']+", "", _INNERMOST.sub("", text))
    if stray := re.search(r"[^\s\[\](),;]+", between):
        raise InputError(f"{clip(stray[0])} stands outside the rows of this list; each row needs its own brackets")
    counted = 0
    for found in _INNERMOST.finditer(text):
        line += text.count("\n", counted, found.start())
        counted = found.start()
        yield line, found[1]


def _is_spaced(row: str) -> bool:
    """Are there spaces between the cells, so that commas can only stand in numbers?"""
    return bool(re.search(r"[^\s,] +[^\s,]", row)) and not re.search(r",\s|,,", row)


def _split(inside: str, commas: bool) -> list[str]:
    cells = re.findall(r"""\s*("[^"]*"|'[^']*'|[^,]*)\s*,""", inside + ",") if commas else inside.split()
    return [cell.strip().strip("\"'“”‘’") for cell in cells]


def _rows(text: str, line: int) -> list[Row]:
    """Each innermost list is a row; but a single one holds all rows, as in MATLAB."""
    lists = list(_innermost_lists(text, line))
    spaced = False
    if len(lists) == 1:
        ((line, inside),) = lists
        lines = enumerate(inside.split("\n"), line)
        lists = [(number, row) for number, rows in lines for row in rows.split(";") if row.strip()]
        spaced = all(_is_spaced(row) for _, row in lists)
    commas = not spaced and any("," in row for _, row in lists)
    rows = [Row(number, _split(row, commas)) for number, row in lists]
    order = min((len(row.cells) for row in rows), default=0)
    for row in rows:
        if len(row.cells) == order + 1 and not row.cells[-1]:  # a comma may end a row
            row.cells.pop()
    return rows


def _opening(text: str) -> re.Match[str] | None:
    return None if _R_LABEL.match(text) else _OPENING.match(text)


def _is_closed(text: str) -> bool:
    return sum(map(text.count, "[{")) == sum(map(text.count, "]}"))


def is_one_list(text: str) -> bool:
    """Is the whole text a list or a JSON object, rather than each of its lines?"""
    first, _, rest = text.strip().partition("\n")
    if _opening(text) is None or (rest and re.search(r"[\]}]", first) and _is_closed(first)):
        return False
    second = rest.partition("\n")[0]
    is_first_cut_short = not _is_closed(text) and bool(_NESTED.match(second)) and _is_closed(second)
    return not is_first_cut_short


def _rows_of_one(text: str, line: int) -> list[Row]:
    opening = _opening(text)
    if opening is None:
        raise InputError(f"{clip(text)} is no list of rows")
    inside = _in_square_brackets(text[opening.end() :])
    if not _is_closed(inside):
        raise InputError("the brackets of this list do not match")
    return _rows(inside, line + opening[0].count("\n"))


def _as_a_body(rows: list[Row]) -> list[Row]:
    return [rows[0]._replace(opens=True), *rows[1:]] if len(rows) > 1 else rows


def listed_rows(text: str, each: bool, line: int = 1) -> list[Row]:
    """The rows of a list or a JSON object. Of the solutions of a puzzle, the first is taken, or else ``each``."""
    if not _OBJECT.match(text):
        return _rows_of_one(text, line)
    bodies = [_rows_of_one(written, line) for written in _lists_in_json(text, each)]
    return bodies[0] if len(bodies) == 1 else [row for rows in bodies for row in _as_a_body(rows)]


def _list_on(line: str) -> str | None:
    """The line from where a list begins on it, if one does."""
    title = _TITLE.match(line)
    rest = line[title.end() :] if title else line
    rest = _TUPLE.sub(r"[\1]", rest)
    return rest if _opening(rest) else None


def has_lists_on_lines(lines: list[str]) -> bool:
    """Do the cells stand in lists that each end on their line, as in JSON Lines or below titles?"""
    listed = [line for line in lines if _list_on(line) and re.search(r"[\d\"'][\s,]*[\]})]", line)]
    with_cells = [line for line in lines if re.search(r"\d\W+\d+\W+\d", line)]
    return 2 * len(listed) > len(with_cells)


def _rows_on(number: int, line: str) -> list[Row]:
    listed = None if is_comment(line) else _list_on(line)
    if listed is None:
        return [Row(number, [] if is_comment(line) else line.strip(" \t[](),;").split(), line)]
    if not _OBJECT.match(listed) and not _is_closed(listed):  # one row of several, such as [[8 1 6]
        return _rows(_in_square_brackets(listed[listed.find("[") :]), number)
    return _as_a_body(listed_rows(listed.rstrip().removesuffix(","), each=True, line=number))


def rows_of_lists(lines: Iterable[str]) -> Iterator[Row]:
    """The rows of such lines, as they come."""
    for number, line in enumerate(lines, 1):
        try:
            yield from _rows_on(number, line)
        except InputError as error:
            yield Row(number, [], line, flaw=str(error))
