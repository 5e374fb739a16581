"""What each release saved must open whole in this one."""

import json
import shutil
from importlib.metadata import version

import pytest

from companion import DISTRIBUTION
from companion.cli import main
from companion.storage.folder import DataFolder
from companion.storage.names import JOURNAL, SETTINGS
from tests.storage.backups import backed_up, restored
from tests.storage.releases import SAVED, everything_in, standing

each_release = pytest.mark.parametrize("release", sorted(SAVED.iterdir()), ids=lambda path: path.name)


def expected_of(release):
    return json.loads((release / "expected.json").read_text(encoding="utf-8"))


def test_this_release_has_left_its_files():
    assert (SAVED / version(DISTRIBUTION)).is_dir(), "run python -m tests.storage.releases"


@each_release
@pytest.mark.parametrize("damaged", [False, True])
def test_its_data_folder_opens_whole(release, tmp_path, damaged):
    path = shutil.copytree(release / "data", tmp_path / "data")
    if damaged:
        (path / JOURNAL).write_bytes(b"?" + (path / JOURNAL).read_bytes()[1:])
    assert_whole(path, release, notices=damaged)


@pytest.mark.parametrize("packed", sorted(SAVED.glob("*/backup.zip")), ids=lambda path: path.parent.name)
def test_its_backup_is_restored_whole(packed, tmp_path):
    assert_whole(restored(packed, tmp_path), packed.parent, notices=0, was_restored=True)


@each_release
def test_its_data_folder_is_backed_up_whole_before_this_release_has_opened_it(release, tmp_path):
    file, holdings = backed_up(shutil.copytree(release / "data", tmp_path / "data"))
    assert holdings.lacks == []
    assert_whole(restored(file, tmp_path / "new"), release, notices=0, was_restored=True)


def assert_whole(path, release, notices, was_restored=False):
    expected = expected_of(release)
    if was_restored:
        expected["settings"] |= {"sharing": False, "share_key": "", "remote": False, "remote_key": ""}
        expected["settings"]["upside_down"] = False  # as the panel of the device that restores it is
    with DataFolder(path) as folder:
        found = everything_in(folder)
        assert (folder.fault, len(folder.notices)) == (None, notices)
    if "hints_read" in expected["settings"]:  # the hints are gone, but the file keeps what it was told
        found["settings"]["hints_read"] = json.loads((path / SETTINGS).read_bytes())["hints_read"]
    assert found.pop("settings").items() >= expected.pop("settings").items()
    if release.name == "1.0.0-before-mending":
        found = without_new_spellings(found)
    assert found == {"cards": [], "sources": [], "request_ids": []} | expected


def without_new_spellings(found):
    """The current game of that folder has names that now need quotes, and a repeat out of range."""
    text = json.dumps([found["entries"], found["history"]], ensure_ascii=False)
    entries, history = json.loads(text.replace('\\"', "").replace("ability-at-any-range", "ability"))
    return found | {"entries": entries, "history": history}


@each_release
def test_its_record_is_imported_and_exported_with_the_same_outcome(release, tmp_path, capsys):
    assert main(["import", "--data-dir", str(tmp_path), str(release / "record.txt")]) == 0
    capsys.readouterr()
    assert main(["export", "--data-dir", str(tmp_path)]) == 0
    assert json.loads(json.dumps(standing(capsys.readouterr().out))) == expected_of(release)["archive"][0]
