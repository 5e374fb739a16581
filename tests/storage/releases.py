"""Run at each release: adds this version's data folder, backup and record to saved/."""

import json
import sys
import tempfile
from dataclasses import asdict, replace
from importlib.metadata import version
from pathlib import Path

import cv2
import numpy as np

from companion import DISTRIBUTION
from companion.rules import Area, Card, Colour, Edition, Option, Rules, Setup, winners
from companion.storage.backing_up import back_up
from companion.storage.folder import DataFolder
from companion.storage.game import Entry, Origin
from companion.storage.lesson_sources import next_draw_source, roll_source
from companion.storage.names import JOURNAL
from companion.storage.record import parse_record, write_header
from tests.stats.past_games import store
from tests.storage.evening import contents, lay_out
from vision.cards.lessons import CardLesson
from vision.dice import Kind
from vision.lessons import Lesson

SAVED = Path(__file__).with_name("saved")
NAMES = ("Ann", "小明", 'Bo "B"; #1', "[b]x", "Zoë", "Red", "end", "7")


def standing(record):
    """How the rules read a record."""
    return standing_of(parse_record(record).state)


def standing_of(state):
    players = [
        [name, p.alive, p.damage, *(thing and thing.word for thing in (p.area, p.character, *p.equipment))]
        for name, p in zip(state.setup.names, state.players, strict=True)
    ]
    return {"turn": state.turn, "winners": winners(state), "players": players}


def everything_in(folder):
    """As JSON would give it back. Redoes, and then undoes, the whole current game."""
    journal, game = folder.journal, folder.journal.current
    found = {
        "settings": asdict(folder.settings),
        "archive": [standing(journal.load(number).record) for number in journal.archived()],
        "current": standing(game.record),
        "entries": [[e.line, e.origin, [folder.crops.load(c).hex() for c in e.crops]] for e in game.entries],
        "lessons": [[one.kind, one.value, one.jpeg.hex()] for one in folder.lessons.read()],
        "cards": [[one.name, one.jpeg.hex()] for one in folder.cards.read()],
        "sources": [one.source for one in (*folder.lessons.read(), *folder.cards.read()) if one.source],
        "request_ids": game.request_ids,
        "history": [],
    }
    while game.next_redo:
        journal.redo()
    while game.next_undo:
        found["history"].append(game.record)
        journal.undo()
    return json.loads(json.dumps(found))


def play_archive(folder):
    records = "".join(store(folder, seed, habits=True).record for seed in range(8))
    assert all(f"\n{line} " in records for line in ("leave", "dealt", "set seats"))
    for seed, edition in enumerate(Edition):
        options = frozenset(Option) - {Option.NO_ABILITIES} if seed else frozenset()
        store(folder, seed, Setup(NAMES, tuple(reversed(Area)), tuple(Colour), Rules(edition, options)))
    settings = replace(
        folder.settings,
        language="zh",
        mute=True,
        voice=False,
        volume_percent=40,
        screen_percent=60,
        welcomed=True,
        less_motion=True,
        throw_starts_turn=False,
        sharing=True,
        share_key="abcdefgh23456789",
        share_host="127.0.0.1",
        share_port=8000,
        remote=True,
        remote_key="23456789abcdefgh",
        upside_down=True,
        tips_left=("sides", "goals"),
        lens_dioptres=4.4,
        webcam_focus=30,
        keep_throws=True,
        table_flat=True,
        players=list(zip(NAMES, (colour.word for colour in Colour), strict=True)),
        names=NAMES,
        tray_outline=((0.1, 0.2), (0.9, 0.2), (1, 0.9), (0, 0.9)),
        throws_read=97,
        throws_unsure=2,
        throws_corrected=1,
        slot_segments=(5, 4, 3, 0, 1, 2),
        leds_per_slot=9,
        brightness_percent=35,
        pin_lamp=None,
    )
    folder.change_settings(settings)


def play_current(folder):
    """Every kind of event and of origin, and something left to redo."""
    journal, setup = folder.journal, Setup(("Ann", "小明", "Cy", "Di"))
    jpeg = cv2.imencode(".jpg", np.full((8, 8), 99, np.uint8))[1].tobytes()
    crop = folder.crops.keep(jpeg)
    draw = next_draw_source(journal.current, Card.HANDGUN)
    folder.cards.change(lambda _: (CardLesson(Card.HANDGUN.word, jpeg, draw),))
    game = journal.new_game(write_header(setup), [Entry("roll 4 4", Origin.CAMERA, (crop,)), Entry("end")])
    journal.append(Entry("roll 4 2", Origin.CONFIRMED), Entry("attack Ann"), Entry("roll 6 1", Origin.TOUCH))
    journal.rewrite([Entry("roll 3 3", Origin.CORRECTED, (crop,)), *game.entries[1:]])
    folder.lessons.change(lambda _: (Lesson(Kind.D4, 3, jpeg, roll_source(game, game.entries[0])),))
    journal.rewrite(game.entries, write_header(replace(setup, names=("Ann", "小明", "Cy", "Dinah"))))
    journal.append(Entry(f"set Cy equipment {Card.HANDGUN.word}"), Entry("set Cy damage 3"))
    with journal.signed("a phone's request"):
        journal.append(Entry("reveal Cy emi"))
    journal.undo()
    journal.undo()
    journal.redo()


def main():
    release = SAVED / version(DISTRIBUTION)
    if release.exists():
        sys.exit(f"{release} exists, and a release's files never change")
    with tempfile.TemporaryDirectory() as scratch:
        with DataFolder(Path(scratch)) as folder:
            play_archive(folder)
            record = folder.journal.current.record
        with DataFolder(Path(scratch)) as folder:
            play_current(folder)
            # As the wall switch leaves it: the current game is still in the log.
            lay_out(contents(folder.path), release / "data")
            back_up(folder.path, release / "backup.zip", lambda _done: None, folder.unsaved())
            expected = everything_in(folder)
    (release / "data" / f"{JOURNAL}-shm").unlink()
    (release / "record.txt").write_text(record, encoding="utf-8")
    (release / "expected.json").write_text(json.dumps(expected, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
