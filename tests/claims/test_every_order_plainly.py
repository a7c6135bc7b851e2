"""Verdicts for every order on random equations, against plain evaluation on a generic square of each small order."""

from functools import cache
from itertools import product
from random import Random

import pytest
from oracles import is_of_kind
from plain_texts import OrderTexts, plain_value
from sympy import ZZ
from sympy.polys.matrices import DomainMatrix

from magic_algebra import claim

LAST = 11
RANGES = {
    "all": range(3, LAST + 1),
    "odd": range(3, LAST + 1, 2),
    "even": range(4, LAST + 1, 2),
    "5..": range(5, LAST + 1),
}
KINDS = ["semimagic", "magic", "associative", "pandiagonal"]


def groups_of(kind, n):
    """The cells that add up to their share of the line sum."""
    indices = range(n)
    groups = [[(i, j) for j in indices] for i in indices] + [[(i, j) for i in indices] for j in indices]
    for shift in {"semimagic": [], "pandiagonal": indices}.get(kind, [0]):
        groups += [[(i, (i + shift) % n) for i in indices], [(i, (shift - 1 - i) % n) for i in indices]]
    if kind == "associative":
        groups += [[(i, j), (n - 1 - i, n - 1 - j)] for i, j in product(indices, repeat=2)]
    return groups


@cache
def generic_square(kind, n):
    """A random member of the space. An equation that it meets is met by all, but for a chance of one in 10^12."""
    cells, random = list(product(range(n), repeat=2)), Random(n)
    rows = [[n * group.count(cell) - len(group) * (cell[0] == 0) for cell in cells] for group in groups_of(kind, n)]
    basis = DomainMatrix.from_list(rows, ZZ).nullspace().to_list()
    weights = [random.randrange(10**12) for _ in basis]
    return [
        sum(weight * int(x) for weight, x in zip(weights, column, strict=True)) for column in zip(*basis, strict=True)
    ]


def checked_verdict(seed):
    texts = OrderTexts(seed)
    text, kind, orders = texts.claim(), texts.choice(KINDS), texts.choice(list(RANGES))
    verdict = claim(text, orders, kind=kind, timeout=20)
    least = next((n for n in RANGES[orders] if not plain_value(text, generic_square(kind, n))), None)
    if verdict.verdict == "refuted":
        body = verdict.counterexample.body
        assert is_of_kind(body.tolist(), kind) and not plain_value(text, body.values()), seed
        assert body.order == least or (least is None and body.order > LAST), seed
    else:
        assert least is None, seed
    return verdict.verdict


@pytest.mark.slow
def test_a_proof_holds_at_each_order_and_a_counterexample_is_the_least():
    verdicts = [checked_verdict(seed) for seed in range(14)]
    assert verdicts.count("proved") > 3 and verdicts.count("refuted") > 3
