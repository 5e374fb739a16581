"""Keeps the list of what lies in the tray. Only where the picture has changed and come to rest is it read."""

import math
from collections import deque
from collections.abc import Sequence
from itertools import filterfalse

import numpy as np

from vision.dice import Box, Kind, Picture
from vision.imaging.arrays import Array
from vision.imaging.frames import GLIMPSE_PX
from vision.reading.evidence import Evidence
from vision.reading.reader import Reader
from vision.throws import on_cards, patterns, search
from vision.throws.geometry import Geometry
from vision.throws.leftovers import LONG_SHADOW, SMALLEST_THING, left_behind
from vision.throws.lying_cards import LyingCard
from vision.throws.movement import Movement
from vision.throws.sharpness import is_blurred
from vision.throws.steadying import View
from vision.throws.things import PLAINLY_A_DIE, REACH_S, Thing, is_legible, kinds_of
from vision.throws.thrown import UNMOVED, lies_alike
from vision.throws.tints import Tints

MOST_AVERAGED = 6
"""Frames. Each one more takes a decode, and takes out less noise than the one before."""
MOST_REMEMBERED = 16
USUAL_DIE_PX = GLIMPSE_PX / 9
"""Of the glimpse, until the tray has taught better."""
SCENERY = 0.9
"""A place that correlates so well with how it was before the throw holds grain or print, and nothing new."""


def _awaits_a_successor(gone: Thing, arrived: Sequence[Thing]) -> bool:
    """What cannot be read does not succeed a die that could: it may be that die, between fingers."""
    successors = [thing for thing in arrived if thing.is_read or not gone.is_read]
    return bool(kinds_of([gone]) - kinds_of(successors))


