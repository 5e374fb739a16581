"""A backup holds everything or says what it lacks, and only a whole one is accepted."""

import errno
import io
import json
import os
import random
import sqlite3
import tracemalloc
import zipfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from companion.storage import backup, files
from companion.storage.backing_up import back_up
from companion.storage.backup import BackupError
from companion.storage.database import PAGE_BYTES
from companion.storage.errors import NewerFormatError
from companion.storage.folder import DataFolder
from companion.storage.names import CARDS, JOURNAL, LESSONS, SETTINGS
from tests.storage.backups import backed_up, fill, held_by, restored, unwatched
from tests.storage.children import hooked, run_hooked
from tests.storage.damage import spoil, switched_off_folder
from tests.storage.evening import HEADER, acts, contents, events_of, lay_out
from vision.teaching import archive


@pytest.fixture
def old(tmp_path):
    return fill(tmp_path / "old", 3, "小明")


@pytest.fixture
def packed(old):
    return backed_up(old)[0].read_bytes()


@pytest.fixture
def read(tmp_path):
    def read(packed):
        (tmp_path / "backup.zip").write_bytes(packed)
        with backup.opened(tmp_path / "backup.zip", unwatched) as found:
            games = [game.operations for game in found.games()]
            return games, {name: b"".join(found.pieces_of(name)) for name in found.files}

    return read


def games_in(file):
    with backup.opened(file, unwatched) as found:
        return [game.operations for game in found.games()][::-1]


def test_it_knows_the_lessons_formats():
    assert (backup.FORMATS["lessons"], backup.FORMATS["cards"]) == (archive.FORMAT, archive.CARDS_FORMAT)


def test_pictures_that_the_owner_added_come_back_whatever_their_names(tmp_path, old):
    lay_out({"my-throws/骰子 1.jpg": b"1", "my-throws/blue dice/.a.png": b"2"}, old)
    file, holdings = backed_up(old)
    assert (holdings.games, len(holdings.files), holdings.lacks) == (3, 4, [])
    assert held_by(restored(file, tmp_path / "new")) == held_by(old)


def test_a_large_folder_streams_both_ways_with_progress(tmp_path):
    path, steps = fill(tmp_path / "old", 40, "Bo", length=200), []
    (path / "my-throws").mkdir()
    with (path / "my-throws" / "film.bin").open("wb") as large:
        large.truncate(260 << 20)
    tracemalloc.start()
    try:
        back_up(path, tmp_path / "large.zip", steps.append)
        restored(tmp_path / "large.zip", tmp_path / "new")
        assert tracemalloc.get_traced_memory()[1] < 3 << 20
    finally:
        tracemalloc.stop()
    assert (steps == sorted(steps), len(set(steps)) > 40, steps[-1]) == (True, True, 1)
    assert (tmp_path / "new" / "my-throws" / "film.bin").stat().st_size == 260 << 20
    (tmp_path / "new" / "my-throws" / "film.bin").unlink()


def test_no_damaged_page_of_the_index_costs_a_game(tmp_path):
    journal = fill(tmp_path / "old", 12, "Bo", length=150) / JOURNAL
    games, whole = held_by(journal.parent)[0], journal.read_bytes()
    pages = [at for at in range(0, len(whole), PAGE_BYTES) if whole[at] in (2, 10)]  # SQLite's kinds of page
    assert len(pages) > 3
    for at in pages:
        journal.write_bytes(whole[:at] + bytes(PAGE_BYTES) + whole[at + PAGE_BYTES :])
        file, holdings = backed_up(journal.parent)
        assert (games_in(file), holdings.games, holdings.lacks) == (games, 12, [])


def test_after_any_damage_it_holds_everything_or_says_so(tmp_path):
    chance, told = random.Random(3), 0
    whole, games = switched_off_folder(tmp_path / "played")
    names = sorted(name for name in whole if name.name in (JOURNAL, f"{JOURNAL}-wal"))
    for number in range(60):
        name = chance.choice(names)
        path = lay_out(whole | {name: spoil(whole[name], chance)}, tmp_path / str(number))
        try:
            file, holdings = backed_up(path)
        except NewerFormatError:  # the format number itself was hit
            continue
        assert holdings.lacks == [JOURNAL] or games_in(file) == games
        assert backup.check(file, unwatched) == holdings
        told += bool(holdings.lacks)
    assert 0 < told < 60


def test_files_that_are_damaged_or_unreadable_are_named_and_the_rest_is_saved(tmp_path, old):
    lay_out({LESSONS: b"junk", CARDS: b"PK", SETTINGS: b'{"mute": true, "voice": 7}'}, old)
    (old / "crops" / "gone.jpg").symlink_to("/proc/self/mem")  # it opens, and then fails to read
    (old / "crops" / os.fsdecode(b"\xfc.jpg")).touch()
    file, holdings = backed_up(old)
    assert holdings.lacks == [LESSONS, CARDS, SETTINGS, "crops/gone.jpg", "crops/?.jpg"]
    games, settings, pictures = held_by(restored(file, tmp_path / "new"))
    assert (len(games), settings.mute, len(pictures)) == (3, True, 1)


