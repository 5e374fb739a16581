"""Which rules a table must know to do an act. This goes by the act, where the tips look ahead."""

from companion import rules
from companion.rules import Area, Deck, Faction, Purpose
from companion.tips.words import Tip

_DECKS = {Deck.WHITE: Tip.WHITE, Deck.BLACK: Tip.BLACK}
_AREAS = {
    Area.CABIN: Tip.CABIN,
    Area.GATE: Tip.GATE,
    Area.CHURCH: Tip.CHURCH,
    Area.CEMETERY: Tip.CEMETERY,
    Area.WOODS: Tip.WOODS,
    Area.ALTAR: Tip.ALTAR,
}


def needed_for(state, act):
    if state.over:
        return {Tip.END}
    needed = {Tip.SIDES, Tip.SECRET, Tip.GOALS, Tip.TURN} | _of_the_act(state, act)
    if state.setup.role_counts[Faction.NEUTRAL]:
        needed.add(Tip.NEUTRALS)
    if state.phase is rules.Phase.AREA and state.current.area:  # declining it is a choice too
        needed.add(_AREAS[state.current.area])
    if any(player.equipment for player in state.players):
        needed.add(Tip.EQUIPMENT)
    if any(player.damage >= 8 for player in state.players):
        needed.add(Tip.EIGHT)
    return needed


def _of_the_act(state, act):
    match act:
        case rules.Roll() if (roll := rules.awaited(state)) and roll.purpose is Purpose.MOVE:
            return {Tip.MOVE}
        case rules.Go() if rules.destinations(state) and not state.compass_totals:
            return {Tip.SEVEN}
        case rules.Draw(card):
            return {_DECKS[card.deck]}
        case rules.Hermit():
            return {Tip.HERMIT, Tip.HERMIT_CARD}
        case rules.Attack():
            return {Tip.RANGE, Tip.ATTACK, Tip.MISS}
        case rules.DeclareDeath():
            return {Tip.DEATH}
        case rules.Take() if state.spoils:
            return {Tip.DEATH}
        case rules.UseAbility():
            return {Tip.REVEAL}
        case rules.Reveal() if state.drawn or state.turn_number > len(state.players):
            return {Tip.REVEAL}  # nobody can foresee a reveal on a whim in the first round
    return set()
