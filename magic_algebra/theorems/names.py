"""The names of theorems and chapters as people type them: in any case and spacing, and in German."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence

__all__ = ["folded", "name_among", "rejoined"]

_GERMAN_SORTS = {
    "Satz": "theorem",
    "Hilfssatz": "lemma",
    "Folge": "corollary",
    "Folgerung": "corollary",
    "Korollar": "corollary",
    "Kapitel": "chapter",
}
_OTHER_NAMES = {
    "magische Zahl": "magic-constant",
    "magische Summe": "magic-constant",
    "magische Konstante": "magic-constant",
    "Positionsbestimmung": "jump-position",
    "Rücksprung": "jump-back",
    "Sprungkombinationen": "jump-census",
    "mögliche Sprungkombinationen": "jump-census",
    "Sprünge": "jumps",
    "alle": "all",
}
_MOST_WORDS = 12
_NUMBER = r"\d+(?:[.,]\d+)?"


def folded(text: str) -> str:
    """The text in small letters, with one spelling for each umlaut, however that was typed.

    >>> folded("Höchste"), folded("HOECHSTE"), folded("größte")
    ('hochste', 'hochste', 'grosste')
    """
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.sub(r"(?<=[aou])e", "", bare)


def _squeezed(name: str) -> str:
    """Without spaces and dashes, the article, and the stop or colon that a heading ends with."""
    bare = re.sub(r"^(?:the|der|die)[\s_-]", "", folded(name).strip())
    bare = re.sub(r"(?<=\d)[-_](?=\d)", ".", bare)
    return re.sub(r"[\s_\u2010-\u2015-]", "", bare).rstrip(".:").replace(",", ".")


def _in_english(name: str) -> str:
    squeezed = _squeezed(name)
    for german, english in _GERMAN_SORTS.items():
        if found := re.fullmatch(f"{_squeezed(german)}({_NUMBER})", squeezed):
            return english + found[1]
    others = {_squeezed(other): _squeezed(english) for other, english in _OTHER_NAMES.items()}
    return others.get(squeezed, squeezed)


def name_among(text: str, known: Iterable[str]) -> str | None:
    """The known name that the text means, if any.

    >>> name_among("Folge 2.1", ["theorem-2", "corollary-2.1"])
    'corollary-2.1'
    """
    meant = _in_english(text)
    return next((name for name in known if _squeezed(name) == meant), None)


def rejoined(words: Sequence[str], is_name: Callable[[str], bool]) -> list[str]:
    """The names, where a shell has split some into words. A number stays with its word even if that is no name.

    >>> rejoined(["magische", "Zahl", "Satz", "9", "lemma-3"], lambda text: text == "magische Zahl")
    ['magische Zahl', 'Satz 9', 'lemma-3']
    """
    names, rest = [], list(words)
    while rest:
        has_number = len(rest) > 1 and rest[0].isalpha() and re.fullmatch(_NUMBER, rest[1])
        lengths = (k for k in range(min(len(rest), _MOST_WORDS), 1, -1) if is_name(" ".join(rest[:k])))
        length = next(lengths, 2 if has_number else 1)
        names.append(" ".join(rest[:length]))
        del rest[:length]
    return names
