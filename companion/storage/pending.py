"""A restore that is decided, but whose files are not all in place, as after a power cut.

A restore is laid out in `restoring.new`, and is decided when that is renamed `restoring`. From then on
whoever reads asks `located` for each file, and whoever writes calls `finish` first.
"""

import os
from pathlib import Path

from companion.storage import files, numbered
from companion.storage.names import BACKED_UP, CACHE, JOURNAL, REPLACED, RESTORING

OLD_FILES_REMAIN = "old-files-remain"
"""A mark among the new files."""
REPLACED_STEM = "before-restore"
COPY_OF_REPLACED = f"{REPLACED_STEM}.zip"
MOST_REPLACED = 5


def located(path: Path) -> Path:
    """Where one of a data folder's files, or its folders, is to be read just now."""
    stage = path.parent / RESTORING
    return (
        stage / path.name if any(os.path.lexists(stage / n) for n in (path.name, OLD_FILES_REMAIN)) else path
    )


def under_way(folder: Path) -> bool:
    return (folder / RESTORING).is_dir() or files.unfinished(folder / RESTORING).is_dir()


def finish(folder: Path) -> None:
    """Cut short at any point, it can run again. The folder must be locked, and none of its files open."""
    stage = folder / RESTORING
    files.remove(files.unfinished(stage))
    if not stage.is_dir():
        return
    files.sync(folder)
    if (stage / COPY_OF_REPLACED).exists():
        _keep(stage / COPY_OF_REPLACED, folder / REPLACED)
    if (stage / OLD_FILES_REMAIN).exists():
        for path in (*folder.glob(f"{JOURNAL}*"), *(folder / name for name in (*BACKED_UP, CACHE))):
            files.remove(path)
        files.sync(folder)
        (stage / OLD_FILES_REMAIN).unlink()
        files.sync(stage)
    for path in list(stage.iterdir()):
        path.replace(folder / path.name)
    files.sync(folder)
    stage.rmdir()
    files.sync(folder)


def _keep(copy: Path, kept: Path) -> None:
    files.make_folder(kept)
    files.publish(copy, numbered.next_in(kept, REPLACED_STEM))
    for oldest in numbered.series_in(kept, REPLACED_STEM)[MOST_REPLACED:]:
        oldest.unlink()
