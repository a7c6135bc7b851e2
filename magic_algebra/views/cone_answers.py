"""The keys that a formula and a list of generators share."""

from magic_algebra.cones.answers import ConeAnswer
from magic_algebra.language.domain import BodiesOf
from magic_algebra.views.documents import Json

__all__ = ["cone_answer_json"]


def cone_answer_json(answer: ConeAnswer, own_keys: Json) -> Json:
    """Its own keys, between those for the domain and those for the evidence."""
    domain = answer.domain
    return {
        "order": domain.shape.order,
        "dim": domain.shape.dim,
        "kinds": domain.kinds,
        "domain_text": str(BodiesOf(domain)),
        **own_keys,
        "complete": True,
        "evidence": answer.evidence,
        "compared": list(map(str, answer.compared)),
        "reason": answer.reason,
    }
