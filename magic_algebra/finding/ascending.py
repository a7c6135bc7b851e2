"""The ways up that need no list of the bodies: along paths, across linear regions, and by halving a gap."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from math import ceil, floor, inf

from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.forms import Form, Rational, ratio, variables_in, whole
from magic_algebra.finding.climbs import Climb
from magic_algebra.finding.paths import Path
from magic_algebra.finding.regions import Peak, Slope, top_of_region
from magic_algebra.finding.results import Find
from magic_algebra.linear.spaces import forms_of

__all__ = ["at_a_glance", "by_halving", "by_paths", "by_regions", "simplest_between"]

_GLANCE_SECONDS = 2
_QUESTION_SECONDS = 15
_DIRECTIONS = 24
_REGIONS = 40
_LEAPS = 16
_LEAP_GROWTH = 8
_FRACTIONS = 24


def _glance(climb: Climb) -> Deadline:
    return climb.share(1 / 10, _GLANCE_SECONDS)


def _plain_steps(climb: Climb, point: Sequence[Rational]) -> Iterator[Sequence[Rational]]:
    """Adding the same to each cell, scaling, and changing one free cell or letter."""
    quest, size = climb.quest, climb.quest.domain.shape.size
    yield [1] * size + [0] * (len(point) - size)
    yield point
    general = forms_of(quest.domain) or {}
    unknowns = [general.get(v, Form.of(v)) for v in quest.unknowns]
    for free in islice(reversed(variables_in(unknowns)), _DIRECTIONS):
        yield whole(form.get(free, 0) for form in unknowns)


def by_paths(climb: Climb) -> Find | None:
    """Try the plainest paths from the best body."""
    quest = climb.quest
    if quest.domain.modulus is not None or (quest.domain.numbers is not None and not quest.demand.parameters):
        return None
    point = quest.point_of(climb.best)
    for step in _plain_steps(climb, point):
        if endless := climb.follow(Path(point, step)) or climb.follow(Path(point, [-x for x in step])):
            return endless
    return climb.follow(Path.towards([0] * len(point), point))


def _go_to(climb: Climb, top: Peak | Slope) -> Find | None:
    """Reach the top, or come ever nearer to it, or ask for another body that is as good."""
    start = climb.quest.point_of(climb.best)
    if isinstance(top, Slope):
        return climb.follow(Path(start, top.step))
    climb.offer(climb.quest.subject_at(top.corner))
    climb.offer(climb.quest.subject_at(top.point))
    if climb.gain != top.gain and (endless := climb.follow(Path.towards(top.point, start))):
        return endless
    if top.gain is not None and floor(top.gain) > climb.height:
        climb.aim_at(floor(top.gain), _glance(climb))
    return None


def _top(climb: Climb) -> Peak | Slope | None:
    """With a set of numbers, the region is only a rough guide, and gets little time."""
    domain = climb.quest.domain
    if domain.modulus is not None or domain.jumps:
        return None
    deadline = climb.deadline if domain.numbers is None else _glance(climb)
    with suppress(TimeUpError):
        return top_of_region(climb.quest, climb.goal, climb.best, deadline)
    return None


def _confirm_peak(climb: Climb, peak: Peak) -> Find | None:
    """A roof makes the claim linear, and its proof far quicker."""
    best = climb.best
    if peak.roof is not None and (answer := climb.confirm(climb.share(1 / 2, inf), peak.roof)):
        return answer
    return climb.confirm(climb.share(1 / 2, _QUESTION_SECONDS)) if climb.best is best else None


def by_regions(climb: Climb) -> Find | None:
    """Go to the top of the linear region round the best body. A body that is better still lies in another region."""
    for _ in range(_REGIONS):
        start, top = climb.best, _top(climb)
        if top is None:
            return None
        if endless := _go_to(climb, top):
            return endless
        if isinstance(top, Peak) and top.gain is not None and climb.height >= top.gain:
            start = climb.best
            if answer := _confirm_peak(climb, top):
                return answer
        if climb.best is start:
            return None
    return None


def at_a_glance(climb: Climb) -> Find | None:
    """The best body so far, or the same with its cells levelled out, may be the best of all for a quick reason."""
    quest, size = climb.quest, climb.quest.domain.shape.size
    if not quest.domain.distinct:
        point = quest.point_of(climb.best)
        climb.offer(quest.subject_at([ratio(sum(point[:size]), size)] * size + point[size:]))
    return climb.confirm(_glance(climb))


def simplest_between(low: Rational, high: Rational) -> Rational:
    """The least of the numbers with the least denominator that lie strictly between two.

    >>> from fractions import Fraction
    >>> simplest_between(Fraction(3, 10), Fraction(2, 5))
    Fraction(1, 3)
    """
    base = floor(low)
    if base + 1 < high:
        return base + 1
    least = ratio(1, high - base)
    most = least + 2 if low == base else ratio(1, low - base)
    return base + ratio(1, simplest_between(least, most))


def _leap(climb: Climb) -> Find | Rational | None:
    """Ask for ever more. The first gain that does not come; or the answer, if a path turns up on the way."""
    leap = 1
    for _ in range(_LEAPS):
        before, target = climb.best, floor(climb.height) + leap
        if climb.ceiling is not None or not climb.reach_for(target, climb.share(1 / 4, _QUESTION_SECONDS)):
            return target if climb.ceiling is None else climb.ceiling
        if not climb.quest.domain.jumps:
            old, new = map(climb.quest.point_of, (before, climb.best))
            if endless := climb.follow(Path(new, Path.towards(old, new).step)) or by_paths(climb):
                return endless
        leap = max(_LEAP_GROWTH * leap, floor(climb.height) - target)
    return None


def _narrowed(climb: Climb, target: Rational, high: Rational) -> Rational:
    """The top of the gap after one more question."""
    climb.deadline.check()
    return high if climb.reach_for(target, climb.share(1 / 4, _QUESTION_SECONDS)) else target


def _by_fractions(climb: Climb, high: Rational) -> Find | None:
    """Ask for simple fractions in the gap, and whether each new body is the best, until a question stays open."""
    is_new = True
    for turn in range(_FRACTIONS):
        if is_new and (answer := climb.confirm(climb.share(1 / 3, _QUESTION_SECONDS)) or by_paths(climb)):
            return answer
        if climb.height >= high:
            break
        rim = ratio(high - climb.height, 3) if turn % 2 else 0
        target = simplest_between(climb.height + rim, high - rim)
        high = _narrowed(climb, target, high)
        is_new = high != target
        if not is_new and climb.ceiling != target:
            break
    return None


def by_halving(climb: Climb) -> Find | None:
    """Leap until a gain does not come, then halve the gap: by whole numbers first, and then by simple fractions.

    A question that stays open narrows the gap too. That steers the search, and proves nothing.
    """
    high = _leap(climb)
    if high is None or isinstance(high, Find):
        return high
    while floor(climb.height) + 1 < high:
        high = _narrowed(climb, (floor(climb.height) + ceil(high)) // 2, high)
    return _by_fractions(climb, high) or climb.confirm(climb.deadline)
