"""Keep my throws."""

import os
import shutil
from dataclasses import replace

import pytest

from companion.cli import main
from companion.storage import kept_throws
from companion.storage.folder import DataFolder
from companion.storage.labels import read_labels
from tests.bench import accuracy
from vision.dice import Kind
from vision.reading.reader import Reader
from vision.scenes.simulated import still


@pytest.fixture(scope="module")
def dice():
    return {die.kind: die for die in Reader().read(still(5, 3))}


@pytest.fixture
def folder(tmp_path):
    with DataFolder(tmp_path / "data") as folder:
        folder.change_settings(replace(folder.settings, keep_throws=True))
        yield folder


def keep(folder, dice, name="a"):
    crops = [f"{name}{kind}.jpg" for kind in Kind]
    for crop, kind in zip(crops, Kind, strict=True):
        folder.kept_throws.keep(crop, dice[kind], dice[kind].value)
    return crops


def labels(folder):
    rows = read_labels(folder.kept_throws.folder)
    assert sorted(folder.kept_throws.folder.glob("*.jpg")) == [row.path for row in rows]
    return [f"{kind} {value}" for row in rows for kind in Kind for value in row.values[kind]]


def test_nothing_is_kept_unless_the_owner_asks(tmp_path, dice):
    with DataFolder(tmp_path) as folder:
        crops = keep(folder, dice)
        folder.kept_throws.correct(crops, {Kind.D6: 1})
        folder.kept_throws.withdraw(crops)
    assert not folder.kept_throws.folder.exists()


def test_labels_follow_corrections_and_undo_without_a_sync(folder, dice, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", lambda _: pytest.fail("it waited for the disk"))
        first, second = keep(folder, dice, "a"), keep(folder, dice, "b")
        folder.kept_throws.correct(second, {Kind.D6: 2, Kind.D4: 3})
        assert labels(folder) == ["d6 5", "d4 3", "d6 2", "d4 3"]
        folder.kept_throws.withdraw(first)
        keep(folder, dice | {Kind.D6: replace(dice[Kind.D6], cocked=True)}, "c")
        assert labels(folder) == ["d6 2", "d4 3", "d4 3"]


def test_after_a_power_cut_torn_files_go_and_the_rest_can_be_corrected(folder, dice):
    crops = keep(folder, dice)
    folder.close()
    for torn in (min(folder.kept_throws.folder.glob("*.jpg")), folder.kept_throws.folder / "labels.csv"):
        torn.write_bytes(b"")
    with DataFolder(folder.path) as again:
        again.kept_throws.correct(crops, {Kind.D6: 1, Kind.D4: 1})
        assert labels(again) == ["d4 1"]


def test_the_oldest_go_first_and_the_owner_may_take_the_folder_away(folder, dice, monkeypatch):
    monkeypatch.setattr(kept_throws, "MOST_PICTURES", 3)
    for name in "abc":
        keep(folder, dice, name)
    assert labels(folder) == ["d4 3", "d6 5", "d4 3"]
    shutil.rmtree(folder.kept_throws.folder)
    keep(folder, dice, "d")
    assert labels(folder) == ["d6 5", "d4 3"]


def test_teach_and_the_accuracy_benchmark_read_the_folder(folder, dice, capsys, monkeypatch, tmp_path):
    keep(folder, dice)
    assert main(["teach", str(folder.kept_throws.folder), "--data-dir", str(folder.path)]) == 0
    assert [lesson[:2] for lesson in folder.lessons.read()] == [("d6", 5), ("d4", 3)]
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", ["accuracy", str(folder.kept_throws.folder)])
    accuracy.main()
    assert capsys.readouterr().out.count("| 1 of 1 | 0 |") == 2
