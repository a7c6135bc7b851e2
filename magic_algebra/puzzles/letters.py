"""The real values of the user's letters that some equations allow. Each equation is an expression that is zero."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import sympy
from sympy import Expr, Symbol

from magic_algebra.core.clock import Deadline
from magic_algebra.core.forms import SUM
from magic_algebra.core.values import Value, is_zero, tidy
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


def _by_preference(symbols: Iterable[Symbol]) -> list[Symbol]:
    """S is solved for first, then the letters from the end of the alphabet."""
    return sorted(symbols, key=lambda symbol: (symbol.name == SUM, symbol.name), reverse=True)


def _assign(equations: Sequence[Expr], symbol: Symbol, value: Expr, deadline: Deadline) -> list[_Letters]:
    cases = _solve([equation.xreplace({symbol: value}) for equation in equations], deadline)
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


def _linear_ones(equations: Sequence[Expr]) -> list[_Linear]:
    return [
        _Linear(equation, symbol, equation.coeff(symbol))
        for equation in equations
        for symbol in _by_preference(equation.free_symbols)
        if sympy.degree(equation, symbol) == 1
    ]


def _by_roots(equations: Sequence[Expr], singles: Sequence[Expr], deadline: Deadline) -> list[_Letters]:
    """Try each common root of the ``singles`` that share their one letter with the first of them."""
    (symbol,) = singles[0].free_symbols
    common = sympy.gcd_list([equation for equation in singles if equation.has(symbol)])
    if common.is_number:
        return []
    return [case for root in _roots(common, symbol) for case in _assign(equations, symbol, root, deadline)]


def _by_slope(equations: Sequence[Expr], linear: _Linear, deadline: Deadline) -> list[_Letters]:
    """Either the slope can be divided by, or it is 0."""
    equation, symbol, slope = linear
    rest = sympy.expand(equation - slope * symbol)
    others = [other for other in equations if other is not equation]
    divided = [case for case in _assign(others, symbol, -rest / slope, deadline) if not is_zero(put(slope, case))]
    return divided + _solve([slope, rest, *others], deadline)


def _groebner_basis(equations: Sequence[Expr]) -> list[Expr] | None:
    """The same equations in triangular form; None where that would not help, or take too long."""
    symbols = _by_preference(set().union(*(equation.free_symbols for equation in equations)))
    degrees = sympy.prod(sympy.total_degree(equation, *symbols) for equation in equations)
    if len(equations) == 1 or len(symbols) > _GROEBNER_LETTERS or degrees > _GROEBNER_DEGREES:
        return None
    return list(sympy.groebner(equations, *symbols).exprs)


def _numerators(equations: Sequence[Expr]) -> list[Expr]:
    return [sympy.expand(sympy.numer(sympy.together(equation))) for equation in equations if not is_zero(equation)]


def _solve(given: Sequence[Expr], deadline: Deadline, triangular: bool = False) -> list[_Letters]:
    deadline.check()
    equations = _numerators(given)
    if not equations:
        return [{}]
    if any(equation.is_number for equation in equations):
        return []
    equations.sort(key=lambda equation: sympy.total_degree(equation, *equation.free_symbols))
    linear = _linear_ones(equations)
    for equation, symbol, slope in linear:
        if slope.is_number:
            return _assign(equations, symbol, sympy.expand(symbol - equation * sympy.radsimp(1 / slope)), deadline)
    if singles := [equation for equation in equations if len(equation.free_symbols) == 1]:
        return _by_roots(equations, singles, deadline)
    if linear:
        return _by_slope(equations, linear[0], deadline)
    if not triangular and (basis := _groebner_basis(equations)):
        return _solve(basis, deadline, triangular=True)
    raise TooHardError(UnsolvedEquation(equations[0], several_letters=True))


def solve_letters(equations: Sequence[Value], deadline: Deadline) -> list[Mapping[str, Value]]:
    """Each way to make the numerators of the equations zero. The caller rules out those that divide by zero.

    A letter is fixed only where the equations force it, perhaps in terms of other letters.
    """
    cases = _solve([sympy.S.One * equation for equation in equations], deadline)
    return list({frozenset(case.items()): dict(sorted(case.items())) for case in cases}.values())
