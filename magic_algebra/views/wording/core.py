"""Prose that needs no wording."""

from magic_algebra.core.facts import Written
from magic_algebra.core.reasons import Figure
from magic_algebra.views.wording import figures, words


@words.register
def _prose(fact: Written) -> str:
    return fact.words


@figures.register
def _drawings(fact: Written) -> tuple[Figure, ...]:
    return fact.figures
