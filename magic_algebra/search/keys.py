"""What a checkpoint file calls a count and its tasks.

These spellings are frozen: a stored checkpoint resumes only while they stay the same, byte for byte. So they are
written out here, and borrow nothing from what users are shown or from the ``repr`` of a class. A term alone is
spelled as it reads back.
"""

from collections.abc import Iterable, Sequence
from hashlib import sha256

from magic_algebra.core.forms import ONE, Form, Rational, Variable
from magic_algebra.language.domain import Domain
from magic_algebra.language.terms import Term
from magic_algebra.search.plans import Level, Plan, Row
from magic_algebra.search.problems import Problem

__all__ = ["backtracking_key", "cases_key", "count_job", "given_sets_key", "residues_job", "sets_key", "sifting_key"]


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


def _job(domain: Domain, numbers: str) -> str:
    shape = domain.shape
    noun = {2: "squares", 3: "cubes"}.get(shape.dim, "hypercubes")
    bodies = f"{' '.join(domain.kinds)} {noun} of order {shape.order}"
    if shape.dim > 3:
        bodies += f" in dimension {shape.dim}"
    givens = sorted(map(_form, domain.givens))
    job = f"count: {bodies}, numbers and givens {_digest(_tuple([numbers, givens]), 16)}"
    return f"{job}, conditions {_digest(_tuple(domain.where), 16)}" if domain.where else job


def count_job(problem: Problem) -> str:
    """The description of the job that counts a problem's solutions."""
    return _job(problem.domain, _tuple(map(_number, problem.numbers)))


def residues_job(domain: Domain) -> str:
    """The same for the bodies of a domain with a modulus."""
    return _job(domain, f"mod {domain.modulus} distinct={domain.distinct}")


def _row(row: Row) -> str:
    return (
        f"Row(cell={row.cell}, count={row.count}, divisor={row.divisor}, constant={row.constant}, "
        f"weight={row.weight}, terms={_tuple(map(_tuple, row.terms))})"
    )


def _level(level: Level) -> str:
    follow, bounds = _tuple(map(_row, level.follow)), _tuple(map(_row, level.bounds))
    return f"Level(cell={level.cell}, follow={follow}, bounds={bounds})"


def backtracking_key(plan: Plan, parts: int, names_repeats: bool = True) -> str:
    """The key of a plan that is split into so many parts."""
    fixed, levels = _tuple(map(_tuple, plan.fixed)), _tuple(map(_level, plan.levels))
    method = "backtracking-repeats/1 " if names_repeats and not plan.problem.domain.distinct else "backtracking/1 "
    return method + _digest(_tuple([_tuple(plan.problem.steps), fixed, levels, _tuple(plan.above), parts]), 32)


def sifting_key(source: str, tallied: Term | None, counts_classes: bool) -> str:
    """The key of a count that looks at each body from the source with that key."""
    return f"sifting/1 classes={counts_classes} " + _digest(_tuple([source, tallied]), 32)


def cases_key(cases: Iterable[Sequence[str]]) -> str:
    """The key of several counts as one, each given by its own key and the names that it counts under."""
    return "cases/1 " + _digest(_tuple(map(_tuple, cases)), 32)


def sets_key(steps: Sequence[int], diagonals: bool) -> str:
    """The key of a count by sets."""
    return f"sets/1 diagonals={diagonals} " + _digest(_tuple(steps), 32)


def given_sets_key(
    steps: Sequence[int],
    diagonals: bool,
    clues: Iterable[tuple[int, int]],
    conditions: Iterable[tuple[Sequence[int], int]],
) -> str:
    """The key of a count by sets with given cells and their places, and with equations as weights and a constant."""
    equations = (_tuple([*weights, constant]) for weights, constant in conditions)
    text = _tuple([_tuple(steps), _tuple(map(_tuple, clues)), _tuple(equations)])
    return f"given-sets/1 diagonals={diagonals} " + _digest(text, 32)
