"""Rows of cell texts from plain lines, with a mark or spaces between the cells."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from magic_algebra.core.errors import unknown_name
from magic_algebra.formats.rows import Row, Splitting

__all__ = ["Dialect", "dialects", "is_comment", "read_decimal", "read_delimiter"]

_DELIMITERS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}
_DECIMALS = {"point": ".", "comma": ","}
_COMMENT = r"```|~~~|#+\s|#$|//|%"
_RULE = r"[-=+|: ]*(---|===)[-=+|: ]*$|(\.{4,}|\*{3,}|_{4,}|#{3,}|[\u2500-\u257f]{3,})\s*$"
_DECLARED_DELIMITER = r'"?sep=(?P<mark>.)"?[,;]* *$'
_NO_CELLS = re.compile(rf"\s*({_COMMENT}|{_RULE}|{_DECLARED_DELIMITER})")
# Before a row, as R prints it too, or before a flat body.
_ROW_LABEL = re.compile(r"(?i)\s*((row|line|zeile) *\d+ *: *|\[\d+,\]|[\w #.]{1,40}:\s+(?=(-?\d+[\s,;]+){8}))")
_COLUMN_LABEL = re.compile(r"\s*\[,\d+\]")  # R's
_PARTING_COMMA = re.compile(r"(?<!\d),|,(?!\d)")
_THOUSANDS = re.compile(r"[-+−]?\d{1,3}( \d{3})+([.,]\d+)?")
_QUOTED_LINES = 8
_VOTING_LINES = 9
_SAMPLED_LINES = 1_000


def _mark(what: str, given: str | None, known: dict[str, str]) -> str | None:
    if given is None or given in known.values():
        return given
    name = "tab" if given == "\\t" else given.lower()
    if name not in known:
        raise unknown_name(what, given, known)
    return known[name]


def read_delimiter(given: str | None) -> str | None:
    """The character between cells, from itself or its name."""
    return _mark("delimiter", given, _DELIMITERS)


def read_decimal(given: str | None) -> str | None:
    """The decimal mark, from itself or its name."""
    return _mark("decimal mark", given, _DECIMALS)


def is_comment(line: str) -> bool:
    """Is this a comment or a code fence?"""
    return bool(re.match(_COMMENT, line.lstrip()))


def _split_at_spaces(line: str) -> list[str]:
    return line.rstrip().removesuffix(";").split()


def _split_at(delimiter: str, line: str) -> list[str]:
    if delimiter not in line and not line.strip():
        return []
    if '"' in line:
        is_unclosed = line.count('"') % 2 == 1
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=is_unclosed))
    else:
        cells = line.split(delimiter)
    is_bare = line.isascii() and line.isprintable() and " " not in line
    return cells if is_bare else [cell.strip() for cell in cells]


def _split_loosely(line: str) -> list[str]:
    """A line of a grid in which only some lines have commas between their cells, or decimal commas too."""
    return [cell.strip() for cell in _PARTING_COMMA.split(line)] if _PARTING_COMMA.search(line) else line.split()


def _without_label(line: str) -> str:
    label = _ROW_LABEL.match(line)
    return line[label.end() :] if label else line


def _rows_on(line: str) -> list[str]:
    return re.sub(r"; *$", "", line).split(";")


def _with_quotes_closed(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The lines with their numbers. A line break inside quotes becomes a space."""
    numbered = enumerate(lines, 1)
    for first in numbered:
        if '"' not in first[1]:
            yield first
            continue
        waiting = deque([first])
        while waiting:
            number, line = waiting.popleft()
            if line.count('"') % 2 and re.search(r'(^|[,;\t|]) *"([^"]|"")*$', line):
                waiting += islice(numbered, _QUOTED_LINES - len(waiting))
                closing = next((place for place, (_, later) in enumerate(waiting, 1) if later.count('"') % 2), 0)
                line = " ".join([line, *(waiting.popleft()[1] for _ in range(closing))])
            yield number, line


