"""What the checked rules prove over whole numbers and residues, against going through many squares."""

import json
from itertools import product
from math import prod
from random import Random

import pytest
from oracles import small_squares

from magic_algebra import Shape, claim, verify
from magic_algebra.checker.checking import check, failure_of
from magic_algebra.core.clock import Deadline
from magic_algebra.formats.conditions import read_conditions
from magic_algebra.language.reading import read_statement
from magic_algebra.proving.prover import Prover
from magic_algebra.proving.steps import steps_of
from magic_algebra.views.claims import verdict_json

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
WHOLE = list(small_squares(range(-4, 11)))
CELLS = {letter: lambda a, k=k: a[k] for k, letter in enumerate("PQRUMWXYZ")} | {"S": lambda a: sum(a[:3])}
ORDERED = {"max(a)": max, "min(a)": min, "abs(P - R)": lambda a: abs(a[0] - a[2]), "(Q mod 3)": lambda a: a[1] % 3}


def squares_mod(p):
    """The first two rows and the line sum give the third."""
    grids = (
        (*top, *((sum(top[:3]) - top[j] - top[3 + j]) % p for j in range(3))) for top in product(range(p), repeat=6)
    )
    return [a for a in grids if len({sum(a[k] for k in line) % p for line in LINES}) == 1]


def polynomial(random, leaves, degree=1):
    terms = [
        (random.randint(1, 4), random.choices(list(leaves), k=random.randint(1, degree)))
        for _ in range(random.randint(1, 2))
    ]
    constant = random.choice([0, 0, 1, 2])
    text = " + ".join(["*".join([str(weight), *names]) for weight, names in terms] + [str(constant)])
    return text, lambda a: constant + sum(weight * prod(leaves[x](a) for x in names) for weight, names in terms)


def whole_atom(random):
    m = random.randint(2, 4)
    (x, f), (y, g) = polynomial(random, CELLS, random.choice([1, 1, 2])), polynomial(random, CELLS | ORDERED)
    return random.choice(
        [
            (f"{m} divides {x}", lambda a: f(a) % m == 0),
            (f"({x}) mod {m} = 1", lambda a: f(a) % m == 1),
            (f"odd({y})", lambda a: g(a) % 2 == 1),
            (f"{y} >= {m * m}", lambda a: g(a) >= m * m),
            (f"{y} = {m + 4}", lambda a: g(a) == m + 4),
            (f"{y} <= {m}S/3", lambda a: 3 * g(a) <= m * sum(a[:3])),
            (f"count(P > M, Z > M, odd(Q)) < {m - 1}", lambda a: (a[0] > a[4]) + (a[8] > a[4]) + a[1] % 2 < m - 1),
        ]
    )


def residue_atom(random, p):
    (x, f), (y, g) = polynomial(random, CELLS, random.choice([1, 1, 3])), polynomial(random, CELLS)
    k = random.randint(1, 8)
    return random.choice(
        [
            (f"{x} = {y}", lambda a: (f(a) - g(a)) % p == 0),
            (f"{y} = 0", lambda a: g(a) % p == 0),
            (f"S = {k}M", lambda a: (sum(a[:3]) - k * a[4]) % p == 0),
        ]
    )


def formula(random, atom):
    (x, f), (y, g) = atom(random), atom(random)
    return random.choice(
        [
            (x, f),
            (f"not {x}", lambda a: not f(a)),
            (f"{x} implies {y}", lambda a: g(a) or not f(a)),
            (f"{x} implies not {y}", lambda a: not (f(a) and g(a))),
        ]
    )


def count_proofs(atom, keywords, squares, rounds):
    """The prover gets false claims too, which a counterexample would else keep from it."""
    random, domain, proved = Random(0), read_conditions(**keywords).domain(Shape(3), ("magic",)), 0
    for _ in range(rounds):
        text, holds = formula(random, atom)
        statement = read_statement(text, domain)
        prover = Prover(statement, Deadline(None))
        proof = prover.by_certificates(failure_of(statement)) or prover.by_polynomials(failure_of(statement))
        if proof is not None:
            assert all(map(holds, squares)), text
            assert check(statement, proof).verdict == "proved" and steps_of(statement, proof)
            assert verify(json.loads(json.dumps(verdict_json(claim(text, **keywords))))).claim_checked, text
            proved += 1
    return proved


ROUNDS = [15, pytest.param(150, marks=pytest.mark.slow)]


@pytest.mark.parametrize("rounds", ROUNDS)
@pytest.mark.parametrize(
    "keywords, is_inside",
    [
        ({}, lambda _: True),
        ({"nonnegative": True}, lambda a: min(a) >= 0),
        ({"positive": True, "distinct": True}, lambda a: min(a) > 0 and len(set(a)) == 9),
    ],
)
def test_whole_numbers(keywords, is_inside, rounds):
    assert count_proofs(whole_atom, {"integers": True, **keywords}, list(filter(is_inside, WHOLE)), rounds) > 0


@pytest.mark.parametrize("rounds", ROUNDS)
@pytest.mark.parametrize("p", [2, 3, 5])
def test_residues(p, rounds):
    assert count_proofs(lambda random: residue_atom(random, p), {"modulus": p}, squares_mod(p), 2 * rounds) > 0


@pytest.mark.parametrize(
    "text, options, evidence",
    [
        ("sum(a) divides det(a)", {"integers": True}, "symbolic"),
        ("even(S)", {"integers": True, "order": 4, "kind": "pandiagonal"}, "certificate"),
        ("6 divides P(P + 1)(P + 2)", {"integers": True}, "symbolic"),
        ("max(a) - min(a) >= 15", {"integers": True, "distinct": True, "order": 4}, "certificate"),
        ("rank(a) <= 3", {"order": 8, "kind": "most-perfect"}, "certificate"),
        ("det(a) = 0", {"order": 6, "kind": "associative"}, "certificate"),
        ("eigenvalue(S^2, a^2)", {"order": 4}, "symbolic"),
        ("eigenvalue(S, a)", {"order": 8, "modulus": 7}, "certificate"),
        ("magic(a*b*c)", {}, "symbolic"),
        ("b11 > 0 and b33 = b11", {"where": "P = Z and P > 0", "line_sum": "1/2"}, "certificate"),
        ("1 = 1", {"modulus": 10**9 + 7}, "certificate"),
    ],
)
def test_a_classical_claim_is_checked(text, options, evidence):
    verdict = claim(text, **options)
    assert (verdict.verdict, verdict.evidence) == ("proved", evidence)
    assert verify(json.loads(json.dumps(verdict_json(verdict)))).claim_checked
