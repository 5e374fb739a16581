"""Several boxes may show one die, a part of it, or it and its neighbour. This keeps one for each die."""

import numpy as np

from vision.dice import Box
from vision.reading.evidence import BEYOND_DOUBT, SURE, Evidence

MOSTLY = 0.7
"""A box with this share of it inside another shows the same die."""
SAME_FACE = 0.25
"""So do corners whose middles are this close, as a share of their width, whatever their boxes are."""
SCRAP_LEGIBILITY, SCRAP_OVERLAP = 0.3, 0.35
"""What is this doubtful, and overlaps a better die this much, is a corner or the shadow of that die."""
PART_SIZE = 0.5
"""A box inside a die's is a mark if it is smaller than this share. If not, it may be a neighbour."""
ILLEGIBLE_WORTH = 0.1
"""Added to legibility, so that of two illegible things the likelier die is kept."""
SIZE_POWER = 0.25
"""Size and exact corners settle only close calls, such as between a numeral and the die that bears it."""


def accounts_for(die: Evidence, box: Box) -> bool:
    """Whether the box need not be looked at, because it shows this same die or a mark on it."""
    if die.legibility < SURE or not box.lies_in(die.box, MOSTLY):
        return False
    is_mark = die.legibility >= BEYOND_DOUBT and box.size < PART_SIZE * die.box.size
    return is_mark or die.box.lies_in(box, MOSTLY)


def _width(die: Evidence) -> float:
    """Of its corners. Its box may have taken in a neighbour."""
    return float(np.ptp(die.corners, axis=0).max())


def _clearness(die: Evidence) -> float:
    return float(
        (die.legibility + ILLEGIBLE_WORTH) * die.kind_chance * (_width(die) / die.spread) ** SIZE_POWER
    )


def _is_part_of(die: Evidence, better: Evidence) -> bool:
    if not die.box.shared_area(better.box):
        return False
    overlap = SCRAP_OVERLAP if die.legibility < SCRAP_LEGIBILITY else MOSTLY
    apart = float(np.linalg.norm((die.corners - better.corners).mean(axis=0)))
    return (
        die.box.lies_in(better.box, overlap)
        or better.box.lies_in(die.box, MOSTLY)
        or apart < SAME_FACE * _width(better)
    )


def distinct(found: list[Evidence]) -> list[Evidence]:
    """A pip may pass for a small die and a tray for a large one: the clearer wins."""
    if len(found) < 2:
        return found
    kept: list[Evidence] = []
    for die in sorted(found, key=_clearness, reverse=True):
        if not any(_is_part_of(die, better) for better in kept):
            kept.append(die)
    return kept
