"""The reasons for a verdict. Each is a clause, to which the result adds the capital and the full stop."""

from collections.abc import Iterable

from magic_algebra.core import limits
from magic_algebra.core.forms import SUM, Form, Variable
from magic_algebra.core.shapes import Shape, spoken
from magic_algebra.core.values import Decimals, listing, pretty
from magic_algebra.puzzles import reasons
from magic_algebra.puzzles.exponents import FACTORED_DIGITS
from magic_algebra.puzzles.reasons import Impossible, NoMethod, Reading, Unfinished
from magic_algebra.views.wording import words
from magic_algebra.views.wording.phrases import letter_values

_FIXED_WORDS = {
    Reading.ZERO_IS_BLANK: "0 is not among the numbers, so it is read as a blank.",
    Reading.NO_ZERO_IN_PRODUCTS: "With --product, no cell is 0.",
    Unfinished.TIME_UP: "the time ran out",
    Unfinished.TIME_UP_IN_SEARCH: "the time ran out during the search",
    Unfinished.TIME_UP_BEFORE_FIRST: "the time ran out with no solution found",
    Unfinished.TIME_UP_BEFORE_SECOND: "the time ran out before a second solution was found or ruled out",
    Unfinished.TIME_UP_BEFORE_ALL_SHOWN: "the time did not last to show every solution that was found",
    Unfinished.TOO_MANY_TO_KEEP: f"only the first {limits.SOLUTIONS.most:,} solutions are kept",
    Unfinished.TOO_MANY_TO_LIST: "there are too many solutions to list or count",
    Unfinished.TOO_MANY_FOR_ASKED_VALUES: "there are too many solutions to list every value of what is asked",
    Unfinished.SOLVER_GAVE_UP: "the numbers that were tried do not settle it, and the solver could not either",
    Unfinished.IRRATIONAL_POINT: "the solver offers a body with irrational cells, which cannot be checked exactly here",
    Unfinished.NOT_ALL_FOUND: "there may be more solutions than were found, and no method here lists or counts them",
    Unfinished.FACTORS_UNBOUNDED: "the numbers could be of any size, and those tried settle nothing",
    NoMethod.CONDITIONS_WITH_POWERS: (
        "no method here meets conditions on the numbers while a root, or a power of a letter, stays in the grid"
    ),
    NoMethod.DENOMINATOR_IN_LONG_SEARCH: "no method here keeps a denominator from zero in a search of this size",
    NoMethod.UNFACTORED_CELL: (
        f"with --product, cells are products of letters and numbers of up to {FACTORED_DIGITS} digits"
    ),
    NoMethod.PRODUCT_SEARCH_WITH_LETTERS: "with --product, no method here places numbers while letters stay open",
    NoMethod.SIGNS_OF_EQUAL_SIZES: "two cells have the same size, and no method here tells whether signs can part them",
    NoMethod.NEGATIVE_LETTERS: "there is no solution with positive letters, and no method here for negative ones",
    NoMethod.CONDITION_ON_ROOTS: "no method here tests these conditions on a body with roots in it",
    Impossible.EQUATIONS_CLASH: "the equations in --where cannot all hold while the lines add up, whatever the clues",
    Impossible.BOUNDS_CLASH: "no whole numbers fit both the clues and the inequalities",
    Impossible.CONDITIONS_UNMET: "no way to complete the grid meets all the conditions",
    Impossible.NO_PLACING: "no placing of the numbers works",
    Impossible.ALWAYS_A_FRACTION: "whatever the free cells hold, some cell is a fraction",
    Impossible.EQUAL_CELLS: "two cells would be equal",
    Impossible.ZERO_DENOMINATOR: "a denominator would be 0",
    Impossible.SIGNS_CLASH: "the signs of the clues cannot all hold",
}


@words.register
def _fixed_words(fact: Reading | Unfinished | NoMethod | Impossible) -> str:
    return _FIXED_WORDS[fact]


@words.register
def _unsolved_equation(fact: reasons.UnsolvedEquation) -> str:
    unsolved = f"no method here solves {pretty(fact.polynomial)} = 0"
    return f"{unsolved} for real values" if fact.several_letters else unsolved


