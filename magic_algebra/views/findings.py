"""What ``find`` comes back with."""

from collections.abc import Mapping

from magic_algebra.core.bodies import Body
from magic_algebra.core.reasons import Figure
from magic_algebra.core.values import Decimals, plural, pretty, show
from magic_algebra.finding.results import Find, Procession, Specimen
from magic_algebra.language.domain import BodiesOf
from magic_algebra.views.claims import verdict_json
from magic_algebra.views.documents import (
    Document,
    Figures,
    Json,
    Paragraph,
    Steps,
    cells_json,
    count_json,
    evidence_line,
    place_json,
)
from magic_algebra.views.wording.finding import measure
from magic_algebra.views.wording.phrases import assuming_clause, letter_values

__all__ = ["find_document", "find_json", "headline"]

_SUPERLATIVES = {"maximize": "greatest", "minimize": "least", "nearest": "least"}


def _sought(result: Find) -> str:
    goal, condition, noun = result.quest.goal, result.quest.condition, result.quest.domain.shape.noun
    if goal is None:
        what = f"a {noun}"
    elif goal.aim == "nearest":
        what = f"the nearest {noun} to the grid"
    else:
        what = f"the {_SUPERLATIVES[goal.aim]} {measure(goal)}"
    return f"Find: {what}" + ("" if condition is None else f" such that {pretty(str(condition))}")


def _found_line(result: Find, decimals: Decimals) -> Paragraph:
    goal = result.quest.goal
    if goal is None or result.value is None:
        return Paragraph("Found.", "yes")
    name, value = "distance" if goal.aim == "nearest" else "value", pretty(result.value, decimals)
    if result.optimal:
        return Paragraph(f"Found. The {_SUPERLATIVES[goal.aim]} {name} is {value}.", "yes")
    return Paragraph(f"Found, but not proved best. The {_SUPERLATIVES[goal.aim]} {name} so far is {value}.", "open")


def headline(result: Find, decimals: Decimals = False) -> Paragraph:
    """The answer in one line."""
    goal, noun = result.quest.goal, result.quest.domain.shape.noun
    if result.status == "found":
        return _found_line(result, decimals)
    if result.status == "undecided":
        return Paragraph(f"Undecided. No {noun} was found, but there may be one.", "open")
    if goal is None or result.path is None:
        return Paragraph(f"None. No {noun} fits.", "no")
    if result.bound is None:
        return Paragraph(f"Unbounded. There is no {_SUPERLATIVES[goal.aim]} value.", "no")
    side = f"{'below' if goal.sign > 0 else 'above'} {pretty(result.bound, decimals)}"
    return Paragraph(f"No {noun} is best: {measure(goal)} stays {side}, and never reaches it.", "no")


def _further_figures(further: Mapping[str, Body], decimals: Decimals, caption: str = "") -> list[Figure]:
    return [Figure.of(body, f"{name}{caption}", decimals=decimals) for name, body in further.items()]


def _body_blocks(result: Find, decimals: Decimals) -> Document:
    goal, document = result.quest.goal, Document()
    if result.body is not None:
        first = Figure.of(result.body, "a" if result.further else "", result.marked, decimals)
        document.append(Figures([first, *_further_figures(result.further, decimals)]))
    if result.parameters:
        document.append(Paragraph(f"With {letter_values(result.parameters.items(), decimals)}."))
    if goal is not None and goal.aim == "nearest" and result.body is not None:
        changed = f"It differs from the grid in {plural(len(result.marked), 'marked cell')}."
        document.append(Paragraph(changed if result.marked else "No number of the grid had to change."))
    if result.recipe is not None:
        from magic_algebra.views.jumps import recipe_blocks

        document += recipe_blocks(result.recipe)
    return document


def _path_blocks(path: Procession, decimals: Decimals) -> Document:
    figures, sentences = [], []
    for caption, specimen in (("start", path.base), ("step", path.step)):
        figures.append(Figure.of(specimen.body, caption, decimals=decimals))
        figures += _further_figures(specimen.further, decimals, f": {caption}")
        if specimen.parameters:
            sentences.append(f"The {caption} has {letter_values(specimen.parameters.items(), decimals)}.")
    return [Figures(figures), Paragraph(" ".join(sentences))]


def _proof_blocks(result: Find) -> Document:
    """The claim that the answer rests on, with its steps."""
    verdict, quest = result.verdict, result.quest
    if verdict is None:
        return []
    if result.optimal is None:
        has_claim = verdict.verdict == "proved" and quest.condition is not None
        claim = f"In other words, this claim always holds: {pretty(verdict.read_as)}" if has_claim else ""
        return [Paragraph(claim), Steps(verdict.steps), *map(Paragraph, verdict.notes)]
    is_distance = quest.goal is not None and quest.goal.aim == "nearest" and not result.reason
    opening = "None is better" if result.optimal else "None reaches it"
    claim = f"{opening}." if is_distance else f"{opening}, since this claim always holds: {pretty(verdict.read_as)}"
    return [Paragraph(claim), Paragraph(verdict.reason), Steps(verdict.steps)]


def find_document(result: Find, decimals: Decimals = False) -> Document:
    """What was sought and among which bodies, the answer, and what it rests on."""
    demand = result.quest.demand
    document: Document = [
        Paragraph(_sought(result)),
        Paragraph(f"Among: {BodiesOf(demand.domain)}{assuming_clause(demand.assumptions)}."),
        headline(result, decimals),
        *_body_blocks(result, decimals),
        Paragraph(result.reason),
        *(_path_blocks(result.path, decimals) if result.path else ()),
        *_proof_blocks(result),
    ]
    return [*document, evidence_line(result.evidence)] if result.evidence else document


def _letters_json(specimen: Specimen | Find, decimals: Decimals) -> Json:
    return {
        "bodies": {name: cells_json(body, decimals) for name, body in specimen.further.items()},
        "parameters": {name: show(value, decimals) for name, value in specimen.parameters.items()},
    }


def _path_json(path: Procession, decimals: Decimals) -> Json:
    start, step = (
        {"cells": cells_json(x.body, decimals), **_letters_json(x, decimals)} for x in (path.base, path.step)
    )
    return {"start": start, "step": step, "shrinks": path.shrinks}


def find_json(result: Find, decimals: Decimals = False) -> Json:
    """The same for programs. ``claim`` is what ``claim --json`` writes, so ``verify`` can read it."""
    quest, shape = result.quest, result.quest.domain.shape
    found: Json = {
        "status": result.status,
        "read_as": None if quest.condition is None else str(quest.condition),
        "goal": quest.goal and quest.goal.aim,
        "objective": quest.goal and str(quest.goal.expression),
        "domain_text": str(BodiesOf(quest.domain)),
        "order": shape.order,
        "dim": shape.dim,
        "cells": cells_json(result.body, decimals),
        **_letters_json(result, decimals),
        "value": None if result.value is None else show(result.value, decimals),
        "optimal": result.optimal,
        "bound": None if result.bound is None else show(result.bound, decimals),
        "ties": count_json(result.ties),
        "changed": list(map(place_json, result.marked)) if quest.goal and quest.goal.grid and result.body else None,
        "path": result.path and _path_json(result.path, decimals),
        "evidence": result.evidence,
        "reason": result.reason or None,
        "claim": result.verdict and verdict_json(result.verdict),
    }
    if result.recipe is not None:
        from magic_algebra.views.jumps import recipe_json

        found |= recipe_json(result.recipe)
    return found
