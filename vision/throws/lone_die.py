"""Tells whether a lone die may be half of a throw, whose other die was not found or seemed not to tumble."""

from collections.abc import Sequence

from vision.dice import Kind
from vision.throws import company
from vision.throws.leftovers import has_landed_beside
from vision.throws.movement import LAST_MOVEMENT_S, Movement
from vision.throws.steadying import View
from vision.throws.survey import Survey
from vision.throws.things import Thing, kinds_of
from vision.throws.thrown import UNMOVED, lies_as_before


def lacks_a_die(things: Sequence[Thing], survey: Survey) -> bool:
    """Whether a die that has been seen before is neither among these nor lying in the tray."""
    return bool(kinds_of(survey.old) - kinds_of([*things, *survey.lying]))


def may_lack_a_die(things: Sequence[Thing], survey: Survey) -> bool:
    """The other die may be too faint ever to have been seen, and what cannot be read may be grain."""
    read = [thing for thing in survey.lying if thing.is_read]
    return kinds_of([*things, *read]) != set(Kind)


def may_be_half_a_throw(
    lone: Thing, view: View, survey: Survey, movement: Movement, *, was_blurred: bool
) -> bool:
    """It is doubted more readily when the other die is not seen to lie still."""
    if _came_with_another(lone, survey) or not _explains_the_tumbling(lone, movement, survey.die_size):
        return True
    return may_lack_a_die([lone], survey) and (
        was_blurred or _has_more_landed(lone, view, survey, movement) or _may_hide(lone, survey, movement)
    )


def _came_with_another(lone: Thing, survey: Survey) -> bool:
    """Whether another die turned up in a new place during its tumble, and nothing showed how it got there."""
    return any(
        other.is_read and not other.tumbled and other.found_at > lone.landed_at - LAST_MOVEMENT_S
        for other in survey.in_sight
        if other is not lone and not lies_as_before(other, survey.old, UNMOVED)
    )


def _explains_the_tumbling(lone: Thing, movement: Movement, die_size: float) -> bool:
    """Whether all of it can have been this die's, and its last step was no hand's."""
    if movement.was_left_by_a_hand(lone.box, lone.landed_at, die_size):
        return False
    return not company.had_company(movement.tumbles(die_size), lone.box, die_size)


def _has_more_landed(lone: Thing, view: View, survey: Survey, movement: Movement) -> bool:
    """Even if it has gone from sight again."""
    others = [thing for thing in (*survey.new, *survey.dismissed) if thing is not lone and thing.tumbled]
    return (
        any(thing.landed_at > lone.landed_at - LAST_MOVEMENT_S for thing in others)
        or company.tumbled_elsewhere(movement.tumbles(survey.die_size), lone.box, lone.landed_at)
        or has_landed_beside(view, movement, lone.box, survey.die_size)
        or survey.has_an_unknown_colour()
    )


def _may_hide(lone: Thing, survey: Survey, movement: Movement) -> bool:
    """Whether the search for the other die proves little: a hand is in the way, or that die is faint."""
    unread = [thing for thing in survey.old if not thing.is_read]
    return lacks_a_die([lone], survey) and (
        movement.hand_over_at(survey.whole) > lone.landed_at or bool(kinds_of(unread) - kinds_of([lone]))
    )
