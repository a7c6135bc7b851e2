"""Each ``raise`` and each ``_require`` in the checker refuses something that gets past the checker without it.

The places are read off the source, so a new rule or a new condition fails here until it has such a case.
"""

import ast
import traceback
from dataclasses import replace
from functools import partial
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from types import CodeType
from unittest.mock import patch

import pytest
from open_formulas import open_claim

from magic_algebra import CheckError, Shape, checker
from magic_algebra.checker.certificates import Certificate, checked
from magic_algebra.checker.checking import check
from magic_algebra.checker.knowledge import Knowledge
from magic_algebra.checker.names import with_names
from magic_algebra.checker.polynomials import Polynomial, Polynomials, letter
from magic_algebra.checker.proofs import Holds
from magic_algebra.checker.symbolic import comparisons
from magic_algebra.checker.symbolic.digits import digits_of
from magic_algebra.checker.symbolic.goals import goals_of, situation_of
from magic_algebra.checker.symbolic.groups import Groups, groups_of
from magic_algebra.checker.symbolic.guards import ONE, N, at_least, multiple_of
from magic_algebra.checker.symbolic.meaning import _is_no_zero, _needs
from magic_algebra.checker.symbolic.piecewise import Piecewise
from magic_algebra.checker.symbolic.summation import summed
from magic_algebra.checker.symbolic.terms import Setting
from magic_algebra.checker.symbolic.weights import Weighting, Weights, gaps
from magic_algebra.core.forms import SUM, Form
from magic_algebra.core.kinds import KINDS, Rule
from magic_algebra.language.domain import Domain
from magic_algebra.language.functions.relations import AND, COUNT
from magic_algebra.language.lowering import InexpressibleError
from magic_algebra.language.quotients import Quotients
from magic_algebra.language.reading import read_statement
from magic_algebra.language.terms import Letter, Number

pytestmark = pytest.mark.slow

FOLDER = Path(checker.__file__).parent
SPACE, RESIDUES = Domain(Shape(3)), Domain(Shape(3), modulus=5)
INDEX, ROW = letter("i"), letter("@1")
SETTING = Setting(2, (at_least(N, ONE.times(3)),))
ROWS, DIAGONAL = Groups(Rule.AXES, 2, (0, 1)), Groups(Rule.DIAGONALS, 2, (1, 1))


def formula(text):
    return open_claim(text).formula


def term(text):
    return formula(f"{text} = 0").args[0]


def knowledge(domain=SPACE):
    return Knowledge(Quotients(Polynomials(domain)))


def form_of(text):
    return SETTING.number(term(text))


def goals_for(atom):
    return list(situation_of(open_claim("S = 0"))._goals_of_option(Holds(atom, True)))


def gaps_of(text, *weightings, multipliers=()):
    return gaps(goals_of(open_claim(text, "semimagic"))[-1], Weights(weightings, multipliers))


def product_past_the_limit():
    with patch("magic_algebra.checker.polynomials._PRODUCT_TERMS", 3):
        return (N + ONE) * (N - ONE)


