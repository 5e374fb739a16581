"""The moments that get a short moving picture of their own, and what each says."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from companion.i18n import _, listed
from companion.rules import (
    Card,
    CardUsed,
    Character,
    Colour,
    Deck,
    Died,
    EquipmentMoved,
    Event,
    Faction,
    GameEnded,
    HermitPlayed,
    Left,
    Revealed,
    State,
    winners,
    winning_factions,
)
from companion.table.present.captions import who_won
from companion.table.present.headlines import fruitless_attack
from companion.table.seating import colours, names


class Occasion(Enum):
    REVEAL = auto()
    KILL = auto()
    CARD = auto()
    MISS = auto()
    BLOCK = auto()
    WIN = auto()


LENGTH_S = {
    Occasion.REVEAL: 2.6,
    Occasion.KILL: 2.8,
    Occasion.CARD: 1.8,
    Occasion.MISS: 1.5,
    Occasion.BLOCK: 1.5,
    Occasion.WIN: 5.0,
}


class Spectacle(NamedTuple):
    occasion: Occasion
    subject: Character | Card | Deck | Faction | Colour | None
    """What is pictured: for a miss, the target's pawn; for a win, the side if there is just one."""
    caption: str
    """It leads up to the title."""
    title: str
    pawn: Colour | None = None
    """Of whoever the caption names first."""


def spectacles(news: Sequence[Event], before: State, after: State) -> list[Spectacle]:
    """In the order in which they happened. The win is shown again once every card is turned."""
    last_card = before.over and before.turned != after.turned and not any(p.hidden for p in after.players)
    return [*_missed(news, after), *_told(news, after), *([_win(after)] if last_card and news else [])]


def _missed(news: Sequence[Event], state: State) -> Iterator[Spectacle]:
    if attack := fruitless_attack(news):
        name, pawn = names(state.setup), colours(state.setup)
        caption = _("{name} attacks {targets}").format(
            name=name[attack.attacker], targets=listed([name[seat] for seat in attack.targets])
        )
        occasion, title = (Occasion.BLOCK, _("Blocked")) if attack.blocked else (Occasion.MISS, _("Miss"))
        yield Spectacle(occasion, pawn[attack.targets[0]], caption, title, pawn[attack.attacker])


def _told(news: Sequence[Event], state: State) -> Iterator[Spectacle]:
    name, pawn = names(state.setup), colours(state.setup)
    gone = {event.seat for event in news if isinstance(event, Died | Left)}
    moved = {event.card for event in news if isinstance(event, EquipmentMoved)}
    for event in news:
        match event:
            case Revealed(seat, character) if seat not in gone:
                caption = _("{name} reveals").format(name=name[seat])
                yield Spectacle(Occasion.REVEAL, character, caption, _(character.title), pawn[seat])
            case Left(seat, character):
                caption = _("{name} went home").format(name=name[seat])
                yield Spectacle(Occasion.REVEAL, character, caption, _(character.title), pawn[seat])
            case Died(seat, character, None):
                caption = _("{name} is dead").format(name=name[seat])
                yield Spectacle(Occasion.KILL, character, caption, _(character.title), pawn[seat])
            case Died(seat, character, int(killer)):
                caption = _("{killer} kills {name}").format(killer=name[killer], name=name[seat])
                yield Spectacle(Occasion.KILL, character, caption, _(character.title), pawn[killer])
            # Equipment that did not change hands was not drawn: that is the Compass being taken up.
            case CardUsed(seat, card) if card in moved or not card.is_equipment:
                caption = _("{name} draws").format(name=name[seat])
                yield Spectacle(Occasion.CARD, card, caption, _(card.title), pawn[seat])
            case HermitPlayed(seat, receiver, outcome):
                caption = _("Hermit card for {name}").format(name=name[receiver])
                yield Spectacle(Occasion.CARD, Deck.HERMIT, caption, _(outcome.title), pawn[receiver])
            case GameEnded():
                yield _win(state)


def _win(state: State) -> Spectacle:
    sides, won = winning_factions(state), winners(state) or ()
    named = _("Winners: {names}").format(names=listed([names(state.setup)[seat] for seat in won]))
    if sides:
        caption = _("Game over") if any(player.hidden for player in state.players) else named
        return Spectacle(Occasion.WIN, sides[0] if len(sides) == 1 else None, caption, who_won(state))
    if won:
        return Spectacle(Occasion.WIN, state.players[won[0]].character, _("Game over"), named)
    return Spectacle(Occasion.WIN, None, "", _("Game over"))
