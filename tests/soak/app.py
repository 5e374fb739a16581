"""Long runs through the real screens, which must end with no exception and flat memory.

python -m tests.soak.app [TOUCHES [HOURS]]
"""

import gc
import itertools
import resource
import sys
from collections import Counter
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.ui.harness import App  # isort: skip
from companion.rules import Roll
from companion.table.ask import Form
from companion.table.taps import Verb
from tests.gallery.staging import resume
from tests.rules.simulation import random_game
from tests.table.watched_tray import WatchedTray
from tests.ui.monkey import Monkey
from tests.ui.player import answer_doubts, follow_record, perform

MOST_GROWTH_MB = 15
ACT_S = 12
"""Between two acts of the evening."""
STILL_FRAMES = 5
"""Of those 12 seconds, that the camera sees."""


def resident_mb():
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 2**20


def report(what, sizes_mb):
    """The first quarter fills the caches."""
    warm = sizes_mb[len(sizes_mb) // 4]
    print(f"{what}: no exception; memory {warm:.0f} MB after a quarter, {sizes_mb[-1]:.0f} MB at the end")
    assert sizes_mb[-1] - warm < MOST_GROWTH_MB, sizes_mb


def random_touches(app, touches):
    sizes_mb, screens = [], set()
    for seed in range(20):
        monkey = Monkey(app, seed)
        monkey.run(touches // 20)
        screens |= monkey.screens_seen
        sizes_mb.append(resident_mb())
    report(f"{touches} random touches on {len(screens)} screens", sizes_mb)


def throw(app, outcomes, d6, d4):
    """Does what a table would, until the game holds what the dice show."""
    acts, roll = len(app.lines), Roll(d6, d4)
    app.now += 5
    app.camera.throw(d6, d4)
    app.wait()
    is_read = len(app.lines) > acts or app.ask.form is Form.CONFIRMATION  # the last of a game is confirmed
    outcome = "scored unasked" if is_read else "asked about" if app.ask.dice else "missed"
    answer_doubts(app, d6, d4)
    if app.ask.form is Form.CONFIRMATION:
        app.tap(Verb.YES)
        app.wait(10)
    if outcome == "missed":
        perform(app, roll)
    elif app.table.match.acts[acts : acts + 1] != [roll]:
        outcome = "misread"
        app.tap(*["undo"] * (len(app.lines) > acts))
        app.tap(*[Verb.NO] * bool(app.ask.dice))
        perform(app, roll)
    if app.ask.dice:
        outcomes["left dice waiting"] += 1
        app.tap(Verb.NO)
    outcomes[outcome] += 1


def evening(app, hours):
    """On a simulated clock, with the simulated LED board, and generated frames for the real reader."""
    sizes_mb, outcomes, ends_s = [], Counter(), app.now + hours * 3600
    for seed in itertools.count():
        game = random_game(seed, unasked=True)
        resume(app, game.setup)
        app.set(throw_starts_turn=False)  # `throw` expects a throw to be one act
        for _ in follow_record(app, game.acts, partial(throw, app, outcomes)):
            app.camera.rest(STILL_FRAMES)
            app.wait(ACT_S)
            app.frame()
        sizes_mb.append(resident_mb())
        if app.now >= ends_s:
            break
    report(f"{hours:g} hours of play, {len(sizes_mb)} games", sizes_mb)
    print(f"{app.camera.frames} frames; throws: {dict(outcomes.most_common())}")
    assert outcomes["scored unasked"] > outcomes.total() / 2


def main(touches="20000", hours="6"):
    with TemporaryDirectory() as data, App(Path(data), camera=partial(WatchedTray, Path(data))) as app:
        evening(app, float(hours))
    with TemporaryDirectory() as data, App(Path(data)) as app:
        random_touches(app, int(touches))


if __name__ == "__main__":
    main(*sys.argv[1:])
