"""Finds and reads dice in the parts of a picture where something has come to rest."""

from collections.abc import Callable, Sequence

from vision.dice import Box, Picture
from vision.imaging.patches import fitted
from vision.reading import finder
from vision.reading.evidence import Evidence
from vision.reading.reader import Reader

DIE_FOR_FINDER_PX = 23
"""Near the middle of the sizes that the finder knows. Its time goes by the area."""
SURROUNDINGS = 0.35
"""The finder needs to see this much floor round a die, in the die's own size."""
SAME_DIE = 0.6
"""A box with this share of it inside a die's box shows that die."""
MOST_LOOKS = 8
"""In one search. A patterned sleeve can suggest dozens of dice, and the next frame is waiting."""


def _proposals(reader: Reader, picture: Picture, place: Box, die_px: float) -> list[finder.Proposal]:
    rows, columns = place.grown(SURROUNDINGS * die_px / place.size).window
    part = picture[rows, columns]
    if min(part.shape[:2]) < die_px / 2:
        return []
    side_px = round(max(part.shape[:2]) * DIE_FOR_FINDER_PX / die_px)
    # The finder would shrink it by skipping pixels, which keeps all the noise of a dim room.
    small, zoom = fitted(part, side_px), max(part.shape[:2]) / side_px
    found = [
        finder.Proposal(box.scaled(zoom).moved(columns.start, rows.start), score)
        for box, score in finder.propose(reader.finder, small, side_px)
    ]
    return [proposal for proposal in found if proposal.box.shared_area(place)]


def dice_at(
    reader: Reader, picture: Picture, places: Sequence[Box], die_px: float, wanted: Callable[[Box], bool]
) -> list[Evidence]:
    """The dice of about this size whose rough boxes are `wanted`."""
    proposals = [proposal for place in places for proposal in _proposals(reader, picture, place, die_px)]
    boxes = [box for box, _ in sorted(proposals, key=lambda proposal: -proposal.score) if wanted(box)]
    dice: list[Evidence] = []
    for box in boxes[:MOST_LOOKS]:
        if any(is_one_die(box, die.box) for die in dice):
            continue
        found = reader.die_at(picture, box)
        if found and not any(is_one_die(found.box, die.box) for die in dice):
            dice.append(found)
    return dice


def is_one_die(box: Box, other: Box) -> bool:
    return box.lies_in(other, SAME_DIE) or other.lies_in(box, SAME_DIE)
