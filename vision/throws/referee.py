"""Decides when a throw is over: what to wait for, what to look at again, and when to settle for unsure."""

import math
from collections.abc import Sequence
from dataclasses import replace

from vision.dice import Kind, Problem, Throw
from vision.throws.hindrances import Hindrances
from vision.throws.lone_die import lacks_a_die, may_be_half_a_throw, may_lack_a_die
from vision.throws.movement import Movement
from vision.throws.reputation import Reputations
from vision.throws.steadying import View
from vision.throws.survey import Survey
from vision.throws.things import Thing, kinds_of
from vision.throws.thrown import may_be_two_throws, may_not_have_tumbled, thrown
from vision.throws.verdict import verdict

QUIET_S = 0.19
"""A throw is over when nothing has rolled for this long. A die can balance on an edge for a moment."""
STRAGGLER_S = 0.5
"""While a hand moves, or the other die is out of the tray, a lone die waits this long for it."""
DOUBT_S = 0.4
"""A die that leans may yet fall, and one that did not tumble may be in a hand that moves on."""
LOOK_AGAIN_S = 0.12
"""Between two looks at what could not be read, so that there are new frames to average."""
MOST_LOOKS = 3
"""By then all the frames that are kept have been averaged."""
THOROUGH_LOOK = 2
"""Which of those looks searches the whole tray at every size. That is too slow to do each time."""
PATIENCE_S = 0.8
"""The longest wait for what cannot be read in a sharp picture."""
FOCUS_PATIENCE_S = 2.5
"""A lens that hunts is sharp again within this time."""


def _is_final(throw: Throw | None) -> bool:
    """Whether another look could change nothing."""
    if throw is None:
        return False
    return throw.sure or (throw.problem is Problem.EXTRA and all(die.sure for die in throw.dice))


class Referee:
    def __init__(self, survey: Survey, movement: Movement, hindrances: Hindrances) -> None:
        self._survey, self._movement, self._hindrances = survey, movement, hindrances
        self._blurred_at = self._accounted_at = self._looked_at = -math.inf
        self._looks = 0
        self._reputations = Reputations()

    def decide(self, view: View, still_since: float) -> Throw | None:
        if not self._is_being_picked_up() and self._is_unsettled(view, still_since):
            return None
        if self._accounted_at < self._unsettled_at:
            self._accounted_at, self._looks = view.t, 0
            self._survey.account_for_tumbles(still_since)
        if not self._survey.new:
            return None
        things, throw = self._judge(view)
        unread = [thing for thing in things if thing.in_sight and not thing.is_read]
        if unread and not _is_final(throw) and view.t - self._looked_at >= LOOK_AGAIN_S:
            self._looked_at, self._looks = view.t, self._looks + 1
            self._survey.look_again(unread, still_since, everywhere=self._looks == THOROUGH_LOOK)
            things, throw = self._judge(view)
        if things:
            rested_s = view.t - max(self._unsettled_at, *(thing.landed_at for thing in things))
            if rested_s < self._patience_s(view, things, throw):
                return None
        if throw and may_lack_a_die(things, self._survey):
            self._survey.look_again(things, still_since, everywhere=True)
            things, throw = self._judge(view)
        if throw and throw.sure and len(things) == 1 and self._may_be_half_a_throw(view, things[0]):
            throw = replace(throw, problem=Problem.HIDDEN)
        self._close(view, things, throw)
        return throw and self._reputations.weigh(throw, things)

    @property
    def _unsettled_at(self) -> float:
        return max(self._movement.rolled_at, self._blurred_at)

    def _is_unsettled(self, view: View, still_since: float) -> bool:
        """Whether a die rolls, or the lens hunts."""
        rolled_s = view.t - self._movement.rolled_at
        if self._movement.rolled_at > still_since or rolled_s < QUIET_S:
            return True
        undecided = self._survey.new or self._accounted_at < self._unsettled_at
        both_read = kinds_of(thing for thing in self._survey.new if thing.is_read) == set(Kind)
        may_wait = undecided and not both_read and rolled_s < FOCUS_PATIENCE_S
        blurred = any(thing.blurred for thing in self._survey.new)
        if may_wait and self._hindrances.is_refocusing(view, rolled_s, dice_blurred=blurred):
            self._blurred_at = view.t
            self._survey.distrust_readings()
        return view.t - self._blurred_at < LOOK_AGAIN_S

    def _is_being_picked_up(self) -> bool:
        return any(thing.is_die and thing.tumbled and thing.covered for thing in self._survey.new)

    def _judge(self, view: View) -> tuple[list[Thing], Throw | None]:
        survey = self._survey
        survey.drop_print()
        things = thrown(survey.new, survey.old, survey.geometry)
        throw = verdict(view.t, things, survey.lying, survey.geometry, max(view.frame.size()))
        if throw and throw.sure and (may_not_have_tumbled(things, survey.old) or may_be_two_throws(things)):
            throw = replace(throw, problem=Problem.HIDDEN)
        return things, throw

    def _patience_s(self, view: View, things: Sequence[Thing], throw: Throw | None) -> float:
        if self._is_being_picked_up():
            return 0
        if throw and _is_final(throw):
            hand_moves = view.t - self._movement.stirred_at < QUIET_S
            has_waited_for_the_lens = self._blurred_at > self._movement.rolled_at + STRAGGLER_S
            other_may_come = hand_moves or (lacks_a_die(things, self._survey) and not has_waited_for_the_lens)
            return STRAGGLER_S if len(throw.dice) == 1 and other_may_come else QUIET_S
        if all(thing.is_read for thing in things):
            return DOUBT_S
        if any(thing.blurred and thing.is_die for thing in things) and not self._hindrances.named:
            return FOCUS_PATIENCE_S
        return 0 if self._looks >= MOST_LOOKS and any(thing.tumbled for thing in things) else PATIENCE_S

    def _may_be_half_a_throw(self, view: View, lone: Thing) -> bool:
        was_blurred = self._blurred_at > lone.landed_at - STRAGGLER_S
        return may_be_half_a_throw(lone, view, self._survey, self._movement, was_blurred=was_blurred)

    def _close(self, view: View, things: Sequence[Thing], throw: Throw | None) -> None:
        if throw:
            self._survey.geometry.learn([thing.die for thing in things if thing.die and thing.is_die])
            self._movement.forget_stirs()
            for thing in self._survey.old:
                thing.unreported = False
        if throw and throw.sure:
            self._hindrances.reading_works(view)
        for thing in things:
            thing.unreported = throw is None
        self._survey.close()
