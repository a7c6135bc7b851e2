"""How many jump combinations, bodies and classes there are."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from magic_algebra.core import limits
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.drawn import Drawn
from magic_algebra.core.errors import CheckError, InputError, LimitError
from magic_algebra.core.facts import Fact
from magic_algebra.core.kinds import Kinds, Rule, read_kinds, rules_of
from magic_algebra.core.shapes import Shape, shapes_in
from magic_algebra.core.symmetries import count_symmetries
from magic_algebra.core.values import Value
from magic_algebra.jobs.runner import Effort, Runner
from magic_algebra.jumps.arrangements import closed_count, least_regular_prime
from magic_algebra.jumps.checkpoint_keys import job_key
from magic_algebra.jumps.criterion import why_no_jumps
from magic_algebra.jumps.facts import CountCutShort, CountSkipped, TablesTooLarge
from magic_algebra.jumps.modular import prime_powers
from magic_algebra.jumps.subspaces import MoebiusSum, estimate_seconds, has_room
from magic_algebra.jumps.weights import Weighing

__all__ = ["USUAL_ORDERS", "Census", "JumpFormula", "census_seconds", "count_jumps", "jump_formula", "tabulate_jumps"]

USUAL_ORDERS = range(3, 16)


@dataclass(frozen=True)
class Census(Drawn):
    """The counts for one shape. They are None if the count was skipped or cut short.

    ``cause`` says why they are None or 0, and ``note`` puts it into words.
    """

    shape: Shape
    kinds: Kinds
    combinations: int | None = None
    bodies: int | None = None
    note: str = ""
    cause: Fact | None = field(default=None, repr=False, compare=False)

    @property
    def classes(self) -> int | None:
        """The bodies up to rotation and reflection."""
        return None if self.bodies is None else self.bodies // count_symmetries(self.shape)

    @property
    def complete(self) -> bool:
        """Are the counts known?"""
        return self.bodies is not None

    @property
    def timed_out(self) -> bool:
        """Did the time run out before the counts were known?"""
        return isinstance(self.cause, CountCutShort)


def _uncounted(shape: Shape, kinds: Kinds, cause: Fact) -> Census:
    return Census(shape, kinds, note=str(cause), cause=cause)


class _Factor(NamedTuple):
    """The two counts at one prime power of the order. Those of the order are their products."""

    combinations: Weighing
    bodies: Weighing


def _factors(shape: Shape, kinds: Kinds) -> list[_Factor]:
    rules = rules_of(kinds)
    if why_no_jumps(shape, rules):
        return []
    return [
        _Factor(Weighing(p, k, shape.dim, rules, bodies=False), Weighing(p, k, shape.dim, rules, bodies=True))
        for p, k in prime_powers(shape.order)
    ]


def _has_closed_form(weighing: Weighing) -> bool:
    return weighing.dim <= 3 and weighing.p >= least_regular_prime(weighing.dim, weighing.rules)


def _scales(weighing: Weighing) -> bool:
    """Does every combination have the same number of starts?"""
    return not weighing.offsets_vary or (weighing.p == 3 and not _has_closed_form(weighing))


def _sums_needed(shape: Shape, kinds: Kinds) -> list[Weighing]:
    needed = []
    for factor in _factors(shape, kinds):
        needed.append(factor.combinations)
        if not _scales(factor.bodies):
            needed.append(factor.bodies)
    return [weighing for weighing in needed if not _has_closed_form(weighing)]


def census_seconds(shape: Shape, kinds: Kinds) -> float:
    """About how long a census takes on one core."""
    lifting = sum(bodies.lifting_work for _, bodies in _factors(shape, kinds) if not _has_closed_form(bodies))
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


def _bodies_from(combinations: int, weighing: Weighing) -> int:
    """The combinations times their mean number of starts, where that does not depend on the rows mod p."""
    if weighing.offsets_vary:
        weight = weighing.weight((1,) * weighing.dim)
    else:
        weight = weighing.lifts if weighing.diagonals_decide else weighing.plain
    return int(combinations * weight**weighing.dim // weighing.lifts**weighing.dim)


class _Counts(NamedTuple):
    combinations: int
    bodies: int


def _count_factor(factor: _Factor, runner: Runner) -> _Counts:
    combinations = _weighted_count(factor.combinations, runner)
    if _scales(factor.bodies):
        return _Counts(combinations, runner.deadline.run(partial(_bodies_from, combinations, factor.bodies)))
    if combinations == 0:
        return _Counts(0, 0)
    return _Counts(combinations, _weighted_count(factor.bodies, runner))


def _census(shape: Shape, kinds: Kinds, runner: Runner, known: dict[_Factor, _Counts]) -> Census:
    """Raises ``TimeUpError``. What is ``known`` from other shapes is used, and added to."""
    if obstacle := runner.deadline.run(lambda: why_no_jumps(shape, rules_of(kinds))):
        return Census(shape, kinds, 0, 0, str(obstacle), obstacle)
    combinations = bodies = 1
    for factor in _factors(shape, kinds):
        if factor not in known:
            known[factor] = _count_factor(factor, runner)
        combinations *= known[factor].combinations
        bodies *= known[factor].bodies
    return Census(shape, kinds, combinations, bodies)


def _why_skip(shape: Shape, kinds: Kinds, skip_after: float | None, force: bool) -> Fact | None:
    """Why a count is left out; None for one that is to be made. Refuses one that is out of reach."""
    seconds = census_seconds(shape, kinds)
    fits = all(map(has_room, _sums_needed(shape, kinds)))
    if skip_after is not None and seconds > skip_after:
        return CountSkipped(shape, kinds, needs_force=seconds > limits.COUNT_SECONDS.most) if fits else TablesTooLarge()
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
    effort = effort or Effort()
    names = [kind] if isinstance(kind, str) else list(kind)
    deadline = Deadline(effort.timeout)
    shapes = shapes_in(orders, dims)
    for shape in shapes:
        kinds = read_kinds(names, shape)  # the same for all, but each shape may refuse them
    try:
        skips = deadline.run(lambda: [_why_skip(shape, kinds, skip_after, effort.force) for shape in shapes])
        runner = Runner(job_key(shapes, kinds), effort, deadline)
    except TimeUpError:
        return (_uncounted(shape, kinds, CountCutShort()) for shape in shapes)

    def rows() -> Iterator[Census]:
        known: dict[_Factor, _Counts] = {}
        with runner:
            for shape, skip in zip(shapes, skips, strict=True):
                try:
                    yield _uncounted(shape, kinds, skip) if skip else _census(shape, kinds, runner, known)
                except TimeUpError:
                    yield _uncounted(shape, kinds, CountCutShort())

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
    plain_starts = 1 if Rule.MIRROR in rules else p
    combinations = factor(closed_count(dim, rules, p, 1, 1))
    bodies = factor(closed_count(dim, rules, p, plain_starts, 1))
    least = least_regular_prime(dim, rules)
    primes = (least, *(int(nextprime(least, k)) for k in range(1, 5)))
    with Runner("formula", Effort(), Deadline(None)) as runner:
        for prime in primes:
            for formula, of_bodies in ((combinations, False), (bodies, True)):
                counted = runner.total(MoebiusSum(Weighing(prime, 1, dim, rules, of_bodies))).value
                if formula.subs(p, prime) != counted:
                    raise CheckError(f"the closed form disagrees with the count at p = {prime}")
    return JumpFormula(dim, kinds, combinations, bodies, least, primes)
