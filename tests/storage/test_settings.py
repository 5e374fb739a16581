import json
from dataclasses import replace

import pytest

from companion.storage import inspection
from companion.storage.folder import DataFolder
from companion.storage.names import SETTINGS
from companion.storage.notices import StoredFile
from companion.storage.settings import Settings

CHOSEN = {
    "language": "zh",
    "mute": True,
    "players": (("小明", "red"), ('[b]"; #\n', "blue")),
    "tray_outline": ((0.1, 0.1), (0.9, 0.1), (1, 0.9), (0.1, 0.9)),
    "slot_segments": (5, 4, 3, 2, 1, 0),
    "pin_lamp": None,
}


@pytest.fixture
def file(tmp_path):
    with DataFolder(tmp_path) as folder:
        folder.change_settings(replace(folder.settings, **CHOSEN))
    return tmp_path / SETTINGS


def test_settings_come_back_as_they_were_chosen(file):
    with DataFolder(file.parent) as folder:
        assert folder.settings == Settings(**CHOSEN) == inspection.stored_settings(file.parent)
        assert folder.settings.players[0].name == "小明"
        assert not folder.notices


def test_a_key_from_a_later_release_is_kept(file):
    file.write_text(json.dumps({"format": 1, "theme": {"hue": [1, 2]}}))
    with DataFolder(file.parent) as folder:
        folder.change_settings(replace(folder.settings, mute=True))
    assert json.loads(file.read_text())["theme"] == {"hue": [1, 2]}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_is_not_damaged(file, encoding):
    file.write_text(file.read_text(), encoding=encoding, newline="\r\n")
    with DataFolder(file.parent) as folder:
        assert (folder.settings, folder.notices) == (Settings(**CHOSEN), [])


@pytest.mark.parametrize(
    "wrong",
    [
        {"language": ["en"]},
        {"mute": 1},
        {"leds_per_slot": True},
        {"brightness_percent": 101},
        {"slot_segments": [0, 0, 1, 2, 3, 4]},
        {"tray_outline": [[0, 0], [1, 0], [1, float("nan")], [0, 1]]},
        {"tray_outline": [[0, 0]]},
        {"players": ["ab"]},
    ],
)
def test_a_wrong_value_is_refused_in_a_call_and_costs_only_itself_in_the_file(file, wrong):
    with DataFolder(file.parent) as folder:
        with pytest.raises(ValueError, match="not allowed"):
            folder.change_settings(replace(folder.settings, table_flat=True, **wrong))
        assert folder.settings == Settings(**CHOSEN)
    file.write_text(json.dumps(CHOSEN | wrong))
    with DataFolder(file.parent) as folder:
        assert folder.settings == Settings(**{key: CHOSEN[key] for key in CHOSEN.keys() - wrong.keys()})
        assert [notice.part for notice in folder.notices] == [StoredFile.SETTINGS]


def test_a_torn_file_gives_the_defaults_once_and_is_kept(file):
    torn = file.read_bytes()[:-30]
    file.write_bytes(torn)
    with DataFolder(file.parent) as folder:
        assert (folder.settings, folder.notices[0].kept_as.read_bytes()) == (Settings(), torn)
    with DataFolder(file.parent) as folder:
        assert folder.notices == []


@pytest.mark.parametrize("junk", [b"", b"[]", b"\0" * 999, b"[" * 99_999, b"9" * 9999, None], ids=range(6))
def test_the_app_starts_whatever_stands_in_the_settings_place(tmp_path, junk):
    if junk is None:
        (tmp_path / SETTINGS).mkdir()
    else:
        (tmp_path / SETTINGS).write_bytes(junk)
    with DataFolder(tmp_path) as folder:
        assert (folder.settings, folder.fault) == (Settings(), None)
        assert folder.notices[0].kept_as.exists()
