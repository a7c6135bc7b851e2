"""The help page of a command: its own flags first, then the shared ones under headings."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from typer.core import TyperArgument, TyperCommand, TyperOption

if TYPE_CHECKING:
    from typer._click import Context, HelpFormatter

__all__ = ["CommandWithHeadings"]

_ARGUMENTS, _OWN_FLAGS = "Arguments", "Options"
_SHARED_FLAGS = {
    "Size and kind": ("--order", "--dim", "--kind"),
    "Numbers": (
        "--numbers",
        "--normal",
        "--repeats",
        "--integers",
        "--positive",
        "--nonnegative",
        "--distinct",
        "--modulus",
    ),
    "Conditions": ("--sum", "--grid", "--where", "--over"),
    "Reading a grid": ("--delimiter", "--decimal", "--header", "--blank", "--encoding"),
    "Time and effort": ("--timeout", "--force", "--jobs", "--checkpoint", "--scheduler"),
    "Output": ("--json", "--format", "--out", "--key", "--plot"),
}


def _heading_of(option: TyperOption) -> str:
    return next((heading for heading, flags in _SHARED_FLAGS.items() if option.opts[0] in flags), _OWN_FLAGS)


def _as_typed(option: TyperOption) -> str:
    names = " / ".join([*option.opts, *option.secondary_opts])
    return names if option.is_flag else f"{names} {option.metavar}"


class CommandWithHeadings(TyperCommand):
    """Typer groups flags only in its rich layout, which is slow to load. It also adds Python's types to each row."""

    def _arguments(self) -> Iterator[TyperArgument]:
        return (parameter for parameter in self.params if isinstance(parameter, TyperArgument))

    def collect_usage_pieces(self, ctx: Context) -> list[str]:
        """What follows the command's name in the line of usage."""
        names = [str(x.metavar) if x.required else f"[{x.metavar}]" for x in self._arguments()]
        return [*names, "[OPTIONS]"]

    def format_options(self, ctx: Context, formatter: HelpFormatter) -> None:
        """Write a table for each heading that has rows."""
        tables: dict[str, list[tuple[str, str]]] = {name: [] for name in (_ARGUMENTS, _OWN_FLAGS, *_SHARED_FLAGS)}
        for argument in self._arguments():
            tables[_ARGUMENTS].append((str(argument.metavar), argument.help or ""))
        for option in self.params:
            if isinstance(option, TyperOption):
                tables[_heading_of(option)].append((_as_typed(option), option.help or ""))
        tables[_OWN_FLAGS].append(("-h, --help", "Show this page."))
        names = [name for rows in tables.values() for name, _ in rows]
        width = max(map(len, names))
        for heading, rows in tables.items():
            if rows:
                with formatter.section(heading):
                    formatter.write_dl([(name.ljust(width), text) for name, text in rows])
