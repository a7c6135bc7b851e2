"""How many jump combinations, bodies and classes there are."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from magic_algebra.core import limits
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.drawn import Drawn
from magic_algebra.core.errors import CheckError, InputError, LimitError
from magic_algebra.core.kinds import Kinds, Rule, read_kinds, rules_of
from magic_algebra.core.shapes import Shape, shapes_in
from magic_algebra.core.symmetries import count_symmetries
from magic_algebra.core.values import Value
from magic_algebra.jobs.runner import Effort, Runner
from magic_algebra.jumps.arrangements import closed_count, least_regular_prime
from magic_algebra.jumps.criterion import why_no_jumps
from magic_algebra.jumps.modular import prime_powers
from magic_algebra.jumps.subspaces import MoebiusSum, estimate_seconds, has_room
from magic_algebra.jumps.weights import Weighing

__all__ = ["USUAL_ORDERS", "Census", "JumpFormula", "census_seconds", "count_jumps", "jump_formula", "tabulate_jumps"]

USUAL_ORDERS = range(3, 16)


@dataclass(frozen=True)
class Census(Drawn):
    """The counts for one shape. They are None if the count was skipped or cut short, and ``note`` says which."""

    shape: Shape
    kinds: Kinds
    combinations: int | None = None
    bodies: int | None = None
    note: str = ""

    @property
    def classes(self) -> int | None:
        """The bodies up to rotation and reflection."""
        return None if self.bodies is None else self.bodies // count_symmetries(self.shape)

    @property
    def complete(self) -> bool:
        """Are the counts known?"""
        return self.bodies is not None


def _weighings(shape: Shape, kinds: Kinds) -> list[tuple[Weighing, Weighing]]:
    """For each prime power, the census of combinations and that of bodies."""
    rules = rules_of(kinds)
    if why_no_jumps(shape, rules):
        return []
    counting = [Weighing(p, k, shape.dim, rules, bodies=False) for p, k in prime_powers(shape.order)]
    return [(weighing, replace(weighing, bodies=True)) for weighing in counting]


def _has_closed_form(weighing: Weighing) -> bool:
    return weighing.dim <= 3 and weighing.p >= least_regular_prime(weighing.dim, weighing.rules)


def _scales(weighing: Weighing) -> bool:
    """Does every combination have the same number of starts?"""
    return not weighing.offsets_vary or (weighing.p == 3 and not _has_closed_form(weighing))


def _sums_needed(shape: Shape, kinds: Kinds) -> list[Weighing]:
    pairs = _weighings(shape, kinds)
    needed = [weighing for pair in pairs for weighing in (pair[:1] if _scales(pair[1]) else pair)]
    return [weighing for weighing in needed if not _has_closed_form(weighing)]


def census_seconds(shape: Shape, kinds: Kinds) -> float:
    """About how long a census takes on one core."""
    lifting = sum(pair[1].lifting_work for pair in _weighings(shape, kinds) if not _has_closed_form(pair[1]))
    estimates = [*map(estimate_seconds, _sums_needed(shape, kinds)), lifting // 10**8]
    return max(estimates) if max(estimates) > 10**50 else sum(estimates)


def _weighted_count(weighing: Weighing, runner: Runner) -> int:
    def closed() -> int:
        return int(closed_count(weighing.dim, weighing.rules, weighing.p, weighing.plain, weighing.on_one_diagonal))

    if _has_closed_form(weighing):
        return runner.deadline.run(closed)
    tally = runner.total(MoebiusSum(weighing))
    if not tally.complete:
        raise TimeUpError
    return tally.value


def _starts_each(weighing: Weighing) -> tuple[int, int]:
    """The mean number of starts of a combination as a fraction, where it does not depend on the rows mod p."""
    some_row = Rule.BROKEN_DIAGONALS in weighing.rules or Rule.DIAGONALS not in weighing.rules
    if some_row or Rule.MIRROR in weighing.rules:
        weight = weighing.plain
    else:
        weight = weighing.weight((1,) * weighing.dim) if weighing.offsets_vary else weighing.lifts
    return weight**weighing.dim, weighing.lifts**weighing.dim


def _census(shape: Shape, kinds: Kinds, runner: Runner, known: dict[Weighing, int]) -> Census:
    """Raises ``TimeUpError``. What is ``known`` from other shapes is used, and added to."""
    if reason := runner.deadline.run(lambda: why_no_jumps(shape, rules_of(kinds))):
        return Census(shape, kinds, 0, 0, reason)
    combinations = bodies = 1
    for counting, weighted in _weighings(shape, kinds):
        if counting not in known:
            count = _weighted_count(counting, runner)
            if _scales(weighted):
                top, bottom = runner.deadline.run(partial(_starts_each, weighted))
                known[weighted] = count * top // bottom
            else:
                known[weighted] = count and _weighted_count(weighted, runner)
            known[counting] = count
        combinations, bodies = combinations * known[counting], bodies * known[weighted]
    return Census(shape, kinds, combinations, bodies)


def _cut_short(shape: Shape, kinds: Kinds) -> Census:
    return Census(shape, kinds, note="partial: the time ran out, and part of an alternating sum bounds nothing")


def _has_room(shape: Shape, kinds: Kinds) -> bool:
    return all(map(has_room, _sums_needed(shape, kinds)))


def _skipped(shape: Shape, kinds: Kinds, seconds: float) -> Census:
    if not _has_room(shape, kinds):
        return Census(shape, kinds, note="out of reach: some counts need larger tables than the kernel can hold")
    flags = "".join(f" --kind {kind}" for kind in kinds if kinds != ("magic",))
    flags += " --force" * (seconds > limits.COUNT_SECONDS.most)
    return Census(
        shape, kinds, note=f"skipped: magic-algebra jumps count --order {shape.order} --dim {shape.dim}{flags}"
    )


def _skipped_or_refused(shape: Shape, kinds: Kinds, skip_after: float | None, force: bool) -> Census | None:
    """The row of a count that is to be skipped; None for one that is to be made. Refuses one that is out of reach."""
    seconds = census_seconds(shape, kinds)
    if skip_after is not None and seconds > skip_after:
        return _skipped(shape, kinds, seconds)
    fits = _has_room(shape, kinds)
    job = f"counting the jumps of order {shape.order} in dimension {shape.dim}"
    limits.require_patience(job, seconds, force, forcible=fits)
    if not fits:
        raise LimitError("this count needs larger tables than the kernel can hold")
    return None


def tabulate_jumps(
    orders: int | Sequence[int] = USUAL_ORDERS,
    dims: int | Sequence[int] = 2,
    kind: str | Iterable[str] = "magic",
    *,
    skip_after: float | None = None,
    effort: Effort | None = None,
) -> Iterator[Census]:
    """The census of each shape, as it finishes.

    Rows estimated to take more than ``skip_after`` seconds are skipped. Without it, a row that is out of reach
    is refused before any is counted.
    """
    effort, names = effort or Effort(), [kind] if isinstance(kind, str) else list(kind)
    deadline = Deadline(effort.timeout)
    table = [(shape, read_kinds(names, shape)) for shape in shapes_in(orders, dims)]
    sizes = " ".join(f"{shape.order}^{shape.dim}" for shape, _ in table)
    try:
        plan = deadline.run(lambda: [_skipped_or_refused(*row, skip_after, effort.force) for row in table])
        runner = Runner(f"jumps count: {' '.join(table[0][1])} {sizes}", effort, deadline)
    except TimeUpError:
        return (_cut_short(shape, kinds) for shape, kinds in table)

    def rows() -> Iterator[Census]:
        known: dict[Weighing, int] = {}
        with runner:
            for (shape, kinds), skipped in zip(table, plan, strict=True):
                try:
                    yield skipped or _census(shape, kinds, runner, known)
                except TimeUpError:
                    yield _cut_short(shape, kinds)

    return rows()


def count_jumps(
    order: int = 3, dim: int = 2, kind: str | Iterable[str] = "magic", *, effort: Effort | None = None
) -> Census:
    """The exact census of one shape: in closed form for squares and cubes, else by a sum over subspaces.

    >>> census = count_jumps(5)
    >>> census.combinations, census.bodies, census.classes
    (192, 1472, 184)
    """
    (census,) = tabulate_jumps(order, dim, kind, effort=effort)
    return census


@dataclass(frozen=True)
class JumpFormula(Drawn):
    """The census as polynomials in a prime order p, for each prime from ``least_prime`` on."""

    dim: int
    kinds: Kinds
    combinations: Value
    bodies: Value
    least_prime: int
    confirmed: tuple[int, ...]


def jump_formula(dim: int = 2, kind: str | Iterable[str] = "magic") -> JumpFormula:
    """Derive the closed form with sympy, and confirm it on a few primes by the sum over subspaces.

    >>> jump_formula().bodies
    (p - 1)**3*(p**3 - 6*p**2 + 10*p - 2)
    """
    from sympy import Symbol, factor, nextprime

    kinds = read_kinds(kind, Shape(3, dim))
    if dim > 3:
        raise InputError(f"closed forms are derived for --dim 2 and 3; for dimension {dim}, count without --formula")
    p, rules = Symbol("p"), rules_of(kinds)
    formulas = [factor(closed_count(dim, rules, p, plain, 1)) for plain in (1, 1 if Rule.MIRROR in rules else p)]
    least = least_regular_prime(dim, rules)
    primes = (least, *(int(nextprime(least, k)) for k in range(1, 5)))
    with Runner("formula", Effort(), Deadline(None)) as runner:
        for prime in primes:
            for bodies, formula in enumerate(formulas):
                weighing = Weighing(prime, 1, dim, rules, bool(bodies))
                counted = runner.total(MoebiusSum(weighing)).value
                if formula.subs(p, prime) != counted:
                    raise CheckError(f"the closed form disagrees with the count at p = {prime}")
    return JumpFormula(dim, kinds, formulas[0], formulas[1], least, primes)
