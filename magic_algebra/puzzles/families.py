"""Families of solutions: what their parameters are called and mean, and which member is the easiest.

M, A and B always mean what they do in the form (13). Bodies that lack this form have M for the mean of a line, and
other letters for their free cells.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from math import floor

from sympy import S, Symbol

from magic_algebra.core.bodies import Body
from magic_algebra.core.forms import ONE, SUM, Form, Variable, ratio, variables_in
from magic_algebra.core.shapes import TOP_LEFT, TOP_RIGHT, Shape
from magic_algebra.core.values import Value, is_rational, is_zero, tidy
from magic_algebra.linear.elimination import eliminate
from magic_algebra.linear.spaces import parameter_names
from magic_algebra.puzzles.algebra import Reduction, evaluate, family_answer
from magic_algebra.puzzles.general_form import USUAL_NAMES, FormNames
from magic_algebra.puzzles.statement import Answer, Letters, Puzzle, put

__all__ = ["constant_member", "easiest_member", "general_answer", "parameters_of", "renaming"]


def _other_names(puzzle: Puzzle, how_many: int) -> list[str]:
    return parameter_names(how_many, {*puzzle.letters, *USUAL_NAMES})


def parameters_of(puzzle: Puzzle, reduction: Reduction) -> dict[Variable, str]:
    """The name of the parameter for each free cell, and for the line sum if that is free."""
    named: dict[Variable, str] = {}
    if puzzle.form is not None:
        named = dict(zip((SUM, TOP_LEFT, TOP_RIGHT), puzzle.form, strict=True))
    elif USUAL_NAMES.mean not in puzzle.letters:
        named = {SUM: USUAL_NAMES.mean}
    rest = [variable for variable in reduction.free if variable not in named]
    others = dict(zip(rest, _other_names(puzzle, len(rest)), strict=True))
    return {variable: name for variable, name in named.items() if variable in reduction.free} | others


def _mean(puzzle: Puzzle, reduction: Reduction, letters: Letters) -> Value | None:
    """The mean of a line, if the clues fix it."""
    if SUM in reduction.free:
        return None
    mean = reduction.form(SUM) * ratio(1, puzzle.shape.order)
    return put(evaluate(mean, puzzle.knowns), letters)


def general_answer(puzzle: Puzzle, reduction: Reduction, letters: Letters) -> Answer:
    """The body in terms of the parameters."""
    symbols = {variable: Symbol(name) for variable, name in parameters_of(puzzle, reduction).items()}
    mean = symbols[SUM] if SUM in symbols else _mean(puzzle, reduction, letters)
    free = {variable: symbol if puzzle.form is None else tidy(mean + symbol) for variable, symbol in symbols.items()}
    if SUM in symbols:
        free[SUM] = puzzle.shape.order * symbols[SUM]
    return family_answer(puzzle, reduction, letters, free)


def constant_member(shape: Shape, equations: Iterable[Form], knowns: Mapping[Variable, Value]) -> Body | None:
    """The body with the same value in every cell that meets the equations and the clues; None if there is none."""
    needed = [tidy(S.One * x / shape.order) if variable == SUM else x for variable, x in knowns.items()]
    for form in equations:
        slope = sum(weight * (shape.order if v == SUM else 1) for v, weight in form.items() if v != ONE)
        if slope:
            needed.append(ratio(-form.constant, slope))
        elif form.constant:
            return None
    value = needed[0] if needed else 0
    if not all(is_zero(other - value) for other in needed):
        return None
    return Body.from_flat(shape, [value] * shape.size)


def _is_whole(values: Iterable[Value]) -> bool:
    return all(isinstance(value, int) for value in values)


def easiest_member(puzzle: Puzzle, reduction: Reduction, letters: Letters) -> Body:
    """The plainest member: all cells alike if they can be, or else a free mean at 0 and the free cells at the mean.

    A mean that is a fraction is rounded down, if all cells are whole then.
    """
    knowns = {variable: put(value, letters) for variable, value in puzzle.knowns.items()}
    constant = constant_member(puzzle.shape, puzzle.equations, knowns)
    if constant is not None:
        return constant
    mean = _mean(puzzle, reduction, letters) or 0
    if is_rational(mean) and not isinstance(mean, int):
        rounded = family_answer(puzzle, reduction, letters, dict.fromkeys(reduction.free, floor(mean))).body
        if _is_whole(rounded.values()):
            return rounded
    return family_answer(puzzle, reduction, letters, dict.fromkeys(reduction.free, mean)).body


def _in_terms_of_the_form(names: FormNames, forms: Mapping[Variable, Form], whole: bool) -> dict[Variable, Form] | None:
    """What is free, in terms of as many of M, A and B; None if no whole values of these give all whole bodies."""
    old = variables_in(forms.values())
    apart = {variable: Form.of(f"old {place}") for place, variable in enumerate(old)}
    unknowns = variables_in(apart.values())
    meanings = {name: form.substitute(forms).substitute(apart) for name, form in names.in_cells().items()}
    for chosen in combinations(names, len(old)):
        solved = eliminate([meanings[name] - Form.of(name) for name in chosen], [*unknowns, *chosen])
        if solved.keys() == set(unknowns) and (not whole or all(_is_whole(x.values()) for x in solved.values())):
            return {variable: form.substitute(solved) for variable, form in apart.items()}
    return None


def renaming(puzzle: Puzzle, forms: Mapping[Variable, Form]) -> tuple[Sequence[str], dict[Variable, Form]]:
    """New parameters for some general forms, and the variables of those forms in terms of them."""
    names = puzzle.form
    if names is not None and (change := _in_terms_of_the_form(names, forms, puzzle.domain.integers)) is not None:
        used = variables_in(change.values())
        return [name for name in names if name in used], change
    old = variables_in(forms.values())
    parameters = _other_names(puzzle, len(old))
    return parameters, {variable: Form.of(name) for variable, name in zip(old, parameters, strict=True)}
