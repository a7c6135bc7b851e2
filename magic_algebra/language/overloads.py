"""Which of the functions of one name is meant, by the sorts of its arguments."""

from collections.abc import Sequence

from magic_algebra.language.functions import TABLE
from magic_algebra.language.functions.cells import CONTENT
from magic_algebra.language.terms import Apply, Function, Sort, Term, applies

__all__ = ["best_fit", "fit", "sorts_taken"]


def _as_place(term: Term) -> Term | None:
    """A position as it is; a cell such as a[1,2], or a sum of cells, as its position; else None."""
    if term.sort is Sort.PLACE:
        return term
    if not isinstance(term, Apply):
        return None
    if term.function is CONTENT:
        return term.args[0]
    places = [place for place in map(_as_place, term.args) if place is not None]
    if not applies(term, "+", "-") or len(places) < len(term.args):
        return None
    return next(function for function in TABLE[term.function.name] if function.gives is Sort.PLACE)(*places)


def sorts_taken(function: Function, count: int) -> Sequence[Sort]:
    """The sorts of its arguments, where it is given so many."""
    return function.takes * count if function.repeats else function.takes


def fit(term: Term, sort: Sort) -> Term | None:
    """The term as one of this sort, or None."""
    if sort is Sort.PLACE:
        return _as_place(term)
    return term if term.sort is sort else None


def best_fit(name: str, args: Sequence[Term]) -> Function | None:
    """The function of this name whose sorts fit the arguments best; None if none takes so many."""
    candidates = [f for f in TABLE.get(name, ()) if len(sorts_taken(f, len(args))) == len(args)]

    def merit(function: Function) -> tuple[int, bool, int]:
        pairs = list(zip(args, sorts_taken(function, len(args)), strict=True))
        fitting = [arg for arg, sort in pairs if fit(arg, sort) is not None]
        unchanged = [arg.sort is sort for arg, sort in pairs]
        return len(fitting), all(unchanged[:1]), sum(unchanged)

    return candidates[0] if len(candidates) == 1 else max(candidates, key=merit, default=None)
