"""A card that is turned later than it should have been: for a death, a win, or a reveal that was said aloud.

Nothing here is asked before the card is named, so it hints at no hidden role.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from companion.rules.abilities import ABILITIES, When
from companion.rules.acts import (
    Act,
    DeclareDeath,
    Draw,
    EndTurn,
    Overrule,
    Reveal,
    Roll,
    SetAlive,
    SetDamage,
    Take,
    UseAbility,
)
from companion.rules.attack import robbable
from companion.rules.cards import FULL_HEALS
from companion.rules.catalogue import HIGHEST_HP, Aim, Card, Character
from companion.rules.differences import differences
from companion.rules.engine import allows, apply
from companion.rules.history import Retelling, Rewrite
from companion.rules.moments import states_of
from companion.rules.prompts import reminders
from companion.rules.reveal import nameable
from companion.rules.setup import Seat, Setup
from companion.rules.state import Phase, Spoil, State
from companion.rules.text import N_, Message, Who, say
from companion.rules.victory import claims_win, winners, winning_factions


@dataclass(frozen=True, slots=True)
class _Turned:
    """A hidden seat has just named its card."""

    history: Sequence[Act]
    states: Sequence[State]  # before each act, and then the last
    seat: Seat
    character: Character
    now: State  # with the card turned, and the past left alone

    @property
    def reveal(self) -> Reveal:
        return Reveal(self.seat, self.character)

    def possible_at(self, index: int) -> bool:
        """Not while this seat, or this card, was named by mistake."""
        return self.states[index].players[self.seat].hidden and allows(self.states[index], self.reveal)

    def retell_from(self, index: int) -> Retelling:
        return Retelling(self.history, self.states, index)

    def ask(self, template: str, **values: object) -> Message:
        return say(template, player=Who(self.seat), **values)


def turned_late(
    setup: Setup,
    history: Sequence[Act],
    seat: Seat,
    character: Character,
    loot: Card | None = None,
    *,
    leaving: bool = False,
) -> Rewrite | None:
    """The game with this card turned at its true place, or None if turning it now is all there is to it.

    `loot` is the card taken from the rewrite's `spoil`. One who is `leaving` is only asked about a death or
    a win. Raises `RefusalError` if the seat cannot hold this card.
    """
    states = states_of(setup, history)
    now = apply(states[-1], Reveal(seat, character)).state
    if not states[-1].players[seat].hidden:
        return None
    card = _Turned(history, states, seat, character, now)
    died_at, won_at = _death_index(card), _win_index(card)
    if won_at is not None and (died_at is None or won_at < died_at) and (win := _late_win(card, won_at)):
        return win
    if not leaving and not states[-1].over:
        for reveal in _late_reveals(card, loot):
            if died_at is None or _survives(card, reveal):
                return reveal
    return None if died_at is None else _late_death(card, died_at, loot)


# Deaths


def _first_reached(history: Sequence[Act], states: Sequence[State], seat: Seat) -> dict[int, int]:
    """For each level of damage, the index of the act that first took the seat there for good.

    Healing does not clear a level, as the dead cannot be healed. A correction or a robbery does.
    """
    reached: dict[int, int] = {}
    for index, act in enumerate(history):
        old = states[index]
        before, after = old.players[seat].damage, states[index + 1].players[seat].damage
        for level in range(before + 1, min(after, HIGHEST_HP) + 1):
            reached.setdefault(level, index)
        if isinstance(act, SetDamage | SetAlive) and after < before:
            reached = {level: at for level, at in reached.items() if level <= after}
        elif isinstance(act, Take) and old.strike and act.seat == seat and seat in robbable(old):
            reached = {level: at for level, at in reached.items() if at < old.strike.blow.moment - 1}
    return reached


def ever_fatal(setup: Setup, history: Sequence[Act], seat: Seat) -> tuple[Character, ...]:
    """The characters as which this hidden seat would have died by now."""
    states = states_of(setup, history)
    reached = _first_reached(history, states, seat)
    return tuple(character for character in nameable(states[-1]) if character.hp in reached)


def _death_index(card: _Turned) -> int | None:
    """Straight after the first hit that reached the card's HP."""
    history = card.history
    hit = _first_reached(history, card.states, card.seat).get(card.character.hp)
    if hit is None:
        return None
    index = hit + 1
    while index < len(history) and isinstance(history[index], Reveal | DeclareDeath | SetDamage):
        index += 1  # these still belong to the fatal effect
    death = DeclareDeath(card.seat, card.character)
    return next((at for at in range(index, len(history) + 1) if allows(card.states[at], death)), None)


def _late_death(card: _Turned, index: int, loot: Card | None) -> Rewrite | None:
    story = card.retell_from(index)
    story.add(DeclareDeath(card.seat, card.character))
    spoil = _spoil_of(story.state, card.seat)
    for seat, player in enumerate(card.now.players):  # a Neutral named since may have won by this death
        named = player.character
        if named and claims_win(story.state, seat, named) and not claims_win(card.states[index], seat, named):
            story.show(Reveal(seat, named))
    to_bear_in_mind = reminders(story.state)  # they may have lapsed by the present turn
    if loot:
        story.add(Take(card.seat, loot))
    question = card.ask(N_("Did {player} die on turn {number}?"), number=card.states[index].turn_number)
    rewrite = story.finish(index, question)
    if rewrite.misfits or differences(card.now, rewrite.state) or spoil != _spoil_of(card.now, card.seat):
        return replace(rewrite, spoil=spoil, reminders=to_bear_in_mind)
    return None


