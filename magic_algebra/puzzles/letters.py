"""The real values of the user's letters that some equations allow. Each equation is an expression that is zero."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple

import sympy
from sympy import Expr, Symbol

from magic_algebra.core.clock import Deadline
from magic_algebra.core.forms import ONE, SUM, Form, variables_in
from magic_algebra.core.values import Value, form_value, is_zero, tidy
from magic_algebra.linear.elimination import eliminate
from magic_algebra.puzzles.algebra import letter_of, linear_form
from magic_algebra.puzzles.reasons import NoSimpleRoots, TooHardError, UnsolvedEquation
from magic_algebra.puzzles.statement import put

__all__ = ["solve_letters"]

_Letters = dict[str, Value]
_GROEBNER_LETTERS = 4
_GROEBNER_DEGREES = 16


class _Linear(NamedTuple):
    """An equation that has degree 1 in a letter. The slope may hold other letters."""

    equation: Expr
    symbol: Symbol
    slope: Expr


class _Manner(NamedTuple):
    """The time that there is, and the letters that are to stay free if they can, and those that are not."""

    deadline: Deadline
    kept: Container[str]
    sought: Container[str]

    def rank(self, name: str) -> tuple[bool, bool, bool, str]:
        """The highest is solved for first: the sought ones, S, the end of the alphabet, and the kept ones last."""
        return name in self.sought, name not in self.kept, name == SUM, name

    def by_preference(self, symbols: Iterable[Symbol]) -> list[Symbol]:
        """The symbols from the highest rank down."""
        return sorted(symbols, key=lambda symbol: self.rank(symbol.name), reverse=True)


def _assign(equations: Sequence[Expr], symbol: Symbol, value: Expr, manner: _Manner) -> list[_Letters]:
    cases = _solve([equation.xreplace({symbol: value}) for equation in equations], manner)
    bottom = sympy.denom(sympy.together(value))
    return [case | {symbol.name: put(tidy(value), case)} for case in cases if not is_zero(put(bottom, case))]


def _roots(equation: Expr, symbol: Symbol) -> list[Expr]:
    polynomial = sympy.Poly(equation, symbol)
    if polynomial.domain.is_ZZ or polynomial.domain.is_QQ:
        roots = sympy.real_roots(polynomial)
    elif polynomial.degree() == 2:
        roots = [root for root in sympy.roots(polynomial) if root.is_real]
    else:
        raise TooHardError(UnsolvedEquation(equation))
    if any(root.has(sympy.CRootOf) for root in roots):
        raise TooHardError(NoSimpleRoots(equation))
    return list(dict.fromkeys(roots))


def _linear_ones(equations: Sequence[Expr], manner: _Manner) -> list[_Linear]:
    return [
        _Linear(equation, symbol, equation.coeff(symbol))
        for equation in equations
        for symbol in manner.by_preference(equation.free_symbols)
        if sympy.degree(equation, symbol) == 1
    ]


def _by_roots(equations: Sequence[Expr], singles: Sequence[Expr], manner: _Manner) -> list[_Letters]:
    """Try each common root of the ``singles`` that share their one letter with the first of them."""
    (symbol,) = singles[0].free_symbols
    common = sympy.gcd_list([equation for equation in singles if equation.has(symbol)])
    if common.is_number:
        return []
    return [case for root in _roots(common, symbol) for case in _assign(equations, symbol, root, manner)]


def _by_slope(equations: Sequence[Expr], linear: _Linear, manner: _Manner) -> list[_Letters]:
    """Either the slope can be divided by, or it is 0."""
    equation, symbol, slope = linear
    rest = sympy.expand(equation - slope * symbol)
    others = [other for other in equations if other is not equation]
    divided = [case for case in _assign(others, symbol, -rest / slope, manner) if not is_zero(put(slope, case))]
    return divided + _solve([slope, rest, *others], manner)


def _groebner_basis(equations: Sequence[Expr], manner: _Manner) -> list[Expr] | None:
    """The same equations in triangular form; None where that would not help, or take too long."""
    symbols = manner.by_preference(set().union(*(equation.free_symbols for equation in equations)))
    degrees = sympy.prod(sympy.total_degree(equation, *symbols) for equation in equations)
    if len(equations) == 1 or len(symbols) > _GROEBNER_LETTERS or degrees > _GROEBNER_DEGREES:
        return None
    return list(sympy.groebner(equations, *symbols).exprs)


def _numerators(equations: Sequence[Expr]) -> list[Expr]:
    return [sympy.expand(sympy.numer(sympy.together(equation))) for equation in equations if not is_zero(equation)]


def _solve(given: Sequence[Expr], manner: _Manner, triangular: bool = False) -> list[_Letters]:
    manner.deadline.check()
    equations = _numerators(given)
    if not equations:
        return [{}]
    if any(equation.is_number for equation in equations):
        return []
    equations.sort(key=lambda equation: sympy.total_degree(equation, *equation.free_symbols))
    linear = _linear_ones(equations, manner)
    for equation, symbol, slope in linear:
        if slope.is_number:
            return _assign(equations, symbol, sympy.expand(symbol - equation * sympy.radsimp(1 / slope)), manner)
    if singles := [equation for equation in equations if len(equation.free_symbols) == 1]:
        return _by_roots(equations, singles, manner)
    if linear:
        return _by_slope(equations, linear[0], manner)
    if not triangular and (basis := _groebner_basis(equations, manner)):
        return _solve(basis, manner, triangular=True)
    raise TooHardError(UnsolvedEquation(equations[0], several_letters=True))


def _by_elimination(forms: Sequence[Form], manner: _Manner) -> list[_Letters]:
    """The same for equations that are all linear, which need none of sympy's slower algebra."""
    names = {variable: letter_of(str(variable)) for variable in variables_in(forms)}
    solved = eliminate(forms, sorted(names, key=lambda variable: manner.rank(names[variable]), reverse=True))
    if ONE in solved:
        return []
    plain = {variable: Form.of(name) for variable, name in names.items()}
    return [{names[variable]: form_value(form.substitute(plain)) for variable, form in solved.items()}]


def solve_letters(
    equations: Sequence[Value], deadline: Deadline, kept: Container[str] = (), sought: Container[str] = ()
) -> list[Mapping[str, Value]]:
    """Each way to make the numerators of the equations zero. The caller rules out those that divide by zero.

    A letter is fixed only where the equations force it, perhaps in terms of other letters. Where there is a choice,
    the ``sought`` ones are fixed in terms of the ``kept`` ones.
    """
    manner = _Manner(deadline, kept, sought)
    forms = [form for form in map(linear_form, equations) if form is not None]
    if len(forms) == len(equations):
        cases = _by_elimination(forms, manner)
    else:
        cases = _solve([sympy.S.One * equation for equation in equations], manner)
    return list({frozenset(case.items()): dict(sorted(case.items())) for case in cases}.values())
