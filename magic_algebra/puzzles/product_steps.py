"""The steps of a multiplicative puzzle: the teacher's deductions, with products for sums."""

from collections.abc import Mapping

from magic_algebra.checker.wording import with_article
from magic_algebra.core.facts import Step, written
from magic_algebra.core.forms import SUM, Form, Variable
from magic_algebra.core.values import Value, listing, pretty, sentence
from magic_algebra.puzzles.algebra import Reduction
from magic_algebra.puzzles.explaining import deduce
from magic_algebra.puzzles.statement import Puzzle

__all__ = ["product_steps"]

_OPENINGS = {
    "line-sum": "{} multiplies to S",
    "lemma-1": "the line product S is the cube of the centre (Lemma 1)",
    "lemma-2": "a corner squared is the product of the two cells next to the opposite corner (Lemma 2)",
    "lemma-3": "the centre squared is the product of the ends of a line through it (Lemma 3)",
    "crossing": "{} have the same product, and the cell that they share cancels",
    "elimination": "the exponents of each prime add up as the cells of an ordinary square do, so elimination applies",
}


def product_steps(puzzle: Puzzle, reduction: Reduction, sizes: Mapping[Variable, Value], signed: bool) -> list[Step]:
    """The steps to what is asked, or to every cell. With ``signed``, they find sizes only."""
    targets: list[Variable] = [cell for ask in puzzle.asks for cell in ask.cells] or reduction.variables
    deductions, steps = deduce(reduction, targets, simplest=not puzzle.asks), []
    for variable in deductions.route(targets):
        relation = deductions.relation(variable)
        opening = _OPENINGS[relation.rule].format(listing(map(with_article, relation.lines)))
        finding = f"{Form.of(variable)} = {pretty(sizes[variable])}" + ", up to sign" * signed
        steps.append(
            written(
                f"{sentence(opening)}: {finding}.", relation.rule, cell=None if isinstance(variable, str) else variable
            )
        )
    return steps or [
        written(f"No cell follows from the givens alone; every line must multiply to {SUM}.", "elimination")
    ]
