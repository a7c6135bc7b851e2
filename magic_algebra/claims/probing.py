"""Before a solver's "none" is believed, it must find a body that is known to be there."""

from collections.abc import Callable, Iterable, Iterator

from magic_algebra.checker.proofs import Holds
from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import CheckError
from magic_algebra.language.evaluation import Subject, evaluate
from magic_algebra.language.functions.relations import COMPARISONS
from magic_algebra.language.membership import cell_term, numeral
from magic_algebra.language.statements import Statement
from magic_algebra.language.terms import Letter, Sort, Term, subterms

__all__ = ["Solver", "probe"]

Solver = Callable[[Statement, Iterable[Holds], Deadline], object | None]


def _pins(statement: Statement, subject: Subject) -> Iterator[Term]:
    """That each cell and each parameter has its value."""
    bodies = {"a": subject} | {name: subject.further(name) for name in statement.further_bodies}
    for name, body in bodies.items():
        yield from (COMPARISONS["="](cell_term(name, cell), numeral(body.at(cell))) for cell in body.shape.cells())
    yield from (COMPARISONS["="](Letter(name), numeral(subject.letter(name))) for name in statement.parameters)


def probe(solver: Solver, statement: Statement, subject: Subject, deadline: Deadline) -> None:
    """Give the solver the cells of a body that meets the assumptions, and the truth of each formula for it.

    If it finds that impossible, the claim was put to it wrongly, and ``CheckError`` is raised.
    """
    formulas = [*_pins(statement, subject), *(x for x in subterms(statement.formula) if x.sort is Sort.TRUTH)]
    truths = [Holds(formula, bool(evaluate(formula, subject))) for formula in formulas]
    if solver(statement, truths, deadline) is None:
        raise CheckError("a solver and the evaluation disagree about a body")
