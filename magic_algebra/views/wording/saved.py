"""Why a saved verdict is not confirmed, in words."""

from magic_algebra.saved.facts import Cause, Gap, OnTrust
from magic_algebra.views.wording import words

_SOURCES = {"solver": "a solver", "exhaustive": "a search", "argument": "a written theorem"}


@words.register
def _gap(fact: Gap) -> str:
    bodies = fact.verdict.domain_text
    return {
        Cause.SKIPPED: f"it has no verdict for a {fact.verdict.shape}",
        Cause.UNDECIDED: f"it is undecided for {bodies}",
        Cause.UNDECIDED_AFRESH: f"deciding it afresh did not settle it for {bodies}",
        Cause.NOT_COUNTED: f"deciding it afresh did not count {bodies}",
        Cause.TIME_RAN_OUT: f"the time ran out while checking it for {bodies}; a longer --timeout may do",
    }[fact.cause]


@words.register
def _on_trust(fact: OnTrust) -> str:
    return f"it comes out the same when decided afresh, but on the word of {_SOURCES[fact.evidence]}"
