"""Decides which one thing is asked, and keeps the taps of a half-made choice."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from companion.rules import (
    N_,
    Counter,
    Deck,
    Dice,
    EndTurn,
    Leave,
    Message,
    Overrule,
    RefusalError,
    Roll,
    SetDamage,
    Step,
    Who,
    apply,
    awaited,
    prompt,
    reminders,
    say,
    winners,
)
from companion.rules.drawing import move_is_to_come
from companion.table.ask import SLOTS, Ask, Form, ShownDie
from companion.table.asking import deaths
from companion.table.asking.buttons import button_for
from companion.table.asking.cards import ask_about_card, rename_drawn_card
from companion.table.asking.dialogue import Dialogue, Done, Said, UnansweredError
from companion.table.asking.last_roll import reopen_roll
from companion.table.asking.offers import any_time_offers, works_at_any_time
from companion.table.asking.storing import store
from companion.table.asking.throws import ask_about_throw, shown_dice, uses_of
from companion.table.asking.turn import play_turn, roll_called_for
from companion.table.cards.card import TableCard
from companion.table.dice.throw import TableThrow, faces_of
from companion.table.line import Arrival
from companion.table.match import Match
from companion.table.taps import AbilityTap, GoHome, StrikeBack, Tap, TurnCard, Verb
from companion.table.tray import Tray
from companion.table.update import Last
from vision.cards.laid import LaidCard
from vision.dice import Throw


class Conversation:
    """One for each match."""

    def __init__(self, match: Match, tray: Tray) -> None:
        self._match, self._tray, self._said = match, tray, Said()
        self.taps: tuple[Tap, ...] = ()
        """Those of the half-made choice."""
        self.about: Arrival | None = None
        self._waiting: Sequence[Arrival] = ()
        self._state = match.state
        self._spoken: list[object] = []

    def add(self, tap: Tap) -> None:
        """One that is always on offer gives up the half-made choice."""
        self.taps = (tap,) if _is_always_on_offer(self._match, tap) else (*self.taps, tap)

    def see(self, seen: Throw | LaidCard, ask: Ask, *, in_sight: bool) -> None:
        """A throw spares entering the dice, and a card spares the search for it."""
        if isinstance(seen, Throw):
            spared = ask.call is not None
            self._tray.line.land(seen, expected=in_sight and spared)
        else:
            spared = len(self.taps) == 1 and isinstance(self.taps[0], Deck) and not self._waiting
            self._tray.lay(seen, in_sight=in_sight)
        if spared:
            self.taps = ()

    def unspoken(self, ask: Ask) -> tuple[Message, ...]:
        """Each question is put aloud once, and again only when more dice have landed for it."""
        about = self.about
        dice = about.dice.values() if isinstance(about, TableThrow) else ()
        landed = about and (about.number, [die.landed_s for die in dice if die.read])
        if (ask.spoken, landed) in self._spoken:
            return ()
        self._spoken.append((ask.spoken, landed))
        return ask.spoken

    def go_on(self) -> Done | Ask:
        """Does what the taps have chosen, or what needs none. Otherwise, says what it has to know."""
        if self._match.state is not self._state:
            self._follow_the_game()
        if not self.taps:
            self._waiting = self._tray.line.waiting
        taps, self.taps = self.taps, ()
        talk = Dialogue(self._match, self._tray, self._said, self._waiting, taps)
        try:
            return _converse(talk)
        except UnansweredError as unanswered:
            self.taps, self.about = taps, talk.about
            return self._with_cancel(unanswered.ask) if taps else unanswered.ask

    def ask_again(self) -> None:
        """Keeps the half-made choice through a change of set-up, if it can still be made."""
        taps = self.taps
        self._follow_the_game()
        self.taps = taps
        with suppress(RefusalError):
            self.go_on()

    def settle(self) -> tuple[Ask, list[Done]]:
        """Does all that needs no tap. A half-made choice is given up if its taps are no longer on offer."""
        done: list[Done] = []
        while True:
            half_made = bool(self.taps)
            try:
                step = self.go_on()
            except RefusalError:
                if not half_made:
                    raise
                continue
            if isinstance(step, Ask):
                return step, done
            done.append(step)

    def _follow_the_game(self) -> None:
        before, self._state, self.taps = self._state, self._match.state, ()
        self._tray.game_changed()
        self._spoken.clear()
        said, players = self._said, self._state.players
        said.cards_later &= self._state.over
        said.alive_at = {seat: at for seat, at in said.alive_at.items() if at <= players[seat].worst_damage}
        if self._state.turned != before.turned:  # what lies in the tray may be that character card
            self._tray.line.doubt_cards(unknown_only=True)

    def _with_cancel(self, ask: Ask) -> Ask:
        cancel = button_for(Verb.CANCEL, self._state)
        if ask.form is Form.PICKER:
            return replace(ask, way_out=cancel)
        slots = [*ask.buttons, *[None] * (SLOTS - len(ask.buttons))]
        if ask.form is Form.CONFIRMATION or slots.count(None) <= bool(ask.answer):
            return ask  # Undo cancels too
        slots[max(place for place, button in enumerate(slots) if button is None)] = cancel
        return replace(ask, buttons=tuple(slots))

    @property
    def reminders(self) -> tuple[Message, ...]:
        """A late death's stay until the turn ends or a card is turned, as a fresh death's would."""
        state, found = self._match.state, reminders(self._match.state)
        since, owed = self._said.owed or (state, ())
        standing = (since.turn_number, since.turned) == (state.turn_number, state.turned) and not state.over
        return (*found, *(reminder for reminder in owed if standing and reminder not in found))

    @property
    def last(self) -> Last | None:
        """What `Verb.LAST` would open."""
        tray = self._tray
        aside = tray.line.aside[-1] if tray.line.aside else None
        if isinstance(aside, TableThrow):
            return Last(shown_dice(aside), used=False)
        if aside:
            return Last(card=aside.card, used=False)
        if drawn := tray.last_card:
            return Last(card=drawn[1].card)
        if tray.last_roll is not None and isinstance(roll := self._match.moments[tray.last_roll].act, Roll):
            return Last(tuple(ShownDie(kind, value) for kind, value in faces_of(roll).items()))
        return None


def _is_always_on_offer(match: Match, tap: Tap) -> bool:
    if isinstance(tap, AbilityTap):
        return works_at_any_time(match.state, tap.seat)
    return tap is Verb.LAST or isinstance(tap, TurnCard | GoHome | StrikeBack | Overrule)


def _converse(talk: Dialogue) -> Done:
    state, tap = talk.state, talk.next_tap
    if tap is not None and _is_always_on_offer(talk.match, tap):
        return _at_any_time(talk, talk.take())
    step = prompt(state).step
    loot = deaths.unclaimed_loot(talk) if step is Step.LOOT else []
    if tap == EndTurn():
        return _end_turn(talk, loot_is_open=bool(loot))
    if step in (Step.TURN_CARD, Step.ROB):
        return play_turn(talk, None)
    if not state.over and (seats := deaths.just_may_have_died(talk)):
        return deaths.ask_if_alive(talk, seats)
    if loot:
        return deaths.ask_for_loot(talk, loot[0])
    return _after_the_end(talk) if state.over else _tray_or_turn(talk)


def _end_turn(talk: Dialogue, *, loot_is_open: bool) -> Done:
    if loot_is_open:
        raise RefusalError(say(N_("First say what is taken")))
    talk.take()
    done = store(talk, [EndTurn()])
    talk.tray.line.pass_over()
    talk.tray.line.doubt_cards()
    return done


def _tray_or_turn(talk: Dialogue) -> Done:
    """Only a throw that fell for the roll that is called for is scored unasked."""
    state, call = talk.state, roll_called_for(talk)
    for throw in talk.waiting:
        if isinstance(throw, TableThrow) and call and throw.expected and throw.is_sure_of(call):
            return store(talk, [] if awaited(state) else [EndTurn()], throw)
    for place, arrival in enumerate(talk.waiting):
        if isinstance(arrival, TableCard):
            if arrival.passed or not move_is_to_come(state):
                talk.about = arrival
                return ask_about_card(talk, arrival)
        elif talk.said.not_yet == (arrival.number, state.moment):
            return play_turn(talk, None)
        elif (uses := uses_of(state, arrival)) or arrival.spoilt or arrival.expected:
            talk.about = arrival
            blocked = any(_holds_its_place(talk, other) for other in talk.waiting[place:])
            return ask_about_throw(talk, arrival, uses, None if blocked else call)
        elif arrival.covers(Dice.BOTH):  # its roll lies beyond a step that is still owed
            break
    return play_turn(talk, call)


def _holds_its_place(talk: Dialogue, arrival: Arrival) -> bool:
    """While the table has still to say what it was, no roll is asked for, and new throws wait behind it."""
    if isinstance(arrival, TableCard) or arrival.passed or arrival.spoilt:
        return False
    return bool(uses_of(talk.state, arrival))


def _after_the_end(talk: Dialogue) -> Done:
    state = talk.state
    hidden = [seat for seat in state.seating if state.players[seat].hidden]
    if hidden and not talk.said.cards_later:
        return deaths.turn_card(talk, hidden[0])
    won = tuple(map(Who, winners(state) or ()))
    words = say(N_("Winners: {players}"), players=won) if won else say(N_("Nobody wins"))
    talk.pick(Ask(Form.STEP, say(N_("Tap a hidden seat's card to name it")) if hidden else words))
    return Done()


def _at_any_time(talk: Dialogue, tap: Tap) -> Done:
    state, tray = talk.state, talk.tray
    match tap:
        case TurnCard(seat, dying) if state.players[seat].hidden:
            return deaths.turn_card(talk, seat, dying=dying)
        case GoHome(seat) if character := state.players[seat].character:
            return store(talk, [Leave(seat, character)])
        case GoHome(seat):
            return deaths.turn_card(talk, seat, leaving=True)
        case StrikeBack(seat):
            return store(talk, [Counter(seat)])
        case AbilityTap(seat) if offers := any_time_offers(state, seat):
            return store(talk, talk.complete(offers, tap).acts)
        case SetDamage(seat, by=None) if not apply(state, tap).state.players[seat].alive:
            return store(talk, [deaths.with_its_killer(talk, tap, state)])
        case Verb.LAST if tray.line.aside:
            tray.line.have_back()
            return Done()
        case Verb.LAST if drawn := tray.last_card:
            return rename_drawn_card(talk, *drawn)
        case Verb.LAST if tray.last_roll is not None:
            return reopen_roll(talk, tray.last_roll)
    if isinstance(tap, Overrule):
        return store(talk, [tap])
    raise RefusalError(say(N_("That is not on offer now")))
