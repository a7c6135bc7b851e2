"""Jump bodies to put a claim to. Each is a recipe, whose body is built only if it is needed."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from random import Random

from magic_algebra.core import limits
from magic_algebra.core.errors import LimitError
from magic_algebra.core.forms import Rational, variables_in
from magic_algebra.core.kinds import KINDS, rules_of
from magic_algebra.core.shapes import Cell
from magic_algebra.core.sums import is_kind, is_normal
from magic_algebra.jumps.criterion import period
from magic_algebra.jumps.recipes import Moves, Recipe
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject

__all__ = ["JumpBody", "all_jump_bodies", "sampled_jump_bodies"]

_FIRST_BODIES = 20
_SAMPLES = 200


class JumpBody(Subject):
    """The body that a recipe writes. One that is too large to build is judged by the criterion for its moves."""

    def __init__(self, domain: Domain, recipe: Recipe) -> None:
        super().__init__(domain)
        self.recipe = recipe

    @property
    def is_large(self) -> bool:
        """Is it too large to build?"""
        return self.shape.size > limits.JUMP_CELLS.most

    @cached_property
    def _built(self) -> Sequence[Rational]:
        limits.JUMP_CELLS.require(self.shape.size, "This claim needs every cell of the body")
        return self.recipe.body().values()

    @property
    def values(self) -> Sequence[Rational]:
        return self._built

    def at(self, cell: Cell) -> Rational:
        return self.recipe.value_at(cell)

    def position(self, number: int) -> Cell:
        return self.recipe.cell_of(number)

    def moves(self, notation: str) -> Sequence[Sequence[int]]:
        return self.recipe.moves.step if notation == "step" else self.recipe.moves.block

    def has(self, name: str) -> bool | None:
        from magic_algebra.jumps.checking import is_jump_kind

        return is_jump_kind(self.recipe, name) if name in KINDS and self.is_large else super().has(name)

    def meets_conditions(self) -> bool:
        for form in self.domain.givens:
            point = {v: self.at(v) if isinstance(v, tuple) else self.shape.magic_constant for v in variables_in([form])}
            if form.at(point):
                return False
        return super().meets_conditions()

    def belongs(self) -> bool:
        from magic_algebra.jumps.checking import is_jump_kind

        if self.recipe.shape != self.shape or not self.meets_conditions():
            return False
        if self.is_large:
            return is_jump_kind(self.recipe, *self.domain.kinds)
        body = self.recipe.body()
        return is_kind(body, *self.domain.kinds) and is_normal(body)


def _periods(moves: Moves, domain: Domain) -> list[int]:
    return [period(tuple(row), domain.shape.order, rules_of(domain.kinds)) for row in moves.digit_rows or ()]


def all_jump_bodies(domain: Domain) -> Iterator[JumpBody]:
    """Each valid combination, from each start that works."""
    from magic_algebra.jumps.checking import working_starts
    from magic_algebra.jumps.listing import list_jumps

    for moves, _, _ in list_jumps(domain.shape.order, domain.shape.dim, domain.kinds):
        for start in working_starts(moves, _periods(moves, domain)):
            yield JumpBody(domain, Recipe(moves, start))


def sampled_jump_bodies(domain: Domain) -> Iterator[JumpBody]:
    """The first few, then some at random."""
    from magic_algebra.jumps.listing import list_jumps

    shape, random = domain.shape, Random(0)
    yield from islice(all_jump_bodies(domain), _FIRST_BODIES)
    try:
        for moves, _, _ in list_jumps(shape.order, shape.dim, domain.kinds, sample=_SAMPLES, seed=0):
            offsets = [step * random.randrange(shape.order // step) for step in _periods(moves, domain)]
            yield JumpBody(domain, Recipe(moves, moves.start_for(offsets)))
    except LimitError:  # too rare to sample, or too many signed sums
        return
