"""The rules beyond algebra, and algebra mod a prime: each accepts a true claim and refuses a false one."""

from dataclasses import replace
from fractions import Fraction
from functools import cache

import pytest

from magic_algebra import CheckError, Shape, claim
from magic_algebra.checker.checking import check
from magic_algebra.checker.names import with_names
from magic_algebra.checker.polynomials import Polynomial
from magic_algebra.checker.proofs import (
    Addend,
    Bound,
    Definition,
    DistinctSum,
    Fractional,
    Holds,
    Inequality,
    Logic,
    LowRank,
    Multiple,
    Product,
    Quantity,
    Trusted,
    Vanishing,
)
from magic_algebra.formats.conditions import read_conditions
from magic_algebra.language.reading import read_statement

WHOLE = {"integers": True}
APART = {"integers": True, "positive": True, "distinct": True}
TRUST = Trusted("solver", "a test")
number = Polynomial.number


def statement(text, **keywords):
    return read_statement(text, read_conditions(**keywords).domain(Shape(3), ("magic",)))


def formula(text):
    return statement(text).formula


def term(text):
    return formula(f"{text} = 0").args[0]


def linear(constant=0, **weights):
    names = {"P": "a[1,1]", "Q": "a[1,2]", "M": "a[2,2]", "S": "S", "b": "b[1,1]", "x": "x"}
    return Polynomial([((), constant), *(((names[name],), weight) for name, weight in weights.items())])


@cache
def proof_of(text, **keywords):
    return claim(text, **keywords).proof


def multiple(text, factor, addends=()):
    return Multiple(Quantity(formula(text), 0), factor, addends)


def times(weight, text, zero):
    return (Addend(number(weight), zero, Quantity(formula(text), 0)),)


def bounds(total, *parts):
    """Each part is a comparison, the sign that it has, and the polynomial that is then from 0 up."""
    made = (
        Bound(polynomial, False, Quantity(formula(text), 0), sign, **more) for text, sign, polynomial, more in parts
    )
    return Inequality(tuple(Product(1, (bound,)) for bound in made), (), total)


def rounded(hypothesis, low, conclusion, high, **more):
    """P - low >= 0 and high - P >= 0."""
    more["rounded"] = True
    above, below = (hypothesis, 1, linear(-low, P=1), more), (conclusion, -1, linear(high, P=-1), more)
    return bounds(high - low, above, below)


def learnt(text, rule):
    """The lemma must give just this claim."""
    return text, rule(Logic(formula(text)))


def defined(name, text):
    return learnt(text, lambda rest: Definition(term(name), rest))


def apart(bound, places, text):
    return learnt(text, lambda rest: DistinctSum(formula(bound), places, rest))


def block(text, left=None, right=None, **changes):
    """The proof that S is an eigenvalue, for another claim or with other vectors."""
    rule = replace(proof_of("eigenvalue(S, a)"), literal=Holds(formula(text), False), **changes)
    return text, replace(rule, left=rule.left if left is None else left, right=rule.right if right is None else right)


def no_equations(text, left, right, truth=False):
    atom = formula(text.removeprefix("not "))
    return text, LowRank(Holds(atom, truth), left, right, ((),) * (len(left) * len(right)))


UNITS = ((1, 0, 0), (0, 1, 0), (0, 0, 1))
SKEW = "a - transpose(a)"  # its diagonal is zero
FLAT = "a*(a - a)"
THIRDS = proof_of("3 divides S", **WHOLE)
HALF = "2P = 1 implies Q = 0"
ODD_P = Fractional(times(Fraction(1, 2), "2P = 1", linear(-1, P=2)))
P_MOD_2 = "P mod 2 = 0 or P mod 2 = 1"
STRICT = rounded("P > 0", 1, "P >= 1", 0)
STRICT = replace(STRICT, products=tuple(Product(1, (replace(x.bounds[0], strict=True),)) for x in STRICT.products))

