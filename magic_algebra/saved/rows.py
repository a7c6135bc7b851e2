"""Does the saved verdict at one shape stand? Its proof goes to the checker; what rests on trust is decided afresh."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

from magic_algebra.checker.checking import ON_TRUST, Judgement, check
from magic_algebra.checker.proofs import Settlement, Witness
from magic_algebra.claims import deciding
from magic_algebra.claims.facts import BodiesOfShape
from magic_algebra.claims.jump_bodies import JumpBody
from magic_algebra.claims.verdicts import Verdict, over_of
from magic_algebra.core import limits
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.errors import CheckError, InputError, LimitError, clip
from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import Form
from magic_algebra.core.kinds import read_kinds, require_small_system
from magic_algebra.core.shapes import Shape
from magic_algebra.formats.conditions import Keywords, keywords_of
from magic_algebra.jumps.recipes import recognise
from magic_algebra.language.evaluation import Subject
from magic_algebra.language.reading import read_statement
from magic_algebra.language.statements import Statement
from magic_algebra.language.unknowns import cell_letters
from magic_algebra.proving.steps import certificates_in
from magic_algebra.saved.certificates import identities_shown
from magic_algebra.saved.facts import Cause, Gap, OnTrust
from magic_algebra.saved.keys import FlawError, Keys, require
from magic_algebra.saved.proofs import read_proof
from magic_algebra.saved.verdicts import domain_named

__all__ = ["RowAudit", "conditions_of", "over_keyword", "statement_at"]

_DIMS_WITH_FEW_LINES = 3


def conditions_of(verdict: Verdict) -> Keywords:
    """What narrows its domain down."""
    return {} if verdict.bodies is None else keywords_of(verdict.bodies)


def over_keyword(verdict: Verdict) -> str:
    """What ``--over`` gives its domain, beside its conditions."""
    return verdict.domain if verdict.domain in ("normal", "jumps") else "space"


def statement_at(row: Verdict, shape: Shape) -> Statement:
    """The claim of a row, read at a shape. That it has no meaning there is a flaw."""
    try:
        read_kinds(row.kinds, shape)
        return read_statement(row.read_as, domain_named(row, conditions_of(row), shape))
    except LimitError:
        raise
    except InputError as error:
        raise FlawError(f"its claim has no meaning for a {shape}: {str(error).splitlines()[0]}") from None


def _judged(statement: Statement, proof: Settlement) -> Judgement:
    """What the checker makes of a saved proof. That it rejects it is a flaw."""
    try:
        return check(statement, proof)
    except CheckError as error:
        raise FlawError(f"its proof does not settle {statement.formula}: {error}") from None


def _witness(statement: Statement, row: Verdict) -> Witness:
    example, domain = row.counterexample, statement.domain
    if example is None or row.evidence != "witness":
        raise FlawError("it says refuted, but does not rest on a counterexample")
    body, recipe = example.body, example.recipe
    shapes = {example.shape, *(part.shape for part in (body, recipe, *example.further.values()) if part)}
    require(shapes == {domain.shape}, f"its counterexample is no {domain.shape}")
    if body and (recipe or domain.jumps):
        recipe = recipe or recognise(body)
        require(recipe and recipe.body() == body, "its jumps do not build its counterexample")
    letters = dict(example.parameters)
    for name, further in example.further.items():
        letters.update(zip(cell_letters(name, domain.shape), further.values(), strict=True))
    if recipe:
        return Witness(JumpBody(domain, recipe).with_letters(letters))
    limits.COUNTEREXAMPLE_CELLS.require(domain.shape.size)
    if domain.shape.dim > _DIMS_WITH_FEW_LINES:
        require_small_system(domain.shape, domain.kinds)
    return Witness(Subject(domain, body.values() if body else (), letters))


def _has_counts(row: Verdict) -> bool:
    return (row.holds, row.total) != (None, None)


@dataclass(frozen=True)
class RowAudit:
    """Checks the rows of one file. A check raises ``FlawError``, or returns why the row is not confirmed, if so."""

    version: int
    listed: Set[tuple[Shape, Form]]
    deadline: Deadline

    def afresh(self, row: Verdict, order: int | str | None, dims: Sequence[int]) -> Verdict:
        """The verdict that the claim of a row gets now. The saved counts must be those that it gets."""
        over, timeout = over_keyword(row), self.deadline.timeout
        fresh = deciding.claim(row.read_as, order, dims, row.kinds, over=over, timeout=timeout, **conditions_of(row))
        if fresh.verdict == "undecided":
            self.deadline.check()
        if _has_counts(row) and fresh.total is not None:
            are_equal = (row.holds, row.total) == (fresh.holds, fresh.total)
            require(are_equal, f"its counts are wrong for {row.domain_text}")
        return fresh

    def compare(self, row: Verdict, fresh: Verdict) -> Fact | None:
        """Hold a verdict that is proved or vacuous, and has no proof that could be checked, to a fresh one."""
        require(row.evidence not in (None, "witness"), f"it says {row.verdict}, with evidence {row.evidence or 'none'}")
        if fresh.verdict == "undecided":
            return Gap(row, Cause.UNDECIDED_AFRESH)
        # Whether the hypothesis can be met is looked into for a short time only, and release 1.0 saw less of it.
        is_finer = (row.verdict, fresh.verdict) == ("proved", "vacuous")
        says = f"it says {row.verdict}, but for {row.domain_text}"
        require(row.verdict == fresh.verdict or is_finer, f"{says} the claim {row.read_as} is {fresh.verdict}")
        return next((OnTrust(label) for label in (row.evidence, fresh.evidence) if label in ON_TRUST), None)

    def _check_proof(self, statement: Statement, row: Verdict, saved: Keys | None) -> None:
        if saved is None:
            raise FlawError(f"it says {row.verdict}, but has no proof")
        proof = read_proof(saved, statement)
        outcome, evidence = _judged(statement, proof)
        require(outcome == row.verdict, f"it says {row.verdict}, but its proof makes the claim {outcome}")
        require(evidence == row.evidence, f"it names the evidence {row.evidence or 'none'}, but that is {evidence}")
        used = identities_shown(certificates_in(statement, proof))
        require(used <= self.listed, "it leaves out a certificate of its proof")

    def _settled(self, row: Verdict, shape: Shape, proof: Keys | None) -> Fact | None:
        statement = statement_at(row, shape)
        assumed = set(map(str, statement.assumptions))
        if self.version == 1:  # assumptions were printed a little differently
            require(len(assumed) <= len(row.assumptions), "it leaves out an assumption of its claim")
        else:
            require(assumed == set(row.assumptions), "its assumptions are not those of its claim")
        require(not _has_counts(row) or row.evidence in (*ON_TRUST, "witness"), "it has counts that nothing shows")
        if row.verdict == "refuted":
            _judged(statement, _witness(statement, row))
        elif self.version == 1:
            return self.compare(row, self.afresh(row, shape.order, [shape.dim]))
        else:
            self._check_proof(statement, row, proof)
        if row.evidence in ON_TRUST:
            return self.compare(row, self.afresh(row, shape.order, [shape.dim]))
        if _has_counts(row) and self.afresh(row, shape.order, [shape.dim]).total is None:
            require(row.domain != "space", "it counts real bodies")
            return Gap(row, Cause.NOT_COUNTED)
        return None

    def check(self, row: Verdict, proof: Keys | None) -> Fact | None:
        """Check the verdict at one shape."""
        if row.verdict == "skipped":
            return Gap(row, Cause.SKIPPED)
        shape, bodies = row.shape, row.bodies
        is_named = bodies is not None and (row.domain, row.domain_text) == (over_of(bodies), str(BodiesOfShape(bodies)))
        if shape is None or row.rows or not is_named:
            raise FlawError(f"its order, dim, kinds and domain do not fit {clip(row.domain_text, 100)}")
        require(row.verdict == "refuted" or not row.counterexample, f"it says {row.verdict}, with a counterexample")
        if row.verdict == "undecided":
            require(not row.evidence and proof is None, "it says undecided, and names evidence")
            return Gap(row, Cause.UNDECIDED)
        try:
            return self.deadline.run(lambda: self._settled(row, shape, proof))
        except TimeUpError:
            return Gap(row, Cause.TIME_RAN_OUT)
