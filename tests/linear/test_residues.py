from itertools import islice, product
from random import Random

import pytest

from magic_algebra import InputError, Shape
from magic_algebra.core.forms import ONE, SUM, Form, residue
from magic_algebra.core.moduli import reduced
from magic_algebra.formats.conditions import read_conditions
from magic_algebra.language.domain import Domain
from magic_algebra.linear.certify import combinations_of
from magic_algebra.linear.elimination import eliminate
from magic_algebra.linear.residues import count_residues, residue_batches
from magic_algebra.linear.spaces import forms_of, general_forms

LARGE_PRIME = 999_999_999_999_999_989


def domain_of(order, kind="magic", **keywords):
    return read_conditions(**keywords).domain(Shape(order), (kind,))


@pytest.mark.parametrize(
    "domain",
    [
        domain_of(3, modulus=2),
        domain_of(3, "semimagic", modulus=2, line_sum=1),
        domain_of(2, "semimagic", modulus=7),
        domain_of(2, modulus=2, line_sum=1),
        domain_of(2, modulus=5, grid="3 _; _ _"),
        domain_of(1, modulus=11),
    ],
)
def test_the_batches_hold_each_body_once(domain):
    expected = [cells for cells in product(range(domain.modulus), repeat=domain.shape.size) if domain.contains(cells)]
    found = [tuple(row) for batch in residue_batches(domain) for row in batch.tolist()]
    assert sorted(found) == expected
    assert count_residues(domain) == len(expected)


def test_a_prime_that_divides_the_order_ties_the_sum_and_frees_the_centre():
    domain = domain_of(3, modulus=3)
    assert forms_of(domain)[SUM] == Form()
    assert count_residues(domain) == 27
    assert forms_of(domain_of(3, modulus=3, line_sum=1)) is None


@pytest.mark.parametrize("prime", [2**31 - 1, LARGE_PRIME])
def test_a_large_prime_does_not_overflow(prime):
    domain = domain_of(4, modulus=prime, line_sum=-1)
    rows = [row for batch in islice(residue_batches(domain), 10) for row in batch[-20:].tolist()]
    assert all(map(domain.contains, rows))
    assert len(set(map(tuple, rows))) == len(rows) > 50
    assert count_residues(domain) == prime**7


@pytest.mark.parametrize("prime", [2, 3, 5, LARGE_PRIME])
def test_combinations_add_up_mod_the_prime(prime):
    known, random = Domain(Shape(4)).equations, Random(prime)
    targets = [Form.combine((random.randint(-9, 9), line.form) for line in known) for _ in range(10)]
    *found, outside = combinations_of(known, [*targets, Form.of((0, 0))], modulus=prime)
    assert outside is None
    for target, terms in zip(targets, found, strict=True):
        error = Form.combine((term.weight, term.equation.form) for term in terms) - target
        assert not any(residue(weight, prime) for weight in error.values())
        assert all(0 < term.weight < prime for term in terms)


def test_letters_and_clashes_mod_a_prime():
    forms = general_forms(Shape(3), ("magic",), [2 * Form.of("x") - Form.of(SUM)], modulus=5)
    assert forms["x"] == 3 * Form.of(SUM)
    assert ONE in eliminate([5 * Form.of("x") - 1], ["x"], modulus=5)
    with pytest.raises(InputError, match="no meaning mod 2"):
        reduced(eliminate([2 * Form.of("x") - 1], ["x"])["x"].constant, 2)
