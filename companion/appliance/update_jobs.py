"""On the appliance a USB stick can also bring an update. The stick is only read."""

import compileall
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion.appliance.releases import ON_TRIAL, Releases
from companion.devices.sticks import Sticks
from companion.errors import CompanionError
from companion.i18n import _
from companion.i18n.system import reason_for
from companion.storage import backing_up, files
from companion.storage.backup import part_of
from companion.storage.errors import NewerFormatError
from companion.storage.folder import DataFolder, Unsaved
from companion.storage.lessons import wait_for_teaching
from companion.storage.names import REPLACED
from companion.table.report import version_of as running_version
from companion.table.stick_jobs import StickJobs
from companion.table.table import Table

if TYPE_CHECKING:
    from companion.appliance.update_file import UpdateFile

__all__ = ["UpdateJobs", "folder_to_play_in", "running_version"]

SUFFIX = ".update"
BACKUP = "before-update.zip"
"""It is offered among the backups that the device keeps."""


def folder_to_play_in(games: Path, releases: Releases) -> DataFolder:
    """The update that saved the games may be damaged. An older version must still start, to take it again."""
    try:
        return DataFolder(games)
    except NewerFormatError:
        if releases.has(ON_TRIAL):  # it is too old for them, and ending undoes it
            raise
        return DataFolder(games.with_name(f"{games.name}.meanwhile"))


@contextmanager
def _on_the_card() -> Iterator[None]:
    """Or the stick would be blamed."""
    try:
        yield
    except OSError as error:
        words = _("The device's own disk cannot take it: {reason}.")
        raise CompanionError(words.format(reason=reason_for(error))) from error


class UpdateJobs(StickJobs):
    def __init__(self, table: Table, sticks: Sticks, releases: Releases, games: Path) -> None:
        super().__init__(table, sticks)
        self.releases, self._games = releases, games
        self.updated = False
        """Whether the app must now end, so that the service starts the update."""

    @property
    def games_are_too_new(self) -> bool:
        return self._folder.path != self._games

    def find_updates(self, then: Callable[[list[str]], None]) -> None:
        self._start(self._updates, then)

    def check_update(self, name: str, then: Callable[[str], None]) -> None:
        """Reads all of it, and gives its version."""
        self._start(partial(self._check_update, name), then)

    def update(self, name: str) -> None:
        """Nothing may be played until it has ended, since a failed update would take that back."""
        self._start(partial(self._update, name, self._folder.hand_over()), self._note_updated)

    def _note_updated(self, _nothing: None) -> None:
        self.updated = True

    # On the sticks' thread

    def _updates(self) -> list[str]:
        with self._sticks.mounted() as stick:
            names = [
                path.name for path in stick.iterdir() if path.suffix.lower() == SUFFIX and path.is_file()
            ]
        return sorted(name for name in names if not name.startswith("."))  # a Mac gives each a hidden twin

    @contextmanager
    def _opened(self, name: str) -> Iterator["UpdateFile"]:
        from companion.appliance.update_file import UpdateFile  # kept out of the start-up

        with self._sticks.mounted() as stick, (stick / name).open("rb") as file:
            yield UpdateFile(file)

    def _check_update(self, name: str) -> str:
        with self._opened(name) as update:
            for _checked in update.files(self._note_progress):
                pass
        return update.version

    def _update(self, name: str, unsaved: Unsaved) -> None:
        if unsaved.games or unsaved.files:
            raise CompanionError(_("The disk is not saving, so an update would lose the latest acts."))
        with _on_the_card():
            release = self.releases.make_room()
        try:
            self._unpack(name, release)
            with _on_the_card():
                self._back_up_and_switch(release, unsaved)
        except (CompanionError, OSError):
            shutil.rmtree(release, ignore_errors=True)
            raise

    def _unpack(self, name: str, release: Path) -> None:
        with self._opened(name) as update:
            for path, content in update.files(part_of(self._note_progress, 0, 0.4)):
                with _on_the_card():
                    (release / path).parent.mkdir(parents=True, exist_ok=True)
                    (release / path).write_bytes(content)
        compileall.compile_dir(release, quiet=2)  # now, so that no power cut can leave half a compiled file

    def _back_up_and_switch(self, release: Path, unsaved: Unsaved) -> None:
        in_use = self._folder.path.resolve()
        wait_for_teaching(in_use)
        files.make_folder(in_use / REPLACED)
        progress = part_of(self._note_progress, 0.6, 0.9)
        backing_up.back_up(in_use, in_use / REPLACED / BACKUP, progress, unsaved)
        self.releases.switch_to(release, self._games.resolve())
