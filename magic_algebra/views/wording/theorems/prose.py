"""What the written proofs share."""

from collections.abc import Iterable

from magic_algebra.core.facts import Step, written
from magic_algebra.core.shapes import Shape

__all__ = ["label", "prose", "shape_pairs"]


def label(name: str) -> str:
    """A theorem as a sentence calls it: "Lemma 2" for lemma-2, and any other by its name."""
    return name.replace("-", " ").capitalize() if name[-1].isdigit() else name


def prose(*steps: str | Step) -> tuple[Step, ...]:
    """The steps of a written proof. One that has no figure is given as its text."""
    return tuple(written(step) if isinstance(step, str) else step for step in steps)


def shape_pairs(shapes: Iterable[Shape]) -> str:
    """Such as "(order, dimension) = (3, 2), (5, 3)"."""
    return "(order, dimension) = " + ", ".join(f"({shape.order}, {shape.dim})" for shape in shapes)
