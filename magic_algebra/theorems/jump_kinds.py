"""Jumps for each kind: the criterion, and the sizes that have any. Here the instances of their proofs are checked."""

from collections.abc import Iterator, Sequence
from itertools import product

from magic_algebra.core.kinds import KINDS, Rule
from magic_algebra.core.shapes import Cell, Shape
from magic_algebra.jumps.criterion import broken_rule, model_row, period, why_no_jumps
from magic_algebra.jumps.modular import Vector, prime_powers
from magic_algebra.jumps.point_symmetry import lopsided_recipe
from magic_algebra.theorems import jump_facts as facts
from magic_algebra.theorems.jump_trials import JUMP_KINDS, ROW_WALKS, Trial, common_factor, row_trials, rows_of_units
from magic_algebra.theorems.results import Derivation, argued, confirm

__all__ = ["existence", "kind_symmetry", "kinds", "slice_diagonals"]

# These reach past 2^d in every dimension that is tried.
_ROWS = facts.RowRange(orders=range(3, 18, 2), dims=range(2, 5))


def _suits(row: Vector, n: int, kind: str) -> bool:
    """Are the signed sums units for all lines of the kind, but for the diagonals through the centre?"""
    return all(common_factor(row, n, rule) == 1 for rule in KINDS[kind] - {Rule.DIAGONALS})


def _period(row: Vector, n: int, kind: str) -> int:
    if kind == "semimagic":
        return 1
    return n if kind == "associative" else common_factor(row, n, Rule.DIAGONALS)


def slice_diagonals() -> Derivation:
    """The slice diagonals are magic exactly when the partial signed sums are units, and then so are the broken ones."""
    for trial in row_trials():
        n = trial.shape.order
        are_units = all(common_factor(tuple(row), n, Rule.SLICE_DIAGONALS) == 1 for row in trial.rows)
        due = trial.shape.size if are_units else 0
        trial.confirm(len(trial.starts(Rule.SLICE_DIAGONALS)) == due, "slice diagonals")
        trial.confirm(len(trial.starts(Rule.BROKEN_SLICE_DIAGONALS)) == due, "broken slice diagonals")
    return argued(facts.SliceDiagonals(), ROW_WALKS)


def _starts_by_theorem(trial: Trial, kind: str) -> set[Cell]:
    n, rows = trial.shape.order, list(map(tuple, trial.rows))
    if not all(_suits(row, n, kind) for row in rows):
        return set()
    return trial.starts_with_offsets([_period(row, n, kind) for row in rows])


def _rows_tried() -> Iterator[tuple[Shape, str, Sequence[Vector]]]:
    """Each shape and kind of the range, with the rows that suit it."""
    for n, d, kind in product(_ROWS.orders, _ROWS.dims, JUMP_KINDS):
        shape = Shape(n, d)
        yield shape, kind, [row for row in rows_of_units(shape) if _suits(row, n, kind)]


def kinds() -> Derivation:
    """A body is of a kind exactly when each row of A suits it, and the row's period divides the centre's offset."""
    for trial, kind in product(row_trials(), JUMP_KINDS):
        trial.confirm(trial.starts_for(kind) == _starts_by_theorem(trial, kind), f"the {kind} starts")
    for shape, kind, suited in _rows_tried():
        n, rules = shape.order, KINDS[kind]
        accepted = [row for row in rows_of_units(shape) if not broken_rule(row, n, rules)]
        confirm(accepted == suited, f"the {kind} rows of a {shape}")
        confirm(all(period(row, n, rules) == _period(row, n, kind) for row in suited), f"the periods of a {shape}")
    return argued(facts.KindCriterion(), ROW_WALKS, _ROWS)


def _exists_by_theorem(shape: Shape, kind: str) -> bool:
    d, least_prime = shape.dim, prime_powers(shape.order)[0][0]
    bounds: dict[str, int] = {"pandiagonal": d + 2, "perfect": 2**d - 1, "nasik": 2**d + 1}
    return least_prime >= bounds.get(kind, 3)


def existence() -> Derivation:
    """Whether any jumps give a kind depends on the dimension and on the least prime of the order alone."""
    for shape, kind in product(ROW_WALKS.shapes, JUMP_KINDS):
        walked = any(trial.starts_for(kind) for trial in row_trials() if trial.shape == shape)
        confirm(walked == _exists_by_theorem(shape, kind), f"the walks for a {kind} {shape}")
    for shape, kind, suited in _rows_tried():
        exists, rules = _exists_by_theorem(shape, kind), KINDS[kind]
        confirm(bool(suited) == exists, f"the rows for a {kind} {shape}")
        confirm((why_no_jumps(shape, rules) is None) == exists, f"the obstacle to a {kind} {shape}")
        confirm(_suits(model_row(shape.dim, rules), shape.order, kind) == exists, f"the model row of a {kind} {shape}")
    return argued(facts.Existence(), ROW_WALKS, _ROWS)


def _all_symmetric_by_theorem(shape: Shape, kind: str) -> bool:
    n, d = shape.order, shape.dim
    if kind == "magic":
        return all(d >= p**k - 1 for p, k in prime_powers(n))
    if kind == "perfect":
        return bool(n == 2**d - 1)
    return kind == "associative"


def kind_symmetry() -> Derivation:
    """For each kind, the sizes at which the highest number of every jump body lies opposite 1."""
    for shape, kind in product(ROW_WALKS.shapes, JUMP_KINDS):
        valid = [trial for trial in row_trials() if trial.shape == shape and trial.starts_for(kind)]
        if valid:
            walked = all(trial.is_symmetric_from(start) for trial in valid for start in trial.starts_for(kind))
            confirm(walked == _all_symmetric_by_theorem(shape, kind), f"the walks for a {kind} {shape}")
    for shape, kind, suited in _rows_tried():
        if suited:
            n, always = shape.order, _all_symmetric_by_theorem(shape, kind)
            confirm(all(_period(row, n, kind) == n for row in suited) == always, f"the rows for a {kind} {shape}")
            confirm((lopsided_recipe(shape, KINDS[kind]) is None) == always, f"a lopsided {kind} {shape}")
    return argued(facts.KindSymmetry(), ROW_WALKS, _ROWS)
