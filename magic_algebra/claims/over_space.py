"""Claims about all real bodies of a kind."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from magic_algebra.claims.cases import Case, Proof, cases_where
from magic_algebra.claims.evaluating import Subject, compile_claim
from magic_algebra.claims.language import Claim, mentions
from magic_algebra.claims.translating import UntranslatableError
from magic_algebra.claims.verdicts import Verdict, refuted
from magic_algebra.constructions.constructing import build
from magic_algebra.core import limits
from magic_algebra.core.clock import Deadline
from magic_algebra.core.expressions import Node
from magic_algebra.core.forms import Rational
from magic_algebra.core.kinds import Kinds
from magic_algebra.core.values import listing
from magic_algebra.linear.sampling import samples

__all__ = ["UNMET", "built_subjects", "by_algebra", "over_space"]

UNMET = "No body of this domain meets the hypothesis, so the claim holds for that reason alone."
_ROUNDS = 40
_GLANCE = 100


def built_subjects(claim: Claim, kinds: Kinds) -> Iterator[Subject]:
    """A few normal bodies, which make the friendliest counterexamples."""
    for seed in (None, *range(6)):
        if (body := build(claim.shape.order, claim.shape.dim, kinds, seed=seed).body) is None:
            return
        yield Subject(claim.shape, body.values())


def _samples(case: Case, random: Random) -> Iterator[list[Rational]]:
    """Bodies of the case: whole numbers of growing size, some near its inequalities, and fractions last."""
    return samples([(case.forms or {})[cell] for cell in case.claim.shape.cells()], case.point, case.deadline)


def _counterexample(case: Case, test: Callable[[Subject], bool | None], tested: list[bool | None]) -> Subject | None:
    """The first sample that refutes with distinct whole numbers, else the best that refutes at all."""
    shape, best = case.claim.shape, None
    for values in _samples(case, Random(0)):
        flaws = any(x.denominator > 1 for x in values), len(set(values)) < len(values)
        if best is None or flaws < best[0]:
            tested.append(test(Subject(shape, values)))
            if tested[-1] is False:
                best = flaws, values
                if not any(flaws):
                    break
    if best is None:
        return None
    raised = Subject(shape, [x + 1 - min(best[1]) for x in best[1]])
    return raised if test(raised) is False else Subject(shape, best[1])


def _proved(verdict: Verdict, proofs: Sequence[Proof]) -> Verdict:
    return replace(
        verdict,
        verdict="proved",
        evidence="certificate"
        if all(proof.plain for proof in proofs) and any(proof.certificates for proof in proofs)
        else "symbolic",
        steps=tuple({step.text: step for proof in proofs for step in proof.steps}.values()),
        certificates=tuple(dict.fromkeys(certificate for proof in proofs for certificate in proof.certificates)),
    )


def _cases(claim: Claim, statements: Sequence[Node], kinds: Kinds, deadline: Deadline) -> list[Case]:
    """The cases; where there are too many to list, one case that covers everything and proves nothing."""
    try:
        return cases_where(claim, statements, kinds, deadline)
    except UntranslatableError:
        return [Case(claim, kinds, [], [], deadline)]


def _failing_cases(claim: Claim, kinds: Kinds, deadline: Deadline) -> list[Case]:
    """The ways in which a body could meet the assumptions and not the claim."""
    return _cases(claim, [Node("not", (claim.tree,)), *claim.assumptions], kinds, deadline)


def by_algebra(verdict: Verdict, claim: Claim, deadline: Deadline, polynomials: bool) -> Verdict | None:
    """The claim proved for a finite domain from the line equations and the magic constant, or None."""
    proofs = []
    for case in _failing_cases(claim, verdict.kinds, deadline):
        if (proof := case.linear_proof() or (case.polynomial_proof() if polynomials else None)) is None:
            return None
        proofs.append(proof)
    return _proved(
        replace(verdict, notes=(*verdict.notes, UNMET)) if _vacuous(verdict, claim, deadline) else verdict, proofs
    )


def _premises(claim: Claim) -> Iterator[tuple[list[Node], str]]:
    """What a body must meet for the claim to say anything about it, each with the words for when none does."""
    noun, assumed = claim.shape.noun, f"The claim assumes {listing(map(str, claim.assumptions))}"
    if claim.assumptions:
        yield [*claim.assumptions], f"{assumed}, and no such {noun} meets that."
    if claim.hypothesis and not claim.assumptions:
        yield [claim.hypothesis], f"No such {noun} meets the hypothesis."
    if claim.hypothesis and claim.assumptions:
        yield [claim.hypothesis, *claim.assumptions], f"{assumed}, and no such {noun} meets that and the hypothesis."


def _has_member(case: Case, statements: Sequence[Node]) -> bool:
    """Does one of the first few samples of the case meet the statements?"""
    meets = compile_claim(replace(case.claim, tree=Node("and", tuple(statements))))
    tried = islice(_samples(case, Random(0)), _GLANCE)
    return any(meets(Subject(case.claim.shape, values)) for values in tried)


def _vacuous(verdict: Verdict, claim: Claim, deadline: Deadline, polynomials: bool = False) -> Verdict | None:
    """The claim as vacuous, if its hypothesis or its assumptions contradict the line equations."""
    for statements, reason in _premises(claim):
        proofs = []
        for case in _cases(claim, statements, verdict.kinds, deadline):
            proof = case.linear_proof()
            if proof is None and polynomials and not _has_member(case, statements):
                proof = case.polynomial_proof()
            if proof is None:
                break
            proofs.append(proof)
        else:
            return replace(_proved(verdict, proofs), verdict="vacuous", reason=reason)
    return None


def over_space(verdict: Verdict, claim: Claim, deadline: Deadline) -> Verdict:
    """Certificates first; then a counterexample, which is cheap; then polynomial identities."""
    limits.LINEAR_CELLS.require(claim.shape.size)
    if empty := _vacuous(verdict, claim, deadline):
        return empty
    test, tested = compile_claim(claim), list[bool | None]()
    cases = _failing_cases(claim, verdict.kinds, deadline)
    proofs = [case.linear_proof() for case in cases]
    open_cases = [case for case, proof in zip(cases, proofs, strict=True) if proof is None]
    for subject in built_subjects(claim, verdict.kinds) if open_cases else ():
        if test(subject) is False:
            return refuted(verdict, claim, subject)
        deadline.check()
    for case in open_cases:
        if found := _counterexample(case, test, tested):
            return refuted(verdict, claim, found)
    if claim.assumptions and (empty := _vacuous(verdict, claim, deadline, polynomials=True)):
        return empty
    finished = [proof or case.polynomial_proof() for case, proof in zip(cases, proofs, strict=True)]
    if all(finished):
        return _proved(verdict, [proof for proof in finished if proof])
    reason = (
        f"Tried certificates, {len(tested):,} sample bodies and polynomial identities. None settles it, and samples "
        "prove nothing."
    )
    return replace(verdict, reason=reason + " For normal bodies, give --over normal." * mentions(claim.tree, "normal"))
