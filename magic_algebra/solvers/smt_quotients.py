"""Division for z3, put off for as long as possible: x/y < 1 is linear once the sign of y is known."""

from collections import Counter
from collections.abc import Sequence

from magic_algebra.language.quotients import Quotient, Quotients
from magic_algebra.language.terms import POSITIVE
from magic_algebra.solvers.scaling import Scaled, Scaling
from magic_algebra.solvers.smt_script import Script, Value

__all__ = ["Late", "LateDivision"]

Late = Quotient[Scaled[Value]]


class LateDivision(Quotients[Scaled[Value]]):
    """Quotients that z3 divides out only where a function needs their value, as ``max`` does."""

    def __init__(self, script: Script, denominator: int) -> None:
        self.scaling = Scaling(script, denominator)
        super().__init__(self.scaling)
        self._script = script

    def reciprocal(self, x: Late) -> Late:
        if self._script.constant(x.top.top):
            return super().reciprocal(x)
        return Quotient(self.inner.product([self.inner.number(1), *x.bottom.elements()]), Counter([x.top]))

    def undivided(self, x: Late) -> Scaled[Value]:
        return self.inner.product([x.top, *map(self.inner.reciprocal, x.bottom.elements())])

    def _sign(self, x: Scaled[Value]) -> Scaled[Value]:
        """1 or -1, for a value that is not 0."""
        return self.inner.total([self.inner.times(2, self.inner.indicator(x, POSITIVE)), self.inner.number(-1)])

    def of_same_sign(self, x: Late) -> Scaled[Value]:
        return self.inner.product([x.top, *(self._sign(factor) for factor, times in x.bottom.items() if times % 2)])

    def every(self, truths: Sequence[Late]) -> Late:
        return Quotient(self.inner.every([truth.top for truth in truths]))

    def some(self, truths: Sequence[Late]) -> Late:
        return Quotient(self.inner.some([truth.top for truth in truths]))
