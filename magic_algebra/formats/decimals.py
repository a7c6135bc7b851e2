"""The marks inside numbers: which one is the decimal mark, and which stand between the thousands."""

import re

from magic_algebra.core.errors import clip
from magic_algebra.formats.rows import AmbiguousError, Spelled

__all__ = ["has_decimal_comma", "plain_amount", "plain_decimals", "unmistakable", "with_points"]

_OTHER_MARK = {".": ",", ",": "."}
_INNER_COMMA = re.compile(r"(?<=\d),(?=\d)")
_SPACED_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}([\s'’]\d{3})+([.,]\d+)?")


def with_points(text: str) -> str:
    """The text with a point for each comma between digits."""
    return _INNER_COMMA.sub(".", text)


def _grouped(text: str, mark: str) -> bool:
    """Could this mark stand between the thousands of the number?"""
    return bool(re.fullmatch(rf"[-+−]?[1-9]\d{{0,2}}([{mark}]\d{{3}})+([{_OTHER_MARK[mark]}]\d+)?", text))


def _evident_mark(text: str) -> str | None:
    """The decimal mark that a number with marks gives away. One such as 1,234 gives none away."""
    marks: list[str] = re.findall(r"(?<=\d)[.,](?=\d)", text)
    if not _grouped(text, marks[0]):
        return marks[-1]
    return _OTHER_MARK[marks[0]] if len(marks) > 1 else None


def _is_plain(text: str) -> bool:
    return text.isdigit() or isinstance(text, Spelled)


def _decimal_mark(texts: list[str], points_may_group: bool) -> str | None:
    """The decimal mark of these cells; None if they use both."""
    marked = [text for text in texts if not _is_plain(text) and re.search(r"\d[.,]\d", text)]
    evident = set(filter(None, map(_evident_mark, marked)))
    if evident:
        return evident.pop() if len(evident) == 1 else None
    for text in marked:
        if "," in text or points_may_group:
            raise AmbiguousError(
                f"{clip(text)} can be read as {text.replace(',', '.')} with decimals, or as "
                f"{re.sub('[.,]', '', text)} with a mark between the thousands. Choose with --decimal point or "
                "--decimal comma"
            )
    return "."


def _without_thousands(text: str, decimal: str | None) -> str:
    if _SPACED_THOUSANDS.fullmatch(text):
        text = re.sub(r"[\s'’]", "", text)
    for thousands in ".,":
        if thousands != decimal and _grouped(text, thousands):
            if decimal is None and len(re.findall("[.,]", text)) == 1:
                raise AmbiguousError(
                    f"{clip(text)} stands among decimal points and decimal commas. Choose with --decimal"
                )
            return text.replace(thousands, "")
    return text


def _plain(text: str, decimal: str | None) -> str:
    text = _without_thousands(text, decimal)
    return text if decimal == "." else with_points(text)


def plain_decimals(texts: list[str], decimal: str | None, points_may_group: bool) -> list[str]:
    """The cell texts with decimal points, and without marks between the thousands.

    With ``points_may_group``, as between semicolons and in the text of a sheet, 1.500 is as doubtful as 1,500.
    """
    mark = decimal or _decimal_mark(texts, points_may_group)
    return [text if _is_plain(text) else _plain(text, mark) for text in texts]


def has_decimal_comma(texts: list[str], plain: list[str]) -> bool:
    """Did a comma become a point, when these texts were made plain?"""
    return any("." in new and text.rfind(",") > text.rfind(".") for text, new in zip(texts, plain, strict=True))


def plain_amount(text: str, commas_are_decimal: bool = False) -> str:
    """A flag's one value with a decimal point, such as that of ``--sum``.

    >>> plain_amount("7,5")
    '7.5'
    """
    if "," not in text or "(" in text:  # in brackets, commas part the arguments of a function
        return text
    if not commas_are_decimal and _grouped(text.strip(), ",") and _evident_mark(text.strip()) is None:
        raise AmbiguousError(
            f"{clip(text)} can be read as {with_points(text)} or as {text.replace(',', '')}. Write one of these"
        )
    (plain,) = plain_decimals([text.strip()], "," if commas_are_decimal else None, points_may_group=False)
    return plain


def unmistakable(text: str) -> str:
    """A number with a decimal comma, and with a further 0 if the comma could stand before thousands.

    >>> unmistakable("1,125"), unmistakable("0,125")
    ('1,1250', '0,125')
    """
    return f"{text}0" if _grouped(text, ",") else text
