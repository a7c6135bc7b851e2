"""A subtraction put into words and pictures. Theorem 2 and ``basis --express`` tell theirs alike."""

from magic_algebra.core.bodies import Body
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import SQUARE, TOP_LEFT, TOP_RIGHT, Cell, Shape, cell_name
from magic_algebra.core.values import Decimals, Value, is_rational, pretty, sentence
from magic_algebra.linear.spaces import MEAN, plain_space
from magic_algebra.linear.subtractions import Part, Subtraction

__all__ = ["BASIS_NUMBERS", "cell_words", "number_of", "reading_text", "subtraction_figures", "subtraction_text"]

BASIS_NUMBERS = ("(7)", "(11)", "(12)")  # as the proof book numbers the basis of the magic 3x3 squares
_TOP_CORNERS = {TOP_LEFT: "the top left corner", TOP_RIGHT: "the top right corner"}


def number_of(body: Body) -> str | None:
    """Its number in the proof book, if it is one of the three basis squares there."""
    if body.shape != SQUARE:
        return None
    return dict(zip(plain_space(3).basis, BASIS_NUMBERS, strict=True)).get(body)


def cell_words(cell: Cell, shape: Shape) -> str:
    """A cell as a sentence names it."""
    if cell == shape.opposite(cell):
        return "the centre"
    return _TOP_CORNERS[cell] if shape == SQUARE and cell in _TOP_CORNERS else cell_name(cell)


def _factor(value: Value, decimals: Decimals) -> str:
    """In brackets, where "times" could else seem to take only its last term."""
    text = pretty(value, decimals)
    return text if is_rational(value) or " " not in text else f"({text})"


def reading_text(part: Part, decimals: Decimals = False) -> str:
    """Where the coefficient comes from."""
    value = pretty(part.coefficient, decimals)
    if part.cell is not None:
        return f"{sentence(cell_words(part.cell, part.body.shape))} is {value}, so {part.parameter} = {value}."
    if part.parameter == MEAN:
        return f"The mean of the cells is {MEAN} = {value}."
    return f"Solving for the parameters gives {part.parameter} = {value}."


def _effect(part: Part) -> str:
    if part.cell is not None:
        return f", which leaves 0 in {cell_words(part.cell, part.body.shape)}"
    return ", which leaves the mean 0" if part.parameter == MEAN else ""


def subtraction_text(part: Part, decimals: Decimals = False) -> str:
    """Such as "Subtract 3 times (11), which leaves 0 in the top left corner."."""
    noun = part.body.shape.noun
    if part.parameter is None:
        return f"Subtract the {noun} that is taken once, whatever the parameters are."
    name = number_of(part.body) or f"the basis {noun} of {part.parameter}"
    return f"Subtract {_factor(part.coefficient, decimals)} times {name}{_effect(part)}."


def subtraction_figures(subtraction: Subtraction, decimals: Decimals = False) -> tuple[Figure, ...]:
    """The multiple and what is left, each with the cell marked that becomes 0."""
    part, multiple, left = subtraction
    marked = [] if part.cell is None else [part.cell]
    return Figure.of(multiple, "subtract", marked, decimals), Figure.of(left, "what is left", marked, decimals)
