"""The claims that have names, and the sentences in English or German that mean them."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher

from magic_algebra.theorems.names import folded

__all__ = ["NAMED", "NamedClaim", "claim_named", "is_words", "nearest_claim"]


@dataclass(frozen=True)
class NamedClaim:
    """The claim's text, other wordings of its name, and the theorem that says when it holds."""

    text: str
    wordings: tuple[str, ...] = ()
    theorem: str | None = None


NAMED = {
    "highest number point-symmetric to 1": NamedClaim(
        "pos(max) = opposite(pos(1))",
        ("point symmetry", "highest opposite 1", "highest symmetric 1", "highest 1 opposite"),
        theorem="jump-point-symmetry",
    ),
    "jump-back": NamedClaim(
        "pos(1) - pos(max) = step(d)",
        (
            "jump back 1",
            "jump back 1 last move",
            "jump highest back 1",
            "jump highest back 1 last move",
            "jump highest back 1 equals last move",
        ),
        theorem="jump-back",
    ),
    "corner-sum": NamedClaim("corners = S", ("corners add up sum",)),
    "centre-is-mean": NamedClaim("centre = S/n"),
    "cube-is-magic": NamedClaim("magic(a^3)"),
    "inverse-is-magic": NamedClaim("magic(inverse(a))"),
}
_ENGLISH_FILLERS = "the is are always to of lies from number claim"
_GERMAN_FILLERS = "der die dem den ist liegt liegen immer zu zur von muß daß Zahl Aussage entspricht entsprechen"
_FILLERS = set(folded(f"{_ENGLISH_FILLERS} {_GERMAN_FILLERS}").split())
_SAME_WORDS = {
    "highest": "largest biggest greatest max maximum höchste höchsten größte größten",
    "1": "one eins",
    "symmetric": "symmetrical symmetry symmetrisch Symmetrie",
    "pointsymmetric": "punktsymmetrisch Punktsymmetrie",
    "opposite": "gegenüber",
    "centre": "center",
    "corner": "corners",
    "jump": "Sprung",
    "back": "zurück",
    "jumpback": "Rücksprung",
    "last": "letzte letzten letzter",
    "move": "Zug",
    "equals": "gleich",
}
_ALIKE = {word: meant for meant, same in _SAME_WORDS.items() for word in folded(same).split()}


def _gist(name: str) -> str:
    """The words that matter, each in one English form."""
    words = re.findall(r"[^\W_]+", folded(name))
    return "".join(_ALIKE.get(word, word) for word in words if word not in _FILLERS)


_GISTS = {_gist(wording): name for name, entry in NAMED.items() for wording in (name, *entry.wordings)}


def is_words(text: str) -> bool:
    """Does it hold only words and the marks of a sentence, and no sign of a formula?"""
    return bool(re.fullmatch(r"[\w\s?.!,'\"„“”-]+", folded(text)))


def claim_named(text: str) -> str | None:
    """The name of the claim that these words mean, if any.

    >>> claim_named("Die höchste Zahl liegt immer punktsymmetrisch zur 1.")
    'highest number point-symmetric to 1'
    """
    return _GISTS.get(_gist(text)) if is_words(text) else None


def nearest_claim(text: str) -> tuple[float, str]:
    """How like the words the nearest name is, from 0 to 1, and that name."""
    return max((SequenceMatcher(None, _gist(text), gist).ratio(), name) for gist, name in _GISTS.items())
