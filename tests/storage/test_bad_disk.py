"""Permissions mean nothing to root, so these use real mounts, and errors injected below SQLite."""

import errno
import random
import subprocess
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from companion.storage import inspection
from companion.storage.backing_up import back_up
from companion.storage.folder import DataFolder
from companion.storage.notices import DiskFault
from tests.storage.backups import unwatched
from tests.storage.children import OWN_MOUNTS, command, hooked, run, run_hooked
from tests.storage.evening import HEADER, act, acts, contents, lay_out, seen


def mount(*arguments):
    subprocess.run(["mount", *arguments], check=True)


def fill(disk):
    with suppress(OSError), (disk / "filler").open("wb", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))


def play_through(folder, fault, mend):
    """Acts, undo, a new game, a setting and a crop: all go on, and all are saved by one retry."""
    before = folder.journal.current.entries + acts(2, 50)
    folder.journal.append(*acts(2, 50))
    assert folder.fault is fault
    crop = folder.crops.keep(b"a picture")
    folder.journal.new_game("next", acts(3))
    folder.journal.undo()
    folder.change_settings(replace(folder.settings, mute=True))
    folder.retry()
    assert (folder.fault, folder.journal.current.entries, folder.settings.mute) == (fault, acts(2), True)
    assert folder.crops.load(crop) == b"a picture"
    assert folder.journal.load(folder.journal.archived()[0]).entries == before
    mend()
    folder.retry()
    assert folder.fault is None
    with DataFolder(lay_out(contents(folder.path), folder.path.with_name("switched off"))) as again:
        assert again.journal.load(again.journal.archived()[0]).entries == before
        assert (again.journal.current.entries, again.settings.mute) == (acts(2), True)
        assert again.crops.load(crop) == b"a picture"
        assert not again.notices
    print("saved")


def on_a_real_disk(disk, trouble):
    mount("-t", "tmpfs", "-o", "size=2m", "tmpfs", disk)
    with DataFolder(disk / "played") as folder:
        folder.journal.new_game(HEADER, acts(5))
        if trouble == "fills during play":
            fill(disk)
            return play_through(folder, DiskFault.FULL, (disk / "filler").unlink)
        left = contents(folder.path)
    path = lay_out(left if "switched off" in trouble else contents(folder.path), disk / "data")
    if trouble.startswith("full"):
        fill(disk)
        fault, mend = DiskFault.FULL, (disk / "filler").unlink
    else:
        mount("-o", "remount,bind,ro", disk)
        fault, mend = DiskFault.READ_ONLY, lambda: mount("-o", "remount,bind,rw", disk)
    assert inspection.current_game(path)[0].entries == acts(5)
    assert inspection.examine(path).fault is fault
    with DataFolder(path) as folder:
        assert folder.journal.current.entries == acts(5)
        with TemporaryDirectory() as stick:
            holdings = back_up(path, Path(stick, "backup.zip"), unwatched, folder.unsaved())
        assert (holdings.games, holdings.lacks) == (1, [])
        return play_through(folder, fault, mend)


def first_run_on_a_read_only_disk(disk):
    mount("-t", "tmpfs", "tmpfs", disk)
    mount("-o", "remount,bind,ro", disk)
    with DataFolder(disk / "data") as folder:
        folder.journal.new_game(HEADER)
        play_through(folder, DiskFault.READ_ONLY, lambda: mount("-o", "remount,bind,rw", disk))


@pytest.fixture
def disk(tmp_path):
    if subprocess.run(
        [*OWN_MOUNTS, "mount", "-t", "tmpfs", "tmpfs", tmp_path], capture_output=True
    ).returncode:
        pytest.skip("this system allows no private mounts")
    return tmp_path


@pytest.mark.parametrize(
    "trouble", ["fills during play", "full", "full, switched off", "read-only", "read-only, switched off"]
)
def test_play_goes_on_and_is_saved_once_the_disk_is_back(disk, trouble):
    assert run([*OWN_MOUNTS, *command(on_a_real_disk, disk, trouble)]) == "saved\n"


def test_the_very_first_run_needs_no_writable_disk(disk):
    assert run([*OWN_MOUNTS, *command(first_run_on_a_read_only_disk, disk)]) == "saved\n"


def with_failing_calls(scratch):
    for number, fault in (
        (errno.ENOSPC, DiskFault.FULL),
        (errno.EROFS, DiskFault.FAILING),
        (errno.EIO, DiskFault.FAILING),
    ):
        failing = {"write": number, "sync": number}
        with DataFolder(scratch / str(number) / "data") as folder:
            folder.journal.new_game(HEADER, acts(5))
            with hooked(lambda call, *_, failing=failing: failing.get(call)):
                play_through(folder, fault, failing.clear)


def test_a_disk_that_starts_to_refuse_writes_during_play(tmp_path):
    assert run_hooked(with_failing_calls, tmp_path) == "saved\n" * 3


def on_a_flaky_disk(scratch, taps, seed):
    """A failed sync may leave its commit on the disk, where a naive retry would store it twice."""
    chance, faults = random.Random(seed), 0
    with DataFolder(scratch / "flaky") as folder, DataFolder(scratch / "twin") as twin:
        for number in range(taps):
            with hooked(lambda call, *_: errno.EIO if call != "read" and chance.random() < 0.08 else 0):
                act(folder, f"{seed} {number}")
            act(twin, f"{seed} {number}")
            faults += folder.fault is not None
        expected = seen(twin)
    with DataFolder(folder.path) as folder:
        assert seen(folder) == expected
    print(faults)


def test_a_disk_that_fails_now_and_then_stores_each_act_once(tmp_path):
    assert int(run_hooked(on_a_flaky_disk, tmp_path, 200, 1)) > 20
