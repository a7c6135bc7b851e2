"""Measure speed and memory, on an idle machine: ``python benchmarks/run.py [SECTION...]`` prints Markdown."""

import argparse
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from random import Random
from typing import NamedTuple

from peers import TOOLS
from timing import GAVE_UP, OUT_OF_MEMORY, cold, command, run_once, warm

CAP = 10
# A section, and the module that reports on it.
IN_PROCESS = {"completing": "completing", "build": "against_r", "explorer": "explorer", "profile": "order_five"}


class Job(NamedTuple):
    """A command, the baselines and peers to run beside it, and a command that writes its input."""

    line: str
    baselines: tuple[str, ...] = ()
    status: int = 0
    label: str = ""
    cold: bool = False
    setup: str = ""


def two_clues(n: int) -> str:
    """A grid with 1 and 2 in opposite corners."""
    cells = ["1", *"*" * (n * n - 2), "2"]
    return "; ".join(" ".join(cells[i : i + n]) for i in range(0, n * n, n))


def seeded_moves(dim: int, reach: int) -> str:
    """Whole-number moves with random components."""
    random = Random(0)
    return "; ".join(",".join(str(random.randint(-reach, reach)) for _ in range(dim)) for _ in range(dim))


def half_blank(n: int, folder: Path) -> Path:
    """A file with half the cells of a magic square."""
    rows = subprocess.run(command(f"build --order {n} --format csv"), capture_output=True, text=True, check=True).stdout
    random = Random(0)
    lines = (",".join(x if random.random() < 0.5 else "*" for x in row.split(",")) for row in rows.split())
    (path := folder / f"half{n}.csv").write_text("\n".join(lines))
    return path


def lists(folder: Path) -> list[Job]:
    """``check`` on files of many squares."""
    written = {
        "880.csv": "--order 4 --classes",
        "tenth.csv": "--order 5 --limit 100000",
        "tenth.txt": "--order 5 --limit 100000",
        "million.csv": "--order 5 --limit 1000000",
    }

    def job(name: str, flags: str, label: str, baseline: str = "") -> Job:
        setup = f"enumerate {written[name]} --out {folder / name}"
        return Job(f"check {folder / name} {flags}", (baseline,) if baseline else (), label=label, setup=setup)

    return [
        job("880.csv", "", "the 880 squares of order 4", "one_by_one 4 880"),
        job("880.csv", "--json", "the same as JSON Lines"),
        job("tenth.csv", "", "100,000 squares of order 5 from CSV", "plain_loops 5 100000"),
        job("million.csv", "", "a million of them"),
        job("million.csv", "--json", "a million as JSON Lines"),
        job("tenth.txt", "", "100,000 as blocks of text"),
    ]


def line_sums() -> list[Job]:
    """Formulas and generators for whole cells from 0 up."""
    formula = "enumerate --formula --json"
    kinds = ("semimagic", "associative", "pandiagonal", "most-perfect")
    return [
        Job(f"{formula} --nonnegative --order 4", ("sum_by_sum 4 2 15", "Normaliz series 4 2")),
        *(Job(f"{formula} --nonnegative --order 4 --kind {kind}") for kind in kinds),
        Job(f"{formula} --positive --order 4"),
        Job(f"{formula} --positive --order 4 --where 'a11 < a12'"),
        Job(f"{formula} --positive --order 4 --where 'a11 < a12 < a13 and a22 < a23'"),
        Job(f"{formula} --nonnegative --dim 3", ("sum_by_sum 3 3 27", "Normaliz series 3 3")),
        Job(f"{formula} --positive --dim 3 --kind semimagic"),
        Job(f"{formula} --nonnegative --order 5 --kind associative"),
        Job("enumerate --count --nonnegative --order 4 --sum 100", ("sum_by_sum 4 2 100 100",)),
        Job("enumerate --count --nonnegative --order 4 --sum 10^100"),
        Job("basis --nonnegative --order 5 --json", ("sum_by_sum 5 2 9", "Normaliz generators 5")),
    ]


