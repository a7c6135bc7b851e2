"""The explorer on a pseudo-terminal: the wait for its prompt, and for an answer after the first."""

import os
import re
import shlex
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

import pexpect
from timing import REPEATS, command, warm

PROMPT = "order 3>"
FIRST = "a11 + a33 = 2a22"
LINES = {  # each with its exit code as a command
    "solve '15 * 35; 50 * ?; 25 * *'": 0,
    "solve '2x 3 2; * * -3; 0 x *'": 0,
    "solve '8 * *; * * *; * * ?' --normal": 0,
    "claim '2P = W + Y'": 0,
    "claim 'corners = S'": 1,
    "claim 'corners = S' --order 4": 0,
}


def wait_for(child: pexpect.spawn, line: str) -> float:
    """From Enter to the next prompt."""
    child.send(line)
    child.expect_exact(line.split()[-1])
    began = perf_counter()
    child.send("\r")
    child.expect(r"Read a|Claim")
    child.expect_exact(PROMPT)
    return perf_counter() - began


def one_stay(folder: str) -> tuple[dict[str, float], float]:
    """The seconds for each job, and the peak memory in MB."""
    environment = os.environ | {"TERM": "xterm", "XDG_CONFIG_HOME": folder}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    began = perf_counter()
    with pexpect.spawn(shlex.join(command("explore")), env=environment, encoding="utf-8") as child:
        child.delaybeforesend = None
        child.expect_exact(PROMPT)
        seconds = {"the prompt": perf_counter() - began}
        seconds["the first answer, asked at once"] = wait_for(child, FIRST)
        seconds |= {line: wait_for(child, line) for line in LINES}
        peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{child.pid}/status").read_text())[0]
    return seconds, int(peak) / 1024


def report() -> None:
    """Print the medians, each beside the same command in a process of its own."""
    with tempfile.TemporaryDirectory() as folder:
        stays = [one_stay(folder) for _ in range(REPEATS + 1)][1:]
    print("| Work | Seconds | As a process of its own |\n|:--|--:|--:|")
    for job in stays[0][0]:
        seconds = median(stay[job] for stay, _ in stays)
        if job in LINES:
            print(f"| `{job}` | {seconds:.3f} | {warm(job, LINES[job]).seconds:.2f} |")
        else:
            print(f"| {job} | {seconds:.2f} | |")
    print(f"\nPeak memory: {max(peak for _, peak in stays):.0f} MB.")
