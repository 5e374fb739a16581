"""Whether a die was thrown: how it lies now, compared with how it last lay."""

from enum import Enum, auto

from vision.dice import Box
from vision.glimpses.steadying import View
from vision.reading.evidence import Evidence
from vision.throws import settings
from vision.throws.rests import Rest, travel, turn_deg


class Whereabouts(Enum):
    LYING = auto()
    COVERED = auto()
    """Its place shows something else, and it may be under a hand."""
    GONE = auto()
    """The tray has been seen without it."""


class Thrown(Enum):
    NO = auto()
    PERHAPS = auto()
    YES = auto()


class Track:
    """One die, from one rest until the next."""

    def __init__(self, rest: Rest) -> None:
        self.rest = rest
        self.whereabouts = Whereabouts.LYING
        self.seen_at, self._seen_in = rest.seen_at, rest.box
        """When and where it last showed its old face."""

    def look(self, view: View) -> None:
        if self.rest.likeness_in(view) > settings.ALIKE:
            self.whereabouts, self.seen_at, self._seen_in = Whereabouts.LYING, view.t, self.rest.box
        elif self.whereabouts is Whereabouts.LYING:
            self.whereabouts, self.seen_at = Whereabouts.COVERED, view.t

    def may_be_pushed_to(self, box: Box, t: float) -> bool:
        return t - self.seen_at < settings.GLANCE_S and travel(self._seen_in, box) < settings.NUDGED

    def follow(self, die: Evidence, box: Box, t: float) -> None:
        """Keeps it in sight while it is pushed along with the same face up."""
        has_its_face = die.kind is self.rest.die.kind and die.value == self.rest.die.value
        if has_its_face and self.may_be_pushed_to(box, t):
            self.seen_at, self._seen_in = t, box

    def lies_as(self, rest: Rest) -> bool:
        return travel(self.rest.box, rest.box) < settings.UNMOVED and not self._has_turned(rest)

    def was_thrown_to(self, rest: Rest, *, tumbled: bool, with_the_other: bool) -> Thrown:
        """`with_the_other` says that the other die has just been thrown."""
        old = self.rest
        has_new_value = rest.die.value != old.die.value
        if has_new_value and rest.is_sure and old.is_sure:
            return Thrown.PERHAPS if self.lies_as(rest) else Thrown.YES
        away_s = rest.since - self.seen_at
        if self.lies_as(rest) or away_s < settings.GLANCE_S:
            return Thrown.NO
        # It may show its old value, as one throw in four or six does. Two signs tell that from a push.
        is_far = travel(old.box, rest.box) > settings.NUDGED
        looks_new = has_new_value or self._has_turned(rest)
        witnessed = [self.whereabouts is Whereabouts.GONE, tumbled, with_the_other]
        is_long = away_s > settings.PUSH_S
        if not (is_far or is_long or any(witnessed)):
            return Thrown.NO  # it was nudged
        signs = sum([*witnessed, looks_new, is_far and is_long])
        return Thrown.YES if signs >= 2 else Thrown.PERHAPS if signs or is_long else Thrown.NO

    def _has_turned(self, rest: Rest) -> bool:
        return turn_deg(self.rest.die, rest.die) > settings.UNTURNED_DEG
