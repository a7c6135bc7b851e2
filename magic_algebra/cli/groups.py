"""Groups of flags. A group is a dataclass of typer options, and a command takes it as one parameter.

Typer reads the flags of a command from its signature, and knows no groups. So it is given the same command with each
group spread out into its fields.
"""

from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass
from functools import cache
from inspect import Parameter, Signature, signature
from typing import Annotated, NamedTuple, get_args, get_origin, get_type_hints

__all__ = ["Only", "spread_groups"]


class Only:
    """Narrows a group to some of its fields, as in ``Annotated[DomainFlags, Only("order", "dim")]``.

    The command has no flags for the other fields, which keep their defaults.
    """

    def __init__(self, *names: str) -> None:
        self.names = names


class _Group(NamedTuple):
    """A group as one command takes it."""

    make: type
    flags: list[Parameter]


@cache
def _flags_of(group: type) -> dict[str, Parameter]:
    hints = get_type_hints(group, include_extras=True)
    return {
        field.name: Parameter(field.name, Parameter.KEYWORD_ONLY, default=field.default, annotation=hints[field.name])
        for field in fields(group)
    }


def _as_group(hint: object) -> _Group | None:
    base, *notes = get_args(hint) if get_origin(hint) is Annotated else [hint]
    if not (isinstance(base, type) and is_dataclass(base)):
        return None
    flags = _flags_of(base)
    names = next((note.names for note in notes if isinstance(note, Only)), tuple(flags))
    return _Group(base, [flags[name] for name in names])


def spread_groups(command: Callable[..., int]) -> Callable[..., int]:
    """The command as typer must see it: with one parameter for each flag."""
    hints = get_type_hints(command, include_extras=True)
    groups = {name: group for name, hint in hints.items() if (group := _as_group(hint))}

    def parameters() -> Iterator[Parameter]:
        for name, parameter in signature(command).parameters.items():
            if name in groups:
                yield from groups[name].flags
            else:
                yield parameter.replace(kind=Parameter.KEYWORD_ONLY, annotation=hints[name])

    def spread(**values: object) -> int:
        gathered = {
            name: group.make(**{flag.name: values.pop(flag.name) for flag in group.flags})
            for name, group in groups.items()
        }
        return command(**values, **gathered)

    flat = list(parameters())
    spread.__name__, spread.__doc__ = command.__name__, command.__doc__
    spread.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    spread.__signature__ = Signature(flat)  # type: ignore[attr-defined]
    return spread
