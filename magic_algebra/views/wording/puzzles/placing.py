"""Where the numbers of a small puzzle can go: by counting triples, and by filling the gaps of a line."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from magic_algebra.core.forms import Rational
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import CENTRE, SQUARE, cell_name
from magic_algebra.core.values import Decimals, Value, listing, plural, pretty, sentence
from magic_algebra.puzzles import gaps, placing, triples
from magic_algebra.puzzles.triples import Place, Triples
from magic_algebra.views.wording import figures, words
from magic_algebra.views.wording.certificates import with_article

_SMALL_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_LISTED_SUMS = 12


class _PlaceWords(NamedTuple):
    """A place, as in "a corner", "the corners" and "in no corner"."""

    one: str
    every: str
    nowhere: str


_CENTRE = _PlaceWords("the centre", "the centre", "not in the centre")
_CORNERS = _PlaceWords("a corner", "the corners", "in no corner")
_EDGES = _PlaceWords("an edge cell", "the edge cells", "in no edge cell")
_ALL_CELLS = _PlaceWords("every cell", "the cells", "in no cell")


def _place_words(counted: Triples, place: Place) -> _PlaceWords:
    if len(counted.places) == 1:
        return _ALL_CELLS
    if counted.shape == SQUARE:
        if place.cells == (CENTRE,):
            return _CENTRE
        return _CORNERS if place.cells[0] in SQUARE.corners() else _EDGES
    where = "on" if place == counted.places[0] else "off"
    return _PlaceWords(
        f"a cell {where} the diagonals", f"the cells {where} the diagonals", f"in no cell {where} the diagonals"
    )


def _count(count: int) -> str:
    return _SMALL_COUNTS[count] if count < len(_SMALL_COUNTS) else str(count)


def _noun(counted: Triples) -> str:
    return "triple" if counted.shape.order == 3 else "quadruple"


def _so_many(counted: Triples, count: int) -> str:
    """Such as "two triples"."""
    return f"{_count(count)} {_noun(counted)}{'s' if count > 1 else ''}"


def _only(counted: Triples, count: int) -> str:
    """Such as "only two triples with sum 15"."""
    amount = f"only {_so_many(counted, count)}" if count else _so_many(counted, 0)
    return f"{amount} with sum {pretty(counted.line_sum, counted.decimals)}"


def _numbers(numbers: Iterable[Value], decimals: Decimals, last: str = "and") -> str:
    return listing((pretty(number, decimals) for number in numbers), last, decimals)


def _term(number: Rational, decimals: Decimals) -> str:
    return f"({pretty(number, decimals)})" if number < 0 else pretty(number, decimals)


def _sums(sets: Iterable[Sequence[Rational]], decimals: Decimals, last: str = "and") -> str:
    sums = (" + ".join([pretty(first, decimals), *(_term(x, decimals) for x in rest)]) for first, *rest in sets)
    return listing(sums, last, decimals)


@words.register
def _triples_with(fact: triples.TriplesWith) -> str:
    counted = fact.triples
    sets = [numbers for numbers in counted.sets if fact.number in numbers]
    found = f"{pretty(fact.number, counted.decimals)} lies in {_only(counted, len(sets))}"
    return f"{found}: {_sums(sets, counted.decimals)}." if sets else f"{found}."


@words.register
def _all_triples(fact: triples.AllTriples) -> str:
    counted, decimals = fact.triples, fact.triples.decimals
    verb = "add" if len(counted.sets) > 1 else "adds"
    opening = f"{_so_many(counted, len(counted.sets))} of the numbers {verb} up to {pretty(counted.line_sum, decimals)}"
    if 0 < len(counted.sets) <= _LISTED_SUMS:
        opening += f": {_sums(counted.sets, decimals)}"
    sentences = [f"{sentence(opening)}."]
    for count in sorted(set(counted.counts.values()), reverse=True):
        numbers = [number for number in counted.numbers if counted.counts[number] == count]
        verb = "lies" if len(numbers) == 1 else "each lie"
        sentences.append(f"{_numbers(numbers, decimals)} {verb} in {_count(count)} of them.")
    return " ".join(sentences)


@words.register
def _lines_through(fact: triples.LinesThrough) -> str:
    counted = fact.triples
    need = f"Each of these lines needs a {_noun(counted)} of its own"
    if fact.cell is not None:
        lines = counted.place_of(fact.cell).lines
        conclusion = f"so the number in that cell must lie in {_so_many(counted, lines)}"
        return f"{cell_name(fact.cell)} lies on {_count(lines)} lines. {need}, {conclusion}."
    first, *others = counted.places
    clauses = [f"{_place_words(counted, first).one} lies on {_count(first.lines)} lines"]
    clauses += [f"{_place_words(counted, place).one} on {_count(place.lines)}" for place in others]
    return f"{sentence(listing(clauses))}. {need}."


@figures.register
def _lines_figure(fact: triples.LinesThrough) -> tuple[Figure, ...]:
    counts = {cell: str(place.lines) for place in fact.triples.places for cell in place.cells}
    marked = frozenset([] if fact.cell is None else [fact.cell])
    return (Figure(fact.triples.shape, counts, marked, "lines through each cell"),)


@words.register
def _reserved(fact: triples.Reserved) -> str:
    counted, place = fact.triples, fact.place
    numbers, where = counted.candidates[place], _place_words(counted, place)
    if not numbers:
        return f"No number is left that lies in enough {_noun(counted)}s for {where.every}."
    texts = _numbers(numbers, counted.decimals)
    if place == counted.places[-1] != counted.places[0]:
        return f"That leaves {texts} for {where.every}."
    opening = "So" if place == counted.places[0] else "Of the other numbers,"
    fills_it = len(numbers) == len(place.cells) > 1
    needed = f", so all {_count(len(numbers))} are needed there" if fills_it else ""
    return f"{opening} only {texts} can stand in {where.every}{needed}."


@words.register
def _too_few_triples(fact: triples.TooFewTriples) -> str:
    counted = fact.triples
    nowhere = _place_words(counted, counted.place_of(fact.cell)).nowhere
    return (
        f"{pretty(fact.number, counted.decimals)} lies in {_only(counted, counted.counts[fact.number])}, so {nowhere}"
    )


@words.register
def _fits_nowhere(fact: triples.FitsNowhere) -> str:
    counted, number = fact.triples, pretty(fact.number, fact.triples.decimals)
    return f"{number} must be used, but it lies in {_only(counted, counted.counts[fact.number])}, so in no cell"


@words.register
def _too_few_candidates(fact: triples.TooFewCandidates) -> str:
    counted, place = fact.triples, fact.place
    total = pretty(counted.line_sum, counted.decimals)
    where = _place_words(counted, place).every
    return f"too few of the numbers lie in {_so_many(counted, place.lines)} with sum {total} to fill {where}"


@words.register
def _needed_elsewhere(fact: triples.NeededElsewhere) -> str:
    counted, place, decimals = fact.triples, fact.place, fact.triples.decimals
    numbers, where = counted.candidates[place], _place_words(counted, place)
    verb = "lies" if len(numbers) == 1 else "lie"
    enough = f"{verb} in {_so_many(counted, place.lines)} with sum {pretty(counted.line_sum, decimals)}"
    apart = "" if place == counted.places[0] else f"apart from {_place_words(counted, counted.places[0]).every}, "
    need = f"{pretty(fact.number, decimals)} is needed in {where.one}, and cannot stand in {cell_name(fact.cell)}"
    return f"{apart}only {_numbers(numbers, decimals)} {enough}. So {need}"


@words.register
def _ways(fact: gaps.Ways) -> str:
    decimals, name = fact.decimals, sentence(with_article(fact.name))
    working = " - ".join([pretty(fact.line_sum, decimals), *(_term(x, decimals) for x in fact.held)])
    rest = f"{working} = {pretty(fact.line_sum - sum(fact.held), decimals)}"
    holder = (
        f"{name} holds" if fact.is_line else f"{name} add up to S too, as in every magic square of order 4. They hold"
    )
    need = "the gap must be" if len(fact.gaps) == 1 else f"the {_count(len(fact.gaps))} gaps must add up to"
    if fact.ways:
        ways = f"With the numbers that are left, that can only be {_sums(fact.ways, decimals, 'or')}"
    else:
        ways = "The numbers that are left cannot make that"
    return f"{holder} {_numbers(fact.held, decimals)}, so {need} {rest}. {ways}."


@words.register
def _no_way(fact: gaps.NoWay) -> str:
    group = fact.group
    total = pretty(group.line_sum, group.decimals)
    return f"the numbers that are left cannot make {with_article(group.name)} add up to {total}"


@words.register
def _rival_lines(fact: gaps.RivalLines) -> str:
    first, second = fact.first, fact.second
    both = f"{with_article(first.name)} and {with_article(second.name)}"
    shared = [cell for cell in first.gaps if cell in second.gaps]
    if shared:
        cells, amount = listing(map(cell_name, shared)), plural(len(shared), "number")
        return f"the gaps of {both} share {cells}, so they need exactly {amount} in common, and no choice has that"
    always = set.intersection(*(set(way) for way in (*first.ways, *second.ways)))
    if always:
        return f"{both} both need {_numbers(sorted(always), first.decimals)}, but no number may be used twice"
    return f"however {both} are filled, some number is used twice"


@words.register
def _one_choice(fact: placing.OneChoice) -> str:
    choice = f"So {cell_name(fact.cell)} is {_numbers(fact.numbers, fact.decimals, 'or')}."
    works = "each choice works" if len(fact.numbers) > 1 else "that works"
    sentences = [choice, f"The other cells follow, and {works}: {plural(len(fact.numbers), 'solution')}."]
    for cell, values in fact.asked.items():
        sentences.append(f"Then {cell_name(cell)} is {_numbers(values, fact.decimals, 'or')}.")
    return " ".join(sentences)


@words.register
def _two_choices(fact: placing.TwoChoices) -> str:
    count = len(fact.numbers)
    return (
        f"So {cell_name(fact.first)} is {_numbers(fact.numbers, fact.decimals, 'or')}. That fixes the opposite corner, "
        f"and leaves {_count(fact.left)} numbers for {cell_name(fact.second)}. The other cells follow, and each choice "
        f"works: {count} * {fact.left} = {count * fact.left} solutions."
    )
