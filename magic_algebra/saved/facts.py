"""Why a saved verdict without a flaw is not confirmed."""

from dataclasses import dataclass
from enum import Enum, auto

from magic_algebra.claims.verdicts import Verdict
from magic_algebra.core.facts import Fact
from magic_algebra.core.reasons import Evidence

__all__ = ["Cause", "Gap", "OnTrust"]


class Cause(Enum):
    """What keeps a row from being confirmed."""

    SKIPPED = auto()
    UNDECIDED = auto()
    UNDECIDED_AFRESH = auto()
    NOT_COUNTED = auto()
    TIME_RAN_OUT = auto()


@dataclass(frozen=True)
class Gap(Fact):
    """This verdict is not confirmed."""

    verdict: Verdict
    cause: Cause


@dataclass(frozen=True)
class OnTrust(Fact):
    """It comes out the same when decided afresh, but with evidence that the checker takes on trust."""

    evidence: Evidence
