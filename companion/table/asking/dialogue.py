"""Runs a conversation with the table from the taps that it has made so far.

A conversation is ordinary code that calls `pick` for each thing that it needs to know, and changes the game
only after its last `pick`. When the taps run out it is stopped, and what it wanted is what the views show.
With each new tap it runs again from the top, so a half-made choice is nothing but a list of taps.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.rules import (
    N_,
    Act,
    Area,
    Attack,
    Card,
    Character,
    Deck,
    Event,
    Give,
    Hermit,
    HermitOutcome,
    Message,
    RefusalError,
    Seat,
    State,
    Take,
    UseAbility,
    Who,
    Woods,
    apply,
    help_text,
    say,
)
from companion.rules.state import Blow
from companion.table.ask import SLOTS, Ask, Button, Form
from companion.table.asking.buttons import button_for
from companion.table.asking.offers import Offer, Path, beyond, next_taps
from companion.table.line import Arrival
from companion.table.match import Match
from companion.table.taps import Tap, Verb
from companion.table.tray import Tray
from companion.table.update import Why


class UnansweredError(Exception):
    def __init__(self, ask: Ask) -> None:
        self.ask = ask


class Done(NamedTuple):
    """What a conversation came to."""

    why: Why = Why.PLAY
    events: tuple[Event, ...] = ()
    remark: Message | None = None


@dataclass
class Said:
    """What the table has answered without changing the game. It is not stored, so a restart asks again."""

    alive_at: dict[Seat, int] = field(default_factory=dict)
    """The damage at which a hidden player was said to be alive."""
    not_yet: tuple[int, int] | None = None
    """The number of a throw that is put off, and the game's moment when it was."""
    no_loot: set[tuple[Seat, Blow | None]] = field(default_factory=set)
    """The deaths whose loot was declined."""
    cards_later: bool = False
    """Whether the round of the hidden seats, at the end, is put off."""
    owed: tuple[State, tuple[Message, ...]] | None = None
    """The reminders of a death that was put back into the past, and the game just afterwards."""


class Dialogue:
    """One run of a conversation, and all that it may read and change."""

    def __init__(
        self, match: Match, tray: Tray, said: Said, waiting: Sequence[Arrival], taps: Sequence[Tap]
    ) -> None:
        """`waiting` is the line as it stood at the first tap."""
        self.match, self.state, self.tray, self.said, self.waiting = match, match.state, tray, said, waiting
        self.tapped = bool(taps)
        self.about: Arrival | None = None
        """The throw or card that is being asked about."""
        self.by_console = False
        """Whether the last tap was on one of the console's slots."""
        self._taps = list(taps)

    @property
    def next_tap(self) -> Tap | None:
        return self._taps[0] if self._taps else None

    def take(self) -> Tap:
        """A tap that needs no asking, as it is always on offer."""
        return self._taps.pop(0)

    def pick(self, ask: Ask) -> Tap:
        if not self._taps:
            raise UnansweredError(ask)
        tap = self.take()
        if not ask.offers(tap):
            raise RefusalError(say(N_("That is not on offer now")))
        in_a_slot = any(button and button.tap == tap for button in ask.buttons)
        self.by_console = in_a_slot and ask.form in (Form.STEP, Form.QUESTION)
        return tap

    def pick_among(self, ask: Ask, buttons: Sequence[Button]) -> Tap:
        """`ask` has those of the buttons that `in_slots` kept, and the rest are behind More."""
        tap = self.pick(ask)
        return self.pick(Ask(Form.PICKER, ask.words, buttons=tuple(buttons))) if tap is Verb.MORE else tap

    def complete(self, offers: Sequence[Offer], *path: Tap) -> Offer:
        """The first tap was the chance to decline, so a later question with one answer is not asked."""
        while taps := next_taps(offers, path):
            tap = taps[0] if len(taps) == 1 else self.pick(follow_up(beyond(offers, path), path, self.state))
            path = (*path, tap)
        return beyond(offers, path)[0]


def in_slots(buttons: Sequence[Button], room: int = SLOTS) -> tuple[Button, ...]:
    more = Button(Verb.MORE, say(N_("More")), "more")
    return tuple(buttons) if len(buttons) <= room else (*buttons[: room - 1], more)


def lit_seats(offers: Sequence[Offer], state: State, path: Path = ()) -> dict[Seat, Button]:
    lit = {}
    for offer in beyond(offers, path):
        if offer.path != path and isinstance(who := offer.path[len(path)], Who):
            lit[who.seat] = Button(who, *_what_a_seat_gets(offer.acts[-1], state), who.seat)
    return lit


def _what_a_seat_gets(act: Act, state: State) -> tuple[Message, str]:
    match act:
        case Attack():
            return say(N_("Attack")), "attack"
        case Woods(heal=True):
            return say(N_("Heals 1")), "heart"
        case Woods(seat):
            amount = apply(state, act).state.players[seat].damage - state.players[seat].damage
            return say(N_("Takes {amount}"), amount=amount), "woods"
        case Hermit():
            return say(N_("Hermit card")), "hermit"
        case Take() | Give():
            return say(N_("Gets equipment") if isinstance(act, Give) else N_("Gives equipment")), "hand"
    return say(N_("Target")), "medallion"


def follow_up(offers: Sequence[Offer], path: Path, state: State) -> Ask:
    """What to ask, part of the way through a choice."""
    taps = next_taps(offers, path)

    def picker(words: Message, every: Sequence[Tap]) -> Ask:
        buttons = tuple(button_for(tap, state, on_offer=tap in taps) for tap in every)
        marked = tuple(tap.seat for tap in path if isinstance(tap, Who))
        return Ask(Form.PICKER, words, buttons=buttons, marked=marked)

    match path[-1], taps[0]:
        case Deck() as deck, _:
            return picker(say(N_("Which card was drawn?")), [card for card in Card if card.deck is deck])
        case who, HermitOutcome():
            return picker(say(N_("Hermit card: what did {player} do?"), player=who), list(HermitOutcome))
        case _, Card():
            return picker(say(N_("Which equipment?")), taps)
    last, act = path[-1], offers[0].acts[-1]
    subject = state.players[act.seat].character if isinstance(act, UseAbility) else last
    areas = tuple(tap for tap in taps if isinstance(tap, Area))
    words = N_("{what}: tap an area") if areas else N_("{what}: tap a player")
    return Ask(
        Form.STEP,
        say(words, what=button_for(last, state).words),
        act.seat if isinstance(act, UseAbility) else state.turn,
        details=(say(help_text(subject, state.setup)),) if isinstance(subject, Card | Character) else (),
        seats=lit_seats(offers, state, path),
        areas=areas,
        card=last if isinstance(last, Card) else None,
    )
