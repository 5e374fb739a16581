"""How one telling of a game ends differently from another, in plain words."""

from collections.abc import Sequence

from companion.rules.acts import SetStatus, SetTurn, Status
from companion.rules.catalogue import Faction
from companion.rules.draft import fate
from companion.rules.events import Died
from companion.rules.setup import Seat
from companion.rules.state import State
from companion.rules.text import N_, Message, Who, say
from companion.rules.victory import winners, winning_factions
from companion.rules.wording import describe, equipment_list, narrate

_Winner = Faction | Seat
"""A side, or a Neutral."""

_SIDES = {Faction.HUNTER: N_("the Hunters"), Faction.SHADOW: N_("the Shadows")}
_SIDES_CAPITALISED = {Faction.HUNTER: N_("The Hunters"), Faction.SHADOW: N_("The Shadows")}

# Each for one player, and then for a side or for several.
_WIN = N_("{winners} wins"), N_("{winners} win")
_WIN_TOO = N_("{winners} wins too"), N_("{winners} win too")
_WIN_INSTEAD = N_("{winners} wins instead of {losers}"), N_("{winners} win instead of {losers}")
_DO_NOT_WIN = N_("{winners} does not win"), N_("{winners} do not win")


def differences(old: State, new: State) -> tuple[Message, ...]:
    """Who wins, then deaths, then damage, then the rest. No seat has more than one line."""
    fates, damage, rest = [], [], []
    for seat, (was, now) in enumerate(zip(old.players, new.players, strict=True)):
        if (was.alive, was.left) != (now.alive, now.left):
            fates.append(_fate(new, seat))
        elif now.alive and was.damage != now.damage:
            damage.append(_damage(old, new, seat))
        elif now.alive:
            rest.append(_lesser_change(old, new, seat))
    turn = describe(SetTurn(new.turn)) if old.turn != new.turn and not new.over else None
    return tuple(line for line in (_result(old, new), *fates, *damage, *rest, turn) if line)


def _result(old: State, new: State) -> Message | None:
    if not new.over:
        return say(N_("The game goes on")) if old.over else None
    before, after = _winners(old), _winners(new)
    gained = [winner for winner in after if winner not in before]
    lost = [winner for winner in before if winner not in after]
    if gained and lost:
        return _about(gained, _WIN_INSTEAD, losers=_listed(lost, opening=False))
    if gained:
        return _about(gained, _WIN_TOO if before else _WIN)
    if lost:
        return _about(lost, _DO_NOT_WIN)
    return None if old.over else say(N_("The game is over"))


def _winners(state: State) -> list[_Winner]:
    if not state.over:
        return []
    cards = {seat: state.players[seat].character for seat in winners(state) or ()}
    neutrals = (seat for seat, card in cards.items() if card and card.faction is Faction.NEUTRAL)
    return [*winning_factions(state), *neutrals]


def _about(some: Sequence[_Winner], templates: tuple[str, str], **values: object) -> Message:
    one_player = len(some) == 1 and not isinstance(some[0], Faction)
    singular, plural = templates
    return say(singular if one_player else plural, winners=_listed(some, opening=True), **values)


def _listed(some: Sequence[_Winner], *, opening: bool) -> object:
    """`opening` says that the list starts a sentence."""

    def name(place: int, winner: _Winner) -> object:
        if not isinstance(winner, Faction):
            return Who(winner)
        return say((_SIDES_CAPITALISED if opening and place == 0 else _SIDES)[winner])

    *others, last = (name(place, winner) for place, winner in enumerate(some))
    return say(N_("{others} and {last}"), others=tuple(others), last=last) if others else last


def _fate(state: State, seat: Seat) -> Message:
    player = state.players[seat]
    if not player.death or not player.character:
        return fate(state, seat)
    killer = None if player.death.source == seat else player.death.source
    return narrate(Died(seat, player.character, killer, player.death.cause))


def _damage(old: State, new: State, seat: Seat) -> Message:
    was, now = old.players[seat], new.players[seat]
    template = N_("{player} has {after} damage instead of {before}")
    line = say(template, player=Who(seat), before=was.damage, after=now.damage)
    if set(was.equipment) == set(now.equipment):
        return line
    return say(N_("{damage}, and holds {cards}"), damage=line, cards=equipment_list(now.equipment))


def _lesser_change(old: State, new: State, seat: Seat) -> Message | None:
    was, now = old.players[seat], new.players[seat]
    if set(was.equipment) != set(now.equipment):
        return say(N_("{player} holds {cards}"), player=Who(seat), cards=equipment_list(now.equipment))
    if new.over:
        return None
    if was.area != now.area and now.area:
        return say(N_("{player} is at the {area}"), player=Who(seat), area=now.area)
    changed = (status for status in Status if status in was.statuses ^ now.statuses)
    return next((describe(SetStatus(seat, status, status in now.statuses)) for status in changed), None)
