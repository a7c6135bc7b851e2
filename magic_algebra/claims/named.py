"""Claims that have names, written in the claim language."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher

from magic_algebra.core.errors import InputError, clip
from magic_algebra.language.functions import CALLED
from magic_algebra.theorems.statements import FORMULAS

__all__ = ["NAMED", "NamedClaim", "spelled_out"]


@dataclass(frozen=True)
class NamedClaim:
    """The claim's text, and other wordings of its name."""

    text: str
    wordings: tuple[str, ...] = ()


NAMED = {
    "highest number point-symmetric to 1": NamedClaim(
        "pos(max) = opposite(pos(1))", ("point symmetry", "highest opposite 1", "highest symmetric 1")
    ),
    "jump-back": NamedClaim(
        "pos(1) - pos(max) = step(d)", ("jump back 1 last move", "jump highest back 1 equals last move")
    ),
    "corner-sum": NamedClaim("corners = S", ("corners add up sum",)),
    "centre-is-mean": NamedClaim("centre = S/n"),
    "cube-is-magic": NamedClaim("magic(a^3)"),
    "inverse-is-magic": NamedClaim("magic(inverse(a))"),
}
_FILLERS = {"the", "is", "are", "always", "to", "of", "lies", "from", "number", "claim"}
_ALIKE = {"largest": "highest", "biggest": "highest", "greatest": "highest", "max": "highest", "maximum": "highest"}
_ALIKE |= {"one": "1", "symmetrical": "symmetric", "symmetry": "symmetric", "center": "centre", "corners": "corner"}


def _gist(name: str) -> str:
    return "".join(
        _ALIKE.get(word, word) for word in re.findall(r"\w+", name.lower().replace("_", " ")) if word not in _FILLERS
    )


def spelled_out(text: str) -> str:
    """The text of a named claim or theorem, or else the text itself. Words that name none get a suggestion."""
    if (name := text.lower().replace(" ", "-")) in FORMULAS:
        return FORMULAS[name]
    hyphenated = "|".join(name for name in CALLED if "-" in name)
    words = re.findall(r"\w+", re.sub(hyphenated, "magic", text))
    if len(text) > 200 or not words or not re.fullmatch(r"[\w\s?.!,'-]+", text):
        return text
    gists = {_gist(wording): name for name, entry in NAMED.items() for wording in (name, *entry.wordings)}
    if _gist(text) in gists:
        return NAMED[gists[_gist(text)]].text
    likeness, closest = max((SequenceMatcher(None, _gist(text), gist).ratio(), name) for gist, name in gists.items())
    strange = [
        word
        for word in words
        if len(word) > 3 and word.isalpha() and word not in (*CALLED, "implies", "corners", "centre")
    ]
    if strange and (likeness > 0.6 or len(strange) > 1):
        guess = f" Did you mean '{closest}'?" if likeness > 0.5 else ""
        raise InputError(f"no claim is named {clip(text)}.{guess} claim --list shows the named claims and the language")
    return text
