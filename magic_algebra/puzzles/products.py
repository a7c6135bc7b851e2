"""Multiplicative puzzles. Exponents add up as cells do in an ordinary puzzle, prime by prime."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import sympy

from magic_algebra.core.bodies import Body
from magic_algebra.core.facts import Step
from magic_algebra.core.forms import SUM, Form, Variable, ratio, variables_in
from magic_algebra.core.shapes import Cell, cell_name
from magic_algebra.core.values import Value, is_rational, tidy
from magic_algebra.language.domain import Domain, first_repeat
from magic_algebra.linear.elimination import eliminate
from magic_algebra.puzzles.algebra import Reduction, letter_variable, linear_form, reduce
from magic_algebra.puzzles.asks import Ask
from magic_algebra.puzzles.explaining import deduce
from magic_algebra.puzzles.exponents import exponents_of, is_prime_name, size_of
from magic_algebra.puzzles.families import parameters_of
from magic_algebra.puzzles.findings import Findings, Possible, Wishes, values_in
from magic_algebra.puzzles.product_search import search_products
from magic_algebra.puzzles.reasons import (
    AssumingPositive,
    Clue,
    Impossible,
    LetterChoice,
    LetterChoices,
    MisfitSize,
    NoMethod,
    OtherSigns,
    ProductsClash,
    TooHardError,
)
from magic_algebra.puzzles.sizes import MOST_SIGN_PATTERNS, Sizes
from magic_algebra.puzzles.statement import Answer, Puzzle, letters_in, put
from magic_algebra.puzzles.steps import Closing, SizeFound

__all__ = ["solve_products"]


def _needs_search(domain: Domain) -> bool:
    return domain.integers or domain.numbers is not None


def _letters_as_blanks(puzzle: Puzzle) -> dict[str, Value]:
    """Lone letters that are better solved as blanks, so that they may be negative, each in terms of its cell."""
    letters: dict[str, Value] = {}
    blanks: list[Variable] = []
    for cell, name in reversed(puzzle.lone_letters.items()):
        form = linear_form(puzzle.knowns[cell])
        rest = reduce(puzzle.shape, puzzle.kinds, (v for v in puzzle.knowns if v not in (cell, *blanks)))
        follows_from_the_rest = set(rest.known).issuperset(rest.form(cell))
        if form and (_needs_search(puzzle.domain) or follows_from_the_rest):
            blanks.append(cell)
            slope = sympy.S.One * form[letter_variable(name)]
            letters[name] = tidy((sympy.Symbol(cell_name(cell)) - form.constant) / slope)
    return letters


def _about_blanks(ask: Ask, blanks: Mapping[Cell, str], letters: Mapping[str, Value]) -> Ask:
    """The ask with these letters written in terms of their cells."""
    mentioned = letters_in([ask.expression, *ask.denominators])
    return replace(
        ask,
        expression=put(ask.expression, letters),
        cells=(*ask.cells, *(cell for cell, name in blanks.items() if name in mentioned)),
        denominators=tuple(put(x, letters) for x in ask.denominators),
    )


def _forced_exponents(puzzle: Puzzle, relations: Sequence[Form]) -> dict[Variable, Form]:
    """The relations, solved for S, then the letters from the end of the alphabet. A prime among the keys is a clash."""
    letters = sorted(puzzle.letters, key=lambda name: (name == SUM, name), reverse=True)
    primes = sorted(filter(is_prime_name, variables_in(relations)), key=str)
    return eliminate(relations, [*letters, *primes])


def _clash(puzzle: Puzzle, reduction: Reduction, given: Mapping[Variable, Form]) -> ProductsClash:
    """The clues in the relations that do not hold by themselves."""
    involved = {v for relation in reduction.relations if relation.substitute(given) for v in relation}
    clues = tuple(Clue(v, value) for v, value in puzzle.knowns.items() if v in involved)
    return ProductsClash(puzzle.shape, clues, puzzle.grid.decimals)


def _sizes(puzzle: Puzzle, reduction: Reduction, named: Mapping[str, Value]) -> Sizes | ProductsClash:
    given = {variable: exponents_of(value) for variable, value in puzzle.knowns.items()}
    forced = _forced_exponents(puzzle, [relation.substitute(given) for relation in reduction.relations])
    if any(map(is_prime_name, forced)):
        return _clash(puzzle, reduction, given)
    parameters = parameters_of(puzzle, reduction)
    values = {v: form.substitute(forced) for v, form in given.items()}
    values |= {v: Form.of(name) * (puzzle.shape.order if v == SUM else 1) for v, name in parameters.items()}
    if puzzle.form is not None:  # as in the form (13), A and B compare the top corners with the centre
        centre = reduction.form(SUM).substitute(values) * ratio(1, 3)
        values |= {v: values[v] + centre for v in parameters if v != SUM}
    forms = {v: reduction.form(v).substitute(values) for v in reduction.variables}
    letters = {str(name): size_of(form) for name, form in forced.items()}
    return Sizes(puzzle, forms, tuple(parameters.values()), letters, named)


def _misfit_size(sizes: Sizes) -> MisfitSize | None:
    """A deduced size that is not whole where it must be, or that is irrational where there is a set of numbers."""
    domain = sizes.puzzle.domain
    if not _needs_search(domain):
        return None
    for variable, size in sizes.deduced.items():
        fits = isinstance(size, int) if domain.integers else is_rational(size)
        if not fits and not letters_in([size]):
            return MisfitSize(domain.shape, variable, size, sizes.puzzle.grid.decimals)
    return None


def _letter_choices(puzzle: Puzzle, answers: Sequence[Answer]) -> LetterChoices | None:
    choices = []
    for name in sorted(answers[0].letters):
        values = tuple(dict.fromkeys(answer.letters[name] for answer in answers))
        if len(values) > 1:
            choices.append(LetterChoice(name, values))
    return LetterChoices(tuple(choices), puzzle.grid.decimals) if choices else None


def _possible(sizes: Sizes, answers: Sequence[Answer], ask: Ask) -> Possible:
    values = values_in(answers, ask)
    if len(sizes.telling_signs) > MOST_SIGN_PATTERNS or not letters_in(values or ()).isdisjoint(sizes.parameters):
        return None
    return values


def _easiest(sizes: Sizes, general: Body) -> Body:
    """The member with 1 for each parameter, or with a prime of its own where cells must differ."""
    distinct = sizes.puzzle.domain.distinct
    values = {name: sympy.prime(1000 + k) if distinct else 1 for k, name in enumerate(sizes.parameters)}
    return Body.from_flat(general.shape, [put(x, values) for x in general.values()])


def _as_families(sizes: Sizes, findings: Findings) -> Findings:
    """The findings with one answer for each set of values of the letters."""
    families: dict[frozenset[tuple[str, Value]], Answer] = {}
    for answer in findings.answers:
        families.setdefault(frozenset(answer.letters.items()), answer)
    choices = _letter_choices(sizes.puzzle, findings.answers)
    return replace(
        findings,
        answers=list(families.values()),
        parameters=sizes.parameters,
        example=_easiest(sizes, findings.answers[0].body),
        reason=OtherSigns(choices) if len(sizes.signs) > 1 else choices,
    )


def _by_algebra(sizes: Sizes) -> Findings:
    puzzle = sizes.puzzle
    cells = [sizes.forms[cell] for cell in puzzle.shape.cells()]
    if puzzle.domain.distinct and first_repeat(cells):
        if sizes.may_be_negative:
            raise TooHardError(NoMethod.SIGNS_OF_EQUAL_SIZES)
        return Findings.impossible(puzzle, Impossible.EQUAL_CELLS)
    signs = sizes.telling_signs if sizes.parameters else sizes.signs
    answers = list(sizes.answers([size_of(form) for form in cells], signs))
    if not answers:
        return Findings.impossible(puzzle, Impossible.ZERO_DENOMINATOR)
    values = [_possible(sizes, answers, ask) for ask in puzzle.asks]
    findings = Findings(answers, values=values, evidence="symbolic")
    if sizes.parameters:
        return _as_families(sizes, findings)
    count = len({answer.body for answer in answers}) if sizes.has_all_signs else None
    return replace(findings, count=count, reason=_letter_choices(puzzle, answers))


def _steps(sizes: Sizes, reduction: Reduction) -> list[Step]:
    """The teacher's deductions, with products for sums, to what is asked or to every cell."""
    asks = sizes.puzzle.asks
    targets: list[Variable] = [cell for ask in asks for cell in ask.cells] or reduction.variables
    deductions = deduce(reduction, targets, simplest=not asks)
    steps = []
    for variable in deductions.route(targets):
        relation = deductions.relation(variable)
        found = SizeFound(
            relation, variable, sizes.deduced[variable], sizes.may_be_negative, sizes.puzzle.grid.decimals
        )
        steps.append(Step(found, relation.rule, variable if isinstance(variable, tuple) else None))
    return steps or [Step(Closing.NO_PRODUCT_FOLLOWS, "elimination")]


