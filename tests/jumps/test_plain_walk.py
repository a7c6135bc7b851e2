"""The orders at which random moves work, against a walk and a test of the lines that share no code with the product."""

from itertools import product
from random import Random

import pytest
from oracles import is_of_kind

from magic_algebra import jump_orders

KINDS = ["semimagic", "magic", "associative", "pandiagonal"]


def walked(moves, n):
    """The number in each cell that the walk from the corner reaches."""
    numbers, free = {}, [(0, 0)]
    while free:
        row, column = free[0]
        numbers[row, column] = len(numbers) + 1
        targets = (((row + down) % n, (column + right) % n) for down, right in moves)
        free = [cell for cell in targets if cell not in numbers]
    return numbers


def works(moves, n, kind):
    """Another start shifts the whole pattern round the edges, which cannot mend a row or a column."""
    numbers = walked(moves, n)

    def square(down, right):
        return [[numbers[(i + down) % n, (j + right) % n] for j in range(n)] for i in range(n)]

    if len(numbers) < n * n or not is_of_kind(square(0, 0), "semimagic"):
        return False
    return any(is_of_kind(square(*shift), kind) for shift in product(range(n), repeat=2))


def checked_orders(seed):
    """At how many of the orders the moves work."""
    random, kind, orders = Random(seed), KINDS[seed % len(KINDS)], range(2, 10)
    reach = random.choice([2, 5, 1000])
    moves = [[random.randint(-reach, reach) for _ in range(2)] for _ in range(2)]
    excluded = jump_orders(moves, kind).excluded_primes
    working = [n for n in orders if excluded is not None and all(n % prime for prime in excluded)]
    assert working == [n for n in orders if works(moves, n, kind)], (moves, kind)
    return len(working)


@pytest.mark.slow
def test_the_orders_are_those_at_which_a_plain_walk_works():
    assert {checked_orders(seed) for seed in range(60)} >= {0, 1, 2}
