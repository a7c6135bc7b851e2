"""The keys of a saved object, each with the type that it must have."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from magic_algebra.core.errors import InputError, clip, unknown_name

__all__ = ["FlawError", "Keys", "one_of", "require"]

Item = TypeVar("Item")
Name = TypeVar("Name", bound=str)
_JSON_NAMES = {str: "a string", int: "a whole number", bool: "true or false", list: "a list", dict: "an object"}


class FlawError(Exception):
    """The file states something that is false, or that it does not show."""


def require(condition: object, flaw: str) -> None:
    """Raise ``FlawError`` unless the condition holds."""
    if not condition:
        raise FlawError(flaw)


def _typed(value: object, key: str, wanted: type[Item]) -> Item:
    value = list(value) if isinstance(value, tuple) else value
    if not isinstance(value, wanted) or isinstance(value, bool) != (wanted is bool):
        raise InputError(f'in this file, "{key}" has {clip(str(value))} where {_JSON_NAMES[wanted]} belongs')
    return value


def one_of(name: str, what: str, known: Iterable[Name]) -> Name:
    """The name, if it is among the known ones."""
    names = list(known)
    for candidate in names:
        if candidate == name:
            return candidate
    raise unknown_name(what, name, names)


@dataclass(frozen=True)
class Keys:
    """A JSON object. A key that is missing, or has the wrong type, is bad input."""

    saved: Mapping[str, object]

    def __contains__(self, key: str) -> bool:
        return key in self.saved

    def required(self, key: str, wanted: type[Item]) -> Item:
        """The value of a key that must be there."""
        if key not in self.saved:
            raise InputError(f'a part of this file lacks the key "{key}". Save one with claim ... --json')
        return _typed(self.saved[key], key, wanted)

    def optional(self, key: str, wanted: type[Item]) -> Item | None:
        """The value of a key that may be missing or null."""
        return None if self.saved.get(key) is None else _typed(self.saved[key], key, wanted)

    def items(self, key: str, wanted: type[Item]) -> tuple[Item, ...]:
        """The items of a list that may be missing or null."""
        return tuple(_typed(item, key, wanted) for item in self.optional(key, list) or ())

    def child(self, key: str) -> "Keys":
        """The object under a key."""
        return Keys(self.required(key, dict))

    def children(self, key: str) -> list["Keys"]:
        """The objects in a list that must be there."""
        self.required(key, list)
        return [Keys(item) for item in self.items(key, dict)]
