"""Whether a polynomial identity holds among cells that are expressions, without multiplying out more than needed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from magic_algebra.core.bodies import Array, Body
from magic_algebra.core.forms import ratio
from magic_algebra.core.values import at_one_point, is_zero
from magic_algebra.linear.elimination import Row, reduce_rows

if TYPE_CHECKING:
    from sympy import Expr
    from sympy.polys.rings import PolyElement

__all__ = ["holds_identically", "vanishes"]


def vanishes(polynomial: PolyElement) -> bool:
    """Is a polynomial zero, once roots and denominators among its variables have their meaning again?"""
    return not polynomial or is_zero(polynomial.as_expr())


def _in_new_letters(values: Sequence[Expr]) -> list[Expr]:
    """A new letter for each value that is no linear combination of those before it, and the others in terms of them."""
    from sympy import Dummy, S

    weights: dict[Expr, Row] = {}
    for column, value in enumerate(values):
        for monomial, weight in value.as_coefficients_dict().items():
            if weight:
                weights.setdefault(monomial, {})[column] = ratio(int(weight.p), int(weight.q))
    renamed = [S.Zero] * len(values)
    for pivot, rest in reduce_rows(weights.values(), len(values)).items():
        letter = Dummy()
        for column, weight in {pivot: 1, **rest}.items():
            renamed[column] += letter * weight
    return renamed


@lru_cache(maxsize=3)
def _polynomials(body: Body, rewrite: Callable[[list[Expr]], list[Expr]]) -> Array:
    """The cells, rewritten, as sympy's sparse polynomials."""
    from sympy import Dummy, S, sring

    values = [S.One * value for value in body.values()]
    different = list(dict.fromkeys(values))
    _, (*polynomials, _) = sring([*rewrite(different), Dummy()], field=True)  # a ring needs some variable
    written, cells = dict(zip(different, polynomials, strict=True)), np.empty(len(values), object)
    for index, value in enumerate(values):
        cells[index] = written[value]
    return cells.reshape((body.order,) * body.dim)


def holds_identically(body: Body, test: Callable[[Array], bool]) -> bool:
    """Does a test, which asks only whether polynomials in the cells vanish, pass whatever the letters stand for?

    Failing at one point settles that it does not. Passing with new letters for whole cells settles that it does.
    Only what is left is multiplied out.
    """
    if not test(_polynomials(body, at_one_point)):
        return False
    return test(_polynomials(body, _in_new_letters)) or test(_polynomials(body, list))
