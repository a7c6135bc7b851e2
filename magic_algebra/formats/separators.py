"""Rows of cell texts from plain lines, and the marks inside numbers."""

import csv
import re
from collections.abc import Iterator

from magic_algebra.core.errors import InputError, clip, unknown_name
from magic_algebra.formats.framing import AmbiguousError
from magic_algebra.formats.markup import Rows

__all__ = ["content_lines", "plain_decimals", "read_decimal", "read_delimiter", "splittings"]

_DELIMITERS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}
_DECIMALS = {"point": ".", "comma": ","}
_IGNORED = re.compile(r"\s*(```|~~~|#+\s|#$|//|%|[-=+|: ]*(---|===)[-=+|: ]*$)")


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
    return [line for line in lines if not (found := _IGNORED.match(line)) or (rules and found[2])]


def _split(lines: list[str], delimiter: str) -> Rows:
    if delimiter == " ":  # R labels its rows [1,] and its columns [,1]
        lines = [re.sub(r"\[,\d+\]|\[\d+,\]|;\s*$", "", line) for line in lines]
        return [cells for line in lines if (cells := line.split())]
    try:
        kept = (line for line in lines if line.strip() or delimiter in line)
        return [[cell.strip() for cell in row] for row in csv.reader(kept, delimiter=delimiter, skipinitialspace=True)]
    except csv.Error as error:
        raise InputError(f"cannot split a line into cells: {error}") from None


def splittings(text: str, delimiter: str | None) -> Iterator[tuple[str, Rows, bool]]:
    """Each way to split the text, likeliest first: the delimiter, the rows, and whether to pad short ones."""
    lines = [re.sub(r"(?i)^\s*(row|line|zeile) *\d+ *: *", "", line) for line in content_lines(text)]
    if all(line.count(";") <= line.rstrip().endswith(";") for line in lines) and "," in text:  # rows as in MATLAB
        lines = [line.rstrip().removesuffix(";") for line in lines] if ";" in text else lines
    used = [line for line in lines if line.strip()]
    if used and (declared := re.fullmatch(r'"?sep=(.)"?[,;]*', used[0].strip(" "))):
        lines.remove(used.pop(0))
        delimiter = delimiter or declared[1]
    one_line = len(used) == 1 and ";" in used[0]
    if one_line:
        lines = used = used[0].split(";")
    if delimiter is not None:
        marks = [delimiter]
    else:

        def lines_with(mark: str) -> int:
            if mark == "\t":  # an indent is no delimiter, unless nothing else could be one
                return sum("\t" in (line.strip() if re.search(r"\S[ ,;]+\S|[,;]", line) else line) for line in used)
            return sum(mark in line for line in used)

        marks = sorted(
            (mark for mark in "\t;|," if lines_with(mark)), key=lambda mark: 2 * lines_with(mark) <= len(used)
        )
        spaced = sum(bool(re.search(r"[^\s,;|] +[^\s,;|]", line)) for line in used)
        early = "," in marks and spaced == len(used) and not any(re.search(r",\s|,$|,,", line) for line in used)
        likely = [mark for mark in marks if 2 * lines_with(mark) > len(used) and not (early and mark == ",")]
        marks = [*likely, " ", *(mark for mark in marks if mark not in likely)]
    for mark in marks:
        rows = _split(lines, mark)
        yield mark, rows, mark != " " and not one_line
        inner = "\n".join(lines).strip("\n").split("\n")
        if mark != " " and not one_line and len(inner) > len(rows):  # an editor may have emptied a row of blanks
            yield mark, _split([line if line.strip() else mark for line in inner], mark), True


def _grouped(text: str, mark: str) -> bool:
    other = "," if mark == "." else "[.]"
    return bool(re.fullmatch(rf"[-+−]?[1-9]\d{{0,2}}([{mark}]\d{{3}})+({other}\d+)?", text))


def _decimal_mark(texts: list[str], semicolons: bool) -> str:
    marked = [text for text in texts if re.search(r"\d[.,]\d", text)]
    evidence = set()
    for text in marked:
        marks = re.findall(r"(?<=\d)[.,](?=\d)", text)
        if not _grouped(text, marks[0]):
            evidence.add(marks[-1])
        elif len(marks) > 1:
            evidence.add("," if marks[0] == "." else ".")
    doubtful = next((text for text in marked if "," in text or semicolons), None)
    if not evidence and doubtful:
        raise AmbiguousError(
            f"{clip(doubtful)} can be read as {doubtful.replace(',', '.')} with decimals, or as "
            f"{re.sub('[.,]', '', doubtful)} with a mark between the thousands. Choose with --decimal point or "
            "--decimal comma"
        )
    return "," if evidence == {","} else "." if evidence <= {"."} else ""


def plain_decimals(texts: list[str], decimal: str | None, semicolons: bool) -> list[str]:
    """The cell texts with decimal points, and without marks between the thousands."""
    mark = decimal or _decimal_mark([text for text in texts if not text.isdigit()], semicolons)

    def plain(text: str) -> str:
        if re.fullmatch(r"[-+−]?[1-9]\d{0,2}([\s'’]\d{3})+([.,]\d+)?", text):
            text = re.sub(r"[\s'’]", "", text)
        for thousands in ".,":
            if thousands != mark and _grouped(text, thousands):
                if not mark and len(re.findall("[.,]", text)) == 1:
                    raise AmbiguousError(
                        f"{clip(text)} stands among decimal points and decimal commas. Choose with --decimal"
                    )
                text = text.replace(thousands, "")
                break
        return text if mark == "." else re.sub(r"(?<=\d),(?=\d)", ".", text)

    return [text if text.isdigit() else plain(text) for text in texts]
