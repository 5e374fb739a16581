"""Whether four corners can be a tray's floor. A bad outline would hide throws in silence."""

import math
from collections.abc import Sequence
from enum import Enum

from companion.i18n import N_

Point = tuple[float, float]

LEAST_AREA = 0.05
"""Of the picture. Two dice of a readable size could hardly tumble in less."""
SHORTEST_SIDE = 0.1
"""About one die. Two corners that are nearer make a triangle or a sliver."""


class OutlineFault(Enum):
    """Each value is what to tell the table."""

    CROSSED = N_("The outline crosses itself. Put one corner on each corner of the floor.")
    CAVED_IN = N_("The outline is caved in. Put one corner on each corner of the floor.")
    TINY = N_("The outline is too small. Put one corner on each corner of the floor.")


def outline_fault(corners: Sequence[Point]) -> OutlineFault | None:
    """The corners are shares of the picture, and may go round either way."""
    turns = [_turn(corners[at - 2], corners[at - 1], corners[at]) for at in range(4)]
    against_the_rest = min(sum(turn > 0 for turn in turns), sum(turn < 0 for turn in turns))
    if against_the_rest:
        return OutlineFault.CAVED_IN if against_the_rest == 1 else OutlineFault.CROSSED
    area = abs(turns[0] + turns[2]) / 2
    shortest = min(math.dist(corners[at - 1], corners[at]) for at in range(4))
    return OutlineFault.TINY if area < LEAST_AREA or shortest < SHORTEST_SIDE else None


def _turn(before: Point, corner: Point, after: Point) -> float:
    """Twice the area of their triangle. Its sign says which way the outline turns at `corner`."""
    (ax, ay), (bx, by), (cx, cy) = before, corner, after
    return (bx - ax) * (cy - by) - (by - ay) * (cx - bx)
