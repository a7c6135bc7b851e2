"""Phrases that several sorts of result share."""

from collections.abc import Iterable, Sequence

from magic_algebra.core.forms import Form
from magic_algebra.core.values import Decimals, Value, listing, pretty

__all__ = ["assuming_clause", "first_equations", "letter_values", "mod_clause"]


def letter_values(letters: Iterable[tuple[str, Value]], decimals: Decimals = False) -> str:
    """Such as "x = 1 and y = 2"."""
    return listing((f"{name} = {pretty(value, decimals)}" for name, value in letters), decimals=decimals)


def mod_clause(modulus: int | None) -> str:
    """Such as " mod 5"; or nothing."""
    return "" if modulus is None else f" mod {modulus}"


def assuming_clause(assumptions: Sequence[object]) -> str:
    """Such as ", assuming S != 0"; or nothing."""
    return f", assuming {listing(map(str, assumptions))}" if assumptions else ""


def first_equations(forms: Sequence[Form], most: int) -> list[str]:
    """At most so many items for a list. If the equations are more, the last item counts those that are left out."""
    texts = [pretty(form.equation()) for form in forms]
    if len(texts) > most:
        texts[most - 1 :] = [f"{len(texts) - most + 1} more equations"]
    return texts
