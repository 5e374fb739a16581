"""Follows the dice from frame to frame: which lie as before, which are missing, and which lie anew."""

import math

from vision.dice import Box, Kind
from vision.glimpses import patterns
from vision.glimpses.movement import Movement
from vision.glimpses.steadying import View
from vision.reading.evidence import SURE, Evidence
from vision.reading.search import is_one_die
from vision.throws import settings
from vision.throws.rests import Rest, kinds_of, travel
from vision.throws.spotter import Spotter
from vision.throws.tracks import Track, Whereabouts


def _is_among(box: Box, rests: list[Rest]) -> bool:
    return any(rest.is_at(box) for rest in rests)


def _moves(box: Box, view: View) -> bool:
    """Only its middle counts, as a neighbour may brush its corners."""
    return bool(view.moved[box.grown(-0.25).window].any())


class Lookout:
    """Boxes are in the pixels of a view's pattern."""

    def __init__(self, spotter: Spotter, movement: Movement) -> None:
        self.tracks: list[Track] = []
        """The dice that have rested before."""
        self.rests: list[Rest] = []
        """Those that lie somewhere anew, and have not been judged."""
        self.found_at = -math.inf
        """When a die was last seen somewhere anew."""
        self._spotter, self._movement = spotter, movement

    @property
    def lying(self) -> list[Rest]:
        return [track.rest for track in self.tracks if track.whereabouts is Whereabouts.LYING]

    @property
    def missing(self) -> list[Track]:
        return [track for track in self.tracks if track.whereabouts is not Whereabouts.LYING]

    @property
    def places(self) -> list[Box]:
        """Where dice lie, or lay in the backdrop."""
        lay = [track.rest for track in self.tracks if track.whereabouts is not Whereabouts.GONE]
        return [rest.box for rest in (*lay, *self.rests)]

    @property
    def _legible(self) -> list[Rest]:
        return [rest for rest in (*self.lying, *self.rests) if rest.is_legible]

    def track_of(self, rest: Rest) -> Track | None:
        """Of the dice of its kind that are missing, the nearest."""
        tracks = [track for track in self.missing if track.rest.die.kind is rest.die.kind]
        return min(tracks, key=lambda track: travel(track.rest.box, rest.box), default=None)

    def look(self, view: View) -> None:
        self._spotter.views.append(view)
        for track in self.tracks:
            track.look(view)
        anew = [rest for rest in self.rests if not _is_among(rest.box, self.lying)]
        self.rests = [rest for rest in anew if self._is_still_there(rest, view)]
        has_both = kinds_of(self._legible) == set(Kind) and all(
            each.die.legibility >= SURE for each in self.rests
        )
        if not has_both or view.t - self._movement.moved_at < settings.REST_S:
            for die in self._spotter.glance(view, lambda box: self._is_worth_reading(box, view)):
                self._take(die, view)

    def search_if_one_is_unseen(self, view: View) -> None:
        if kinds_of(self._legible) != set(Kind):
            for die in self._spotter.search(view):
                self._take(die, view)

    def drop_print(self, view: View, *, even_if_sure: bool) -> None:
        """What seemed to have landed may be part of a card that was laid or pushed there.

        A card that is looked at again has the dice that were thrown onto it in its picture, as if printed.
        """
        kept = [] if even_if_sure else [rest for rest in self.rests if rest.die.legibility >= SURE]
        self.rests = [
            rest for rest in self.rests if rest in kept or not self._spotter.is_print(rest.box, view)
        ]

    def lay_down(self, rest: Rest, *, was_thrown: bool) -> None:
        """From now on, this is how the die last lay. What is neither legible nor thrown may be no die."""
        self.rests.remove(rest)
        if rest.is_legible or was_thrown:
            last = self.track_of(rest)
            self.tracks = [*(track for track in self.tracks if track is not last), Track(rest)]
        if rest.is_sure:
            self._spotter.geometry.learn([rest.die])

    def settle(self) -> None:
        """The whole tray is in sight, so what is missing has gone. One die of a kind is worth remembering."""
        self._spotter.views.clear()  # which may show a secret card
        kinds = kinds_of(self.lying)
        for track in sorted(self.missing, key=lambda track: -track.seen_at):
            track.whereabouts = Whereabouts.GONE
            if track.rest.die.kind in kinds:
                self.tracks.remove(track)
            kinds.add(track.rest.die.kind)

    def _is_still_there(self, rest: Rest, view: View) -> bool:
        """Reads it again, if that may help. One that a hand has taken still counts."""
        likeness = rest.likeness_in(view)
        if has_moved := likeness < settings.UNLIKE or _moves(rest.box, view):
            rest.still_since = view.t
        is_known = rest.is_beyond_doubt and likeness > settings.ALIKE and not has_moved
        die = None if is_known else self._spotter.read_again(rest, view)
        if likeness > settings.ALIKE or (die and rest.is_in_place(die, view)):
            rest.see(die, view, under_a_hand=patterns.at_centre(self._movement.hand, rest.box))
            return True
        if rest.is_in_sight(view) and not has_moved:
            return True
        is_taken = self._is_taken(rest)
        rest.is_picked_up = is_taken and rest.before_any_hand
        return is_taken and rest.has_rested

    def _is_taken(self, rest: Rest) -> bool:
        """By a hand. Otherwise it only paused there, or was knocked away by the other die."""
        later = [other for other in self.rests if other.since > rest.seen_at and other.is_legible]
        is_covered = self._movement.hand_over_at(rest.box) >= rest.seen_at
        is_a_die = rest.is_sure or (rest.is_legible and rest.was_clear and self.track_of(rest) is not None)
        return is_a_die and is_covered and rest.die.kind not in kinds_of(later)

    def _is_worth_reading(self, box: Box, view: View) -> bool:
        if _moves(box, view):
            return any(track.may_be_pushed_to(box, view.t) for track in self.missing)
        read = [rest for rest in self.rests if rest.is_in_sight(view) and rest.die.legibility >= SURE]
        if _is_among(box, [*self.lying, *read]):
            return False
        return _is_among(box, [track.rest for track in self.missing]) or self._spotter.is_new(box, view)

    def _take(self, die: Evidence, view: View) -> None:
        box = view.in_pattern(die.box)
        is_a_scrap = die.legibility <= settings.LEGIBLE and any(
            is_one_die(box, each.box) for each in self._legible
        )
        # A corner that showed between fingers gives way to the whole die.
        there = [rest for rest in self.rests if rest.overlaps(die, view)]
        is_known = any(rest.is_in_sight(view) and rest.accounts_for(die, view) for rest in there)
        if is_a_scrap or is_known or _is_among(box, self.lying):
            return
        self.rests = [rest for rest in self.rests if rest not in there]
        self.rests.append(Rest(die, view, before_any_hand=not self._movement.hand.any()))
        self.found_at = view.t
        for track in self.missing:
            track.follow(die, box, view.t)
