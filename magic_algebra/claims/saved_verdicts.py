"""Reading a verdict back from its JSON. Nothing in it is believed yet."""

from collections.abc import Mapping
from typing import Any, TypeVar, get_args

from magic_algebra.claims.language import DOMAINS
from magic_algebra.claims.verdicts import Counterexample, Outcome, Verdict
from magic_algebra.core.bodies import Body, unnest
from magic_algebra.core.errors import InputError, clip, unknown_name
from magic_algebra.core.kinds import KINDS
from magic_algebra.core.reasons import EVIDENCE
from magic_algebra.core.shapes import Shape
from magic_algebra.formats.cells import read_number
from magic_algebra.formats.numbers import read_vector, read_whole
from magic_algebra.jumps.recipes import Recipe, read_moves

__all__ = ["is_from_release_1_0", "read_verdict"]

Item = TypeVar("Item")
_JSON_NAMES = {str: "a string", int: "a whole number", list: "a list", dict: "an object"}
_SKIPPED_IN_RELEASE_1_0 = "no bodies"  # the domain that it gave a skipped row, which it called vacuous


def _typed(value: Any, key: str, wanted: type[Item]) -> Item:
    value = list(value) if isinstance(value, tuple) else value
    if not isinstance(value, wanted) or isinstance(value, bool):
        raise InputError(f'in this file, "{key}" has {clip(str(value))} where {_JSON_NAMES[wanted]} belongs')
    return value


def _required(saved: Mapping[str, Any], key: str, wanted: type[Item]) -> Item:
    if key not in saved:
        raise InputError(f'a claim in this file lacks the key "{key}". Save one with claim ... --json')
    return _typed(saved[key], key, wanted)


def _optional(saved: Mapping[str, Any], key: str, wanted: type[Item]) -> Item | None:
    return None if saved.get(key) is None else _typed(saved[key], key, wanted)


def _items(saved: Mapping[str, Any], key: str, wanted: type[Item]) -> tuple[Item, ...]:
    return tuple(_typed(item, key, wanted) for item in _optional(saved, key, list) or ())


def _one_of(name: str, what: str, known: Any) -> Any:
    if name not in known:
        raise unknown_name(what, name, known)
    return name


def _count(saved: Mapping[str, Any], key: str) -> int | None:
    text = _optional(saved, key, str)
    return None if text is None else read_whole(text, f'"{key}"')


def _counterexample(saved: Mapping[str, Any]) -> Counterexample:
    order, body, recipe = _required(saved, "order", int), None, None
    if cells := _optional(saved, "cells", list):
        shape, texts = unnest(cells)
        body = Body.from_flat(shape, (read_number(str(text)) for text in texts))
    if moves := _optional(saved, "moves", dict):
        start = tuple(x - 1 for x in read_vector(_items(saved, "start", int)))
        recipe = Recipe(read_moves(_items(moves, "step", list), order), start)
        if "block" in moves and read_moves(_items(moves, "block", list), order, "block") != recipe.moves:
            raise InputError("the counterexample in this file has other moves in block notation than in step notation")
    if (example := body or recipe) is None:
        raise InputError('the counterexample in this file has neither "cells" nor "moves"')
    return Counterexample(Shape(order, example.shape.dim), body, recipe)


def is_from_release_1_0(saved: Mapping[str, Any]) -> bool:
    """Later releases always write the key "scope"."""
    return "scope" not in saved


def read_verdict(saved: Mapping[str, Any]) -> Verdict:
    """What the keys state, with its rows; the steps and the certificates are left out."""
    order, dim = _optional(saved, "order", int), _optional(saved, "dim", int)
    if (order is None) != (dim is None):
        raise InputError('a claim in this file has one of "order" and "dim" without the other')
    outcome = _one_of(_required(saved, "verdict", str), "verdict", get_args(Outcome))
    bodies, evidence = _required(saved, "domain_text", str), _optional(saved, "evidence", str)
    kinds = {_one_of(name, "kind", KINDS) for name in _items(saved, "kinds", str)}
    example = _optional(saved, "counterexample", dict)
    return Verdict(
        "skipped" if (outcome, bodies) == ("vacuous", _SKIPPED_IN_RELEASE_1_0) else outcome,
        _required(saved, "read_as", str),
        _one_of(_required(saved, "domain", str), "domain", DOMAINS),
        bodies,
        tuple(name for name in KINDS if name in kinds) or ("magic",),
        None if order is None or dim is None else Shape(order, dim),
        assumptions=_items(saved, "assumptions", str),
        evidence=None if evidence is None else _one_of(evidence, "evidence", EVIDENCE),
        counterexample=None if example is None else _counterexample(example),
        holds=_count(saved, "holds"),
        total=_count(saved, "total"),
        rows=tuple(map(read_verdict, _items(saved, "rows", dict))),
    )
