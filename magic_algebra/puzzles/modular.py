"""Puzzles mod a prime. Each value that elimination leaves free can be any residue."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain, islice

from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.facts import Step
from magic_algebra.core.forms import SUM, Form, Variable, residue, variables_in
from magic_algebra.core.kinds import Equation
from magic_algebra.language.domain import Domain
from magic_algebra.language.unknowns import is_residue
from magic_algebra.linear.certify import combinations_of
from magic_algebra.linear.conditions import linear_form
from magic_algebra.linear.obstacles import cell_obstacle
from magic_algebra.linear.residues import residue_batches
from magic_algebra.linear.spaces import forms_of
from magic_algebra.puzzles.asks import Ask
from magic_algebra.puzzles.cases import Case, linear_case
from magic_algebra.puzzles.findings import Findings, Possible, Wishes
from magic_algebra.puzzles.reasons import Clue, Impossible, ResiduesClash
from magic_algebra.puzzles.sifting import sift
from magic_algebra.puzzles.statement import Answer, Puzzle
from magic_algebra.puzzles.steps import FreeResidues
from magic_algebra.puzzles.visiting import findings_of
from magic_algebra.search.facts import TooFewNumbers

__all__ = ["solve_residues"]

_Forms = Mapping[Variable, Form]


def _clash(puzzle: Puzzle, prime: int) -> Findings:
    """The findings with clues that cannot all hold, of which none can be dropped."""
    rules = list(puzzle.narrowed.equations)
    clues = {Equation("a clue", Form.of(v) - x): Clue(v, x) for v, x in puzzle.knowns.items()}

    def needed(some: Iterable[Equation]) -> list[Equation] | None:
        (terms,) = combinations_of([*rules, *some], [Form.lift(1)], prime)
        return None if terms is None else [term.equation for term in terms if term.equation in clues]

    clash = needed(clues) or []
    for clue in list(clash):
        if clue in clash and (fewer := needed(other for other in clash if other != clue)) is not None:
            clash = fewer
    if not clash:
        return Findings.impossible(puzzle, Impossible.EQUATIONS_CLASH)
    findings = Findings.impossible(puzzle, ResiduesClash(tuple(clues[clue] for clue in clash), prime))
    return replace(findings, clash=tuple(clues[clue].variable for clue in clash))


def _general_form(ask: Ask, domain: Domain, forms: _Forms, prime: int) -> Form | None:
    """What is asked, in the free values; None unless it is a linear residue."""
    term = ask.typed.number
    form = linear_form(term, Domain(domain.shape)) if is_residue(term) else None
    return None if form is None else Form((v, residue(w, prime)) for v, w in form.substitute(forms).items())


def _all_values(form: Form, prime: int) -> Possible:
    if form.is_constant:
        return {form.constant}
    return set(range(prime)) if prime <= limits.NUMBERS.most else None


def _member(case: Case, forms: _Forms, prime: int, free: Variable) -> Answer:
    """The solution with 1 for this free value, and 0 for the others."""
    cells = (forms[cell] for cell in case.domain.shape.cells())
    values = [residue(form.constant + form.get(free, 0), prime) for form in cells]
    return case.answer(Body.from_flat(case.domain.shape, values))


def _by_algebra(case: Case, forms: _Forms, prime: int, wishes: Wishes) -> Findings:
    rows = chain.from_iterable(batch.tolist() for batch in residue_batches(case.domain))
    findings = findings_of(case, list(islice(rows, wishes.enough)), wishes)
    findings.count, findings.evidence = prime ** len(variables_in(forms.values())), "symbolic"
    asked = [_general_form(ask, case.domain, forms, prime) for ask in case.puzzle.asks]
    findings.values = [None for _ in asked]
    if None in asked:
        sifted = sift(case, case.domain, replace(wishes, keep=0, count=False))
        findings.values, findings.samples = sifted.values, sifted.samples
    for place, form in enumerate(asked):
        if form is not None:
            findings.values[place] = _all_values(form, prime)
            findings.samples = [*findings.samples, *(_member(case, forms, prime, v) for v in variables_in([form])[:1])]
    return findings


def solve_residues(puzzle: Puzzle, prime: int, wishes: Wishes) -> Findings:
    """Solve a puzzle whose clues are residues of this prime."""
    case = linear_case(puzzle, {})
    domain = case.domain
    if domain.distinct and prime < domain.shape.size:
        return Findings.impossible(puzzle, TooFewNumbers(domain.shape, prime))
    forms = forms_of(domain)
    if forms is None:
        return _clash(puzzle, prime)
    if obstacle := cell_obstacle(domain, {cell: forms[cell] for cell in domain.shape.cells()}):
        return Findings.impossible(puzzle, obstacle)
    is_linear = not domain.where and not domain.distinct
    findings = _by_algebra(case, forms, prime, wishes) if is_linear else sift(case, domain, wishes)
    findings.steps = [Step(FreeResidues(len(variables_in(forms.values())), prime), "elimination"), *findings.steps]
    findings.has_fixed_sum = forms[SUM].is_constant
    return findings
