"""Sentences about jumps and their census."""

from collections.abc import Iterable, Sequence

from magic_algebra.core.kinds import Family, Rule
from magic_algebra.core.shapes import Shape, place, vector_text
from magic_algebra.core.values import listing, plural
from magic_algebra.jumps import facts
from magic_algebra.jumps.modular import Vector, nearest_zero
from magic_algebra.views.wording import words
from magic_algebra.views.wording.certificates import with_article

__all__ = ["counting_command", "one_of_kind", "same_moves_text"]

_SHIFTED = "Another start only shifts the whole pattern round the edges"


@words.register
def _even_order(fact: facts.EvenOrder) -> str:
    return "at an even order every entry of A would have to be odd, and then A has no inverse"


@words.register
def _signed_sums_cover(fact: facts.SignedSumsCover) -> str:
    return f"the signed sums of {fact.dim} units reach every residue mod {fact.prime}, so some broken diagonal is wrong"


@words.register
def _subsets_collide(fact: facts.SubsetsCollide) -> str:
    subsets = 2**fact.dim
    return (
        f"the {subsets} subsets of a row of A have only {fact.prime} residues mod {fact.prime} for their sums, "
        "which is too few for all diagonals to be right"
    )


@words.register
def _stuck_at(fact: facts.StuckAt) -> str:
    return (
        f"From {place(fact.start)} the walk gets stuck after {fact.numbers} of {fact.shape.size} numbers, in cell "
        f"{place(fact.last)}: every move leads to a cell that is taken. {_SHIFTED}, and it gets stuck just the same."
    )


@words.register
def _stuck_somewhere(fact: facts.StuckSomewhere) -> str:
    return f"From every start, the walk gets stuck before the {fact.shape.noun} is full."


@words.register
def _singular(fact: facts.Singular) -> str:
    return f"In algebra: the determinant of the moves shares a factor with {fact.order}."


@words.register
def _wrong_line(fact: facts.WrongLine) -> str:
    line = with_article(Family(fact.rule, fact.shape, (), (), fact.direction).name(fact.first))
    return f"From {place(fact.start)}, {line} adds up to {fact.total}, not {fact.shape.magic_constant}."


@words.register
def _wrong_centre(fact: facts.WrongCentre) -> str:
    holds, size = f"From {place(fact.start)}, the centre holds {fact.value}", fact.shape.size
    if fact.rule is Rule.MIRROR:
        return f"{holds}, not the middle number {(size + 1) // 2}. So opposite cells do not add up to {size + 1}."
    return f"{holds}, and some diagonal through it has the wrong sum."


def _inverse(order: int) -> str:
    return f"A, the inverse of the block moves mod {order},"


def _has_slices(shape: Shape, rules: frozenset[Rule]) -> bool:
    return Rule.SLICE_DIAGONALS in rules and shape.dim > 2


@words.register
def _all_units(fact: facts.AllUnits) -> str:
    n = fact.shape.order
    entries = f"In algebra: no entry of {_inverse(n)} shares a factor with {n}."
    if _has_slices(fact.shape, fact.rules):
        which = "some or all" if Rule.BROKEN_DIAGONALS in fact.rules else "some, but not all,"
    elif Rule.BROKEN_DIAGONALS in fact.rules:
        which = "all"
    else:
        return entries
    return f"{entries} Nor does any result of adding and subtracting {which} entries of a row."


@words.register
def _non_unit_entry(fact: facts.NonUnitEntry) -> str:
    return (
        f"In algebra: no entry of {_inverse(fact.order)} may share a factor with {fact.order}, "
        f"but {fact.entry} in its row {fact.row} does."
    )


def _addition(addends: Sequence[int]) -> str:
    first, *others = addends
    rest = "".join(f" - {-x}" if x < 0 else f" + {x}" for x in others)
    return f"{first}{rest} = {sum(addends)}"


@words.register
def _non_unit_sum(fact: facts.NonUnitSum) -> str:
    entries = "all entries" if fact.rule is Rule.BROKEN_DIAGONALS else "some, but not all, entries"
    found = f"{_addition(fact.addends)} does" if fact.addends else "it can"
    return (
        f"In algebra: add and subtract {entries} of a row of {_inverse(fact.order)} in any way. The result may not "
        f"share a factor with {fact.order}, but in row {fact.row}, {found}."
    )


def _a_line(rule: Rule, dim: int) -> str:
    """Any one line of a rule."""
    if rule is Rule.AXES:
        return {2: "row or column", 3: "row, column or pillar"}.get(dim, "line along an axis")
    if rule is Rule.BROKEN_DIAGONALS:
        return "broken diagonal"
    return "diagonal of a plane" if dim == 3 else "diagonal of a slice"


