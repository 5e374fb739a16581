"""What a key or a button on the case asks for, whichever screen is up."""

from enum import Enum, auto

from companion.rules import EndTurn
from companion.table.taps import Tap, Verb


class Command(Enum):
    END_TURN = auto()
    UNDO = auto()
    REDO = auto()
    BACK = auto()
    SWITCH_OFF = auto()


TAPS: dict[Command, Tap] = {Command.END_TURN: EndTurn(), Command.UNDO: Verb.UNDO, Command.REDO: Verb.REDO}
