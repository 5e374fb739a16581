"""The one-minute check: ten throws, each judged by the table, and what they say of this device."""

import logging
from dataclasses import replace
from enum import Enum
from pathlib import Path
from statistics import median
from typing import NamedTuple

from companion import i18n
from companion.appliance.heat_and_power import check_heat, check_power
from companion.devices.processor import Processor, read_processor
from companion.i18n import N_, _
from companion.storage import files
from companion.storage.names import CHECK
from companion.table.present.findings import Condition, Finding
from vision.dice import Die, Kind, Throw

THROWS = 10
MOST_UNSURE = 1
"""Of those. With more, the questions get in the way of a game."""
SLOW_S = 1.0
"""By then someone has read the dice aloud."""

log = logging.getLogger(__name__)


class Measure(Enum):
    DICE = N_("Dice")
    DELAY = N_("Delay")
    HEAT = N_("Heat")
    POWER = N_("Power")


class Trial(NamedTuple):
    throw: Throw | None
    """None if the camera missed it."""
    right: bool


class MinuteCheck:
    """It teaches the reader nothing, so that it measures what a game would meet."""

    def __init__(self, folder: Path) -> None:
        self.trials: list[Trial] = []
        self.waiting: Throw | None = None
        """What was read, until the table has judged it."""
        self.saved = False
        self._folder = folder
        self._processor: Processor | None = None

    @property
    def over(self) -> bool:
        return len(self.trials) == THROWS

    def land(self, throw: Throw) -> None:
        """A die that comes alone joins the other one that waits."""
        if self.waiting and len(throw.dice) < len(Kind):
            throw = replace(throw, d6=throw.d6 or self.waiting.d6, d4=throw.d4 or self.waiting.d4)
        self.waiting = throw

    def judge(self, *, right: bool) -> None:
        """With nothing waiting, it is a throw that the camera missed."""
        self.trials.append(Trial(self.waiting, right))
        self.waiting = None
        if self.over:
            self._processor = read_processor()
            self._save()

    def take_back(self) -> None:
        self.waiting = self.trials.pop().throw

    def findings(self) -> dict[Measure, Finding]:
        found = {Measure.DICE: self._check_dice(), Measure.DELAY: self._check_delay()}
        if processor := self._processor:
            return found | {Measure.HEAT: check_heat(processor), Measure.POWER: check_power(processor)}
        unknown = Finding(Condition.ABSENT, _("Only a Raspberry Pi can tell"))
        return found | {Measure.HEAT: unknown, Measure.POWER: unknown}

    def _check_dice(self) -> Finding:
        read = [(throw, right) for throw, right in self.trials if throw]
        unsure, missed = sum(not throw.sure for throw, _right in read), THROWS - len(read)
        summary = _("{right} of {count} read right; {unsure} unsure, {missed} missed").format(
            right=sum(right for _throw, right in read), count=THROWS, unsure=unsure, missed=missed
        )
        if missed:
            advice = _("Open Set up the camera. Its outline must hold the whole tray.")
        elif any(throw.sure and not right for throw, right in read):
            advice = _("It was sure, and wrong. Use Teach my dice before you play.")
        elif unsure > MOST_UNSURE:
            advice = _("It would ask often. Light the tray, focus, and use Teach my dice.")
        else:
            return Finding(Condition.OK, summary)
        return Finding(Condition.FAULT, summary, advice)

    def _check_delay(self) -> Finding:
        delays_s = [throw.delay_s for throw, _right in self.trials if throw]
        if not delays_s:
            return Finding(Condition.ABSENT, _("No throw was seen"))
        summary = _("Usually {usual:.1f} s after the dice stop, and {worst:.1f} s at worst").format(
            usual=median(delays_s), worst=max(delays_s)
        )
        if median(delays_s) <= SLOW_S:
            return Finding(Condition.OK, summary)
        advice = _("Take your hand away as you throw, and light the tray. Heat and low voltage slow it too.")
        return Finding(Condition.FAULT, summary, advice)

    def _save(self) -> None:
        with i18n.written_in("en"):
            lines = [
                f"{measure.value}: {condition.value}: {summary}. {advice}".strip()
                for measure, (condition, summary, advice) in self.findings().items()
            ]
        try:
            files.write_whole(
                self._folder / CHECK, "\n".join([*lines, *map(_line, self.trials), ""]).encode()
            )
        except OSError as error:
            log.warning("The check could not be saved: %s", error)
            self.saved = False
        else:
            self.saved = True


def _reading(die: Die) -> str:
    sureness = "sure" if die.sure else "unsure"
    return f"{die.kind} {die.value} ({sureness}, {die.confidence:.2f}, {die.box.size:.0f} px)"


def _line(trial: Trial) -> str:
    if (throw := trial.throw) is None:
        return "missed"
    facts = (*map(_reading, throw.dice), throw.problem, f"{throw.delay_s:.2f} s")
    return f"{'right' if trial.right else 'wrong'}: {', '.join(filter(None, facts))}"
