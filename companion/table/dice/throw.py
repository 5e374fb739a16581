"""A throw as the table holds it, from when it lands until it becomes a roll."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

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


@dataclass(frozen=True)
class TableThrow:
    number: int
    """Tells it from everything else that has been in the tray, whatever is done to it."""
    dice: Mapping[Kind, LandedDie]
    problem: Problem | None
    fell_s: float
    touched_s: float
    """When its last die landed, or the table last handled it."""
    expected: bool = False
    """Whether it fell while a roll was being asked for, and the game has not changed since."""
    passed: bool = False
    """Whether the table has gone on without it, or taken it back. A new throw then takes its place."""

    @property
    def spoilt(self) -> bool:
        """Whether it is to be thrown again."""
        return self.problem is not None or any(die.cocked for die in self.dice.values())

    def lacks(self, kind: Kind) -> bool:
        return kind not in self.dice or self.dice[kind].cocked

    def covers(self, wanted: Dice) -> bool:
        return not any(map(self.lacks, kinds(wanted)))

    def is_sure_of(self, wanted: Dice) -> bool:
        return self.covers(wanted) and all(self.dice[kind].sure for kind in kinds(wanted))

    def is_mended_by(self, new: "TableThrow") -> bool:
        """Whether the new dice are ones that it lacks, and so do not start another throw."""
        lacking = set(filter(self.lacks, Kind))
        return (
            bool(lacking) and new.dice.keys() <= lacking and Problem.EXTRA not in (self.problem, new.problem)
        )

    def with_face(self, kind: Kind, value: int) -> "TableThrow":
        """The table has corrected a die, or given one that the camera missed."""
        die = self.dice.get(kind, LandedDie(value, True, self.fell_s))
        dice = {**self.dice, kind: replace(die, value=value, sure=True)}
        settled = len(dice) == len(Kind) and all(die.sure for die in dice.values())
        return replace(self, dice=dice, problem=None if settled else self.problem)

    def accepted_for(self, wanted: Dice) -> "TableThrow":
        """Once the table has let its dice count, they are not asked about again."""
        sure = {kind: replace(self.dice[kind], sure=True) for kind in kinds(wanted)}
        return replace(self, dice={**self.dice, **sure}, problem=None)

    def roll(self, wanted: Dice) -> Roll:
        return roll_of({kind: self.dice[kind].value for kind in kinds(wanted)})
