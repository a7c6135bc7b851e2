"""A missing extra is installed by run.py, or named with the command that installs it."""

import subprocess
import sys
import tomllib

import pytest
from oracles import ROOT

from magic_algebra.core import extras


@pytest.fixture(autouse=True)
def no_installer(monkeypatch):
    monkeypatch.delenv("MAGIC_ALGEBRA_INSTALLER", raising=False)


@pytest.mark.parametrize(
    "module, line, extra",
    [
        ("typst", "prove --out a.pdf", "pdf"),
        ("typst", "puzzle --key a.pdf", "pdf"),
        ("matplotlib", "build --plot a.png", "plot"),
    ],
)
def test_the_message_has_the_command(cli, monkeypatch, tmp_path, module, line, extra):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, module, None)
    assert f'pip install ".[{extra}]"' in cli(*line.split(), status=2).words and not list(tmp_path.iterdir())


@pytest.mark.parametrize("module, line", [("typst", "prove --out a.pdf"), ("matplotlib", "build --plot a.png")])
def test_a_command_calls_the_installer(cli, monkeypatch, tmp_path, module, line):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "installer.py").write_text("open('called', 'w').close()")
    monkeypatch.setenv("MAGIC_ALGEBRA_INSTALLER", "installer.py")
    monkeypatch.setitem(sys.modules, module, None)
    cli(*line.split(), status=2)
    assert (tmp_path / "called").exists()


def test_each_extra_exists():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert set(extras._EXTRAS) == set(project["optional-dependencies"]) - {"test", "dev"}


def test_what_the_installer_adds_is_used_at_once(monkeypatch, tmp_path):
    installer = tmp_path / "installer.py"
    installer.write_text("import sys, pathlib\npathlib.Path(sys.argv[0]).with_name(f'for_{sys.argv[2]}.py').touch()")
    monkeypatch.setenv("MAGIC_ALGEBRA_INSTALLER", str(installer))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(extras._EXTRAS, "pdf", extras._Extra("for_pdf", "a library", "this"))
    extras.require_extra("pdf")
    assert sys.modules.pop("for_pdf")


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for Python is a shell script")
def test_run_py_names_itself_and_installs_with_pip(tmp_path):
    (tmp_path / "run.py").write_text((ROOT / "run.py").read_text().replace("    set_up(", "    str("))
    (python := tmp_path / ".venv/bin/python").parent.mkdir(parents=True)
    python.write_text('#!/bin/sh\necho "$MAGIC_ALGEBRA_INSTALLER $*"\n')
    python.chmod(0o755)

    def run(*arguments):
        return subprocess.run([sys.executable, tmp_path / "run.py", *arguments], capture_output=True, text=True)

    assert run("build").stdout == f"{tmp_path / 'run.py'} -m magic_algebra build\n"
    done = run("--install", "pdf")
    assert not done.stdout and "pip install" in done.stderr and f"{tmp_path}[pdf]" in done.stderr
