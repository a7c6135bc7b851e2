from random import Random

import pytest
from search_problems import make_problem

from magic_algebra.core.clock import Deadline
from magic_algebra.core.forms import Form
from magic_algebra.solvers.cpsat import Model
from magic_algebra.solvers.errors import UnfitError


@pytest.mark.parametrize("seed", range(6))
def test_cp_sat_takes_weights_past_64_bits(seed):
    random, huge = Random(seed), 10 ** (19 + 40 * seed)
    weights = {(0, k): random.randint(-huge, huge) for k in range(2)}
    equation = Form(weights.items()) - weights[0, 0] * 8 - weights[0, 1] * 1
    problem = make_problem(3, 2, "magic", None)
    lines = problem.constraints[:-1]
    model = Model(problem.shape, [*lines, equation], range(1, 10), True)
    assert model.solve(Deadline(60)) == [8, 1, 6, 3, 5, 7, 4, 9, 2]
    assert Model(problem.shape, [*lines, equation + 1], range(1, 10), True).solve(Deadline(60)) is None


def test_a_model_that_cp_sat_refuses_is_no_timeout():
    model = Model(make_problem(3, 2, "magic", None).shape, [], range(1, 10), True)
    model.model.add(sum(2**61 * cell for cell in model.cells) == 0)
    with pytest.raises(UnfitError):
        model.solve(Deadline(60))
