"""The product in a fresh process, on a real pseudo-terminal."""

import os
import sys

import pexpect


def on_a_terminal(*arguments, **environment):
    usual = os.environ | {"PYTHONIOENCODING": "utf-8", "TERM": "xterm", "NO_COLOR": "1"}
    command = ["-m", "magic_algebra", *map(str, arguments)]
    child = pexpect.spawn(sys.executable, command, env=usual | environment, encoding="utf-8", timeout=90)
    child.delaybeforesend = None
    return child


def exit_code(child):
    child.expect(pexpect.EOF)
    assert "Traceback" not in child.before
    return child.wait()