@words.register
def _no_simple_roots(fact: reasons.NoSimpleRoots) -> str:
    return f"the real roots of {pretty(fact.polynomial)} have no simple form"


def _clashing(clues: Iterable[reasons.Clue], decimals: Decimals) -> str:
    given = listing((f"{Form.of(v)} = {pretty(value, decimals)}" for v, value in clues), decimals=decimals)
    return f"the clues {given} cannot all hold"


@words.register
def _broken_relation(fact: reasons.BrokenRelation) -> str:
    body = f"{' '.join(fact.kinds)} {fact.shape.noun}"
    if fact.under_conditions:
        body += " that meets the conditions"
    return (
        f"{_clashing(fact.clues, fact.decimals)}: every {body} has {pretty(fact.relation.equation())}, "
        f"but here that says {pretty(fact.left, fact.decimals)} = {pretty(fact.right, fact.decimals)}"
    )


@words.register
def _letters_clash(fact: reasons.LettersClash) -> str:
    return f"{_clashing(fact.clues, fact.decimals)}, for any real values of the letters"


@words.register
def _disagreeing_lines(fact: reasons.DisagreeingLines) -> str:
    return f"{fact.first} {fact.second} Already {fact.clash}"


@words.register
def _other_sum(fact: reasons.OtherSum) -> str:
    return f"{fact.shared} But the clues make S = {pretty(fact.by_clues, fact.shared.decimals)}"


@words.register
def _zero_denominators(fact: reasons.ZeroDenominators) -> str:
    ways = []
    for letters, denominator in fact.ways:
        needed = letter_values(letters, fact.decimals) if letters else "this line sum"
        ways.append(f"{needed}, and then the denominator {pretty(denominator)} is 0")
    return f"the clues need {'; or '.join(ways)}"


@words.register
def _too_little(fact: reasons.TooLittle) -> str:
    if not fact.positive:
        return f"{fact.cells} would be {fact.value}, so some cell would be negative"
    return f"{fact.cells} would be {fact.value}, which is too little for positive cells"


@words.register
def _broken_condition(fact: reasons.BrokenCondition) -> str:
    return f"the clues fix every cell, and then {pretty(fact.condition)} does not hold"


@words.register
def _residues_clash(fact: reasons.ResiduesClash) -> str:
    return f"{_clashing(fact.clues, decimals=False)} mod {fact.modulus}"


@words.register
def _no_placing_between(fact: reasons.NoPlacingBetween) -> str:
    return f"every cell would lie between {fact.low} and {fact.high}, and no placing of these numbers works"


@words.register
def _none_up_to(fact: reasons.NoneUpTo) -> str:
    searched = f"A search of whole cells from {-fact.size:,} to {fact.size:,} found nothing, but other numbers might do"
    return f"{fact.reason}. {searched}"


def _factor_name(variable: Variable, shape: Shape) -> str:
    return "the line product" if variable == SUM else spoken(variable, shape)


@words.register
def _products_clash(fact: reasons.ProductsClash) -> str:
    clues = (f"{_factor_name(variable, fact.shape)} = {pretty(x, fact.decimals)}" for variable, x in fact.clues)
    return f"the clues {listing(clues, decimals=fact.decimals)} cannot all hold"


@words.register
def _misfit_size(fact: reasons.MisfitSize) -> str:
    return f"{_factor_name(fact.variable, fact.shape)} would have the size {pretty(fact.size, fact.decimals)}"


@words.register
def _letter_choices(fact: reasons.LetterChoices) -> str:
    choices = []
    for name, values in fact.choices:
        texts = (pretty(value, fact.decimals) for value in values)
        choices.append(f"{name} = {listing(texts, 'or', fact.decimals)}")
    return f"the grid allows {listing(choices, decimals=fact.decimals)}"


@words.register
def _other_signs(fact: reasons.OtherSigns) -> str:
    others = "other patterns of signs work too"
    return f"{others}: {fact.letters}" if fact.letters else others


@words.register
def _assuming_positive(fact: reasons.AssumingPositive) -> str:
    assumed = f"this takes {listing(fact.letters)} to be positive"
    return f"{fact.reason}, and {assumed}" if fact.reason else assumed
