"""Files and streams: nothing is lost, no name lies, and the exit code is that of the answer."""

import errno
import io
import os
import shlex
import signal
import subprocess
import sys
import time

import pytest
from oracles import COMMAND, ROOT, shell

from magic_algebra.cli.main import run
from magic_algebra.cli.output import Output, OutputFlags

NO_SOLUTION = "1 * *; * 5 *; * * 8"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    "line, name, status",
    [
        (f"solve '{NO_SOLUTION}'", "old.csv", 1),
        (f"solve '{NO_SOLUTION}'", "old.txt", 1),
        ("solve '1 * *; * 5 *; * * *' --hint", "old.csv", 0),
        ("solve old.json", "old.json", 1),
        ("enumerate --order 7 --dim 3 --timeout 0", "old.csv", 3),
        ("enumerate --order 6 --count --force --timeout 0", "old.txt", 3),
        ("enumerate --order 2", "old.json", 0),
        ("jumps list --order 5 --dim 6 --timeout 0", "old.csv", 3),
        ("build --order 2", "old.csv", 1),
    ],
)
def test_no_result_leaves_the_old_file_and_says_so(cli, folder, line, name, status):
    (folder / name).write_text(NO_SOLUTION)
    assert f"{name} is left as it was" in cli(*shlex.split(line), "--out", name, status=status).words
    assert (folder / name).read_text() == NO_SOLUTION


def test_a_program_finds_no_old_answer_in_its_json(cli, folder):
    cli("solve", "@loshu", "--out", "answer.json")
    cli("solve", NO_SOLUTION, "--out", "answer.json", status=1)
    assert '"status": "none"' in (folder / "answer.json").read_text()


@pytest.mark.parametrize(
    "line",
    [
        "enumerate --count --checkpoint new --out ./new",
        "jumps count --checkpoint mine --out link",
        "solve @loshu --count --checkpoint twin --out mine",
        "check mine --out mine",
        "basis --express mine --out link",
        "verify mine --out mine",
        "build --plot a.svg --out a.svg",
    ],
)
def test_one_file_cannot_have_two_roles(cli, folder, line):
    (folder / "mine").write_text("8 1 6; 3 5 7; 4 9 2")
    (folder / "link").symlink_to("mine")
    (folder / "twin").hardlink_to("mine")
    cli(*line.split(), status=2)
    assert (folder / "mine").read_text() == "8 1 6; 3 5 7; 4 9 2" and len(list(folder.iterdir())) == 3


@pytest.mark.parametrize(
    "line",
    [f"build --out b.{ending}" for ending in ("XLSX", "docx", "html", "png", "csv.gz", "lean")]
    + ["enumerate --out b.pdf", "prove --out b.csv", "enumerate --out b.tex"],
)
def test_a_file_is_what_its_ending_says(cli, folder, line):
    assert "End the name in .txt" in cli(*line.split(), status=2).words and not list(folder.iterdir())


def test_the_file_on_standard_input_is_not_replaced(folder):
    (folder / "mine").write_text("1 1; 1 1")
    with open("mine") as grid:
        assert shell("check", "-", "--out", "mine", stdin=grid).returncode == 2
    assert (folder / "mine").read_text() == "1 1; 1 1"


def test_a_failed_write_leaves_the_file_whole(cli, folder):
    def chunks():
        yield "half"
        raise OSError(28, "No space left on device")

    (path := folder / "keep.txt").write_text("mine")
    with pytest.raises(OSError, match="space"):
        Output(OutputFlags(out=path)).write(chunks())
    assert path.read_text() == "mine" and list(folder.iterdir()) == [path]
    assert "no such folder" in cli("build", "--out", folder / "no" / "x", status=74).words


def test_a_loop_of_links(cli, folder):
    (folder / "loop.png").symlink_to("loop")
    (folder / "loop").symlink_to("loop.png")
    assert "loop" in cli("build", "--out", "loop", status=74).words
    assert "loop" in cli("enumerate", "--count", "--checkpoint", "loop", status=2).err
    assert (folder / "loop").is_symlink()


