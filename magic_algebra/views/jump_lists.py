"""Lists of jump combinations, a line each."""

import json
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from magic_algebra.core.shapes import Shape, place, vector_text
from magic_algebra.core.values import listing
from magic_algebra.jumps.listing import Combination
from magic_algebra.jumps.modular import Vector
from magic_algebra.jumps.whole_lists import WholeCombination

__all__ = ["combination_writer", "whole_combination_writer"]


class _Style(NamedTuple):
    """How a format writes vectors, and the number of starts."""

    unknown_count: str
    known_count: str = "{}"
    vector: Callable[[Vector], str] = vector_text
    between_vectors: str = " "


class _Layout(NamedTuple):
    """The top of a list, and the pattern of an entry. That takes both notations, and then the other columns."""

    header: str
    line: str


_STYLES = {
    "json": _Style("null", '"{}"', lambda vector: json.dumps(vector, separators=(",", ":")), between_vectors=","),
    "csv": _Style(unknown_count=""),
    "text": _Style(unknown_count="?"),
}
_JSON_MOVES = '{{"moves":{{"step":[{}],"block":[{}]}},'


def _moves_width(dim: int, longest: int) -> int:
    vector_width = dim * (len(str(longest)) + 2) + 1
    return dim * (vector_width + 1) - 1


def _layout(form: str, shape: Shape) -> _Layout:
    """Text has columns where they fit into 80 characters, and else a record for each combination."""
    if form == "json":
        return _Layout("", _JSON_MOVES + '"start":{},"start_count":{}}}\n')
    if form == "csv":
        return _Layout("step,block,start,start_count\n", '"{}","{}","{}",{}\n')
    moves_width = _moves_width(shape.dim, shape.order // 2)
    start_width = len(place((shape.order - 1,) * shape.dim))
    if 2 * moves_width + start_width + 14 >= 80:
        return _Layout("", "step  {}\nblock {}\nstart {}, one of {}\n\n")
    line = f"{{:{moves_width}}}  {{:{moves_width}}}  {{:{start_width}}}  {{}}\n"
    return _Layout(line.format("step", "block", "start", "starts"), line)


def combination_writer(form: str, shape: Shape) -> tuple[str, Callable[[Combination], str]]:
    """The header and the line for each combination, in text, JSON Lines or CSV."""
    style, layout = _STYLES[form], _layout(form, shape)
    vector = lru_cache(maxsize=1 << 14)(style.vector)
    cell = lru_cache(maxsize=1 << 14)(lambda start: vector(tuple(x + 1 for x in start)))
    join = style.between_vectors.join

    def line(combination: Combination) -> str:
        moves, start, count = combination
        starts = style.unknown_count if count is None else style.known_count.format(count)
        return layout.line.format(join(map(vector, moves.step)), join(map(vector, moves.block)), cell(start), starts)

    return layout.header, line


def _whole_layout(form: str, dim: int, reach: int) -> _Layout:
    if form == "json":
        return _Layout("", _JSON_MOVES + '"excluded_primes":[{}]}}\n')
    if form == "csv":
        return _Layout("step,block,excluded_primes\n", '"{}","{}","{}"\n')
    moves_width = _moves_width(dim, dim * reach)  # for either notation
    heading = "orders not divisible by"
    if 2 * moves_width + len(heading) + 4 >= 80:
        return _Layout("", f"step  {{}}\nblock {{}}\n{heading} {{}}\n\n")
    line = f"{{:{moves_width}}}  {{:{moves_width}}}  {{}}\n"
    return _Layout(line.format("step", "block", heading), line)


def whole_combination_writer(form: str, dim: int, reach: int) -> tuple[str, Callable[[WholeCombination], str]]:
    """The same for whole-number moves."""
    style, layout = _STYLES[form], _whole_layout(form, dim, reach)
    vector = lru_cache(maxsize=1 << 14)(style.vector)
    join = style.between_vectors.join

    def line(combination: WholeCombination) -> str:
        moves, excluded = combination
        primes = listing(map(str, excluded), "or") if form == "text" else join(map(str, excluded))
        return layout.line.format(join(map(vector, moves.step)), join(map(vector, moves.block)), primes)

    return layout.header, line
