"""What is asked of a puzzle."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from magic_algebra.core.errors import InputError
from magic_algebra.core.forms import ONE, Variable, name_of
from magic_algebra.core.shapes import Cell, cell_name
from magic_algebra.core.values import Value
from magic_algebra.formats.cells import spell_fractions
from magic_algebra.formats.expressions import Expression
from magic_algebra.language.domain import Domain
from magic_algebra.language.membership import cell_term
from magic_algebra.language.terms import Apply, Letter, Sort, Term
from magic_algebra.linear.conditions import linear_form

__all__ = ["Ask", "ask_for_cell", "read_ask", "substituted"]


@dataclass(frozen=True)
class Ask:
    """An expression that is asked for: in the user's letters, ``S``, and cells under their names.

    One that is no quotient of small polynomials, such as a rank or a large determinant, ``is_deferred`` until the
    cells are known. Its ``expression`` is then the sum of all that it may depend on.
    """

    what: str
    typed: Expression
    expression: Value
    cells: tuple[Cell, ...]
    denominators: tuple[Value, ...] = ()
    is_deferred: bool = False


def _depends_on(term: Term, domain: Domain) -> set[Variable]:
    """The cells, letters and line sum on which a term may depend."""
    form = linear_form(term, Domain(domain.shape)) if term.sort is Sort.NUMBER else None
    if form is not None:
        return set(form) - {ONE}
    if not isinstance(term, Apply) or term.function.reads_the_body:
        return set(domain.shape.cells())
    return set[Variable]().union(*(_depends_on(arg, domain) for arg in term.args))


def _deferred(text: str, typed: Expression) -> Ask:
    from sympy import Add, Symbol

    variables = _depends_on(typed.term, typed.domain) | typed.letters
    cells = tuple(sorted(v for v in variables if isinstance(v, tuple)))
    return Ask(text, typed, Add(*(Symbol(name_of(v)) for v in variables)), cells, is_deferred=True)


def substituted(term: Term, meanings: Mapping[str, Term]) -> Term:
    """The term with some letters replaced by other terms."""
    if isinstance(term, Apply):
        return replace(term, args=tuple(substituted(arg, meanings) for arg in term.args))
    return meanings.get(term.name, term) if isinstance(term, Letter) else term


def read_ask(text: str, domain: Domain, letters: Iterable[str], definitions: Mapping[str, str]) -> Ask:
    """The ask in a text. It may hold the user's letters, and further ones that are defined in terms of the cells."""
    from sympy import Max, Mod, S

    if not isinstance(text, str):
        raise InputError('ask takes texts, such as "a[1,2]" for the cell in row 1 and column 2')
    typed = Expression.read(spell_fractions(text).strip(), domain.shape, {*letters, *definitions}, domain.modulus)
    meanings = {
        name: Expression.read(definitions[name], domain.shape).term for name in typed.letters & definitions.keys()
    }
    typed = replace(typed, term=substituted(typed.term, meanings))
    if domain.modulus is None and not typed.is_statement:
        with suppress(InputError):
            value, denominators = typed.multiplied_out()
            if not (S.One * value).has(Max, Mod):
                names = {symbol.name for x in (value, *denominators) for symbol in getattr(x, "free_symbols", ())}
                cells = sorted((cell for cell in domain.shape.cells() if cell_name(cell) in names), key=cell_name)
                return Ask(text, typed, value, tuple(cells), denominators)
    return _deferred(text, typed)


def ask_for_cell(cell: Cell, domain: Domain) -> Ask:
    """The ask that a ``?`` stands for."""
    from sympy import Symbol

    name = cell_name(cell)
    typed = Expression(name, cell_term("a", cell), Domain(domain.shape, modulus=domain.modulus))
    return Ask(name, typed, Symbol(name), (cell,))