def every_order() -> list[Job]:
    """Claims about infinitely many orders."""
    linear = {
        "the border": "'sum(a[i,j] for i, j if i = 1 or i = n or j = 1 or j = n) = 4S - corners' --order all",
        "opposite quarters": "'sum(a[i,j] for i in 1..n/2, j in 1..n/2) = "
        "sum(a[i,j] for i in n/2+1..n, j in n/2+1..n)' --order even",
        "the moment of inertia": "'sum(((i-(n+1)/2)^2 + (j-(n+1)/2)^2)*a[i,j] for i, j) = S*n*(n^2-1)/6' --order all",
        "odd rows and columns of a pandiagonal square": "'sum(a[i,j] for i, j if odd(i) and odd(j)) = n*S/4' "
        "--order even --kind pandiagonal",
    }
    failing = "claim 'row(1) + sum(a[i,j] for i, j if i = {} and j = 3) = S' --order all"
    return [
        Job("claim 'sum(a) = n*S' --order all", ("order_by_order 40",)),
        Job("claim 'S = n(n^2+1)/2' --order all --normal"),
        Job("claim 'centre = S/n' --order odd --kind associative"),
        *(Job(f"claim {line}", label=label) for label, line in linear.items()),
        Job("claim 'not pandiagonal' --order all --normal --where 'n mod 4 = 2'"),
        Job("claim 'det(a) = 0' --order even --kind associative"),
        Job("claim 'pos(n+1) - pos(1) = block(2)'"),
        Job("claim 'pandiagonal implies not (3 divides n)' --over jumps"),
        Job("claim 'odd(n)' --over jumps --dim 4"),
        Job("claim 'corners = 4S/n' --order all", status=1),
        Job(failing.format(40), status=1, label="a claim that first fails at order 40"),
        Job(failing.format(1000), status=1, label="a claim that first fails at order 1,000"),
    ]


