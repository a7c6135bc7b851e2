"""What a checkpoint file calls a count and its tasks.

These spellings are frozen: a stored checkpoint resumes only while they stay the same, byte for byte. So they are
written out here, and borrow nothing from what users are shown or from the ``repr`` of a class.
"""

from collections.abc import Iterable, Sequence
from hashlib import sha256

from magic_algebra.core.forms import ONE, Form, Rational, Variable
from magic_algebra.search.plans import Level, Plan, Row
from magic_algebra.search.problems import Problem

__all__ = ["backtracking_key", "count_job", "sets_key"]


def _digest(text: str, length: int) -> str:
    return sha256(text.encode()).hexdigest()[:length]


def _tuple(items: Iterable[object]) -> str:
    texts = [str(item) for item in items]
    return f"({texts[0]},)" if len(texts) == 1 else f"({', '.join(texts)})"


def _number(x: Rational) -> str:
    return str(x) if isinstance(x, int) else f"Fraction({x.numerator}, {x.denominator})"


def _term(variable: Variable, weight: Rational) -> str:
    """A term without its sign."""
    name = variable if isinstance(variable, str) else f"a[{','.join(str(x + 1) for x in variable)}]"
    top = abs(weight.numerator)
    below = "" if weight.denominator == 1 else f"/{weight.denominator}"
    if variable == ONE:
        return f"{top}{below}"
    return f"{name}{below}" if top == 1 else f"{top}*{name}{below}"


def _form(form: Form) -> str:
    """Cells in reading order, then names, then the constant; but the first positive term leads."""
    order: list[Variable] = [*sorted(v for v in form if isinstance(v, tuple))]
    order += [v for v in form if isinstance(v, str) and v != ONE]
    if ONE in form:
        order.append(ONE)
    if not order:
        return "0"
    lead = next((v for v in order if form[v] > 0), order[0])
    order.remove(lead)
    text = _term(lead, form[lead])
    if form[lead] < 0:
        text = "-" + text
    for variable in order:
        sign = "-" if form[variable] < 0 else "+"
        text += f" {sign} {_term(variable, form[variable])}"
    return text


def count_job(problem: Problem) -> str:
    """The description of the job that counts a problem's solutions."""
    shape, domain = problem.shape, problem.domain
    noun = {2: "squares", 3: "cubes"}.get(shape.dim, "hypercubes")
    bodies = f"{' '.join(domain.kinds)} {noun} of order {shape.order}"
    if shape.dim > 3:
        bodies += f" in dimension {shape.dim}"
    numbers = _tuple(map(_number, problem.numbers))
    givens = sorted(map(_form, domain.givens))
    return f"count: {bodies}, numbers and givens {_digest(_tuple([numbers, givens]), 16)}"


def _row(row: Row) -> str:
    return (
        f"Row(cell={row.cell}, count={row.count}, divisor={row.divisor}, constant={row.constant}, "
        f"weight={row.weight}, terms={_tuple(map(_tuple, row.terms))})"
    )


def _level(level: Level) -> str:
    follow, bounds = _tuple(map(_row, level.follow)), _tuple(map(_row, level.bounds))
    return f"Level(cell={level.cell}, follow={follow}, bounds={bounds})"


def backtracking_key(plan: Plan, parts: int) -> str:
    """The key of a plan that is split into so many parts."""
    fixed, levels = _tuple(map(_tuple, plan.fixed)), _tuple(map(_level, plan.levels))
    return "backtracking/1 " + _digest(
        _tuple([_tuple(plan.problem.steps), fixed, levels, _tuple(plan.above), parts]), 32
    )


def sets_key(steps: Sequence[int], diagonals: bool) -> str:
    """The key of a count by sets."""
    return f"sets/1 diagonals={diagonals} " + _digest(_tuple(steps), 32)
