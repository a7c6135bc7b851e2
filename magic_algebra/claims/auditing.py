"""Does a saved verdict stand?

A file holds certificates and counterexamples, but not the logic that joins them. So a plain equation is tied to its
certificates, a counterexample is evaluated again, and any other row is decided afresh.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from magic_algebra.checker.certificates import Certificate
from magic_algebra.claims import deciding
from magic_algebra.claims.evaluating import Subject
from magic_algebra.claims.language import Claim
from magic_algebra.claims.summaries import bodies_text, summary
from magic_algebra.claims.translating import Atom, Translator
from magic_algebra.claims.verdicts import Verdict, domain_text, refuted
from magic_algebra.core import limits
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.errors import CheckError, InputError, LimitError, clip
from magic_algebra.core.forms import SUM, Form
from magic_algebra.core.kinds import read_kinds, rules_of
from magic_algebra.core.shapes import Shape
from magic_algebra.core.values import listing
from magic_algebra.jumps.recipes import recognise

__all__ = ["Audit", "FlawError"]

_ON_TRUST = {"solver": "a solver", "exhaustive": "a search", "argument": "a written theorem"}
_FIXED_CELL = re.compile(r"a\[[\d,]+\]|\([\d, ]+,[\d, ]+\)")
_EVERY_ORDER = re.compile(r" of every order[a-z ]* in dimension (\d[\d,. a-z]*)")


class FlawError(Exception):
    """The file states something that is false, or that it does not show."""


def _require(condition: object, flaw: str) -> None:
    if not condition:
        raise FlawError(flaw)


def _tied_to_certificates(claim: Claim, row: Verdict, certificates: Sequence[Certificate]) -> bool:
    """True where the certificates prove the claim as they stand; False where it is no plain linear equation."""
    shape = claim.shape
    usable = [c for c in certificates if c.shape == shape and rules_of(c.kinds) <= rules_of(row.kinds)]
    _require(usable, f"no certificate in the file is about {row.domain_text}")
    formula = Translator(claim, Form.of, Form.of(SUM)).formula(claim.tree)
    if row.verdict != "proved" or claim.assumptions or not isinstance(formula, Atom) or formula.test != "zero":
        return False
    given = set() if row.domain == "space" else {Form.of(SUM) - shape.magic_constant}
    identities = (c.identity.primitive() for c in usable if given.issuperset(c.hypotheses))
    shown = {Form(), *(sign * identity for identity in identities for sign in (1, -1))}
    proved = all(Form.lift(value).primitive() in shown for value in formula.values)
    _require(proved, f"no certificate in the file proves its claim, {claim.tree}")
    return True


def _check_counterexample(claim: Claim, row: Verdict) -> None:
    example, shape = row.counterexample, claim.shape
    if example is None or row.evidence != "witness":
        raise FlawError("it says refuted, but does not rest on a counterexample")
    body, recipe = example.body, example.recipe
    shapes = {example.shape, *(part.shape for part in (body, recipe) if part)}
    _require(shapes == {shape}, f"its counterexample is no {shape}")
    if body and (recipe or row.domain == "jumps"):
        recipe = recipe or recognise(body)
        _require(recipe and recipe.body() == body, "its jumps do not build its counterexample")
    try:
        refuted(row, claim, Subject(shape, body.values() if body else None, recipe))
    except (CheckError, ZeroDivisionError):
        raise FlawError(f"its counterexample is not among {row.domain_text}, or does not refute {claim.tree}") from None


def _could_differ(row: Verdict, fresh: Verdict, is_old: bool) -> bool:
    """Can two honest runs give these different kinds of evidence?"""
    labels = {row.evidence, fresh.evidence}
    became_certificate = (row.evidence, fresh.evidence) == ("symbolic", "certificate")
    if is_old and fresh.assumptions and (became_certificate or labels <= _ON_TRUST.keys()):
        return True  # release 1.0 reasoned otherwise about division
    algebra_was_timed = row.domain != "space" and labels in ({"symbolic", "exhaustive"}, {"symbolic", "solver"})
    return algebra_was_timed and (row.total is not None) == (row.evidence == "exhaustive")


def _claim_at(row: Verdict, shape: Shape) -> Claim:
    """The claim of a row, read at a shape. That it has no meaning there is a flaw."""
    try:
        read_kinds(row.kinds, shape)
        return deciding.read_claim(row.read_as, shape, row.domain)
    except LimitError:
        raise
    except InputError as error:
        raise FlawError(f"its claim has no meaning for a {shape}: {str(error).splitlines()[0]}") from None


def _has_meaning(row: Verdict, shape: Shape) -> bool:
    try:
        _claim_at(row, shape)
    except FlawError:
        return False
    return True


def _lost_its_gap(row: Verdict, shape: Shape, readable: Shape) -> bool:
    """Did release 1.0 write a cell for what has no meaning here: the centre, or a11 past order 9?"""
    cells = [tuple(map(int, re.findall(r"\d+", text))) for text in _FIXED_CELL.findall(row.read_as)]
    centre = ((readable.order + 1) // 2,) * readable.dim
    return (shape.order % 2 == 0 and centre in cells) or (shape.order > 9 and bool(cells))


def _ways_to_write(numbers: Sequence[int]) -> set[str]:
    """How release 1.0 wrote the orders or the dimensions of a table."""
    is_run = len(numbers) > 1 and list(numbers) == list(range(numbers[0], numbers[-1] + 1))
    return {listing(map(str, numbers)), *([f"{numbers[0]} to {numbers[-1]}"] if is_run else [])}


def _domains_in_release_1_0(verdict: Verdict) -> set[str]:
    """That release named the skipped shapes of a table too."""
    shapes = [row.shape for row in verdict.rows if row.shape]
    orders, dims = list(dict.fromkeys(s.order for s in shapes)), list(dict.fromkeys(s.dim for s in shapes))
    if len(set(shapes)) != len(orders) * len(dims):
        return set()
    return {
        f"{bodies_text(verdict)} of order {across} in dimension {down}"
        for across in _ways_to_write(orders)
        for down in _ways_to_write(dims)
    }


@dataclass
class Audit:
    """Checks one saved verdict, and raises ``FlawError`` at the first part that does not stand.

    ``is_old`` says that release 1.0 wrote it. ``shown`` gathers the rows that were confirmed, and ``gaps`` why the
    verdict is not confirmed, though it has no flaw.
    """

    certificates: Sequence[Certificate]
    deadline: Deadline
    is_old: bool
    shown: list[Verdict] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)

    def _afresh(self, row: Verdict, order: int | None, dims: Sequence[int]) -> Verdict:
        fresh = deciding.claim(row.read_as, order, dims, row.kinds, over=row.domain, timeout=self.deadline.timeout)
        if fresh.verdict == "undecided":
            self.deadline.check()
        is_count_at_hand = fresh.total is not None or row.evidence in ("certificate", "symbolic", "solver")
        if (row.holds, row.total) != (None, None) and is_count_at_hand:
            _require(
                (row.holds, row.total) == (fresh.holds, fresh.total), f"its counts are wrong for {row.domain_text}"
            )
        return fresh

    def _compare(self, row: Verdict, fresh: Verdict) -> str:
        """Hold a row that is proved or vacuous to a fresh verdict. Returns its gap, if it has one."""
        if fresh.verdict == "undecided" and row.domain != "space" and row.evidence not in ("certificate", "argument"):
            return f"deciding it afresh did not settle it for {row.domain_text}"
        is_finer = self.is_old and bool(fresh.assumptions) and (row.verdict, fresh.verdict) == ("proved", "vacuous")
        says = f"it says {row.verdict}, but for {row.domain_text}"
        _require(row.verdict == fresh.verdict or is_finer, f"{says} the claim {row.read_as} is {fresh.verdict}")
        _require(
            row.evidence == fresh.evidence or _could_differ(row, fresh, self.is_old),
            f"it names the evidence {row.evidence or 'none'}, but for {row.domain_text} that is {fresh.evidence}",
        )
        trusted = [_ON_TRUST[label] for label in (row.evidence, fresh.evidence) if label in _ON_TRUST]
        return f"it comes out the same when decided afresh, but on the word of {trusted[0]}" if trusted else ""

    def _gap_of(self, row: Verdict, shape: Shape) -> str:
        claim = _claim_at(row, shape)
        assumed, stated = set(map(str, claim.assumptions)), set(row.assumptions)
        _require(assumed <= stated, "it leaves out an assumption of its claim")
        _require(assumed == stated or self.is_old, "it names an assumption that its claim does not make")
        has_counts = (row.holds, row.total) != (None, None)
        if row.verdict == "refuted":
            _check_counterexample(claim, row)
            if has_counts:
                self._afresh(row, shape.order, [shape.dim])
            return ""
        if row.evidence == "certificate" and _tied_to_certificates(claim, row, self.certificates) and not has_counts:
            return ""
        return self._compare(row, self._afresh(row, shape.order, [shape.dim]))

    def _row(self, row: Verdict) -> str:
        """Check the verdict at one shape. Returns its gap, if it has one."""
        if row.verdict == "skipped":
            return f"it has no verdict for a {row.shape}"
        shape = row.shape
        if shape is None or row.rows or row.domain_text != domain_text(row.domain, shape, row.kinds):
            raise FlawError(f"its order, dim, kinds and domain do not fit {clip(row.domain_text, 100)}")
        _require(row.verdict == "refuted" or not row.counterexample, f"it says {row.verdict}, with a counterexample")
        if row.verdict == "undecided":
            _require(not row.evidence, "it says undecided, and names evidence")
            return f"it is undecided for {row.domain_text}"
        try:
            gap = self.deadline.run(lambda: self._gap_of(row, shape))
        except TimeUpError:
            return f"the time ran out while checking it for {row.domain_text}; a longer --timeout may do"
        if not gap:
            self.shown.append(row)
        return gap

    def _wording(self, verdict: Verdict) -> str:
        """What all rows share. Release 1.0 wrote the centre as the cell that it is in each."""
        return _FIXED_CELL.sub("", verdict.read_as) if self.is_old else verdict.read_as

    def _rows(self, verdict: Verdict) -> list[str]:
        """Check each row, and that all are about the claim at the top. Returns their gaps."""
        wording = self._wording(verdict)
        for row in verdict.rows:
            _require((row.domain, row.kinds) == (verdict.domain, verdict.kinds), "its rows have another domain")
            _require(self._wording(row) == wording, f"its rows are not about {verdict.read_as}")
        return list(map(self._row, verdict.rows))

    def _skipped_rows(self, verdict: Verdict) -> None:
        """A row may be skipped only where the claim has no meaning."""
        readable = next(row.shape for row in verdict.rows if row.shape and row.verdict != "skipped")
        for row in verdict.rows:
            self.deadline.check()
            if row.verdict != "skipped" or not row.shape or not _has_meaning(row, row.shape):
                continue
            _require(self.is_old, f"it skips a {row.shape}, for which its claim has a meaning")
            if verdict.verdict == "proved" and not _lost_its_gap(row, row.shape, readable):
                fresh = self._afresh(row, row.shape.order, [row.shape.dim])  # the summary names this shape
                _require(
                    fresh.verdict in ("proved", "vacuous"), f"for {fresh.domain_text} its claim is {fresh.verdict}"
                )

    def _range(self, verdict: Verdict) -> list[str]:
        gaps, due = self._rows(verdict), summary(verdict.rows)
        _require((verdict.holds, verdict.total) == (None, None), "it has counts beside those of its rows")
        _require(verdict.read_as == due.read_as, f"its rows are not about {verdict.read_as}")
        _require(verdict.verdict == due.verdict, f"it says {verdict.verdict}, but its rows make it {due.verdict}")
        _require(verdict.evidence == due.evidence, f"its rows have the evidence {due.evidence or 'none'}")
        _require(verdict.counterexample == due.counterexample, "its counterexample is not that of its rows")
        lead = next(row for row in verdict.rows if row.verdict == due.verdict)
        _require(verdict.assumptions in (lead.assumptions, due.assumptions), "its rows have other assumptions")
        _require(
            verdict.domain_text in (_domains_in_release_1_0(verdict) if self.is_old else {due.domain_text}),
            f"its rows are about {due.domain_text}, not {clip(verdict.domain_text, 100)}",
        )
        with suppress(TimeUpError):  # a shape that is not looked into is not shown either
            self._skipped_rows(verdict)
        deciding_gaps = [gap for row, gap in zip(verdict.rows, gaps, strict=True) if row.verdict == verdict.verdict]
        return deciding_gaps[:1] if verdict.verdict == "refuted" else deciding_gaps

    def _every_order(self, verdict: Verdict, dims_text: str) -> list[str]:
        numbers = [int(digits[:9]) for digits in re.findall(r"\d+", dims_text)]
        limits.DIMENSION.require(max(numbers))
        is_run = "to" in dims_text or "..." in dims_text
        dims = range(min(numbers), max(numbers) + 1) if is_run else numbers
        self._rows(verdict)
        if verdict.verdict == "undecided":
            _require(not verdict.evidence, "it says undecided, and names evidence")
            return ["it is undecided"]
        if (example := verdict.counterexample) is None:
            try:
                return [self._compare(verdict, self._afresh(verdict, None, dims))]
            except TimeUpError:
                return ["the time ran out while checking it; a longer --timeout may do"]
        _require(example.shape.dim in dims, f"its counterexample is not among {verdict.domain_text}")
        bodies = domain_text(verdict.domain, example.shape, verdict.kinds)
        return [self._row(replace(verdict, shape=example.shape, domain_text=bodies, rows=()))]

    def check(self, verdict: Verdict) -> None:
        """Check one saved verdict, with its rows."""
        _require(verdict.verdict != "skipped", "it has no verdict: only a row of a table can be skipped")
        every = _EVERY_ORDER.fullmatch(verdict.domain_text.removeprefix(bodies_text(verdict)))
        if verdict.shape is None and verdict.domain == "jumps" and every:
            gaps = self._every_order(verdict, every[1])
        elif verdict.shape is None and verdict.rows:
            gaps = self._range(verdict)
        else:
            gaps = [self._row(verdict)]
        self.gaps += filter(None, gaps)
