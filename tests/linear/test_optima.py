from fractions import Fraction
from random import Random

import pytest

from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import CheckError
from magic_algebra.core.forms import ONE, Form
from magic_algebra.linear.inequalities import Bound, settle
from magic_algebra.linear.optima import Ascent, Optimum, maximize, require_sound

NEVER = Deadline(None)
X, Y = Form.of("x"), Form.of("y")
CORNER = {"x": 0, "y": 2}


def test_random_programs_against_the_test_of_feasibility():
    random, endless = Random(0), 0
    for _ in range(150):
        names = "wxyz"[: random.randint(1, 4)]
        start = {name: Fraction(random.randint(-6, 6), random.randint(1, 3)) for name in names}
        form, *slopes = (
            Form((name, Fraction(random.randint(-3, 3), random.randint(1, 2))) for name in [*names, ONE])
            for _ in range(random.randint(1, 10))
        )
        bounds = [slope - slope.at(start) + random.choice([0, 0, 1, Fraction(5, 2)]) for slope in slopes]
        answer = maximize(form, bounds, start, NEVER)
        top = 10**9 if isinstance(answer, Ascent) else form.at(answer.point)
        higher = settle([*(Bound(x, strict=False) for x in bounds), Bound(form - top, strict=True)], NEVER)
        assert (higher.point is not None) == isinstance(answer, Ascent)
        endless += isinstance(answer, Ascent)
    assert 20 < endless < 130


@pytest.mark.parametrize(
    "answer",
    [
        Optimum({"x": 1, "y": 0}, (0, 0, 1), CORNER),
        Optimum({"x": 3, "y": -1}, (0, 0, 1), CORNER),
        Optimum({"x": 2, "y": 0}, (0, 0, 2), CORNER),
        Optimum({"x": 0, "y": 0}, (-1, -1, 0), CORNER),
        Optimum({"x": 2, "y": 0}, (0, 0, 1), {"x": 0, "y": 0}),
        Ascent({"x": 1, "y": 0}),
        Ascent({"x": 0, "y": 0}),
    ],
)
def test_a_false_answer_is_caught(answer):
    bounds = [X, Y, 2 - X - Y]
    require_sound(X + Y, bounds, Optimum({"x": 2, "y": 0}, (0, 0, 1), CORNER))
    with pytest.raises(CheckError):
        require_sound(X + Y, bounds, answer)
