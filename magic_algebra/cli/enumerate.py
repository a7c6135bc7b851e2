"""``enumerate``."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Option

from magic_algebra.cli import options as o
from magic_algebra.cli.domain import DomainFlags
from magic_algebra.cli.effort import EffortFlags
from magic_algebra.cli.files import require_apart
from magic_algebra.cli.formats import DOCUMENTS
from magic_algebra.cli.groups import Only
from magic_algebra.cli.output import Output, OutputFlags
from magic_algebra.cli.streams import write_list
from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import InputError

if TYPE_CHECKING:
    from magic_algebra.core.bodies import Array
    from magic_algebra.search.problems import Problem


def _formats(count: bool, trace: bool) -> Sequence[str]:
    if count:
        return DOCUMENTS
    return ("text", "json") if trace else ("text", "json", "csv")


def _count(output: Output, problem: Problem, running: EffortFlags, deadline: Deadline) -> int:
    from magic_algebra.search.enumeration import count_solutions

    with running.watched(deadline) as effort:
        result = count_solutions(problem, effort)
    if not result.complete and output.form != "json":
        output.spare_file("The count is partial")
    output.show(result)
    return 0 if result.complete else 3


def _first_rows(batches: Iterable[Array], limit: int | None) -> Iterator[Array]:
    """The batches, cut off after so many rows in all. None is asked for that is not needed."""
    for batch in batches:
        yield batch[:limit]
        if limit is not None:
            limit -= len(batch)
            if limit <= 0:
                return


def _list(
    output: Output,
    problem: Problem,
    deadline: Deadline,
    *,
    classes: bool,
    limit: int | None,
    jobs: int | None,
    decimals: bool,
) -> int:
    from magic_algebra.jobs.runner import Effort
    from magic_algebra.search.enumeration import solution_batches
    from magic_algebra.views.enumerations import batch_writer
    from magic_algebra.views.notices import no_bodies_text

    if limit == 0:
        return write_list(output, (), lambda: no_bodies_text(None))

    def chunks() -> Iterator[str]:
        write = batch_writer(problem, output.form, decimals)
        batches = solution_batches(problem, deadline, classes, Effort(jobs=jobs).threads)
        yield from map(write, _first_rows(batches, limit))

    return write_list(output, deadline.stream(chunks()), lambda: no_bodies_text(problem.obstacle))


def enumerate_bodies(
    *,
    domain: Annotated[DomainFlags, Only("order", "dim", "kind", "numbers")],
    count: Annotated[bool, Option("--count", help="Count them, and their classes.")] = False,
    classes: Annotated[bool, Option("--classes", help="One of each class under rotation and reflection.")] = False,
    trace: Annotated[bool, Option("--trace", help="Watch the classroom algorithm place and retreat.")] = False,
    limit: o.Limit = None,
    running: EffortFlags,
    destination: OutputFlags,
) -> int:
    """List or count all bodies on a set of numbers.

    \b
    Examples:
      magic-algebra enumerate --order 4 --count
      magic-algebra enumerate --numbers primes:120 --classes
      magic-algebra enumerate --trace --limit 1
    """
    from magic_algebra.formats.numbers import has_decimals
    from magic_algebra.search.enumeration import require_reach
    from magic_algebra.search.problems import make_problem

    if not count and (running.checkpoint or running.scheduler):
        raise InputError("--checkpoint and --scheduler go with --count")
    if trace and (count or classes):
        raise InputError("--trace shows the plain classroom search, so it goes with neither --count nor --classes")
    deadline = Deadline(running.timeout)
    output = Output(destination, _formats(count, trace))
    require_apart({"--checkpoint": running.checkpoint, "--out": destination.out})
    problem = make_problem(domain.read_order(), domain.read_dim(), domain.kinds, domain.numbers)
    if count:
        return _count(output, problem, running, deadline)
    if limit is None and running.timeout is None:
        require_reach(problem, running.force, "--limit K lists the first K; ")
    if trace:
        from magic_algebra.cli.trace import run_trace

        return run_trace(output, problem, limit, deadline)
    decimals = has_decimals(domain.numbers)
    return _list(output, problem, deadline, classes=classes, limit=limit, jobs=running.jobs, decimals=decimals)
