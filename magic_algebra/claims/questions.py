"""A claim that was parsed, and its verdict at any one shape within the time limit."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from magic_algebra.claims.language import Claim, Domain, OneShapeError, resolve
from magic_algebra.claims.over_jumps import over_jumps
from magic_algebra.claims.over_normal import over_normal
from magic_algebra.claims.over_space import by_algebra, over_space
from magic_algebra.claims.verdicts import Outcome, Verdict, blank_verdict, domain_text
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.errors import InputError, LimitError
from magic_algebra.core.expressions import Node
from magic_algebra.core.kinds import Kinds, read_kinds
from magic_algebra.core.shapes import Shape
from magic_algebra.core.values import sentence

__all__ = ["Question"]

_ENGINES = {"space": over_space, "normal": over_normal, "jumps": over_jumps}
_HAS_EVERY_KIND = Shape(4)
_LONGER = "A longer --timeout may settle it."


@dataclass(frozen=True)
class Question:
    """The text and tree of a claim, with its domain, the names of its kinds, and the deadline for all its shapes."""

    text: str
    tree: Node
    domain: Domain
    kind: Sequence[str]
    deadline: Deadline

    def posed(self, shape: Shape) -> tuple[Claim, Kinds]:
        """The claim and the kinds as they are read at a shape."""
        return resolve(self.tree, self.text, shape, self.domain), read_kinds(self.kind, shape)

    def flaw(self, shape: Shape) -> str:
        """Why the claim has no meaning at a shape; nothing if it has one."""
        try:
            self.posed(shape)
        except (LimitError, OneShapeError):
            raise
        except InputError as error:
            return str(error).partition("\n")[0]
        return ""

    def _unread(self, shape: Shape, outcome: Outcome, reason: str) -> Verdict:
        kinds = read_kinds(self.kind, _HAS_EVERY_KIND)
        bodies = domain_text(self.domain, shape, kinds)
        return Verdict(outcome, str(self.tree), self.domain, bodies, kinds, shape, reason)

    def unreached(self, shape: Shape) -> Verdict:
        """The verdict at a shape for which no time was left."""
        return self._unread(shape, "undecided", f"The time ran out before this order was reached. {_LONGER}")

    def decide(self, shape: Shape, sooner: Deadline | None = None) -> Verdict:
        """The verdict at a shape at which the claim has a meaning."""
        posed, kinds = self.posed(shape)
        verdict, deadline = blank_verdict(posed, kinds), sooner or self.deadline
        try:
            self.deadline.check()
            return deadline.run(lambda: _ENGINES[self.domain](verdict, posed, deadline))
        except ZeroDivisionError:
            raise InputError("the claim divides by zero") from None
        except TimeUpError:
            tried = "certificates, sample bodies and polynomial identities" if self.domain == "space" else "algebra"
            return replace(verdict, reason=f"The time ran out while trying {tried}. {_LONGER}")

    def table(self, shapes: Sequence[Shape]) -> list[Verdict]:
        """One row for each shape. One where the claim has no meaning, as the centre at an even order, is skipped."""
        rows: list[Verdict] = []
        read_as = ""
        for shape in shapes:
            if rows and not self.deadline.left:
                rows.append(self.unreached(shape))
            elif flaw := self.flaw(shape):
                rows.append(self._unread(shape, "skipped", f"{sentence(flaw).removesuffix('.')}."))
            else:
                rows.append(self.decide(shape))
                read_as = rows[-1].read_as
        if all(row.verdict == "skipped" for row in rows):
            self.posed(shapes[0])  # raises, and points at the place
        return [replace(row, read_as=read_as or row.read_as) for row in rows]

    def _plainly_holds_for_normal(self, shape: Shape) -> bool:
        soon = self.deadline.within(0.5)
        posed, kinds = replace(self, domain="normal").posed(shape)
        blank = blank_verdict(posed, kinds)
        cheap = shape.size <= 9 or (not blank.assumptions and by_algebra(blank, posed, soon, polynomials=False))
        return bool(cheap) and over_normal(blank, posed, soon).verdict == "proved"

    def with_normal_note(self, verdict: Verdict, shape: Shape) -> Verdict:
        """Add that a claim refuted on the space holds for normal bodies, where that is cheap to know."""
        if verdict.verdict != "refuted" or self.domain != "space" or shape.size > 200:
            return verdict
        with suppress(TimeUpError, InputError):  # such as 1/(S - 15), which has no meaning for normal bodies
            if self.deadline.run(lambda: self._plainly_holds_for_normal(shape)):
                note = f"It does hold for the normal ones, on the numbers 1 to {shape.size}: see --over normal."
                return replace(verdict, notes=(*verdict.notes, note))
        return verdict