def sections(folder: Path) -> dict[str, list[Job]]:
    """The jobs by topic."""
    top = "17 24 1 8 15; * * * * *; * * 13 * *; * * * * *; * * * * *"
    million = f"enumerate --order 5 --limit {{}} --out {folder}/squares.csv"
    large = folder / "large.csv"
    sheet = "puzzle --level 1..3 --limit 100 --seed 1"
    determinants = " + ".join(f"det(a + {k}*transpose(a))" for k in range(1, 41))
    return {
        "proofs": [
            Job("--help"),
            Job("prove", ("import_sympy",)),
            Job("solve '15 * 35; 50 * ?; 25 * *'"),
            Job("basis --order 30 --json", ("sympy basis 30",)),
        ],
        "jumps": [
            Job("jumps count --order 5 --dim 3", ("walk 5 3", "moebius 5 3")),
            Job("jumps count --order 1009 --dim 3", ("moebius 1009 3",)),
            Job("jumps count --order 11 --dim 5", ("moebius 11 5",), cold=True),
            Job("jumps count --order 3 --dim 8", ("moebius 3 8",)),
            Job("jumps count --order 7 --dim 6", ("moebius 7 6",)),
            Job("jumps count --order 3 --dim 9"),
            Job("jumps count --order 3 --dim 10"),
            Job("jumps count --order 5 --dim 7"),
            Job("jumps list --order 10^9+1 --dim 50 --limit 1"),
            Job("jumps list --order 3 --dim 100 --limit 1"),
            Job("jumps list --order 5 --dim 3 --json"),
            Job("jumps list --order 5 --dim 8 --reach 1 --limit 1", ("first_short 5 8 1",)),
            Job("jumps list --order 7 --dim 9 --reach 1 --limit 1", ("first_short 7 9 1",)),
            Job("jumps list --order 15 --dim 12 --reach 1 --classes --limit 100"),
            Job("jumps list --order any --dim 3 --reach 1 --json", ("whole_box 3 1",)),
            Job("jumps list --order odd --dim 4 --reach 1 --json", ("whole_box 4 1",)),
            Job("jumps list --order odd --dim 10 --reach 1 --classes --limit 100"),
            Job("jumps check --order any --recipe universal --dim 10", ("import_sympy",)),
            *(
                Job(
                    f"jumps check --order any --moves '{seeded_moves(10, 3)}' --kind {kind}",
                    label=f"`jumps check --order any --kind {kind}`, ten seeded moves of reach 3",
                )
                for kind in ("magic", "pandiagonal", "nasik")
            ),
        ],
        "enumerate": [
            Job("enumerate --order 4", ("classroom 4", "CP-SAT count 4"), cold=True),
            Job("enumerate --order 5 --count", cold=True),
            Job("enumerate --order 5 --count --kind associative"),
            Job("enumerate --order 5 --count --kind pandiagonal"),
            Job(
                f"solve '{top}' --normal --count",
                ("CP-SAT count 5 17 24 1 8 15 0 0 0 0 0 0 0 13",),
                label="count the completions of 17 24 1 8 15 with centre 13",
            ),
            Job(million.format(10**6), label="first million squares of order 5 to a CSV file"),
        ],
        "claims": [
            Job("claim 'row(1) + row(2) = 2column(12)' --order 12", ("z3 rows 12",)),
            Job("claim 'corners = S' --order 12", ("z3 corners 12",), status=1),
            Job("claim 'magic(a^3)' --order 5 --kind pandiagonal"),
            Job("claim 'magic(inverse(a)) or det(a^3) > 0' --order 4 --over normal", status=1),
            Job("claim 'sum(a.^2) >= S^2' --order 6", ("z3 squares 6",)),
            Job("claim 'bimagic implies not distinct'", ("z3 bimagic",)),
            Job("discover --patterns --order 5"),
        ],
        "orders": every_order(),
        "questions": [
            Job("enumerate --order 5 --count --where 'a33 = 1'", ("backtracking 5 3 3 1",), cold=True),
            Job("enumerate --order 5 --count --where 'a12 = 1' --where 'a55 = 20'"),
            Job("enumerate --order 5 --count --where 'a11 + a23 = 26'"),
            Job("enumerate --order 4 --dim 3 --limit 1"),
            Job("find --order 4 --dim 3 --normal", ("CP-SAT first 4 3",)),
            Job("claim 'all(count(odd(a[i,j]) for j) = 2 for i)' --order 4 --normal"),
            Job(
                f"claim '{determinants} < 10^15' --order 4 --normal",
                label="a claim with 40 determinants over the 7,040 squares",
            ),
            Job("find --numbers primes:200 --minimize S", ("CP-SAT least_primes 200",)),
            Job("enumerate --order 4 --count --tally 'rank(a)'"),
            Job("find --normal --order 4 --maximize 'det(a)'", ("CP-SAT greatest_determinant 4",)),
            Job(
                f"find --normal --order 4 --maximize '{determinants}'",
                label="the greatest sum of 40 determinants over the 7,040 squares",
            ),
            Job("claim 'sum(a) divides det(a)' --integers", ("z3 determinant",)),
            Job("claim 'S >= 34' --order 4 --integers --positive --distinct", ("z3 least_sum 4 34",)),
            Job("claim 'count(x < centre for x in a) = 4' --distinct", ("z3 median",)),
            Job("claim 'magic(a*b*c)'", ("z3 three_factors",)),
            Job("claim 'S >= 18' --integers --positive --distinct", ("z3 least_sum 3 18",), status=1),
        ],
        "puzzles": [
            Job("solve '? * *; * * *; * * 17' --numbers primes:1223"),
            Job("solve '? * * *; * 5 * *; * * * *; * * * *' --numbers 1..200"),
            Job("solve '* 12 * *; 40 * * ?; * * * *; 23 * * *' --numbers 1..50"),
            Job(
                f"solve '{two_clues(7)}' --normal",
                ("CP-SAT two_clues 7",),
                label="a normal 7x7 from two clues",
                cold=True,
            ),
            Job(f"solve '{two_clues(10)}' --normal", ("CP-SAT two_clues 10",), label="a normal 10x10 from two clues"),
            Job(f"solve {half_blank(30, folder)} --json", label="a linear 30x30, half blank, with steps"),
            Job("puzzle --level 4 --limit 100 --seed 1"),
            Job(f"{sheet} --out {folder}/sheet.pdf", label="100 puzzles of levels 1 to 3 and their key, as PDF"),
            Job(f"{sheet} --terms --complete --out {folder}/sheet.pdf", label="the same with `--terms --complete`"),
            Job("check '(x+y+z)^20'"),
        ],
        "sums": line_sums(),
        "lists": lists(folder),
        "tenfold": [
            Job(million.format(10**7), label="ten million squares of order 5 to a CSV file"),
            Job("jumps list --order 7 --dim 3 --json --limit 1900000"),
            Job(f"solve {half_blank(95, folder)} --json", label="a linear 95x95, half blank"),
            Job("basis --order 95"),
            Job(
                f"check {large}",
                label="`check` on order 1,000",
                setup=f"build --order 1000 --out {large}",
            ),
            Job("puzzle --level 4 --limit 1000 --seed 1"),
        ],
        "timeouts": [
            Job("claim 'corners = S' --order 9 --dim 3 --kind nasik --timeout 1", status=3),
            Job("claim 'semimagic(a^64)' --order 100 --timeout 3", status=3),
            Job("enumerate --order 20 --timeout 1", status=3, cold=True),
            Job("enumerate --order 6 --count --force --timeout 1", status=3, cold=True),
            Job("enumerate --order 6 --formula --nonnegative --force --timeout 1", status=3),
            Job("jumps count --order 3 --dim 12 --force --timeout 1", status=3, cold=True),
            Job(f"solve '{two_clues(30)}' --normal --timeout 1", status=3, label="a normal 30x30, `--timeout 1`"),
        ],
        "refusals": [
            Job(line, status=2)
            for line in (
                "build --order 100000 --dim 9",
                "basis --order 5000",
                "jumps list --dim 1000000",
                "enumerate --numbers 1..1000000000000",
                "enumerate --order 6 --count",
                "enumerate --order 6 --formula --nonnegative",
                "jumps count --order 3 --dim 14",
                "solve '9^9^9^9 *; * *'",
            )
        ],
    }


