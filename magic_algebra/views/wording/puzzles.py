"""The steps of a solution, the reasons for its verdict, and what the game says.

A step is a whole sentence. A reason is a clause, to which the result adds the capital and the full stop.
"""

from collections.abc import Iterable, Mapping

from magic_algebra.core import limits
from magic_algebra.core.forms import ONE, SUM, Form, Rational, Variable
from magic_algebra.core.shapes import Shape, cell_name, spoken
from magic_algebra.core.values import COMMA, Decimals, Value, is_rational, listing, plural, pretty, sentence
from magic_algebra.puzzles import practice, reasons, steps
from magic_algebra.puzzles.exponents import FACTORED_DIGITS
from magic_algebra.puzzles.reasons import Impossible, NoMethod, Reading, Unfinished
from magic_algebra.puzzles.steps import Closing
from magic_algebra.views.wording import words
from magic_algebra.views.wording.certificates import recipe_text, with_article

_SPELLED_TERMS = 12

_FIXED_WORDS = {
    Reading.ZERO_IS_BLANK: "0 is not among the numbers, so it is read as a blank.",
    Reading.NO_ZERO_IN_PRODUCTS: "With --product, no cell is 0.",
    Closing.ALL_LINES_ADD_UP: "Every line adds up as it should.",
    Closing.FALSE_EQUATION: "That is false.",
    Closing.NO_REAL_VALUES: "No real values satisfy that.",
    Closing.WHOLE_PARAMETERS: "Whole values of the parameters give all solutions in whole numbers.",
    Closing.SEVERAL_SAMPLES: "Trying values for the free cells gives more than one solution.",
    Closing.NO_PRODUCT_FOLLOWS: "No cell follows from the givens alone; every line must multiply to S.",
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
_LEMMAS = {
    "lemma-1": "the line sum is three times the centre (Lemma 1)",
    "lemma-2": "a corner is the mean of the two cells next to the opposite corner (Lemma 2)",
    "lemma-3": "the centre is the mean of the ends of a line through it (Lemma 3)",
}
_PRODUCT_RULES = {
    "line-sum": "{lines} multiplies to S",
    "lemma-1": "the line product S is the cube of the centre (Lemma 1)",
    "lemma-2": "a corner squared is the product of the two cells next to the opposite corner (Lemma 2)",
    "lemma-3": "the centre squared is the product of the ends of a line through it (Lemma 3)",
    "crossing": "{lines} have the same product, and the cell that they share cancels",
    "elimination": "the exponents of each prime add up as the cells of an ordinary square do, so elimination applies",
}
_NEEDS_AT_ORDER_3 = {
    1: "line sums",
    2: "S = 3M, the line sum is three times the centre",
    3: "Lemmas 2 and 3",
    4: "three givens, and elimination or a chain of lemmas",
}
_NEEDS_AT_LARGER_ORDERS = {
    1: "line sums",
    2: "crossing lines",
    3: "elimination",
    4: "elimination that draws on most of the clues",
}


@words.register
def _fixed_words(fact: Reading | Closing | Unfinished | NoMethod | Impossible) -> str:
    return _FIXED_WORDS[fact]


def _letter_values(letters: Iterable[steps.Assignment], decimals: Decimals) -> str:
    return listing((f"{name} = {pretty(value, decimals)}" for name, value in letters), decimals=decimals)


def _line_grounds(fact: steps.ValueFound | steps.WrittenEquation) -> str:
    line = with_article(fact.relation.lines[0])
    share = -fact.relation.form[SUM]
    if share != 1:
        return f"{line} adds up to {pretty(str(share * Form.of(SUM)))}"
    if isinstance(fact, steps.WrittenEquation):
        return f"{line} must add up to S too"
    return f"{line} is full" if fact.unknown == SUM else f"{line} has one gap"


def _elimination_grounds(fact: steps.ValueFound | steps.WrittenEquation) -> str:
    recipe, form = fact.recipe, fact.relation.form
    how = recipe_text(recipe) if len(recipe) <= _SPELLED_TERMS else f"combine {len(recipe)} lines"
    if len(form) > _SPELLED_TERMS:
        return f"by elimination, {how}"
    return f"by elimination, {how}, to get {pretty(form.equation())}"


def _grounds(fact: steps.ValueFound | steps.WrittenEquation) -> str:
    """Why the relation of a step holds."""
    match fact.relation.rule:
        case "line-sum":
            return _line_grounds(fact)
        case "condition":
            return f"a condition says {pretty(fact.relation.form.equation())}"
        case "crossing":
            lines = listing(map(with_article, fact.relation.lines))
            return f"{lines} have the same sum, and the cell that they share cancels"
        case "elimination":
            return _elimination_grounds(fact)
        case lemma:
            return _LEMMAS[lemma]


def _term_order(term: tuple[Variable, Rational]) -> tuple[bool, bool, tuple[int, ...]]:
    """What is added comes before what is taken away, and the line sum before the cells."""
    variable, weight = term
    return weight < 0, variable == ONE, variable if isinstance(variable, tuple) else ()


def _written_in(form: Form, values: Mapping[Variable, Value], decimals: Decimals) -> str:
    """The form with its values written in, such as ``90 - 50 - (-30)``."""
    parts: list[str] = []
    for variable, weight in sorted(form.items(), key=_term_order):
        value = values[variable]
        if variable == ONE:
            value, weight = abs(weight), 1 if weight > 0 else -1
        text = pretty(value, decimals)
        leading_number = not parts and weight == 1 and is_rational(value)
        if not leading_number and not text.replace(".", "").replace(",", "").isalnum():
            text = f"({text})"
        if abs(weight) != 1:
            text = f"{abs(weight)} * {text}"
        parts.append(f"- {text}" if weight < 0 else f"+ {text}")
    return " ".join(parts).removeprefix("+ ") or "0"


def _working(fact: steps.ValueFound, values: Mapping[Variable, Value]) -> str | None:
    """The arithmetic that gives the unknown; None if it is too long to show."""
    form = fact.relation.form.primitive()
    if form[fact.unknown] < 0:
        form = -form
    divisor = form[fact.unknown]
    rest = Form.of(fact.unknown) * divisor - form
    if len(rest) > 2 * _SPELLED_TERMS:
        return None
    text = _written_in(rest, values, fact.decimals)
    if divisor == 1:
        return text
    return f"({text})/{divisor}" if " " in text else f"{text}/{divisor}"


@words.register
def _value_found(fact: steps.ValueFound) -> str:
    values = dict(zip(fact.relation.form, fact.values, strict=True))
    name = fact.name or str(Form.of(fact.unknown))
    sides = [name, _working(fact, values), pretty(values[fact.unknown], fact.decimals)]
    different = dict.fromkeys(side for side in sides if side)
    if fact.relation.rule == "condition" and values.keys() <= {fact.unknown, ONE}:
        return f"By a condition, {name} = {sides[-1]}."
    return f"{sentence(_grounds(fact))}: {' = '.join(different)}."


@words.register
def _written_equation(fact: steps.WrittenEquation) -> str:
    return f"{sentence(_grounds(fact))}: {pretty(fact.left, fact.decimals)} = {pretty(fact.right, fact.decimals)}."


@words.register
def _size_found(fact: steps.SizeFound) -> str:
    grounds = _PRODUCT_RULES[fact.relation.rule].format(lines=listing(map(with_article, fact.relation.lines)))
    caveat = ", up to sign" if fact.signed else ""
    return f"{sentence(grounds)}: {Form.of(fact.unknown)} = {pretty(fact.size)}{caveat}."


@words.register
def _shared_total(fact: steps.SharedTotal) -> str:
    total, line_sum = pretty(fact.total, fact.decimals), pretty(fact.line_sum, fact.decimals)
    return f"The numbers add up to {total}, which {fact.rows} rows share equally: S = {line_sum}."


@words.register
def _line_total(fact: steps.LineTotal) -> str:
    return f"{sentence(with_article(fact.line))} adds up to {pretty(fact.total, fact.decimals)}."


@words.register
def _letters_found(fact: steps.LetterValues) -> str:
    joint = "; or " if fact.decimals == COMMA else ", or "
    return f"So {joint.join(_letter_values(way, fact.decimals) for way in fact.ways)}."


@words.register
def _free_values(fact: steps.FreeValues) -> str:
    names = fact.parameters
    shown = listing(names) if len(names) <= _SPELLED_TERMS else f"{names[0]}, {names[1]}, ..., {names[-1]}"
    return f"Elimination leaves {plural(len(names), 'value')} free to choose: {shown}."


@words.register
def _searched(fact: steps.Searched) -> str:
    result = "some solutions" if fact.solutions is None else plural(fact.solutions, "solution")
    return f"Algebra leaves {plural(fact.free_cells, 'cell')} free. Trying the numbers there gives {result}."


@words.register
def _filtered(fact: steps.Filtered) -> str:
    result = "some solutions" if fact.solutions is None else plural(fact.solutions, "solution")
    kept = f"with {listing(map(pretty, fact.conditions))}" if fact.conditions else "that meet the conditions"
    return f"Looking for completions {kept} gives {result}."


@words.register
def _free_residues(fact: steps.FreeResidues) -> str:
    prime = fact.modulus
    if not fact.free:
        return f"Elimination mod {prime} fixes every cell."
    return (
        f"Elimination mod {prime} leaves {plural(fact.free, 'value')} free to choose, from 0 to {prime - 1}. "
        f"That makes {prime}^{fact.free} ways to fill the grid."
    )


@words.register
def _forced_zeros(fact: steps.ForcedZeros) -> str:
    few = len(fact.cells) <= _SPELLED_TERMS
    cells = listing(map(cell_name, fact.cells)) if few else f"{len(fact.cells)} of the open cells"
    return f"No cell may be negative, and so {cells} must be 0."


@words.register
def _try_number(fact: steps.TryNumber) -> str:
    return f"No rule fixes a cell yet, so try numbers: {pretty(fact.value)} works in {spoken(fact.cell, fact.shape)}."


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
def _zero_denominators(fact: reasons.ZeroDenominators) -> str:
    ways = []
    for letters, denominator in fact.ways:
        needed = _letter_values(letters, fact.decimals) if letters else "this line sum"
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
    given = listing(f"{_factor_name(variable, fact.shape)} = {pretty(value)}" for variable, value in fact.clues)
    return f"the clues {given} cannot all hold"


@words.register
def _misfit_size(fact: reasons.MisfitSize) -> str:
    return f"{_factor_name(fact.variable, fact.shape)} would have the size {pretty(fact.size)}"


@words.register
def _letter_choices(fact: reasons.LetterChoices) -> str:
    choices = (f"{name} = {listing(map(pretty, values), 'or')}" for name, values in fact.choices)
    return f"the grid allows {listing(choices)}"


@words.register
def _other_signs(fact: reasons.OtherSigns) -> str:
    others = "other patterns of signs work too"
    return f"{others}: {fact.letters}" if fact.letters else others


@words.register
def _assuming_positive(fact: reasons.AssumingPositive) -> str:
    assumed = f"this takes {listing(fact.letters)} to be positive"
    return f"{fact.reason}, and {assumed}" if fact.reason else assumed


@words.register
def _needs(fact: practice.Needs) -> str:
    return _NEEDS_AT_ORDER_3[fact.level] if fact.order == 3 else _NEEDS_AT_LARGER_ORDERS[fact.level]


@words.register
def _free_choice(fact: practice.FreeChoice) -> str:
    if fact.centre_is_fixed:
        return f"The givens fix only the centre. You may choose one more cell, such as {cell_name(fact.cell)} = 0."
    return "You may choose the centre. 0 is easiest: then every line adds up to 0."


@words.register
def _changed_given(fact: practice.ChangedGiven) -> str:
    return f"{cell_name(fact.cell)} was given as {pretty(fact.given)}, but you put {pretty(fact.typed)} there."


@words.register
def _uneven_lines(fact: practice.UnevenLines) -> str:
    line = with_article(fact.line)
    return f"Row 1 adds up to {pretty(fact.first_sum)}, but {line} adds up to {pretty(fact.total)}."


@words.register
def _guess_spoils_line(fact: practice.GuessSpoilsLine) -> str:
    return (
        f"With {pretty(fact.guess)} there, {with_article(fact.line)} adds up to {pretty(fact.total)}, "
        f"but the clues make S = {pretty(fact.line_sum)}."
    )


@words.register
def _guess_clashes(fact: practice.GuessClashes) -> str:
    return f"With {pretty(fact.guess)} there, {fact.clash}."
