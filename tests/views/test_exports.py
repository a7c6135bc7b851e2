import re
import shlex
import shutil
import subprocess

import pytest
from lean_runs import lean_accepts, needs_lean
from markdown_it import MarkdownIt
from oracles import ROOT, SYMMETRY
from scraps import scraps

import magic_algebra as ma
from magic_algebra.core.facts import written
from magic_algebra.core.reasons import Figure
from magic_algebra.views.bodies import csv_lines
from magic_algebra.views.documents import Figures, Heading, Paragraph, Steps, Table
from magic_algebra.views.latex import latex
from magic_algebra.views.markdown import markdown
from magic_algebra.views.terminal import Screen

NASTY = r"[bold]x[/] \input{x} $a_b$ #1 & 50% <b>hi</b> [link](x) *a* `b` | ~ ^^M"
DOCUMENT = [Heading(NASTY), Paragraph(NASTY), Steps([written(NASTY)]), Table(["a"], [[NASTY]], (0,))]


def test_text_stays_text():
    assert sum(NASTY in line.plain for line in Screen(100).lines(DOCUMENT)) == 4
    html = MarkdownIt("commonmark").enable("table").render(markdown(DOCUMENT))
    assert not re.search("<(b|a|em|code)[ >]", html) and html.count(r"\input{x} $a_b$") == 4
    assert r"\input" not in latex(DOCUMENT) and "^^" not in latex(DOCUMENT)
    assert "".join(csv_lines(ma.read_body("-x -1; 1 2"))) == "(-x),-1\n1,2\n"


@pytest.mark.parametrize(
    "line, name, start",
    [
        ("build --order 5", "a.png", b"\x89PNG"),
        ("build --dim 3", "a.svg", b"<?xml"),
        ("check 'x x; x x'", "a.pdf", b"%PDF"),
        ("build --order 99", "a.png", b"\x89PNG"),
    ],
)
def test_pictures(cli, tmp_path, line, name, start):
    pytest.importorskip("matplotlib")
    cli(*shlex.split(line), "--plot", tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)


LETTERS = "".join(chr(code) for code in [*range(0xC0, 0x180), *range(0x391, 0x3CA)] if chr(code).isalpha())


def test_latex_keeps_accented_letters():
    text = latex([Paragraph("Größe é Δ"), Figures([Figure.of(ma.read_body("ä ä; ä ä"))])])
    assert "Größe é $\\Delta $" in text and "U+" not in text
    assert ma.read_body(text) == ma.read_body("ä ä; ä ä")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
@pytest.mark.parametrize(
    "line",
    [
        "prove",
        f"claim '{SYMMETRY}'",
        "claim 'centre = S/n' --order 3..6",
        "claim --list",
        "puzzle --limit 4",
        "puzzle --order 12",
        "puzzle --limit 7 --terms --complete",
        "puzzle --limit 7 --numbers 1/12..2:1/12",
        "solve 'α 1/2 x_1^2; * ? *; * ä *'",
        "solve '1 * * * *; * * * * *; * * * * *; * * * * *; * * * * ?'",
        "jumps count",
        "jumps count --order 10^9+7 --dim 3",
        "jumps check --recipe universal --order 7 --dim 30",
        "build --order 20",
        "build --order 32",
        "build --order 150",
        "basis --order 5",
        "basis --order 8 --full",
        "check '10^300 1; 1 (x+y+z)^9'",
        "",
    ],
)
def test_latex_compiles_and_stays_on_the_page(cli, tmp_path, line):
    own = latex([*DOCUMENT, Paragraph(" ".join(LETTERS)), *map(Paragraph, scraps(seed=0, count=1000))])
    text = cli(*shlex.split(line), "--format", "latex", status=None).out if line else own
    (tmp_path / "a.tex").write_text(text, encoding="utf-8")
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "-interaction=batchmode", "a.tex"], cwd=tmp_path, capture_output=True
    )
    log = (tmp_path / "a.log").read_text(errors="replace")
    assert done.returncode == 0 and not re.findall("Overfull.*", log), log[-1500:]


@pytest.mark.slow
@needs_lean
@pytest.mark.parametrize("path", sorted((ROOT / "proofs").glob("*.lean")), ids=lambda path: path.name)
def test_lean_accepts_the_proof_book(tmp_path, path):
    assert lean_accepts(path.read_text(encoding="utf-8"), tmp_path)


@pytest.mark.slow
@needs_lean
@pytest.mark.parametrize(
    "line",
    [
        "'corners = S' --order 3..4",
        "'a11/2 + a33/2 = S/3' --kind associative",
        "'a22 = 5' --over normal",
        "'a11 > a22 implies a33 < a22'",
        "'pandiagonal implies most-perfect' --order 4",
        "'magic(a^3)'",
        "'magic(inverse(a))'",
        "'a22 = 0 implies det(a) = 0'",
        "'P = R implies a = transpose(a) or magic(a^5)'",
        "'P >= 0 implies 1/P > 0'",
        "'magic(a^2)'",
        "'S = 3M' --integers --positive",
        "'P = 5' --positive --sum 15",
        "'a11 != 0 or 1/a11 = a11'",
        "'not (a11 = 0 and 1/a11 = 1)'",
        "'centre = S/n' --kind associative --order 3..5",
    ],
)
def test_lean_accepts_exported_claims(cli, tmp_path, line):
    assert lean_accepts(cli("claim", *shlex.split(line), "--format", "lean", status=None).out, tmp_path)


@pytest.mark.slow
@needs_lean
def test_lean_rejects_what_is_false_or_unproved(cli, tmp_path):
    text = cli("claim", "3a22 = S", "--format", "lean").out
    assert lean_accepts(text, tmp_path)
    assert not lean_accepts(text.replace("((3 : Rat) * a2_2)", "((4 : Rat) * a2_2)"), tmp_path)
    assert not lean_accepts("theorem t : 1 = 2 := by sorry\n#print axioms t\n", tmp_path)
    assert not lean_accepts("axiom bad : 1 = 2\ntheorem t : 1 = 2 := bad\n#print axioms t\n", tmp_path)


@pytest.mark.parametrize(
    "line",
    [
        "jump-back",
        "'a11 != 1' --over normal",
        "'a11^2 >= 0'",
        "'3 divides S' --integers",
        "'P > 0 implies P >= 1' --integers",
        "'S >= 0' --nonnegative",
        "'M = 5' --sum 15",
        "'S = 0' --modulus 3",
        "'S = 0' --modulus 5",
        "'magic(a + b)'",
        "'x*P = 0'",
        "'eigenvalue(S, a)'",
        "'max(a) >= P'",
        "'rank(a) = 3'",
        "'count(P > 0) = 1'",
    ],
)
def test_what_lean_cannot_check_is_not_exported(cli, line):
    assert "Lean" in cli("claim", *shlex.split(line), "--format", "lean", status=2).err
