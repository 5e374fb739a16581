"""The table's words, in the screen's language."""

from collections.abc import Iterable
from dataclasses import replace

from companion.i18n import _
from companion.rules import (
    Colour,
    Faction,
    Message,
    Seat,
    Setup,
    State,
    describe,
    prompt,
    winning_factions,
)
from companion.storage.game import Revision
from companion.table.ask import Ask, Form
from companion.table.match import Match
from companion.table.seating import colours, names


def tell(message: Message, setup: Setup) -> str:
    return message.render(names(setup), _)


def heading(state: State, seat: Seat | None = None) -> tuple[Colour | None, str]:
    """The largest words on the screen: who is to act, or who has won."""
    if state.over:
        return None, who_won(state)
    seat = prompt(state).seat if seat is None else seat
    return colours(state.setup)[seat], names(state.setup)[seat]


def who_won(state: State) -> str:
    sides = winning_factions(state)
    if len(sides) == 1:
        return _("Hunters win") if Faction.HUNTER in sides else _("Shadows win")
    return _("Hunters and Shadows both win") if sides else _("Game over")


def asked(ask: Ask, setup: Setup) -> str:
    """A step's words read on from the name in the heading."""
    words = ask.words
    if ask.form is Form.STEP and words.template.startswith("{player} "):
        words = replace(words, values={**words.values, "player": ""})
    return tell(words, setup).strip()


def told(messages: Iterable[Message], setup: Setup) -> str:
    return " · ".join(tell(message, setup) for message in messages)


def revision_name(revision: Revision, match: Match) -> str:
    """What Undo or Redo would act on."""
    if revision.removed or not revision.added or revision.header_before != revision.header_after:
        return _("the correction")
    return tell(describe(match.act_of(revision.added[0])), match.setup)
