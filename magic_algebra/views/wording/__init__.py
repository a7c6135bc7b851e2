"""The sentences and pictures for facts.

The facts of each package are worded by the module of the same name here. It registers a function with ``words`` for
each class, and one with ``figures`` where there is something to draw. It is loaded when its first fact is shown.
"""

from functools import cache, singledispatch
from importlib import import_module

from magic_algebra.core.facts import Argument, Fact, Step
from magic_algebra.core.reasons import Figure

__all__ = ["figures", "figures_for", "proof", "proof_for", "remarks_for", "remarks_on", "words", "words_for"]


@singledispatch
def words(fact: Fact) -> str:
    """The registry of sentences."""
    raise TypeError(f"{type(fact).__name__} has no wording")


@singledispatch
def figures(fact: Fact) -> tuple[Figure, ...]:
    """The registry of pictures."""
    return ()


@singledispatch
def proof(argument: Argument) -> tuple[Step, ...]:
    """The registry of written proofs."""
    raise TypeError(f"{type(argument).__name__} has no written proof")


@singledispatch
def remarks_on(argument: Argument) -> tuple[Step, ...]:
    """The registry of what follows a written proof."""
    return ()


@cache
def _load_wording(module: str) -> None:
    package = module.split(".")[-2]
    import_module(f"{__name__}.{package}")


def words_for(fact: Fact) -> str:
    """The fact in words."""
    _load_wording(type(fact).__module__)
    return words(fact)


def figures_for(fact: Fact) -> tuple[Figure, ...]:
    """The grids that show the fact."""
    _load_wording(type(fact).__module__)
    return figures(fact)


def proof_for(argument: Argument) -> tuple[Step, ...]:
    """The steps of its written proof."""
    _load_wording(type(argument).__module__)
    return proof(argument)


def remarks_for(argument: Argument) -> tuple[Step, ...]:
    """The examples and asides after that proof."""
    _load_wording(type(argument).__module__)
    return remarks_on(argument)
