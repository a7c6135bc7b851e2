"""Sentences about jumps and their census."""

from magic_algebra.core.kinds import Family, Rule
from magic_algebra.core.shapes import Shape, place
from magic_algebra.core.values import plural
from magic_algebra.jumps import facts
from magic_algebra.views.wording import words
from magic_algebra.views.wording.certificates import with_article

__all__ = ["counting_command"]


@words.register
def _even_order(fact: facts.EvenOrder) -> str:
    return "at an even order every entry of A would have to be odd, and then A has no inverse"


@words.register
def _signed_sums_cover(fact: facts.SignedSumsCover) -> str:
    return f"the signed sums of {fact.dim} units reach every residue mod {fact.prime}, so some broken diagonal is wrong"


@words.register
def _subsets_collide(fact: facts.SubsetsCollide) -> str:
    subsets = 2**fact.dim
    return f"two of the {subsets} subsets of a row of A have the same sum mod {fact.prime}, so some diagonal is wrong"


def _singular(shape: Shape) -> str:
    return f"The condition that fails: the determinant of the moves shares a factor with {shape.order}."


@words.register
def _stuck_at(fact: facts.StuckAt) -> str:
    return (
        f"From {place(fact.start)} the walk gets stuck after {fact.numbers} of {fact.shape.size} numbers, in cell "
        f"{place(fact.last)}: every move leads to a cell that is taken. {_singular(fact.shape)}"
    )


@words.register
def _stuck_somewhere(fact: facts.StuckSomewhere) -> str:
    return f"The walk gets stuck before the {fact.shape.noun} is full. {_singular(fact.shape)}"


@words.register
def _wrong_line(fact: facts.WrongLine) -> str:
    line = with_article(Family(fact.rule, fact.shape, (), (), fact.direction).name(fact.first))
    return f"From {place(fact.start)}, {line} adds up to {fact.total}, not {fact.shape.magic_constant}."


@words.register
def _wrong_centre(fact: facts.WrongCentre) -> str:
    return f"From {place(fact.start)}, the centre holds {fact.value}, not {(fact.shape.size + 1) // 2}."


@words.register
def _non_unit_entry(fact: facts.NonUnitEntry) -> str:
    return (
        f"every entry of A, the inverse of the block moves mod {fact.order}, must be a unit, "
        f"but {fact.entry} in row {fact.row} is not"
    )


@words.register
def _non_unit_sum(fact: facts.NonUnitSum) -> str:
    entries = "the entries" if fact.rule is Rule.BROKEN_DIAGONALS else "some entries"
    return (
        f"a signed sum of {entries} in row {fact.row} of A, the inverse of the block moves, "
        f"shares a factor with {fact.order}"
    )


@words.register
def _no_start_works(fact: facts.NoStartWorks) -> str:
    verdict = f"No start can help: {fact.cause}."
    return f"{fact.example} {verdict}" if fact.example else verdict


@words.register
def _start_fails(fact: facts.StartFails) -> str:
    return (
        f"{fact.example} The condition that fails: {fact.period} must divide the offset of the centre's digit "
        f"{fact.digit}, {fact.offset}."
    )


@words.register
def _starts_counted(fact: facts.StartsCounted) -> str:
    verb = "works" if fact.count == 1 else "work"
    return (
        f"Every entry of A, the inverse of the block moves mod {fact.order}, is a unit, so the jumps are valid. "
        f"{plural(fact.count, 'start')} {verb}."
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


def counting_command(skipped: facts.CountSkipped) -> str:
    """The command that makes a count that was skipped."""
    flags = [f"--order {skipped.shape.order}", f"--dim {skipped.shape.dim}"]
    if skipped.kinds != ("magic",):
        flags += [f"--kind {kind}" for kind in skipped.kinds]
    if skipped.needs_force:
        flags.append("--force")
    return f"magic-algebra jumps count {' '.join(flags)}"
