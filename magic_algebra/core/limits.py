"""Every limit on input, in one place. A test holds docs/limits.md to this table."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log10

from magic_algebra.core.errors import LimitError

__all__ = ["Limit", "about", "require_patience"]

_SECONDS_IN = {"years": 31_557_600, "days": 86_400, "hours": 3_600, "minutes": 60}


def about(amount: float) -> str:
    """A size for a message: exact while it is short, else a power of ten."""
    return f"{round(amount):,}" if amount < 10**13 else f"about 10^{round(log10(amount))}"


@dataclass(frozen=True)
class Limit:
    """The most of something that is accepted."""

    what: str
    most: int

    def is_exceeded_by(self, items: Sequence[object]) -> bool:
        """Are there more items than this? ``len`` would overflow on a huge range."""
        return bool(items[self.most :])

    def require(self, amount: int, advice: str = "") -> None:
        """Refuse an amount past the limit."""
        if amount > self.most:
            given, most = about(amount), about(self.most)
            if given == most:
                given, most = f"{amount:,}", f"{self.most:,}"
            raise LimitError(f"{self.what}: {given} is past the limit of {most}. {advice}".strip())


ORDER = Limit("order", 10**18)
DIMENSION = Limit("dimension", 100)
RANGE_ROWS = Limit("rows in a table over ranges", 10_000)
CELLS = Limit("cells in a body", 125_000_000)
AXES = Limit("dimension of a body that is stored", 32)
WRITTEN_CELLS = Limit("cells written out in full", 20_000_000)
JUMP_CELLS = Limit("cells of a jump body that are shown or read", 100_000)
STARTS = Limit("start cells listed", 1_000)
SIGNED_SUMS = Limit("signed sums tried for a row of a recipe", 1 << 18)
FACTORING_SECONDS = Limit("seconds to factor the numbers behind jumps at any order", 3)
FACTORED_DIGITS = Limit("digits in a product of large primes behind jumps at any order", 60)
MOVE_DIGITS = Limit("digits in jumps at any order, counting the longest component of each move", 400)
SAMPLE = Limit("samples or puzzles in one go", 100_000)
LINEAR_CELLS = Limit("cells in linear algebra", 10_000)
COUNTEREXAMPLE_CELLS = Limit("cells of a counterexample to a claim about every order", 1_500_000)
LINEAR_WORK = Limit("size of a linear system (long lines squared, times cells)", 1_000_000_000)
LATTICE_CELLS = Limit("cells in a basis over the whole numbers", 1_000)
SERIES_DIMENSION = Limit("free cells behind a formula, unless forced", 17)
GENERATOR_DIMENSION = Limit("free cells behind generators, unless forced", 26)
EDGES = Limit("edges of a cone with over 10 free cells, unless forced", 2_500)
EDGE_SECONDS = Limit("seconds to find those edges", 3)
PERIOD = Limit("period of a formula whose polynomials are given", 100_000)
FACTORED_POLYNOMIALS = Limit("polynomials of a formula that are factored", 120)
FILLED_CELLS = Limit("cells in a search", 1_000)
PLANNED_CELLS = Limit("cells in bodies that are listed or counted", 400)
FREE_CELLS = Limit("free cells in a count or a full list, unless forced", 30)  # with more, planning takes seconds
FREE_CELLS_WITH_REPEATS = Limit("free cells there if numbers may repeat", 64)
SOLUTIONS = Limit("solutions kept by solve --all", 100_000)
TALLY = Limit("different values in a tally", 1_000_000)
NUMBERS = Limit("numbers in a set", 100_000)
PRIMES = Limit("bound in primes:BELOW", 1_000_000)
FILE_BYTES = Limit("bytes in a file, or in a line of a list", 64_000_000)
CLASS_BYTES = Limit("bytes kept to count the classes in a list", 100_000_000)
DOCUMENT_ROWS = Limit("bodies of a list in Markdown, LaTeX or PDF", 10_000)
TEXT_LENGTH = Limit("characters in a claim or a cell", 20_000)
NESTING = Limit("nesting depth of an expression", 200)
EXPANSION = Limit("numbers, names and operations that binders expand to", 200_000)
MODULUS = Limit("modulus", 10**18)
DEGREE = Limit("degree of an expression", 64)
DIGITS = Limit("digits in a number", 4_000)
ROOT_DIGITS = Limit("digits of a number under a root", 40)
ROOT_DEGREE = Limit("denominator of an exponent", 12)
TERMS = Limit("terms in a cell, multiplied out", 2_000)
SUBSETS = Limit("steps in a search for relations or patterns", 30_000_000)
RELATIONS = Limit("relations or patterns that turn up", 100_000)
MATRIX_ORDER = Limit("order for rank, determinant and characteristic polynomial", 100)
LETTER_MATRIX_ORDER = Limit("order for rank and determinant, with letters in the cells", 6)
FAILING = Limit("failing lines listed", 1_000)
LEAN_CELLS = Limit("cells of a counterexample that is exported to Lean", 400)  # Lean needs 2 GB at this size
LEAN_LENGTH = Limit("characters in a sum or product that is exported to Lean", 2_000_000)
PLOT_CELLS = Limit("cells in a picture", 4_000_000)
PDF_MEGABYTES = Limit("estimated megabytes of memory for a PDF", 1_000)
PUZZLE_ORDER = Limit("order of a puzzle that is set", 12)
THREADS = Limit("threads", 1_024)
COUNT_SECONDS = Limit("estimated seconds for a count, unless forced", 3_600)


def require_patience(job: str, seconds: float, force: bool, advice: str = "", forcible: bool = True) -> None:
    """Refuse a job that is estimated to run too long, unless it is forced."""
    if seconds <= COUNT_SECONDS.most or (force and forcible):
        return
    unit, length = next((unit, length) for unit, length in _SECONDS_IN.items() if seconds >= 2 * length)
    remedy = f"{advice}--force starts it anyway" if forcible else "Its tables would not fit, even with --force"
    raise LimitError(f"{job} is out of reach: the estimate is {about(seconds // length)} {unit} on one core. {remedy}")
