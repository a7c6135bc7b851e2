"""One table serves the command line, ``str`` and notebooks."""

import io
import shlex
import subprocess
import sys
from importlib import import_module

import pytest
from oracles import ROOT

import magic_algebra as ma
from magic_algebra.views.results import VIEWS, document_of

SAVED = ROOT / "tests/stored/certificate-1.json"
PUZZLE = "? * *; * * 47; * 63 *"
SAME_RESULTS = {
    "prove magic-constant": lambda: ma.prove("magic-constant")[0],
    "basis": ma.basis,
    f"solve '{PUZZLE}'": lambda: ma.solve(PUZZLE),
    "puzzle --seed 1": lambda: ma.make_puzzles(seed=1)[0],
    "claim 'a11 = a12'": lambda: ma.claim("a11 = a12"),
    "discover --size 3": lambda: ma.discover(size=3),
    f"verify {shlex.quote(str(SAVED))}": lambda: ma.verify(SAVED),
    "jumps check --recipe siamese": lambda: ma.check_jumps(*ma.named_moves("siamese")),
    "jumps count --order 3": ma.count_jumps,
    "jumps count --formula": ma.jump_formula,
    "enumerate --count": ma.count_bodies,
    "build": ma.build,
    "check @loshu": lambda: ma.check("@loshu"),
}


@pytest.mark.parametrize("line", SAME_RESULTS)
def test_a_result_prints_as_its_command_does(cli, line):
    result = SAME_RESULTS[line]()
    assert f"{result}\n" == cli(*shlex.split(line), status=None).out
    assert type(result).__name__ in repr(result)
    assert 30 < len(result._repr_markdown_()) < 5000


def test_theorems_and_puzzles_show_together(cli):
    theorems, sheet = ma.prove("theorem-1"), ma.make_puzzles(2, seed=1)
    assert isinstance(theorems, tuple) and f"{theorems}\n" == cli("prove", "theorem-1").out
    assert isinstance(sheet, list) and f"{sheet}\n" == cli("puzzle", "--limit", 2, "--seed", 1).out
    assert "## Theorem 1" in theorems._repr_markdown_() and "Puzzle 2" in sheet._repr_markdown_()


def test_every_public_result_has_its_own_text():
    page = (ROOT / "docs/api.md").read_text("utf-8").partition("## Results")[2].partition("\n## ")[0]
    names = [line.split("`")[1] for line in page.splitlines() if line.startswith("| `")]
    assert names and [name for name in names if name not in VIEWS or getattr(ma, name).__str__ is object.__str__] == []


@pytest.mark.parametrize("name", VIEWS)
def test_the_table_names_functions_that_exist(name):
    view = VIEWS[name]
    module = import_module(f"magic_algebra.views.{view.module}")
    assert {view.document, view.json} - {""} <= set(module.__all__)


def test_parts_of_results_print_by_themselves():
    certificate = ma.claim("a11 + a33 = 2a22").certificates[0]
    assert str(certificate).startswith("A certificate for") and "[x]" in str(certificate)
    assert str(next(ma.list_jumps(3))).startswith("step (")


def test_the_text_does_not_depend_on_the_terminal(monkeypatch):
    usual = str(ma.check("@parker"))
    monkeypatch.setenv("COLUMNS", "40")
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert str(ma.check("@parker")) == usual and "\x1b" not in usual


@pytest.mark.parametrize("order, dim", [(30, 2), (501, 2), (30, 3)])
def test_large_bodies_are_summarised(order, dim):
    lines = str(ma.build(order, dim)).splitlines()
    assert len(lines) < 25 and max(map(len, lines)) <= 80


def test_print_works_without_box_characters(monkeypatch):
    monkeypatch.setattr(sys, "stdout", stream := io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True))
    stream.write(str(ma.build()))
    assert b"+---+" in stream.buffer.getvalue()


def test_values_stay_on_one_line():
    assert str(ma.read_body("1 2; 3 4")) == "Body([[1, 2], [3, 4]])"
    assert str(ma.read_grid(PUZZLE)) == PUZZLE


def test_a_body_draws_itself_in_a_notebook():
    class Mine(ma.Body):
        pass

    assert "| 1 | 2 |" in Mine([[1, 2], [3, 4]])._repr_markdown_()
    assert len(ma.build(501).body._repr_markdown_()) < 5000


def test_what_is_no_result_is_refused():
    with pytest.raises(TypeError, match="int has no view"):
        document_of(5)


@pytest.mark.slow
@pytest.mark.parametrize("result", ["ma.build()", "ma.check('@loshu')", "ma.basis()", "next(ma.list_jumps())"])
def test_showing_one_result_loads_no_engine_of_another(result):
    script = (
        f"import sys, magic_algebra as ma; result = {result}; earlier = set(sys.modules); str(result);"
        "print(*set(sys.modules) - earlier)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numba", "ortools", "z3", "networkx", "magic_algebra.claims", "magic_algebra.puzzles"} & set(loaded)
