"""The bound up to which a count on positive whole numbers runs, if it is kept in a checkpoint.

A checkpoint names its job by the set of numbers. So this bound is frozen, though a lower one would do.
"""

from magic_algebra.core.clock import Deadline
from magic_algebra.core.forms import Form, Rational
from magic_algebra.linear.inequalities import Bound, settle

__all__ = ["sum_bound"]


def sum_bound(cells: list[Form], line_sum: Form, deadline: Deadline) -> Rational | None:
    """A line sum that positive cells cannot exceed; None if they can exceed any."""
    if line_sum.is_constant:
        return line_sum.constant
    no_cell_falls = [Bound(form - form.constant, strict=False) for form in cells]
    sum_grows = Bound(line_sum - line_sum.constant, strict=True)
    if settle([*no_cell_falls, sum_grows], deadline).point is not None:
        return None
    no_cell_negative = [Bound(form, strict=False) for form in cells]
    bound: Rational = 1
    while True:
        point = settle([*no_cell_negative, Bound(line_sum - bound, strict=True)], deadline).point
        if point is None:
            return bound
        bound = 2 * line_sum.at(point)
