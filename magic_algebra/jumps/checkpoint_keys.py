"""The names under which a checkpoint keeps a census.

These texts are frozen: stored checkpoints are matched against them byte for byte. So they use no wording, and no
name that the code is free to change. If the parts of a sum ever change their meaning, raise the 1 in ``subspaces/1``.
"""

from collections.abc import Iterable

from magic_algebra.core.kinds import Kinds, Rule
from magic_algebra.core.shapes import Shape
from magic_algebra.jumps.weights import Weighing

__all__ = ["job_key", "task_key"]

_RULE_KEYS = {
    Rule.AXES: "AXES",
    Rule.DIAGONALS: "DIAGONALS",
    Rule.MIRROR: "MIRROR",
    Rule.BROKEN_DIAGONALS: "BROKEN_DIAGONALS",
    Rule.SLICE_DIAGONALS: "SLICE_DIAGONALS",
    Rule.BROKEN_SLICE_DIAGONALS: "BROKEN_SLICE_DIAGONALS",
    Rule.BLOCKS: "BLOCKS",
    Rule.HALF_DIAGONALS: "HALF_DIAGONALS",
}


def job_key(shapes: Iterable[Shape], kinds: Kinds) -> str:
    """The frozen name of a table of counts, which ties a checkpoint file to it."""
    sizes = " ".join(f"{shape.order}^{shape.dim}" for shape in shapes)
    return f"jumps count: {' '.join(kinds)} {sizes}"


def task_key(weighing: Weighing, parts_by_layer: Iterable[int]) -> str:
    """The frozen name of one sum over subspaces, with its split into parts."""
    rules = "+".join(sorted(_RULE_KEYS[rule] for rule in weighing.rules))
    split = "+".join(map(str, parts_by_layer))
    return f"subspaces/1 {weighing.p}^{weighing.k} d={weighing.dim} {rules} bodies={weighing.bodies} /{split}"
