"""The explorer: scripts, completion, and a stay on a real pseudo-terminal."""

import doctest
import importlib
import io
import re
import signal
import subprocess
import sys
import time

import pytest
from oracles import ROOT
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from terminals import exit_code, on_a_terminal

from magic_algebra.cli.domain import OpenDomainFlags
from magic_algebra.cli.explorer.completion import Completions
from magic_algebra.cli.explorer.patience import careful_interrupts
from magic_algebra.cli.explorer.session import Session


@pytest.fixture
def explore(cli, monkeypatch):
    def run(script, *flags, status=0):
        data = script if isinstance(script, bytes) else script.encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
        return cli("explore", *flags, status=status)

    return run


@pytest.mark.parametrize(
    "script, arguments",
    [
        ("corners = S", ["claim", "corners = S"]),
        ("-a11 - a33 = -2a22 --json", ["claim", "-a11 - a33 = -2a22", "--json"]),
        ("solve -7 * *; * ? 47; * 63 * --hint", ["solve", "-7 * *; * ? 47; * 63 *", "--hint"]),
        ("$ magic-algebra check “8 1 6; 3 5 7; 4 9 2”  # pasted", ["check", "8 1 6; 3 5 7; 4 9 2"]),
        ("use --order 4\nuse --kind pandiagonal\nbasis", ["basis", "--order", 4, "--kind", "pandiagonal"]),
        ("use --order 4\nbuild --order 5", ["build", "--order", 5]),
        ("use --order 5\njumps list --limit 1", ["jumps", "list", "--order", 5, "--limit", 1]),
        ("use --order 4\nsolve --hint '? * *; * * 47; * 63 *'", ["solve", "--hint", "? * *; * * 47; * 63 *"]),
        (
            "use --order 4\nuse --grid '1 2 ?; * * *; * 4 *' --sum -3\nsolve",
            ["solve", "1 2 ?; * * *; * 4 *", "--sum=-3"],
        ),
        (
            "assume a11 = 3\nassume -a22 = -5\na33 = 7 --where S>0",
            ["claim", "a33 = 7", "--where", "a11 = 3", "--where", "-a22 = -5", "--where", "S>0"],
        ),
        ("use --order 4 --integers\nassume a11 = 1\nreset\nbasis", ["basis"]),
        ("use --order 4 --normal\nprove --list", ["prove", "--list"]),
        ("use --order all\nsum(a) = n*S", ["claim", "sum(a) = n*S", "--order", "all"]),
    ],
)
def test_a_line_gives_what_the_command_gives(cli, explore, script, arguments):
    done = explore(script)
    assert (done.out, done.err) == (cli(*arguments, status=None).out, "")


def test_the_flags_of_explore_start_the_domain(explore):
    assert explore("use", "--order", 4, "--kind", "associative", "--sum", 34).out == "order 4, associative, sum 34\n"
    assert "unknown kind" in explore("use", "--kind", "odd", status=2).err


@pytest.mark.parametrize(
    "line, message",
    [
        ("nonsense (", "read as a claim"),
        ("sovle 1 2", "Did you mean the command solve?"),
        ("8 1 6; 3 5 7; 4 9 2", "put solve or check before it"),
        ("check '8 1 6", "not closed"),
        ("check @last", "none has been yet"),
        ("check -", "standard input"),
        ("explore", "already"),
        ("use --order four", "The domain is still: order 4"),
        ("use --bogus", "No such option"),
        ("use --normal --numbers 1..20", "not both"),
        ("assume a55 = 1", "no cell a[5,5]"),
        ("assume", "Missing argument"),
        ("centre = 1", "run with the domain: order 4"),
        ("help nothing", "No such command"),
    ],
)
def test_a_mistake_ends_only_its_line(explore, line, message):
    done = explore(f"use --order 4\n{line}\nuse\n", status=2)
    assert message in done.words and done.out == "order 4\n"


def test_a_flag_that_a_command_lacks_is_named(explore):
    done = explore("use --order 4 --normal\nbuild\n")
    assert "no --normal" in done.err and "order 4" in done.out


@pytest.mark.parametrize(
    "line, first_row",
    [
        ("build --order 4", ["1", "15", "14", "4"]),
        ("build --json", ["8", "1", "6"]),
        ("build --format csv", ["8", "1", "6"]),
        ("solve 1,5 * 3,5; 5 * ?; 2,5 * *", ["1.5", "4", "3.5"]),
        ("solve -1 0 0; * * *; * * * --format csv", ["-1", "0", "0"]),
        ("find --grid '1 2 3; * * *; * * *' --format csv", ["1", "2", "3"]),
        ("a12 = 0 --grid '1 2 3; * * *; * * *'", ["1", "2", "3"]),
        ("basis --express '2 7 6; 9 5 1; 4 3 8'", ["2", "7", "6"]),
        ("jumps check --recipe siamese", ["8", "1", "6"]),
        ("enumerate --numbers 2..18:2 --classes --timeout 60", ["4", "14", "12"]),
        ("build\ncorners = 4M", ["8", "1", "6"]),
    ],
)
def test_last_is_the_last_body_shown(explore, line, first_row):
    done = explore(f"{line}\nsolve --grid=@last --json\n")
    done.out = done.out.splitlines()[-1]
    assert done.json["solutions"][0][0] == first_row


def test_last_keeps_decimal_commas(explore):
    checked = explore("solve 1,5 * 3,5; * * ?; 1,125 * *\ncheck @last\n").out.partition("It is magic")[2]
    assert "1,125" in checked and "1.5" not in checked


