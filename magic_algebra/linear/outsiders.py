"""Why a body is not among those that a system of linear equations leaves."""

from dataclasses import dataclass

from magic_algebra.core.bodies import Body
from magic_algebra.core.errors import InputError
from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import SUM, Form, Variable
from magic_algebra.core.kinds import rules_of
from magic_algebra.core.moduli import reduced
from magic_algebra.core.sums import first_sum, wrong_lines
from magic_algebra.core.values import Value, is_zero
from magic_algebra.language.domain import Domain
from magic_algebra.language.terms import Term
from magic_algebra.linear.obstacles import cell_obstacle

__all__ = ["BrokenEquation", "UnmetCondition", "WrongSum", "flaw_in"]


@dataclass(frozen=True)
class WrongSum(Fact):
    """A line that does not add up to what it should."""

    line: str
    total: Value
    wanted: Value
    modulus: int | None = None


@dataclass(frozen=True)
class BrokenEquation(Fact):
    """A form that should be zero is not."""

    form: Form


@dataclass(frozen=True)
class UnmetCondition(Fact):
    """A formula that should be true is not."""

    formula: Term


def _in_field(value: Value, domain: Domain) -> Value:
    return value if domain.modulus is None else reduced(value, domain.modulus)


def flaw_in(body: Body, domain: Domain) -> Fact | None:
    """The first line, given or cell that keeps a body out of a domain with no ``where``; else None.

    Mod a prime, each cell stands for its residue.
    """
    if not body.is_numeric and (domain.integers or domain.modulus is not None):
        raise InputError("over whole numbers or mod a prime, the cells must be numbers, and no letters or roots")
    cells = {cell: _in_field(x, domain) for cell, x in zip(body.shape.cells(), body.values(), strict=True)}
    line_sum = first_sum(body)
    for line in wrong_lines(body, rules_of(domain.kinds), line_sum):
        total, wanted = _in_field(line.sum, domain), _in_field(line.wanted, domain)
        if total != wanted:
            return WrongSum(line.name, total, wanted, domain.modulus)
    point: dict[Variable, Value] = {SUM: line_sum}
    point.update(cells.items())
    for form in domain.givens:
        if not is_zero(_in_field(form.at(point), domain)):
            return BrokenEquation(form)
    return cell_obstacle(domain, cells, given=cells) if domain.integers else None
