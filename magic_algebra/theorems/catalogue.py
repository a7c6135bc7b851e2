"""The theorems by chapter, and the graph of what uses what. Each formula is checked here, whatever derives it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from magic_algebra.checker.certificates import Certificate
from magic_algebra.checker.proofs import Proof
from magic_algebra.core.errors import unknown_name
from magic_algebra.core.facts import Step
from magic_algebra.language.statements import Statement
from magic_algebra.proving.steps import certificates_in
from magic_algebra.theorems import (
    constant,
    dimensions,
    givens,
    jump_census,
    jump_kinds,
    jump_lines,
    jump_orders,
    lemmas,
    matrices,
    normal_squares,
    space,
)
from magic_algebra.theorems.claim_names import NAMED, claim_named
from magic_algebra.theorems.facts import Tried
from magic_algebra.theorems.formal import FORMAL
from magic_algebra.theorems.jump_trials import confirm_on_trials
from magic_algebra.theorems.names import name_among, rejoined
from magic_algebra.theorems.notation import NOTATION
from magic_algebra.theorems.results import Derivation, Lesson, Theorem, Theorems, confirm
from magic_algebra.theorems.square_trials import confirm_on_squares
from magic_algebra.theorems.statements import ABOUT_3X3, ABOUT_EVERY_ORDER, ABOUT_JUMPS, statement_of
from magic_algebra.theorems.trees import checked_evidence, searched_proof

__all__ = ["CHAPTERS", "ENTRIES", "Certified", "Chapter", "Entry", "derive", "prove"]


@dataclass(frozen=True)
class Certified:
    """For a theorem with a proof tree: how to ``find`` the tree, and how to ``tell`` its checked certificates."""

    tell: Callable[[tuple[Certificate, ...]], Lesson]
    find: Callable[[Statement], Proof] = searched_proof


@dataclass(frozen=True)
class Entry:
    """A theorem that is not yet derived: its place in the graph, how to derive it, and where it comes from."""

    name: str
    title: str
    uses: tuple[str, ...]
    method: Certified | Callable[[], Derivation]
    source: str | None = None


class Chapter(NamedTuple):
    """Theorems that belong together. Each uses only those before it in the book, and just those that it cites."""

    name: str
    title: str
    entries: tuple[Entry, ...]


_FOLKLORE = "folklore"

_ON_3X3 = (
    Entry("magic-constant", "The magic constant", (), constant.magic_constant),
    Entry("lemma-1", "The centre is a third of the line sum", (), Certified(lemmas.lemma_1, lemmas.classical_proof)),
    Entry("theorem-1", "Sums and multiples stay magic", (), space.theorem_1),
    Entry("corollary-1.1", "Making the centre zero", ("lemma-1", "theorem-1"), Certified(space.corollary_1_1)),
    Entry("theorem-2", "Every magic 3x3 square", ("lemma-1", "theorem-1", "corollary-1.1"), Certified(space.theorem_2)),
    Entry("lemma-2", "A corner is a mean", ("theorem-2",), Certified(lemmas.lemma_2)),
    Entry("lemma-3", "The centre is a mean", ("lemma-1",), Certified(lemmas.lemma_3)),
    Entry("corollary-2.1", "One given", ("theorem-1", "theorem-2"), givens.one_given),
    Entry("corollary-2.2", "Two givens", ("theorem-1", "lemma-2", "lemma-3"), givens.two_givens),
    Entry(
        "corollary-2.3",
        "Three givens",
        ("theorem-2", "lemma-2", "lemma-3", "corollary-2.1", "corollary-2.2"),
        givens.three_givens,
    ),
    Entry("corollary-2.4", "Solving any puzzle", ("theorem-2", "corollary-2.3"), givens.any_givens),
    Entry(
        "lo-shu",
        "The only normal 3x3 square",
        ("magic-constant", "lemma-1", "lemma-3"),
        normal_squares.lo_shu,
        source=_FOLKLORE,
    ),
)
_ON_EVERY_ORDER = (
    Entry(
        "dimensions",
        "The dimensions at every order",
        (),
        dimensions.dimensions,
        source=(
            "for magic squares, J. E. Ward III, Vector spaces of magic squares, Mathematics Magazine 53 (1980), "
            "108-111; otherwise folklore"
        ),
    ),
    Entry("line-sum-eigenvalue", "The line sum is an eigenvalue", (), matrices.eigenvalue, source=_FOLKLORE),
    Entry(
        "semimagic-products", "Products stay semimagic", ("line-sum-eigenvalue",), matrices.products, source=_FOLKLORE
    ),
    Entry("semimagic-inverse", "Inverses stay semimagic", ("line-sum-eigenvalue",), matrices.inverse, source=_FOLKLORE),
    Entry(
        "associative-singular",
        "Even associative squares are singular",
        (),
        matrices.associative_singular,
        source=(
            "R. B. Mattingly, Even order regular magic squares are singular, American Mathematical Monthly 107 "
            "(2000), 777-782"
        ),
    ),
    Entry(
        "singly-even",
        "What order 4k + 2 rules out",
        ("magic-constant",),
        normal_squares.singly_even,
        source="attributed to C. Planck (1919)",
    ),
    Entry(
        "most-perfect-rank",
        "Most-perfect squares have rank at most 3",
        (),
        matrices.most_perfect_rank,
        source=(
            "folklore. The squares go back to E. McClintock, On the most perfect forms of magic squares, with methods "
            "for their production, American Journal of Mathematics 19 (1897), 99-120"
        ),
    ),
    Entry(
        "most-perfect-dimension",
        "The most-perfect dimension",
        ("most-perfect-rank",),
        dimensions.most_perfect_dimension,
        source=_FOLKLORE,
    ),
    Entry("pandiagonal-dimension", "The pandiagonal dimension", (), dimensions.pandiagonal_dimension, source=_FOLKLORE),
)
_ON_JUMPS = (
    Entry("jump-position", "Where a number lands", (), jump_lines.position),
    Entry("jump-filling", "When the walk fills the body", ("jump-position",), jump_lines.filling),
    Entry("jump-line-sums", "When a line is magic", ("magic-constant", "jump-position"), jump_lines.line_sums),
    Entry("jump-axis-lines", "When all axis lines are magic", ("jump-line-sums",), jump_lines.axis_lines),
    Entry(
        "jump-diagonals",
        "When the diagonals are magic",
        ("jump-position", "jump-line-sums", "jump-axis-lines"),
        jump_lines.diagonals,
    ),
    Entry(
        "jump-point-symmetry",
        "When the highest number is opposite 1",
        ("jump-position", "jump-axis-lines", "jump-diagonals"),
        jump_census.symmetry,
    ),
    Entry("jump-back", "The jump back to 1", ("jump-position", "jump-filling"), jump_lines.jump_back),
    Entry(
        "jump-slice-diagonals",
        "When slice diagonals are magic",
        ("jump-line-sums", "jump-axis-lines"),
        jump_kinds.slice_diagonals,
    ),
    Entry(
        "jump-kinds",
        "Which jumps give which kind",
        ("jump-filling", "jump-axis-lines", "jump-diagonals", "jump-point-symmetry", "jump-slice-diagonals"),
        jump_kinds.kinds,
    ),
    Entry("jump-existence", "When any jumps give a kind", ("jump-point-symmetry", "jump-kinds"), jump_kinds.existence),
    Entry(
        "jump-kind-symmetry",
        "When all of a kind are symmetric",
        ("jump-point-symmetry", "jump-kinds", "jump-existence"),
        jump_kinds.kind_symmetry,
    ),
    Entry(
        "jump-orders",
        "At which orders given moves work",
        ("jump-filling", "jump-axis-lines", "jump-kinds"),
        jump_orders.orders,
    ),
    Entry("jump-census", "Counting the combinations", ("jump-position", "jump-kinds"), jump_census.census),
)
CHAPTERS = (
    Chapter("3x3", "The magic constant and the 3x3 square", _ON_3X3),
    Chapter("every-order", "Squares of every order", _ON_EVERY_ORDER),
    Chapter("jumps", "Jumps", _ON_JUMPS),
)
ENTRIES = {entry.name: entry for chapter in CHAPTERS for entry in chapter.entries}
_CHAPTER_OF = {entry.name: chapter.name for chapter in CHAPTERS for entry in chapter.entries}


def _theorem(entry: Entry, found: Derivation, formula: str | None) -> Theorem:
    """A theorem without its proof tree. What the machine went through is one more cross-check."""
    told, statement = found.lesson, Step(found.lesson.statement)
    ranges = tuple(map(str, found.checked))
    return Theorem(
        entry.name,
        entry.title,
        statement.text,
        found.evidence,
        entry.uses,
        told.steps,
        certificates=(),
        checked="; and ".join(ranges),
        formula=formula,
        formal=FORMAL[entry.name].name if entry.name in FORMAL else None,
        ranges=ranges,
        chapter=_CHAPTER_OF[entry.name],
        source=entry.source,
        notation=tuple(map(str, NOTATION[entry.name])),
        figures=statement.figures,
        checks=(*told.checks, *(Step(Tried(extent)) for extent in found.checked)),
        remarks=told.remarks,
    )


def _with_tree(entry: Entry, method: Certified) -> Theorem:
    statement = statement_of(entry.name)
    proof = method.find(statement)
    evidence = checked_evidence(entry.name, statement, proof)
    certificates = certificates_in(statement, proof)
    theorem = _theorem(entry, Derivation(method.tell(certificates), evidence, ()), ABOUT_3X3[entry.name])
    return replace(theorem, certificates=certificates, proof=proof)


def _tried_formula(name: str) -> str | None:
    """The formula of a written theorem, if it has one, once it has held on every trial."""
    if name in ABOUT_EVERY_ORDER:
        confirm_on_squares(ABOUT_EVERY_ORDER[name])
        return ABOUT_EVERY_ORDER[name]
    if name in ABOUT_JUMPS:
        confirm_on_trials(ABOUT_JUMPS[name])
        return ABOUT_JUMPS[name]
    return None


def _without_tree(entry: Entry, method: Callable[[], Derivation]) -> Theorem:
    confirm(entry.name not in ABOUT_3X3, f"{entry.name} has a formula, but no proof tree")
    formula = _tried_formula(entry.name)
    return _theorem(entry, method(), formula)


@cache
def derive(entry: Entry) -> Theorem:
    """One theorem. Raises ``CheckError`` if any of its checks fails."""
    if isinstance(entry.method, Certified):
        return _with_tree(entry, entry.method)
    return _without_tree(entry, entry.method)


def _meanings() -> dict[str, list[str]]:
    """Each name that ``prove`` takes, with the theorems that it stands for."""
    meanings = {short: [name] for name in ENTRIES for short in (name, name.removeprefix("jump-"))}
    for number, chapter in enumerate(CHAPTERS, 1):
        meanings[chapter.name] = meanings[f"chapter-{number}"] = [entry.name for entry in chapter.entries]
    return meanings | {"all": list(ENTRIES)}


def _is_name(text: str) -> bool:
    return bool(name_among(text, _meanings()) or claim_named(text))


def _meant_by(name: str) -> list[str]:
    """The one theorem of this name, all of the chapter with this name or number, or the theorem on this claim."""
    meanings = _meanings()
    if known := name_among(name, meanings):
        return meanings[known]
    if (claim := claim_named(name)) and (theorem := NAMED[claim].theorem):
        return [theorem]
    raise unknown_name("theorem or chapter", name, [*(chapter.name for chapter in CHAPTERS), *ENTRIES])


def _with_all_they_use(names: set[str]) -> list[Entry]:
    """In the book's order. One pass from its end is enough, as each theorem uses only earlier ones."""
    needed = set(names)
    for entry in reversed(ENTRIES.values()):
        if entry.name in needed:
            needed.update(entry.uses)
    return [entry for entry in ENTRIES.values() if entry.name in needed]


def prove(*names: str, brief: bool = False) -> Theorems:
    """Derive and check the named theorems or chapters, and all that they use, in the book's order. No names means all.

    German names work too. With ``brief``, all is checked as ever, but shown without the checks and the evidence.

    >>> [theorem.name for theorem in prove("lemma-2")]
    ['lemma-1', 'theorem-1', 'corollary-1.1', 'theorem-2', 'lemma-2']
    >>> prove("Satz 2")[-1].name
    'theorem-2'
    """
    wanted = {meant for name in rejoined(names, _is_name) for meant in _meant_by(name)} or set(ENTRIES)
    theorems = map(derive, _with_all_they_use(wanted))
    return Theorems(replace(theorem, checks=(), brief=True) if brief else theorem for theorem in theorems)
