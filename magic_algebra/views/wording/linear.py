"""Why a domain holds no body, and why a body lies outside a space."""

from magic_algebra.core.shapes import spoken
from magic_algebra.core.values import listing, pretty
from magic_algebra.language.domain import Misfit
from magic_algebra.linear.lattices import NeverWhole
from magic_algebra.linear.obstacles import EqualCells, MisfitCell, OddConstant
from magic_algebra.linear.outsiders import BrokenEquation, UnmetCondition, WrongSum
from magic_algebra.linear.systems import Clash, NeverTrue, RuledOut
from magic_algebra.views.wording import words
from magic_algebra.views.wording.certificates import recipe_text
from magic_algebra.views.wording.phrases import first_equations, mod_clause

_TOLD_GIVENS = 6
_TOLD_ADDENDS = 12
_MISFITS = {
    Misfit.NOT_AMONG_THE_NUMBERS: "not among the numbers",
    Misfit.NOT_WHOLE: "no whole number",
    Misfit.NOT_POSITIVE: "not positive",
    Misfit.NEGATIVE: "negative",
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
    return f"{fact.line} adds up to {pretty(fact.total)}{mod_clause(fact.modulus)}, not {pretty(fact.wanted)}"


@words.register
def _broken_equation(fact: BrokenEquation) -> str:
    return f"{pretty(fact.form.equation())} is false for it"


@words.register
def _unmet_condition(fact: UnmetCondition) -> str:
    return f"{pretty(str(fact.formula))} is false for it"


@words.register
def _never_whole(fact: NeverWhole) -> str:
    return "the equations can be met with fractions, but never with whole numbers alone"


@words.register
def _never_true(fact: NeverTrue) -> str:
    return f"{pretty(str(fact.formula))} is false at this size, whatever the cells hold"


@words.register
def _ruled_out(fact: RuledOut) -> str:
    return "the equations can be met, but never together with the other conditions"


@words.register
def _clash(fact: Clash) -> str:
    givens = first_equations(fact.givens, _TOLD_GIVENS)
    has_lines = len(fact.addends) > len(fact.givens)
    text = f"{listing(['the line sums', *givens] if has_lines else givens)} cannot hold together"
    if len(fact.addends) > _TOLD_ADDENDS:
        return text
    return f"{text}. To get 1 = 0{mod_clause(fact.modulus)} from them, {recipe_text(fact.addends)}"
