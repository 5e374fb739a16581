"""Whole games from phones alone, in headless Chromium, and the taps that a turn takes.

python -m tests.soak.phones [FOLDER OF RECORDS] [--way WAY] [--every N]     without a folder, 8 random games

Each game is played in each language: from one phone and from one a seat, with a camera that reads every throw
and card, and from one phone with no camera. Holding a character counts as one tap.
A folder's expected.jsonl, with keys of `replay --json`, says how its games must end.
"""

import argparse
import json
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

WAYS = {"one-phone": (True, FakeCamera), "one-a-seat": (False, FakeCamera), "no-camera": (True, None)}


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


def play(games, way, language):
    shared, camera = WAYS[way]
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
    print(f"{way}, {language}: {len(games)} games end as expected; {taps} taps in {turns} turns")
    scrolled = dict(+phones.scrolled)
    print(
        f"  least button {phones.least_side_px:.0f} px; taps on choices that scroll: {scrolled}", flush=True
    )
    return taps, turns


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--way", choices=WAYS)
    parser.add_argument("--every", type=int, default=1, help="each language plays only every Nth game")
    args = parser.parse_args()
    games = games_in(args.folder)
    for way in [args.way] if args.way else WAYS:
        shares = (games[place % args.every :: args.every] for place in range(len(LANGUAGES)))
        counts = [play(share, way, language) for share, language in zip(shares, LANGUAGES, strict=True)]
        taps, turns = map(sum, zip(*counts, strict=True))
        print(f"{way}: {taps / turns:.2f} taps a turn (target with a camera ≤ 2.5)", flush=True)


if __name__ == "__main__":
    main()
