"""Where the candidates for a finite domain come from: a search on a set of numbers, or elimination mod a prime.

A candidate meets the lines and the givens. It is a row of places among the ``numbers`` of its source.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np

from magic_algebra.core import limits
from magic_algebra.core.bodies import Array
from magic_algebra.core.clock import Deadline
from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import Form, Rational
from magic_algebra.core.kinds import describe
from magic_algebra.jobs.runner import Effort, Runner
from magic_algebra.language.domain import Domain
from magic_algebra.language.terms import Term
from magic_algebra.linear.residues import count_residues, residue_batches
from magic_algebra.search.backtracking import Backtracking
from magic_algebra.search.counts import Count, count_at_once
from magic_algebra.search.enumeration import count_solutions, rechecked, require_reach, stretches
from magic_algebra.search.facts import ClashingGivens, TooFewNumbers
from magic_algebra.search.inequalities import split_conditions
from magic_algebra.search.keys import count_job, residues_job
from magic_algebra.search.plans import make_plan
from magic_algebra.search.problems import Problem

__all__ = ["Residues", "Search", "Source", "source_of"]

_RESIDUES_A_PART = 50_000
_MOST_PARTS = 100_000
_SECONDS_A_RESIDUE_CELL = 3e-8
_BEYOND_COUNTING = 10**200


@dataclass(frozen=True)
class Search:
    """The solutions of a problem. They meet its linear inequalities too."""

    domain: Domain
    method = "backtracking"

    @cached_property
    def problem(self) -> Problem:
        """The domain as the engines see it."""
        return Problem(self.domain)

    @cached_property
    def engine(self) -> Backtracking:
        """The search, where there is no obstacle."""
        return Backtracking(make_plan(self.problem))

    @property
    def numbers(self) -> Sequence[Rational]:
        """The number at each place."""
        return self.problem.numbers

    @property
    def rest(self) -> tuple[Term, ...]:
        """The conditions that a candidate may yet fail."""
        return split_conditions(self.domain).rest

    @property
    def is_exact(self) -> bool:
        """Does ``count`` see to all conditions?"""
        return not self.rest

    @property
    def obstacle(self) -> Fact | None:
        """Why there is no candidate, where that is plain."""
        return self.problem.obstacle

    @property
    def job(self) -> str:
        """What a checkpoint calls a count of the domain."""
        return count_job(self.problem)

    @property
    def key(self) -> str:
        """Names its split into parts."""
        return self.engine.key

    @property
    def parts(self) -> int:
        """The number of parts."""
        return self.engine.parts

    @property
    def seconds(self) -> float:
        """A rough estimate for going through all candidates on one core."""
        return self.engine.sampled_seconds

    def require_reach(self, force: bool, advice: str = "", seconds_a_body: float = 0) -> None:
        """Refuse to go through all candidates where that is hopeless."""
        require_reach(self.problem, force, advice, seconds_a_body)

    def values(self, places: Array) -> Array:
        """The numbers at these places."""
        return self.problem.values(places)

    def stream(self, deadline: Deadline, threads: int) -> Iterator[Array]:
        """All candidates in a reproducible order. Each array comes quickly, and may be empty."""
        return stretches(self.problem, deadline, threads=threads)

    def part(self, number: int) -> Iterator[Array]:
        """The same for one part."""
        engine = self.engine
        for batch in engine.batches(engine.prefix(number)):
            yield engine.plan.images(rechecked(self.problem, batch.places))

    def count(self, effort: Effort) -> Count:
        """How many candidates there are, without a look at each."""
        return count_solutions(self.problem, effort)


@dataclass(frozen=True)
class Residues:
    """The same mod a prime, where each residue is its own place. A part fixes the first few cells."""

    domain: Domain
    prime: int
    method = "elimination and a test of each body"

    @cached_property
    def _size(self) -> int:
        return count_residues(self.domain)

    @cached_property
    def _fixed_cells(self) -> int:
        cells = 0
        while self.prime ** (cells + 1) <= min(self._size // _RESIDUES_A_PART, _MOST_PARTS):
            cells += 1
        return cells

    @property
    def numbers(self) -> Sequence[Rational]:
        return range(self.prime)

    @property
    def rest(self) -> tuple[Term, ...]:
        return self.domain.where

    @property
    def is_exact(self) -> bool:
        return not self.rest and not self.domain.distinct

    @property
    def obstacle(self) -> Fact | None:
        if self.domain.distinct and self.prime < self.domain.shape.size:
            return TooFewNumbers(self.domain.shape, self.prime)
        return None if self._size else ClashingGivens(None)

    @property
    def job(self) -> str:
        return residues_job(self.domain)

    @property
    def key(self) -> str:
        return f"residues/1 {self._fixed_cells}"

    @property
    def parts(self) -> int:
        return int(self.prime**self._fixed_cells)

    @property
    def seconds(self) -> float:
        return min(self._size, _BEYOND_COUNTING) * self.domain.shape.size * _SECONDS_A_RESIDUE_CELL

    def require_reach(self, force: bool, advice: str = "", seconds_a_body: float = 0) -> None:
        if not self.obstacle:
            job = f"going through all {describe(self.domain.shape, self.domain.kinds)} mod {self.prime}"
            seconds = self.seconds + min(self._size, _BEYOND_COUNTING) * seconds_a_body
            limits.require_patience(job, seconds, force, advice)

    def values(self, places: Array) -> Array:
        return places

    def _candidates(self, domain: Domain) -> Iterator[Array]:
        for values in residue_batches(domain):
            places = values.astype(np.int64)
            yield places[(np.diff(np.sort(places)) != 0).all(axis=1)] if domain.distinct else places

    def stream(self, deadline: Deadline, _threads: int) -> Iterator[Array]:
        for places in () if self.obstacle else self._candidates(self.domain):
            yield places
            deadline.check()

    def part(self, number: int) -> Iterator[Array]:
        digits = [number // self.prime**cell % self.prime for cell in range(self._fixed_cells)]
        fixed = (Form.of(self.domain.shape.cell(cell)) - digit for cell, digit in enumerate(digits))
        return self._candidates(replace(self.domain, givens=(*self.domain.givens, *fixed)))

    def count(self, effort: Effort) -> Count:
        deadline = Deadline(effort.timeout)
        with Runner(self.job, effort, deadline):  # there is nothing to keep or share, but a bad file or address is told
            return count_at_once(self.domain, deadline.run(lambda: self._size), "elimination")


Source: TypeAlias = Search | Residues


def source_of(domain: Domain) -> Source:
    """The source for a domain with a set of numbers or a modulus, after ``with_linear_givens``."""
    return Search(domain) if domain.modulus is None else Residues(domain, domain.modulus)
