"""What the speaker calls out for an update.

It is all made from events and the state, and neither ever holds a hidden role.
"""

from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import groupby

from companion.devices.recordings import EFFECTS, Recording
from companion.devices.speaker import Call
from companion.i18n import _, spoken
from companion.rules import (
    Card,
    Cause,
    Change,
    Event,
    HermitOutcome,
    Message,
    Seat,
    State,
    events,
    say,
    winners,
    winning_factions,
)
from companion.table.present import clauses
from companion.table.seating import colours
from vision.dice import Kind


class SoundEffect(Enum):
    """The gravest first. An update has one at most."""

    WIN = "win"
    DEATH = "death"
    REVEAL = "reveal"
    CARD = "card"
    HIT = "hit"
    MISS = "miss"
    THROW = "throw"


def call_of(effect: SoundEffect | None, said: Sequence[Message]) -> Call:
    """In the screen's language."""
    return Call(
        Recording(EFFECTS, effect.value) if effect else None,
        tuple(Recording(spoken(), clause.render(translate=_)) for clause in said),
    )


def effect_for(news: Sequence[Event]) -> SoundEffect | None:
    earned = {_effect_of(event, news) for event in news}
    return next((effect for effect in SoundEffect if effect in earned), None)


def _effect_of(event: Event, news: Sequence[Event]) -> SoundEffect | None:
    match event:
        case events.GameEnded():
            return SoundEffect.WIN
        case events.Died():
            return SoundEffect.DEATH
        case events.Revealed():
            return SoundEffect.REVEAL
        case events.CardUsed() if _was_drawn(event, news):
            return SoundEffect.CARD
        case events.HermitPlayed():
            return SoundEffect.CARD
        case events.DamageChanged(cause=Cause.TABLE):
            return None
        case events.DamageChanged() if event.after > event.before:
            return SoundEffect.HIT
        case events.DamageChanged(change=Change.HURT) if event.after == event.before:
            return SoundEffect.MISS
        case events.Rolled():
            return SoundEffect.THROW
    return None


def _was_drawn(event: events.CardUsed, news: Sequence[Event]) -> bool:
    """The Compass is also used, with the same event, by a player who has it already."""
    taken = (other.card for other in news if isinstance(other, events.EquipmentMoved))
    return event.card is not Card.MYSTIC_COMPASS or event.card in taken


def clauses_for(state: State, news: Sequence[Event]) -> list[Message]:
    """For the events that led to `state`."""
    said = [clause for event in news for clause in _clauses_of(event, state, news)]
    if state.over:
        said += _victory(state, news)
    return [
        clause for clause, _repeats in groupby(said)
    ]  # a Machine Gun misses once, however many it aims at


def _about(state: State, seat: Seat, template: str, **values: object) -> Message:
    return say(template, colour=colours(state.setup)[seat], **values)


def _clauses_of(event: Event, state: State, news: Sequence[Event]) -> list[Message]:  # noqa: C901 (one case each)
    match event:
        case events.TurnBegan(seat):
            return [_about(state, seat, clauses.TURN)]
        case events.Moved(seat, area=area) if area:
            return [_about(state, seat, clauses.MOVES, area=area)]
        case events.MustReroll():
            return [say(clauses.SAME_AREA)]
        case events.CardUsed(card=card):
            return [say(clauses.CARD, card=card) if _was_drawn(event, news) else say(clauses.COMPASS)]
        case events.HermitPlayed(receiver=seat, outcome=HermitOutcome.NOTHING):
            return [_about(state, seat, clauses.HERMIT), say(clauses.NOTHING)]
        case events.HermitPlayed(receiver=seat):
            return [_about(state, seat, clauses.HERMIT)]
        case events.Attacked(seat, counter=True):
            return [_about(state, seat, clauses.COUNTERS)]
        case events.Attacked(seat, (target,)):
            return [_about(state, seat, clauses.ATTACKS, other=colours(state.setup)[target])]
        case events.Attacked():
            return [say(clauses.ATTACKS_ALL)]
        case events.DamageChanged(cause=cause) if cause is not Cause.TABLE:  # which is a correction
            return _damage(event, state)
        case events.EquipmentMoved(card, taker=int(), cause=cause) if cause is not card:  # not just drawn
            return [say(clauses.EQUIPS)]
        case events.AbilityUsed(seat):
            return [_about(state, seat, clauses.ABILITY)]
        case events.Revealed(seat, character) if not _goes_out(seat, news):
            return [_about(state, seat, clauses.REVEALS), clauses.identity(character)]
        case events.Died(seat, character):
            return [_about(state, seat, clauses.DIES), clauses.identity(character)]
        case events.Left(seat, character):
            return [_about(state, seat, clauses.LEAVES), clauses.identity(character)]
        case events.Revived():
            return [say(clauses.LIVES)]
    return []


def _goes_out(seat: Seat, news: Sequence[Event]) -> bool:
    return any(isinstance(event, events.Died | events.Left) and event.seat == seat for event in news)


def _damage(event: events.DamageChanged, state: State) -> list[Message]:
    seat, amount = event.seat, event.after - event.before
    if amount == 0 and event.change is not Change.HURT:
        return []
    if amount == 0:
        tied = len(event.dice) == len(Kind) and len(set(event.dice)) == 1
        return [say(clauses.MISSES) if tied else _about(state, seat, clauses.UNHARMED)]
    said = []
    if amount < 0:
        robbed = event.cause is Cause.ROBBERY
        said.append(say(clauses.ROBBED) if robbed else _about(state, seat, clauses.HEALS))
    else:
        said.append(_about(state, seat, clauses.TAKES, amount=amount))
    if event.after == 0:
        said.append(say(clauses.UNHURT))
    elif event.before > 0 and event.after <= clauses.MOST_DAMAGE:  # a first wound is its own total
        said.append(say(clauses.TOTAL, damage=event.after))
    return said


def _victory(state: State, news: Sequence[Event]) -> Iterator[Message]:
    """The sides and the Neutrals who have won, and afterwards each winner who turns their card."""
    won = winners(state) or ()
    if events.GameEnded() in news:
        yield say(clauses.OVER)
        sides = winning_factions(state)
        yield from (say(clauses.SIDE_WINS[side]) for side in sides)
        named = [seat for seat in won if (who := state.players[seat].character) and who.faction not in sides]
    else:
        named = [event.seat for event in news if isinstance(event, events.Revealed) and event.seat in won]
    yield from (_about(state, seat, clauses.WINS) for seat in named)
