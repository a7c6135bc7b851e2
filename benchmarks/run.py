"""Measure the speed targets, on an idle machine: ``python benchmarks/run.py [SECTION...]`` prints Markdown."""

import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from typing import NamedTuple

from timing import OUT_OF_MEMORY, cold, command, run_once, warm

CAP = 10


class Job(NamedTuple):
    """A command, its target in seconds, and the baselines to run beside it."""

    line: str
    target: float | None = None
    baselines: tuple[str, ...] = ()
    status: int = 0
    label: str = ""
    cold: bool = False


def two_clues(n: int) -> str:
    """A grid with 1 and 2 in opposite corners."""
    cells = ["1", *"*" * (n * n - 2), "2"]
    return "; ".join(" ".join(cells[i : i + n]) for i in range(0, n * n, n))


def half_blank(n: int, folder: Path) -> Path:
    """A file with half the cells of a magic square."""
    rows = subprocess.run(command(f"build --order {n} --format csv"), capture_output=True, text=True, check=True).stdout
    random = Random(0)
    lines = (",".join(x if random.random() < 0.5 else "*" for x in row.split(",")) for row in rows.split())
    (path := folder / f"half{n}.csv").write_text("\n".join(lines))
    return path


def sections(folder: Path) -> dict[str, list[Job]]:
    """The jobs by topic."""
    top = "17 24 1 8 15; * * * * *; * * 13 * *; * * * * *; * * * * *"
    million = f"enumerate --order 5 --limit {{}} --out {folder}/squares.csv"
    return {
        "proofs": [
            Job("--help", 0.4),
            Job("prove", 3, ("import_sympy",)),
            Job("solve '15 * 35; 50 * ?; 25 * *'", 1.5),
            Job("basis --order 30 --json", 3, ("nullspace 30",)),
        ],
        "jumps": [
            Job("jumps count --order 5 --dim 3", 2, ("walk 5 3", "moebius 5 3")),
            Job("jumps count --order 1009 --dim 3", 3, ("moebius 1009 3",)),
            Job("jumps count --order 11 --dim 5", 3, ("moebius 11 5",), cold=True),
            Job("jumps count --order 3 --dim 8", 10, ("moebius 3 8",)),
            Job("jumps count --order 7 --dim 6", 10, ("moebius 7 6",)),
            Job("jumps count --order 3 --dim 9"),
            Job("jumps count --order 3 --dim 10"),
            Job("jumps count --order 5 --dim 7"),
            Job("jumps list --order 10^9+1 --dim 50 --limit 1", 2),
            Job("jumps list --order 3 --dim 100 --limit 1", 2),
            Job("jumps list --order 5 --dim 3 --json", 5),
        ],
        "enumerate": [
            Job("enumerate --order 4", 2, ("classroom 4", "cpsat 4"), cold=True),
            Job("enumerate --order 5 --count", 6, cold=True),
            Job("enumerate --order 5 --count --kind associative", 5),
            Job("enumerate --order 5 --count --kind pandiagonal", 5),
            Job(
                f"solve '{top}' --normal --count",
                2.5,
                ("cpsat 5 17 24 1 8 15 0 0 0 0 0 0 0 13",),
                label="count the completions of 17 24 1 8 15 with centre 13",
            ),
            Job(million.format(10**6), 10, label="first million squares of order 5 to a CSV file"),
        ],
        "claims": [
            Job("claim 'row(1) + row(2) = 2column(12)' --order 12", 2),
            Job("claim 'corners = S' --order 12", 2, status=1),
            Job("claim 'magic(a^3)' --order 5 --kind pandiagonal", 5),
            Job("claim 'magic(inverse(a)) or det(a^3) > 0' --order 4 --over normal", 5, status=1),
            Job("claim 'sum(a.^2) >= S^2' --order 6"),
            Job("claim 'bimagic implies not distinct'"),
            Job("discover --patterns --order 5", 5),
        ],
        "puzzles": [
            Job("solve '? * *; * * *; * * 17' --numbers primes:1223", 2.5),
            Job("solve '? * * *; * 5 * *; * * * *; * * * *' --numbers 1..200", 2.5),
            Job("solve '* 12 * *; 40 * * ?; * * * *; 23 * * *' --numbers 1..50", 2.5),
            Job(f"solve '{two_clues(7)}' --normal", 5, label="a normal 7x7 from two clues", cold=True),
            Job(f"solve '{two_clues(10)}' --normal", 15, label="a normal 10x10 from two clues"),
            Job(f"solve {half_blank(30, folder)} --json", 3, label="a linear 30x30, half blank, with steps"),
            Job("puzzle --level 4 --limit 100 --seed 1", 5),
            Job("check '(x+y+z)^20'", 3),
        ],
        "tenfold": [
            Job(million.format(10**7), label="ten million squares of order 5 to a CSV file"),
            Job("jumps list --order 7 --dim 3 --json --limit 1900000"),
            Job(f"solve {half_blank(95, folder)} --json", label="a linear 95x95, half blank"),
            Job("basis --order 95"),
            Job("puzzle --level 4 --limit 1000 --seed 1"),
        ],
        "timeouts": [
            Job("claim 'corners = S' --order 9 --dim 3 --kind nasik --timeout 1", 3, status=3),
            Job("claim 'magic(a^64)' --order 100 --timeout 3", 5, status=3),
            Job("claim 'nasik implies n >= 2^d' --over jumps --dim 3 --timeout 15", 17, status=3),
            Job("enumerate --order 20 --timeout 1", 3, status=3, cold=True),
            Job("enumerate --order 6 --count --force --timeout 1", 3, status=3, cold=True),
            Job("jumps count --order 3 --dim 12 --force --timeout 1", 3, status=3, cold=True),
            Job(f"solve '{two_clues(30)}' --normal --timeout 1", 3, status=3, label="a normal 30x30, `--timeout 1`"),
        ],
        "refusals": [
            Job(line, 1, status=2)
            for line in (
                "build --order 100000 --dim 9",
                "basis --order 5000",
                "jumps list --dim 1000000",
                "enumerate --numbers 1..1000000000000",
                "enumerate --order 6 --count",
                "jumps count --order 3 --dim 14",
                "solve '9^9^9^9 *; * *'",
            )
        ],
    }


