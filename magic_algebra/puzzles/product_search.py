"""Multiplicative puzzles in whole numbers, or on a set of numbers."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import lcm
from typing import NamedTuple

import sympy

from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.forms import SUM, Form, Rational, Variable, variables_in
from magic_algebra.core.shapes import cell_name
from magic_algebra.core.values import Value
from magic_algebra.language.domain import Domain
from magic_algebra.puzzles.asks import Ask
from magic_algebra.puzzles.exponents import exponents_of, is_prime_name, size_of
from magic_algebra.puzzles.findings import Findings, Wishes, values_in
from magic_algebra.puzzles.reasons import Impossible, NoMethod, TooHardError, Unfinished
from magic_algebra.puzzles.sizes import Sizes
from magic_algebra.puzzles.statement import Answer, Puzzle, letters_in
from magic_algebra.search.enumeration import solution_batches
from magic_algebra.search.problems import Problem

__all__ = ["search_products"]

_SAMPLES_FOR_ASKS = 200


class _Candidates(NamedTuple):
    """The sizes to try in a cell. They are ``implied`` if the puzzle itself allows no other."""

    sizes: Sequence[Rational]
    implied: bool


def _divisors(multiple: int) -> list[int]:
    limits.NUMBERS.require(int(sympy.divisor_count(multiple)))
    return [int(x) for x in sympy.divisors(multiple)]


def _candidates(sizes: Sizes) -> _Candidates:
    domain = sizes.puzzle.domain
    if domain.numbers is not None:
        return _Candidates(sorted({max(x, -x) for x in domain.numbers if x}), implied=True)
    line_product = size_of(sizes.forms[SUM])
    if isinstance(line_product, int):
        return _Candidates(_divisors(line_product), implied=True)
    fixed = [x for x in map(size_of, sizes.forms.values()) if isinstance(x, int)]
    return _Candidates(_divisors(6**domain.shape.order * lcm(*fixed) ** 2), implied=False)


def _place_values(exponents: Sequence[Form], order: int) -> dict[Variable, int]:
    """A power for each prime, in a base so large that no line's exponents carry over to the next prime."""
    largest = max((max(w, -w) for form in exponents for w in form.values()), default=0)
    base = 8 * order * int(largest + 1)
    return {prime: base**place for place, prime in enumerate(sorted(variables_in(exponents), key=str))}


def _placed(sizes: Sizes, candidates: Sequence[Rational], deadline: Deadline) -> Iterator[Answer]:
    """Pack each candidate's exponents into one whole number, so that the ordinary search can add them up."""
    puzzle = sizes.puzzle
    exponents = [exponents_of(x) for x in candidates]
    fixed = {v: form for v, form in sizes.forms.items() if all(map(is_prime_name, form))}
    if not fixed.keys() >= puzzle.knowns.keys():
        raise TooHardError(NoMethod.PRODUCT_SEARCH_WITH_LETTERS)
    worth = _place_values([*exponents, *fixed.values()], puzzle.shape.order)
    unpacked = dict(sorted((form.at(worth), x) for form, x in zip(exponents, candidates, strict=True)))
    packed = Domain(
        puzzle.shape,
        puzzle.kinds,
        tuple(unpacked),
        distinct=puzzle.domain.distinct and not sizes.may_be_negative,
        givens=tuple(Form.of(v) - fixed[v].at(worth) for v in puzzle.knowns),
    )
    size_at = list(unpacked.values())
    for batch in solution_batches(Problem(packed), deadline):
        for row in batch.tolist():
            deadline.check()
            yield from sizes.answers([size_at[place] for place in row], sizes.signs)


class _Tally:
    """The different bodies among some answers, the first few answers, and the values of what is asked."""

    def __init__(self, asks: Sequence[Ask], keep: int) -> None:
        self._asks = asks
        self._keep = keep
        self.bodies: set[Body] = set()  # a letter that is squared gives one body with either sign
        self.answers: list[Answer] = []
        self.values: list[set[Value | None]] = [set() for _ in asks]

    def take(self, answers: Iterable[Answer], to_the_end: bool) -> bool:
        """Take in all answers, or just more bodies than are kept. True if none was left out."""
        for answer in answers:
            self.bodies.add(answer.body)
            for seen, ask in zip(self.values, self._asks, strict=True):
                seen.add(answer.value_of(ask))
            if len(self.bodies) <= self._keep:
                self.answers.append(answer)
            elif not to_the_end:
                return False
        return True


def _collect(puzzle: Puzzle, answers: Iterable[Answer], complete: bool, wishes: Wishes) -> Findings:
    """The findings from these answers, which are ``complete`` if every solution is among them."""
    tally = _Tally(puzzle.asks, wishes.enough)
    findings = Findings(tally.answers, values=[None for _ in puzzle.asks], evidence="witness")
    admitted = (answer for answer in answers if puzzle.domain.admits(answer.body.values()))
    try:
        exhausted = tally.take(admitted, to_the_end=complete and (wishes.count or bool(puzzle.asks)))
        findings.samples = list(islice(admitted, _SAMPLES_FOR_ASKS if puzzle.asks else 0))
    except TimeUpError:
        findings.reason = Unfinished.TIME_UP_IN_SEARCH
        return findings
    if exhausted and complete:
        values = [None if None in seen else seen for seen in tally.values]
        findings = Findings(tally.answers, len(tally.bodies), values, evidence="exhaustive")
    if findings.count == 0:
        findings.reason = Impossible.NO_PLACING
    elif not complete and len(tally.bodies) < 2:
        findings.reason = Unfinished.FACTORS_UNBOUNDED
    return findings


def _is_settled(sizes: Sizes, ask: Ask) -> bool:
    """Is the ask about cells alone, all of which have one size and one sign in every solution?"""
    about_cells = letters_in([ask.expression]) <= set(map(cell_name, ask.cells))
    sizes_fixed = all(cell in sizes.deduced or cell in sizes.puzzle.knowns for cell in ask.cells)
    return about_cells and sizes_fixed and len(sizes.signs) == 1


def search_products(sizes: Sizes, wishes: Wishes) -> Findings:
    """Try the numbers of the set, or else divisors of the line product."""
    puzzle, candidates = sizes.puzzle, _candidates(sizes)
    answers = _placed(sizes, candidates.sizes, wishes.deadline)
    findings = _collect(puzzle, answers, candidates.implied and sizes.has_all_signs, wishes)
    for place, ask in enumerate(puzzle.asks):
        if findings.answers and _is_settled(sizes, ask):
            findings.values[place] = values_in(findings.answers[:1], ask)
    return findings
