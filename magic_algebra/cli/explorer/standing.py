"""The domain that stands from line to line, and how it reaches a command: as the flags that one would type."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from typer.core import TyperCommand, TyperGroup

from magic_algebra.cli.domain import OpenDomainFlags
from magic_algebra.cli.options import unshielded
from magic_algebra.cli.running import shielded

__all__ = ["Applied", "Standing", "command_in"]

_SETTLED_BY_A_GRID = ("order", "dim", "grid")
_ORDER_OF_EVERY_KIND = 4


class Applied(NamedTuple):
    """The arguments of a line with the domain put in, and the flags of the domain that its command does not have."""

    arguments: list[str]
    left_aside: list[str]


def command_in(parser: TyperGroup, arguments: Sequence[str]) -> tuple[TyperCommand | TyperGroup, int]:
    """The command that some arguments name, and how many of them name it."""
    command: object = parser
    length = 0
    while isinstance(command, TyperGroup) and length < len(arguments) and arguments[length] in command.commands:
        command = command.commands[arguments[length]]
        length += 1
    if not isinstance(command, TyperCommand | TyperGroup):
        raise TypeError(f"{command} was not made by typer")
    return command, length


def _is_given(value: object) -> bool:
    return value not in (None, False, (), [])


def _flag(name: str) -> str:
    return "--sum" if name == "line_sum" else f"--{name}"


@dataclass(frozen=True)
class Standing:
    """The flags that ``use`` and ``assume`` have set."""

    flags: OpenDomainFlags

    @property
    def given(self) -> dict[str, object]:
        """The values that are set, by the names of their fields."""
        return {name: value for name, value in vars(self.flags).items() if _is_given(value)}

    def _values(self, name: str) -> list[str | None]:
        """A value for each time that the flag would be typed. A switch has None."""
        value = getattr(self.flags, name)
        if isinstance(value, bool):
            return [None]
        return [unshielded(text) for text in ([value] if isinstance(value, str) else value)]

    def _arguments(self, name: str) -> list[str]:
        return [_flag(name) if value is None else f"{_flag(name)}={value}" for value in self._values(name)]

    def _phrases(self) -> Iterator[str]:
        if self.flags.order is None and self.flags.grid is None:
            yield "order 3"
        for name in self.given:
            word = _flag(name).removeprefix("--")
            for value in self._values(name):
                yield word if value is None else value if name == "kind" else f"{word} {value}"

    def __str__(self) -> str:
        return ", ".join(self._phrases())

    def changed(self, new: OpenDomainFlags) -> "Standing":
        """The domain with new values for some flags. Conditions add up, and a grid brings its own size."""
        kept = {name: value for name, value in self.given.items() if not (new.grid and name in _SETTLED_BY_A_GRID)}
        flags = OpenDomainFlags(**kept | Standing(new).given)  # type: ignore[arg-type]
        return Standing(replace(flags, where=list(dict.fromkeys([*(self.flags.where or ()), *(new.where or ())]))))

    def require_sense(self) -> None:
        """Refuse now what every later line would stumble over."""
        if not self.given:  # before the imports, which the first prompt should not wait for
            return
        from magic_algebra.core.kinds import read_kinds
        from magic_algebra.formats.conditions import read_conditions

        keywords, jumps = self.flags.keywords(takes_jumps=True), self.flags.over == "jumps"
        keywords["normal"] |= jumps
        conditions = read_conditions(**keywords)
        orders, dims = self.flags.read_any_orders(), self.flags.read_dims()
        dim = dims[-1] if dims else None
        if isinstance(orders, str):
            shape = conditions.shape(_ORDER_OF_EVERY_KIND, dim)
            conditions.open_domain(shape.dim, read_kinds(self.flags.kinds, shape), jumps)
        else:
            shape = conditions.shape(orders[-1] if orders else None, dim)
            conditions.domain(shape, read_kinds(self.flags.kinds, shape), jumps)

    def apply(self, parser: TyperGroup, arguments: Sequence[str]) -> Applied:
        """Put the domain into a line. What the line says itself comes first, except that conditions add up."""
        command, length = command_in(parser, arguments)
        path, rest = arguments[:length], arguments[length:]
        taken = {parameter.name for parameter in command.params}
        if "order" not in taken:  # such as prove, which is about no domain
            return Applied(list(arguments), [])
        typed = command.make_context(None, list(map(shielded, rest)), resilient_parsing=True).params
        own = {name for name, value in typed.items() if _is_given(value)} - {"where"}
        if any(parameter.metavar == "GRID" and parameter.name in own for parameter in command.params):
            own.update(_SETTLED_BY_A_GRID)
        wanted = [name for name in self.given if name not in own]
        added = [argument for name in wanted if name in taken for argument in self._arguments(name)]
        return Applied([*path, *added, *rest], [_flag(name) for name in wanted if name not in taken])