def baseline(line: str) -> str:
    """Measure one plain way of doing a job."""
    run = run_once([sys.executable, str(Path(__file__).with_name("baselines.py")), *line.split()], CAP)
    if run.seconds is not None and run.status not in (0, OUT_OF_MEMORY):
        raise RuntimeError(f"the baseline {line} failed")
    name = line.split()[0]
    if run.seconds is None:
        return f"{name} over {CAP} s"
    return f"{name} out of memory" if run.status else f"{name} {run.seconds:.1f} s"


def row(job: Job) -> str:
    """Measure one job and what stands beside it."""
    run, beside = warm(job.line, job.status), [baseline(line) for line in job.baselines]
    if job.cold:
        beside.append(f"cold start {cold(job.line).seconds:.1f} s")
    target = "" if job.target is None else f"{job.target:g}"
    if job.target is not None and (run.seconds or 0) > job.target:
        target += " (missed)"
    label = job.label or f"`{job.line}`"
    return f"| {label} | {run.seconds:.1f} | {target} | {run.megabytes:.0f} | {'; '.join(beside)} |"


def main() -> None:
    """Run the sections that are named, or all."""
    with tempfile.TemporaryDirectory() as folder:
        for name, jobs in sections(Path(folder)).items():
            if name in sys.argv[1:] or not sys.argv[1:]:
                print(
                    f"\n## {name.capitalize()}\n\n| Work | Seconds | Target | MB | Beside it |\n|:--|--:|--:|--:|:--|"
                )
                for job in jobs:
                    print(row(job), flush=True)
    if "build" in sys.argv[1:] or not sys.argv[1:]:
        import against_r  # last, because a child's peak memory starts from its parent's

        print("\n## Build\n")
        against_r.report()


if __name__ == "__main__":
    main()
