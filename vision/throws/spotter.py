"""Finds and reads dice in a stream's views, with all that the tray has taught: its floor, cards and dice."""

from collections import deque
from collections.abc import Callable

import cv2

from vision.cards import on_cards
from vision.cards.lying_cards import LyingCard
from vision.dice import Box, Picture
from vision.glimpses import patterns
from vision.glimpses.movement import Movement
from vision.glimpses.steadying import View, averaged
from vision.imaging.arrays import Array
from vision.reading import search
from vision.reading.evidence import SURE, Evidence
from vision.reading.reader import Reader
from vision.throws import settings
from vision.throws.geometry import Geometry
from vision.throws.rests import Rest, looks_alike


class Spotter:
    """Boxes are in the pixels of a view's pattern."""

    def __init__(self, reader: Reader, tray: Array, movement: Movement) -> None:
        self.geometry = Geometry()
        self.cards: list[LyingCard] = []
        """Those in sight, the uppermost first."""
        self.views: deque[View] = deque(maxlen=settings.MOST_AVERAGED)
        """The latest, for their mean."""
        self._reader, self._tray, self._movement = reader, tray, movement
        x, y, width, height = cv2.boundingRect(tray)
        self._whole = Box(x, y, x + width, y + height)

    def is_new(self, box: Box, view: View) -> bool:
        """Whether it was not there when the tray was last at rest, as grain and print were."""
        return not looks_alike(self._movement.backdrop, view, box)

    def is_print(self, box: Box, view: View) -> bool:
        return any(card.is_printed_with(view, box) for card in self.cards)

    def glance(self, view: View, wanted: Callable[[Box], bool]) -> list[Evidence]:
        """The dice of the usual size whose rough boxes are `wanted`."""
        return self._credible(self._of_usual_size(view, view.frame.picture(), wanted), view)

    def search(self, view: View) -> list[Evidence]:
        """For dice that are faint, of another size, or lay there unnoticed. Too slow for every frame."""
        picture = self._mean(view, self._movement.moved_at, self._whole)
        if self.cards:
            return self._credible(self._of_usual_size(view, picture, lambda _: True), view)
        # The finder overlooks a dim die sooner than the rest of the reader does.
        strange = [view.in_picture(piece.box) for piece in patterns.pieces(self._movement.strange)]
        boxes = list(filter(self.geometry.fits, strange))[: search.MOST_LOOKS]
        dim = [die for box in boxes if (die := self._reader.die_at(picture, box))]
        return self._credible([*self._reader.evidence_in(picture), *dim], view)

    def read_again(self, rest: Rest, view: View) -> Evidence | None:
        is_new, box = self.is_new(rest.box, view), view.in_picture(rest.box)
        # What is new and of a die's size is no look-alike, so the reader need not suspect one.
        sized = is_new and self.geometry.die_px is not None and self.geometry.fits(box)
        die = self._reader.die_at(view.frame.picture(), box, sized=sized)
        if (die and die.legibility >= SURE) or not is_new or rest.still_since == view.t:
            return die
        return self._reader.die_at(self._mean(view, rest.still_since, rest.box.grown(0.5)), box, sized=sized)

    def measure_a_die(self, view: View) -> float | None:
        """In the picture's pixels: the usual size, or else that of a die which is there now."""
        if usual := self.geometry.die_px:
            return usual
        return max(
            (die.box.size for die in self._reader.evidence_in(view.frame.picture()) if die.sure), default=None
        )

    def _mean(self, view: View, since: float, place: Box) -> Picture:
        return averaged([*(earlier for earlier in self.views if since <= earlier.t < view.t), view], place)

    def _of_usual_size(self, view: View, picture: Picture, wanted: Callable[[Box], bool]) -> list[Evidence]:
        def is_worth_reading(in_picture: Box) -> bool:
            box = view.in_pattern(in_picture)
            return self._may_hold_a_die(box, view) and wanted(box)

        places = [view.in_picture(self._whole)]
        if not self.cards:
            die_px = self.geometry.expected_px(max(picture.shape[:2]))
            return search.dice_at(self._reader, picture, places, die_px, is_worth_reading)
        cards, bare = [each.card for each in self.cards], self.cards[0].seen_in.frame.picture()
        plain = on_cards.without_print(picture, cards, on_cards.covered(picture, bare))
        return on_cards.dice_at(self._reader, picture, plain, places, cards[0], is_worth_reading)

    def _may_hold_a_die(self, box: Box, view: View) -> bool:
        return patterns.at_centre(self._tray, box) and not self.is_print(box, view)

    def _credible(self, dice: list[Evidence], view: View) -> list[Evidence]:
        """One that is not sure must be of the usual size, and legible or plainly a die."""

        def is_credible(die: Evidence) -> bool:
            is_a_die = die.legibility > settings.LEGIBLE or die.kind_chance > settings.PLAINLY_A_DIE
            return die.sure or (is_a_die and self.geometry.fits(die.box))

        return [
            die for die in dice if is_credible(die) and self._may_hold_a_die(view.in_pattern(die.box), view)
        ]
