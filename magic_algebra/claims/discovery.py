"""Finding the lemmas that hold throughout a domain."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Unpack

from magic_algebra.checker.certificates import Certificate
from magic_algebra.checker.checking import weakest
from magic_algebra.core import limits
from magic_algebra.core.clock import Deadline
from magic_algebra.core.drawn import Drawn
from magic_algebra.core.errors import CheckError, InputError
from magic_algebra.core.forms import Form
from magic_algebra.core.kinds import Equation, Kinds, read_kinds
from magic_algebra.core.reasons import Evidence
from magic_algebra.core.shapes import Cell, Shape
from magic_algebra.core.symmetries import generators
from magic_algebra.formats.conditions import Keywords, read_conditions
from magic_algebra.language.domain import Domain
from magic_algebra.linear.certify import certify
from magic_algebra.linear.relations import minimal_relations, mirror_classes, patterns_of, symmetries_of
from magic_algebra.linear.spaces import space_of
from magic_algebra.linear.systems import as_system, is_linear, why_unsolvable

__all__ = ["Discovery", "Relation", "discover"]

_CLAIMS_SECONDS = 60
_CLAIMS_SHARE = 0.8  # of a timeout. The rest is for the relations that follow from what they proved.


@dataclass(frozen=True)
class Relation:
    """A form that is zero for every body. Relations with the same ``family`` are mirror images of each other."""

    identity: Form
    cells: tuple[Cell, ...]
    family: int
    certificate: Certificate | None = None


@dataclass(frozen=True)
class Discovery(Drawn):
    """All minimal relations among at most ``size`` cells; or, where that is None, all patterns.

    They follow from the linear equations of the domain, and from the ``lemmas`` that its other conditions force.
    Unless it is ``complete``, there may be further such lemmas, and so further or shorter relations. ``symmetries``
    counts the rotations and reflections that keep the equations, if not all do. With no body, ``reason`` says why.
    ``evidence`` is what it rests on that nothing is left out; None if it is incomplete, or a reason speaks for itself.
    """

    domain: Domain
    size: int | None
    relations: tuple[Relation, ...] = ()
    symmetries: int | None = None
    lemmas: tuple[Form, ...] = ()
    complete: bool = True
    evidence: Evidence | None = "exhaustive"
    reason: str | None = None

    @property
    def shape(self) -> Shape:
        """The shape of the bodies."""
        return self.domain.shape

    @property
    def kinds(self) -> Kinds:
        """Their kinds."""
        return self.domain.kinds

    @property
    def count(self) -> int:
        """The number of relations."""
        return len(self.relations)

    @property
    def classes(self) -> int:
        """Their number up to the rotations and reflections that keep the equations."""
        return len({relation.family for relation in self.relations})


def _certified(relations: Sequence[Relation], domain: Domain, hypotheses: Sequence[Equation]) -> list[Relation]:
    identities = [relation.identity for relation in relations]
    proofs = certify(domain.shape, domain.kinds, identities, hypotheses, domain.modulus) if relations else []
    if None in proofs:
        raise CheckError("a relation that was found has no certificate")
    return [replace(relation, certificate=proof) for relation, proof in zip(relations, proofs, strict=True)]


class _Request(NamedTuple):
    """What ``discover`` was asked for."""

    domain: Domain
    size: int | None
    certificates: bool

    def answer(self, lemmas: tuple[Form, ...] = ()) -> Discovery:
        """What follows from the linear equations of the domain and these lemmas."""
        domain, shape = self.domain, self.domain.shape
        hypotheses = [*as_system(domain).conditions, *(Equation(f"the lemma {x.equation()}", x) for x in lemmas)]
        givens = tuple(equation.form for equation in hypotheses)
        space = space_of(Domain(shape, domain.kinds, givens=givens, modulus=domain.modulus))
        if space.reason:
            return Discovery(domain, self.size, evidence=None, reason=str(why_unsolvable(domain)))
        forms = patterns_of(space) if self.size is None else minimal_relations(space, self.size)
        by_places = {tuple(sorted(shape.index(v) for v in form if isinstance(v, tuple))): form for form in forms}
        kept = symmetries_of(space)
        relations = [
            Relation(by_places[places], tuple(map(shape.cell, places)), family)
            for family, orbit in enumerate(mirror_classes(by_places, kept or generators(shape)), 1)
            for places in orbit
        ]
        if self.certificates:
            relations = _certified(relations, domain, hypotheses)
        return Discovery(domain, self.size, tuple(relations), None if kept is None else len(kept), lemmas)


def _with_hull(found: Discovery, request: _Request, deadline: Deadline) -> Discovery:
    """The same once it is settled what the other conditions add."""
    from magic_algebra.claims.hulls import hull_of  # it loads the methods of claims

    seconds = _CLAIMS_SECONDS if deadline.timeout is None else _CLAIMS_SHARE * deadline.left
    hull = hull_of(request.domain, Deadline(seconds))
    if hull.no_body is not None:
        return Discovery(request.domain, request.size, evidence=hull.evidence, reason=str(hull.no_body))
    if hull.lemmas:
        found = deadline.run(lambda: request.answer(hull.lemmas))
    evidence = weakest(["exhaustive", hull.evidence or "exhaustive"])
    return replace(found, complete=hull.complete, evidence=evidence if hull.complete else None)


def discover(
    order: int | None = None,
    dim: int | None = None,
    kind: str | Iterable[str] = "magic",
    *,
    size: int | None = None,
    patterns: bool = False,
    certificates: bool = False,
    timeout: float | None = None,
    **keywords: Unpack[Keywords],
) -> Discovery:
    """Every minimal relation among at most ``size`` cells, without S; or every set of n cells that sums to S.

    Without a grid, the default is a 3x3 square. The ``keywords`` narrow the domain down. What conditions other than
    linear equations add is settled by claims, which get a minute if there is no timeout. Raises ``TimeUpError`` if a
    timeout passes before there is any result.

    >>> found = discover(size=3)
    >>> found.count, found.classes, str(found.relations[0].identity)
    (8, 3, '2*a[2,2] - a[1,1] - a[3,3]')
    >>> discover(size=1, normal=True).relations[0].identity
    <Form a[2,2] - 5>
    """
    if (size is None) != patterns or (size is not None and size < 1):
        raise InputError("give either --size K, from 1 up, or --patterns")
    conditions, deadline = read_conditions(**keywords), Deadline(timeout)
    shape = conditions.shape(order, dim)
    kinds = read_kinds(kind, shape)
    limits.FILLED_CELLS.require(shape.size)
    request = _Request(conditions.domain(shape, kinds), size, certificates)
    found = deadline.run(request.answer)
    if found.reason or is_linear(request.domain):
        return found
    return _with_hull(found, request, deadline)
