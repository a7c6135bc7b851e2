"""Rows of cell texts from plain lines."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from magic_algebra.core.errors import InputError, unknown_name
from magic_algebra.formats.markup import Rows

__all__ = ["Splitting", "content_lines", "read_decimal", "read_delimiter", "splittings"]

_DELIMITERS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}
_DECIMALS = {"point": ".", "comma": ","}
_COMMENT = re.compile(r"\s*(```|~~~|#+\s|#$|//|%)")
_RULED_LINE = re.compile(r"\s*[-=+|: ]*(---|===)[-=+|: ]*$")
_ROW_LABEL = re.compile(r"(?i)^\s*(row|line|zeile) *\d+ *: *")
_PARTING_COMMA = re.compile(r"(?<!\d),|,(?!\d)")
_DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?[,;]*')


class Splitting(NamedTuple):
    """Rows of cell texts, whether short ones are padded with blanks, and what they were made from."""

    rows: Rows
    pad: bool
    delimiter: str | None = None
    from_list: bool = False
    from_sheet: bool = False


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


def content_lines(text: str, rules: bool = False) -> list[str]:
    """The lines without comments and code fences, and unless asked for, without ruled lines."""
    lines = re.split(r"\r\n|[\r\n\x0b\x0c\x85\u2028]", text.replace("\x1a", ""))
    return [line for line in lines if not _COMMENT.match(line) and (rules or not _RULED_LINE.match(line))]


def _split_at_spaces(lines: list[str]) -> Rows:
    bare = [re.sub(r"\[,\d+\]|\[\d+,\]|;\s*$", "", line) for line in lines]  # R labels rows [1,] and columns [,1]
    return [cells for line in bare if (cells := line.split())]


def _split_at(delimiter: str, lines: list[str]) -> Rows:
    kept = (line for line in lines if line.strip() or delimiter in line)
    try:
        return [[cell.strip() for cell in row] for row in csv.reader(kept, delimiter=delimiter, skipinitialspace=True)]
    except csv.Error as error:
        raise InputError(f"cannot split a line into cells: {error}") from None


def _bare_lines(text: str) -> list[str]:
    """The lines without labels such as "row 1:", and without the semicolons that end rows of commas in MATLAB."""
    lines = [_ROW_LABEL.sub("", line) for line in content_lines(text)]
    if "," not in text or ";" not in text:
        return lines
    unended = [line.rstrip().removesuffix(";") for line in lines]
    return lines if any(";" in line for line in unended) else unended


def _has_delimiter(line: str, mark: str) -> bool:
    if mark == "\t" and re.search(r"\S[ ,;]+\S|[,;]", line):  # an indent is no delimiter, unless nothing else could be
        return mark in line.strip()
    return mark in line


def _commas_stand_in_numbers(lines: list[str]) -> bool:
    """Does every line have spaces between cells, and no comma that could only be a delimiter?"""
    return all(re.search(r"[^\s,;|] +[^\s,;|]", line) and not re.search(r",\s|,$|,,", line) for line in lines)


def _likely_delimiters(lines: list[str]) -> list[str]:
    """First the marks that most lines have, then the space, then the marks that only some have."""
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


def _splittings_at(delimiter: str, lines: list[str], one_line: bool) -> Iterator[Splitting]:
    if delimiter == " ":
        yield Splitting(_split_at_spaces(lines), pad=False, delimiter=delimiter)
        return
    rows = _split_at(delimiter, lines)
    yield Splitting(rows, pad=not one_line, delimiter=delimiter)
    inner = "\n".join(lines).strip("\n").split("\n")
    if not one_line and len(inner) > len(rows):  # an editor may have emptied a row of blanks
        restored = [line if line.strip() else delimiter for line in inner]
        yield Splitting(_split_at(delimiter, restored), pad=True, delimiter=delimiter)


def _split_loosely(line: str) -> list[str]:
    """A line of a grid in which only some lines have commas between their cells, or decimal commas too."""
    return [cell.strip() for cell in _PARTING_COMMA.split(line)] if _PARTING_COMMA.search(line) else line.split()


def splittings(text: str, delimiter: str | None) -> Iterator[Splitting]:
    """Each way to split the text, likeliest first."""
    lines = _bare_lines(text)
    used = [line for line in lines if line.strip()]
    if used and (declared := _DECLARED_DELIMITER.fullmatch(used[0].strip(" "))):
        lines.remove(used.pop(0))
        delimiter = delimiter or declared[1]
    one_line = len(used) == 1 and ";" in used[0]
    if one_line:
        lines = used = used[0].split(";")
    marks = _likely_delimiters(used) if delimiter is None else [delimiter]
    for mark in marks:
        yield from _splittings_at(mark, lines, one_line)
    if delimiter in (None, ",") and any(map(_PARTING_COMMA.search, used)):
        yield Splitting(list(map(_split_loosely, used)), pad=False, delimiter=",")