class Dialect(NamedTuple):
    """How lines are split. With ``semicolons_end_rows``, a line may hold a whole body."""

    delimiter: str
    split: Callable[[str], list[str]]
    pad: bool
    semicolons_end_rows: bool
    is_one_line: bool

    def _row(self, number: int, line: str, opens: bool = False) -> Row:
        if not line[:1].isdigit() or ":" in line:
            if _NO_CELLS.match(line):
                return Row(number, [], line)
            line = _without_label(line)
        try:
            return Row(number, self.split(line), line, opens)
        except csv.Error as error:
            return Row(number, [], line, flaw=f"cannot split this line into cells ({error}). Is a quote left open?")

    def _rows(self, lines: Iterable[str]) -> Iterator[Row]:
        for number, line in _with_quotes_closed(lines):
            if not self.semicolons_end_rows or is_comment(line):
                yield self._row(number, line)
                continue
            first, *others = _rows_on(line)
            yield self._row(number, first, opens=bool(others) and not self.is_one_line)
            yield from (self._row(number, part) for part in others)

    def splitting(self, lines: Iterable[str]) -> Splitting:
        """The rows of the lines, as they come."""
        return Splitting(self._rows(lines), self.pad, self.delimiter)


def _has_delimiter(line: str, mark: str) -> bool:
    if mark == "\t" and re.search(r"\S[ ,;]+\S|[,;]", line):  # an indent is no delimiter, unless nothing else could be
        return mark in line.strip()
    return mark in line


def _commas_stand_in_numbers(lines: list[str]) -> bool:
    """Does every line have spaces between cells, and no comma that could only be a delimiter?"""
    return all(re.search(r"[^\s,;|] +[^\s,;|]", line) and not re.search(r",\s|,$|,,", line) for line in lines)


def _likely_delimiters(lines: list[str]) -> list[str]:
    """First the marks that most lines have, then the space, then the marks that only some have."""
    if any(map(_COLUMN_LABEL.match, lines)):
        return [" "]
    common, doubtful = [], []
    for mark in "\t;|,":
        having = [line for line in lines if _has_delimiter(line, mark)]
        if 2 * len(having) > len(lines):
            common.append(mark)
        elif having:
            doubtful.append(mark)
    if "," in common and _commas_stand_in_numbers(lines):
        common.remove(",")
        doubtful.insert(0, ",")
    return [*common, " ", *doubtful]


def _holds_a_body(line: str) -> bool:
    """Is this a body in itself, such as 8 1 6; 3 5 7; 4 9 2?"""
    rows = [row.strip() for row in _rows_on(line)]
    widths = [len(re.split(r",?\s+" if " " in row else ",", row)) for row in rows if not _THOUSANDS.fullmatch(row)]
    return len(set(widths)) == 1 and widths[0] >= 3 and len(rows) % widths[0] == 0


def _semicolons_end_rows(lines: list[str]) -> bool:
    """They do on a single line, on lines that are bodies, and at the ends of lines with commas, as in MATLAB."""
    having = [line.rstrip() for line in lines if ";" in line]
    if not having:
        return False
    only_at_ends = not any(";" in line[:-1] for line in having) and any("," in line for line in lines)
    if len(lines) == 1 or only_at_ends:
        return True
    are_bodies = list(map(_holds_a_body, having[:_VOTING_LINES]))
    return 2 * sum(are_bodies) >= len(are_bodies)


def dialects(lines: list[str], delimiter: str | None) -> Iterator[Dialect]:
    """Each way to split a text that has these lines, likeliest first."""
    first = next((line for line in lines if line.strip() and not is_comment(line)), "")
    if declared := re.match(_DECLARED_DELIMITER, first.lstrip(" ")):
        delimiter = delimiter or declared["mark"]
    with_cells = (line for line in lines if line.strip() and not _NO_CELLS.match(line))
    used = [_without_label(line) for line in islice(with_cells, _SAMPLED_LINES)]
    end_rows = _semicolons_end_rows(used)
    is_one_line = len(used) == 1
    if end_rows:
        used = [row for line in used for row in _rows_on(line)]
    for mark in _likely_delimiters(used) if delimiter is None else [delimiter]:
        if mark == " ":
            yield Dialect(mark, _split_at_spaces, False, end_rows, is_one_line)
        else:
            yield Dialect(mark, partial(_split_at, mark), not (end_rows and is_one_line), end_rows, is_one_line)
    if delimiter in (None, ",") and any(map(_PARTING_COMMA.search, used)):
        yield Dialect(",", _split_loosely, False, end_rows, is_one_line)
