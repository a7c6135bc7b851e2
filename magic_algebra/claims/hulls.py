"""The affine hull of a domain: all linear equations that its bodies meet.

Conditions such as "normal" or "a11 < a13" may force equations that the lines and givens do not. So what the bodies
found so far have in common is put as a claim. Either it is proved, or its counterexample is one more body.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from magic_algebra.checker.checking import weakest
from magic_algebra.checker.proofs import Witness
from magic_algebra.claims.methods import verdict_on
from magic_algebra.claims.verdicts import Verdict
from magic_algebra.core import limits
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import ONE, Form, Rational, Variable, variables_in
from magic_algebra.core.moduli import balanced
from magic_algebra.core.reasons import Evidence
from magic_algebra.core.shapes import Cell
from magic_algebra.core.symmetries import generators
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject
from magic_algebra.language.grammar import parse
from magic_algebra.language.reading import read_term
from magic_algebra.language.scopes import Scope
from magic_algebra.language.statements import Statement
from magic_algebra.language.syntax import deep_recursion
from magic_algebra.language.terms import Sort
from magic_algebra.linear.elimination import reduce_rows
from magic_algebra.linear.lattices import why_not_whole
from magic_algebra.linear.obstacles import obstacle
from magic_algebra.linear.systems import RuledOut, as_system, cell_forms

__all__ = ["Hull", "hull_of"]

_Values = tuple[Rational, ...]
_ASKED_AT_ONCE = 16
_IMAGES = 48
_SPARE_BODIES = 4
_FALSE = Form.lift(1)


@dataclass(frozen=True)
class Hull:
    """``lemmas`` are forms that were proved to be zero on the domain, beyond what its linear equations give.

    Unless it is ``complete``, there may be more. If the domain holds no body, ``no_body`` says why. ``evidence`` is the
    weakest of the claims that were proved, if any were.
    """

    lemmas: tuple[Form, ...] = ()
    evidence: Evidence | None = None
    complete: bool = True
    no_body: Fact | None = None


class _Search(NamedTuple):
    """The free cells of a domain's linear equations, and the bodies that were found."""

    domain: Domain
    free_cells: Sequence[Cell]
    bodies: list[_Values]

    def add(self, subject: Subject, deadline: Deadline) -> None:
        """Keep a body and its images. The first shows that there are bodies, so more are then searched for."""
        is_first = not self.bodies
        self.bodies.extend(_images(subject))
        if is_first:
            wanted = 2 * len(self.free_cells) // len(self.bodies) + _SPARE_BODIES
            for values in _searched(as_system(self.domain), wanted, deadline):
                self.bodies.extend(_images(Subject(self.domain, values)))

    def shared_equations(self) -> list[Form]:
        """A basis of the forms in the free cells that are zero on each body so far, the short ones first."""
        if not self.bodies:
            return [_FALSE]
        places, modulus = list(map(self.domain.shape.index, self.free_cells)), self.domain.modulus
        variables: list[Variable] = [ONE, *self.free_cells]
        rows = (dict(enumerate([1, *(body[place] for place in places)])) for body in self.bodies)
        echelon = reduce_rows(rows, len(variables), modulus)
        forms = []
        for column, variable in enumerate(variables):
            if column not in echelon:
                rest = ((variables[pivot], -row.get(column, 0)) for pivot, row in echelon.items())
                forms.append(Form((v, balanced(weight, modulus)) for v, weight in [(variable, 1), *rest]).primitive())
        return sorted(forms, key=len)


def _images(subject: Subject) -> Iterator[_Values]:
    """The body, and some of its mirror images that are in the domain too. Each may spare a claim."""
    images, moves = [tuple(subject.values)], generators(subject.shape)
    for image in images:  # the list grows on the way
        if Subject(subject.domain, image).belongs():
            yield image
        for move in moves:
            turned = tuple(image[place] for place in move)
            if turned not in images and len(images) < _IMAGES:
                images.append(turned)


def _searched(linear: Domain, wanted: int, deadline: Deadline) -> Iterator[_Values]:
    """Unrelated bodies on a set of numbers, where the search is so large that claims find counterexamples slowly."""
    if linear.numbers is None or linear.where:
        return
    from magic_algebra.search.finding import PLANNED_CHOICES, find
    from magic_algebra.search.problems import Problem

    problem = Problem(linear)
    if problem.choices > PLANNED_CHOICES:
        for places in find(problem, wanted, deadline.within(deadline.left / 2)).solutions:
            yield tuple(problem.numbers[place] for place in places)


def _verdict_on_forms(forms: Sequence[Form], domain: Domain, deadline: Deadline) -> Verdict:
    """Are they all zero for every body?"""
    text = " and ".join(form.equation() for form in forms)
    with deep_recursion():
        formula = read_term(parse(text, longest=limits.FILE_BYTES), text, Scope(domain), Sort.TRUTH)
        return verdict_on(Statement(domain, formula), deadline)


def _one_body_is_enough(linear: Domain) -> bool:
    """Do its conditions only cut away hyperplanes, or closed halves of a real space? What is left then spans it."""
    if linear.numbers is not None or linear.modulus is not None or linear.where or linear.nonnegative:
        return False
    return not (linear.integers and linear.positive)


def _why_empty(linear: Domain, cells: Mapping[Cell, Form]) -> Fact:
    """A plain reason, if there is one."""
    return obstacle(linear, cells) or RuledOut()


def _hulls(domain: Domain, deadline: Deadline) -> Iterator[Hull]:
    """What is known after each claim. The last is complete, unless a claim stayed undecided."""
    linear = as_system(domain)
    cells = cell_forms(linear) or {}
    free = [v for v in variables_in(cells.values()) if isinstance(v, tuple)]
    if linear.integers and (flaw := why_not_whole(linear, cells)):
        yield Hull(no_body=flaw)
        return
    search, hull = _Search(domain, sorted(free), []), Hull(complete=False)
    while unsettled := [form for form in search.shared_equations() if form not in hull.lemmas]:
        asked = unsettled[:_ASKED_AT_ONCE]
        verdict = _verdict_on_forms(asked, domain, deadline)
        if isinstance(verdict.proof, Witness):
            if _one_body_is_enough(linear):
                break
            search.add(verdict.proof.subject, deadline)
        elif verdict.evidence is None:
            return
        elif search.bodies:
            evidence = weakest(filter(None, [hull.evidence, verdict.evidence]))
            hull = Hull((*hull.lemmas, *asked), evidence, complete=False)
            yield hull
        else:
            yield Hull(evidence=verdict.evidence, no_body=_why_empty(linear, cells))
            return
    yield replace(hull, complete=True)


def hull_of(domain: Domain, deadline: Deadline) -> Hull:
    """As much as can be settled in time. The linear equations of the domain must have a solution.

    >>> from magic_algebra.formats.conditions import read_conditions
    >>> from magic_algebra.core.shapes import SQUARE
    >>> hull_of(read_conditions(normal=True, where="a11 > 7").domain(SQUARE, ("magic",)), Deadline(None)).lemmas
    (<Form a[1,1] - 8>,)
    """
    hull = Hull(complete=False)
    with suppress(TimeUpError):
        for stage in deadline.stream(_hulls(domain, deadline)):
            hull = stage
    return hull