def _spoil_of(state: State, victim: Seat) -> Spoil | None:
    return next((spoil for spoil in state.spoils if spoil.victim == victim), None)


# Wins


def _win_index(card: _Turned) -> int | None:
    """Straight after the act that first met the card's goal, unless a correction took that back."""
    won_at, met = None, False
    for index, act in enumerate(card.history, 1):
        was_met, met = met, claims_win(card.states[index], card.seat, card.character)
        if met and won_at is None and card.possible_at(index):
            won_at = index
        elif was_met and not met and isinstance(act, Overrule):
            won_at = None
    return won_at


def _late_win(card: _Turned, index: int) -> Rewrite | None:
    story = card.retell_from(index)
    story.add(card.reveal)
    question = card.ask(N_("Did {player} win on turn {number}?"), number=card.states[index].turn_number)
    rewrite = story.finish(index, question)
    return None if _ending(rewrite.state) == _ending(card.now) else rewrite


def _ending(state: State) -> object:
    """Who lives and who wins, also for each card that a hidden seat may still turn."""
    reveals = (
        Reveal(seat, character)
        for seat, player in enumerate(state.players)
        if player.hidden
        for character in nameable(state)
    )
    endings = (state, *(apply(state, reveal).state for reveal in reveals))
    return state.living, [(winners(end), winning_factions(end)) for end in endings]


# Reveals


def _late_reveals(card: _Turned, loot: Card | None) -> Iterator[Rewrite]:
    """Each place in this turn and the last where the reveal would have counted, the latest first."""
    states = card.states
    for index in reversed(range(len(card.history))):
        if states[index].turn_number < states[-1].turn_number - 1 or not card.possible_at(index):
            return
        rewrite = _reveal_for_effect(card, index, loot) or _reveal_for_ability(card, index)
        if rewrite and (rewrite.spoil or differences(card.now, rewrite.state)):
            yield rewrite


def _survives(card: _Turned, rewrite: Rewrite) -> bool:
    player = rewrite.state.players[card.seat]
    return player.alive and player.worst_damage < card.character.hp


def _reveal_for_effect(card: _Turned, index: int, loot: Card | None) -> Rewrite | None:
    question = _effect_question(card, index)
    if question is None:
        return None
    story = card.retell_from(index)
    story.add(card.reveal)
    story.retell(index)
    if (victims := robbable(story.state)) and card.character is Character.BOB:
        return None if robbable(card.now) else _robbery(card, story, index, victims[0], loot)
    return story.finish(index + 1, question)


def _effect_question(card: _Turned, index: int) -> Message | None:
    """None unless this act is an effect of the seat's own, which a reveal may change."""
    act, before, after = card.history[index], card.states[index], card.states[index + 1]
    if isinstance(act, Draw) and act.card in FULL_HEALS and before.turn == card.seat:
        return card.ask(N_("Did {player} reveal for the {card}?"), card=act.card)
    strike = after.strike
    if isinstance(act, Roll) and strike and strike.attacker == card.seat:
        if card.character is Character.VALKYRIE:  # the others may see the dice first
            return card.ask(N_("Did {player} reveal before that attack?"))
        return card.ask(N_("Did {player} reveal for that attack?"))
    deaths = (after.players[seat].death for seat in after.dead if seat not in before.dead)
    if any(death and death.source == card.seat and not death.is_attack for death in deaths):
        return card.ask(N_("Did {player} reveal for that kill?"))
    return None


def _robbery(card: _Turned, story: Retelling, index: int, victim: Seat, loot: Card | None) -> Rewrite:
    question = card.ask(N_("Did {player} rob {victim}?"), victim=Who(victim))
    spoil = Spoil(victim, card.seat, story.state.players[victim].equipment)
    if loot is None and len(spoil.cards) > 1:  # the hit stands until the table says which card it was
        story = card.retell_from(len(card.history))
        story.add(card.reveal)
        pick = card.ask(N_("Pick the card that {player} took"))
        return replace(story.finish(len(card.history), question), changes=(pick,), spoil=spoil)
    story.add(Take(victim, loot or spoil.cards[0]))
    return replace(story.finish(index + 1, question), spoil=spoil if len(spoil.cards) > 1 else None)


def _reveal_for_ability(card: _Turned, index: int) -> Rewrite | None:
    """For the abilities at a turn's start or end that need no target and no die."""
    ability, before, now = ABILITIES.get(card.character), card.states[index], card.now
    if not ability or ability.aim is not Aim.NOTHING or before.turn != card.seat:
        return None
    if now.turn == card.seat and (before.turn_number < now.turn_number or now.phase is Phase.START):
        return None  # the present turn has its own moment for it
    began = before.phase is Phase.START and card.states[index + 1].phase is not Phase.START
    ended = isinstance(card.history[index], EndTurn)
    if not {When.TURN_START: began, When.TURN_END: ended}.get(ability.when):
        return None
    story, use = card.retell_from(index), UseAbility(card.seat)
    story.add(card.reveal)
    if not allows(story.state, use):
        return None
    story.add(use)
    if card.character is Character.WIGHT:
        if not before.dead:
            return None
        story.turns_stay_put = False  # his extra turns come first
    question = card.ask(N_("Did {player} use {ability}?"), ability=say(card.character.ability))
    return story.finish(index, question)
