"""PDF files, read back as text and looked at as pictures."""

import io
import os
import re
import shlex
import signal
import subprocess
import time
import unicodedata
from random import Random

import numpy as np
import pexpect
import pytest
import typst as compiler
from matplotlib.image import imread
from oracles import COMMAND, SYMMETRY
from pypdf import PdfReader
from scraps import scraps

from magic_algebra.cli.output import Output
from magic_algebra.core.errors import LimitError
from magic_algebra.core.facts import written
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import Shape
from magic_algebra.views.documents import Code, Figures, Heading, Paragraph, Steps, Table
from magic_algebra.views.paper.pdf import pdf
from magic_algebra.views.paper.typst import typst

MM_AN_INCH = 25.4
MARKUP = [
    *"#$@<>\\\"'`*_~[]{}%&;:|=-+/^.,()",
    *("//", "/*", "*/", "\\u{41}", "\\n", "#pagebreak()", '#read("x")', "#x", "$x$", "<label>", "@ref", "```"),
    *("1.", "= ", "- ", "+ ", "/ ", "--", "---", "...", "-?", "https://a.b", " ", " ", " ", "\n", "\t"),
    *("pi", "sum", "dot", "none", "frac", "alpha", "Größe", "Ж", "α", "é", "x", "7"),
]


def page_texts(content):
    return [page.extract_text() for page in PdfReader(io.BytesIO(content)).pages]


def signs_of(text):
    """The text without its spaces, and with each sign as on a keyboard."""
    keys = {"−": "-", "·": "*", "⋅": "*", "≤": "<=", "≥": ">=", "→": "->", "′": "'", "\u200b": ""}
    return "".join(unicodedata.normalize("NFKC", text.translate(str.maketrans(keys))).split())


def grid(texts, order=3, caption=""):
    shape = Shape(order)
    return Figure(shape, dict(zip(shape.cells(), texts, strict=False)), caption=caption)


def everywhere(text):
    return [
        Heading(text),
        Paragraph(text),
        Paragraph(text, "yes"),
        Steps([written(text)]),
        Table([text], [[text]], (0,)),
        Code([" ".join(text.split())]),
        Figures([grid([text], 1, text)]),
        Figures([grid([text], 1, text)], to_fill=True),
    ]


def pictures(document, ppi=20):
    """For each page, which of its points have ink."""
    pages = compiler.compile(typst(document).encode(), format="png", ppi=ppi, ignore_system_fonts=True)
    return [imread(io.BytesIO(page))[..., 0] < 0.97 for page in ([pages] if isinstance(pages, bytes) else pages)]


def assert_on_the_page(document):
    """There is ink, and none in the margins but the page number."""
    for number, ink in enumerate(pictures(document), 1):
        down, across = (place * MM_AN_INCH / 20 for place in np.nonzero(ink))
        is_body = (down > 15) & (down < 280) & (across > 17) & (across < 192)
        is_number = (down < 290) & (down > 280) & (abs(across - 105) < 6)
        assert is_body.any() and is_number.any() and (is_body | is_number).all(), f"page {number}"


@pytest.fixture
def document_of(cli, monkeypatch, tmp_path):
    """The document that a command hands to the PDF writer."""

    def call(line):
        documents = []
        monkeypatch.setattr(Output, "_write_pdf", lambda _, document: documents.append(document))
        cli(*shlex.split(line), "--out", tmp_path / "a.pdf", status=None)
        (document,) = documents
        return document

    return call


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 6))])
def test_user_text_stays_text(seed):
    random = Random(seed)
    texts = ["".join(random.choices(MARKUP, k=random.randint(1, 6))) + f" Q{k}Q" for k in range(40)]
    texts = [text for text in texts if not re.search(r"[\w)?.] ?(/|\^|\*\*) ?[-+\w(?.]|\w[_\[]", text)]  # formulas
    read = signs_of("".join(page_texts(pdf([block for text in texts for block in everywhere(text)]))))
    assert len(texts) > 20
    for text in texts:
        assert read.count(signs_of(text)) >= 11, text


@pytest.mark.slow
def test_any_mix_of_signs_is_set():
    assert_on_the_page([block for text in scraps(seed=0, count=150) for block in everywhere(text)])


def test_what_the_fonts_lack_is_shown_as_its_code():
    (text,) = page_texts(pdf([Paragraph("Größe Ж 中 \x00 \u202e \udcff")]))
    assert signs_of(text) == "GrößeЖU+4E2DU+0000U+202EU+DCFF1"


