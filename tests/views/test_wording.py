from enum import Enum
from importlib import import_module
from pkgutil import iter_modules

import pytest

from magic_algebra.core.facts import Fact
from magic_algebra.views.wording import words


def facts_of(package):
    for module in iter_modules(import_module(f"magic_algebra.{package}").__path__):
        import_module(f"magic_algebra.{package}.{module.name}")
    return [fact for fact in Fact.__subclasses__() if fact.__module__.startswith(f"magic_algebra.{package}.")]


@pytest.mark.parametrize(
    "package", ["claims", "constructions", "jumps", "linear", "proving", "puzzles", "saved", "search", "theorems"]
)
def test_every_fact_has_a_wording(package):
    import_module(f"magic_algebra.views.wording.{package}")
    facts = facts_of(package)
    for fact in facts:  # one of a subpackage, which another test may have loaded, is worded apart
        import_module(f"magic_algebra.views.wording.{fact.__module__.split('.')[-2]}")
    assert facts and [fact for fact in facts if words.dispatch(fact) is words.dispatch(Fact)] == []
    for member in (member for fact in facts if issubclass(fact, Enum) for member in fact):
        assert f"{member}" == str(member) == words(member)
