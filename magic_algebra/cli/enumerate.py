"""``enumerate``."""

from collections.abc import Iterator
from typing import Annotated

from typer import Option

from magic_algebra.cli import options as o
from magic_algebra.cli.files import require_apart
from magic_algebra.cli.formats import DOCUMENTS
from magic_algebra.cli.output import Output
from magic_algebra.cli.progress import watched_effort
from magic_algebra.cli.streams import write_list
from magic_algebra.core.errors import InputError


def enumerate_bodies(
    order: o.Order = None,
    dim: o.Dim = None,
    kind: o.Kind = None,
    numbers: o.Numbers = None,
    count: Annotated[bool, Option("--count", help="Count them, and their classes.")] = False,
    classes: Annotated[bool, Option("--classes", help="One of each class under rotation and reflection.")] = False,
    trace: Annotated[bool, Option("--trace", help="Watch the classroom algorithm place and retreat.")] = False,
    limit: o.Limit = None,
    timeout: o.Timeout = None,
    force: o.Force = False,
    jobs: o.Jobs = None,
    checkpoint: o.Checkpoint = None,
    scheduler: o.Scheduler = None,
    as_json: o.Json = False,
    form: o.Format = None,
    out: o.Out = None,
) -> int:
    """List or count all bodies on a set of numbers.

    \b
    Examples:
      magic-algebra enumerate --order 4 --count
      magic-algebra enumerate --numbers primes:120 --classes
      magic-algebra enumerate --trace --limit 1
    """
    from magic_algebra.core.clock import Deadline
    from magic_algebra.formats.numbers import has_decimals
    from magic_algebra.search.enumeration import count_solutions, require_reach, solution_batches
    from magic_algebra.search.problems import make_problem
    from magic_algebra.views.enumerations import batch_writer, count_document, count_result_json

    if not count and (checkpoint or scheduler):
        raise InputError("--checkpoint and --scheduler go with --count")
    if trace and (count or classes):
        raise InputError("--trace shows the plain classroom search, so it goes with neither --count nor --classes")
    deadline = Deadline(timeout)
    output = Output(as_json, form, out, DOCUMENTS if count else ("text", "json") if trace else ("text", "json", "csv"))
    require_apart({"--checkpoint": checkpoint, "--out": out})
    problem = make_problem(o.whole(order, "--order", 3), o.whole(dim, "--dim", 2), kind or (), numbers)
    if count:
        with watched_effort(jobs, checkpoint, scheduler, deadline.timeout, force) as effort:
            result = count_solutions(problem, effort)
        if not result.complete and output.form != "json":
            output.spare_file("The count is partial")
        output.show(lambda: count_document(result), lambda: count_result_json(result))
        return 0 if result.complete else 3
    if limit is None and timeout is None:
        require_reach(problem, force, "--limit K lists the first K; ")
    if trace:
        from magic_algebra.cli.trace import run_trace

        return run_trace(output, problem, limit, deadline)

    from magic_algebra.jobs.runner import Effort

    def chunks() -> Iterator[str]:
        write, left = batch_writer(problem, output.form, has_decimals(numbers)), limit
        for places in solution_batches(problem, deadline, classes, Effort(jobs=jobs).threads) if limit != 0 else ():
            yield write(places[:left])
            if left is not None and (left := left - len(places)) <= 0:
                return

    def if_empty() -> str:
        return f"There is none: {problem.obstacle}." if limit != 0 and problem.obstacle else "None is listed."

    return write_list(output, deadline.stream(chunks()), if_empty)