class Survey:
    """`still_since` is everywhere the time after which a die must not have moved, to count as at rest."""

    def __init__(self, reader: Reader, view: View, tray: Array, movement: Movement) -> None:
        self.geometry = Geometry()
        self.new: list[Thing] = []
        """What has arrived since the last verdict."""
        self.dismissed: list[Thing] = []
        """What seemed to have arrived too, and was not there at a second look."""
        self.old: list[Thing] = []
        self.cards: list[LyingCard] = []
        """Those in sight, the uppermost first."""
        self._reader, self._tray, self._movement = reader, tray, movement
        self.whole = Box(0, 0, tray.shape[1], tray.shape[0])
        self._views = deque([view], maxlen=MOST_AVERAGED)
        self._tints = Tints(tray)
        self._backdrop = view.pattern.copy()
        """Each place as it was when it was last searched."""
        self.scenery = np.zeros_like(view.pattern)
        """The backdrop at the last verdict."""
        self._take(reader.evidence_in(view.frame.picture()), view.t)
        self.geometry.learn([thing.die for thing in self.new if thing.die and thing.is_read])
        self.close()  # dice that lie there already are no throw

    @property
    def in_sight(self) -> list[Thing]:
        return [thing for thing in (*self.new, *self.old) if thing.in_sight]

    @property
    def lying(self) -> list[Thing]:
        """The old things that are in sight."""
        return [thing for thing in self.old if thing.in_sight]

    @property
    def die_size(self) -> float:
        """In the pixels of a view's pattern."""
        return self.geometry.die_px / self._view.zoom if self.geometry.die_px else USUAL_DIE_PX

    @property
    def _view(self) -> View:
        return self._views[-1]

    def measure_a_die(self) -> float | None:
        """In the picture's pixels: the usual size, or else that of a die which is there now."""
        if usual := self.geometry.die_px:
            return usual
        dice = self._reader.evidence_in(self._view.frame.picture())
        return max((die.box.size for die in dice if die.sure), default=None)

    def add(self, view: View) -> None:
        self._views.append(view)

    def follow(self) -> None:
        """After a movement, notes what has gone out of sight or come back."""
        if self._movement.upheaval_at < self._view.t:
            for thing in (*self.new, *self.old):
                thing.follow(self._view, self._movement)

    def drop_print(self) -> None:
        """Forgets the things that are part of a card."""
        for card in self.cards:
            self.new, self.old = (
                list(filterfalse(card.is_printed_with, each)) for each in (self.new, self.old)
            )

    def distrust_readings(self) -> None:
        """The lens hunts. A blurred numeral reads as a sure 1, and a die's own blur does not always show."""
        for thing in self.new:
            thing.blurred = thing.die is not None

    def look_for_arrivals(self, still_since: float) -> None:
        """Searches wherever the picture is no longer the backdrop, and has come to rest."""
        changed = patterns.changed(self._backdrop, self._view.pattern, self._view.noise) & self._tray
        settled = changed & ~patterns.widened(self._movement.since(still_since), 1)
        boxes = [piece.box for piece in patterns.pieces(settled)]
        if places := [box for box in boxes if box.size > SMALLEST_THING * self.die_size]:
            searched = patterns.widened(settled, 2)
            for moving in self._search(places, self._view.frame.picture(), still_since):
                searched[patterns.window(moving)] = 0
            np.copyto(self._backdrop, self._view.pattern, where=searched > 0)

    def account_for_tumbles(self, still_since: float) -> None:
        """When the rolling is over, lists whatever else it has left behind, though no die was found there."""
        if kinds_of(self.in_sight) != set(Kind):  # a die as bright as its floor shows only in colour
            self._search([self.whole], self._view.frame.picture(), still_since)
        if len(kinds_of(thing for thing in self.new if thing.in_sight)) == 1 and self._miss_old_dice():
            self._search([self.whole], self._view.frame.picture(), still_since)
        arrivals = [
            self._arrival(box, self.die_size) for box in self._left_behind([*self.new, *self.in_sight])
        ]
        self.new += [thing for thing in arrivals if thing.tumbled]

    def look_again(self, things: Sequence[Thing], still_since: float, *, everywhere: bool) -> None:
        """Reads the mean of the frames in which these have lain still. `everywhere` is also at every size."""
        since = min(max(self._movement.still_since(thing.box) for thing in things), self._view.t)
        # In a blurred picture, the mere floor can differ from the scenery.
        left = self._left_behind([thing for thing in self.in_sight if thing.is_legible])
        kept = [
            thing
            for thing in self.new
            if thing.is_legible
            or self._movement.hand_over_at(thing.box) > thing.landed_at  # which has wiped out its trail
            or (thing.is_die and not thing.blurred)
            or any(map(thing.box.shared_area, left))
        ]
        self.dismissed += [thing for thing in self.new if thing not in kept]
        self.new = kept
        picture = search.averaged([view for view in self._views if view.t >= since])
        if everywhere and self.cards:
            self._search([self.whole], picture, still_since)
        elif everywhere:
            self._take(self._reader.evidence_in(picture), still_since)
        else:
            self._search([thing.box for thing in things], picture, still_since)

    def close(self) -> None:
        """The new things become old. A die out of sight may be under a hand, so it waits for a successor."""
        arrived = [thing for thing in self.new if thing.in_sight or thing.is_die]
        kept = [thing for thing in self.old if thing.in_sight or _awaits_a_successor(thing, arrived)]
        self.old, self.new, self.dismissed = [*arrived, *kept][:MOST_REMEMBERED], [], []
        self.scenery = self._backdrop.copy()
        self._tints.remember(self._view, [thing.box for thing in self.in_sight])

    def has_an_unknown_colour(self) -> bool:
        """Whether something of a die's size has come that is not on the list."""
        return bool(self._tints.stand_out(self._view, [thing.box for thing in self.in_sight], self.die_size))

    def _miss_old_dice(self) -> bool:
        """Whether one has gone that seemed to lie there still, as it hardly shows in a glimpse."""
        gone = [thing for thing in self.lying if thing.is_read and not self._is_still_there(thing)]
        for thing in gone:
            thing.left_at, thing.scenery = self._view.t, self._view.pattern
        return bool(gone)

    def _is_still_there(self, thing: Thing) -> bool:
        seen = self._reader.look(self._view.frame.picture(), self._view.in_picture(thing.box))
        if seen is None or thing.die is None or seen.kind is not thing.die.kind:
            return False
        shift = math.dist(self._view.in_pattern(seen.box).centre, thing.box.centre) / thing.box.size
        is_unmoved = shift < UNMOVED and lies_alike(thing.die, seen)
        return is_unmoved and (seen.value == thing.die.value or not is_legible(seen))

    def _left_behind(self, known: Sequence[Thing]) -> list[Box]:
        boxes = [thing.box for thing in known]
        if kinds_of(known) == set(Kind):  # then what lies beside either die is its shadow, however long
            boxes = [box.grown(LONG_SHADOW) for box in boxes]
        return left_behind(self._view, self.scenery, self._movement, boxes, self.die_size)

    def _is_scenery(self, box: Box) -> bool:
        return self._looks_as_in(self.scenery, box)

    def _lay_there(self, box: Box, landed_at: float) -> bool:
        """A die that lay there unnoticed is found when the other tumbles by."""
        before = self._movement.pattern_before_throw(self.die_size, until=landed_at)
        return self._is_scenery(box) or (before is not None and self._looks_as_in(before, box))

    def _looks_as_in(self, pattern: Array, box: Box) -> bool:
        here = patterns.window(box)
        return patterns.likeness(pattern[here], self._view.pattern[here]) > SCENERY

    def _search(self, places: Sequence[Box], picture: Picture, still_since: float) -> list[Box]:
        def is_worth_a_look(in_picture: Box) -> bool:
            box = self._view.in_pattern(in_picture)
            if thing := self._thing_at(box):
                return not thing.is_read
            return patterns.at_centre(self._tray, box) and (self.whole in places or not self._is_scenery(box))

        parts, die_px = [self._view.in_picture(place) for place in places], self.die_size * self._view.zoom
        if self.cards:
            cards, bare = [each.card for each in self.cards], self.cards[0].seen_in.frame.picture()
            plain = on_cards.without_print(picture, cards, on_cards.covered(picture, bare))
            dice = on_cards.dice_at(self._reader, picture, plain, parts, cards[0], is_worth_a_look)
            return self._take(dice, still_since)
        return self._take(search.dice_at(self._reader, picture, parts, die_px, is_worth_a_look), still_since)

    def _take(self, dice: Sequence[Evidence], still_since: float) -> list[Box]:
        """Lists the dice that lie still in the tray. Gives the boxes of those that still move."""
        moving = []
        for die in dice:
            box = self._view.in_pattern(die.box)
            self.old = [thing for thing in self.old if not self._is_landed_on(thing, box)]
            if self._movement.still_since(box) > still_since:
                moving.append(box)
            elif thing := self._thing_at(box):
                self._revise(thing, die, box)
            elif patterns.at_centre(self._tray, box) and self._has_arrived(die, box):
                self.new.append(self._arrival(box, max(self.die_size, box.size)))
                self._revise(self.new[-1], die, box)
        return moving

    def _is_landed_on(self, old: Thing, box: Box) -> bool:
        """What never was a die, such as a shadow, must not pass for the die that has since come there."""
        is_there = old.die is None and search.is_one_die(box, old.box)
        return is_there and self._movement.still_since(box) > old.found_at

    def _has_arrived(self, die: Evidence, box: Box) -> bool:
        """Grain and print can pass for a die that cannot be read, but they were there before."""
        if die.sure or self._is_scenery(box):
            return die.sure
        plain = die.kind_chance > PLAINLY_A_DIE and self.geometry.fits(die) and not is_blurred(die)
        return is_legible(die) or (plain and self._movement.tumbled_to(box, self.die_size))

    def _thing_at(self, box: Box) -> Thing | None:
        there = [thing for thing in self.in_sight if search.is_one_die(box, thing.box)]
        return max(there, key=lambda thing: thing.box.shared_area(box), default=None)

    def _revise(self, thing: Thing, die: Evidence, box: Box) -> None:
        if thing.is_read:
            return
        thing.revise(die, blurred=is_blurred(die))
        if is_legible(die):
            thing.box, thing.pattern = box, self._view.pattern
        if thing.is_read:
            self.geometry.measure(die)
        if thing.is_read and thing.unreported and thing in self.old:
            self.old.remove(thing)
            self.new.append(thing)

    def _arrival(self, box: Box, die_size: float) -> Thing:
        landed_at = max(self._movement.still_since(box), self._views[0].t)
        tumbled = self._movement.tumbled_to(box, die_size) and not self._lay_there(box, landed_at)
        uncovered = self._movement.hand_over_at(box) > landed_at - REACH_S
        return Thing(box, self._view.pattern, self.scenery, landed_at, self._view.t, tumbled, uncovered)
