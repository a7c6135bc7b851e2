"""The linear inequalities that follow from the conditions of a domain. They bound its cells, and prune a search.

``max``, ``min`` and ``abs`` are seen through: ``max(a) <= 9`` is one inequality for each cell.
"""

from collections.abc import Sequence
from functools import lru_cache, reduce
from typing import NamedTuple

from magic_algebra.core.forms import Form, Variable, ratio
from magic_algebra.language.domain import Domain
from magic_algebra.language.functions.relations import NOT
from magic_algebra.language.lowering import Algebra, InexpressibleError, lower_parts
from magic_algebra.language.terms import ANY_SIGN, NOT_ZERO, ZERO, Apply, Term
from magic_algebra.linear.inequalities import Bound

__all__ = ["Split", "split_conditions"]

_MOST_PIECES = 600


class _Extreme(NamedTuple):
    """The greatest of some forms if ``side`` is 1, and the least if it is -1."""

    forms: tuple[Form, ...]
    side: int = 1

    def is_on(self, side: int) -> bool:
        """A single form is both."""
        return self.side == side or len(self.forms) == 1

    @property
    def is_constant(self) -> bool:
        return len(self.forms) == 1 and self.forms[0].is_constant


class _Extremes(Algebra[_Extreme]):
    """Linear forms, and the greatest or the least of several."""

    def number(self, value: int) -> _Extreme:
        return _Extreme((Form.lift(value),))

    def variable(self, variable: Variable) -> _Extreme:
        return _Extreme((Form.of(variable),))

    def _sum(self, x: _Extreme, y: _Extreme) -> _Extreme:
        side = x.side if len(x.forms) > 1 else y.side
        if not y.is_on(side) or len(x.forms) * len(y.forms) > _MOST_PIECES:
            raise InexpressibleError
        return _Extreme(tuple(p + q for p in x.forms for q in y.forms), side)

    def _multiple(self, x: _Extreme, y: _Extreme) -> _Extreme:
        factor, other = (x, y) if x.is_constant else (y, x)
        if not factor.is_constant:
            raise InexpressibleError
        weight = factor.forms[0].constant
        return _Extreme(tuple(form * weight for form in other.forms), -other.side if weight < 0 else other.side)

    def total(self, addends: Sequence[_Extreme]) -> _Extreme:
        return reduce(self._sum, addends)

    def product(self, factors: Sequence[_Extreme]) -> _Extreme:
        return reduce(self._multiple, factors)

    def reciprocal(self, x: _Extreme) -> _Extreme:
        if not x.is_constant or not x.forms[0]:
            raise InexpressibleError
        return _Extreme((Form.lift(ratio(1, x.forms[0].constant)),))

    def larger(self, x: _Extreme, y: _Extreme) -> _Extreme:
        if not x.is_on(1) or not y.is_on(1):
            raise InexpressibleError
        return _Extreme(x.forms + y.forms)


class Split(NamedTuple):
    """Conditions as linear inequalities, and the ``rest``: those of them that say more than these do."""

    bounds: tuple[Bound, ...]
    rest: tuple[Term, ...]


def _split(formula: Term, domain: Domain) -> Split:
    untouched = Split((), (formula,))
    is_denied = isinstance(formula, Apply) and formula.function is NOT
    atom = formula.args[0] if isinstance(formula, Apply) and is_denied else formula
    if not isinstance(atom, Apply) or atom.function.signs is None:
        return untouched
    signs = ANY_SIGN - atom.function.signs if is_denied else atom.function.signs
    if signs == NOT_ZERO:
        return untouched
    try:
        parts = lower_parts(atom, _Extremes(domain))
    except InexpressibleError:
        return untouched
    if is_denied != atom.function.some and len(parts) != 1:  # one of the parts would do
        return untouched
    barred = [(part, side) for part in parts for side in NOT_ZERO - signs]
    usable = [(part, side) for part, side in barred if part.is_on(side)]
    bounds = tuple(Bound(-side * form, strict=not signs & ZERO) for part, side in usable for form in part.forms)
    return Split(bounds, () if len(usable) == len(barred) else (formula,))


@lru_cache(maxsize=8)
def split_conditions(domain: Domain) -> Split:
    """The ``where`` of a domain without a modulus, after ``with_linear_givens`` has taken its "and" apart.

    >>> from magic_algebra.core.shapes import Shape
    >>> from magic_algebra.formats.conditions import read_conditions
    >>> bounds, rest = split_conditions(read_conditions(where=["abs(Q) <= 2", "odd(S)"]).domain(Shape(3), ("magic",)))
    >>> [str(bound.form) for bound in bounds], rest
    (['2 - a[1,2]', 'a[1,2] + 2'], (<Term odd(S)>,))
    """
    splits = [_split(formula, domain) for formula in domain.where]
    bounds = dict.fromkeys(bound for split in splits for bound in split.bounds)
    return Split(tuple(bounds), tuple(formula for split in splits for formula in split.rest))
