"""Judges a watcher where it matters: by what a real table's game makes of its reports."""

import math
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.devices.buttons import Buttons, Pins
from companion.devices.lights import Lights
from companion.rules import Roll
from companion.storage.folder import DataFolder
from companion.table.table import Table
from tests.gallery.staging import record_of_lines, store
from tests.table.fakes import FakeCamera

OUTCOMES = ("right", "asked", "wrong", "missed", "invented", "asked for nothing")
EARLIEST_S, LATEST_S, LATEST_LINGERING_S = -1.5, 1.3, 2.6
"""When a throw may be reported, from the time at which its dice rest. A face can be settled before that."""
_ASKING_FOR = {
    (True, True): "",
    (True, False): "reveal {0} franklin; ability {0} {1}",
    (False, True): "reveal {0} george; ability {0} {1}",
}
"""Games that wait for both dice, for the d6 and for the d4."""


class Game:
    def __init__(self, folder):
        self._camera, self._now = FakeCamera(), 0
        self._table = Table(folder, Lights(None), Buttons(None, Pins()), self._camera, lambda: self._now)

    def hear(self, reports, d6, d4):
        """Asks for the dice that have a value, until a roll is made. Gives it, and the reports left over."""
        record = record_of_lines(_ASKING_FOR[bool(d6), bool(d4)])
        store(self._table, record.setup, record.acts)
        for number, (self._now, throw) in enumerate(reports, 1):
            self._camera.report(throw)
            self._table.poll()
            if rolls := [moment.act for moment in self._table.match.moments if isinstance(moment.act, Roll)]:
                return rolls[0], reports[number:]
        return None, []


def judged(reports, labels):
    """Counts the OUTCOMES, and lists each delay and fault. A report is a time and a throw.

    The game asks for just the dice that are thrown. A report of nothing meets a game that wants it.
    """
    tally, delays, faults, stray = Counter(dict.fromkeys(OUTCOMES, 0)), [], [], []
    with TemporaryDirectory() as data, DataFolder(Path(data)) as folder:
        game = Game(folder)
        for label, following in zip(labels, [*labels[1:], {"rest_s": math.inf}], strict=False):
            lingers, wanted = label.get("how") == "linger", Roll(label.get("d6"), label.get("d4"))
            latest_s = min(
                LATEST_LINGERING_S if lingers else LATEST_S, following["rest_s"] - label["rest_s"] - 0.3
            )
            due = [report for report in reports if EARLIEST_S <= report[0] - label["rest_s"] <= latest_s]
            reports = [report for report in reports if report not in due]
            roll, left_over = game.hear(due, wanted.d6, wanted.d4)
            outcome = "right" if roll == wanted else "wrong" if roll else "asked" if due else "missed"
            tally[outcome] += 1
            stray += left_over
            delays += [due[0][0] - label["rest_s"]] if due and not lingers else []
            faults += [f"{outcome}: {label} gave {_in_words(due)}"] if outcome != "right" else []
        for t, throw in (*stray, *reports):
            outcome = "invented" if game.hear([(t, throw)], throw.d6, throw.d4)[0] else "asked for nothing"
            tally[outcome] += 1
            faults.append(f"{outcome}: {_in_words([(t, throw)])}")
    return tally, delays, faults


def _in_words(reports):
    return [
        f"{t:.2f} s: "
        + " ".join(
            [*(f"{die.kind} {die.value}{'' if die.sure else '?'}" for die in throw.dice), throw.problem or ""]
        )
        for t, throw in reports
    ]
