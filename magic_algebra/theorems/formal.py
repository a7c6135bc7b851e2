"""Where each theorem is proved in Lean. Nothing here runs Lean: the tests do, and they hold this table to the files."""

from typing import NamedTuple

__all__ = ["FORMAL", "LIBRARY", "Formal"]

LIBRARY = "proofs/lean/Jumps.lean"


class Formal(NamedTuple):
    """A Lean theorem, its file in the source, and the theorems beside it that prove the rest of the statement.

    ``caveat`` says what of the written statement is not formal.
    """

    name: str
    file: str
    companions: tuple[str, ...] = ()
    caveat: str = ""


def _in_library(name: str, *companions: str) -> Formal:
    return Formal(f"Jumps.{name}", LIBRARY, tuple(f"Jumps.{companion}" for companion in companions))


FORMAL = {
    "magic-constant": Formal("magic_constant", "proofs/magic-constant.lean", ("magic_constant_square",)),
    "lemma-1": Formal("lemma_1", "proofs/lemma-1.lean"),
    "theorem-1": Formal("theorem_1", "proofs/theorem-1.lean"),
    "corollary-1.1": Formal("corollary_1_1", "proofs/corollary-1.1.lean"),
    "theorem-2": Formal("theorem_2_exists", "proofs/theorem-2.lean", ("theorem_2_unique", "theorem_2_is_magic")),
    "lemma-2": Formal("lemma_2", "proofs/lemma-2.lean"),
    "lemma-3": Formal("lemma_3", "proofs/lemma-3.lean"),
    "jump-position": _in_library("position"),
    "jump-filling": Formal("Jumps.filling", LIBRARY, caveat="It asks for an inverse of J, and leaves out det J."),
    "jump-line-sums": _in_library("line_sums"),
    "jump-axis-lines": _in_library("axis_lines", "no_even_order"),
    "jump-diagonals": _in_library("diagonals", "working_starts", "pandiagonal"),
    "jump-slice-diagonals": _in_library("slice_diagonals", "nasik"),
    "jump-point-symmetry": _in_library("point_symmetry", "always_symmetric", "lopsided_square"),
    "jump-back": _in_library("jump_back"),
}
