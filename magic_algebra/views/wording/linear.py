"""Why a domain holds no body, and why a body lies outside a space."""

from magic_algebra.core.shapes import spoken
from magic_algebra.core.values import pretty
from magic_algebra.language.domain import Misfit
from magic_algebra.linear.obstacles import EqualCells, MisfitCell, OddConstant
from magic_algebra.linear.spaces import WrongSum
from magic_algebra.views.wording import words

_MISFITS = {
    Misfit.NOT_AMONG_THE_NUMBERS: "not among the numbers",
    Misfit.NOT_WHOLE: "no whole number",
    Misfit.NOT_POSITIVE: "not positive",
}


@words.register
def _misfit_cell(fact: MisfitCell) -> str:
    verb = "is" if fact.given else "would be"
    value = pretty(fact.value, fact.decimals)
    return f"{spoken(fact.cell, fact.shape)} {verb} {value}, which is {_MISFITS[fact.misfit]}"


@words.register
def _equal_cells(fact: EqualCells) -> str:
    cells = f"{spoken(fact.first, fact.shape)} and {spoken(fact.second, fact.shape)}"
    if fact.value is None:
        return f"{cells} would be equal"
    return f"{cells} would both be {pretty(fact.value, fact.decimals)}"


@words.register
def _odd_constant(fact: OddConstant) -> str:
    return (
        "at order 4k + 2 the magic constant S is odd. In a pandiagonal square, the cells in odd rows and odd columns "
        "add up to nS/4, which is no whole number; and reversing the second half of the rows and of the columns "
        "would make an associative square pandiagonal"
    )


@words.register
def _wrong_sum(fact: WrongSum) -> str:
    return f"{fact.line} adds up to {pretty(fact.total)}, not {pretty(fact.wanted)}"
