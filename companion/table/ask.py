"""The one thing that the table is asked just now, with all that it can answer. It is in no language yet."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from companion.rules import Area, Awaited, Card, Dice, Message, Roll, Seat, Who
from companion.table.taps import Face, Tap
from vision.dice import Kind

SLOTS = 3


class Form(Enum):
    STEP = auto()
    """A step of the turn. The words read on from the name of whoever is to act."""
    QUESTION = auto()
    """Something that the device cannot know. It takes the console."""
    PICKER = auto()
    """It has more buttons than the console, so it covers the board too."""
    CONFIRMATION = auto()
    """Its two buttons are a yes and a no. The yes must not lie where the tap before it fell."""


class Button(NamedTuple):
    tap: Tap
    words: Message
    icon: str = ""
    seat: Seat | None = None
    """Whose pawn goes with it."""
    on_offer: bool = True
    """One that is not is greyed where it lies, so that the others keep their places."""


class ShownDie(NamedTuple):
    kind: Kind
    value: int | None
    """None for a die that is still to come."""
    sure: bool = True


@dataclass(frozen=True)
class Ask:
    form: Form
    words: Message
    seat: Seat | None = None
    """Whom it is put to, or is about."""
    details: tuple[Message, ...] = ()
    buttons: tuple[Button | None, ...] = ()
    """The console has `SLOTS`, and None leaves one empty. None of those does harm without a further tap."""
    answer: Button | None = None
    """It lets the throw or card count, so it has a place that no other button ever has."""
    way_out: Button | None = None
    """Beside a picker's title."""
    seats: Mapping[Seat, Button] = field(default_factory=dict)
    """Those that are lit, each with what a tap on it does."""
    marked: tuple[Seat, ...] = ()
    """The targets that have been chosen."""
    areas: tuple[Area, ...] = ()
    pad: Awaited | None = None
    """The roll that can be entered by touch."""
    dice: tuple[ShownDie, ...] = ()
    """The throw that is asked about."""
    faces: bool = False
    """Whether a `Face` can put those dice right."""
    card: Card | None = None
    """The card that is asked about, or aimed."""
    call: Dice | None = None
    """A throw of these dice that falls now is scored unasked."""
    spoken: tuple[Message, ...] = ()
    """The clauses that put it aloud."""

    @property
    def leaves_the_board(self) -> bool:
        """Whether it needs nothing drawn in the board's place."""
        return self.form in (Form.STEP, Form.QUESTION) and not (self.faces or self.pad or self.card)

    def offers(self, tap: Tap) -> bool:
        match tap:
            case Who(seat):
                return seat in self.seats
            case Area():
                return tap in self.areas
            case Roll():
                return self.pad is not None
            case Face(kind, value):
                return self.faces and kind in (die.kind for die in self.dice) and 1 <= value <= kind.sides
        buttons = (*self.buttons, self.answer, self.way_out)
        return any(button and button.tap == tap and button.on_offer for button in buttons)
