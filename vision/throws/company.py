"""Tells whether one die explains all that has tumbled. The rest is a die too faint to find, or a hand."""

import math
from collections.abc import Sequence
from itertools import combinations, groupby, pairwise

from vision.dice import Box
from vision.throws.hands import NEXT_FRAME_S
from vision.throws.movement import FEWEST_TUMBLING_FRAMES, LAST_MOVEMENT_S, LAST_STEPS, Stir

APART = 1.3
"""In a die's size. The parts of one die and its shadow have their centres closer together."""
BRUSHED = 0.2
"""In a die's size. A neighbour that rolls by reaches this far into its box."""
SAME_TRAIL = 0.5
"""The place that a rolling die changes shares this much with the one it changed a frame before."""

Places = list[Box]
"""The places that changed in one frame."""


def tumbled_elsewhere(tumbles: Sequence[Stir], die: Box, landed_at: float) -> bool:
    """Whether something tumbled far from the die, while it slowed down or later."""
    late = [stir for stir in tumbles if stir.t > landed_at - LAST_MOVEMENT_S]
    frames = {stir.t for stir in late if not stir.piece.box.shared_area(die.grown(LAST_STEPS))}
    return len(frames - _frames_of_its_own(late, die)) >= FEWEST_TUMBLING_FRAMES


def _frames_of_its_own(tumbles: Sequence[Stir], die: Box) -> set[float]:
    """Follows the die backwards, for as long as nothing else moved. A fast one comes from far."""
    frames, later = set[float](), die
    for t, stirs in groupby(reversed(tumbles), key=lambda stir: stir.t):
        place, *others = (stir.piece.box for stir in stirs)
        if others or not later.lies_in(place, SAME_TRAIL):
            break
        frames.add(t)
        later = place
    return frames


def had_company(tumbles: Sequence[Stir], die: Box, die_size: float) -> bool:
    """Whether something rolled beside the die, or rolled on after it had stopped."""
    frames: dict[float, Places] = {}
    for stir in tumbles:
        if stir.piece.box.size > die_size / 2:
            frames.setdefault(stir.t, []).append(stir.piece.box)
    middle = die.grown(-BRUSHED)
    stopped_at = max((t for t, places in frames.items() if _touching(places, [middle])), default=None)
    if stopped_at is None:
        return False
    after_pauses = [t for last, t in pairwise(frames) if t - last > NEXT_FRAME_S and t <= stopped_at]
    began_at = max(after_pauses, default=-math.inf)
    tumble = [places for t, places in frames.items() if began_at <= t <= stopped_at]
    if any(_has_three_apart(places, die_size) for places in tumble):
        return True
    frames_after = sum(t > stopped_at for t in frames)
    return _frames_in_company(tumble, die, die_size) + frames_after >= FEWEST_TUMBLING_FRAMES


def _has_three_apart(places: Places, die_size: float) -> bool:
    """A die changes two places at most: where it was, and where it is."""
    return any(
        all(_apart(one, other, die_size) for one, other in combinations(three, 2))
        for three in combinations(places, 3)
    )


def _frames_in_company(tumble: Sequence[Places], die: Box, die_size: float) -> int:
    """Follows the die backwards. It changes two places only when it leaps, to one that had been still."""
    count, later = 0, [die]
    for places, earlier in pairwise(reversed(tumble)):
        own = _touching(places, later)
        others = [box for box in places if all(_apart(box, part, die_size) for part in own)]
        has_leapt = not _touching(earlier, own)
        count += bool(others) and not has_leapt
        later = others if has_leapt else own
    return count


def _apart(one: Box, other: Box, die_size: float) -> bool:
    return math.dist(one.centre, other.centre) > APART * die_size


def _touching(places: Places, others: Sequence[Box]) -> list[Box]:
    return [box for box in places if any(map(box.shared_area, others))]
