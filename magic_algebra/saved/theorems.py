"""Do the saved theorems stand? Each must have the formula that its name stands for, and a proof of that formula."""

from collections.abc import Iterator
from typing import NamedTuple

from magic_algebra.checker.checking import ON_TRUST, check
from magic_algebra.core.errors import CheckError, clip
from magic_algebra.proving.steps import certificates_in
from magic_algebra.saved.certificates import certificates_in_file, identities_shown, version_of
from magic_algebra.saved.keys import FlawError, Keys, require
from magic_algebra.saved.proofs import read_proof
from magic_algebra.theorems.statements import ABOUT_3X3, FORMULAS, statement_of

__all__ = ["ProvedTheorem", "proved_theorems"]


class ProvedTheorem(NamedTuple):
    """A theorem whose saved proof the checker accepted for this formula."""

    name: str
    formula: str


def _theorems_in(document: object) -> Iterator[Keys]:
    """Those of a list that ``prove`` wrote, and any that stands alone. In format 1 they have no formula to check."""
    waiting = [document]
    while waiting:
        part = waiting.pop()
        if isinstance(part, list):
            waiting += reversed(part)
        elif not isinstance(part, dict):
            continue
        elif "theorems" in part and version_of(Keys(part)) > 1:
            yield from Keys(part).children("theorems")
        elif "name" in part and part.keys() & {"formula", "proof"}:
            yield Keys(part)
        else:
            waiting += reversed(part.values())


def _check_formula(name: str, saved: Keys) -> None:
    formula, due = saved.optional("formula", str), FORMULAS.get(name)
    if formula != due:
        stated = "none" if formula is None else clip(formula, 100)
        raise FlawError(f"its formula is {due or 'none'}, but the file has {stated}")


def _check_proof(name: str, saved: Keys) -> None:
    require(saved.optional("proof", dict) is not None, "it has no proof")
    statement = statement_of(name)
    proof = read_proof(saved.child("proof"), statement)
    try:
        verdict, evidence = check(statement, proof)
    except CheckError as error:
        raise FlawError(f"its proof does not prove {FORMULAS[name]}: {error}") from None
    require(verdict == "proved" and evidence not in ON_TRUST, "its proof takes something on trust")
    require(saved.optional("evidence", str) == evidence, f"the evidence of its proof is {evidence}, not what it names")
    listed = identities_shown(certificates_in_file(dict(saved.saved)))
    used = identities_shown(certificates_in(statement, proof))
    require(listed == used, "its certificates are not those of its proof")


def _check(name: str, saved: Keys) -> None:
    _check_formula(name, saved)
    if name in ABOUT_3X3:
        _check_proof(name, saved)
    else:
        require(saved.optional("proof", dict) is None, "it has a proof, but no formula that the checker could prove")
        require(saved.optional("evidence", str) != "certificate", "it names the evidence certificate, but has no proof")


def proved_theorems(document: object) -> tuple[ProvedTheorem, ...]:
    """The theorems of a file that have a proof. Raises ``FlawError`` at the first theorem that does not stand."""
    proved: dict[str, str] = {}
    for saved in _theorems_in(document):
        name = saved.required("name", str)
        try:
            _check(name, saved)
        except FlawError as flaw:
            raise FlawError(f"the theorem {clip(name)} does not stand, as {flaw}") from None
        if name in ABOUT_3X3:
            proved[name] = ABOUT_3X3[name]
    return tuple(map(ProvedTheorem._make, proved.items()))
