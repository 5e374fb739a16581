"""Taps a turn through the real screens, with a camera that reads every throw, and every card named.

The games are played twice: with each White and Black card laid in the tray and known, and with each tapped.

python -m tests.bench.taps [FOLDER OF RECORDS]     without a folder, 30 seeded random games
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.ui.harness import App  # isort: skip
from companion import rules
from companion.rules.moments import states_of
from companion.storage.record import read_record
from tests.gallery.staging import resume
from tests.rules.simulation import random_game
from tests.ui.player import changes_something, follow_record, with_fake_camera, with_known_cards


def count(setup, acts, *, cards_laid):
    acts = [
        act for act, state in zip(acts, states_of(setup, acts), strict=False) if changes_something(act, state)
    ]
    with TemporaryDirectory() as data, App(Path(data)) as app:
        resume(app, setup)
        list(follow_record(app, acts, with_fake_camera(app), with_known_cards(app) if cards_laid else None))
        app.frame()
        played, expected = app.table.match.state, rules.play(setup, acts)
        assert [(p.damage, p.equipment, p.character) for p in played.players] == [
            (p.damage, p.equipment, p.character) for p in expected.players
        ]
        return app.taps, played.turn_number


def main():
    if len(sys.argv) > 1:
        games, source = map(read_record, sorted(Path(sys.argv[1]).glob("*.txt"))), "records"
    else:
        games, source = (random_game(seed, unasked=True) for seed in range(30)), "seeded random games"
    games = list(games)
    for how, cards_laid, target in (("known cards laid", True, 2.5), ("cards tapped", False, 3.4)):
        counts = [count(game.setup, game.acts, cards_laid=cards_laid) for game in games]
        taps, turns = map(sum, zip(*counts, strict=True))
        basis = f"{taps} taps, {turns} turns, {len(games)} {source}"
        print(f"Taps a turn, {how}: {taps / turns:.2f} ({basis}; target ≤ {target})", flush=True)


if __name__ == "__main__":
    main()
