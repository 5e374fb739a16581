"""Reads every d6 and d4 in a picture: find each die, find its corners, straighten its faces, read them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from vision.dice import Box, Die, Kind, Picture
from vision.imaging import patches
from vision.imaging.arrays import Array
from vision.lessons import Lesson
from vision.reading import faces, finder, lookalikes, overlaps, pose
from vision.reading.adaptation import Student
from vision.reading.cocked import with_cocked_marked
from vision.reading.evidence import BEYOND_DOUBT, SURE, Evidence
from vision.reading.network import MODELS, Network

FAR_SIDE_PX, RECHECK_SIDE_PX, TRAY_SIDE_PX, NEAR_SIDE_PX = 512, 320, 192, 96
"""The picture's longer side as the finder sees it. They cover dice from a fiftieth of it to a half."""
CROP_SIDES_PX = (68, 48)
"""The same, for a picture that is mostly one die."""
FAR_FROM_PX = 448
"""In a smaller picture, what only the far scale would find is too small to read."""
TRAY_DIE_SHARES = (1 / 16, 1 / 6)
"""A die's usual width in a tray, as a share of the picture. One outside this may have others beside it."""
CLEAR_KIND = 0.95
"""A die whose kind is less clear may be one pip of a larger die."""
WHOLE_SPREAD = 0.035
"""So may one whose corners are less exact."""
MOST_PROPOSALS = 100
"""At one scale. It bounds the time that a page of print can take."""

WELL_FRAMED, BADLY_FRAMED = 0.12, 0.15
"""How far off centre a die may be, as a share of its size: to need no new patch, and to be read at all."""
MOST_REFRAMINGS = 3
"""A die is framed after one or two. What still wanders is not one."""
HOPELESS_KIND, POSSIBLE_KIND, LIKELY_KIND = 0.05, 0.3, 0.5
"""The chance that it is one of our dice: to be worth framing again, to be read, and to be reported."""

WIDE_FACE_PX = 70
"""A d4's face that is this wide across its squashed way is read alone at first."""
TWO_FACES_AGREE = 0.999
"""BEYOND_DOUBT for two narrower faces of a d4. They can mislead alike, and the third is still to be read."""
CLEAR_D6 = 0.995
"""A plain d6's face is read with this chance. With less, it may read otherwise when it is turned."""
CLEARLY_FLAT, CLEARLY_COCKED = 0.03, 0.9
"""Between these chances of being cocked, the poser is asked again. Nine flat dice in ten are below."""
WALL_MARGIN = 0.1
"""Whether a die is cocked is judged again with more of the wall in sight, by this share of its size."""
FURTHER_FRAMINGS = ((1.0, 0, 0), (1.06, 0.02, -0.02), (0.94, -0.02, 0.02), (1.0, 0.02, 0.02))
"""Zoom and shift of the looks at a doubtful die. Each turns the faces, and every other one is mirrored."""
FIRST_SOFT_LOOK = 3
"""From this look on, a d6's face is softened."""
ROOMS = (1.0, 1.2)
"""Further zooms, tried in turn. Seen head-on, a die with round corners is known only with floor round it."""


