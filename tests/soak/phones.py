"""Whole games from phones alone, in headless Chromium, and the taps that a turn takes.

python -m tests.soak.phones [FOLDER OF RECORDS] [--every N]     without a folder, 8 seeded random games

Each game is played from one phone and from one a seat, in each language, with a camera that reads every
throw and card. Then it is played from one phone with no camera. Holding a character counts as one tap.
A folder's expected.jsonl, with keys of `replay --json`, says how its games must end.
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from companion import rules
from companion.i18n import LANGUAGES
from companion.stats.standing import standing_of
from companion.storage.record import read_record
from tests.rules.simulation import random_game
from tests.table.fakes import FakeCamera
from tests.web.browser import Browser
from tests.web.device import Device
from tests.web.phones import Phones

WAYS = [(shared, language, FakeCamera) for shared in (True, False) for language in LANGUAGES]
WAYS += [(True, "en", None)]


def games_in(folder):
    """Each with how it must end."""
    if folder is None:
        games = [random_game(seed, unasked=True) for seed in range(8)]
        return [(game, standing_of(rules.settled(game.states[-1]))) for game in games]
    endings = map(json.loads, (folder / "expected.jsonl").read_text(encoding="utf-8").splitlines())
    return [(read_record(folder / ending.pop("file")), ending) for ending in endings]


def agrees(found, expected):
    """`expected` may leave keys out."""
    if isinstance(expected, dict):
        return all(agrees(found[key], value) for key, value in expected.items())
    if isinstance(expected, list) and expected and isinstance(expected[0], dict):
        return all(agrees(*pair) for pair in zip(found, expected, strict=True))
    return found == expected


def play(games, shared, language, camera):
    taps, turns, count = 0, 0, 1 if shared else max(len(game.setup.names) for game, _ending in games)
    with (
        TemporaryDirectory() as data,
        Device(Path(data), camera and camera()) as device,
        Browser(logs_traffic=False) as browser,
        Phones(device.share().let_phones_play(), browser, count, language) as phones,
    ):
        for game, ending in games:
            more_taps, more_turns = phones.play(game.setup, game.acts)
            taps, turns, state = taps + more_taps, turns + more_turns, device.state()
            assert agrees(state, ending), (state["players"], ending)
        assert browser.complaints() == []
    how = f"{'one phone' if shared else 'one a seat'}, {language}, {'camera' if camera else 'no camera'}"
    print(f"{how}: {len(games)} games end as expected; {taps / turns:.2f} taps a turn ({taps} in {turns})")
    scrolled = dict(+Counter(phones.scrolled))
    print(
        f"  least button {phones.least_side_px:.0f} px; taps on choices that scroll: {scrolled}", flush=True
    )
    return taps, turns


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--every", type=int, default=1, help="play only every Nth game each way, in rotation")
    args = parser.parse_args()
    games = games_in(args.folder)
    counts = [play(games[place % args.every :: args.every], *way) for place, way in enumerate(WAYS)]
    taps, turns = map(sum, zip(*counts[:-1], strict=True))
    print(f"With a camera: {taps / turns:.2f} taps a turn (target ≤ 2.5)")


if __name__ == "__main__":
    main()
