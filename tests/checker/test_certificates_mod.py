from dataclasses import replace
from fractions import Fraction

import pytest

from magic_algebra import InputError, verify
from magic_algebra.checker.certificates import Certificate, Term, find_flaw
from magic_algebra.core.forms import SUM, Form
from magic_algebra.core.shapes import SQUARE
from magic_algebra.linear.certify import certify
from magic_algebra.views.certificates import certificate_json

(CENTRE,) = certify(SQUARE, ("magic",), [3 * Form.of((1, 1)) - Form.of(SUM)])
NO_SUM = replace(CENTRE, identity=-Form.of(SUM), modulus=3)


def test_a_certificate_holds_mod_its_own_prime_alone():
    saved = certificate_json(NO_SUM)
    assert verify(saved).sound
    assert not verify(saved | {"modulus": 5}).sound
    assert not verify(saved | {"modulus": None}).sound
    with pytest.raises(InputError, match="prime"):
        verify(saved | {"modulus": 1})


def test_no_certificate_divides_by_its_prime():
    thirds = [Term(Fraction(term.weight, 3), term.equation) for term in CENTRE.terms]
    centre = Form.of((1, 1)) - Fraction(1, 3) * Form.of(SUM)
    sound = Certificate(SQUARE, ("magic",), centre, tuple(thirds), modulus=5)
    assert find_flaw(sound) is None
    assert "divides by 3" in find_flaw(replace(sound, modulus=3))
