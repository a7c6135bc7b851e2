"""The steps of a solution. Each is a whole sentence."""

from collections.abc import Mapping

from magic_algebra.core.forms import ONE, SUM, Form, Rational, Variable
from magic_algebra.core.shapes import cell_name, spoken
from magic_algebra.core.values import COMMA, Decimals, Value, is_rational, listing, plural, pretty, sentence
from magic_algebra.puzzles import steps
from magic_algebra.puzzles.algebra import evaluate
from magic_algebra.puzzles.steps import Closing
from magic_algebra.views.wording import words
from magic_algebra.views.wording.certificates import recipe_text, with_article
from magic_algebra.views.wording.phrases import letter_values

__all__ = ["written_in"]

_SPELLED_TERMS = 12
_CLOSINGS = {
    Closing.ALL_LINES_ADD_UP: "Every line adds up as it should.",
    Closing.FALSE_EQUATION: "That is false.",
    Closing.NO_REAL_VALUES: "No real values satisfy that.",
    Closing.WHOLE_PARAMETERS: "Whole values of the parameters give all solutions in whole numbers.",
    Closing.SEVERAL_SAMPLES: "Trying values for the free cells gives more than one solution.",
    Closing.NO_PRODUCT_FOLLOWS: "No cell follows from the givens alone; every line must multiply to S.",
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


@words.register
def _closing(fact: Closing) -> str:
    return _CLOSINGS[fact]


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


def _is_one_word(text: str) -> bool:
    """Such as 12, 2.5 or 3x, which needs no brackets next to any sign."""
    return text.replace(".", "").replace(",", "").isalnum()


def written_in(form: Form, values: Mapping[Variable, Value], decimals: Decimals, in_order: bool = False) -> str:
    """The form with its values written in, such as ``90 - 50 - (-30)``. With ``in_order``, no term changes place."""
    parts: list[str] = []
    for variable, weight in form.items() if in_order else sorted(form.items(), key=_term_order):
        value = values[variable]
        if variable == ONE:
            value, weight = abs(weight), 1 if weight > 0 else -1
        text = pretty(value, decimals)
        leading_number = not parts and weight == 1 and is_rational(value)
        added_number = abs(weight) == 1 and is_rational(value) and value >= 0
        if not (leading_number or added_number or _is_one_word(text)):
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
    text = written_in(rest, values, fact.decimals)
    if divisor == 1:
        return text
    is_bracketed = len(rest) == 1 and text.startswith("(")
    is_plain = " " not in text and "/" not in text
    return f"{text}/{divisor}" if is_bracketed or is_plain else f"({text})/{divisor}"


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
    form, decimals = fact.relation.form, fact.decimals
    values = dict(zip(form, fact.values, strict=True))
    equations = [" = ".join(pretty(evaluate(side, values), decimals) for side in form.sides())]
    if len(form) <= _SPELLED_TERMS and all(map(is_rational, fact.values)):
        equations.insert(0, " = ".join(written_in(side, values, decimals) for side in form.sides()))
    return f"{sentence(_grounds(fact))}: {', so '.join(dict.fromkeys(equations))}."


@words.register
def _size_found(fact: steps.SizeFound) -> str:
    grounds = _PRODUCT_RULES[fact.relation.rule].format(lines=listing(map(with_article, fact.relation.lines)))
    caveat = ", up to sign" if fact.signed else ""
    return f"{sentence(grounds)}: {Form.of(fact.unknown)} = {pretty(fact.size, fact.decimals)}{caveat}."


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
    return f"So {joint.join(letter_values(way, fact.decimals) for way in fact.ways)}."


@words.register
def _free_values(fact: steps.FreeValues) -> str:
    names = fact.parameters
    shown = listing(names) if len(names) <= _SPELLED_TERMS else f"{names[0]}, {names[1]}, ..., {names[-1]}"
    return f"The clues leave {plural(len(names), 'value')} free to choose: {shown}."


@words.register
def _free_letters(fact: steps.FreeLetters) -> str:
    return f"The lines leave {listing(fact.letters)} free to choose."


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
    number = pretty(fact.value, fact.decimals)
    return f"No rule fixes a cell yet, so try numbers: {number} works in {spoken(fact.cell, fact.shape)}."
