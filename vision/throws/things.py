"""Something that has come to rest in the tray: a die, or what may yet turn out to be one."""

from collections.abc import Iterable
from dataclasses import dataclass

from vision.dice import Box, Kind
from vision.imaging.arrays import Array
from vision.reading.evidence import Evidence
from vision.throws import patterns
from vision.throws.movement import Movement
from vision.throws.steadying import View

RIM = 0.12
"""This share of a box, on each side, is mostly floor or wall."""
REACH_S = 0.15
"""A hand's shadow or fingertips may hide a die this much sooner than the hand is made out."""
SMALLEST_PATTERN_PX = 10
"""Smaller patterns look alike by chance."""
PLAINLY_A_DIE = 0.85
"""A chance of its kind. Whatever is less like a die, and cannot be read, is a marker or a fingertip."""
LEGIBLE = 0.4
"""The confidence that tells a die from a knuckle, or from the grain of the floor."""
HARD_TO_READ = 0.95
"""A legibility that would do for a lone picture. A stream has more frames to offer, so it asks for more."""


def is_legible(die: Evidence) -> bool:
    return die.legibility > LEGIBLE


@dataclass(eq=False)
class Thing:
    box: Box
    """In the pixels of a view's pattern."""
    pattern: Array
    """Of the whole tray, when it was found."""
    scenery: Array
    """The same, before it came."""
    landed_at: float
    found_at: float
    tumbled: bool
    """Otherwise it came out from under something, and may have been put there."""
    uncovered: bool
    """Whether a hand was over it until it lay still."""
    die: Evidence | None = None
    blurred: bool = False
    disputed: bool = False
    """Whether the latest two sharp looks gave different values."""
    unreported: bool = False
    """Whether it tumbled in and gave no throw, as nothing could be read then. The next throw ends this."""
    left_at: float | None = None
    """Since when it has been out of sight."""
    covered: bool = False
    """Whether it is out of sight because a hand came over it."""

    @property
    def in_sight(self) -> bool:
        return self.left_at is None

    @property
    def is_die(self) -> bool:
        return self.die is not None and (self.die.kind_chance > PLAINLY_A_DIE or self.die.sure)

    @property
    def is_legible(self) -> bool:
        return self.die is not None and is_legible(self.die)

    @property
    def is_read(self) -> bool:
        return self.die is not None and self.die.sure and self.is_clear

    @property
    def is_clear(self) -> bool:
        """Whether its value is known, however it lies."""
        is_easy = self.die is not None and self.die.legibility >= HARD_TO_READ
        return is_easy and not self.blurred and not self.disputed

    @property
    def _middle(self) -> Box:
        return self.box.grown(max(-RIM, (SMALLEST_PATTERN_PX / self.box.size - 1) / 2))

    def follow(self, view: View, movement: Movement) -> None:
        middle = self._middle
        if view.moved[patterns.window(middle)].any() or not self.in_sight:
            # On a grained floor, a faint die's place looks much the same without it.
            there, bare = (
                patterns.match(each, view.pattern, middle) for each in (self.pattern, self.scenery)
            )
            if there > max(patterns.SAME, bare) and not self._is_thrown_anew(movement):
                self.left_at, self.covered = None, False
            elif self.left_at is None:
                self.left_at = view.t
        if self.left_at is not None and view.t - self.left_at < REACH_S:
            self.covered = movement.hand_over_at(self.box) > self.left_at - REACH_S

    def _is_thrown_anew(self, movement: Movement) -> bool:
        """Now and then a die that was picked up lands just as it lay."""
        return self.covered and movement.tumbled_to(self.box, self.box.size)

    def revise(self, die: Evidence, *, blurred: bool) -> None:
        """Takes a later look. Looking again until one look is sure would end in a wrong one."""
        if (earlier := self.die if self.is_die and not self.blurred else None) and blurred:
            return
        self.disputed = earlier is not None and (earlier.kind, earlier.value) != (die.kind, die.value)
        self.die, self.blurred = die, blurred
        if earlier and not self.is_die:  # what was plainly a die has not turned into something else
            self.die, self.disputed = earlier, True


def kinds_of(things: Iterable[Thing]) -> set[Kind]:
    return {thing.die.kind for thing in things if thing.die and thing.is_die}
