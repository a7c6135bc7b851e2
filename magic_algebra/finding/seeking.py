"""From a statement, a goal and the flags to what is found."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Unpack

from magic_algebra.claims.deciding import DEFAULT_TIMEOUT
from magic_algebra.claims.named import spelled_out
from magic_algebra.claims.posing import implied_dim, read_bodies
from magic_algebra.core import limits
from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import InputError
from magic_algebra.core.shapes import Shape, cell_name
from magic_algebra.core.values import is_rational, listing
from magic_algebra.finding.quests import Aim, Goal, Quest, term_for
from magic_algebra.finding.results import Find, found
from magic_algebra.finding.sieving import tightened
from magic_algebra.finding.starting import first_body
from magic_algebra.formats.conditions import Conditions, Keywords
from magic_algebra.formats.grids import Grid
from magic_algebra.formats.reading import GridLike, read_grid
from magic_algebra.language.domain import Domain
from magic_algebra.language.grammar import parse
from magic_algebra.language.pitfalls import note_pitfalls
from magic_algebra.language.reading import read_text
from magic_algebra.language.scopes import Scope
from magic_algebra.language.syntax import Syntax, deep_recursion
from magic_algebra.language.terms import Sort
from magic_algebra.language.typography import plain_text
from magic_algebra.language.unknowns import is_residue

__all__ = ["DEFAULT_TIMEOUT", "find"]


def _require_one_goal(**goals: object) -> None:
    given = [f"--{name}" for name, goal in goals.items() if goal is not None]
    if len(given) > 1:
        raise InputError(f"give one goal, not {listing(given)}. Put any other demand into the statement")


def _parsed(text: str) -> Syntax:
    limits.TEXT_LENGTH.require(len(text))
    note_pitfalls(text)
    return parse(plain_text(text).strip())


def _read_near(source: GridLike) -> Grid:
    grid = read_grid(source)
    if not all(map(is_rational, grid.givens.values())):
        raise InputError("--nearest takes a grid of numbers and blanks, and no letters or roots")
    return grid


def _shape(conditions: Conditions, near: Grid | None, order: int | None, dim: int | None, own_dim: int) -> Shape:
    """A grid settles the shape. Without one, the cells that are named settle the dimension."""
    if near is None:
        is_implied = dim is None and conditions.grid is None
        return conditions.shape(order, max(2, own_dim) if is_implied else dim)
    if conditions.grid is not None and conditions.grid.shape != near.shape:
        raise InputError(f"--grid is a {conditions.grid.shape}, but --nearest is a {near.shape}. They must be alike")
    return replace(conditions, grid=near).shape(order, dim)


def _distance_from(grid: Grid, domain: Domain) -> Goal:
    if domain.modulus is not None:
        raise InputError("give --nearest or --modulus, not both: residues mod a prime have no distance")
    limits.LINEAR_CELLS.require(grid.shape.size)
    gaps = (f"abs({cell_name(cell)} {'+' if x < 0 else '-'} {abs(x)})" for cell, x in grid.givens.items())
    return Goal("nearest", term_for(" + ".join(gaps) or "0", domain), grid)


def _read_goal(aim: Aim, text: str, domain: Domain) -> Goal:
    try:
        expression = read_text(text, Scope(domain, quantifies=True), Sort.NUMBER)
    except InputError as error:
        raise type(error)(f"in --{aim}, {error}") from None
    if domain.modulus is not None and is_residue(expression):
        advice = 'A count would do, such as "count(x = 0 for x in a)"'
        raise InputError(f"--{aim} needs a size, and {expression} is a residue mod {domain.modulus}. {advice}")
    return Goal(aim, expression)


def _answer(quest: Quest, deadline: Deadline) -> Find:
    if quest.goal is not None:
        from magic_algebra.finding.optimizing import best_body

        return best_body(quest, quest.goal, deadline)
    first = first_body(quest, deadline)
    return first if isinstance(first, Find) else found(quest, first)


def find(
    text: str | None = None,
    order: int | None = None,
    dim: int | None = None,
    kind: str | Iterable[str] = (),
    *,
    maximize: str | None = None,
    minimize: str | None = None,
    nearest: GridLike | None = None,
    over: str | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    **keywords: Unpack[Keywords],
) -> Find:
    """One body that meets a statement; or the one with the greatest or least value, or the nearest to a grid.

    Nearest is by the sum of the absolute differences, in which blanks count nothing. The ``keywords`` narrow the
    domain down, as for ``claim``.

    >>> find("a11 = 1", normal=True).status
    'none'
    >>> best = find(maximize="a12", nonnegative=True, line_sum=15)
    >>> best.value, best.optimal, best.evidence
    (10, True, 'certificate')
    """
    _require_one_goal(maximize=maximize, minimize=minimize, nearest=nearest)
    deadline, objective = Deadline(timeout), minimize if maximize is None else maximize
    text = None if text is None else spelled_out(plain_text(text).strip())
    with deep_recursion():
        parsed = [_parsed(x) for x in (text, objective) if x is not None]
        bodies = read_bodies(parsed, kind, over, **keywords)
        near = None if nearest is None else _read_near(nearest)
        domain = bodies.at(_shape(bodies.conditions, near, order, dim, implied_dim(parsed)))
        condition = None if text is None else read_text(text, Scope(domain, quantifies=True), Sort.TRUTH)
        goal = None if near is None else _distance_from(near, domain)
        if objective is not None:
            goal = _read_goal("minimize" if maximize is None else "maximize", objective, domain)
        return _answer(tightened(Quest(domain, condition, goal)), deadline)
