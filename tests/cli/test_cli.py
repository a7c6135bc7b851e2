import os
import re
import resource
import shlex
import subprocess
import sys

import pexpect
import pytest
from oracles import COMMAND, SYMMETRY, shell

import magic_algebra
from magic_algebra.cli.commands import COMMANDS as TABLE
from magic_algebra.cli.commands import TOUR, command_line
from magic_algebra.cli.explore import explore

COMMANDS = [
    "prove",
    "basis",
    "solve",
    "claim",
    "find",
    "discover",
    "verify",
    "enumerate",
    "build",
    "check",
    "puzzle",
    "play",
    "explore",
    "jumps",
]
COMMANDS += [f"jumps {name}" for name in ("check", "list", "count", "locate")]
USES = {
    "prove lemma-3": (0, "theorems"),
    "basis --order 4": (0, "dimension basis general"),
    "basis --express @loshu": (0, "coefficients"),
    "basis --express @parker": (1, "reason"),
    "solve '-7 * *; * ? *; * * 1'": (0, "status solutions free example sum asked count steps reason"),
    "solve '* * 5; * 8 *; * * 9' --sum 18": (1, "reason clash"),
    f"claim '{SYMMETRY}'": (1, "verdict read_as domain assumptions evidence certificates counterexample rows"),
    f"claim '{SYMMETRY}' --order 4": (3, "verdict"),
    "claim '-a11 = a33 - 2M'": (0, "certificates format_version"),
    "claim --list": (0, "claims"),
    "discover --patterns --order 4 --certificates": (0, "relations count classes"),
    "jumps check --moves '-1,1; 1,0' --start 1,2 --steps": (
        0,
        "fills valid moves reason start_count starts magic cells",
    ),
    "jumps check --moves '-1,1; 1,0' --start 1,1": (1, "magic"),
    "jumps check --moves '1,1; 2,2' --order 5": (1, "fills"),
    "jumps count --dim 3": (0, "rows"),
    "jumps count --formula": (0, "formula evidence"),
    "jumps locate --recipe siamese --order 10^9+1 --value 7": (0, "value cell"),
    "enumerate --count": (0, "count classes complete"),
    "build --order 4 --dim 3 --explain": (0, "cells method"),
    "build --order 2": (1, "reason"),
    "build --order 6 --dim 3 --kind associative": (3, "reason"),
    "check @parker --matrix": (1, "sum properties failing canonical recipe rank determinant"),
    "puzzle --level 3 --limit 2": (0, "puzzles"),
}


@pytest.mark.slow
@pytest.mark.parametrize("line", USES)
def test_exit_codes_keys_and_formats(cli, line):
    status, keys = USES[line]
    assert set(keys.split()) <= cli(*shlex.split(line), "--json", status=status).json.keys()
    text = cli(*shlex.split(line), status=status).out
    assert "\x1b" not in text and max(map(len, text.splitlines())) <= 80
    assert cli(*shlex.split(line), "--format", "markdown", status=status).out.strip()
    assert cli(*shlex.split(line), "--format", "latex", status=status).out.endswith("\\end{document}\n")


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_every_help_has_an_example(cli, command):
    assert f"magic-algebra {command}" in cli(*command.split(), "--help").out.partition("Example")[2]


@pytest.mark.parametrize("command", [name for name in COMMANDS if name != "jumps"])
def test_help_shows_each_flag_once_under_a_heading(cli, command):
    parsed = command_line({**TABLE, "explore": explore})
    for name in command.split():
        parsed = parsed.commands[name]
    shown = cli(*command.split(), "--help").out
    flags = [option.opts[0] for option in parsed.params if option.opts[0].startswith("--")]
    assert sorted(re.findall(r"(?m)^  (--[\w-]+)", shown.partition("Example")[2])) == sorted(flags)
    assert max(map(len, shown.splitlines())) <= 80 and not re.search(r"<str>|x>=|None", shown)
    assert "-h, --help" in shown
    assert "--json" not in flags or "\n\nOutput:\n" in shown


def test_the_tour_runs(cli):
    assert cli().out == TOUR and max(map(len, TOUR.splitlines())) <= 80
    for line in TOUR.splitlines()[2:-4]:  # the game and the explorer would wait for input
        assert cli(*shlex.split(line.partition("magic-algebra")[2]), status=None).status in (0, 1)


