"""Members of a family of bodies, to try out."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import count, repeat
from random import Random

from magic_algebra.core.clock import Deadline
from magic_algebra.core.forms import Form, Rational, Variable, ratio, variables_in
from magic_algebra.linear.lattices import short_forms, whole_members

__all__ = ["samples"]

_ROUNDS = 40
_MOST_SHORTENED = 100


def _spreads(cells: int) -> Iterator[int]:
    """Ever wider ranges for the parameters, up to one in which so many cells are unlikely to repeat a value."""
    for k in count():
        spread = int(1.3**k)
        if k >= _ROUNDS and spread > 8 * cells**2:
            return
        yield from repeat(spread, max(1, 200 // cells))


def _whole(cells: Sequence[Form]) -> Sequence[Form]:
    """The whole members, if there are any. Small parameters give small cells, unless the body is large."""
    change = whole_members(cells, variables_in(cells))
    if change is None or len(cells) > _MOST_SHORTENED:
        return [form.substitute(change or {}) for form in cells]
    return list(short_forms(dict(enumerate(cells))).values())


def samples(cells: Sequence[Form], near: Mapping[Variable, Rational], deadline: Deadline) -> Iterator[list[Rational]]:
    """The same values in every run: whole numbers of growing size, some ``near`` a point, and fractions last."""
    random, names = Random(0), variables_in(cells)
    whole = _whole(cells)

    def at(forms: Sequence[Form], values: dict[Variable, Rational]) -> list[Rational]:
        deadline.check()
        return [ratio(form.at(values)) for form in forms]

    for spread in _spreads(len(cells)):
        yield at(whole, {v: random.randint(-spread, spread) for v in names})
        if near:
            yield at(cells, {v: round(near.get(v, 0)) + random.randint(-spread, spread) for v in names})
    yield at(cells, {v: near.get(v, 0) for v in names})
    for k in range(1, _ROUNDS):
        yield at(cells, {v: round(near.get(v, 0)) + random.randint(-k, k) for v in names})
    for k in range(1, _ROUNDS):
        yield at(cells, {v: near.get(v, 0) + Fraction(random.randint(-9, 9), 1 + k + k**4 // 99) for v in names})