def test_fractions_are_stacked_and_indices_lowered():
    def extent(text):
        """How far the ink of the text reaches above and below that of a capital before it."""
        (ink,) = pictures([Paragraph(f"HH {text}")], ppi=72)
        line = ink[: len(ink) // 2]
        left = np.nonzero(line.any(axis=0))[0][0]
        capital, whole = (np.nonzero(part.any(axis=1))[0] for part in (line[:, : left + 10], line))
        return capital[0] - whole[0], whole[-1] - capital[-1]

    assert max(extent("47")) <= 1 and min(extent("47/63")) > 5
    assert extent("a11")[1] >= 2 and extent("x^9")[0] >= 1


def test_a_step_with_formulas_is_one_paragraph():
    (ink,) = pictures([Steps([written("Let M be a[2,2]. Then S = 3M, and M is whole.")])])
    assert np.count_nonzero(ink[:-15].any(axis=1)) < 7


def ruled_gaps(ink, ppi):
    """The distances in millimetres between the long upright lines."""
    lines = np.nonzero(ink.sum(axis=0) > 30 * ppi / MM_AN_INCH)[0] * MM_AN_INCH / ppi
    return [gap for gap in np.diff(lines) if gap > 1]


@pytest.mark.parametrize("order, text, across, least", [(3, "-7/12", 3, 13), (4, "99", 3, 12), (3, "2x + 1", 2, 22)])
def test_cells_are_large_enough_to_write_in(order, text, across, least):
    (ink,) = pictures([Figures([grid([text], order)] * across, to_fill=True)], ppi=100)
    gaps = ruled_gaps(ink, 100)
    assert len(gaps) == across * (order + 1) - 1
    assert min(gap for place, gap in enumerate(gaps) if place % (order + 1) < order) > least


def test_no_heading_or_caption_is_parted_from_its_grid():
    document = []
    for k in range(14):
        figures = Figures([grid([str(1000 + k)], 3 + k % 3, f"Caption {k}.")], to_fill=k % 2 == 0)
        document += [Heading(f"Title {k}."), Paragraph("Fill it in."), figures]
    for page in page_texts(pdf(document)):
        found = [re.findall(pattern, page) for pattern in (r"Title (\d+)", r"Caption (\d+)", r"10(\d\d)")]
        assert len({tuple(map(int, numbers)) for numbers in found}) == 1


def test_long_things_stay_on_the_page():
    long_sum = " + ".join(f"{k}x{k}/7" for k in range(30))
    texts = [long_sum, f"({long_sum})/2", f"sqrt({long_sum})", "9" * 300, "W" * 100, f"({'-3,' * 60}1)", "(x)" * 60]
    wide = Table(list("abcdefghijklmnop"), [["123,456,789"] * 16] * 3)
    assert_on_the_page([*(block for text in texts for block in everywhere(text)), wide])


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "prove",
        f"claim '{SYMMETRY}'",
        "claim --list",
        "puzzle --limit 14 --level 1..3 --numbers 1/12..2:1/12 --seed 1",
        "puzzle --limit 9 --terms --complete --seed 1",
        "puzzle --order 12 --level 1 --seed 1",
        "solve '1 * * * *; * * * * *; * * * * *; * * * * *; * * * * ?'",
        "jumps count --order 10^9+7 --dim 3",
        "jumps check --recipe universal --order 7 --dim 30",
        "jumps check --recipe siamese --order 13 --steps",
        "build --order 32",
        "build --order 45",
        "basis --order 6 --full",
        "basis --dim 3",
        "check '10^300 1; 1 (x+y+z)^9'",
    ],
)
def test_nothing_leaves_the_page(document_of, line):
    assert_on_the_page(document_of(line))


@pytest.mark.parametrize(
    "line",
    [
        "prove lemma-2",
        "basis",
        "solve @loshu",
        "claim 'S = 3M'",
        "find --sum 15",
        "discover --size 2",
        "check @loshu",
        "build",
        "puzzle",
        "jumps check --recipe siamese",
        "jumps locate --recipe siamese --order 5 --value 7",
        *(pytest.param(line, marks=pytest.mark.slow) for line in ("jumps count", "enumerate --count --tally a11")),
    ],
)
def test_what_writes_latex_writes_pdf(document_of, line):
    assert document_of(line)


def test_a_file_and_a_pipe_get_the_same_bytes(cli, tmp_path):
    cli("build", "--out", tmp_path / "a.PDF")
    piped = subprocess.run([*COMMAND, "build", "--format", "pdf"], capture_output=True, check=True).stdout
    assert piped == (tmp_path / "a.PDF").read_bytes() and "816357492" in signs_of(page_texts(piped)[0])


@pytest.mark.slow
@pytest.mark.parametrize("more", [[], ["--out", "/dev/stdout"]])
def test_a_terminal_gets_no_pdf(more):
    shown, status = pexpect.run(shlex.join([*COMMAND, "build", "--format", "pdf", *more]), withexitstatus=True)
    assert status == 2 and b"--out result.pdf" in shown


def test_a_file_named_pdf_holds_nothing_else(cli, tmp_path):
    assert "cannot hold json" in cli("build", "--json", "--out", tmp_path / "a.pdf", status=2).words


def test_no_result_is_told_in_text_and_leaves_the_old_file(cli, tmp_path):
    (path := tmp_path / "a.pdf").write_text("old")
    assert "no solution" in cli("solve", "1 * *; * 5 *; * * 8", "--out", path, status=1).out
    assert path.read_text() == "old"


def test_too_large_a_document_is_refused(cli, tmp_path):
    assert "FILE.tex" in cli("build", "--order", 401, "--out", tmp_path / "a.pdf", status=2).words
    assert not list(tmp_path.iterdir())
    for block in (Figures([grid(["1/2"] * 40_000, 200)]), Table(["a"], [["1"]] * 50_000), Paragraph("ab " * 400_000)):
        with pytest.raises(LimitError, match="PDF"):
            pdf([block])


@pytest.mark.slow
@pytest.mark.skipif(not os.path.exists("/proc/self/task"), reason="needs /proc")
def test_ctrl_c_stops_typst_and_leaves_the_old_file(tmp_path):
    (path := tmp_path / "a.pdf").write_text("old")
    with subprocess.Popen([*COMMAND, "build", "--order", "251", "--out", path], stderr=subprocess.PIPE) as process:
        children = ""
        while process.poll() is None and not children:
            time.sleep(0.02)
            with open(f"/proc/{process.pid}/task/{process.pid}/children") as file:
                children = file.read().strip()
        time.sleep(0.3)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=2) == 130 and b"Traceback" not in process.stderr.read()
    assert path.read_text() == "old"
    assert not os.path.exists(f"/proc/{children}/fd/0")
