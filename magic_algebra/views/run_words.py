"""The sentences that tell a walk, run by run."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from magic_algebra.core.shapes import Shape, vector_text
from magic_algebra.core.values import listing, plural, sentence
from magic_algebra.jumps.modular import Vector
from magic_algebra.jumps.recipes import Moves
from magic_algebra.jumps.runs import Landing, Run
from magic_algebra.views.documents import plane_name

__all__ = ["jump_name", "number_span", "rules_text", "run_text"]

_LISTED = 7  # the most numbers that a sentence lists


def jump_name(used: int, dim: int) -> str:
    """The name of a jump, counted from 1. The one breakmove of a square needs no number."""
    if used == 1:
        return "move"
    return "breakmove" if dim == 2 else f"breakmove {used - 1}"


def number_span(first: int, last: int) -> str:
    """Consecutive numbers in words."""
    if first == last:
        return str(first)
    return f"{first} and {last}" if last == first + 1 else f"{first} to {last}"


def _the_jump(used: int, dim: int) -> str:
    name = jump_name(used, dim)
    return f"the {name}" if used == 1 or dim == 2 else name


def _directions(vector: Vector) -> str:
    """A vector in words, such as "1 up and 1 right"."""
    *planes, down, right = vector
    parts = []
    if down:
        parts.append(f"{abs(down)} {'down' if down > 0 else 'up'}")
    if right:
        parts.append(f"{abs(right)} {'right' if right > 0 else 'left'}")
    if len(planes) == 1 and planes[0]:
        parts.append(f"{plural(abs(planes[0]), 'plane')} {'on' if planes[0] > 0 else 'back'}")
    elif any(planes):
        parts.append(f"{vector_text(planes)} through the planes")
    return listing(parts) or "nowhere"


def rules_text(moves: Moves) -> str:
    """What each jump does, and when it is used."""
    dim = moves.shape.dim
    move, *breakmoves = moves.step
    sentences = [f"The move {vector_text(move)} goes {_directions(move)}."]
    for used, vector in enumerate(breakmoves, 2):
        when = "its cell is taken" if used == 2 else "that is blocked too"
        sentences.append(f"If {when}, {_the_jump(used, dim)} {vector_text(vector)} goes {_directions(vector)}.")
    sentences.append("A jump over an edge wraps: it comes back in on the other side.")
    if dim == 3:
        sentences.append("The planes wrap too: past the last comes the first, and the other way round.")
    elif dim > 3:
        sentences.append(f"The first {dim - 2} coordinates of a cell name its plane, and each of them wraps too.")
    return " ".join(sentences)


def _cell_text(landing: Landing) -> str:
    *plane, row, column = landing.cell
    return ", ".join(filter(None, [plane_name(tuple(plane)), f"row {row + 1}", f"column {column + 1}"]))


def _opening(first: Landing, moves: Moves) -> str:
    if not first.used:
        return f"Write 1 in {_cell_text(first)}."
    name = sentence(_the_jump(first.used, moves.shape.dim))
    return f"{name} ({_directions(moves.step[first.used - 1])}) puts {first.number} in {_cell_text(first)}."


def _moving(moved: Sequence[Landing], move: Vector) -> str:
    span = number_span(moved[0].number, moved[-1].number)
    if not any(move[:-2]):
        same_plane = " in the same plane" if len(move) > 2 else ""
        return f"The move writes {span}{same_plane}."
    if len(moved) > _LISTED:
        return f"The move writes {span}, each in another plane."
    return f"The move writes {listing(f'{landing.number} in {plane_name(landing.cell[:-2])}' for landing in moved)}."


def _ways_round(landing: Landing, n: int) -> Iterator[str]:
    """The edges over which a jump wraps."""
    *plane, row, column = landing.aim
    if not 0 <= row < n:
        yield "from top to bottom" if row < 0 else "from bottom to top"
    if not 0 <= column < n:
        yield "from left to right" if column < 0 else "from right to left"
    if len(plane) == 1 and not 0 <= plane[0] < n:
        yield "past the first plane" if plane[0] < 0 else "past the last plane"
    elif not all(0 <= x < n for x in plane):
        yield "round the planes"


def _some(numbers: Sequence[int]) -> str:
    if len(numbers) <= _LISTED:
        return listing(map(str, numbers))
    return f"{numbers[0]}, {numbers[1]} and {len(numbers) - 2} more"


def _wrapping(written: Sequence[Landing], n: int) -> str:
    numbers_by_way = defaultdict(list)
    for landing in written:
        if way := listing(_ways_round(landing, n)):
            numbers_by_way[way].append(landing.number)
    clauses = [
        f"{_some(numbers)} {'wraps' if len(numbers) == 1 else 'wrap'} {way}" for way, numbers in numbers_by_way.items()
    ]
    return f"On the way, {'; '.join(clauses)}." if clauses else ""


def _blocker(landing: Landing, source: Landing) -> str:
    if landing.cell == source.cell:
        return f"the {landing.number} itself"
    if landing.cell[:-2] == source.cell[:-2]:
        return f"the {landing.number}"
    return f"the {landing.number} in {plane_name(landing.cell[:-2])}"


def _ending(run: Run, shape: Shape) -> str:
    last = run.last
    if not run.blocked:
        return f"The {shape.noun} is full."
    move, *breakmoves = run.blocked
    wraps = "" if move.aim == move.cell else "wraps and "
    sentences = [f"From {last.number}, the move {wraps}is blocked by {_blocker(move, last)}."]
    for landing in breakmoves:
        name = sentence(_the_jump(landing.used, shape.dim))
        sentences.append(f"{name} is blocked too, by {_blocker(landing, last)}.")
    if run.is_stuck:
        left = plural(shape.size - last.number, "cell")
        sentences.append(f"So the walk is stuck in {_cell_text(last)}, with {left} still empty.")
    else:
        sentences.append(f"So {last.number + 1} needs {_the_jump(len(run.blocked) + 1, shape.dim)}.")
    return " ".join(sentences)


def run_text(run: Run, moves: Moves) -> str:
    """How a run begins, what the move writes, which numbers wrap, and what blocks it."""
    first, *moved = run.written
    sentences = [
        _opening(first, moves),
        _moving(moved, moves.step[0]) if moved else "",
        _wrapping(run.written, moves.shape.order),
        _ending(run, moves.shape),
    ]
    return " ".join(filter(None, sentences))
