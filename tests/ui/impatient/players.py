"""The people at the cardboard game. They run ahead, leave misses unsaid, and toy with the dice."""

from itertools import takewhile
from typing import NamedTuple

from companion import rules
from companion.rules import Attack, DeclareDeath, Draw, EndTurn, Go, Hermit, Reveal, Roll, SetEquipment
from companion.rules.pace import forced_act
from tests.ui.player import changes_something

MOST_AHEAD = 3
TOYING, MISS_UNTAPPED, END_FORGOTTEN, THROWN_EARLY = 0.04, 0.5, 0.6, 0.3
CARD_LAID, LAID_TWICE, SECRET_LAID = 0.85, 0.15, 0.2


class Deed(NamedTuple):
    act: rules.Act
    forced: bool


class Thrown(NamedTuple):
    before: int
    """The place of the deed that it is, or that follows it."""
    roll: Roll
    meant: tuple | None = None
    """The turn and the roll that it was thrown for. None for a toy, or a miss that nobody enters."""
    talk_s: float = 0
    """For which the table then does nothing. Nobody is behind when such a pause begins."""


class Laid(NamedTuple):
    before: int
    card: rules.Card | None
    """None is a Hermit or a character card."""


def _as_thrown(act, state):
    """This table throws for every move, and only the dice that a roll needs."""
    wanted = rules.awaited(state)
    if isinstance(act, Go) and wanted:
        total = act.area.totals[0]
        return Roll(total - min(total - 1, 4), min(total - 1, 4))
    if isinstance(act, Roll):
        return Roll(act.d6 if wanted.dice.has_d6 else None, act.d4 if wanted.dice.has_d4 else None)
    return act


def _is_news(act, state):
    """A record repeats deaths and reveals that the app has seen to."""
    known = isinstance(act, Reveal | DeclareDeath) and not state.players[act.seat].hidden
    return changes_something(act, state) and (not known or act in rules.choices(state))


def _is_idle_miss(acts, states, at):
    """An attack that changes nothing, at the end of a turn."""
    if not isinstance(acts[at], Attack) or [type(act) for act in acts[at + 1 : at + 3]] != [Roll, EndTurn]:
        return False
    return states[at].players == states[at + 2].players and rules.allows(states[at], EndTurn())


class Players:
    def __init__(self, game, rng, tally):
        self._rng, self._tally = rng, tally
        self.head_start = list(takewhile(lambda act: isinstance(act, SetEquipment), game.acts))
        self.deeds, self._coming = [], []
        """What they do and say; and what is still to go into the tray."""
        self.in_the_tray = None
        """The card that was laid last."""
        self._thrown = []
        acts, states, at = game.acts, game.states, 0
        while at < len(acts):
            if _is_idle_miss(acts, states, at) and rng.random() < MISS_UNTAPPED:
                self._coming.append(Thrown(len(self.deeds), _as_thrown(acts[at + 1], states[at + 1])))
                tally["misses untapped"] += 1
                at += 2
            if _is_news(acts[at], states[at]):
                self._add(_as_thrown(acts[at], states[at]), states[at])
            at += 1

    def _add(self, act, state):
        rng, place, forced = self._rng, len(self.deeds), act == forced_act(state)
        # The app plays a forced act at once, so no time passes before it.
        if not state.over and place >= len(self.head_start) and rng.random() < TOYING and not forced:
            d6, d4 = rng.randint(1, 6), rng.randint(1, 4)
            toy = rng.choice([Roll(d6, d4), Roll(d6, d4), Roll(d6, None), Roll(None, d4)])
            self._coming.append(Thrown(place, toy, talk_s=rng.choice([0, 20, 40, 100])))
            self._tally["toyed"] += 1
        if isinstance(act, Roll):
            self._coming.append(Thrown(place, act, (state.turn_number, rules.awaited(state))))
        elif isinstance(act, Draw) and rng.random() < CARD_LAID:
            self._coming += [Laid(place, act.card)] * (2 if rng.random() < LAID_TWICE else 1)
        elif isinstance(act, Hermit | Reveal) and not state.over and rng.random() < SECRET_LAID:
            self._coming.append(Laid(place, None))
        self.deeds.append(Deed(act, forced))

    @property
    def done(self):
        """The deeds so far. Nobody knows the rest."""
        return self.deeds[: self._coming[0].before] if self._coming else self.deeds

    def go_on(self, entered, watch):
        """Puts the next thing into the tray, if they do not wait for the screen just now."""
        if not self._coming:
            return False
        coming, ahead = self._coming[0], sum(each.before >= entered for each in self._thrown if each.meant)
        if coming.before > entered:
            hurry = END_FORGOTTEN if self.deeds[entered].act == EndTurn() else THROWN_EARLY
            if ahead >= MOST_AHEAD or getattr(coming, "talk_s", 0) or self._rng.random() > hurry:
                return False
        elif watch.is_being_mended:
            return False
        del self._coming[0]
        if isinstance(coming, Laid):
            self.in_the_tray = coming
            watch.lay(coming.card, self._rng.uniform(2, 4))
        else:
            self._thrown.append(coming)
            self._tally["three ahead"] += ahead == MOST_AHEAD - 1
            watch.throw(coming, self._rng.uniform(3, 6))
        return True
