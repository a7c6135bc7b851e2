"""The real values of the user's letters that some equations allow."""

from collections.abc import Mapping, Sequence
from typing import Any

import sympy

from magic_algebra.core.clock import Deadline
from magic_algebra.core.forms import SUM
from magic_algebra.core.values import Value, is_zero, pretty, tidy
from magic_algebra.puzzles.statement import put

__all__ = ["TooHardError", "solve_letters"]

Letters = dict[str, Value]
_GROEBNER_LETTERS, _GROEBNER_DEGREES = 4, 16


class TooHardError(Exception):
    """The equations are beyond the methods here. That is "undecided", never "none"."""


def _preference(symbol: Any) -> tuple[bool, str]:
    """S is solved for first, then the letters from the end of the alphabet."""
    return symbol.name == SUM, symbol.name


def _assign(equations: Sequence[Any], symbol: Any, value: Any, deadline: Deadline) -> list[Letters]:
    cases = _solve([equation.xreplace({symbol: value}) for equation in equations], deadline)
    bottom = sympy.denom(sympy.together(value))
    return [case | {symbol.name: put(tidy(value), case)} for case in cases if not is_zero(put(bottom, case))]


def _roots(equation: Any, symbol: Any) -> list[Any]:
    polynomial = sympy.Poly(equation, symbol)
    if polynomial.domain.is_ZZ or polynomial.domain.is_QQ:
        roots = sympy.real_roots(polynomial)
    elif polynomial.degree() == 2:
        roots = [root for root in sympy.roots(polynomial) if root.is_real]
    else:
        raise TooHardError(f"no method here solves {pretty(equation)} = 0")
    if any(root.has(sympy.CRootOf) for root in roots):
        raise TooHardError(f"the real roots of {pretty(equation)} have no simple form")
    return list(dict.fromkeys(roots))


def _solve(given: Sequence[Any], deadline: Deadline, reduced: bool = False) -> list[Letters]:
    deadline.check()
    equations = [sympy.expand(sympy.numer(sympy.together(equation))) for equation in given if not is_zero(equation)]
    if not equations or any(equation.is_number for equation in equations):
        return [] if equations else [{}]
    equations.sort(key=lambda equation: sympy.total_degree(equation, *equation.free_symbols))
    linear = [
        (equation, symbol, equation.coeff(symbol))
        for equation in equations
        for symbol in sorted(equation.free_symbols, key=_preference, reverse=True)
        if sympy.degree(equation, symbol) == 1
    ]
    for equation, symbol, slope in linear:
        if slope.is_number:
            return _assign(equations, symbol, sympy.expand(symbol - equation * sympy.radsimp(1 / slope)), deadline)
    if singles := [equation for equation in equations if len(equation.free_symbols) == 1]:
        (symbol,) = singles[0].free_symbols
        common = sympy.gcd_list([equation for equation in singles if equation.has(symbol)])
        roots = [] if common.is_number else _roots(common, symbol)
        return [case for root in roots for case in _assign(equations, symbol, root, deadline)]
    for equation, symbol, slope in linear[:1]:  # either the slope is 0, or it can be divided by
        rest = sympy.expand(equation - slope * symbol)
        others = [other for other in equations if other is not equation]
        divided = _assign(others, symbol, -rest / slope, deadline)
        return [case for case in divided if not is_zero(put(slope, case))] + _solve([slope, rest, *others], deadline)
    symbols = sorted(set().union(*(equation.free_symbols for equation in equations)), key=_preference, reverse=True)
    degrees = sympy.prod(sympy.total_degree(equation, *symbols) for equation in equations)
    if len(equations) > 1 and not reduced and len(symbols) <= _GROEBNER_LETTERS and degrees <= _GROEBNER_DEGREES:
        return _solve(sympy.groebner(equations, *symbols).exprs, deadline, reduced=True)
    raise TooHardError(f"no method here solves {pretty(equations[0])} = 0 for real values")


def solve_letters(equations: Sequence[Value], deadline: Deadline) -> list[Mapping[str, Value]]:
    """Each way to make the numerators of the equations zero. The caller rules out those that divide by zero.

    A letter is fixed only where the equations force it, perhaps in terms of other letters.
    """
    cases = _solve([sympy.S.One * equation for equation in equations], deadline)
    return list({frozenset(case.items()): dict(sorted(case.items())) for case in cases}.values())
