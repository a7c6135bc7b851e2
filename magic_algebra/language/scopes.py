"""Where a text is read, and what it takes for a function to have a meaning there."""

from collections.abc import Container
from dataclasses import dataclass

from magic_algebra.core.errors import InputError
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import constant
from magic_algebra.language.terms import Term

__all__ = ["MeaningError", "OneShapeError", "Scope"]


class MeaningError(InputError):
    """A function has no meaning here. ``argument`` is the place of the one at fault, if one is."""

    def __init__(self, message: str, argument: int | None = None) -> None:
        super().__init__(message)
        self.argument = argument


class OneShapeError(MeaningError):
    """The claim is written for one shape, and was put to another. A range must not skip that shape."""


@dataclass(frozen=True)
class Scope:
    """A claim is read on a domain alone. What is asked of a puzzle may hold its ``letters`` and ``roots`` too.

    A cell of a grid ``is_value``: it speaks of no body, and every letter in it is the user's.
    A statement that ``quantifies`` may name further bodies and parameters.
    """

    domain: Domain
    letters: Container[str] = ()
    roots: bool = False
    is_value: bool = False
    quantifies: bool = False

    def require_whole(
        self, term: Term, argument: int, what: str, low: int | None = None, high: int | None = None
    ) -> int:
        """The value of an argument that must be a fixed whole number, perhaps within bounds."""
        value = constant(term, self.domain)
        if value is not None and value.denominator == 1:
            is_too_low = low is not None and value < low
            is_too_high = high is not None and value > high
            if not is_too_low and not is_too_high:
                return int(value)
        span = "" if low is None else f" from {low} up" if high is None else f" from {low} to {high}"
        raise MeaningError(f"{what} must be a fixed whole number{span}", argument)

    def require_square(self, name: str) -> None:
        """Refuse a function of matrices in any other dimension."""
        if self.domain.shape.dim != 2:
            raise MeaningError(f"{name} has a meaning for squares only")
