"""A die that has often been hard to read, such as a worn or see-through one, must be read more clearly.

Such a die is now and then misread with a confidence that would do for any other.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from vision.dice import Die, Kind, Throw
from vision.throws.things import HARD_TO_READ, Thing

REMEMBERED = 12
"""Throws. After so many, other dice, a better lamp or a lesson have cleared its name."""
TOO_OFTEN = 2
"""So many readings that were hard make a die suspect."""
FAULTLESS = {Kind.D6: 0.99, Kind.D4: 0.985}
"""The legibility that a suspect die needs. One face of a d4 never gives much more."""


class Reputations:
    def __init__(self) -> None:
        self._readings = {kind: deque[float](maxlen=REMEMBERED) for kind in Kind}

    def weigh(self, throw: Throw, things: Sequence[Thing]) -> Throw:
        """The throw of these things, in which a suspect die may no longer be sure. Both are remembered."""
        d6, d4 = (die and self._weighed(die, things) for die in (throw.d6, throw.d4))
        return replace(throw, d6=d6, d4=d4)

    def _weighed(self, die: Die, things: Sequence[Thing]) -> Die:
        # A blur or a finger is not the die's fault.
        seen = [thing.die for thing in things if thing.die and thing.is_legible and not thing.blurred]
        legibility = max((each.legibility for each in seen if each.kind is die.kind), default=None)
        if legibility is None:
            return die
        earlier = self._readings[die.kind]
        is_suspect = sum(reading < HARD_TO_READ for reading in earlier) >= TOO_OFTEN
        earlier.append(legibility)
        return replace(die, sure=False) if is_suspect and legibility < FAULTLESS[die.kind] else die
