"""Random formulas about 3x3 squares, each as text together with a plain Python function for its value."""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st


def seeded(examples):
    return settings(
        max_examples=examples, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
    )


class Typed(NamedTuple):
    text: str
    value: Callable

    def __repr__(self):
        return self.text


def _determinant(a):
    return sum(
        a[k] * (a[3 + (k + 1) % 3] * a[6 + (k + 2) % 3] - a[3 + (k + 2) % 3] * a[6 + (k + 1) % 3]) for k in range(3)
    )


def _is_magic(a):
    lines = [a[0:3], a[3:6], a[6:9], a[0::3], a[1::3], a[2::3], a[0::4], a[2:7:2]]
    return len({sum(line) for line in lines}) == 1


def _squared(a):
    return [sum(a[3 * i + k] * a[3 * k + j] for k in range(3)) for i in range(3) for j in range(3)]


def _joined(operators, left, right):
    def join(name, x, y):
        return Typed(f"({x.text}) {name} ({y.text})", lambda a: operators[name](x.value(a), y.value(a)))

    return st.builds(join, st.sampled_from(list(operators)), left, right)


def _wrapped(functions, inner):
    def wrap(pattern, x):
        return Typed(pattern.format(x.text), lambda a: functions[pattern](x.value(a)))

    return st.builds(wrap, st.sampled_from(list(functions)), inner)


def _leaves(values):
    return st.sampled_from([Typed(text, value) for text, value in values.items()])


LINEAR_LEAVES = {
    **{letter: operator.itemgetter(place) for place, letter in enumerate("PQRUMWXYZ")},
    **{text: lambda _, text=text: Fraction(text) for text in ("0", "1", "2", "-0.5")},
    "S": lambda a: sum(a[:3]),
    "corners": lambda a: a[0] + a[2] + a[6] + a[8],
    "column(2)": lambda a: sum(a[1::3]),
    "opposite(a12)": operator.itemgetter(7),
}
OTHER_LEAVES = {"det(a)": _determinant, "max": max, "sum(a.^2)": lambda a: sum(x * x for x in a), "n": lambda _: 3}
PROPERTIES = {
    "distinct": lambda a: len(set(a)) == 9,
    "pandiagonal": lambda a: len(set(a)) == 1,
    "transpose(a) = a": lambda a: (a[1], a[2], a[5]) == (a[3], a[6], a[7]),
}
OTHER_PROPERTIES = {
    "magic(a^2)": lambda a: _is_magic(_squared(a)),
    "bimagic": lambda a: _is_magic([x * x for x in a]),
    "odd(Q)": lambda a: a[1] % 2 == 1,
}
SUMS = {"+": operator.add, "-": operator.sub}
PRODUCTS = {"*": operator.mul, "/": lambda x, y: Fraction(x) / y}
MULTIPLES = {"-({})": operator.neg, "3({})": lambda x: 3 * x, "({})/2": lambda x: Fraction(x) / 2}
CURVES = {"({})^2": lambda x: x * x, "abs({})": abs, "(({}) mod 2)": lambda x: x % 2}
COMPARISONS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
CONNECTIVES = {"and": operator.and_, "or": operator.or_, "implies": operator.le, "iff": operator.eq}


def _formulas(leaves, operators, functions, properties):
    numbers = st.recursive(_leaves(leaves), lambda x: _joined(operators, x, x) | _wrapped(functions, x), max_leaves=3)
    compared = _joined(COMPARISONS, numbers, numbers)
    atoms = st.one_of(compared, _joined(COMPARISONS, _leaves(leaves), _leaves(leaves)), _leaves(properties))
    joined = st.recursive(
        atoms, lambda x: _joined(CONNECTIVES, x, x) | _wrapped({"not ({})": operator.not_}, x), max_leaves=4
    )
    return joined | _joined({"implies": operator.le}, _joined({"and": operator.and_}, atoms, atoms), atoms)


linear_formulas = _formulas(LINEAR_LEAVES, SUMS, MULTIPLES, PROPERTIES)
formulas = _formulas(LINEAR_LEAVES | OTHER_LEAVES, SUMS | PRODUCTS, MULTIPLES | CURVES, PROPERTIES | OTHER_PROPERTIES)


def truth(formula, square):
    """None where it divides by zero."""
    try:
        return formula.value(square)
    except ZeroDivisionError:
        return None
