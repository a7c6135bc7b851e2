"""The squares on whole numbers from 0 up with a line sum, by trying all rows; and conditions to put on them."""

from functools import cache
from itertools import product
from operator import eq, ge, gt
from random import Random


@cache
def squares(order, line_sum, kind="magic"):
    """The magic or the semimagic ones, each as a flat tuple."""
    fitting = [row for row in product(range(line_sum + 1), repeat=order) if sum(row) == line_sum]
    tops = [()]
    for _ in range(order - 1):
        grown = ((*top, row) for top in tops for row in fitting)
        tops = [top for top in grown if max(map(sum, zip(*top, strict=True))) <= line_sum]
    grids = ([*top, [line_sum - sum(row[j] for row in top) for j in range(order)]] for top in tops)
    semimagic = [tuple(x for row in grid for x in row) for grid in grids]
    if kind == "semimagic":
        return semimagic
    return [x for x in semimagic if sum(x[:: order + 1]) == sum(x[order - 1 : -1 : order - 1]) == line_sum]


def random_question(seed):
    """Keywords for squares of order 3, and a function that gives their bodies at a line sum."""
    random = Random(seed)
    kind, sign = random.choice(["magic", "semimagic"]), random.choice(["nonnegative", "positive"])
    texts, tests = [], [lambda cells: sign == "nonnegative" or min(cells) > 0]
    for _ in range(random.randint(1, 2)):
        (i, j), p, q = random.sample(range(9), 2), random.randint(1, 2), random.randint(1, 3)
        symbol, compare = random.choice([("=", eq), (">=", ge), (">", gt)])
        texts.append(f"{p}*a[{i // 3 + 1},{i % 3 + 1}] {symbol} {q}*a[{j // 3 + 1},{j % 3 + 1}]")
        tests.append(lambda cells, i=i, j=j, p=p, q=q, compare=compare: compare(p * cells[i], q * cells[j]))

    def bodies(line_sum):
        return [cells for cells in squares(3, line_sum, kind) if all(test(cells) for test in tests)]

    return {"kind": kind, sign: True, "where": texts}, bodies
