"""Which tips the game calls for. It goes by the state alone, and treats every hidden seat alike."""

from collections.abc import Iterator

from companion.rules import LOWEST_HP, Area, Deck, Phase, Purpose, State, Step, destinations, prompt, targets
from companion.rules.catalogue import FREE_CHOICE_TOTAL
from companion.rules.prompts import invited_to_reveal
from companion.rules.reach import BEFORE_ATTACK
from companion.rules.state import Awaited
from companion.tips.words import Tip, tips_for

OPENING = (Tip.SIDES, Tip.SECRET, Tip.GOALS, Tip.NEUTRALS, Tip.TURN)
"""Before the first throw."""
_OF_AREAS = {area: Tip[area.name] for area in Area}
_OF_DECKS = {Deck.WHITE: (Tip.WHITE,), Deck.BLACK: (Tip.BLACK,), Deck.HERMIT: (Tip.HERMIT, Tip.HERMIT_CARD)}
_FEWEST_CARDS_THAT_WIN = 3
"""David's."""


def tips_due(state: State) -> list[Tip]:
    """The most pressing first, whether or not they have been given."""
    if state.over:
        due = [*_of_consequences(state), Tip.END]
    else:
        # A table that throws before the opening is done hears the rest of it between turns.
        opening = OPENING if _is_between_turns(state) else ()
        due = [*_of_consequences(state), *opening, *_of_the_step(state), *_ahead_of_time(state)]
    in_this_game = tips_for(state.setup)
    return [tip for tip in dict.fromkeys(due) if tip in in_this_game]


def _is_between_turns(state: State) -> bool:
    """A throw can end a turn and move the next player at once, so the start of a turn may never be seen."""
    return state.phase in (Phase.HERMIT_ROUND, Phase.START) or prompt(state).step is Step.END_TURN


def _of_consequences(state: State) -> Iterator[Tip]:
    """For what has just come about, and cannot be foreseen."""
    players = state.players
    if state.dead or any(player.worst_damage >= LOWEST_HP for player in players):
        yield from (Tip.EIGHT, Tip.DEATH)
    if state.dead:
        yield Tip.END
    if invited_to_reveal(state) is not None or any(player.alive and not player.hidden for player in players):
        yield Tip.REVEAL
    if any(player.equipment for player in players):
        yield Tip.EQUIPMENT


def _of_the_step(state: State) -> Iterator[Tip]:
    area, pending = state.current.area, state.pending
    if state.phase is Phase.HERMIT_ROUND:
        yield from _OF_DECKS[Deck.HERMIT]
    if state.phase in (Phase.START, Phase.MOVE):
        by_compass = state.compass_totals and FREE_CHOICE_TOTAL not in state.compass_totals
        yield Tip.SEVEN if destinations(state) and not by_compass else Tip.MOVE
    if state.phase is Phase.AREA and area:
        yield _OF_AREAS[area]
        for deck in area.decks:
            yield from _OF_DECKS[deck]
    aiming = isinstance(pending, Awaited) and pending.purpose is Purpose.ATTACK
    if aiming or (state.phase in BEFORE_ATTACK and targets(state, state.turn)):
        yield from (Tip.RANGE, Tip.ATTACK, Tip.MISS)


def _ahead_of_time(state: State) -> Iterator[Tip]:
    """Rules that can apply at any moment are given between turns, when nothing else is being explained."""
    if not _is_between_turns(state):
        return
    if state.turn_number >= len(state.players):
        yield Tip.REVEAL
    if any(p.worst_damage >= LOWEST_HP or len(p.equipment) >= _FEWEST_CARDS_THAT_WIN for p in state.players):
        yield Tip.END
