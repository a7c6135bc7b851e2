"""Set up a private environment in .venv on first use, then run magic-algebra or its tests.

python3 run.py prove      any command of magic-algebra
python3 run.py test       the tests; further arguments go to pytest

A command that needs an extra, such as typst for a PDF, has it installed through "run.py --install EXTRA".
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
IN_PARALLEL = ("--numprocesses=auto", "--maxprocesses=4")
PIP = (str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable")


def call(*command: str) -> None:
    """Run one step of the set-up. It leaves standard input and output to magic-algebra."""
    if subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
        sys.exit("The set-up failed; the lines above say why.")


def install_extra(name: str) -> None:
    """Add one extra to the environment."""
    sys.stderr.write(f"Installing the extra '{name}' into .venv. This happens once.\n")
    call(*PIP, f"{ROOT}[{name}]")


def set_up(extras: str) -> None:
    """Install the project, unless that was done for this pyproject.toml already."""
    stamp = HOME / f"installed{extras}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    sys.stderr.write("Installing magic-algebra into .venv. This happens once, and takes a minute or two.\n")
    call(sys.executable, "-m", "venv", str(HOME))
    call(*PIP, f"{ROOT}{extras}")
    stamp.write_text(wanted)


def main() -> None:
    """Hand the arguments on."""
    if not (3, 11) <= sys.version_info < (3, 15):
        sys.exit("magic-algebra needs Python 3.11 to 3.14.")
    testing = sys.argv[1:2] == ["test"]
    set_up("[test]" if testing else "")
    if len(sys.argv) == 3 and sys.argv[1] == "--install":
        install_extra(sys.argv[2])
        return
    if testing:
        os.chdir(ROOT)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the tests start many processes, and each would compile anew
    else:
        os.environ["MAGIC_ALGEBRA_INSTALLER"] = str(ROOT / "run.py")
    command = [
        str(PYTHON),
        "-m",
        *(["pytest", *IN_PARALLEL, *sys.argv[2:]] if testing else ["magic_algebra", *sys.argv[1:]]),
    ]
    if os.name == "nt":
        signal.signal(signal.SIGINT, lambda *_: None)  # the child gets Ctrl-C too, and its exit code tells
        sys.exit(subprocess.run(command).returncode)
    os.execv(PYTHON, command)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
