"""``enumerate``."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Option

from magic_algebra.cli import options as o
from magic_algebra.cli.console import tell
from magic_algebra.cli.domain import DomainFlags
from magic_algebra.cli.effort import EffortFlags
from magic_algebra.cli.files import require_apart
from magic_algebra.cli.formats import DOCUMENTS
from magic_algebra.cli.output import Output, OutputFlags
from magic_algebra.cli.shown import SHOWN
from magic_algebra.cli.streams import write_list
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.errors import InputError

if TYPE_CHECKING:
    from magic_algebra.core.bodies import Array
    from magic_algebra.core.values import Decimals
    from magic_algebra.language.domain import Domain

_TRY_A_LIMIT = "--limit K lists the first K; "
_Tally = Annotated[
    str | None, Option("--tally", metavar="E", help='Count them by the value of an expression, such as "rank(a)".')
]

_Formula = Annotated[
    bool, Option("--formula", help="With --nonnegative or --positive: count them for every line sum at once.")
]


def _formats(count: bool, tally: bool, trace: bool) -> Sequence[str]:
    if count:
        return (*DOCUMENTS, "csv") if tally else DOCUMENTS
    return ("text", "json") if trace else ("text", "json", "csv")


def _read_domain(flags: DomainFlags) -> Domain:
    from magic_algebra.search.requests import read_domain

    if flags.over == "space":
        raise InputError("--over space means all real bodies, which cannot be listed. basis describes them")
    return read_domain(*flags.given_sizes(), flags.kinds, **flags.keywords())


def _count(
    output: Output, domain: Domain, running: EffortFlags, deadline: Deadline, *, tally: str | None, decimals: Decimals
) -> int:
    from magic_algebra.cones.counts import count_domain
    from magic_algebra.search.requests import read_tallied
    from magic_algebra.views.enumerations import tally_csv

    tallied = None if tally is None else read_tallied(tally, domain)
    with running.watched(deadline) as effort:
        result = count_domain(domain, tallied, effort)
    if not result.complete and output.form != "json":
        output.spare_file("The count is partial")
    if output.form == "csv":
        output.write(tally_csv(result, decimals))
        if not result.complete:
            tell("The time ran out, so this tally is partial.")
    else:
        output.show(result, decimals=decimals)
    return 0 if result.complete else 3


def _formula(domain: DomainFlags, running: EffortFlags, destination: OutputFlags) -> int:
    deadline = Deadline(running.timeout)
    output = Output(destination, (*DOCUMENTS, "csv"))
    require_apart({"--grid": domain.grid, "--out": destination.out})
    if domain.over == "space":
        raise InputError("--over space means all real bodies, which cannot be counted. Leave it out")

    from magic_algebra.cones.formulas import count_formula
    from magic_algebra.views.line_sums import terms_csv

    try:
        with running.watched(deadline, stopped="Stopped.") as effort:
            formula = count_formula(*domain.given_sizes(), domain.kinds, effort=effort, **domain.keywords())
    except TimeUpError:
        return output.show_time_up("series", "terms", "period", "polynomials", "count")
    if output.form == "csv":
        output.write(terms_csv(formula))
    else:
        output.show(formula)
    return 0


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
    domain: Domain,
    running: EffortFlags,
    deadline: Deadline,
    *,
    classes: bool,
    limit: int | None,
    decimals: Decimals,
) -> int:
    from magic_algebra.core.bodies import Body
    from magic_algebra.jobs.runner import Effort
    from magic_algebra.search.listing import listing_of
    from magic_algebra.views.enumerations import batch_writer
    from magic_algebra.views.notices import no_bodies_text

    shown = SHOWN.get()  # asked here, as the chunks may be made on another thread

    def chunks() -> Iterator[str]:
        listing = listing_of(domain)
        if limit == 0:
            return
        if limit is None and running.timeout is None:
            listing.source.require_reach(running.force, _TRY_A_LIMIT)
        write = batch_writer(domain.shape, listing.source.numbers, output.form, decimals)
        places = listing.places(deadline, classes, Effort(jobs=running.jobs).threads)
        for batch in _first_rows(places, limit):
            yield write(batch)
            if shown is not None and len(batch):
                values = [listing.source.numbers[place] for place in batch[-1].tolist()]
                shown.note(Body.from_flat(domain.shape, values), decimals)

    def why_none() -> str:
        return no_bodies_text(None if limit == 0 else listing_of(domain).obstacle)

    return write_list(output, deadline.stream(chunks()), why_none)


def _trace(
    output: Output,
    domain: Domain,
    running: EffortFlags,
    deadline: Deadline,
    *,
    limit: int | None,
    decimals: Decimals,
    step: bool,
) -> int:
    from magic_algebra.cli.trace import run_trace
    from magic_algebra.search.enumeration import require_reach
    from magic_algebra.search.problems import Problem

    if domain.numbers is None or not domain.distinct or domain.givens or domain.where:
        raise InputError(
            "--trace shows the classroom search, which uses each of a set of numbers once and knows no conditions. "
            "Give it --numbers alone, or leave it out"
        )
    problem = Problem(domain)
    if limit is None and running.timeout is None and not step:
        require_reach(problem, running.force, _TRY_A_LIMIT)
    return run_trace(output, problem, limit, deadline, decimals=decimals, step=step)


def _require_formula_alone(given: dict[str, bool]) -> None:
    if flag := next((flag for flag, is_given in given.items() if is_given), None):
        raise InputError(
            f"--formula counts the bodies for every line sum, and does not go with {flag}. To use {flag} at one line "
            "sum, give --sum S in place of --formula"
        )


def enumerate_bodies(
    *,
    domain: DomainFlags,
    count: Annotated[bool, Option("--count", help="Count them, and their classes.")] = False,
    tally: _Tally = None,
    formula: _Formula = False,
    classes: Annotated[bool, Option("--classes", help="One of each class under rotation and reflection.")] = False,
    trace: Annotated[bool, Option("--trace", help="Watch the classroom algorithm place and retreat.")] = False,
    step: Annotated[bool, Option("--step", help="The same, one step for each press of Enter.")] = False,
    limit: o.Limit = None,
    running: EffortFlags,
    destination: OutputFlags,
) -> int:
    """List, count or tally all bodies on some numbers.

    \b
    Examples:
      magic-algebra enumerate --order 4 --count
      magic-algebra enumerate --order 4 --count --tally "rank(a)"
      magic-algebra enumerate --order 4 --count --formula --nonnegative
      magic-algebra enumerate --positive --sum 12 --where "a11 < a13"
      magic-algebra enumerate --numbers primes:120 --classes
      magic-algebra enumerate --trace --limit 1
    """
    from magic_algebra.formats.numbers import decimals_of

    if formula:
        others = {"--tally": tally is not None, "--classes": classes, "--limit": limit is not None}
        _require_formula_alone(others | {"--trace": trace, "--step": step})
        return _formula(domain, running, destination)
    count = count or tally is not None
    trace = trace or step
    if not count and (running.checkpoint or running.scheduler):
        raise InputError("--checkpoint and --scheduler go with --count")
    if trace and (count or classes):
        raise InputError("--trace shows the plain classroom search, so it goes with neither --count nor --classes")
    if count and limit is not None:
        tell("--limit shortens a list, and a count lists nothing. --timeout limits a count.")
    if tally is not None and classes:
        raise InputError("give --tally or --classes, not both: the bodies of a class may differ in the value")
    deadline = Deadline(running.timeout)
    output = Output(destination, _formats(count, tally is not None, trace))
    require_apart({"--checkpoint": running.checkpoint, "--out": destination.out})
    bodies, decimals = _read_domain(domain), decimals_of(numbers=domain.numbers)
    if count:
        return _count(output, bodies, running, deadline, tally=tally, decimals=decimals)
    if trace:
        return _trace(output, bodies, running, deadline, limit=limit, decimals=decimals, step=step)
    return _list(output, bodies, running, deadline, classes=classes, limit=limit, decimals=decimals)
