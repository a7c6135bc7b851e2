"""The theorems by name, and the graph of what uses what. Each formula is checked here, whatever derives it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import networkx as nx

from magic_algebra.checker.certificates import Certificate
from magic_algebra.checker.checking import ON_TRUST, check, failure_of
from magic_algebra.checker.proofs import Proof
from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import CheckError, unknown_name
from magic_algebra.language.statements import Statement
from magic_algebra.proving.prover import Prover
from magic_algebra.proving.steps import certificates_in
from magic_algebra.theorems import constant, givens, jump_census, jump_kinds, jump_lines, jump_orders, lemmas, space
from magic_algebra.theorems.formal import FORMAL
from magic_algebra.theorems.jump_trials import confirm_on_trials
from magic_algebra.theorems.results import Derivation, Lesson, Theorem, confirm
from magic_algebra.theorems.statements import ABOUT_3X3, ABOUT_JUMPS, statement_of

__all__ = ["ENTRIES", "Certified", "Entry", "derive", "prove"]


def _searched_proof(statement: Statement) -> Proof:
    proof = Prover(statement, Deadline(None)).by_certificates(failure_of(statement))
    if proof is None:
        raise CheckError(f"no proof was found for {statement.formula}")
    return proof


@dataclass(frozen=True)
class Certified:
    """For a theorem with a proof tree: how to ``find`` the tree, and how to ``tell`` its checked certificates."""

    tell: Callable[[tuple[Certificate, ...]], Lesson]
    find: Callable[[Statement], Proof] = _searched_proof


@dataclass(frozen=True)
class Entry:
    """A theorem that is not yet derived: its place in the graph, and how to derive it."""

    name: str
    title: str
    uses: tuple[str, ...]
    method: Certified | Callable[[], Derivation]


ENTRIES = {
    entry.name: entry
    for entry in (
        Entry("magic-constant", "The magic constant", (), constant.magic_constant),
        Entry(
            "lemma-1", "The centre is a third of the line sum", (), Certified(lemmas.lemma_1, lemmas.classical_proof)
        ),
        Entry("theorem-1", "Magic squares form a vector space", (), space.theorem_1),
        Entry("corollary-1.1", "Making the centre zero", ("lemma-1", "theorem-1"), Certified(space.corollary_1_1)),
        Entry("theorem-2", "Every magic 3x3 square", ("theorem-1", "corollary-1.1"), Certified(space.theorem_2)),
        Entry("lemma-2", "A corner is a mean", ("theorem-2",), Certified(lemmas.lemma_2)),
        Entry("lemma-3", "The centre is a mean", ("theorem-2",), Certified(lemmas.lemma_3)),
        Entry("corollary-2.1", "One given", ("theorem-2",), givens.one_given),
        Entry("corollary-2.2", "Two givens", ("lemma-2", "lemma-3"), givens.two_givens),
        Entry("corollary-2.3", "Three givens", ("lemma-2", "lemma-3"), givens.three_givens),
        Entry("corollary-2.4", "Solving any puzzle", ("theorem-2", "corollary-2.3"), givens.any_givens),
        Entry("jump-position", "Where a number lands", (), jump_lines.position),
        Entry("jump-filling", "When the walk fills the body", ("jump-position",), jump_lines.filling),
        Entry("jump-line-sums", "When a line is magic", ("jump-filling", "magic-constant"), jump_lines.line_sums),
        Entry("jump-axis-lines", "When all axis lines are magic", ("jump-line-sums",), jump_lines.axis_lines),
        Entry("jump-diagonals", "When the diagonals are magic", ("jump-axis-lines",), jump_lines.diagonals),
        Entry(
            "jump-point-symmetry", "When the highest number is opposite 1", ("jump-diagonals",), jump_census.symmetry
        ),
        Entry("jump-back", "The jump back to 1", ("jump-filling",), jump_lines.jump_back),
        Entry(
            "jump-slice-diagonals", "When slice diagonals are magic", ("jump-axis-lines",), jump_kinds.slice_diagonals
        ),
        Entry(
            "jump-kinds",
            "Which jumps give which kind",
            ("jump-point-symmetry", "jump-slice-diagonals"),
            jump_kinds.kinds,
        ),
        Entry("jump-existence", "When any jumps give a kind", ("jump-kinds",), jump_kinds.existence),
        Entry("jump-kind-symmetry", "When all of a kind are symmetric", ("jump-existence",), jump_kinds.kind_symmetry),
        Entry("jump-orders", "At which orders given moves work", ("jump-kinds",), jump_orders.orders),
        Entry("jump-census", "Counting the combinations", ("jump-kinds",), jump_census.census),
    )
}


def _formal_name(entry: Entry) -> str | None:
    return FORMAL[entry.name].name if entry.name in FORMAL else None


def _with_tree(entry: Entry, method: Certified) -> Theorem:
    statement = statement_of(entry.name)
    proof = method.find(statement)
    verdict, evidence = check(statement, proof)
    confirm(verdict == "proved" and evidence not in ON_TRUST, f"the checker does not prove {entry.name}")
    certificates = certificates_in(statement, proof)
    lesson = method.tell(certificates)
    return Theorem(
        entry.name,
        entry.title,
        str(lesson.statement),
        evidence,
        entry.uses,
        lesson.steps,
        certificates,
        checked="",
        formula=ABOUT_3X3[entry.name],
        proof=proof,
        formal=_formal_name(entry),
    )


def _without_tree(entry: Entry, method: Callable[[], Derivation]) -> Theorem:
    confirm(entry.name not in ABOUT_3X3, f"{entry.name} has a formula, but no proof tree")
    formula = ABOUT_JUMPS.get(entry.name)
    if formula is not None:
        confirm_on_trials(formula)
    found = method()
    ranges = tuple(map(str, found.checked))
    return Theorem(
        entry.name,
        entry.title,
        str(found.lesson.statement),
        found.evidence,
        entry.uses,
        found.lesson.steps,
        certificates=(),
        checked="; and ".join(ranges),
        formula=formula,
        formal=_formal_name(entry),
        ranges=ranges,
    )


@cache
def derive(entry: Entry) -> Theorem:
    """One theorem. Raises ``CheckError`` if any of its checks fails."""
    if isinstance(entry.method, Certified):
        return _with_tree(entry, entry.method)
    return _without_tree(entry, entry.method)


def _known(name: str) -> str:
    def squeezed(text: str) -> str:
        return re.sub(r"[\s_-]", "", text.lower())

    for known in ENTRIES:
        if squeezed(name) in (squeezed(known), squeezed(known.removeprefix("jump-"))):
            return known
    raise unknown_name("theorem", name, ENTRIES)


def prove(*names: str) -> tuple[Theorem, ...]:
    """Derive and check the named theorems and all that they use, each after what it uses. No names means all.

    >>> [theorem.name for theorem in prove("lemma-2")]
    ['lemma-1', 'theorem-1', 'corollary-1.1', 'theorem-2', 'lemma-2']
    """
    graph = nx.DiGraph((used, entry.name) for entry in ENTRIES.values() for used in entry.uses)
    wanted = {_known(name) for name in names} or set(ENTRIES)
    needed = wanted.union(*(nx.ancestors(graph, name) for name in wanted))
    ordered = nx.lexicographical_topological_sort(graph.subgraph(needed), key=list(ENTRIES).index)
    return tuple(derive(ENTRIES[name]) for name in ordered)