@words.register
def _no_start_works(fact: facts.NoStartWorks) -> str:
    line = _a_line(fact.rule, fact.shape.dim)
    if fact.example is None:
        return f"From every start, some {line} has the wrong sum."
    if fact.rule is Rule.SLICE_DIAGONALS:
        return f"{fact.example} No start can help: of two such diagonals side by side, one is always wrong."
    even = " No jumps at all work at an even order." if fact.shape.order % 2 == 0 else ""
    return f"{fact.example} {_SHIFTED}, so that line moves and stays wrong.{even}"


@words.register
def _start_fails(fact: facts.StartFails) -> str:
    return f"{fact.example} {_SHIFTED}, and so puts other numbers on the diagonals. {_so_many_work(fact.count)}"


def _so_many_work(count: int) -> str:
    return f"{plural(count, 'start')} {'works' if count == 1 else 'work'}."


@words.register
def _starts_counted(fact: facts.StartsCounted) -> str:
    shape = fact.shape
    always = f"From every start, each {_a_line(Rule.AXES, shape.dim)} adds up to {shape.magic_constant}."
    if _has_slices(shape, fact.rules):
        always += f" So does each {_a_line(Rule.SLICE_DIAGONALS, shape.dim)}."
    if Rule.DIAGONALS not in fact.rules:
        return always
    if fact.count == shape.size:
        return f"{always} So does each diagonal from corner to corner, and each broken one beside it."
    if Rule.MIRROR in fact.rules:
        return f"{always} The middle number must land in the centre, so {_so_many_work(fact.count)}"
    return f"{always} The main diagonals depend on the start: {_so_many_work(fact.count)}"


def _spelled_out(number: facts.CriticalNumber) -> str:
    """What a critical number is, and its value."""
    if number.rule is None:
        return f"det J = {number.value}"
    if number.rule is Rule.AXES:
        return f"the entry {number.value} in row {number.row} of adj J"
    if not number.addends:
        return f"{number.value}, a signed sum from row {number.row} of adj J"
    return f"{_addition(number.addends)}, from row {number.row} of adj J"


def _consequence(number: facts.CriticalNumber) -> str:
    if number.rule is None:
        return "the walk gets stuck"
    if number.rule is Rule.AXES:
        return "some line along an axis has the wrong sum"
    return f"some {'broken ' if number.rule is Rule.BROKEN_DIAGONALS else ''}diagonal has the wrong sum"


@words.register
def _prime_excluded(fact: facts.PrimeExcluded) -> str:
    p, number = fact.prime, fact.number
    return f"{p} divides {_spelled_out(number)}. So at order {p} {_consequence(number)}, and its multiples fail too."


@words.register
def _no_order_works(fact: facts.NoOrderWorks) -> str:
    where = "at every order" if fact.zero.rule is None else "wherever the walk fills the body,"
    return (
        f"There is a zero, which every order divides: {_spelled_out(fact.zero)}. So {where} {_consequence(fact.zero)}."
    )


@words.register
def _needs_even_order(fact: facts.NeedsEvenOrder) -> str:
    return "Most-perfect squares have the orders 4, 8, 12, ..., and no jumps work at an even order."


@words.register
def _moves_doubled(fact: facts.MovesDoubled) -> str:
    return (
        "The universal recipe moves by halves, which grow with n: half a cell is (n+1)/2 cells. Shown here are its "
        "moves doubled. They are whole numbers, and work at the same orders."
    )


@words.register
def _one_start_known(fact: facts.OneStartKnown) -> str:
    return f"Valid: from {place(fact.start)} it works. Which other starts do is past the limit."


@words.register
def _count_cut_short(fact: facts.CountCutShort) -> str:
    return "partial: the time ran out, and part of an alternating sum bounds nothing"


@words.register
def _tables_too_large(fact: facts.TablesTooLarge) -> str:
    return "out of reach: some counts need larger tables than the kernel can hold"


@words.register
def _count_skipped(fact: facts.CountSkipped) -> str:
    return f"skipped: {counting_command(fact)}"


def one_of_kind(body: str) -> str:
    """Such as "a magic square" or "an associative cube"."""
    return f"an {body}" if body.startswith("a") else f"a {body}"


def same_moves_text(typed: Iterable[Vector], n: int) -> str:
    """Which typed vectors are shown as other residues; empty if none is."""
    shown = {vector: nearest_zero(vector, n) for vector in typed}
    pairs = [f"{vector_text(vector)} is shown as {vector_text(x)}" for vector, x in shown.items() if vector != x]
    why = f"They are the same mod {n}: going {plural(n, 'cell')} further leads once round, to the same cell."
    return f"{listing(pairs)}. {why}" if pairs else ""


def counting_command(skipped: facts.CountSkipped) -> str:
    """The command that makes a count that was skipped."""
    flags = [f"--order {skipped.shape.order}", f"--dim {skipped.shape.dim}"]
    if skipped.kinds != ("magic",):
        flags += [f"--kind {kind}" for kind in skipped.kinds]
    if skipped.needs_force:
        flags.append("--force")
    return f"magic-algebra jumps count {' '.join(flags)}"
