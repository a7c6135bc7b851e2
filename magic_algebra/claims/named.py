"""From the name of a claim or a theorem to its text in the claim language."""

import re
from contextlib import suppress

from magic_algebra.claims.examples import nearest_examples
from magic_algebra.core.errors import InputError, clip
from magic_algebra.language.functions import CALLED, SHORTHANDS, TABLE
from magic_algebra.language.grammar import parse
from magic_algebra.language.syntax import bound_names
from magic_algebra.theorems.claim_names import NAMED, claim_named, is_words, nearest_claim
from magic_algebra.theorems.names import name_among
from magic_algebra.theorems.notation import THEOREMS
from magic_algebra.theorems.statements import ABOUT_EVERY_ORDER, FORMULAS

__all__ = ["NAMED", "is_about_every_order", "spelled_out"]

_LONGEST_SENTENCE = 300
_SHORT_ENGLISH = {"an", "are", "has", "of", "the"}  # other short words may be products of letters


def _strange_words(text: str) -> set[str]:
    """The words that mean nothing in the language, and that no binder gives a meaning."""
    known = {"then", *TABLE, *CALLED, *(name for name, _ in SHORTHANDS)}
    words = re.findall(rf"{'|'.join(name for name in known if len(name) > 1 and '-' in name)}|\w+", text)
    strange = {word for word in words if len(word) > 3 and word.isalpha() and not word.isupper()} - known
    strange |= _SHORT_ENGLISH.intersection(words)
    with suppress(InputError):
        strange -= bound_names(parse(text))
    return {word for word in strange if not set(word) <= set("ijkxyzt")}


def _is_sentence(text: str) -> bool:
    """Has it three words or more, and no comparison, call or index?"""
    words = re.findall(r"(?:^|\s)[^\W\d_]{2,}(?=[\s,.?!]|$)", text)
    return len(words) > 2 and not re.search(r"[=<>]|\w[(\[]", text)


def is_about_every_order(text: str) -> bool:
    """Is it the name of a theorem about the semimagic squares of every order?"""
    return name_among(text, ABOUT_EVERY_ORDER) is not None


def _formula_of(theorem: str) -> str:
    if theorem not in FORMULAS:
        raise InputError(f"{theorem} is a theorem with no formula in the language of claims. Run: prove {theorem}")
    return FORMULAS[theorem]


def spelled_out(text: str) -> str:
    """The text of a named claim or theorem, or else the text itself. A sentence that names none gets examples."""
    if len(text) > _LONGEST_SENTENCE:
        return text
    if theorem := name_among(text, THEOREMS):
        return _formula_of(theorem)
    if claim := claim_named(text):
        return NAMED[claim].text
    if not (strange := _strange_words(text)):
        return text
    likeness, closest = nearest_claim(text)
    if _is_sentence(text) or (is_words(text) and (likeness > 0.6 or len(strange) > 1)):
        guess = f" Did you mean '{closest}'?" if likeness > 0.5 else ""
        examples = "".join(f"\n  {example.meaning}\n    {example.command}" for example in nearest_examples(text))
        raise InputError(
            f"no claim is named {clip(text)}.{guess} Write it as a formula. These come nearest:{examples}\n"
            "claim --list shows the named claims and the language."
        )
    return text
