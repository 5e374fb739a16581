"""What the table tells its listeners after each change. A view draws this, and holds nothing of the game."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from companion.rules import Card, Event, Message, State
from companion.table.ask import Ask, ShownDie
from companion.tips.words import Tip


class Why(Enum):
    PLAY = auto()
    """The only kind that is announced, by sound or light."""
    UNDO = auto()
    REDO = auto()
    CORRECTION = auto()
    RESUME = auto()
    """A game was begun or opened."""


class Last(NamedTuple):
    """The last throw or card that was in the tray."""

    dice: tuple[ShownDie, ...] = ()
    card: Card | None = None
    used: bool = True


@dataclass(frozen=True)
class Update:
    revision: int
    """No other update has it, even after a restart."""
    why: Why
    state: State | None = None
    """None until there is a game, as is `ask`."""
    events: tuple[Event, ...] = ()
    """What the acts that were just added caused."""
    ask: Ask | None = None
    half_made: bool = False
    """Whether `ask` is part of a choice that has been begun. Undo then gives that up, and End turn waits."""
    behind: int = 0
    """How many throws and cards wait to be asked about."""
    last: Last | None = None
    reminders: tuple[Message, ...] = ()
    remark: Message | None = None
    """Why the last tap did nothing, or what became of the last card."""
    spoken: tuple[Message, ...] = ()
    """The question, if it has not been put aloud yet."""
    by: Message | None = None
    """Whose phone last changed the game. None for the device itself."""
    tip: Tip | None = None
    """What a new table is being taught just now."""

    @property
    def news(self) -> tuple[Event, ...]:
        """The events to announce."""
        return self.events if self.why is Why.PLAY else ()


Listener = Callable[[Update], None]
