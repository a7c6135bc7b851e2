"""A group of flags is declared once, and a command takes it as one parameter."""

from dataclasses import fields
from typing import Annotated

import typer
from typer.testing import CliRunner

from magic_algebra.cli.domain import DomainFlags, RangedDomainFlags
from magic_algebra.cli.groups import Only, spread_groups
from magic_algebra.cli.output import OutputFlags


def invoke(command, line):
    app = typer.Typer(rich_markup_mode=None, add_completion=False)
    app.command()(spread_groups(command))
    return CliRunner().invoke(app, line.split())


def test_one_parameter_gives_a_command_every_domain_flag():
    seen = []

    def find(text: str, *, domain: RangedDomainFlags, destination: OutputFlags):
        """Look for a body."""
        seen.extend([text, domain, destination])

    invoke(find, "x --order 3..5 --kind magic --kind associative --positive --sum 15 --json")
    domain = RangedDomainFlags(order="3..5", kind=["magic", "associative"], positive=True, line_sum="15")
    assert seen == ["x", domain, OutputFlags(as_json=True)]
    assert domain.read_orders() == range(3, 6)
    shown = invoke(find, "--help").output
    assert "Look for a body." in shown
    assert shown.count("\n  --") == len(fields(DomainFlags) + fields(OutputFlags)) + 1


def test_a_flag_that_is_left_out_is_refused():
    seen = []

    def command(domain: Annotated[DomainFlags, Only("order")]):
        seen.append(domain)

    assert invoke(command, "--normal").exit_code == 2
    invoke(command, "--order 4")
    assert seen == [DomainFlags(order="4")]