def baseline(line: str) -> str:
    """Measure a plain way of doing a job, or another tool's."""
    name = line.split()[0]
    script = Path(__file__).with_name("peers.py" if name in TOOLS else "baselines.py")
    run = run_once([sys.executable, str(script), *line.split()], CAP)
    if run.seconds is None:
        return f"{name} over {CAP} s"
    outcomes = {0: f"{run.seconds:.1f} s", OUT_OF_MEMORY: "out of memory", GAVE_UP: "gave up"}
    if run.status not in outcomes:
        raise RuntimeError(f"the baseline {line} failed")
    return f"{name} {outcomes[run.status]}"


def row(job: Job) -> str:
    """Measure one job and what stands beside it."""
    if job.setup:
        subprocess.run(command(job.setup), check=True)
    run, beside = warm(job.line, job.status), [baseline(line) for line in job.baselines]
    if job.cold:
        beside.append(f"cold start {cold(job.line).seconds:.1f} s")
    label = job.label or f"`{job.line}`"
    return f"| {label} | {run.seconds:.1f} | {run.megabytes:.0f} | {'; '.join(beside)} |"


def main() -> None:
    """Run the sections that are named, or all."""
    parser = argparse.ArgumentParser(description="Measure speed and memory, and print Markdown.")
    parser.add_argument("sections", nargs="*", metavar="SECTION", help="run these sections alone")
    parser.add_argument("--only", action="append", metavar="TEXT", help="run the rows whose work contains such a text")
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        tables = sections(Path(folder))
        known = [*tables, *IN_PROCESS]
        if unknown := set(chosen.sections) - set(known):
            parser.error(f"there is no section {min(unknown)}; choose from {', '.join(known)}")
        names = chosen.sections or (tables if chosen.only else known)
        for name, jobs in tables.items():
            rows = [job for job in jobs if any(text in job.line or text in job.label for text in chosen.only or [""])]
            if name in names and rows:
                print(f"\n## {name.capitalize()}\n")
                print("| Work | Seconds | MB | Beside it |\n|:--|--:|--:|:--|")
                for job in rows:
                    print(row(job), flush=True)
    for name, module in IN_PROCESS.items():  # last, because a child's peak memory starts from its parent's
        if name in names:
            print(f"\n## {name.capitalize()}\n")
            import_module(module).report()


if __name__ == "__main__":
    main()