def test_scripts_as_people_save_them(explore):
    script = "# Übung 1\nuse --order 4\n\nuse\nquit\nuse\n"
    for saved in (script.replace("\n", "\r\n").encode("utf-8-sig"), script.replace("\n", "\r").encode()):
        assert explore(saved).out == "order 4\n"
    for encoding in ("utf-16", "cp1252"):
        assert "Save it as UTF-8" in explore(script.encode(encoding), status=2).words
    assert explore("use --order 4\nuse", "--echo").out == "order 3> use --order 4\n\norder 4> use\norder 4\n"


def test_the_stay_in_the_manual(explore):
    (shown,) = re.findall(r"(?ms)^```text\n(.*?)^```", (ROOT / "docs/explorer.md").read_text("utf-8"))
    script = "\n".join(re.findall(r"(?m)^order .*?> (.*)", shown))
    printed = explore(script, "--echo").out.replace("\n\norder ", "\norder ")
    assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


def test_a_game_reads_its_answers_from_the_script(explore):
    assert explore("play --limit 1 --seed 1\nskip\nuse\n").out.endswith("Score: 0 of 1.\norder 3\n")


@pytest.mark.parametrize(
    "typed, offered",
    [
        ("so", {"solve"}),
        ("jumps l", {"list", "locate"}),
        ("help en", {"enumerate"}),
        ("solve @loshu --hi", {"--hint"}),
        ("use --kind pa", {"pandiagonal"}),
        ("build --method lu", {"lux"}),
        ("jumps check --recipe k", {"knight"}),
        ("prove lemma-", {"lemma-1", "lemma-2", "lemma-3"}),
        ("check @l", {"@last", "@loshu"}),
        ('claim "highest n', {"highest number point-symmetric to 1"}),
        ("S = det(transp", {"transpose"}),
        ("assume corn", {"corners"}),
        ("corner", {"corners", "corner-sum"}),
        ("verify sa", {"ved.json"}),
    ],
)
def test_completion(typed, offered, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "saved.json").touch()
    with Session(OpenDomainFlags()) as session:
        texts = {
            completion.text for completion in Completions(session).get_completions(Document(typed), CompleteEvent())
        }
    assert offered <= texts and len(texts) <= len(offered) + 3


def test_ctrl_c_waits_for_an_import(tmp_path, monkeypatch):
    (tmp_path / "interrupted.py").write_text("import signal\nsignal.raise_signal(signal.SIGINT)\nWHOLE = True\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(KeyboardInterrupt), careful_interrupts():
        importlib.import_module("interrupted")
        for _ in range(1000):
            time.sleep(0.01)
    assert sys.modules.pop("interrupted").WHOLE and signal.getsignal(signal.SIGINT) is signal.default_int_handler


def type_and_see(child, keys, *shown):
    child.send(keys)
    for text in shown:
        child.expect_exact(text)


@pytest.mark.slow
def test_a_stay_on_a_terminal(tmp_path):
    with on_a_terminal("explore", XDG_CONFIG_HOME=str(tmp_path), HOME=str(tmp_path)) as child:
        child.expect_exact("order 3>")
        type_and_see(child, "use --ord\t", "--order")
        type_and_see(child, " 4\r", "order 4>")
        type_and_see(child, "corners = S\r", "Proved", "order 4>")
        type_and_see(child, "nonsense (\r", "Error", "order 4>")
        type_and_see(child, "half a line\x03", "order 4>")
        type_and_see(child, "enumerate --order 3 --numbers 1..30 --trace --format json\r", '"event"')
        child.sendintr()
        child.expect_exact("order 4>")
        type_and_see(child, "reset\r", "order 3>")
        type_and_see(child, "\x12corners\r\r", "Refuted", "order 3>")
        child.sendeof()
        assert exit_code(child) == 0
    with on_a_terminal("explore", XDG_CONFIG_HOME=str(tmp_path), HOME=str(tmp_path)) as child:
        child.expect_exact("order 3>")
        type_and_see(child, "\x1b[A", "corners = S")
        type_and_see(child, "\x15quit\r")
        assert exit_code(child) == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "enumerate --order 6 --count --force",
        "jumps count --order 3 --dim 12 --force",
        "semimagic(a^64) --order 100",
        "find --order 9 --normal --maximize det(a)",
        "enumerate --order 5 --out squares.csv --force",
    ],
)
def test_ctrl_c_ends_long_work_and_leaves_nothing_running(line, tmp_path, monkeypatch):
    def seconds_of_work():
        return int(subprocess.check_output(["ps", "-o", "times=", "-p", str(child.pid)]))

    monkeypatch.chdir(tmp_path)
    with on_a_terminal("explore", XDG_CONFIG_HOME="/dev/null/unwritable") as child:
        child.expect_exact("order 3>")
        type_and_see(child, "a11 = a11\r", "Proved", "order 3>")
        type_and_see(child, f"{line}\r")
        time.sleep(3)
        child.sendintr()
        child.expect_exact(["^C"])
        child.expect_exact("order 3>")
        type_and_see(child, "enumerate --order 4 --count\r", "7,040", "order 3>")
        before = seconds_of_work()
        time.sleep(4)
        assert seconds_of_work() - before <= 1 and not list(tmp_path.iterdir())


def test_the_first_prompt_waits_for_no_mathematics():
    script = """
import sys
from magic_algebra.cli.domain import OpenDomainFlags
from magic_algebra.cli.explorer import prompt, session
session.Session(OpenDomainFlags())
print(*sys.modules)
"""
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "prompt_toolkit" in loaded and not {"numpy", "sympy", "lark"} & set(loaded)
