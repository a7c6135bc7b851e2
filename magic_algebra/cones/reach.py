"""Which cones are handed to Normaliz. Its time has no useful estimate, so their dimension and their edges decide."""

from dataclasses import replace

from magic_algebra.cones.cone import Cone
from magic_algebra.core import limits
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.errors import LimitError
from magic_algebra.core.extras import require_extra
from magic_algebra.core.kinds import describe
from magic_algebra.jobs.runner import Effort
from magic_algebra.solvers.normaliz import Normaliz

__all__ = ["normaliz_for", "require_reach"]


def normaliz_for(effort: Effort, deadline: Deadline) -> Normaliz:
    """Its work is reported as a single part."""

    def tick() -> None:
        if effort.progress:
            effort.progress(0, 1)

    return Normaliz(deadline, effort.threads, tick)


def _why_too_large(cone: Cone, dimensions: limits.Limit, normaliz: Normaliz) -> str | None:
    if cone.dimension > dimensions.most:
        return f"{cone.dimension} cells can be chosen freely, and the limit is {dimensions.most}"
    if cone.is_small or cone.is_trivial:
        return None
    require_extra("cones")  # to install it must not count as time for the trial
    trial = replace(normaliz, deadline=normaliz.deadline.within(limits.EDGE_SECONDS.most))
    try:
        edges = trial.count_rays(cone.polyhedron)
    except TimeUpError:
        normaliz.deadline.check()
        return f"even the edges of their cone were not found in {limits.EDGE_SECONDS.most} seconds"
    if edges > limits.EDGES.most:
        return f"their cone has {edges:,} edges, and the limit is {limits.EDGES.most:,}"
    return None


def require_reach(cone: Cone, job: str, dimensions: limits.Limit, normaliz: Normaliz) -> None:
    """Refuse a job, such as "a formula for", that would take Normaliz hours or far longer."""
    if reason := _why_too_large(cone, dimensions, normaliz):
        bodies = describe(cone.domain.shape, cone.domain.kinds)
        raise LimitError(
            f"{job} {bodies} is out of reach: {reason}. A stricter --kind or equations in --where leave fewer, and "
            "enumerate --count --sum S counts at a small line sum. --force starts it anyway"
        )
