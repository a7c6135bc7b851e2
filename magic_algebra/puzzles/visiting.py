"""Going through the solutions of a case, for their count and for all values of what is asked."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from magic_algebra.core.bodies import Array, Body
from magic_algebra.core.forms import Rational
from magic_algebra.language.terms import Term
from magic_algebra.puzzles.asks import Ask
from magic_algebra.puzzles.cases import Case
from magic_algebra.puzzles.findings import Findings, Wishes, values_in
from magic_algebra.puzzles.reasons import Unfinished
from magic_algebra.puzzles.statement import Answer
from magic_algebra.search.batches import Batch

__all__ = ["Visit", "findings_of"]

_Row = list[Rational]
_MOST_WITNESSES = 200


def _answer(case: Case, row: _Row) -> Answer:
    return case.answer(Body.from_flat(case.domain.shape, row))


def findings_of(case: Case, rows: list[_Row], wishes: Wishes) -> Findings:
    """The answers for as many rows of values as there is time for. Half of it is left for checking them."""
    answers = [_answer(case, row) for row in wishes.in_time(rows, share=0.5)]
    return Findings(answers, reason=Unfinished.TIME_UP_BEFORE_ALL_SHOWN if len(answers) < len(rows) else None)


def _firsts(keys: Array) -> Iterable[int]:
    """Among these are the first of each different row."""
    if not keys.shape[1]:
        return [0]
    if keys.dtype == object:
        return range(len(keys))
    # One column sorts far faster than rows of one cell do.
    _, firsts = np.unique(keys[:, 0] if keys.shape[1] == 1 else keys, axis=0, return_index=True)
    return map(int, firsts)


@dataclass
class _Witnesses:
    """One solution for each value of the ``term`` of an ask, or else for each way to fill the cells that it needs."""

    ask: Ask
    term: Term | None
    cells: list[int]
    rows: dict[Hashable, _Row] = field(default_factory=dict)

    def _keys(self, batch: Batch) -> Array:
        if self.term is None or len(self.cells) <= 1:
            return batch.values[:, self.cells]
        return np.column_stack(batch.numbers(self.term))

    def add(self, batch: Batch) -> None:
        keys = self._keys(batch)
        for first in _firsts(keys):
            if (key := tuple(keys[first].tolist())) not in self.rows:
                self.rows[key] = batch.values[first].tolist()


class Visit:
    """The solutions that were seen so far: how many, the first few, and witnesses for what is asked."""

    def __init__(self, case: Case, wishes: Wishes) -> None:
        self._case, self._wishes = case, wishes
        self.count = 0
        self.kept: list[_Row] = []
        asks = zip(case.puzzle.asks, case.terms, strict=True)
        self._witnesses = [_Witnesses(ask, term, case.places_of(ask)) for ask, term in asks]

    def add(self, batch: Batch) -> None:
        """Take in those of some bodies that divide by no zero."""
        case = self._case
        if case.may_divide_by_zero:
            bodies = (Body.from_flat(case.domain.shape, row) for row in batch.values.tolist())
            batch = batch.only(np.array([case.allows(body) for body in bodies], bool))
        if not len(batch):
            return
        self.count += len(batch)
        self.kept += batch.values[: self._wishes.enough - len(self.kept)].tolist()
        for seen in self._witnesses:
            seen.add(batch)

    def witnesses(self) -> list[Answer]:
        """Some solutions in which what is asked has different values."""
        rows = (row for seen in self._witnesses for row in islice(seen.rows.values(), _MOST_WITNESSES))
        return [_answer(self._case, row) for row in rows]

    def complete(self) -> Findings:
        """The findings, once no solution is left."""
        case = self._case
        values = [values_in((_answer(case, row) for row in seen.rows.values()), seen.ask) for seen in self._witnesses]
        findings = findings_of(case, self.kept, self._wishes)
        findings.count, findings.values, findings.evidence = self.count, values, "exhaustive"
        return findings
