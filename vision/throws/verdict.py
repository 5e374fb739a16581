"""Words the things that were thrown as one throw: its dice, how sure each is, and what is amiss."""

from collections.abc import Sequence
from dataclasses import replace

from vision.dice import Die, Kind, Problem, Throw
from vision.throws.geometry import Geometry
from vision.throws.things import Thing


def _is_accounted_for(thing: Thing) -> bool:
    """A die that went away with no hand over it has rolled on, to somewhere unknown."""
    return thing.is_die and thing.tumbled and (thing.in_sight or thing.covered)


def _problem(thrown: Sequence[Thing], lying: Sequence[Thing], dice: dict[Kind, Die]) -> Problem | None:
    # A second die of a kind is rare, so it must be legible, or grain in the floor would spoil every throw.
    counted = [*thrown, *(thing for thing in lying if thing.tumbled or thing.is_read)]
    kinds = [thing.die.kind for thing in counted if thing.die and thing.is_die and thing.is_legible]
    if any(kinds.count(kind) > 1 for kind in dice):
        return Problem.EXTRA
    if any(die.cocked for die in dice.values()):
        return Problem.COCKED
    return None if len(thrown) == len(dice) and all(map(_is_accounted_for, thrown)) else Problem.HIDDEN


def verdict(
    t: float, thrown: Sequence[Thing], lying: Sequence[Thing], geometry: Geometry, side_px: int
) -> Throw | None:
    """None if nothing thrown is a die. `lying` is whatever else is in sight."""
    things = [thing for thing in (*thrown, *lying) if thing.is_die]
    levelled = geometry.levelled([thing.die for thing in things if thing.die], side_px)
    dice: dict[Kind, Die] = {}
    for thing, die in sorted(zip(things, levelled, strict=True), key=lambda pair: pair[1].confidence):
        if thing in thrown:
            sure = die.sure and _is_accounted_for(thing) and thing.is_clear
            dice[die.kind] = replace(die.die(), sure=sure, cocked=die.die().cocked and not thing.blurred)
    return Throw(t, dice.get(Kind.D6), dice.get(Kind.D4), _problem(thrown, lying, dice)) if dice else None
