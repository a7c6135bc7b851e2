"""The steps that go through the form (13)."""

from collections.abc import Container, Mapping

from magic_algebra.core.forms import SUM, Variable
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import CENTRE, SQUARE, Cell, cell_name
from magic_algebra.core.values import Decimals, Value, is_rational, listing, pretty
from magic_algebra.puzzles.form_steps import Combined, Comparison, FormCompared, FormFilled, Substituted, Updated
from magic_algebra.puzzles.general_form import USUAL_NAMES, FormNames, written_out
from magic_algebra.puzzles.steps import Assignment
from magic_algebra.views.wording import figures, words
from magic_algebra.views.wording.phrases import letter_values
from magic_algebra.views.wording.puzzles.steps import written_in

__all__ = ["form_legend"]


def _renamed(names: FormNames) -> str:
    """A sentence on those of M, A and B that go by other names, if any do."""
    changed = {usual: name for usual, name in zip(USUAL_NAMES, names, strict=True) if name != usual}
    if not changed:
        return ""
    verb = "is" if len(changed) == 1 else "are"
    taken = listing(changed)
    return f" Your letters include {taken}, so the {taken} of (13) {verb} called {listing(changed.values())} here."


def form_legend(names: FormNames, parameters: Container[str], product: bool) -> str:
    """What the parameters of a family mean."""
    mean, left, right = names
    model, sign = ("As in the form (13), but with products", "*") if product else ("As in the form (13)", "+")
    corners = {left: "top left corner", right: "top right corner"}
    clauses = [f"{mean} {sign} {name} the {corner}" for name, corner in corners.items() if name in parameters]
    return f"{model}, {listing([f'{mean} is the centre', *clauses])}.{_renamed(names)}"


def _equation(comparison: Comparison, decimals: Decimals) -> str:
    return f"{pretty(comparison.left.text())} = {pretty(comparison.right, decimals)}"


def _value(assignment: Assignment, decimals: Decimals) -> str:
    return letter_values([assignment], decimals)


@words.register
def _compared(fact: FormCompared) -> str:
    sentences = [f"By Theorem 2, every magic square of order 3 has the form (13).{_renamed(fact.names)}"]
    by_source: dict[str, list[str]] = {}
    for comparison in fact.comparisons:
        if isinstance(comparison.source, tuple):
            opening = "Compare it with the givens:"
        else:
            opening = "The line sum says" if comparison.source == SUM else "The further conditions say"
        by_source.setdefault(opening, []).append(_equation(comparison, fact.decimals))
    sentences += [f"{opening} {listing(texts, decimals=fact.decimals)}." for opening, texts in by_source.items()]
    return " ".join(sentences)


@figures.register
def _form_figure(fact: FormCompared) -> tuple[Figure, ...]:
    forms = written_out(fact.names)
    given = frozenset(x.source for x in fact.comparisons if isinstance(x.source, tuple))
    return (Figure(SQUARE, {cell: pretty(forms[cell].text()) for cell in SQUARE.cells()}, given, "(13)"),)


@words.register
def _substituted(fact: Substituted) -> str:
    decimals = fact.decimals
    equation = _equation(fact.comparison, decimals)
    found = None if fact.found is None else _value(fact.found, decimals)
    if not fact.known:
        if found is None:
            return f"There is also {equation}."
        if fact.comparison.source == CENTRE:
            return f"The centre is given: {found}."
        return f"We have {found}." if found == equation else f"{equation} gives {found}."
    result = f"{pretty(fact.left, decimals)} = {pretty(fact.comparison.right, decimals)}"
    conclusion = "" if found in (None, result) else f", so {found}"
    return f"Put {letter_values(fact.known, decimals)} into {equation}: {result}{conclusion}."


@words.register
def _combined(fact: Combined) -> str:
    first, second, result = (_equation(x, fact.decimals) for x in (fact.first, fact.second, fact.result))
    move = f"Add {first} and {second}" if fact.sign > 0 else f"Subtract {second} from {first}"
    found = _value(fact.found, fact.decimals)
    return f"{move}: {result}." if found == result else f"{move}: {result}, so {found}."


@words.register
def _updated(fact: Updated) -> str:
    found, before, after = (_value(x, fact.decimals) for x in (fact.found, fact.before, fact.after))
    return f"Put {found} into {before}: {after}."


def _values(fact: FormFilled) -> Mapping[Variable, Value]:
    return dict(zip(fact.names, fact.values, strict=True))


def _working(fact: FormFilled, target: Variable) -> str:
    """Such as ``a[1,1] = M + A = 30 + (-15) = 15``."""
    form = written_out(fact.names)[target]
    name = fact.name or (cell_name(target) if isinstance(target, tuple) else target)
    sides = [name, pretty(form.text())]
    if target != CENTRE:
        sides.append(written_in(form, _values(fact), fact.decimals, in_order=True))
    return " = ".join(dict.fromkeys([*sides, pretty(fact.result, fact.decimals)]))


@words.register
def _filled(fact: FormFilled) -> str:
    found = [Assignment(name, x) for name, x in zip(fact.names, fact.values, strict=True) if pretty(x) != name]
    verb = "is" if len(fact.still_open) == 1 else "are"
    sentences = [f"{listing(fact.still_open)} {verb} still open."] if fact.still_open else []
    action = f"Put {letter_values(found, fact.decimals)} into (13)" if found else "Read off (13)"
    sentences.append(f"{action}." if fact.target is None else f"{action}: {_working(fact, fact.target)}.")
    return " ".join(sentences)


@figures.register
def _filled_figure(fact: FormFilled) -> tuple[Figure, ...]:
    """The sum to work out in each cell, where all three are numbers."""
    if fact.target is not None or not all(map(is_rational, fact.values)):
        return ()
    forms, values = written_out(fact.names), _values(fact)
    texts: dict[Cell, str] = {}
    for cell in SQUARE.cells():
        texts[cell] = written_in(forms[cell], values, fact.decimals, in_order=True)
    return (Figure(SQUARE, texts),)
