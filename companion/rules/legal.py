"""The legal choices. Candidates are tried on the engine, so the list cannot disagree with the referee."""

from collections import Counter
from collections.abc import Iterator, Sequence

from companion.rules import acts
from companion.rules.abilities import ability_of
from companion.rules.acts import Act
from companion.rules.attack import just_attacked, robbable
from companion.rules.cards import handovers
from companion.rules.catalogue import EQUIPMENT, Aim, Area, Card, Character, Deck, HermitOutcome
from companion.rules.death import waiting_on_bob
from companion.rules.engine import allows, apply, settled
from companion.rules.reach import BEFORE_ATTACK, targets
from companion.rules.reveal import nameable
from companion.rules.setup import Deal, Rules, Seat
from companion.rules.state import Destination, Handover, Phase, State
from companion.rules.turn import BEFORE_MOVE, step_owed
from companion.rules.victory import a_side_may_have_won


def choices(state: State) -> tuple[Act, ...]:
    """Every legal act but rolls, overrulings, leaving, and the reveals, counters and deaths of hidden seats.

    Nor does it offer what only the table can vouch for: a discard that was never seen, or the judge's
    word when no side can have won.
    """
    return tuple(act for act in _candidates(state) if allows(state, act))


def destinations(state: State) -> tuple[Area, ...]:
    step = step_owed(state)
    return step.areas if isinstance(step, Destination) and not state.over else ()


def may_reveal_and_counter(state: State) -> tuple[Seat, ...]:
    """Every hidden survivor of the last attack, for as long as the Werewolf is unaccounted for."""
    hidden = [seat for seat in just_attacked(state) if state.players[seat].hidden]
    if not hidden or Character.WEREWOLF not in nameable(state) or settled(state).over:
        return ()
    return tuple(
        seat
        for seat in hidden
        if allows(apply(state, acts.Reveal(seat, Character.WEREWOLF)).state, acts.Counter(seat))
    )


def leaving_as(state: State, seat: Seat) -> tuple[Character, ...]:
    """The cards that this seat may turn to go home. It is empty if they cannot leave.

    A faction whose cards are all turned stays listed, as leaving it out would tell what the seat is.
    """
    player = state.players[seat]
    if state.over or not player.alive:
        return ()
    if player.character:
        return (player.character,)
    turned = {other.character for other in state.players}
    return tuple(character for character in state.setup.characters if character not in turned)


def possible_deals(state: State, rules: Rules | None = None) -> tuple[Deal, ...]:
    """What the table may say that it dealt: the deals that the box has, and that the turned cards fit.

    `rules` are those that the table is about to correct the game to.
    """
    rules, players = rules or state.rules, len(state.players)
    face_up = {player.character for player in state.players}
    return tuple(
        deal
        for deal in rules.deals(players)
        if state.turned <= Counter(rules.role_counts(players, deal))
        and face_up.isdisjoint(rules.left_out(players, deal))
    )


def _aims(state: State, aim: Aim) -> Sequence[Seat | Area | Card | None]:
    options: dict[Aim, Sequence[Seat | Area | Card | None]] = {
        Aim.NOTHING: (None,),
        Aim.AREA: state.setup.board,
        Aim.CARD: [card for card in EQUIPMENT if card in state.discards],
    }
    return options.get(aim, state.living)


def _candidates(state: State) -> Iterator[Act]:
    yield from _aftermath(state)
    if state.phase in BEFORE_MOVE:
        yield from map(acts.Go, state.setup.board)
        yield acts.UseCompass()
    if state.phase is Phase.HERMIT_ROUND:
        yield from _hermits(state)
    if state.phase is Phase.AREA and state.current.area:
        yield from _area_actions(state, state.current.area)
    if isinstance(state.pending, Handover):
        yield from handovers(state, state.pending)
    if state.phase in BEFORE_ATTACK:
        yield from map(acts.Attack, targets(state, state.turn))
    for seat in state.living:
        if ability := ability_of(state, seat):
            yield from (acts.UseAbility(seat, target) for target in _aims(state, ability.aim))
    yield acts.EndTurn()
    if state.judge is not None and not state.over and a_side_may_have_won(state):
        yield acts.CallOver()


def _aftermath(state: State) -> Iterator[Act]:
    yield from _takes(state, robbable(state))
    for seat in waiting_on_bob(state):
        if character := state.players[seat].character:
            yield acts.DeclareDeath(seat, character)
    yield from (acts.Take(spoil.victim, card) for spoil in state.spoils for card in spoil.cards)
    yield from (acts.Counter(seat) for seat in just_attacked(state) if not state.players[seat].hidden)


def _takes(state: State, seats: Sequence[Seat]) -> Iterator[Act]:
    return (acts.Take(seat, card) for seat in seats for card in state.players[seat].equipment)


def _area_actions(state: State, area: Area) -> Iterator[Act]:
    for card in Card:
        if card.deck in area.decks:
            seats = (None,) if card.aim is Aim.NOTHING else state.living
            yield from (acts.Draw(card, seat) for seat in seats)
    if Deck.HERMIT in area.decks:
        yield from _hermits(state)
    if area is Area.WOODS:
        yield from (acts.Woods(seat, heal) for seat in state.living for heal in (False, True))
    if area is Area.ALTAR:
        yield from _takes(state, state.living)


def _hermits(state: State) -> Iterator[Act]:
    for seat in state.living:
        for outcome in HermitOutcome:
            cards = state.players[seat].equipment if outcome is HermitOutcome.GIVES else (None,)
            yield from (acts.Hermit(seat, outcome, card) for card in cards)
