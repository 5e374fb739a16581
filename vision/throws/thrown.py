"""Tells which of the things that have arrived were thrown, and which are old dice in a new place.

A value proves nothing, as one throw in 24 repeats the last. A thrown die was seen to tumble.
"""

import math
from collections.abc import Sequence

import numpy as np

from vision.reading import channels
from vision.reading.evidence import Evidence
from vision.throws.geometry import Geometry
from vision.throws.things import Thing

UNMOVED, NUDGED, JOLTED = 0.15, 0.6, 2.5
"""In a die's own size: how far off it is found again, is pushed by a finger, and slides on a bumped table."""
PUSHED = 1.2
"""The same for a hand. A thrown die seldom lands as near and as alike, and is then only unsure."""
UNTURNED = 0.16
"""In a die's own size: how far its corners swing about its centre when it only slides."""
LONGEST_JOLT_S, LONGEST_KNOCK_S = 0.6, 0.3
"""How long it slides when the table is bumped, and when the other die hits it. A throw takes longer."""


def _turn(before: Evidence, after: Evidence) -> float:
    old, new = (die.corners - die.corners.mean(axis=0) for die in (before, after))
    distances = np.linalg.norm(old[channels.CORNER_TURNS[before.kind]] - new, axis=2)
    return float(distances.mean(axis=1).min()) / before.box.size


def lies_alike(before: Evidence, after: Evidence) -> bool:
    return _turn(before, after) < UNTURNED


def _may_be(old: Thing, new: Thing) -> bool:
    """Whether they may be one die with one face up."""
    if old.in_sight or not old.die or not new.die or old.die.kind is not new.die.kind:
        return False
    return old.die.value == new.die.value or not (old.is_read and new.is_read)


def _has_slid(old: Thing, new: Thing, *, alone: bool) -> bool:
    if not (old.die and new.die and _may_be(old, new) and lies_alike(old.die, new.die)):
        return False
    travel = math.dist(old.box.centre, new.box.centre) / old.box.size
    if not new.tumbled:
        return travel < NUDGED
    away_s = math.inf if old.covered or old.left_at is None else new.landed_at - old.left_at
    if alone:
        return travel < (JOLTED if away_s < LONGEST_JOLT_S or new.uncovered else UNMOVED)
    return away_s < LONGEST_KNOCK_S and travel < NUDGED


def lies_as_before(new: Thing, old: Sequence[Thing], reach: float) -> bool:
    return any(
        known.die
        and new.die
        and _may_be(known, new)
        and lies_alike(known.die, new.die)
        and math.dist(known.box.centre, new.box.centre) < reach * known.box.size
        for known in old
    )


def may_not_have_tumbled(things: Sequence[Thing], old: Sequence[Thing]) -> bool:
    """Faint fingers can pass for the tumble of dice that they push, and one die's tumble for the other's."""
    all_pushed = all(lies_as_before(thing, old, PUSHED) for thing in things)
    return all_pushed or any(lies_as_before(thing, old, NUDGED) for thing in things)


def may_be_two_throws(things: Sequence[Thing]) -> bool:
    """A die that could not be read when it landed may be made out only as the next one lands."""
    return len({thing.unreported for thing in things}) > 1


def _is_credible(thing: Thing, old: Sequence[Thing], geometry: Geometry) -> bool:
    """Whether it is more than part of a hand, or what shows of an old die between the fingers."""
    if thing.tumbled:
        return True
    if not thing.die or not thing.is_die or not thing.in_sight:
        return False
    under_fingers = any(not known.in_sight and thing.box.lies_in(known.box, 0.4) for known in old)
    return thing.is_read or (geometry.fits(thing.die) and not under_fingers)


def _has_rolled_on(thing: Thing, new: Sequence[Thing]) -> bool:
    """Whether it only paused there, or was knocked away by the other die."""
    if thing.in_sight:
        return False
    later = [other for other in new if other.tumbled and other.landed_at > thing.landed_at]
    if thing.die and thing.is_die:
        return any(other.die and other.die.kind is thing.die.kind for other in later)
    return not thing.covered


def thrown(new: Sequence[Thing], old: Sequence[Thing], geometry: Geometry) -> list[Thing]:
    new = [thing for thing in new if _is_credible(thing, old, geometry) and not _has_rolled_on(thing, new)]
    moved = [thing for thing in new if not any(_has_slid(known, thing, alone=True) for known in old)]
    if any(thing.tumbled and thing.is_die for thing in moved):
        # Beside a die that was surely thrown, one that lands much as it lay may have been thrown too.
        return [thing for thing in new if not any(_has_slid(known, thing, alone=False) for known in old)]
    return [thing for thing in moved if thing.tumbled or _was_put_down(thing, old)]


def _was_put_down(thing: Thing, old: Sequence[Thing]) -> bool:
    """Whether a die from under a hand shows a new value. With none known, it may have lain there."""
    before = [known for known in old if known.die and thing.die and known.die.kind is thing.die.kind]
    before = [known for known in before if known.is_legible] or before  # a cuff can pass for a die
    return bool(before) and not any(_may_be(known, thing) for known in before)
