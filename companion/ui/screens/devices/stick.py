"""Backs up to a USB stick, restores or updates from one, and saves a report for a bug."""

from functools import partial

from companion.appliance.update_jobs import UpdateJobs, running_version
from companion.i18n import N_, _
from companion.table.command import Command
from companion.table.present.backups import what_it_holds, what_it_lacks
from companion.table.stick_jobs import MOST_REPLACED, BackupFile, Holdings, StickJobs
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.screen import Navigator, Page, Question, Screen
from companion.ui.screens.devices.doctor import examine
from companion.ui.screens.menu_items import MenuItem, draw_items, visit

FILES_A_PAGE = 5


def _percent(jobs: StickJobs) -> int:
    return int(100 * jobs.progress)


def _draw_progress(screen: Screen, bar: Rect) -> None:
    screen.box(bar, theme.EDGE)
    screen.box(bar._replace(w=bar.w * screen.shell.stick_jobs.progress), theme.GOLD)


class _JobPage(Page):
    """Its foot says how the stick and the last job stand."""

    def _standing(self) -> object:
        jobs = self.shell.stick_jobs
        return jobs.stick, jobs.busy, jobs.last, _percent(jobs)

    def tick(self) -> None:
        if self._standing() != self._shown:
            self.shell.redraw()

    def draw_standing(self, rect: Rect, otherwise: str) -> None:
        jobs, self._shown = self.shell.stick_jobs, self._standing()
        self.panel(rect)
        mark, rest = rect.inset(18, 8).cut_left(32, 14)
        if jobs.busy:
            words = _("Working: {percent}%. Leave the stick in.").format(percent=_percent(jobs))
            icon, hue = "history", theme.GOLD
            bar, rest = rest.centred(rest.w, 48).cut_bottom(8, 6)
            _draw_progress(self, bar)
        elif jobs.last:
            icon, hue = ("check", theme.HEAL) if jobs.last.succeeded else ("warning", theme.BLOOD)
            words = jobs.last.words
        else:
            icon, words, hue = "info", otherwise, theme.DIM
        self.icon(mark, icon, hue)
        self.text(rest, words, 20, hue, elide=True)


class StickScreen(_JobPage):
    def leave(self) -> None:
        """A job that ends after this keeps its report for the next visit."""
        self.shell.stick_jobs.last = None

    def title(self) -> str:
        return _("USB stick")

    def draw_body(self, body: Rect) -> None:
        jobs = self.shell.stick_jobs
        ready = jobs.stick is not None and not jobs.busy
        items: list[MenuItem] = [
            ("download", _("Back everything up"), jobs.back_up if ready else None),
            ("history", _("Restore a backup"), None if jobs.busy else visit(self.shell, Backups)),
            (
                "doctor",
                _("Save a report for a bug"),
                (lambda: jobs.save_report(examine(self.table))) if ready else None,
            ),
        ]
        if isinstance(jobs, UpdateJobs):
            update = visit(self.shell, partial(Updates, jobs=jobs))
            items.append(("again", _("Update the app"), update if ready else None))
        foot, tiles = body.cut_bottom(150, 10)
        draw_items(self, tiles.columns(len(items), 8), items)
        if jobs.stick:
            self.text(self.corner(380), jobs.stick.label, 20, theme.DIM, align="right", lines=1, elide=True)
        holds = _("A backup holds every game, the settings, and the taught dice and cards.")
        self.draw_standing(foot, holds if jobs.stick else _("Plug in a USB stick."))


class Backups(_JobPage):
    def __init__(self, shell: Navigator) -> None:
        super().__init__(shell)
        self._files: list[BackupFile] = []
        shell.stick_jobs.find_backups(self._files.extend)

    def title(self) -> str:
        return _("Restore a backup")

    def draw_body(self, body: Rect) -> None:
        jobs = self.shell.stick_jobs
        foot, rows = body.cut_bottom(76, 10)
        for row, file in zip(rows.rows(FILES_A_PAGE), self.paged(self._files, FILES_A_PAGE), strict=False):
            label = file.name if file.on_stick else _("Kept on this device: {file}").format(file=file.name)
            read = None if jobs.busy else partial(jobs.check_backup, file, partial(self._ask, file))
            self.button(
                row, label, read, icon="download" if file.on_stick else "storage", key=file, elide=True
            )
        self.draw_standing(foot, _("The newest is first.") if self._files else _("No backup was found."))

    def _ask(self, file: BackupFile, holdings: Holdings) -> None:
        if self.shell.screen is self:
            keeps = _("It replaces all that is here. The device keeps what its last {n} restores replaced.")
            lines = (what_it_holds(holdings), what_it_lacks(holdings), keeps.format(n=MOST_REPLACED))
            detail, restore = "\n".join(filter(None, lines)), partial(self._restore, file)
            self.shell.open(Question(self.shell, _("Restore this backup?"), detail, _("Restore"), restore))
            self.shell.hold_taps()

    def _restore(self, file: BackupFile) -> None:
        self.shell.stick_jobs.restore(file)
        self.shell.open(Restoring(self.shell))


class Restoring(Screen):
    """It has no way back, since an act played now would be lost."""

    WORDS = N_("Restoring. The game will start again by itself.")

    def draw(self, area: Rect) -> None:
        bar, middle = area.centred(640, 140).cut_bottom(8, 12)
        self.text(middle, _(self.WORDS), theme.TITLE, theme.GOLD, align="centre", serif=True)
        self._shown = _percent(self.shell.stick_jobs)
        _draw_progress(self, bar)

    def obey(self, command: Command) -> None:
        pass

    def tick(self) -> None:
        jobs = self.shell.stick_jobs
        if jobs.restored or (isinstance(jobs, UpdateJobs) and jobs.updated):
            self.shell.quit()
        elif not jobs.busy:
            self.shell.back()
        elif _percent(jobs) != self._shown:
            self.shell.redraw()


class Updates(_JobPage):
    def __init__(self, shell: Navigator, jobs: UpdateJobs) -> None:
        super().__init__(shell)
        self._jobs, self._names = jobs, list[str]()
        jobs.find_updates(self._names.extend)

    def title(self) -> str:
        return _("Update the app")

    def draw_body(self, body: Rect) -> None:
        jobs, (foot, rows) = self._jobs, body.cut_bottom(76, 10)
        for row, name in zip(rows.rows(FILES_A_PAGE), self.paged(self._names, FILES_A_PAGE), strict=False):
            read = None if jobs.busy else partial(jobs.check_update, name, partial(self._ask, name))
            self.button(row, name, read, icon="again", key=name, elide=True)
        found = _("This device has version {version}.").format(version=running_version())
        self.draw_standing(foot, found if self._names else _("The stick has no file that ends in .update."))

    def _ask(self, name: str, version: str) -> None:
        if self.shell.screen is self:
            heading = _("Update to version {version}?").format(version=version)
            detail = _(
                "Your games are backed up first. If it does not start, version {version} comes back.\n"
                "Take an update only from someone you trust: it can read the games and the Wi-Fi passwords."
            ).format(version=running_version())
            self.shell.open(Question(self.shell, heading, detail, _("Update"), partial(self._update, name)))
            self.shell.hold_taps()

    def _update(self, name: str) -> None:
        self._jobs.update(name)
        self.shell.open(Updating(self.shell))


class Updating(Restoring):
    WORDS = N_("Updating. The game will start again by itself.")