@pytest.mark.parametrize("name", ["file:b.db", ":memory:", "file:c?mode=ro"])
def test_a_checkpoint_is_the_file_that_was_named(cli, folder, name):
    for _ in range(2):
        assert cli("enumerate", "--count", "--checkpoint", name, "--json").json["count"] == "8"
    assert [path.name for path in folder.iterdir()] == [name]


@pytest.mark.slow
@pytest.mark.parametrize("out, redirect", [("/dev/stdout", ">>"), ("/dev/stderr", "2>>"), ("/dev/fd/3", "3>>")])
def test_a_log_is_added_to(folder, out, redirect):
    (folder / "log").write_text("earlier\n")
    subprocess.run(f"{shlex.join(COMMAND)} build --format csv --out {out} {redirect} log", shell=True, check=True)
    assert (folder / "log").read_text() == "earlier\n8,1,6\n3,5,7\n4,9,2\n"


def test_a_terminated_process_leaves_no_draft(folder):
    (folder / "list.csv").write_text("old")
    with subprocess.Popen([*COMMAND, "jumps", "list", "--order", "7", "--dim", "4", "--out", "list.csv"]) as process:
        while process.poll() is None and not list(folder.glob(".writing-*/draft")):
            time.sleep(0.02)
        process.terminate()
    assert process.returncode == -signal.SIGTERM
    assert [(path.name, path.read_text()) for path in folder.iterdir()] == [("list.csv", "old")]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk():
    with open("/dev/full", "w") as full:
        done = subprocess.run([*COMMAND, "build"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 74 and done.stderr == "I/O error: No space left on device\n"


def test_a_list_ends_quietly_when_its_reader_leaves():
    with subprocess.Popen(
        [*COMMAND, "jumps", "list", "--order", "5", "--dim", "5"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert (process.wait(timeout=60), process.stderr.read()) == (0, b"")


@pytest.mark.slow
@pytest.mark.parametrize(
    "line, status",
    [("check @parker", 1), ("jumps list --order 5 --dim 6 --timeout 0", 3), ("build --order 0", 2), ("--help", 0)],
)
def test_a_closed_pipe_changes_no_exit_code(line, status):
    reader, writer = os.pipe()
    os.close(reader)
    assert subprocess.run([*COMMAND, *line.split()], stdout=writer, stderr=writer).returncode == status
    os.close(writer)


def test_a_closed_pipe_as_windows_reports_it(monkeypatch):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "stdout", Closed())
    assert (run(["check", "@parker"]), run(["check", "@loshu"])) == (1, 0)


@pytest.mark.slow
def test_closed_standard_streams(folder):
    def closed(line):
        return subprocess.run(f"{shlex.join(COMMAND)} {line}", shell=True, stderr=subprocess.PIPE, text=True)

    done = closed("build >&-")
    assert (done.returncode, done.stderr) == (74, "I/O error: standard output is closed\n")
    assert closed("enumerate --count --out eight.txt >&- 2>&-").returncode == 0
    assert "There are 8" in (folder / "eight.txt").read_text()


def test_a_legacy_windows_console_gets_no_escape_codes(cli, monkeypatch):
    monkeypatch.setattr(Output, "is_terminal", True)
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[" in cli("check", "@loshu").out
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: True)
    assert "\x1b[" not in cli("check", "@loshu").out


@pytest.mark.parametrize(
    "line, sign",
    [("prove lemma-1 --format lean", "∃"), ("prove lemma-1 --format markdown", "┌"), ("solve α --format csv", "α")],
)
def test_formats_for_other_programs_are_utf8(monkeypatch, line, sign):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252", "backslashreplace"))
    assert run(line.split()) == 0 and sign in sys.stdout.buffer.getvalue().decode("utf-8")


@pytest.mark.slow
def test_ctrl_c_during_the_set_up_gives_no_traceback(folder):
    (folder / "run.py").write_text((ROOT / "run.py").read_text())
    (folder / "pyproject.toml").write_text("")
    with subprocess.Popen([sys.executable, "run.py"], stderr=subprocess.PIPE, text=True) as process:
        assert "Installing" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 130