CASES = {
    "a false certificate": lambda: checked(Certificate(Shape(3), ("magic",), Form.of(SUM), ())),
    "a size as a residue": lambda: knowledge(RESIDUES)._lower(formula("n = 8")),
    "a name for a residue": lambda: knowledge(RESIDUES)._lower(formula("abs(a11) = a11")),
    "the parts of no polynomial": lambda: knowledge().parts(formula("gcd(a11, a12) = 1")),
    "a matrix with a denominator": lambda: knowledge().matrix(term("(a/x)"), Number(0)),
    "a name for nothing": lambda: with_names(formula("0 = 0").function(COUNT(AND()), Number(0))),
    "a division by the prime": lambda: Polynomial([((), 1)], 5).mod(5),
    "a huge product": product_past_the_limit,
    "a product that is not linear": lambda: Polynomials(SPACE, linear=True).product([N, N]),
    "one over zero": lambda: Polynomials(SPACE).reciprocal(Polynomial()),
    "one over a letter": lambda: Polynomials(SPACE).reciprocal(N + ONE),
    "too many pieces": lambda: Piecewise(([at_least(N, ONE.times(k))], ONE) for k in range(3_001)),
    "a guard as a polynomial": lambda: Piecewise.where(at_least(N)).polynomial,
    "a digit that is not linear": lambda: digits_of(N * N * N, 2),
    "too many axes": lambda: next(groups_of(KINDS["magic"], 6)),
    "a curved bound": lambda: at_least(N, INDEX * INDEX),
    "a parameter in a bound": lambda: at_least(letter("x")),
    "a huge modulus": lambda: multiple_of(N, 10_001),
    "the square of a parameter as a multiple": lambda: comparisons.is_multiple(form_of("x^2").value, 1),
    "the remainder of a parameter": lambda: form_of("(x mod 1)"),
    "too many wraps": lambda: form_of("((50n + 1) mod n)"),
    "a modulus that may be 0": lambda: form_of("(5 mod (n - 3))"),
    "a modulus that is not whole": lambda: comparisons.remainder(Piecewise.of(N), Polynomial([((), 5)], 2), ()),
    "the gcd of two letters": lambda: form_of("gcd(n + 2, n + 4)"),
    "a cell as an index": lambda: form_of("a11").value,
    "a division by a parameter": lambda: form_of("1/x"),
    "a range past n^2": lambda: form_of("sum(k for k in 1..n^2 + 1)"),
    "a sum of bodies": lambda: form_of("(sum(i*a for i))[1,1]"),
    "an inverse": lambda: form_of("(inverse(a))[1,1]"),
    "a position": lambda: SETTING.place(formula("pos(1) = (1,1)").args[0]),
    "a determinant": lambda: form_of("det(a)"),
    "a power that grows": lambda: form_of("2^n"),
    "a product over a range": lambda: form_of("product(i for i)"),
    "a body in a condition": lambda: SETTING.condition(formula("ones > 0")),
    "a prime in a condition": lambda: SETTING.condition(formula("prime(n)")),
    "a letter as a condition": lambda: SETTING.condition(Letter("x")),
    "a sum without an end": lambda: summed(Piecewise.where(at_least(INDEX)), "i"),
    "a function whose meaning is not known": lambda: _needs(term("edges"), SETTING),
    "a divisor whose zeros are not known": lambda: _is_no_zero(term("2^n"), SETTING),
    "a letter as a goal": lambda: goals_for(Letter("x")),
    "any as all": lambda: goals_for(formula("any(a[i,1] = 0 for i)")),
    "a goal that is not linear": lambda: goals_for(formula("distinct")),
    "goals mod a prime": lambda: goals_of(replace(open_claim("S = 0"), domain=RESIDUES)),
    "a line that is not known": lambda: gaps_of("trace(a) = S", Weighting("a", DIAGONAL, Piecewise.of(1))),
    "a weight along its line": lambda: gaps_of("S = 0", Weighting("a", ROWS, Piecewise.of(letter("@2")))),
    "a multiplier too many": lambda: gaps_of("S = 0", multipliers=(ONE,)),
    "a multiplier for each row": lambda: gaps_of("S = 0 implies a11 = 0", multipliers=(ROW,)),
}
# The first refusal in each of these is an early way out: whatever it stops would meet another refusal further on.
BACKED_UP = ["Situation._goals_of_option", "Setting._atom"]


def is_refusal(node):
    is_call = isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
    return isinstance(node, ast.Raise) or (
        is_call and ast.unparse(node.value.func).startswith(("_require", "self.require"))
    )


def all_cases():
    """Those above, and the spoilt proofs of the rules."""
    rules, lemmas = import_module("checker.test_checking"), import_module("checker.test_lemmas")
    yield from CASES.values()
    for text, proof in rules.UNSOUND.values():
        yield partial(check, read_statement(text, SPACE), proof)
    for text, domain, subject in rules.NO_WITNESSES:
        yield partial(check, read_statement(text, domain), rules.Witness(subject))
    for text, proof, keywords in lemmas.UNSOUND.values():
        yield partial(check, lemmas.statement(text, **keywords), proof)


def cases_by_function():
    """For each function on the way to a refusal, the cases that pass through it."""
    found = {}
    for case in all_cases():
        with pytest.raises((CheckError, InexpressibleError)) as refusal:
            case()
        for frame, _ in traceback.walk_tb(refusal.tb):
            found.setdefault((frame.f_globals["__name__"], frame.f_code.co_qualname), []).append(case)
    return found


def codes_in(code):
    yield code
    yield from (inner for x in code.co_consts if isinstance(x, CodeType) for inner in codes_in(x))


def mutants_of(path):
    """For each refusal, its line and the code of its function with ``pass`` in its place."""
    text = path.read_text()
    for node in filter(is_refusal, ast.walk(ast.parse(text))):
        lines = text.splitlines()
        lines[node.lineno - 1 : node.end_lineno] = [" " * node.col_offset + "pass"]
        codes = codes_in(compile("\n".join(lines), path, "exec"))
        yield node.lineno, next(code for code in codes if any(line == node.lineno for *_, line in code.co_lines()))


def is_refused(case):
    try:
        case()
    except Exception as error:
        return isinstance(error, CheckError | InexpressibleError)
    return False


def test_no_refusal_can_be_left_out():
    cases, surviving = cases_by_function(), {}
    for path in sorted(FOLDER.rglob("*.py")):
        name = ".".join(path.relative_to(FOLDER.parent.parent).with_suffix("").parts)
        for line, code in mutants_of(path):
            function = attrgetter(code.co_qualname)(import_module(name))
            with pytest.MonkeyPatch.context() as mutation:
                mutation.setattr(getattr(function, "fget", function), "__code__", code)
                if all(map(is_refused, cases.get((name, code.co_qualname), []))):
                    surviving[f"{path.name}:{line}"] = code.co_qualname
    assert list(surviving.values()) == BACKED_UP, surviving