def with_a_disk_that_takes_nothing(scratch):
    path = fill(scratch / "old", 12, "Bo", length=150)
    whole, expected = (path / JOURNAL).read_bytes(), held_by(path)[0]
    leaf = next(at for at in range(0, len(whole), PAGE_BYTES) if whole[at] == 10)
    (path / JOURNAL).write_bytes(whole[:leaf] + bytes(PAGE_BYTES) + whole[leaf + PAGE_BYTES :])

    def read_only(call, descriptor, *_):
        is_ours = path in Path(f"/proc/self/fd/{descriptor}").resolve().parents
        return errno.EROFS if is_ours and call != "read" else 0

    with DataFolder(path) as folder, hooked(read_only):
        folder.journal.append(*acts(1, 999))
        folder.journal.new_game(HEADER, acts(2))
        folder.change_settings(replace(folder.settings, mute=True))
        assert folder.fault
        assert events_of(folder)[2:] == expected[1:]
        holdings = back_up(path, scratch / "backup.zip", unwatched, folder.unsaved())
        games, settings, _ = held_by(restored(scratch / "backup.zip", scratch / "new"))
        print(holdings.games, holdings.lacks, games == events_of(folder), settings == folder.settings)


def test_it_holds_what_a_failing_disk_has_not_saved_and_what_it_cannot_mend(tmp_path):
    assert run_hooked(with_a_disk_that_takes_nothing, tmp_path) == "13 [] True True\n"


def test_play_goes_on_meanwhile_and_the_backup_is_of_one_moment(tmp_path, old):
    with DataFolder(old) as folder:
        before = events_of(folder)
        holdings = back_up(
            old, tmp_path / "b.zip", lambda _: folder.journal.append(*acts(1)), folder.unsaved()
        )
        assert (games_in(tmp_path / "b.zip"), holdings.lacks, folder.fault) == (before, [], None)
        with closing(sqlite3.connect(old / JOURNAL)) as other:
            assert other.execute("SELECT count(*) FROM events").fetchone()[0] > sum(map(len, before))


@pytest.mark.parametrize("share", [0.1, 0.5, 0.99])
def test_one_that_does_not_read_back_is_not_called_saved(tmp_path, old, monkeypatch, share):
    def lose_the_rest(path, real=files.sync, **how):
        written = path.read_bytes()
        path.write_bytes(written[: int(len(written) * share)].ljust(len(written), b"\0"))
        real(path, **how)

    before = contents(tmp_path)
    monkeypatch.setattr(files, "sync", lose_the_rest)
    with pytest.raises(BackupError, match="did not read back"):
        backed_up(old)
    assert contents(tmp_path) == before


def repacked(packed, edit=lambda *_: None, method=zipfile.ZIP_STORED):
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    contents = json.loads(members[backup.CONTENTS])
    edit(contents, members)
    with zipfile.ZipFile(result := io.BytesIO(), "w", method) as archive:
        for name, content in (members | {backup.CONTENTS: json.dumps(contents)}).items():
            archive.writestr(name, content)
    return result.getvalue()


@pytest.mark.parametrize("method", [None, zipfile.ZIP_LZMA, zipfile.ZIP_BZIP2])
def test_damage_anywhere_is_refused_or_harmless_however_it_was_zipped(packed, read, method):
    whole, refused = read(packed), 0
    packed = repacked(packed, method=method) if method else packed
    assert read(packed) == whole
    places = range(0, len(packed), 5 if method else 1)
    flipped = (packed[:at] + bytes([packed[at] ^ 1 << at % 8]) + packed[at + 1 :] for at in places)
    for damaged in (*flipped, *(packed[:length] for length in range(0, len(packed), 50))):
        try:
            assert read(damaged) == whole
        except BackupError:
            refused += 1
    assert refused > len(places) / 2


def with_a_file(name):
    return lambda contents, members: (contents["files"].append(name), members.update({name: b"x"}))


def with_rows(pick):
    def edit(_contents, members):
        members[backup.GAMES] = b"".join(pick(members[backup.GAMES].splitlines(keepends=True)))

    return edit


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (lambda contents, _: contents.update(application="chess"), "not a backup"),
        (lambda contents, _: contents["formats"].update(journal=99), "newer version"),
        (lambda contents, _: contents["formats"].update(portraits=1), "newer version"),
        (lambda contents, _: contents.update(formats=3), "damaged"),
        (lambda _, members: members.pop("settings.json"), "damaged"),
        (with_rows(lambda rows: rows[:1] + rows[2:]), "damaged"),
        (with_rows(lambda rows: rows[:-1]), "damaged"),
        (with_rows(lambda rows: rows[4:] + rows[:4]), "damaged"),
        (with_a_file("../outside"), "damaged"),
        (with_a_file("/crops/outside"), "damaged"),
        (with_a_file("crops/../../outside"), "damaged"),
        (with_a_file("journal.sqlite3"), "damaged"),
    ],
)
def test_what_is_foreign_newer_or_incomplete_is_refused(packed, read, edit, reason):
    with pytest.raises(BackupError, match=reason):
        read(repacked(packed, edit))
