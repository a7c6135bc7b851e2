"""A claim that was parsed, and its verdict at any one shape within the time limit."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from magic_algebra.claims import set_algebra
from magic_algebra.claims.attempts import Attempt
from magic_algebra.claims.facts import BodiesOfShape, HoldsForNormal, Meaningless, Remark
from magic_algebra.claims.methods import settle
from magic_algebra.claims.posing import Bodies
from magic_algebra.claims.verdicts import Outcome, Verdict, over_of
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.errors import InputError, LimitError
from magic_algebra.core.facts import Fact
from magic_algebra.core.kinds import HAS_EVERY_KIND, read_kinds
from magic_algebra.core.shapes import SQUARE, Shape
from magic_algebra.formats.conditions import Conditions
from magic_algebra.language.domain import Domain
from magic_algebra.language.reading import read_term
from magic_algebra.language.scopes import OneShapeError, Scope
from magic_algebra.language.statements import Statement
from magic_algebra.language.syntax import Syntax
from magic_algebra.language.terms import Sort

__all__ = ["Question"]

_NOTE_CELLS = 200
_NOTE_SECONDS = 0.5


@dataclass(frozen=True)
class Question:
    """The text and syntax of a claim, the bodies that it is about, and the deadline for all its shapes."""

    text: str
    syntax: Syntax
    bodies: Bodies
    deadline: Deadline

    def posed(self, shape: Shape) -> Statement:
        """The claim as it is read at a shape."""
        domain = self.bodies.at(shape)
        return Statement(domain, read_term(self.syntax, self.text, Scope(domain, quantifies=True), Sort.TRUTH))

    def outline(self, shape: Shape) -> Domain:
        """The domain at a shape, as far as it surely has a meaning there: without its ``where``."""
        return self.bodies.conditions.outline(shape, read_kinds(self.bodies.kinds, HAS_EVERY_KIND), self.bodies.jumps)

    def flaw(self, shape: Shape) -> Meaningless | None:
        """Why the claim has no meaning at a shape, or None."""
        try:
            self.posed(shape)
        except (LimitError, OneShapeError):
            raise
        except InputError as error:
            return Meaningless(str(error).partition("\n")[0])
        return None

    def unread(self, shape: Shape, outcome: Outcome, reason: Fact) -> Verdict:
        """A verdict at a shape at which the claim was not read."""
        domain, text = self.outline(shape), " ".join(self.text.split())
        with suppress(InputError):
            domain = self.bodies.at(shape) if self.bodies.conditions.where else domain
        words = str(BodiesOfShape(domain))
        return Verdict(outcome, text, over_of(domain), words, domain.kinds, shape, str(reason), bodies=domain)

    def unreached(self, shape: Shape) -> Verdict:
        """The verdict at a shape for which no time was left."""
        return self.unread(shape, "undecided", Remark.NOT_REACHED)

    def decide(self, shape: Shape, solver_share: float = 1) -> Verdict:
        """The verdict at a shape at which the claim has a meaning."""
        return settle(Attempt(self.posed(shape), self.deadline, solver_share))

    def table(self, shapes: Sequence[Shape]) -> list[Verdict]:
        """One row for each shape. One where the claim has no meaning, as the centre at an even order, is skipped."""
        rows: list[Verdict] = []
        read_as = ""
        for shape in shapes:
            if rows and not self.deadline.left:
                rows.append(self.unreached(shape))
            elif flaw := self.flaw(shape):
                rows.append(self.unread(shape, "skipped", flaw))
            else:
                rows.append(self.decide(shape, solver_share=1 / (len(shapes) - len(rows))))
                read_as = rows[-1].read_as
        if all(row.verdict == "skipped" for row in rows):
            self.posed(shapes[0])  # raises, and points at the place
        return [replace(row, read_as=read_as or row.read_as) for row in rows]

    def _attempt_with(self, conditions: Conditions, shape: Shape) -> Attempt:
        statement = replace(self, bodies=replace(self.bodies, conditions=conditions)).posed(shape)
        return Attempt(statement, self.deadline.within(_NOTE_SECONDS))

    def _note_on_numbers(self, verdict: Verdict, shape: Shape) -> Fact | None:
        conditions, body = self.bodies.conditions, verdict.counterexample and verdict.counterexample.body
        has_fractions = body and any(not isinstance(x, int) for x in body.values())
        if has_fractions and settle(self._attempt_with(replace(conditions, integers=True), shape)).verdict == "proved":
            return Remark.HOLDS_FOR_INTEGERS
        attempt = self._attempt_with(replace(conditions, normal=True, repeats=False), shape)
        is_cheap = shape.size <= SQUARE.size or set_algebra.by_certificates(attempt) is not None
        return HoldsForNormal(shape) if is_cheap and settle(attempt).verdict == "proved" else None

    def with_note_on_numbers(self, verdict: Verdict, shape: Shape) -> Verdict:
        """Add that a refuted claim holds for whole numbers, or for normal bodies, where that is cheap to know."""
        if verdict.verdict != "refuted" or verdict.domain not in ("space", "integers") or shape.size > _NOTE_CELLS:
            return verdict
        with suppress(TimeUpError, InputError):  # such as 1/(S - 15), which has no meaning for normal bodies
            if note := self.deadline.run(lambda: self._note_on_numbers(verdict, shape)):
                return replace(verdict, notes=(*verdict.notes, str(note)))
        return verdict
