"""What can be tapped. A tap means the same on the touchscreen and on a phone."""

from dataclasses import dataclass
from enum import Enum, auto

from companion.rules import Act, Area, Card, Character, Deck, HermitOutcome, Seat, Who
from vision.dice import Kind


class Verb(Enum):
    ATTACK = auto()
    """Where the seats are lit for the area's action, it lights them for an attack instead."""
    HEAL = auto()
    ENTER_DICE = auto()
    MORE = auto()
    YES = auto()
    NO = auto()
    NOT_YET = auto()
    """Something else has to be entered before the throw is answered."""
    WRONG_CARD = auto()
    LAST = auto()
    """Opens the last throw or card again."""
    CANCEL = auto()
    UNDO = auto()
    REDO = auto()
    SKIP_TIP = auto()
    STOP_TIPS = auto()


@dataclass(frozen=True)
class AbilityTap:
    seat: Seat


@dataclass(frozen=True)
class TurnCard:
    seat: Seat
    dying: bool = False


@dataclass(frozen=True)
class GoHome:
    seat: Seat


@dataclass(frozen=True)
class StrikeBack:
    """A hidden player turns their card to counter."""

    seat: Seat


@dataclass(frozen=True)
class Face:
    """What one die really shows."""

    kind: Kind
    value: int


SeatTap = AbilityTap | TurnCard | GoHome | StrikeBack
Tap = Who | Area | Card | Character | Deck | HermitOutcome | Verb | SeatTap | Face | Act
"""A `Who` is a seat, an `Area` is on the board and a `Roll` is on the pad. The rest are buttons."""
