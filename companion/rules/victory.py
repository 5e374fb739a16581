"""Who has won, from the turned cards and the public counts alone."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from companion.rules.acts import CallOver, Status
from companion.rules.catalogue import Area, Card, Character, Faction
from companion.rules.death import waiting_on_bob
from companion.rules.draft import Draft
from companion.rules.setup import Option, Seat
from companion.rules.state import Blow, State
from companion.rules.text import N_

_NEUTRAL_DEATHS_FOR_SHADOWS = 3
_BOBS_HOARD = 5
_CHARLES_DEATHS = 3
_BRYANS_PREY_HP = 13
_CATHERINES_SURVIVORS = 2
_DAVIDS_HOARD = 3
_DAVIDS_RELICS = {Card.TALISMAN, Card.SPEAR_OF_LONGINUS, Card.HOLY_ROBE, Card.SILVER_ROSARY}


def _deals(state: State) -> list[Counter[Faction]]:
    """What the players hold between them, once for each faction that the spare card could be."""
    shuffled = Counter(state.setup.role_counts)
    if Option.SPARE_CARD not in state.rules:
        return [shuffled]
    turned = state.turned
    return [shuffled - Counter([spare]) for spare in Faction if turned[spare] < shuffled[spare]]


def _wiped_out(state: State, dealt: Counter[Faction], faction: Faction) -> bool:
    """Those who left need not be killed (ruling 59). A faction that nobody holds cannot be (ruling 60)."""
    gone = sum(not p.alive for p in state.players if p.character and p.character.faction is faction)
    return 0 < dealt[faction] == gone


def _verdicts(state: State) -> list[set[Faction]]:
    """The sides that have won, for each of `_deals`. A side that nobody is on wins nothing."""
    dead_neutrals = sum(who.faction is Faction.NEUTRAL for _, who, _ in _deaths(state))

    def sides(dealt: Counter[Faction]) -> Iterator[Faction]:
        if dealt[Faction.HUNTER] and _wiped_out(state, dealt, Faction.SHADOW):
            yield Faction.HUNTER
        if dealt[Faction.SHADOW] and (
            _wiped_out(state, dealt, Faction.HUNTER) or dead_neutrals >= _NEUTRAL_DEATHS_FOR_SHADOWS
        ):
            yield Faction.SHADOW

    return [set(sides(dealt)) for dealt in _deals(state)]


def a_side_may_have_won(state: State) -> bool:
    return any(_verdicts(state))


def winning_factions(state: State) -> tuple[Faction, ...]:
    """The sides that have provably won. The judge's word rules out a spare with which neither has."""
    verdicts = [verdict for verdict in _verdicts(state) if verdict or not state.judged]
    return tuple(side for side in Faction if verdicts and all(side in verdict for verdict in verdicts))


def _deaths(state: State) -> list[tuple[Seat, Character, Blow]]:
    return [(seat, p.character, p.death) for seat, p in enumerate(state.players) if p.character and p.death]


def _kills(state: State, seat: Seat) -> list[tuple[Character, Blow]]:
    return [(who, blow) for victim, who, blow in _deaths(state) if blow.source == seat and victim != seat]


def _died_first(state: State, seat: Seat) -> bool:
    death = state.players[seat].death
    return death is not None and all(death.moment <= blow.moment for _, _, blow in _deaths(state))


def _alive(state: State, seat: Seat) -> bool:
    return state.players[seat].alive


def _bob(state: State, seat: Seat) -> bool:
    return len(state.players[seat].equipment) >= _BOBS_HOARD


def _charles(state: State, seat: Seat) -> bool:
    moments = [blow.moment for _, _, blow in _deaths(state)]

    def counts(kill: Blow) -> bool:  # rulings 40 and 41
        if state.rules.french:
            return kill.is_attack and sum(moment < kill.moment for moment in moments) >= _CHARLES_DEATHS
        return sum(moment <= kill.moment for moment in moments) >= _CHARLES_DEATHS

    return any(counts(blow) for _, blow in _kills(state, seat))


def _agnes(state: State, seat: Seat) -> bool:
    return _wins(state, state.neighbour(seat, clockwise=Status.SPENT in state.players[seat].statuses))


def _daniel(state: State, seat: Seat) -> bool:
    """With no Hunters in the game, nobody but he stops play when the Shadows are gone."""
    no_shadows = all(_wiped_out(state, dealt, Faction.SHADOW) for dealt in _deals(state))
    return _died_first(state, seat) or (_alive(state, seat) and no_shadows)


def _bryan(state: State, seat: Seat) -> bool:
    return any(blow.is_attack and who.hp >= _BRYANS_PREY_HP for who, blow in _kills(state, seat))


def _catherine(state: State, seat: Seat) -> bool:
    return _died_first(state, seat) or (_alive(state, seat) and len(state.living) <= _CATHERINES_SURVIVORS)


def _david(state: State, seat: Seat) -> bool:
    return len(_DAVIDS_RELICS.intersection(state.players[seat].equipment)) >= _DAVIDS_HOARD


def _never(_state: State, _seat: Seat) -> bool:
    return False


@dataclass(frozen=True, slots=True)
class Goal:
    """Meeting `ends_game` stops play. Meeting `shares_end` wins only when something else has stopped it."""

    ends_game: Callable[[State, Seat], bool] = _never
    shares_end: Callable[[State, Seat], bool] = _never


GOALS = {
    Character.ALLIE: Goal(shares_end=_alive),
    Character.BOB: Goal(_bob),
    Character.CHARLES: Goal(_charles),
    Character.DANIEL: Goal(
        _daniel, lambda state, seat: _alive(state, seat) and Faction.HUNTER in winning_factions(state)
    ),
    Character.AGNES: Goal(shares_end=_agnes),
    Character.BRYAN: Goal(_bryan, lambda state, seat: state.players[seat].area is Area.ALTAR),
    Character.CATHERINE: Goal(_catherine),
    Character.DAVID: Goal(_david),
}


def _wins(state: State, seat: Seat) -> bool:
    character = state.players[seat].character
    if character is None or state.players[seat].left:
        return False
    if goal := GOALS.get(character):
        return goal.ends_game(state, seat) or goal.shares_end(state, seat)
    return character.faction in winning_factions(state)


def claims_win(state: State, seat: Seat, character: Character) -> bool:
    """Whether this seat, if it held that card, would end the game by its own goal."""
    return character in GOALS and GOALS[character].ends_game(state, seat)


def is_over(state: State) -> bool:
    if waiting_on_bob(state):  # ruling 57: the whole effect comes first
        return False
    living = len(state.living)
    if state.judged or not living or (living < len(state.players) and all(_verdicts(state))):
        return True
    return any(
        claims_win(state, seat, player.character)
        for seat, player in enumerate(state.players)
        if player.character and not player.left
    )


def winners(state: State) -> tuple[Seat, ...] | None:
    """None until the game is over; then the winners among the revealed."""
    return tuple(seat for seat in state.setup.seats if _wins(state, seat)) if state.over else None


def call_over(game: Draft, _: CallOver) -> None:
    """Taken even when no side can have won, as a hidden Neutral may have."""
    if Option.SPARE_CARD not in game.state.rules:
        game.refuse(N_("Only a game with a spare card has a judge to end it"))
    if game.state.judge is None:
        game.refuse(N_("There is no judge until someone has died"))
    game.update(judged=True)
