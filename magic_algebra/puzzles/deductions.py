"""The deductions that a teacher would make, as a graph: what follows from what, by the shortest route."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from heapq import heappop, heappush
from itertools import combinations, count
from typing import NamedTuple

import networkx as nx

from magic_algebra.core.forms import SUM, Form, Variable
from magic_algebra.core.kinds import Equation, Kinds, equations
from magic_algebra.core.shapes import CENTRE, SQUARE, Shape
from magic_algebra.linear.certify import certify
from magic_algebra.linear.means import centre_means, corner_means

__all__ = ["CONDITION", "RULES", "Deductions", "Relation", "relations"]

RULES = ("line-sum", "lemma-1", "lemma-2", "lemma-3", "crossing", "elimination")
CONDITION = "condition"  # a rule as simple as the first
_CROSSED_LINES = 80


@dataclass(frozen=True)
class Relation:
    """A form that is zero, the rule that says so, and the lines that it is made of."""

    rule: str
    form: Form
    lines: tuple[str, ...] = ()

    @property
    def hardness(self) -> int:
        """0 for the simplest rules, and more for the others."""
        return 0 if self.rule == CONDITION else RULES.index(self.rule)


def _lemmas(kinds: Kinds) -> list[Relation]:
    """The lemmas of the 3x3 square that have a certificate for these kinds."""
    lemmas = [Relation("lemma-1", 3 * Form.of(CENTRE) - Form.of(SUM))]
    lemmas += [Relation("lemma-2", form) for form in corner_means()]
    lemmas += [Relation("lemma-3", form) for form in centre_means()]
    proofs = certify(SQUARE, kinds, [lemma.form for lemma in lemmas])
    return [lemma for lemma, proof in zip(lemmas, proofs, strict=True) if proof]


def _crossings(lines: Sequence[Equation]) -> list[Relation]:
    """The difference of each two lines that add up to S and share a cell."""
    return [
        Relation("crossing", one.form - other.form, (one.name, other.name))
        for one, other in combinations(lines, 2)
        if one.form[SUM] == other.form[SUM] == -1 and not set(one.cells).isdisjoint(other.cells)
    ]


@lru_cache(maxsize=8)
def relations(shape: Shape, kinds: Kinds) -> tuple[Relation, ...]:
    """What a teacher would use here, simplest first."""
    lines = equations(shape, kinds)
    found = [Relation("line-sum", line.form, (line.name,)) for line in lines]
    if shape == SQUARE:
        found += _lemmas(kinds)
    if len(lines) <= _CROSSED_LINES:
        found += _crossings(lines)
    return tuple(found)


class _Offer(NamedTuple):
    """A relation with one unknown. The cheapest goes first, and then the earliest."""

    cost: tuple[int, int]
    ticket: int
    unknown: Variable
    relation: Relation


class Deductions:
    """Everything that follows from what is known, one unknown at a time.

    Each variable is reached by the relation that needs the fewest deductions in all, and then the simplest;
    or, with ``simplest``, the other way round.
    A ``last_resort`` relation is used, the first that fits, only when nothing else goes on.
    """

    def __init__(
        self,
        usable: Sequence[Relation],
        known: Iterable[Variable],
        last_resort: Iterable[Relation] = (),
        simplest: bool = False,
    ) -> None:
        self._simplest = simplest
        self.graph = nx.DiGraph()
        self.graph.add_nodes_from(known, relation=None)
        self._needs: dict[Variable, frozenset[Variable]] = dict.fromkeys(self.graph, frozenset())
        self._queue: list[_Offer] = []
        self._ticket = count()
        missing = [len(self._unknowns(relation)) for relation in usable]
        using: dict[Variable, list[int]] = {}
        for number, relation in enumerate(usable):
            self._offer(relation)
            for variable in relation.form:
                using.setdefault(variable, []).append(number)
        fallback = iter(last_resort)
        while self._queue or any(map(self._offer, fallback)):
            offer = heappop(self._queue)
            if offer.unknown in self._needs:
                continue
            self._accept(offer.unknown, offer.relation)
            for number in using.get(offer.unknown, ()):
                missing[number] -= 1
                if missing[number] == 1:
                    self._offer(usable[number])

    def _unknowns(self, relation: Relation) -> list[Variable]:
        return [variable for variable in relation.form if variable not in self._needs]

    def _offer(self, relation: Relation) -> bool:
        """Queue the relation if it has exactly one unknown, and say whether it has."""
        unknowns = self._unknowns(relation)
        if len(unknowns) != 1:
            return False
        before = self.needs(relation.form.keys() - unknowns)
        if self._simplest:
            cost = relation.hardness, len(before)
        else:
            hardness = sum(used.hardness for used in (relation, *map(self.relation, before)))
            cost = len(before), hardness
        heappush(self._queue, _Offer(cost, next(self._ticket), unknowns[0], relation))
        return True

    def _accept(self, variable: Variable, relation: Relation) -> None:
        self._needs[variable] = self.needs(relation.form.keys() - {variable}) | {variable}
        self.graph.add_node(variable, relation=relation)
        self.graph.add_edges_from((source, variable) for source in relation.form if source != variable)

    def __contains__(self, variable: Variable) -> bool:
        return variable in self._needs

    def relation(self, variable: Variable) -> Relation:
        """The relation by which a variable was deduced."""
        found: Relation = self.graph.nodes[variable]["relation"]
        return found

    def needs(self, variables: Iterable[Variable]) -> frozenset[Variable]:
        """The deductions that reaching these variables takes."""
        return frozenset[Variable]().union(*(self._needs[variable] for variable in variables))

    def route(self, targets: Collection[Variable]) -> list[Variable]:
        """The deduced variables that the targets need, each after those that it rests on."""
        reached = [target for target in targets if target in self]
        needed = set(reached)
        if len(reached) < len(self.graph):
            for target in reached:
                needed |= nx.ancestors(self.graph, target)
        return [variable for variable, relation in self.graph.nodes(data="relation") if relation and variable in needed]