def test_lists(cli):
    assert len(cli("jumps", "list", "--dim", 3, "--json").lines) == 192
    assert (
        cli("jumps", "list", "--order", 4, "--json").out == ""
        and "even order" in cli("jumps", "list", "--order", 4).out
    )
    assert (
        cli("jumps", "list", "--first-move", "-1,1", "--limit", 1, "--format", "csv")
        .out.splitlines()[1]
        .startswith('"(-1,1) ')
    )
    assert (
        cli("enumerate", "--numbers", "0.1..0.9:0.1", "--classes", "--format", "csv").out
        == "0.2,0.7,0.6,0.9,0.5,0.1,0.4,0.3,0.8\n"
    )
    assert len(cli("enumerate", "--order", 4, "--limit", 13, "--json").lines) == 13
    assert "partial" in cli("jumps", "list", "--order", 5, "--dim", 6, "--timeout", 0, status=3).err


@pytest.mark.parametrize(
    "line, words",
    [
        ("solve @loshu --jsno", "--json"),
        ("prove lemma-9", "Did you mean"),
        ("basis --order 0", "from 1 up"),
        ("basis --kind pandigonal", "pandiagonal"),
        ("basis --format csv", "markdown"),
        ("jumps check --moves '1,1; 1'", "vector 2"),
        ("jumps check --moves '1,1,1; 1,0,0'", "d vectors"),
        ("jumps check --recipe siamese --start 4,1", "no cell"),
        ("check '8 1 6; 3 * 7; 4 9 2'", "solve"),
        ("check @durer --order 3", "does not fit"),
        ("build --plot a.gif", "PNG"),
        ("verify nothing.json", "no such file"),
        ("play --level 9", "levels"),
    ],
)
def test_bad_input(cli, line, words):
    done = cli(*shlex.split(line), status=2)
    assert words in done.words and not done.out


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "build --order 100000 --dim 9",
        "basis --order 5000",
        "basis --order 100 --json",
        "jumps list --dim 1000000",
        "jumps count --order 3..1000000000",
        "jumps count --order 10^18-11 --dim 100",
        "enumerate --numbers 1..1000000000000",
        "enumerate --order 6 --count",
        "claim 'a11 = 1' --order 3..9999",
        "discover --size 12 --order 9",
        "puzzle --limit 10000000",
    ],
)
def test_past_a_limit_is_refused_under_caps(line):
    def caps():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 31, 1 << 31))
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    done = shell(*shlex.split(line), preexec_fn=caps, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"})
    assert done.returncode == 2 and ("limit" in done.stderr or "reach" in done.stderr)


@pytest.mark.parametrize("form", ["text", "csv", "markdown", "latex", "json"])
@pytest.mark.parametrize("n, d", [(3, 2), (4, 3), (3, 4), (30, 2), (41, 2), (12, 3)])
def test_check_reads_what_build_writes(cli, tmp_path, form, n, d):
    cli("build", "--order", n, "--dim", d, "--format", form, "--out", tmp_path / "body")
    assert magic_algebra.read_body(tmp_path / "body") == magic_algebra.build(n, d).body


def test_standard_input_and_an_ascii_terminal():
    done = shell(
        "solve", "-", input="α 1 6\n* ? *\n4 * *\n", env=os.environ | {"PYTHONIOENCODING": "ascii"}, encoding="utf-8"
    )
    assert done.returncode == 0 and done.stdout.isascii() and "+--" in done.stdout


@pytest.mark.parametrize("environment, coloured", [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_on_a_terminal(environment, coloured):
    shown = pexpect.run(shlex.join([*COMMAND, "check", "@parker"]), env={"TERM": "xterm"} | environment).decode()
    assert ("\x1b[" in shown) == coloured and "[1369]" in shown


@pytest.mark.slow
@pytest.mark.parametrize(
    "line, unwanted",
    [
        ("--help", "sympy numpy rich"),
        ("prove", "numba ortools"),
        ("basis", "numba ortools"),
        ("enumerate --order 5 --count", "sympy ortools"),
        ("solve @loshu", "numba ortools"),
    ],
)
def test_libraries_load_on_first_use(line, unwanted):
    script = f"import sys; from magic_algebra.cli.main import run; run({line.split()}); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.splitlines()[-1]
    assert "typer" in loaded.split() and not set(unwanted.split()) & set(loaded.split())


def test_our_own_fault_is_never_a_no(cli, monkeypatch):
    monkeypatch.delenv("MAGIC_ALGEBRA_DEBUG")
    monkeypatch.setattr("magic_algebra.constructions.constructing.is_normal", lambda _: False)
    assert "fault in magic-algebra" in cli("build", status=70).err
