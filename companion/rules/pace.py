"""When the game can go on without asking. All of it goes by public facts, so it hints at no role."""

from collections.abc import Iterable

from companion.rules.acts import Act, Attack, EndTurn, Go, Roll, UseAbility, UseCompass
from companion.rules.cards import handovers
from companion.rules.catalogue import Card, Character
from companion.rules.engine import allows, apply, is_part_of_a_turn
from companion.rules.legal import choices, destinations
from companion.rules.prompts import Step, prompt, reminders
from companion.rules.reach import must_attack, targets
from companion.rules.reveal import may_have_died
from companion.rules.setup import Seat
from companion.rules.state import Handover, Phase, State


def forced_act(state: State) -> Act | None:
    """An act that cannot be declined and can be done in only one way, so that nobody need be asked."""
    answers: tuple[Act, ...] = ()
    if isinstance(state.pending, Handover):
        answers = handovers(state, state.pending)
    elif state.pending:
        answers = tuple(map(Go, destinations(state)))
    elif state.phase is Phase.START and state.current.character is Character.CATHERINE:  # ruling 61
        answers = (UseAbility(state.turn),) if state.current.damage else ()
    elif must_attack(state) and prompt(state).step is Step.ATTACK:
        # Declaring the attack would close the moment for a reveal or a death.
        too_soon = reminders(state) or may_have_died(state)
        answers = () if too_soon else tuple(map(Attack, targets(state, state.turn)))
    return answers[0] if len(answers) == 1 and allows(state, answers[0]) else None


def with_forced_acts(state: State, acts: Iterable[Act]) -> tuple[list[Act], State]:
    """These acts with the forced ones that belong among them, and the state that they lead to."""
    played: list[Act] = []

    def add(act: Act) -> None:
        nonlocal state
        played.append(act)
        state = apply(state, act).state

    for act in acts:
        # A game can be resumed or undone to just before Catherine's heal, which moving would forfeit.
        moving = isinstance(act, Roll | Go | UseCompass) and state.phase is Phase.START
        if moving and (heal := forced_act(state)):
            add(heal)
        add(act)
    while forced := forced_act(state):
        add(forced)
    return played, state


def nothing_left(state: State) -> bool:
    """Whether ending the turn gives nothing up, and the next one can begin only with its move."""
    if prompt(state).step is not Step.END_TURN or reminders(state):
        return False
    if [act for act in choices(state) if is_part_of_a_turn(state, act)] != [EndTurn()]:
        return False
    following = with_forced_acts(state, [EndTurn()])[1]
    if following.current.hidden and Card.MYSTIC_COMPASS not in following.current.equipment:
        return prompt(following).step is Step.MOVE  # the usual case, which spares listing the choices
    openings = (act for act in choices(following) if isinstance(act, UseAbility | UseCompass))
    return prompt(following).step is Step.MOVE and not any(_opens_a_turn(following, act) for act in openings)


def _opens_a_turn(state: State, act: UseAbility | UseCompass) -> bool:
    """Catherine's heal is no choice."""
    forced = isinstance(act, UseAbility) and state.current.character is Character.CATHERINE
    return is_part_of_a_turn(state, act) and not forced


def coming_movers(state: State, count: int) -> list[Seat]:
    """Who moves in the next turns, if nobody dies meanwhile."""
    movers = [state.turn] * (state.extra_turns if state.current.alive else 0)
    seat = state.turn
    while len(movers) < count:
        seat = state.next_living(seat)
        movers.append(seat)
    return movers[:count]
