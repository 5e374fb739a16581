"""Puts a backup in the place of a data folder's contents: all of it, or none."""

import shutil
from contextlib import suppress
from pathlib import Path

from companion.storage import backing_up, database, files, pending
from companion.storage.backup import Holdings, Progress, opened, part_of
from companion.storage.folder import Unsaved
from companion.storage.lessons import wait_for_teaching
from companion.storage.names import JOURNAL, REPLACED, RESTORING, SETTINGS
from companion.storage.settings_file import as_json, read_settings
from companion.storage.upgrade import upgraded


def restore(file: Path, folder: Path, unsaved: Unsaved, progress: Progress) -> Holdings:
    """The folder must have been handed over. `BackupError` and `OSError` mean that nothing has changed."""
    stage = files.unfinished(folder / RESTORING)
    pending.finish(folder)
    try:
        stage.mkdir()
        wait_for_teaching(folder)
        holdings = _lay_out(file, stage, part_of(progress, 0, 0.6))
        _keep_the_picture_upright(folder, stage)
        _copy_present_contents(folder, stage, unsaved, part_of(progress, 0.6, 1))
        for path in (*stage.rglob("*"), stage):
            files.sync(path)
        stage.replace(folder / RESTORING)
    except database.TROUBLE as error:
        raise error if isinstance(error, OSError) else OSError(str(error)) from None
    finally:
        shutil.rmtree(stage, ignore_errors=True)
    with suppress(OSError):  # it is decided, so the next to write finishes it
        pending.finish(folder)
    return holdings


def _lay_out(file: Path, stage: Path, progress: Progress) -> Holdings:
    with opened(file, progress) as backup:
        database.build_beside(stage / JOURNAL, map(upgraded, backup.games())).replace(stage / JOURNAL)
        for name in backup.files:
            (stage / name).parent.mkdir(parents=True, exist_ok=True)
            with (stage / name).open("wb") as copy:
                copy.writelines(backup.pieces_of(name))
    if (stage / SETTINGS).exists():  # its keys may have been revoked since
        stored, _whole = read_settings(stage / SETTINGS)
        unshared = {"sharing": False, "share_key": "", "remote": False, "remote_key": ""}
        (stage / SETTINGS).write_bytes(as_json(stored | unshared))
    (stage / pending.OLD_FILES_REMAIN).touch()
    return backup.holdings


def _keep_the_picture_upright(folder: Path, stage: Path) -> None:
    """The backup may be of a device whose panel was fitted the other way up."""
    (here, _whole), (stored, _whole) = (read_settings(place / SETTINGS) for place in (folder, stage))
    if (upside_down := here.get("upside_down", False)) != stored.get("upside_down", False):
        (stage / SETTINGS).write_bytes(as_json(stored | {"upside_down": upside_down}))


def _copy_present_contents(folder: Path, stage: Path, unsaved: Unsaved, progress: Progress) -> None:
    copy = stage / pending.COPY_OF_REPLACED
    present = backing_up.back_up(folder, copy, progress, unsaved)
    if not (present.games or present.files or present.lacks):  # a new device
        copy.unlink()
        return
    for damaged in (folder / name for name in present.lacks if "/" not in name):
        files.keep_damaged(damaged, files.place_for_damaged(damaged))
    files.make_folder(folder / REPLACED)
