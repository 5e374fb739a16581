import logging
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from companion.storage import crops, inspection, journal, logs
from companion.storage.errors import InUseError, NotAFolderError
from companion.storage.folder import DataFolder
from companion.storage.names import JOURNAL, LOG, SETTINGS
from companion.storage.notices import DiskFault, StoredFile
from tests.storage.evening import HEADER, acts, contents


def test_a_second_instance_is_told_so_and_disturbs_nothing(tmp_path):
    with DataFolder(tmp_path) as first:
        first.journal.new_game(HEADER)
        with pytest.raises(InUseError, match="already running"):
            DataFolder(tmp_path)
        first.journal.append(*acts(1))
    with DataFolder(tmp_path) as second:
        assert second.journal.current.entries == acts(1)


@pytest.mark.parametrize("name", ["file", "file/below"])
@pytest.mark.parametrize("use", [DataFolder, inspection.examine])
def test_a_file_is_not_a_data_folder(tmp_path, name, use):
    (tmp_path / "file").touch()
    with pytest.raises(NotAFolderError):
        use(tmp_path / name)


def test_another_program_that_holds_the_journal_only_delays_the_saving(tmp_path):
    with DataFolder(tmp_path) as folder:
        folder.journal.new_game(HEADER)
        with closing(sqlite3.connect(tmp_path / JOURNAL)) as browser:
            browser.execute("BEGIN IMMEDIATE")
            folder.journal.append(*acts(1))
            assert folder.fault is DiskFault.FAILING
        folder.retry()
        assert (folder.fault, folder.notices) == (None, [])
        assert inspection.current_game(tmp_path)[0].entries == acts(1)


def test_games_keep_their_order_when_the_clock_jumps_backwards(tmp_path, monkeypatch):
    for year in (2031, 1970, 2026):

        class Clock:
            now = staticmethod(lambda _, year=year: datetime(year, 1, 1, tzinfo=UTC))

        monkeypatch.setattr(journal, "datetime", Clock)
        with DataFolder(tmp_path) as folder:
            folder.journal.new_game(HEADER)
    with DataFolder(tmp_path) as folder:
        games = [folder.journal.current, *map(folder.journal.load, folder.journal.archived())]
    assert [game.started[:4] for game in games] == ["2026", "1970", "2031"]


def test_examining_reports_damage_and_use_and_changes_nothing(tmp_path):
    assert inspection.examine(tmp_path / "none").games == 0
    assert not (tmp_path / "none").exists()
    with DataFolder(tmp_path) as folder:
        folder.journal.new_game(HEADER, acts(5))
        folder.journal.new_game(HEADER)
        health = inspection.examine(tmp_path)
        assert (health.in_use, health.damaged, health.games, health.fault) == (True, (), 2, None)
    (tmp_path / JOURNAL).write_bytes((tmp_path / JOURNAL).read_bytes().replace(b"damage 3", b"damage 4"))
    (tmp_path / SETTINGS).write_text("{")
    before = contents(tmp_path)
    health = inspection.examine(tmp_path)
    assert (health.in_use, health.damaged, health.games) == (
        False,
        (StoredFile.JOURNAL, StoredFile.SETTINGS),
        2,
    )
    assert contents(tmp_path) == before


@pytest.mark.parametrize("part", [StoredFile.LESSONS, StoredFile.CARDS])
def test_examining_finds_damaged_lessons_and_leaves_them(tmp_path, part):
    (tmp_path / f"{part}.npz").write_bytes(b"junk")
    assert inspection.examine(tmp_path).damaged == (part,)
    with DataFolder(tmp_path) as folder:
        assert inspection.examine_open(folder).damaged == (part,)
    assert (tmp_path / f"{part}.npz").read_bytes() == b"junk"


def test_the_oldest_crops_make_room_across_restarts(tmp_path):
    pictures, names = [bytes([n]) * 3000 for n in range(30)], []
    for first in (0, 10, 20):
        store = crops.Crops(tmp_path, claim=lambda: None, cap_bytes=12 * 4096)
        names += map(store.keep, pictures[first : first + 10])
    assert [store.load(name) for name in names] == [None] * 18 + pictures[18:]
    assert len(contents(tmp_path)) == 12


def test_crops_that_cannot_be_saved_do_not_fill_the_memory(tmp_path):
    (tmp_path / "file").touch()
    store = crops.Crops(tmp_path / "file", claim=lambda: None)
    names = [store.keep(bytes(crops.UNSAVED_CAP_BYTES // 4)) for _ in range(6)]
    assert [store.load(name) is not None for name in names] == [False] * 2 + [True] * 4


def test_a_torn_crop_or_a_strange_name_is_no_picture(tmp_path):
    store = crops.Crops(tmp_path / "crops", claim=lambda: None)
    name = store.keep(b"a picture")
    (tmp_path / "crops" / name).write_bytes(b"a pic")
    (tmp_path / "other").write_bytes(b"not a crop")
    assert (store.load(name), store.load("../other")) == (None, None)


def test_the_log_keeps_its_newest_lines_within_its_cap(tmp_path):
    with DataFolder(tmp_path):
        for number in range(150):
            logging.getLogger("test").warning("%s \ud800 message %d", "骰" * 50_000, number)
    assert (
        sum(map(len, contents(tmp_path).values())) < 2 * logs.CAP_BYTES + (tmp_path / JOURNAL).stat().st_size
    )
    assert (tmp_path / LOG).read_text().endswith("message 149\n")


def test_a_log_that_cannot_be_written_is_silent_and_resumes(tmp_path, capsys):
    (tmp_path / LOG).mkdir()
    with DataFolder(tmp_path):
        logging.getLogger("test").warning("dropped")
        (tmp_path / LOG).rmdir()
        logging.getLogger("test").warning("kept")
    assert (tmp_path / LOG).read_text().endswith("kept\n")
    assert capsys.readouterr().err == ""
