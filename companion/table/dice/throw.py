"""A throw as the table holds it, from when it lands until it becomes a roll."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto

from companion.rules import Dice, Roll
from vision.dice import Die, Kind, Problem, Throw


def kinds(dice: Dice) -> tuple[Kind, ...]:
    return tuple(kind for kind, wanted in ((Kind.D6, dice.has_d6), (Kind.D4, dice.has_d4)) if wanted)


def faces_of(roll: Roll) -> dict[Kind, int]:
    return {kind: value for kind, value in ((Kind.D6, roll.d6), (Kind.D4, roll.d4)) if value}


def roll_of(faces: Mapping[Kind, int]) -> Roll:
    return Roll(faces.get(Kind.D6), faces.get(Kind.D4))


@dataclass(frozen=True)
class LandedDie:
    value: int
    sure: bool
    landed_s: float
    read: Die | None = None
    """None if the camera missed it, and the table gave its value."""

    @property
    def cocked(self) -> bool:
        return not self.sure and self.read is not None and self.read.cocked

    @property
    def corrected(self) -> bool:
        return self.read is not None and self.read.value != self.value


def landed_dice(throw: Throw, now_s: float) -> dict[Kind, LandedDie]:
    """A problem casts doubt on both dice, unless a cocked die accounts for it."""
    cocked = throw.problem is Problem.COCKED and any(die.cocked for die in throw.dice)
    trusted = throw.problem is None or cocked
    return {
        die.kind: LandedDie(die.value, die.sure and trusted and not die.cocked, now_s, die)
        for die in throw.dice
    }


class Age(Enum):
    OPEN = auto()
    """Another die may still join it, or mend it."""
    CLOSED = auto()
    STALE = auto()
    """It is used only by a tap on it."""


@dataclass(frozen=True)
class TableThrow:
    number: int
    """Tells it from every other throw, whatever is done to it."""
    dice: Mapping[Kind, LandedDie]
    problem: Problem | None
    touched_s: float
    """When its last die landed, or the table last handled it."""
    age: Age = Age.OPEN
    taken_back: bool = False
    """By Undo or from among the dropped. It would be used again at once, so it waits for the next call."""

    @property
    def fell_s(self) -> float:
        return min((die.landed_s for die in self.dice.values()), default=self.touched_s)

    @property
    def spoilt(self) -> bool:
        """Whether the screen asks for it to be thrown again."""
        return self.problem is not None or any(die.cocked for die in self.dice.values())

    def lacks(self, kind: Kind) -> bool:
        return kind not in self.dice or self.dice[kind].cocked

    def covers(self, wanted: Dice) -> bool:
        return all(kind in self.dice for kind in kinds(wanted))

    def is_ready_for(self, wanted: Dice) -> bool:
        """Whether it may be used without asking."""
        sure = self.covers(wanted) and all(self.dice[kind].sure for kind in kinds(wanted))
        return sure and self.age is not Age.STALE and not self.taken_back

    def accepted_for(self, wanted: Dice) -> "TableThrow":
        """Once the table has let its dice count, they are not asked about again."""
        sure = {kind: replace(self.dice[kind], sure=True) for kind in kinds(wanted)}
        return replace(self, dice={**self.dice, **sure}, problem=None)

    def roll(self, wanted: Dice) -> Roll:
        return roll_of({kind: self.dice[kind].value for kind in kinds(wanted)})
