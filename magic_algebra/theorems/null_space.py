"""The cross-check of the theorems on 3x3 squares: sympy solves the line equations, with none of their steps."""

from collections.abc import Sequence
from functools import cache

import sympy

from magic_algebra.checker.certificates import Certificate
from magic_algebra.core.forms import Variable, variables_of, whole
from magic_algebra.core.shapes import SQUARE
from magic_algebra.core.values import exact
from magic_algebra.theorems.facts import HoldsOnNullSpace
from magic_algebra.theorems.results import confirm
from magic_algebra.theorems.statements import MAGIC_3X3

__all__ = ["confirmed_on_null_space", "null_space"]


@cache
def null_space() -> tuple[dict[Variable, int], ...]:
    """sympy's basis of the solutions, as whole values for the cells and S."""
    variables = variables_of(SQUARE)
    matrix = sympy.Matrix([[line.form.get(v, 0) for v in variables] for line in MAGIC_3X3.equations])
    return tuple(dict(zip(variables, whole(map(exact, vector)), strict=True)) for vector in matrix.nullspace())


def confirmed_on_null_space(certificates: Sequence[Certificate]) -> HoldsOnNullSpace:
    """Each identity must hold for each of these solutions, and so for all."""
    for certificate in certificates:
        holds = all(certificate.identity.at(solution) == 0 for solution in null_space())
        confirm(holds, f"{certificate.identity} on the null space")
    return HoldsOnNullSpace(len(certificates), len(MAGIC_3X3.equations))
