"""Before a solver's "none" is believed, it must find a body that is known to be there."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from magic_algebra.checker.proofs import Holds
from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import CheckError
from magic_algebra.core.forms import Form
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject, evaluate
from magic_algebra.language.statements import Statement
from magic_algebra.language.terms import Sort, subterms

__all__ = ["probe"]

Solver = Callable[[Domain, Iterable[Holds], Deadline], object | None]


def probe(solver: Solver, statement: Statement, bodies: Iterable[Subject], deadline: Deadline) -> None:
    """Give the solver the cells of the first body that meets the assumptions, and the truth of each formula for it.

    If it finds that impossible, the claim was put to it wrongly, and ``CheckError`` is raised.
    """
    body = next((body for body in bodies if statement.truth_for(body) is not None), None)
    if body is None:
        return
    givens = tuple(Form.of(cell) - body.at(cell) for cell in body.shape.cells())
    formulas = [term for term in subterms(statement.formula) if term.sort is Sort.TRUTH]
    truths = [Holds(formula, bool(evaluate(formula, body))) for formula in formulas]
    if solver(replace(statement.domain, givens=givens), truths, deadline) is None:
        raise CheckError("a solver and the evaluation disagree about a body")
