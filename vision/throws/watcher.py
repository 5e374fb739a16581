"""Turns a stream of frames into throws and laid cards. While nothing moves, it sees only a small glimpse."""

import math
from contextlib import suppress

from vision.cards.laid import LaidCard
from vision.cards.layings import Layings
from vision.cards.recogniser import Recogniser
from vision.dice import Hindrance, Throw
from vision.glimpses.hindrances import Hindrances
from vision.glimpses.movement import Movement
from vision.glimpses.steadying import OpenedFrame, Steadier, View
from vision.imaging import outline
from vision.imaging.frames import BrokenFrameError, Frame
from vision.imaging.outline import Outline
from vision.reading.reader import Reader
from vision.throws import settings
from vision.throws.geometry import Geometry
from vision.throws.lookout import Lookout
from vision.throws.referee import Referee
from vision.throws.spotter import Spotter


class Watcher:
    """Reports each throw once. Movement and dice outside the tray's outline are ignored."""

    def __init__(self, reader: Reader, tray: Outline | None = None) -> None:
        self.recogniser = Recogniser()
        """It may be replaced between two frames."""
        self.laid: LaidCard | None = None
        """The card that the latest frame showed to have been laid down, if any."""
        self._reader, self._tray = reader, tray
        self._watch: _Watch | None = None
        self._set_aside: Frame | None = None

    @property
    def rolling(self) -> bool:
        """Whether something is moving, or has landed and is still being read."""
        return self._watch is not None and self._watch.rolling

    @property
    def hindrance(self) -> Hindrance | None:
        """What keeps it from reading now, if anything."""
        return self._watch.hindrances.named if self._watch else None

    def feed(self, frame: Frame) -> Throw | None:
        watch, previous, earlier_throw = self._watch, self._set_aside, None
        self.laid = self._set_aside = None
        if watch is None or watch.size != frame.size():
            self._watch = _Watch(self._reader, self._tray, OpenedFrame(frame), self.recogniser)
            return None
        if previous is None and watch.can_spare(frame):
            self._set_aside = frame
            return None
        opened = OpenedFrame(frame)
        if previous and watch.sees_a_change(opened):
            with suppress(BrokenFrameError):
                earlier_throw, self.laid = watch.feed(OpenedFrame(previous), self.recogniser)
        throw, laid = watch.feed(opened, self.recogniser)
        self.laid = laid or self.laid
        return throw or earlier_throw


class _Watch:
    """All that is known of one stream. A camera that changes its picture's size starts another."""

    def __init__(
        self, reader: Reader, tray: Outline | None, first: OpenedFrame, recogniser: Recogniser
    ) -> None:
        inside = outline.mask(tray, first.glimpse.shape[1], first.glimpse.shape[0])
        self.size = first.frame.size()
        self._steadier = Steadier(first)
        view = self._steadier.view
        self._movement, self.hindrances = Movement(view, inside), Hindrances(view, inside)
        self._layings = Layings(view, inside, self._movement, self.hindrances, recogniser)
        self._spotter = Spotter(reader, inside, self._movement)
        self._lookout = Lookout(self._spotter, self._movement)
        self._referee = Referee(self._lookout, self._spotter, self._movement)
        self._spotter.cards = self._layings.in_sight
        self._lookout.search_if_one_is_unseen(view)
        self._searched_at, self._blurred_at = view.t, -math.inf

    @property
    def rolling(self) -> bool:
        has_landed = any(rest.since > self._movement.backdrop.t for rest in self._lookout.rests)
        return has_landed or not self._is_at_rest(self._steadier.view)

    def can_spare(self, frame: Frame) -> bool:
        is_calm = frame.t - self._movement.moved_at > settings.CALM_S and not self._lookout.rests
        is_fast = frame.t - self._steadier.view.t < settings.LONGEST_STEP_S
        return is_calm and is_fast and not self._steadier.is_trembling

    def sees_a_change(self, opened: OpenedFrame) -> bool:
        return self._steadier.preview(opened).has_moved

    def feed(self, opened: OpenedFrame, recogniser: Recogniser) -> tuple[Throw | None, LaidCard | None]:
        before, view = self._steadier.view, self._steadier.steady(opened)
        lookout, movement = self._lookout, self._movement
        if self._steadier.aimed_anew:
            self._spotter.geometry = Geometry()
        is_settled = movement.backdrop.t >= max(movement.moved_at, view.t - settings.BACKDROP_S)
        is_busy = view.has_moved or bool(lookout.rests) or not is_settled
        if is_busy:
            die_size = self._spotter.geometry.expected_px(max(self.size)) / view.zoom
            movement.note(before, view, lookout.places, die_size)
        laid = self._follow_the_cards(view, recogniser)
        dice = [*lookout.lying, *lookout.rests]
        self.hindrances.check(before, view, dice_blurred=bool(dice) and all(die.is_blurred for die in dice))
        if not is_busy:
            return None, laid
        self._look(view)
        throw = self._referee.decide(view, is_at_rest=self._is_at_rest(view))
        if throw and throw.sure and self._is_at_rest(view):
            self.hindrances.reading_works(view)
        if self._has_settled(view):
            movement.settle(view)
            lookout.settle()
        return throw, laid

    def _follow_the_cards(self, view: View, recogniser: Recogniser) -> LaidCard | None:
        laid = self._layings.follow(view, recogniser, lambda: self._spotter.measure_a_die(view))
        earlier, self._spotter.cards = self._spotter.cards, self._layings.in_sight
        if self._spotter.cards != earlier:
            is_new = laid is not None or len(self._spotter.cards) > len(earlier)
            self._lookout.drop_print(view, even_if_sure=is_new)
        return laid

    def _look(self, view: View) -> None:
        lookout, movement = self._lookout, self._movement
        if self.hindrances.is_refocusing(view):  # a blurred numeral can read as another, and surely
            self._blurred_at = view.t
        elif lookout.rests or view.t - max(self._active_at, self._blurred_at) < settings.STIRRED_S:
            lookout.look(view)
        if self._is_at_rest(view) and self._searched_at < max(self._disturbed_at(view), movement.hand_at):
            self._searched_at = view.t
            lookout.search_if_one_is_unseen(view)

    @property
    def _active_at(self) -> float:
        """A die that is as bright as its floor can roll on and show no movement."""
        return max(self._movement.moved_at, self._lookout.found_at)

    def _disturbed_at(self, view: View) -> float:
        """When something last rolled, a hand was in the tray, or the lens hunted."""
        movement = self._movement
        is_abandoned = view.t - movement.moved_at > settings.ABANDONED_S
        return max(movement.rolled_at, self._blurred_at, -math.inf if is_abandoned else movement.hand_at)

    def _is_at_rest(self, view: View) -> bool:
        return view.t - self._disturbed_at(view) >= settings.QUIET_S

    def _has_settled(self, view: View) -> bool:
        """Whether this view may be the backdrop. What moves at the rim may be a hand, unless it lasts."""
        is_still = view.t - self._active_at >= settings.QUIET_S
        has_lasted = view.t - max(self._disturbed_at(view), self._movement.backdrop.t) > settings.ABANDONED_S
        return self._is_at_rest(view) and not self._lookout.rests and (is_still or has_lasted)
