"""A restore happens whole before anything else may write, or not at all."""

import errno
import os
import resource
import shutil
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count

import pytest

from companion.storage import inspection, pending
from companion.storage.folder import DataFolder
from companion.storage.lessons import LessonFile
from companion.storage.names import JOURNAL, LESSONS, LOG, REPLACED
from companion.storage.restoring import restore
from tests.storage.backups import backed_up, fill, held_by, restored, unwatched
from tests.storage.evening import acts, contents, events_of
from vision.dice import Kind
from vision.lessons import Lesson

LESSON = Lesson(Kind.D4, 3, b"a picture")
CHANGES = ("fsync", "replace", "unlink", "rmdir", "mkdir")


@pytest.fixture
def source(tmp_path):
    return fill(tmp_path / "source", 3, "小明")


@pytest.fixture
def file(source):
    return backed_up(source)[0]


@pytest.fixture
def present(tmp_path):
    return fill(tmp_path / "present", 2, "Bo")


def teach(path):
    LessonFile(path, print).change(lambda stored: (*stored, LESSON))


def test_it_gives_back_exactly_what_was_there_and_keeps_what_it_replaced(source, file, present):
    teach(present)
    before = held_by(present)
    assert held_by(restored(file, present)) == held_by(source)
    with DataFolder(present) as folder:
        assert folder.journal.current.next_redo
    assert held_by(restored(present / REPLACED / "before-restore-1.zip", present)) == before


def test_it_opens_no_port_and_revives_no_key(source, present):
    for path, key in ((source, "revoked123456789"), (present, "present123456789")):
        with DataFolder(path) as folder:
            folder.change_settings(replace(folder.settings, sharing=True, share_key=key))
            folder.change_settings(replace(folder.settings, remote=True, remote_key=key[::-1]))
    file = backed_up(source)[0]
    with DataFolder(present) as folder:
        restore(file, present, folder.hand_over(), unwatched)
        folder.count_throws(read=1)  # the app saves its settings as it closes
    settings = inspection.stored_settings(present)
    assert (settings.sharing, settings.share_key, settings.names) == (False, "", ("小明",))
    assert (settings.remote, settings.remote_key) == (False, "")


@pytest.mark.parametrize("upside_down", [False, True])
def test_the_picture_stays_the_way_up_that_it_is_on_this_device(source, present, upside_down):
    for path, turned in ((source, not upside_down), (present, upside_down)):
        with DataFolder(path) as folder:
            folder.change_settings(replace(folder.settings, upside_down=turned))
    restored(backed_up(source)[0], present)
    settings = inspection.stored_settings(present)
    assert (settings.upside_down, settings.names) == (upside_down, ("小明",))


def test_only_the_latest_copies_are_kept_and_the_owners_own_files(file, present):
    (present / REPLACED).mkdir()
    (present / REPLACED / "mine.zip").touch()
    for _ in range(pending.MOST_REPLACED + 2):
        restored(file, present)
    kept = {path.name for path in (present / REPLACED).iterdir()}
    assert kept == {"mine.zip", *(f"before-restore-{number}.zip" for number in range(3, 8))}


def test_a_damaged_file_that_it_replaces_is_kept_as_it_was(file, present):
    (present / LESSONS).write_bytes(b"half of the lessons")
    restored(file, present)
    assert list(contents(present / "damaged").values()) == [b"half of the lessons"]


def test_teaching_during_it_is_refused_rather_than_lost(file, present):
    refusals = []

    def try_to_teach(_done):
        with pytest.raises(OSError, match="being restored") as refusal:
            teach(present)
        refusals.append(refusal)

    with DataFolder(present) as folder:
        restore(file, present, folder.hand_over(), try_to_teach)
    assert refusals


class Cut(BaseException):
    pass


@contextmanager
def failing(from_call, error):
    """Every change to the disk from this one on. It gives a list, which is not empty once that happened."""
    calls, failed = count(), []

    def guarded(real):
        def call(*args, **kwargs):
            if next(calls) >= from_call:
                failed.append(real)
                raise error
            return real(*args, **kwargs)

        return call

    with pytest.MonkeyPatch.context() as patch:
        for name in CHANGES:
            patch.setattr(os, name, guarded(getattr(os, name)))
        yield failed


@pytest.fixture
def cut_short(tmp_path, file, present):
    """The folder as a cut at each step of a restore leaves it."""
    paths = []
    for last_call in count():
        path = shutil.copytree(present, tmp_path / str(last_call))
        with DataFolder(path) as folder:
            unsaved = folder.hand_over()
            with failing(last_call, Cut) as failed, suppress(Cut):
                restore(file, path, unsaved, unwatched)
        if not failed:
            break
        paths.append(path)
    return paths


def test_a_cut_anywhere_leaves_all_of_the_old_or_all_of_the_new_to_every_reader(cut_short, present, source):
    both, outcomes = [held_by(present), held_by(source)], []
    for path in cut_short:
        read_beside = held_by(restored(backed_up(path)[0], path.with_suffix(".copy")))
        assert read_beside == held_by(path)
        outcomes.append(both.index(read_beside))
        assert not pending.under_way(path)
        assert len(list(path.glob(f"{REPLACED}/*"))) == outcomes[-1]
    assert (outcomes, set(outcomes)) == (sorted(outcomes), {0, 1})


def test_what_is_taught_after_a_cut_is_kept(cut_short):
    for path in cut_short:
        teach(path)
        with DataFolder(path) as folder:
            assert folder.lessons.read() == (LESSON,)


def test_what_is_played_on_a_read_only_disk_after_a_cut_is_kept(cut_short):
    decided = [path for path in cut_short if (path / "restoring").exists()]
    assert len(decided) > 10
    for path in decided:
        with failing(0, OSError(errno.EROFS, "read-only")):
            folder = DataFolder(path)
            folder.journal.append(*acts(1, 77))
            folder.change_settings(replace(folder.settings, mute=True))
            assert (len(events_of(folder)), folder.settings.names) == (3, ("小明",))
        shown = events_of(folder), folder.settings
        folder.close()
        assert held_by(path)[:2] == shown


@pytest.mark.parametrize("room_bytes", [0, 20_000, 60_000])
def test_a_disk_that_is_too_full_is_left_as_it_was(tmp_path, file, present, room_bytes):
    """A limit on the size of files stands in for it, and stops the new journal or the copy of the old."""
    (present / "crops" / "large.jpg").write_bytes(os.urandom(100_000))
    before, limits = contents(present), resource.getrlimit(resource.RLIMIT_FSIZE)
    with DataFolder(present) as folder:
        unsaved = folder.hand_over()
        resource.setrlimit(resource.RLIMIT_FSIZE, (room_bytes, limits[1]))
        try:
            with pytest.raises(OSError, match=r"too large|disk"):
                restore(file, present, unsaved, unwatched)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert contents(present) == before
    assert {path.name for path in present.iterdir()} - {LOG} == {JOURNAL, "settings.json", "crops"}
