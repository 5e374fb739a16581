"""What the table can do with a USB stick: back up, restore, and save a report. One job runs at a time."""

import errno
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from companion.devices.sticks import Stick, Sticks
from companion.errors import CompanionError
from companion.i18n import _
from companion.i18n.system import reason_for
from companion.storage import backing_up, backup, files, numbered, restoring
from companion.storage.backup import BackupError, Holdings
from companion.storage.folder import Unsaved
from companion.storage.names import REPLACED
from companion.storage.pending import MOST_REPLACED, REPLACED_STEM
from companion.table.present.backups import what_it_holds, what_it_lacks
from companion.table.present.findings import Component, Finding
from companion.table.report import report
from companion.table.table import Table

__all__ = ["MOST_REPLACED", "BackupFile", "Holdings", "StickJobs"]

REPORT_STEM = "shadow-companion-report"
REPORTS = "reports"
"""A folder on the stick, so that they are not offered as backups."""

Result = TypeVar("Result")


class BackupFile(NamedTuple):
    name: str
    on_stick: bool
    """Otherwise the device kept it when a restore replaced its contents."""


class JobReport(NamedTuple):
    words: str
    succeeded: bool


class StickJobs:
    def __init__(self, table: Table, sticks: Sticks) -> None:
        self.last: JobReport | None = None
        self.progress = 0.0
        """The share of the running job that is done."""
        self.restored = False
        """Whether the app must now start again, to open what was restored."""
        self._table, self._sticks, self._folder = table, sticks, table.folder
        self._finish: Callable[[], None] | None = None
        self._done: Callable[[], bool] = bool
        self._pluggings_offered = 0

    @property
    def stick(self) -> Stick | None:
        return self._sticks.stick

    @property
    def busy(self) -> bool:
        return self._finish is not None

    def take_offer(self) -> bool:
        """True once for each stick that is plugged in while the app runs."""
        offered, self._pluggings_offered = self._pluggings_offered, self._sticks.pluggings
        return offered != self._pluggings_offered and self.stick is not None

    def poll(self) -> None:
        if self._finish and self._done():
            finish, self._finish = self._finish, None
            finish()

    def back_up(self) -> None:
        """Play may go on meanwhile."""
        self._start(partial(self._back_up, self._folder.unsaved()), self._say)

    def save_report(self, findings: dict[Component, Finding]) -> None:
        game = self._table.stored_game(None)
        pack = partial(report, self._folder.path, findings, game.record if game else "")
        self._start(lambda: self._save_report(pack()), self._say)

    def find_backups(self, then: Callable[[list[BackupFile]], None]) -> None:
        self._start(self._backups, then)

    def check_backup(self, file: BackupFile, then: Callable[[Holdings], None]) -> None:
        self._start(partial(self._check, file), then)

    def restore(self, file: BackupFile) -> None:
        """Nothing may be played until it has ended, since that would be in neither backup."""
        self._start(partial(self._restore, file, self._folder.hand_over()), self._note_restored)

    def _start(self, job: Callable[[], Result], then: Callable[[Result], None]) -> None:
        assert not self.busy
        self.last, self.progress = None, 0.0
        future = self._sticks.run(job)
        self._done, self._finish = future.done, partial(self._end, future, then)

    def _end(self, future: Future[Result], then: Callable[[Result], None]) -> None:
        if future.exception():
            self._folder.take_back()
        try:
            result = future.result()
        except (CompanionError, OSError) as error:
            self.last = JobReport(_trouble(error), succeeded=False)
        else:
            then(result)

    def _say(self, outcome: JobReport) -> None:
        self.last = outcome

    def _note_restored(self, _holdings: Holdings) -> None:
        self.restored = True

    # On the sticks' thread

    def _note_progress(self, done: float) -> None:
        self.progress = done

    def _back_up(self, unsaved: Unsaved) -> JobReport:
        with self._sticks.mounted() as stick:
            path = numbered.next_in(stick, backup.STEM)
            holdings = backing_up.back_up(self._folder.path, path, self._note_progress, unsaved)
        if holdings.lacks:
            saved = _("Saved only in part, as {file}.").format(file=path.name)
            return JobReport(f"{saved}\n{what_it_holds(holdings)}\n{what_it_lacks(holdings)}", False)
        return JobReport(f"{_saved_as(path.name)}\n{what_it_holds(holdings)}", True)

    def _save_report(self, content: bytes) -> JobReport:
        with self._sticks.mounted() as stick:
            (stick / REPORTS).mkdir(exist_ok=True)
            path = numbered.next_in(stick / REPORTS, REPORT_STEM)
            files.write_whole(path, content)
        return JobReport(_saved_as(f"{REPORTS}/{path.name}"), True)

    def _backups(self) -> list[BackupFile]:
        found = []
        if self.stick:
            with self._sticks.mounted() as stick:
                found = [BackupFile(path.name, True) for path in numbered.zips_in(stick, backup.STEM)]
        kept = numbered.zips_in(self._folder.path / REPLACED, REPLACED_STEM)
        return found + [BackupFile(path.name, False) for path in kept]

    @contextmanager
    def _reached(self, file: BackupFile) -> Iterator[Path]:
        if file.on_stick:
            with self._sticks.mounted() as stick:
                yield stick / file.name
        else:
            yield self._folder.path / REPLACED / file.name

    def _check(self, file: BackupFile) -> Holdings:
        with self._reached(file) as path:
            return backup.check(path, self._note_progress)

    def _restore(self, file: BackupFile, unsaved: Unsaved) -> Holdings:
        with self._reached(file) as path:
            try:
                return restoring.restore(path, self._folder.path, unsaved, self._note_progress)
            except OSError as error:
                words = _("The device's own disk cannot take it: {reason}.")
                raise BackupError(words.format(reason=reason_for(error))) from error


def _saved_as(name: str) -> str:
    return _("Saved as {file}. You can pull the stick out.").format(file=name)


def _trouble(error: CompanionError | OSError) -> str:
    if isinstance(error, CompanionError):
        words = str(error)
    elif error.errno in (errno.ENOSPC, errno.EDQUOT):
        words = _("The stick is full.")
    elif error.errno in (errno.EROFS, errno.EACCES, errno.EPERM):
        words = _("The stick is read-only.")
    elif error.errno in backup.DISK_GONE:
        words = _("The stick was pulled out, or is failing.")
    else:
        words = _("It did not work: {reason}.").format(reason=reason_for(error))
    return _("{trouble} Nothing was changed.").format(trouble=words)
