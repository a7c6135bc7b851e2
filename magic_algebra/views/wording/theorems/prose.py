"""What the written proofs share."""

from magic_algebra.core.facts import Step, written

__all__ = ["label", "prose"]


def label(name: str) -> str:
    """A theorem as a sentence calls it: "Lemma 2" for lemma-2, and any other by its name."""
    return name.replace("-", " ").capitalize() if name[-1].isdigit() else name


def prose(*steps: str | Step) -> tuple[Step, ...]:
    """The steps of a written proof. One that has no figure is given as its text."""
    return tuple(written(step) if isinstance(step, str) else step for step in steps)