def _solve(puzzle: Puzzle, named: Mapping[str, Value], wishes: Wishes) -> Findings:
    reduction = reduce(puzzle.shape, puzzle.kinds, puzzle.knowns)
    sizes = _sizes(puzzle, reduction, named)
    if isinstance(sizes, ProductsClash):
        return Findings.impossible(puzzle, sizes)
    if not sizes.signs:
        if sizes.positive_letters:
            raise TooHardError(NoMethod.NEGATIVE_LETTERS)
        return Findings.impossible(puzzle, Impossible.SIGNS_CLASH)
    if misfit := _misfit_size(sizes):
        return Findings.impossible(puzzle, misfit)
    findings = search_products(sizes, wishes) if _needs_search(puzzle.domain) else _by_algebra(sizes)
    if sizes.positive_letters:
        findings.reason = AssumingPositive(tuple(sorted(sizes.positive_letters)), findings.reason)
    findings.steps = _steps(sizes, reduction)
    return findings


def solve_products(posed: Puzzle, wishes: Wishes) -> Findings:
    """Solve a puzzle whose lines have one product. No cell is 0, and letters that stay open are positive."""
    letters = _letters_as_blanks(posed)
    blanks = {cell: name for cell, name in posed.lone_letters.items() if name in letters}
    asks = tuple(_about_blanks(ask, blanks, letters) for ask in posed.asks)
    return _solve(replace(posed.without(blanks), asks=asks), letters, wishes)
