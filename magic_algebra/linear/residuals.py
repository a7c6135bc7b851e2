"""Which cells follow from which: whole-number vectors reduced by the cells chosen so far.

With a prime ``modulus``, the same is done on its residues.
"""

from collections.abc import Mapping, Sequence
from math import gcd

from magic_algebra.core.forms import Form, variables_in, whole

__all__ = ["Residuals", "choose", "parallel_groups", "residuals_of"]

Residuals = dict[int, tuple[int, ...]]


def _direction(vector: Sequence[int], modulus: int | None) -> tuple[int, ...]:
    if modulus is not None:
        inverse = pow(next(x for x in vector if x % modulus), -1, modulus)
        return tuple(x * inverse % modulus for x in vector)
    common = gcd(*vector)
    if next(x for x in vector if x) < 0:
        common = -common
    return tuple(vector) if common == 1 else tuple(x // common for x in vector)


def residuals_of(forms: Sequence[Form], modulus: int | None = None) -> Residuals:
    """The direction of each form that varies, by its place in the list."""
    names = variables_in(forms)
    vectors = {place: whole(form.get(v, 0) for v in names) for place, form in enumerate(forms) if not form.is_constant}
    return {place: _direction(vector, modulus) for place, vector in vectors.items()}


def choose(residuals: Mapping[int, tuple[int, ...]], chosen: tuple[int, ...], modulus: int | None = None) -> Residuals:
    """What is left open once the value in a direction is chosen. What follows from it drops out."""
    axis = next(i for i, x in enumerate(chosen) if x)
    left: Residuals = {}
    for place, vector in residuals.items():
        if not vector[axis]:
            left[place] = vector
        elif vector != chosen:
            rest = [x * chosen[axis] - y * vector[axis] for x, y in zip(vector, chosen, strict=True)]
            left[place] = _direction(rest, modulus)
    return left


def parallel_groups(residuals: Mapping[int, tuple[int, ...]]) -> dict[tuple[int, ...], list[int]]:
    """The open places grouped so that choosing one of a group fixes the others."""
    groups: dict[tuple[int, ...], list[int]] = {}
    for place, vector in residuals.items():
        groups.setdefault(vector, []).append(place)
    return groups
