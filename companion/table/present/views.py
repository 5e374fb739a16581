"""What the play screen shows of each seat and area. Equal views look the same, so need no redrawing."""

from collections.abc import Collection
from dataclasses import dataclass

from companion.rules import (
    Area,
    Card,
    Character,
    Colour,
    Seat,
    Status,
    attack_range,
    winners,
)
from companion.table.ask import Ask, Button
from companion.table.match import GameSoFar
from companion.table.present.seat_facts import arms_in_brief
from companion.table.seating import colours, names


@dataclass(frozen=True)
class SeatView:
    seat: Seat
    name: str
    colour: Colour
    damage: int
    was: int | None
    """The damage before the game's last change, if that was to this seat."""
    equipment: tuple[Card, ...]
    arms: str
    """What the equipment adds up to."""
    statuses: frozenset[Status]
    character: Character | None
    thresholds: tuple[int, ...]
    alive: bool
    left: bool
    playing: bool
    lit: Button | None
    """What a tap on it does, if that answers what is asked."""
    marked: bool
    """Whether it is the chosen target, or the one that the question is about."""
    won: bool


@dataclass(frozen=True)
class AreaView:
    area: Area
    pawns: tuple[Colour, ...]
    mover: bool
    """Whether the current player stands here, and is not about to leave."""
    in_range: bool
    lit: bool


def seat_views(match: GameSoFar, ask: Ask | None = None) -> list[SeatView]:
    state, setup = match.state, match.setup
    changes = match.moments[-1].last_changes if match.moments else ()
    was = {change.seat: change.before for change in reversed(changes)}
    thresholds = tuple(setup.hp_thresholds)
    won = winners(state) or ()
    return [
        SeatView(
            seat=seat,
            name=name,
            colour=colour,
            damage=player.damage,
            was=was[seat] if was.get(seat, player.damage) != player.damage else None,
            equipment=player.equipment,
            arms=arms_in_brief(state, seat),
            statuses=player.statuses,
            character=player.character,
            thresholds=thresholds,
            alive=player.alive,
            left=player.left,
            playing=seat == state.turn and not state.over,
            lit=ask.seats.get(seat) if ask else None,
            marked=ask is not None and seat in ask.marked,
            won=seat in won,
        )
        for seat, (name, colour, player) in enumerate(
            zip(names(setup), colours(setup), state.players, strict=True)
        )
    ]


def area_views(match: GameSoFar, lit: Collection[Area]) -> tuple[AreaView, ...]:
    """In the order of the board's slots."""
    state, pawns = match.state, colours(match.setup)
    moving = bool(lit)
    reach = () if moving or state.over else attack_range(state, state.turn)
    return tuple(
        AreaView(
            area=area,
            pawns=tuple(pawns[seat] for seat in state.living if state.players[seat].area is area),
            mover=state.current.area is area and not (moving or state.over),
            in_range=area in reach,
            lit=area in lit,
        )
        for area in match.setup.board
    )
