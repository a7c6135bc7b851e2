"""Making a counterexample of whole numbers smaller, a step at a time."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, count, takewhile
from operator import add

from magic_algebra.core.forms import Rational, variables_in
from magic_algebra.language.domain import Domain, first_repeat
from magic_algebra.linear.lattices import short_forms
from magic_algebra.linear.spaces import forms_of

__all__ = ["shrunk"]

Values = Sequence[Rational]
_MOST_CELLS = 36
_MOST_TRIES = 300


def _steps(domain: Domain) -> Iterator[Values]:
    """Short whole differences between bodies that meet the equations: a basis, and its sums in pairs."""
    general = forms_of(domain) or {}
    whole = short_forms({cell: general[cell] - general[cell].constant for cell in domain.shape.cells()}).values()
    basis = [[sign * int(form.get(name, 0)) for form in whole] for name in variables_in(whole) for sign in (1, -1)]
    yield from basis
    yield from (list(map(add, first, second)) for first, second in combinations(basis, 2))


def _spread(values: Values) -> Rational:
    return len(values) * sum(x * x for x in values) - sum(values) ** 2


def _closer(values: Values, steps: Sequence[Values]) -> list[Values]:
    """The bodies one step away whose cells are closer together, the closest first."""
    spread, neighbours = _spread(values), (list(map(add, values, step)) for step in steps)
    return sorted((x for x in neighbours if _spread(x) < spread), key=_spread)


def shrunk(domain: Domain, values: Values, will_do: Callable[[Values], bool]) -> Values:
    """A body with cells closer together that will still do, as far as a few steps lead. It gains no repeats."""
    if domain.shape.size > _MOST_CELLS or max(values) - min(values) < domain.shape.size:
        return values
    steps, tries = list(_steps(domain)), count()
    while True:
        has_repeats = first_repeat(values) is not None
        neighbours = (x for x in _closer(values, steps) if has_repeats or first_repeat(x) is None)
        allowed = takewhile(lambda _: next(tries) < _MOST_TRIES, neighbours)
        if (smaller := next(filter(will_do, allowed), None)) is None:
            return values
        values = smaller
