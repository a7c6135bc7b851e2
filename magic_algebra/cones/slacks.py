"""How far bodies are inside each inequality of a cone. One body fits into another if it has no more slack anywhere."""

from collections.abc import Iterable, Sequence

import numpy as np

from magic_algebra.cones.cone import Cone
from magic_algebra.core.bodies import Array
from magic_algebra.core.forms import SUM, Form, Variable
from magic_algebra.core.shapes import Shape
from magic_algebra.search.wholes import Wholes

__all__ = ["Rows", "line_sums_of", "slacks_of", "values_of"]

Rows = Sequence[Sequence[object]] | Array  # the whole cells of some bodies, in reading order


def line_sums_of(shape: Shape, cells: Array) -> Array:
    """That of each row of cells."""
    return np.asarray(cells[:, : shape.order].sum(axis=1))


def values_of(forms: Iterable[Form], shape: Shape, bodies: Rows) -> Array:
    """A row for each body, with a column for each form. Each form is scaled to whole weights."""
    cells = np.array(bodies, object).reshape(-1, shape.size)
    known: dict[Variable, Array] = dict(zip(shape.cells(), cells.T, strict=True))
    known[SUM] = line_sums_of(shape, cells)
    columns = [np.zeros(len(cells), object) + form.primitive().at(known) for form in forms]
    return Wholes.of(np.array(columns, object).T).values


def slacks_of(cone: Cone, bodies: Rows) -> Array:
    """A row for each body, with a column for each of the ``bounds``. One that has no cell in it gives 0."""
    return values_of((bound.form - bound.form.constant for bound in cone.bounds), cone.domain.shape, bodies)