class Reader:
    """Not for two threads at once."""

    def __init__(self, lessons: Sequence[Lesson] = (), models: Path = MODELS) -> None:
        self.adaptations = Student(models).adaptations(lessons)
        """What the lessons come to. It may be replaced between two pictures."""
        self.finder, self.poser, self.faces = (
            Network(models / f"{name}.onnx") for name in ("finder", "poser", "faces")
        )

    def read(self, picture: Picture) -> list[Die]:
        """From left to right."""
        found = self.evidence_in(picture)
        for side_px in CROP_SIDES_PX:
            if not _has_a_whole_die(found):
                found = self._at_scale(found, picture, side_px)
        if not _has_a_whole_die(found):  # perhaps the die overflows the picture
            found = self._with(found, picture, [Box(0, 0, picture.shape[1], picture.shape[0])])
        if len(_legible(found)) == 1:  # with no other die to compare, all rests on the poser
            found = [self._lie_checked(picture, die, (0, WALL_MARGIN)) for die in found]
        found = with_cocked_marked(found, (picture.shape[1], picture.shape[0]))
        return sorted((die.die() for die in found), key=lambda die: die.box.centre)

    def evidence_in(self, picture: Picture) -> list[Evidence]:
        """Looks for dice of the size usual in a tray, and for other sizes only if that is not enough."""
        side_px = max(picture.shape[:2])
        smallest_px, largest_px = (share * side_px for share in TRAY_DIE_SHARES)
        found = self._at_scale([], picture, TRAY_SIDE_PX)
        if not any(die.kind_chance > CLEAR_KIND and die.box.size < largest_px for die in _legible(found)):
            found = self._at_scale(found, picture, NEAR_SIDE_PX)
        found_px = min((die.box.size for die in _legible(found)), default=0)
        if side_px > FAR_FROM_PX and found_px < smallest_px:
            return self._at_scale(found, picture, FAR_SIDE_PX)
        if side_px > RECHECK_SIDE_PX and {die.kind for die in _legible(found)} != set(Kind):
            return self._at_scale(found, picture, RECHECK_SIDE_PX)
        return found

    def _at_scale(self, found: list[Evidence], picture: Picture, side_px: int) -> list[Evidence]:
        proposals = finder.propose(self.finder, picture, side_px)[:MOST_PROPOSALS]
        return self._with(found, picture, [proposal.box for proposal in proposals])

    def _with(
        self, found: list[Evidence], picture: Picture, boxes: list[Box], *, sized: bool = False
    ) -> list[Evidence]:
        found = list(found)
        for box in boxes:
            if box.size < lookalikes.SMALLEST_PX or any(overlaps.accounts_for(die, box) for die in found):
                continue
            if seen := self.look(picture, box, sized=sized):
                found.append(self._settled(picture, seen, sized=sized))
        return overlaps.distinct([die for die in found if die.kind_chance >= LIKELY_KIND])

    def die_at(self, picture: Picture, box: Box, *, sized: bool = False) -> Evidence | None:
        """The die that is about here, without a search. `sized` is as for `look`."""
        return next(iter(self._with([], picture, [box], sized=sized)), None)

    def look(self, picture: Picture, box: Box, *, sized: bool = False) -> Evidence | None:
        """One look at what is about here, or None if that is not one of our dice.

        `sized` says that the caller knows a die's size and the floor, and rules out look-alikes itself.
        """
        patch = patches.cut(picture, box)
        lie = pose.estimate(self.poser, patch.picture)
        for _ in range(MOST_REFRAMINGS):
            if lie.kind_chance < HOPELESS_KIND or lie.off_centre < WELL_FRAMED:
                break
            patch = patches.cut(picture, patch.box_in_picture(lie.box))
            lie = pose.estimate(self.poser, patch.picture)
        return self._weighed(picture, patch, lie, 0, sized=sized)

    def _settled(self, picture: Picture, die: Evidence, *, sized: bool) -> Evidence:
        """After as many more looks as its doubts call for."""
        if not _beyond_doubt(die):
            return self._looked_at_again(picture, die, sized=sized)
        return self._lie_checked(picture, die) if CLEARLY_FLAT < die.cocked_chance < CLEARLY_COCKED else die

    def _lie_checked(
        self, picture: Picture, die: Evidence, margins: Sequence[float] = (WALL_MARGIN,)
    ) -> Evidence:
        """Asks the poser again whether it is cocked, directly and in a mirror, with each margin round it."""
        views = [patches.cut(picture, die.box.grown(margin)).picture for margin in margins]
        lies = [look(self.poser, view) for view in views for look in (pose.estimate, pose.estimate_in_mirror)]
        cocked_chance = sum(lie.cocked_chance for lie in lies) / len(lies)
        return replace(die, cocked_chance=cocked_chance, up=np.mean([lie.up for lie in lies], axis=0))

    def _looked_at_again(self, picture: Picture, first: Evidence, *, sized: bool) -> Evidence:
        """A doubtful reading must hold when the die is framed differently.

        The first look is left out, because it was framed by a rougher box.
        """
        for room in ROOMS:
            if die := self._further_look(picture, first.box, 1, room, sized=sized):
                break
        else:
            return first.joined(None)
        if (
            first.legibility >= SURE
            and (die.kind, die.value) == (first.kind, first.value)
            and _beyond_doubt(die)
        ):
            return die
        for number in range(2, len(FURTHER_FRAMINGS) + 1):
            if die.trust <= lookalikes.LEAST_TRUST:
                return die
            die = die.joined(self._further_look(picture, die.box, number, room, sized=sized))
        return die.concluded()

    def _further_look(
        self, picture: Picture, box: Box, number: int, room: float, *, sized: bool
    ) -> Evidence | None:
        zoom, right, down = FURTHER_FRAMINGS[number - 1]
        x, y = box.centre[0] + right * box.size, box.centre[1] + down * box.size
        half = box.size * zoom * room / 2
        patch = patches.cut(picture, Box(x - half, y - half, x + half, y + half))
        estimate = pose.estimate if number % 2 else pose.estimate_in_mirror
        return self._weighed(picture, patch, estimate(self.poser, patch.picture), number, sized=sized)

    def _weighed(
        self, picture: Picture, patch: patches.Patch, lie: pose.Pose, number: int, *, sized: bool
    ) -> Evidence | None:
        """The evidence, allowing for how likely a look-alike is."""
        if sized:
            return self._evidence(patch, lookalikes.vouched_for(lie), number)
        seen = self._evidence(patch, lie, number)
        return seen and lookalikes.doubted(seen, picture)

    def _evidence(self, patch: patches.Patch, lie: pose.Pose, number: int) -> Evidence | None:
        """Reads the faces. The first look is `number` 0, and reads no more of a d4 than it has to."""
        if lie.kind_chance < POSSIBLE_KIND or lie.off_centre > BADLY_FRAMED:
            return None
        box, seen = patch.box_in_picture(lie.box), faces.visible(lie.kind, lie.corners, turns=number)
        if not seen:
            return None
        if number == 0 and lie.kind is Kind.D4:
            seen = seen[: 1 if _face_px(box, lie.corners) > WIDE_FACE_PX else 2]
        soft = number >= FIRST_SOFT_LOOK
        scores = [faces.look(self.faces, patch.picture, lie.corners[list(face)], soft=soft) for face in seen]
        familiarity = 0.0
        if adaptation := self.adaptations.get(lie.kind):
            familiarity = max(map(adaptation.familiarity, scores))
            scores = [adaptation.revised(score) for score in scores]
        chances = faces.value_chances(lie.kind, seen, scores)
        trust = faces.d4_trust(seen, scores, _face_px(box, lie.corners)) if lie.kind is Kind.D4 else 1.0
        return Evidence(
            kind=lie.kind,
            box=box,
            corners=(lie.corners + 0.5) * patch.scale + patch.origin,
            patch=patch.picture,
            chances=chances,
            kind_chance=lie.kind_chance,
            cocked_chance=lie.cocked_chance,
            spread=lie.spread,
            up=lie.up,
            familiarity=familiarity,
            trust=trust,
        )


def _legible(found: list[Evidence]) -> list[Evidence]:
    return [die for die in found if die.legibility >= SURE]


def _has_a_whole_die(found: list[Evidence]) -> bool:
    return any(die.spread < WHOLE_SPREAD for die in _legible(found))


def _face_px(box: Box, corners: Array) -> float:
    """The width of a d4's most frontal face, across its squashed way."""
    return box.size * patches.d4_views(corners)[0][0]


def _beyond_doubt(die: Evidence) -> bool:
    if die.kind is Kind.D6 and die.chances.max() < CLEAR_D6:
        return False
    narrow = die.kind is Kind.D4 and _face_px(die.box, die.corners) <= WIDE_FACE_PX
    if narrow and len(faces.visible(die.kind, die.corners)) > 1 and die.chances.max() < TWO_FACES_AGREE:
        return False
    return die.legibility >= BEYOND_DOUBT
