"""Exact Gauss-Jordan elimination on linear forms, done by sympy's sparse matrices.

With a prime ``modulus`` the same is done on its residues, and each weight that comes out lies in 0..modulus - 1.
"""

from collections.abc import Iterable, Sequence

from magic_algebra.core.forms import ONE, Form, Rational, Variable, ratio
from magic_algebra.core.kinds import Equation, Kinds, equations, require_small_system
from magic_algebra.core.moduli import reduced
from magic_algebra.core.shapes import Shape

__all__ = ["Row", "eliminate", "reduce_rows", "system"]

Row = dict[int, Rational]


def system(shape: Shape, kinds: Kinds) -> tuple[Equation, ...]:
    """The equations of the kinds, refused if eliminating them is past the limits."""
    require_small_system(shape, kinds)
    return equations(shape, kinds)


def reduce_rows(rows: Iterable[Row], width: int, modulus: int | None = None) -> dict[int, Row]:
    """The reduced row echelon form: for each pivot column, the rest of its row."""
    from sympy import GF, QQ
    from sympy.polys.matrices import DomainMatrix

    field = QQ if modulus is None else GF(modulus, symmetric=False)

    def element(x: Rational) -> object:
        return QQ(x.numerator, x.denominator) if modulus is None else field(reduced(x, modulus))

    elements = ({j: y for j, x in row.items() if (y := element(x))} for row in rows)
    entries = [row for row in elements if row]
    matrix, pivots = DomainMatrix(dict(enumerate(entries)), (len(entries), width), field).rref(method="GJ")
    echelon = matrix.to_dod()
    return {
        pivot: {
            j: ratio(int(x.numerator), int(x.denominator)) if modulus is None else int(x)
            for j, x in sorted(echelon[i].items())
            if j != pivot
        }
        for i, pivot in enumerate(pivots)
    }


def eliminate(forms: Iterable[Form], order: Sequence[Variable], modulus: int | None = None) -> dict[Variable, Form]:
    """Solve ``form = 0`` for the variables that come earliest in ``order``, each in terms of later ones.

    ``ONE`` is among the keys exactly when the equations contradict each other.

    >>> eliminate([Form.of("x", "y") - 3], ["x", "y"])
    {'x': <Form 3 - y>}
    >>> eliminate([Form.of("x", "y") - 3], ["x", "y"], modulus=3)
    {'x': <Form 2*y>}
    """
    variables = [*order, ONE]
    column = {variable: j for j, variable in enumerate(variables)}
    rows = ({column[v]: w for v, w in form.items()} for form in forms)
    return {
        variables[j]: Form((variables[k], reduced(-x, modulus)) for k, x in row.items())
        for j, row in reduce_rows(rows, len(variables), modulus).items()
    }
