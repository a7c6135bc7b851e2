"""The magic constant, for symbolic order and dimension."""

import sympy

from magic_algebra.core.facts import written
from magic_algebra.core.values import pretty
from magic_algebra.theorems.results import Derivation, confirm

__all__ = ["magic_constant"]


def magic_constant() -> Derivation:
    """Add up all the numbers, and share the total among the rows."""
    k, last, n, d = sympy.symbols("k N n d", positive=True, integer=True)
    total = sympy.factor(sympy.summation(k, (k, 1, last)))
    grows = sympy.expand(total.subs(last, last + 1) - total - (last + 1))
    confirm(total.subs(last, 0) == 0 and grows == 0, "the sum of 1..N")
    square = sympy.cancel(total.subs(last, n**2) / n)
    body = sympy.factor(sympy.powsimp(total.subs(last, n**d) / n ** (d - 1)))
    confirm(sympy.expand(body * n ** (d - 1) - total.subs(last, n**d)) == 0, "the constant in d dimensions")
    confirm(sympy.expand(body.subs(d, 2) - square) == 0, "the constant of squares")
    flat, deep = f"({pretty(2 * square)})/2", pretty(body)
    steps = (
        f"The numbers 1, 2, ..., N add up to {pretty(total)}. That is 0 for N = 0, and it grows by N + 1 from N to "
        "N + 1, so it holds for every N.",
        f"A normal square holds 1 to n^2, which add up to {pretty(total.subs(last, n**2))}.",
        f"Its n rows share this total equally, so S = {flat}. For n = 3 that is {square.subs(n, 3)}.",
        f"In d dimensions there are n^d cells in n^(d-1) rows, so S = {deep}.",
    )
    statement = f"If a normal magic square of order n exists, its line sum is S = {flat}. In d dimensions, S = {deep}."
    return Derivation(statement, "symbolic", tuple(map(written, steps)), checked="for symbolic n and d")
