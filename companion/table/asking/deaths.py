"""The questions about turning a card: who may have died, as whom, by whose hand, when, and with what loot."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from companion.rules import (
    N_,
    Act,
    Card,
    Character,
    DeclareDeath,
    EndTurn,
    Leave,
    Overrule,
    Reveal,
    Seat,
    SetDamage,
    SetTurn,
    State,
    Take,
    Who,
    apply,
    may_have_died,
    say,
    turned_late,
)
from companion.rules.by_touch import cards_to_name, turned_now
from companion.rules.reveal import face_down
from companion.rules.state import Spoil
from companion.table.ask import SLOTS, Ask, Button, Form
from companion.table.asking.buttons import button_for, worded
from companion.table.asking.dialogue import Dialogue, Done
from companion.table.asking.storing import Rewind, confirmed, is_grave, store, store_rewrite, what_changes
from companion.table.present import clauses
from companion.table.seating import colours
from companion.table.taps import Verb

_SAME_BLOW = Reveal | DeclareDeath | Leave | Take | Overrule
"""These follow a blow, and do not mean that the table has gone on from it."""


def just_may_have_died(talk: Dialogue) -> list[Seat]:
    """The hidden seats whose damage has just reached the HP of another card that is face down."""
    state, moments = talk.state, talk.match.moments
    if not (suspects := may_have_died(state)):
        return []
    at = len(moments) - 1
    while at > 0 and isinstance(act := moments[at].act, _SAME_BLOW) and not isinstance(act, SetTurn):
        at -= 1
    before, fatal = talk.match.before(at), {character.hp for character in face_down(state)}

    def is_in_doubt(seat: Seat) -> bool:
        survived = max(before.players[seat].worst_damage, talk.said.alive_at.get(seat, 0))
        return any(survived < hp <= state.players[seat].worst_damage for hp in fatal)

    return list(filter(is_in_doubt, suspects))


def ask_if_alive(talk: Dialogue, seats: Sequence[Seat]) -> Done:
    state, alone = talk.state, len(seats) == 1
    words = N_("Is {players} still alive?") if alone else N_("Are they all still alive?")
    ask = Ask(
        Form.QUESTION,
        say(words, players=tuple(map(Who, seats))),
        seats[0] if alone else None,
        (say(N_("Whoever has as much damage as their HP is dead")),),
        (worded(Verb.YES, N_("Alive"), "heart"), None, worded(Verb.NO, N_("Dead"), "skull")),
        marked=tuple(seats),
        spoken=tuple(say(clauses.STILL_ALIVE, colour=colours(state.setup)[seat]) for seat in seats),
    )
    if talk.pick(ask) is Verb.YES:
        talk.said.alive_at |= {seat: state.players[seat].worst_damage for seat in seats}
        return Done()
    dead = seats[0] if alone else _pick_a_seat(talk, Ask(Form.QUESTION, say(N_("Who has died?"))), seats)
    assert dead is not None
    return turn_card(talk, dead, dying=True)


def _pick_a_seat(talk: Dialogue, ask: Ask, seats: Sequence[Seat]) -> Seat | None:
    lit = {seat: Button(Who(seat), say("{player}", player=Who(seat)), "skull", seat) for seat in seats}
    tap = talk.pick(replace(ask, details=(say(N_("Tap a lit seat")),), seats=lit))
    return tap.seat if isinstance(tap, Who) else None


def with_its_killer(talk: Dialogue, act: SetDamage, then: State) -> SetDamage:
    """Damage that was only set names nobody, and loot and wins can turn on who dealt it."""
    ask = Ask(
        Form.QUESTION,
        say(N_("Who killed {player}?"), player=Who(act.seat)),
        act.seat,
        answer=worded(Verb.NO, N_("Nobody")),
        marked=(act.seat,),
        spoken=(say(clauses.WHO_KILLED, colour=colours(then.setup)[act.seat]),),
    )
    return replace(act, by=_pick_a_seat(talk, ask, [seat for seat in then.living if seat != act.seat]))


def turn_card(talk: Dialogue, seat: Seat, *, dying: bool = False, leaving: bool = False) -> Done:
    state, match = talk.state, talk.match
    character = _pick_a_character(talk, seat, dying=dying, leaving=leaving)
    if character is None:
        talk.said.cards_later = True
        return Done()
    history, rewind = match.acts, None
    late = partial(turned_late, match.setup, history, seat, character, leaving=leaving)
    act = turned_now(state, seat, character, leaving=leaving)
    rewrite = late()
    death = (rewrite.state if rewrite else apply(state, act).state).players[seat].death
    if death and death.source is None and isinstance(blow := history[at := death.moment - 1], SetDamage):
        history[at] = with_its_killer(talk, blow, match.before(at))
        rewind = Rewind(at, (match.entry(history[at]), *(moment.entry for moment in match.moments[at + 1 :])))
        rewrite = late()
    if rewrite and confirmed(talk, rewrite.question, what_changes(state, rewrite), no=_otherwise(act)):
        loot = _pick_loot(talk, rewrite.spoil) if rewrite.spoil else None
        looted = (late(loot) if loot else None) or rewrite
        changes = what_changes(state, looted)
        if is_grave(rewrite.state, looted.state) and not confirmed(talk, looted.question, changes):
            return Done()
        return store_rewrite(talk, looted)
    return store(talk, [act], rewind=rewind)


def _otherwise(act: Act) -> str:
    if isinstance(act, DeclareDeath):
        return N_("No, only now")
    return N_("No, they just go home") if isinstance(act, Leave) else N_("No, just reveal")


def _pick_a_character(talk: Dialogue, seat: Seat, *, dying: bool, leaving: bool) -> Character | None:
    """Every card of this game has its place. None puts off the round of the hidden seats at the end."""
    state, words = talk.state, N_("{player} reveals. Which card?")
    if dying or leaving:
        words = N_("{player} died. Which card?") if dying else N_("{player} goes home. Which card?")
    possible = cards_to_name(state, seat, dying=dying)
    ordered = sorted(state.setup.characters, key=lambda character: (character.faction.word, character.hp))
    buttons = tuple(button_for(character, state, on_offer=character in possible) for character in ordered)
    ask = Ask(Form.PICKER, say(words, player=Who(seat)), seat, buttons=buttons, marked=(seat,))
    if state.over:
        spoken = (say(clauses.TURN_YOUR_CARD, colour=colours(state.setup)[seat]),)
        ask = replace(ask, way_out=worded(Verb.NO, N_("Later")), spoken=spoken)
    return tap if isinstance(tap := talk.pick(ask), Character) else None


def unclaimed_loot(talk: Dialogue) -> list[Spoil]:
    players, declined = talk.state.players, talk.said.no_loot
    return [each for each in talk.state.spoils if (each.victim, players[each.victim].death) not in declined]


def ask_for_loot(talk: Dialogue, spoil: Spoil) -> Done:
    if card := _pick_loot(talk, spoil):
        return store(talk, [Take(spoil.victim, card)])
    if talk.state.over and len(unclaimed_loot(talk)) == 1:
        return store(talk, [EndTurn()])  # which is how a record declines the last loot
    talk.said.no_loot.add((spoil.victim, talk.state.players[spoil.victim].death))
    return Done()


def _pick_loot(talk: Dialogue, spoil: Spoil) -> Card | None:
    state, nothing = talk.state, worded(Verb.NO, N_("Take nothing"), "close")
    words = say(
        N_("What does {player} take from {victim}?"), player=Who(spoil.killer), victim=Who(spoil.victim)
    )
    spoken = (say(clauses.MAY_LOOT, colour=colours(state.setup)[spoil.killer]),)
    cards = [button_for(card, state) for card in spoil.cards]
    gaps = [None] * (SLOTS - 1 - len(cards))
    ask = Ask(Form.QUESTION, words, spoil.killer, buttons=(*cards, *gaps, nothing), spoken=spoken)
    if len(cards) >= SLOTS:
        ask = replace(ask, form=Form.PICKER, way_out=worded(Verb.UNDO, N_("Undo"), "undo"))
    tap = talk.pick(ask)
    return tap if isinstance(tap, Card) else None
