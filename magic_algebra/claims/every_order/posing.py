"""A question, read for infinitely many orders: which of them have bodies, and whether it has a meaning at each."""

from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, islice, takewhile
from typing import NamedTuple

from magic_algebra.checker.symbolic.goals import situation_of
from magic_algebra.checker.symbolic.meaning import doubtful_orders, orders_in
from magic_algebra.claims.kinds_needed import obstacle_to
from magic_algebra.claims.questions import Question
from magic_algebra.core.clock import TimeUpError
from magic_algebra.core.errors import InputError, LimitError
from magic_algebra.core.kinds import Rule, applies, read_kinds, rules_of
from magic_algebra.core.orders import LEAST_ORDER, OpenRange, Orders
from magic_algebra.core.shapes import Shape
from magic_algebra.jumps.criterion import why_no_jumps
from magic_algebra.language.conjunctions import conjuncts
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject, VariesError, evaluate
from magic_algebra.language.open_claims import OpenClaim, varies
from magic_algebra.language.reading import OPEN_ORDER, read_open, read_text
from magic_algebra.language.scopes import OneShapeError, Scope
from magic_algebra.language.statements import Statement
from magic_algebra.language.terms import Sort, Term

__all__ = ["Meaning", "OpenQuestion"]

_DOUBTS_TRIED = 60
_ENDLESS_DOUBTS_TRIED = 6
_SECONDS_OF_READING = 1
_SECONDS_OF_ADVICE = 3
_ORDERS_FOR_ADVICE = range(LEAST_ORDER, 13)
_LONGEST_DROUGHT = 5_000
_SEARCHED_FOR_OBSTACLES = 1_000


class Meaning(NamedTuple):
    """Whether a claim ``has_gaps``: orders with bodies at which it has no meaning. The ``unknown`` ones may be such."""

    has_gaps: bool
    unknown: Orders


