"""Reading a verdict back from its JSON. Nothing in it is believed yet."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import get_args

from magic_algebra.claims.verdicts import OVERS, Counterexample, Outcome, Verdict
from magic_algebra.core.bodies import Body, unnest
from magic_algebra.core.errors import InputError
from magic_algebra.core.kinds import KINDS
from magic_algebra.core.reasons import EVIDENCE
from magic_algebra.core.shapes import Shape, shapes_in
from magic_algebra.formats.cells import read_number
from magic_algebra.formats.numbers import read_vector, read_whole
from magic_algebra.jumps.recipes import Recipe, read_moves
from magic_algebra.saved import format_1
from magic_algebra.saved.keys import Keys, one_of

__all__ = ["SavedVerdict", "read_verdict"]


@dataclass(frozen=True)
class SavedVerdict:
    """What the keys of a verdict state, without its steps and certificates. Its proof is not read yet."""

    verdict: Verdict
    proof: Keys | None
    rows: tuple[SavedVerdict, ...]


def _count(saved: Keys, key: str) -> int | None:
    text = saved.optional(key, str)
    return None if text is None else read_whole(text, f'"{key}"')


def _recipe(saved: Keys, order: int) -> Recipe:
    moves, start = saved.child("moves"), tuple(x - 1 for x in read_vector(saved.items("start", int)))
    recipe = Recipe(read_moves(moves.items("step", list), order), start)
    if "block" in moves and read_moves(moves.items("block", list), order, "block") != recipe.moves:
        raise InputError("the counterexample in this file has other moves in block notation than in step notation")
    return recipe


def _counterexample(saved: Keys) -> Counterexample:
    order, body = saved.required("order", int), None
    if cells := saved.optional("cells", list):
        shape, texts = unnest(cells)
        body = Body.from_flat(shape, (read_number(str(text)) for text in texts))
    recipe = _recipe(saved, order) if saved.optional("moves", dict) else None
    if (example := body or recipe) is None:
        raise InputError('the counterexample in this file has neither "cells" nor "moves"')
    return Counterexample(Shape(order, example.shape.dim), body, recipe)


def _shape(saved: Keys) -> Shape | None:
    order, dim = saved.optional("order", int), saved.optional("dim", int)
    if (order is None) != (dim is None):
        raise InputError('a claim in this file has one of "order" and "dim" without the other')
    return None if order is None or dim is None else Shape(order, dim)


def read_verdict(saved: Keys, version: int) -> SavedVerdict:
    """A verdict with its rows. One of format 1 is brought up to date, as far as its keys allow."""
    evidence, example = saved.optional("evidence", str), saved.optional("counterexample", dict)
    kinds = {one_of(name, "kind", KINDS) for name in saved.items("kinds", str)}
    rows = tuple(read_verdict(Keys(row), version) for row in saved.items("rows", dict))
    verdict = Verdict(
        one_of(saved.required("verdict", str), "verdict", get_args(Outcome)),
        saved.required("read_as", str),
        one_of(saved.required("domain", str), "domain", OVERS),
        saved.required("domain_text", str),
        tuple(name for name in KINDS if name in kinds) or ("magic",),
        _shape(saved),
        assumptions=saved.items("assumptions", str),
        evidence=None if evidence is None else one_of(evidence, "evidence", EVIDENCE),
        counterexample=None if example is None else _counterexample(Keys(example)),
        holds=_count(saved, "holds"),
        total=_count(saved, "total"),
        rows=tuple(row.verdict for row in rows),
    )
    if version == 1:
        return SavedVerdict(format_1.updated(verdict), None, rows)
    if dims := saved.items("every_order_in", int):
        verdict = replace(verdict, every_order_in=tuple(shape.dim for shape in shapes_in(1, dims)))
    return SavedVerdict(verdict, saved.child("proof") if saved.optional("proof", dict) is not None else None, rows)
