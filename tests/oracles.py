"""Plain definitions to judge the product by. They share no code with it."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from fractions import Fraction
from itertools import combinations, product
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMMAND = [sys.executable, "-m", "magic_algebra"]
SYMMETRY = "highest number point-symmetric to 1"


def shell(*args, **options):
    return subprocess.run([*COMMAND, *map(str, args)], capture_output=True, text=True, timeout=120, **options)


def saved_parts(path):
    try:
        with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as database:
            return database.execute("SELECT count(*) FROM parts").fetchone()[0]
    except sqlite3.Error:
        return 0


def rows(text):
    return [[Fraction(cell) for cell in row.split()] for row in text.split(";")]


def flat(cells):
    return [x for item in cells for x in flat(item)] if isinstance(cells, list) else [Fraction(cells)]


def is_of_kind(cells, kind="magic"):
    values, n, d, level = flat(cells), len(cells), 0, cells
    while isinstance(level, list):
        level, d = level[0], d + 1
    wholes = (int(x) if x.denominator == 1 else x for x in values)  # which add up faster
    at = dict(zip(product(range(n), repeat=d), wholes, strict=True))
    total = sum(values[:n])
    for v in product((-1, 0, 1), repeat=d):
        moving = sum(map(abs, v))
        needed = moving == 1 or (moving == d and kind != "semimagic") or (moving and kind in ("perfect", "nasik"))
        wraps = kind == "nasik" or (kind == "pandiagonal" and moving == d)
        for start in at if needed and v > (0,) * d else ():  # -v has the same lines
            if wraps or tuple(x + (n - 1) * s for x, s in zip(start, v, strict=True)) in at:
                line = (tuple((x + t * s) % n for x, s in zip(start, v, strict=True)) for t in range(n))
                if sum(at[cell] for cell in line) != total:
                    return False
    if kind == "associative":
        return all(n * (x + y) == 2 * total for x, y in zip(values, reversed(values), strict=True))
    if kind == "most-perfect":
        blocks = {sum(at[(i + a) % n, (j + b) % n] for a in (0, 1) for b in (0, 1)) for i, j in at}
        pairs = {at[i, j] + at[(i + n // 2) % n, (j + n // 2) % n] for i, j in at}
        return blocks == {4 * total / n} and pairs == {2 * total / n}
    return True


def is_normal(cells):
    values = flat(cells)
    return sorted(values) == list(range(1, len(values) + 1))


def small_squares(numbers):
    """All magic 3x3 squares on a set, repeats allowed, as flat tuples."""
    allowed = set(numbers)
    for p, r, m in product(allowed, repeat=3):
        square = (p, 3 * m - p - r, r, m - p + r, m, m + p - r, 2 * m - r, p + r - m, 2 * m - p)
        if allowed.issuperset(square):
            yield square


def subsets(items, sizes):
    return (chosen for size in sizes for chosen in combinations(items, size))
