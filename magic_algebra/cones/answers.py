"""What a formula and a list of generators have in common."""

from dataclasses import dataclass, field

from magic_algebra.cones.cone import Cone
from magic_algebra.core.drawn import Drawn
from magic_algebra.core.reasons import Evidence
from magic_algebra.language.domain import Domain

__all__ = ["ConeAnswer"]


@dataclass(frozen=True, repr=False)
class ConeAnswer(Drawn):
    """An answer about a cone. Our own search agrees with it at the line sums that were ``compared``."""

    cone: Cone
    compared: tuple[int, ...] = field(default=(), kw_only=True)

    @property
    def domain(self) -> Domain:
        """The bodies, of any line sum."""
        return self.cone.domain

    @property
    def reason(self) -> str | None:
        """Why there is no body at all, or None."""
        return str(self.cone.obstacle) if self.cone.obstacle else None

    @property
    def evidence(self) -> Evidence | None:
        """Normaliz gives no certificate. None where it was not needed."""
        return None if self.cone.is_trivial else "solver"