SOUND = {
    "a multiple": ("3 divides S", THIRDS, WHOLE),
    "a multiple of a cell": ("P divides 2P", multiple("P divides 2P", number(2)), {}),
    "a remainder": ("(4P + 3) mod 4 = 3", multiple("(4P + 3) mod 4 = 3", linear(P=1)), WHOLE),
    "a further body": ("even(2b11)", multiple("even(2b11)", linear(b=1)), WHOLE),
    "a fraction": (HALF, ODD_P, WHOLE),
    "rounding": ("P > 0 implies P >= 1", rounded("P > 0", 1, "P >= 1", 0), WHOLE),
    "max": (*defined("max(P, Q)", "P <= max(P, Q)"), {}),
    "min": (*defined("min(a)", "a >= min(a)"), {}),
    "abs": (*defined("abs(P)", "-P <= abs(P)"), {}),
    "mod": (*defined("(P mod 2)", "P mod 2 < 2"), {}),
    "whole mod": (*defined("(P mod 2)", P_MOD_2), WHOLE),
    "count": (*defined("count(P > 0)", "P > 0 and count(P > 0) = 1 or not P > 0 and count(P > 0) = 0"), {}),
    "distinct cells": (*apart("a >= 1", (0, 1), "P + Q >= 3"), APART),
    "distinct numbers": (*apart("a <= 30", (0, 1), "P + Q <= 50"), {"numbers": "1..7,20,30"}),
    "an eigenvalue": (*block("eigenvalue(S, a)"), {}),
    "an eigenvalue mod 5": (*block("eigenvalue(S, a)"), {"modulus": 5}),
    "a rank": (*no_equations(f"rank({FLAT}) <= 2", UNITS, UNITS[:1]), {}),
    "a determinant": (*no_equations(f"det({FLAT}) = 0", UNITS, UNITS[:1]), {}),
    "an equation mod 3": ("S = 0", proof_of("S = 0", modulus=3), {"modulus": 3}),
    "Fermat": ("P^5 = P", Vanishing(Quantity(formula("P^5 = P"), 0), ()), {"modulus": 5}),
    "a size mod 5": ("n > 2", Logic(formula("n > 2")), {"modulus": 5}),
}
UNSOUND = {
    "a multiple among the reals": ("3 divides S", THIRDS, {}),
    "another divisor": ("9 divides S", multiple("9 divides S", THIRDS.factor, THIRDS.addends), WHOLE),
    "a factor with a fraction": ("even(P)", multiple("even(P)", linear(P=Fraction(1, 2))), WHOLE),
    "a parameter as a factor": ("even(2x)", multiple("even(2x)", linear(x=1)), WHOLE),
    "a further body that is not whole": (
        "integer(a) implies even(2b11)",
        multiple("even(2b11)", linear(b=1)),
        {},
    ),
    "a division that may come out": ("not even(2P)", multiple("even(2P)", linear(P=1)), WHOLE),
    "a remainder that is too large": ("(4P + 5) mod 4 = 5", multiple("(4P + 5) mod 4 = 5", linear(P=1)), WHOLE),
    "a division that is not there": ("even(P)", Multiple(Quantity(formula("even(P)"), 1), number(0), ()), WHOLE),
    "no division": ("P = 0", multiple("P = 0", number(0)), WHOLE),
    "a fraction among the reals": (HALF, ODD_P, {}),
    "a fraction mod 5": (HALF, ODD_P, {"modulus": 5}),
    "no fraction": (HALF, Fractional(times(1, "2P = 1", linear(-1, P=2))), WHOLE),
    "a fraction of a cell": ("P = 1 implies Q = 0", Fractional(times(Fraction(1, 2), "P = 1", linear(-1, P=1))), WHOLE),
    "rounding reals": ("P > 0 implies P >= 1", rounded("P > 0", 1, "P >= 1", 0), {}),
    "rounding what may be 0": ("P >= 0 implies P >= 1", rounded("P >= 0", 1, "P >= 1", 0), WHOLE),
    "rounding too far": ("2P > 1 implies P >= 2", rounded("2P > 1", 2, "P >= 2", 1), WHOLE),
    "rounded and strict": ("P > 0 implies P >= 1", STRICT, WHOLE),
    "max as min": (*defined("max(P, Q)", "P >= max(P, Q)"), {}),
    "min as max": (*defined("min(a)", "a <= min(a)"), {}),
    "the remainders of a real": (*defined("(P mod 2)", P_MOD_2), {}),
    "a remainder left out": (*defined("(P mod 3)", "P mod 3 = 0 or P mod 3 = 1"), WHOLE),
    "a count the wrong way": (
        *defined("count(P > 0)", "P > 0 and count(P > 0) = 0 or not P > 0 and count(P > 0) = 1"),
        {},
    ),
    "a definition that divides by 0": ("P != 0", Definition(term("abs(1/P)"), TRUST), {}),
    "a definition mod 5": ("P = 0", Definition(term("abs(P)"), TRUST), {"modulus": 5}),
    "cells that may repeat": (*apart("a >= 1", (0, 1), "P + Q >= 3"), {"integers": True, "positive": True}),
    "distinct reals": (*apart("a >= 1", (0, 1), "P + Q >= 3"), {"distinct": True, "where": "a >= 1"}),
    "a bound that is not known": (*apart("a >= 2", (0, 1), "P + Q >= 5"), APART),
    "no bound": ("a = 1 implies P = 2", DistinctSum(formula("a = 1"), (0,), TRUST), APART),
    "a cell twice": (*apart("a >= 1", (0, 0), "P + P >= 3"), APART),
    "a sum that is too high": (*apart("a >= 1", (0, 1), "P + Q >= 4"), APART),
    "a sum that is too low": (*apart("a <= 30", (0, 1), "P + Q <= 3"), {"numbers": "1..7,20,30"}),
    "another eigenvalue": (*block("eigenvalue(2S, a)"), {}),
    "the zero vector": (*no_equations("eigenvalue(1, a)", UNITS, ((0, 0, 0),)), {}),
    "the zero vector on the left": (*no_equations("eigenvalue(1, a)", ((0, 0, 0),), UNITS), {}),
    "the zero vector mod 5": (*no_equations("eigenvalue(1, a)", UNITS, ((5, 0, 0),)), {"modulus": 5}),
    "a shift with a denominator mod 5": (
        *no_equations("eigenvalue(2/x, ones - identity)", UNITS, ((1, 1, 1),)),
        {"modulus": 5},
    ),
    "a vector twice": (*no_equations(f"rank({SKEW}) <= 1", UNITS[:1] * 3, UNITS[:1] * 3), {}),
    "a short vector": (*no_equations(f"rank({FLAT}) <= 2", UNITS, ((1,),)), {}),
    "a small block": (*no_equations(f"rank({SKEW}) <= 1", UNITS[:1], UNITS[:1]), {}),
    "a block that is just too small": (*no_equations(f"rank({FLAT}) <= 1", UNITS, UNITS[:1]), {}),
    "a zero left out": (*block("eigenvalue(S, a)", zeros=()), {}),
    "a rank that is not known": ("P = 1", proof_of("eigenvalue(S, a)"), {}),
    "no eigenvalue": (
        "not eigenvalue(S, a)",
        replace(block("eigenvalue(S, a)")[1], literal=Holds(formula("eigenvalue(S, a)"), True)),
        {},
    ),
    "a high rank": (*no_equations(f"rank({FLAT}) >= 1", UNITS, UNITS), {}),
    "a determinant that may be 0": (*no_equations(f"det({FLAT}) = 1", UNITS, UNITS), {}),
    "a determinant that is 0 mod 5": (*no_equations(f"det({FLAT}) != 5", UNITS, UNITS), {"modulus": 5}),
    "an equation mod another prime": ("S = 0", proof_of("S = 0", modulus=3), {"modulus": 5}),
    "an equation mod 3 among the reals": ("S = 0", proof_of("S = 0", modulus=3), {}),
    "dividing by the prime": (
        "3P = 0 implies P = 0",
        Vanishing(Quantity(formula("P = 0"), 0), times(Fraction(1, 3), "3P = 0", linear(P=3))),
        {"modulus": 3},
    ),
    "Fermat for another prime": ("P^5 = P", Vanishing(Quantity(formula("P^5 = P"), 0), ()), {"modulus": 7}),
    "Fermat for 0": ("P^4 = 1", Vanishing(Quantity(formula("P^4 = 1"), 0), ()), {"modulus": 5}),
    "a square mod 5": (
        "P^2 + 1 != 0",
        Inequality(
            (Product(1, root=linear(P=1)),),
            times(-1, "P^2 + 1 != 0", Polynomial([(("a[1,1]",) * 2, 1), ((), 1)])),
            -1,
        ),
        {"modulus": 5},
    ),
    "a total that is 0 mod 5": ("P = 1", Inequality((), (), -5), {"modulus": 5}),
    "a size as a residue": ("n = 8", Vanishing(Quantity(formula("n = 8"), 0), ()), {"modulus": 5}),
    "a wrong size mod 5": ("n > 3", Logic(formula("n > 3")), {"modulus": 5}),
}


@pytest.mark.parametrize("text, proof, keywords", SOUND.values(), ids=SOUND)
def test_sound(text, proof, keywords):
    assert check(statement(text, **keywords), proof) == ("proved", "certificate")


@pytest.mark.parametrize("text, proof, keywords", UNSOUND.values(), ids=UNSOUND)
def test_unsound(text, proof, keywords):
    with pytest.raises(CheckError):
        check(statement(text, **keywords), proof)


def test_terms_that_are_written_alike_get_different_names():
    """In the first, x is the parameter in one place and bound in the other."""
    outer = formula("all(max(y*x for x) = 0 for y in x*a)").args[0]
    inner = formula(str(outer))
    assert str(outer) == str(inner) and with_names(outer) != with_names(inner)