@dataclass(frozen=True)
class OpenQuestion:
    """A question about the orders of a range, in one dimension. Only with ``skips_gaps`` may some have no meaning."""

    question: Question
    orders: OpenRange
    dim: int
    skips_gaps: bool = False

    def _with_jumps(self, domain: Domain) -> OpenRange:
        """Jumps have odd orders. Slice diagonals need 2^d - 1 different sums of subsets."""
        needed = 2**self.dim - 1 if Rule.SLICE_DIAGONALS in rules_of(domain.kinds) else 1
        return OpenRange(max(self.orders.first, needed) | 1, 2)

    @cached_property
    def claim(self) -> OpenClaim:
        """The claim with n as a letter."""
        question, bodies = self.question, self.question.bodies
        kinds = read_kinds(bodies.kinds, Shape(OPEN_ORDER, self.dim))
        domain = bodies.conditions.open_domain(self.dim, kinds, bodies.jumps)
        formula = read_open(question.syntax, question.text, Scope(domain, quantifies=True))
        has_jumps = domain.jumps and self.orders.parity != "even"
        return OpenClaim(formula, domain, self._with_jumps(domain) if has_jumps else self.orders)

    @cached_property
    def small_orders(self) -> Orders:
        """Those below 3, where cells that the proofs keep apart are one."""
        return Orders.listed(order for order in range(1, LEAST_ORDER) if order in self.orders)

    @cached_property
    def inhabited(self) -> Orders:
        """The orders that its kinds and its plain conditions on n leave."""
        if self.claim.domain.jumps and self.orders.parity == "even":
            return Orders()
        return self.small_orders | orders_in(situation_of(self.claim))

    @cached_property
    def about_the_order(self) -> tuple[Term, ...]:
        """The conditions in ``where`` that name no cell."""
        return tuple(formula for formula in conjuncts(self.claim.where) if not varies(formula, is_normal=False))

    def _is_ruled_out(self, shape: Shape) -> bool:
        """Does a condition in ``where`` fail for the order alone?"""
        for formula in self.about_the_order:
            with suppress(InputError, VariesError):  # it has no meaning here, or is about the cells
                domain = self.question.outline(shape)
                if not evaluate(read_text(str(formula), Scope(domain), Sort.TRUTH), Subject(domain)):
                    return True
        return False

    def may_have_bodies(self, shape: Shape) -> bool:
        """False where it is plain that the domain is empty at a shape."""
        domain = self.claim.domain
        if not all(applies(kind, shape) for kind in domain.kinds) or self._is_ruled_out(shape):
            return False
        return not domain.jumps or why_no_jumps(shape, rules_of(domain.kinds)) is None

    def shapes_at(self, orders: Orders) -> Iterator[Shape]:
        """Those that may have bodies, from the least up. It ends early only after very many in a row that have none."""
        drought = 0
        for order in orders:
            drought = 0 if self.may_have_bodies(shape := Shape(order, self.dim)) else drought + 1
            if drought > _LONGEST_DROUGHT:
                return
            if not drought:
                yield shape

    def all_among(self, orders: Orders, settled: Container[int]) -> bool:
        """Are these orders finitely many, and is each settled or plainly without bodies?"""
        return orders.is_finite and all(x in settled or not self.may_have_bodies(Shape(x, self.dim)) for x in orders)

    def _has_an_obstacle(self, shape: Shape) -> bool:
        domain = self.question.outline(shape)
        return domain.numbers is not None and shape.size <= _SEARCHED_FOR_OBSTACLES and obstacle_to(domain) is not None

    def _has_meaning_at(self, order: int) -> bool:
        try:
            self.question.posed(Shape(order, self.dim))
        except LimitError:  # too large to tell
            return True
        except InputError:
            return False
        return True

    def _safe_start(self, orders: OpenRange) -> int | None:
        """The least of these orders from which on it has a meaning, if there plainly is one."""
        doubts = doubtful_orders(replace(self.claim, orders=orders)) | self.small_orders
        if not doubts.is_finite:
            return None
        last_doubt = max((run.last or 0 for run in doubts.runs), default=0)
        past_them = next(order for order in count(max(last_doubt + 1, orders.first)) if order in orders)
        downwards = range(past_them, orders.first - 1, -orders.step)[:_DOUBTS_TRIED]
        return min(takewhile(self._has_meaning_at, downwards), default=None)

    def _advice(self) -> str:
        """Which orders to ask about instead. There may be none."""
        if (first := self._safe_start(self.claim.orders)) is not None:
            return (
                f' Give --where "n >= {first}".' if self.orders.parity else f" Give --order {first}.. to start later."
            )
        for parity in (OpenRange(3, 2), OpenRange(4, 2)):
            if self._safe_start(parity) is not None:
                is_barred = parity.parity == "even" and self.claim.domain.jumps
                advice = f" Give --order {parity.flag} for the orders at which it has one."
                return " Jumps have odd orders only." if is_barred else advice
        if any(map(self._has_meaning_at, _ORDERS_FOR_ADVICE)):
            return ' Leave such orders out: give a range, or a --where such as "4 divides n".'
        return ""

    def posed(self, shape: Shape) -> Statement | None:
        """The claim as it is read at a shape; None if it has no meaning there and needs none. Else that is refused."""
        try:
            return self.question.posed(shape)
        except (LimitError, OneShapeError):
            raise
        except InputError as error:
            if self.skips_gaps or self._has_an_obstacle(shape):
                return None
            cause, _, mark = str(error).partition("\n")
            refusal = f"at order {shape.order} the claim has no meaning: {cause.partition('; --order and --dim')[0]}."
            with suppress(TimeUpError):
                refusal += self.question.deadline.within(_SECONDS_OF_ADVICE).run(self._advice)
            raise InputError(f"{refusal}\n{mark}".rstrip()) from None

    def _require_some_meaning(self, doubts: Orders, has_meaning: dict[int, bool]) -> None:
        """If it has no meaning at an order that is not in doubt, then it has none at all, and is refused."""
        for shape in islice(self.shapes_at(self.inhabited), _DOUBTS_TRIED):
            if shape.order not in doubts:
                if not has_meaning.get(shape.order):
                    self.question.posed(shape)  # raises, and points at the place
                return

    def meaning(self) -> Meaning:
        """Reads the claim at its first order, and wherever it may have no meaning."""
        doubts = (doubtful_orders(self.claim) & self.inhabited) | self.small_orders
        first = Orders.listed(shape.order for shape in islice(self.shapes_at(self.inhabited), 1))
        tries = _DOUBTS_TRIED if doubts.is_finite or self.skips_gaps else _ENDLESS_DOUBTS_TRIED
        has_meaning, patience = dict[int, bool](), self.question.deadline.within(_SECONDS_OF_READING)
        with suppress(LimitError):
            for shape in islice(self.shapes_at(first | doubts), tries):
                has_meaning[shape.order] = self.posed(shape) is not None
                if not doubts.is_finite and not patience.left:
                    break
            self._require_some_meaning(doubts, has_meaning)
        if self.skips_gaps and len(has_meaning) == tries and not any(has_meaning.values()):
            self.question.posed(Shape(min(has_meaning), self.dim))  # raises, and points at the place
        untried = doubts.starting_at(max(has_meaning, default=0) + 1)
        return Meaning(not all(has_meaning.values()), Orders() if self.all_among(untried, ()) else untried)
