"""What the board's lights show. docs/table.md has the same in words."""

from collections.abc import Sequence
from dataclasses import replace

from companion.devices.lighting import DARK, SLOTS, Cue, Lighting, Look, Rhythm
from companion.rules import (
    Colour,
    DamageChanged,
    Died,
    Event,
    State,
    attack_range,
    destinations,
    winners,
)
from companion.table.seating import colours

# Not the screen's colours: an LED's light is linear, and its green is strong.
PLAYER_LOOKS = {
    Colour.RED: Look((255, 0, 0)),
    Colour.ORANGE: Look((255, 64, 0)),
    Colour.YELLOW: Look((255, 176, 0)),
    Colour.GREEN: Look((0, 255, 0)),
    Colour.BLUE: Look((0, 24, 255)),
    Colour.PURPLE: Look((144, 0, 255)),
    Colour.BLACK: Look((255, 255, 255), dotted=True),
    Colour.WHITE: Look((255, 255, 255)),
}
HIT = Look((255, 0, 0), Rhythm.FLASH)
HIT_S, DEATH_S = 1.5, 2.5
DIM_DIVISOR = 7


def lighting_for(state: State | None) -> Lighting:
    if state is None:
        return DARK
    looks = [PLAYER_LOOKS[colour] for colour in colours(state.setup)]
    if (won := winners(state)) is not None:
        return _celebration([looks[seat] for seat in won])
    mine, board = looks[state.turn], state.setup.board
    if open_areas := destinations(state):
        return tuple(_breathing(mine) if area in open_areas else Look() for area in board)
    if state.current.area is None:  # not on the board yet, but the table still sees whose turn it is
        return (_dim(mine),) * SLOTS
    lit = dict.fromkeys(attack_range(state, state.turn), _dim(mine)) | {state.current.area: mine}
    return tuple(lit.get(area, Look()) for area in board)


def cue_for(state: State, events: Sequence[Event]) -> Cue | None:
    """For the events that led to `state`."""
    if any(isinstance(event, Died) for event in events):
        return Cue((HIT,) * SLOTS, DEATH_S)
    hurt = {
        state.players[event.seat].area
        for event in events
        if isinstance(event, DamageChanged) and event.after > event.before
    }
    if hurt.isdisjoint(state.setup.board):
        return None
    behind = zip(state.setup.board, lighting_for(state), strict=True)
    return Cue(tuple(HIT if area in hurt else look for area, look in behind), HIT_S)


def _celebration(looks: Sequence[Look]) -> Lighting:
    return tuple(_breathing(looks[slot % len(looks)]) for slot in range(SLOTS)) if looks else DARK


def _breathing(look: Look) -> Look:
    return replace(look, rhythm=Rhythm.BREATHE)


def _dim(look: Look) -> Look:
    red, green, blue = (channel // DIM_DIVISOR for channel in look.colour)
    return replace(look, colour=(red, green, blue))
