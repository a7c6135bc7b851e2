"""Exact mathematics of magic squares, cubes and hypercubes.

The names here are the public API. Each is imported on first use, so that importing the package is instant.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from magic_algebra.checker.certificates import Certificate as Certificate
    from magic_algebra.claims.deciding import claim as claim
    from magic_algebra.claims.discovery import Discovery as Discovery
    from magic_algebra.claims.discovery import discover as discover
    from magic_algebra.claims.verdicts import Verdict as Verdict
    from magic_algebra.cones.bases import basis as basis
    from magic_algebra.cones.counts import count_bodies as count_bodies
    from magic_algebra.cones.formulas import CountFormula as CountFormula
    from magic_algebra.cones.formulas import count_formula as count_formula
    from magic_algebra.cones.generators import Generators as Generators
    from magic_algebra.constructions.constructing import Construction as Construction
    from magic_algebra.constructions.constructing import build as build
    from magic_algebra.core.bodies import Body as Body
    from magic_algebra.core.clock import TimeUpError as TimeUpError
    from magic_algebra.core.errors import CheckError as CheckError
    from magic_algebra.core.errors import InputError as InputError
    from magic_algebra.core.errors import LimitError as LimitError
    from magic_algebra.core.shapes import Shape as Shape
    from magic_algebra.finding.results import Find as Find
    from magic_algebra.finding.seeking import find as find
    from magic_algebra.formats.grids import Grid as Grid
    from magic_algebra.formats.reading import read_body as read_body
    from magic_algebra.formats.reading import read_grid as read_grid
    from magic_algebra.jobs.runner import Effort as Effort
    from magic_algebra.jumps.any_order import JumpOrders as JumpOrders
    from magic_algebra.jumps.any_order import jump_orders as jump_orders
    from magic_algebra.jumps.census import Census as Census
    from magic_algebra.jumps.census import JumpFormula as JumpFormula
    from magic_algebra.jumps.census import count_jumps as count_jumps
    from magic_algebra.jumps.census import jump_formula as jump_formula
    from magic_algebra.jumps.census import tabulate_jumps as tabulate_jumps
    from magic_algebra.jumps.checking import JumpCheck as JumpCheck
    from magic_algebra.jumps.checking import check_jumps as check_jumps
    from magic_algebra.jumps.listing import Combination as Combination
    from magic_algebra.jumps.listing import list_jumps as list_jumps
    from magic_algebra.jumps.named import named_moves as named_moves
    from magic_algebra.jumps.recipes import Moves as Moves
    from magic_algebra.jumps.recipes import Recipe as Recipe
    from magic_algebra.jumps.recipes import read_moves as read_moves
    from magic_algebra.jumps.whole_lists import WholeCombination as WholeCombination
    from magic_algebra.linear.spaces import Space as Space
    from magic_algebra.properties.checking import Report as Report
    from magic_algebra.properties.checking import check as check
    from magic_algebra.properties.each import Checked as Checked
    from magic_algebra.properties.each import check_each as check_each
    from magic_algebra.puzzles.setting import Exercise as Exercise
    from magic_algebra.puzzles.setting import make_puzzles as make_puzzles
    from magic_algebra.puzzles.solving import solve as solve
    from magic_algebra.puzzles.statement import Solution as Solution
    from magic_algebra.saved.verifying import Verification as Verification
    from magic_algebra.saved.verifying import verify as verify
    from magic_algebra.search.counts import Count as Count
    from magic_algebra.search.requests import enumerate_bodies as enumerate_bodies
    from magic_algebra.theorems.catalogue import prove as prove
    from magic_algebra.theorems.dimension_formulas import DimensionFormula as DimensionFormula
    from magic_algebra.theorems.dimension_formulas import dimension_formula as dimension_formula
    from magic_algebra.theorems.results import Theorem as Theorem

_MODULES = {
    "checker.certificates": "Certificate",
    "claims.deciding": "claim",
    "claims.discovery": "Discovery discover",
    "saved.verifying": "Verification verify",
    "claims.verdicts": "Verdict",
    "cones.bases": "basis",
    "cones.counts": "count_bodies",
    "cones.formulas": "CountFormula count_formula",
    "cones.generators": "Generators",
    "constructions.constructing": "Construction build",
    "core.bodies": "Body",
    "core.clock": "TimeUpError",
    "core.errors": "CheckError InputError LimitError",
    "core.shapes": "Shape",
    "finding.results": "Find",
    "finding.seeking": "find",
    "formats.grids": "Grid",
    "formats.reading": "read_body read_grid",
    "jobs.runner": "Effort",
    "jumps.any_order": "JumpOrders jump_orders",
    "jumps.census": "Census JumpFormula count_jumps jump_formula tabulate_jumps",
    "jumps.checking": "JumpCheck check_jumps",
    "jumps.listing": "Combination list_jumps",
    "jumps.named": "named_moves",
    "jumps.recipes": "Moves Recipe read_moves",
    "jumps.whole_lists": "WholeCombination",
    "linear.spaces": "Space",
    "properties.checking": "Report check",
    "properties.each": "Checked check_each",
    "puzzles.setting": "Exercise make_puzzles",
    "puzzles.solving": "solve",
    "puzzles.statement": "Solution",
    "search.counts": "Count",
    "search.requests": "enumerate_bodies",
    "theorems.catalogue": "prove",
    "theorems.dimension_formulas": "DimensionFormula dimension_formula",
    "theorems.results": "Theorem",
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}

if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return list(__all__)
