"""The docs say what the product does: their examples run, and their tables match the code."""

import doctest
import inspect
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from oracles import ROOT
from pypdf import PdfReader

import magic_algebra as ma
from magic_algebra.constructions.methods import METHODS
from magic_algebra.core import limits
from magic_algebra.core.kinds import KINDS

PAGES = {page.name: page.read_text("utf-8") for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}


def blocks(language):
    pattern = re.compile(rf"(?ms)^```{language}\n(.*?)^```")
    return [
        pytest.param(block, id=f"{name}-{number}")
        for name, text in PAGES.items()
        for number, block in enumerate(pattern.findall(text), 1)
    ]


def table(page, heading):
    """The rows of the first table from a heading on."""
    lines = re.search(r"(?m)(^\|.*\n)+", PAGES[page][PAGES[page].index(heading) :])[0].splitlines()
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines[2:]]


def check_examples(block, output_of):
    """Each command of a block must print what stands under it. ``cat`` shows a file that the later ones read."""
    for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block):
        program, *arguments = shlex.split(command)
        if program == "cat":
            Path(*arguments).write_text(shown, "utf-8")
            continue
        printed = output_of(command)
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), f"{command}\n{printed}"
    assert all(PdfReader(handout).pages[0].extract_text() for handout in Path().glob("*.pdf"))


@pytest.mark.parametrize("block", blocks("console"))
def test_terminal_examples(cli, tmp_path, monkeypatch, block):
    def in_process(command):
        done = cli(*shlex.split(command)[1:], status=None)
        return done.err if done.status == 2 else done.out

    monkeypatch.chdir(tmp_path)
    check_examples(block, in_process)


def in_a_shell(command):
    """As a user runs it who has activated the environment."""
    environment = {name: value for name, value in os.environ.items() if name != "COLUMNS"}
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{environment['PATH']}"
    done = subprocess.run(command, shell=True, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode in (0, 1, 2, 3), done.stderr
    return done.stderr if done.returncode == 2 else done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("block", blocks("console"))
def test_terminal_examples_in_fresh_processes(tmp_path, monkeypatch, block):
    monkeypatch.chdir(tmp_path)
    check_examples(block, in_a_shell)


@pytest.mark.slow
def test_the_script_for_the_explorer():
    (script,) = re.findall(r"(?ms)^```sh\n(.*?)^```", PAGES["explorer.md"])
    printed = in_a_shell(script)
    assert "of order 4.\n\nProved." in printed and "Dudeney group" in printed


@pytest.mark.parametrize("block", blocks("pycon"))
def test_python_examples(block):
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(block, {}, "example", None, 0))
    assert result.attempted and not result.failed


@pytest.mark.parametrize("name", PAGES)
def test_links(name):
    for target, anchor in re.findall(r"\]\(([\w./-]+)#?([\w-]*)\)", PAGES[name]):
        path = ROOT / ("" if name == "README.md" else "docs") / target
        assert path.is_file()
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in path.read_text("utf-8").lower()
    assert name == "README.md" or f"(docs/{name})" in PAGES["README.md"]


def test_the_table_of_limits():
    stated = [limit for limit in vars(limits).values() if isinstance(limit, limits.Limit)]
    assert table("limits.md", "# Limits") == [[limit.what, f"{limit.most:,}"] for limit in stated]


def test_every_kind_and_method_is_described():
    assert [name for name in KINDS if f"| `{name}`" not in PAGES["input.md"]] == []
    assert [name for name in METHODS if f"`{name}`" not in PAGES["building.md"]] == []


@pytest.mark.slow
def test_the_table_of_jump_counts():
    for n, d, combinations, bodies, _ in table("jumps.md", "## Count them"):
        census = ma.count_jumps(int(n), int(d))
        assert [f"{census.combinations:,}", f"{census.bodies:,}"] == [
            combinations,
            bodies.replace("the same", combinations),
        ]


def test_the_public_api_is_the_one_on_its_page():
    """The page is a promise: names, arguments and members may be added to it, and never taken away."""
    calls = [row[0].strip("`") for row in table("api.md", "## Functions")]
    for call in calls:
        signature = inspect.signature(getattr(ma, name := call.partition("(")[0]))
        bare = [parameter.replace(annotation=parameter.empty) for parameter in signature.parameters.values()]
        assert call == f"{name}{inspect.Signature(bare)}"
    classes = [row for heading in ("## Values", "## Results") for row in table("api.md", heading)]
    for name, *_, members in classes:
        kind = getattr(ma, name.strip("`"))
        assert set(re.findall(r"\w+", members)) <= {*dir(kind), *kind.__annotations__}, name
    names = [call.partition("(")[0] for call in calls] + [row[0] for row in classes + table("api.md", "## Errors")]
    assert sorted(name.strip("`") for name in names) == ma.__all__


JSON_EXAMPLES = {
    "prove": ["lemma-1"],
    "basis": ["--express @loshu"],
    "solve": ["'? * *; * * 47; * 63 *'"],
    "claim": ["'corners = S'", "'corners = S' --order 3..4", "'a11 = x*b11' --integers"],
    "find": ["--normal --maximize a11"],
    "discover": ["--size 3"],
    "verify": [shlex.quote(str(ROOT / "tests/stored/certificate-1.json"))],
    "jumps check": ["--recipe siamese --start 1,2"],
    "jumps list": ["--limit 1", "--order odd --reach 1 --limit 1"],
    "jumps count": ["--order 3", "--formula"],
    "jumps locate": ["--recipe siamese --value 5"],
    "enumerate": ["--limit 1", "--count --tally a11"],
    "build": ["", "--order 2"],
    "check": ["'8 1 6; 3 5 7; 4 2 9'", "@loshu --each", "@loshu --summary"],
    "puzzle": ["--seed 1"],
}


@pytest.mark.parametrize("command, keys", table("output.md", "## JSON"))
def test_the_promised_json_keys(cli, command, keys):
    command = command.strip("`")
    runs = [cli(*shlex.split(f"{command} {rest} --json"), status=None) for rest in JSON_EXAMPLES[command]]
    assert [run.err for run in runs if not run.out] == []
    printed = re.findall(r'"(\w+)":', "".join(run.out for run in runs))
    assert set(re.findall(r"`(\w+)`", keys)) - {*printed, "solve"} == set()
