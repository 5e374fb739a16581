"""Decides when a throw is over, and which of the dice that rest anew belong to it."""

import math
from dataclasses import replace

from vision.dice import Die, Kind, Problem, Throw
from vision.glimpses.hindrances import is_dark
from vision.glimpses.movement import Movement
from vision.glimpses.steadying import View
from vision.throws import settings
from vision.throws.lookout import Lookout
from vision.throws.rests import Rest, kinds_of
from vision.throws.spotter import Spotter
from vision.throws.tracks import Thrown


class Referee:
    def __init__(self, lookout: Lookout, spotter: Spotter, movement: Movement) -> None:
        self._lookout, self._spotter, self._movement = lookout, spotter, movement
        self._at_rest_at = -math.inf

    def decide(self, view: View, *, is_at_rest: bool) -> Throw | None:
        """The tray is not at rest while something rolls, a hand is in it or the lens hunts."""
        if is_at_rest:
            self._at_rest_at = view.t
        for rest in self._landed:
            if self._lay_there(rest, view):
                self._lookout.lay_down(rest, was_thrown=False)
        if not (landed := self._landed):
            return None
        landed_at = min(rest.since for rest in landed)
        accounted_for = kinds_of([*landed, *(rest for rest in self._lookout.lying if rest.is_legible)])
        may_hide_a_die = self._at_rest_at < landed_at and accounted_for != set(Kind)
        is_overdue = view.t - landed_at > self._patience_s
        is_cut_short = any(rest.is_picked_up for rest in landed)
        if not (is_overdue or is_cut_short) and (may_hide_a_die or self._is_worth_another_look(landed, view)):
            return None
        # One die of two that showed only beside a hand, and has gone with it, is nothing to ask about.
        has_gone = self._misses_a_die(landed) and not any(rest.is_in_sight(view) for rest in landed)
        thrown = {} if has_gone and not is_cut_short else self._thrown_among(landed)
        dice = self._dice_of(thrown, view)
        problem = self._problem(dice, landed, may_hide_a_die=may_hide_a_die)
        for rest in landed:
            self._lookout.lay_down(rest, was_thrown=rest in thrown)
        if not dice:
            return None
        delay_s = view.t - max(rest.since for rest in thrown)
        return Throw(view.t, dice.get(Kind.D6), dice.get(Kind.D4), problem, delay_s)

    @property
    def _landed(self) -> list[Rest]:
        return [rest for rest in self._lookout.rests if rest.has_rested]

    def _lay_there(self, rest: Rest, view: View) -> bool:
        """Whether it was only covered, overlooked or in the dark until now."""
        track, backdrop = self._lookout.track_of(rest), self._movement.backdrop
        if track and track.lies_as(rest) and track.rest.die.value == rest.die.value:
            return True
        return is_dark(backdrop) or (rest.seen_at == view.t and not self._spotter.is_new(rest.box, view))

    # When the throw is over

    @property
    def _patience_s(self) -> float:
        known = [*self._lookout.rests, *(track.rest for track in self._lookout.tracks)]
        has_both = kinds_of(rest for rest in known if rest.is_legible) == set(Kind)
        return settings.PATIENCE_S if has_both else settings.LONE_PATIENCE_S

    def _misses_a_die(self, landed: list[Rest]) -> bool:
        """Whether one that has been in the tray before is nowhere to be seen."""
        return bool(kinds_of(track.rest for track in self._lookout.missing) - kinds_of(landed))

    def _is_worth_another_look(self, landed: list[Rest], view: View) -> bool:
        in_sight = [rest for rest in landed if rest.is_in_sight(view)]  # the others are being picked up
        is_stirring = view.t - self._movement.moved_at < settings.DOUBT_S
        if is_stirring and not all(rest.was_clear for rest in in_sight):
            return True  # a finger may be hiding a pip
        is_rolling = view.t - self._movement.rolled_at < settings.QUIET_S
        is_doubtful = not all(rest.is_beyond_doubt for rest in in_sight)
        may_change = is_rolling or is_doubtful or self._misses_a_die(landed)
        is_young = any(view.t - rest.still_since < settings.DOUBT_S for rest in in_sight)
        return (may_change and is_young) or len(landed) < len(self._lookout.rests)

    # What was thrown

    def _thrown_among(self, landed: list[Rest]) -> dict[Rest, Thrown]:
        plainly = [rest for rest in landed if self._was_thrown(rest, with_the_other=False) is Thrown.YES]
        judged = {
            rest: self._was_thrown(rest, with_the_other=any(other is not rest for other in plainly))
            for rest in landed
        }
        return {rest: thrown for rest, thrown in judged.items() if thrown is not Thrown.NO}

    def _was_thrown(self, rest: Rest, *, with_the_other: bool) -> Thrown:
        near, since = rest.box.grown(settings.NUDGED), rest.since - settings.TUMBLE_S
        tumbled = self._movement.frames_rolled(near, since) >= settings.TUMBLE_FRAMES
        if track := self._lookout.track_of(rest):
            return track.was_thrown_to(rest, tumbled=tumbled, with_the_other=with_the_other)
        if rest.is_legible:
            return Thrown.YES
        # Print, a marker or a coin can pass for a die that cannot be read.
        is_wanted = all(other.die.kind is not rest.die.kind for other in self._lookout.lying)
        return Thrown.PERHAPS if is_wanted and tumbled and rest.was_clear else Thrown.NO

    def _dice_of(self, thrown: dict[Rest, Thrown], view: View) -> dict[Kind, Die]:
        """The clearest of each kind."""
        in_sight, dice = [*self._landed, *self._lookout.lying], []
        for rest, how_surely in thrown.items():
            others = [other.die for other in in_sight if other is not rest]
            die = self._spotter.geometry.levelled(rest.die, others, self._movement.backdrop, view).die()
            sure = die.sure and rest.is_sure and how_surely is Thrown.YES
            dice.append(replace(die, sure=sure, cocked=die.cocked and not rest.is_blurred))
        return {die.kind: die for die in sorted(dice, key=lambda die: die.confidence)}

    def _problem(self, dice: dict[Kind, Die], landed: list[Rest], *, may_hide_a_die: bool) -> Problem | None:
        kinds = [rest.die.kind for rest in landed if rest.is_legible]
        kinds += [rest.die.kind for rest in self._lookout.lying if rest.is_sure]
        if any(kinds.count(kind) > 1 for kind in dice):
            return Problem.EXTRA
        if any(die.cocked for die in dice.values()):
            return Problem.COCKED
        return Problem.HIDDEN if self._misses_a_die(landed) and may_hide_a_die else None
