"""The one-minute check: throw ten times, say whether each was read right, and see how the device does."""

from functools import partial

from companion.appliance.minute_check import THROWS, Measure, MinuteCheck
from companion.i18n import _
from companion.table.present.findings import Condition, Finding
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.screen import Navigator, Page
from companion.ui.screens.devices.doctor import draw_finding, examine
from vision.dice import Kind, Throw

ICONS = dict(zip(Measure, ("d6", "history", "white", "power"), strict=True))


class CheckScreen(Page):
    def __init__(self, shell: Navigator) -> None:
        super().__init__(shell)
        self._start()

    def title(self) -> str:
        return _("One-minute check")

    def _start(self) -> None:
        self.check = MinuteCheck(self.table.folder.path)

    def enter(self) -> None:
        self.table.lend_dice(self._land)

    def leave(self) -> None:
        self.table.lend_dice(None)

    def _land(self, throw: Throw) -> None:
        if not self.check.over:
            self.check.land(throw)
            self.shell.hold_taps()
            self.shell.redraw()

    def tick(self) -> None:
        if self.table.devices.check_camera() != self._camera:
            self.shell.redraw()

    def draw_body(self, body: Rect) -> None:
        self._camera = self.table.devices.check_camera()
        take_back = self.check.take_back if self.check.trials else None
        self.button(self.corner(130), _("Undo"), take_back, icon="undo", style=theme.QUIET, key="undo")
        if self.check.over:
            self._draw_outcome(body)
        else:
            self._draw_throw(body, self._camera)

    def _draw_throw(self, body: Rect, camera: Finding) -> None:
        trials, throw, seeing = self.check.trials, self.check.waiting, camera.condition is Condition.OK
        heading, body = body.cut_top(46, 4)
        progress, body = body.cut_top(8, 12)
        buttons, tray = body.cut_bottom(72, 10)
        if throw:
            words = _("Is this what the dice show?")
        else:
            words = _("Throw both dice: {number} of {count}").format(number=len(trials) + 1, count=THROWS)
        self.text(heading, words if seeing or throw else camera.summary, theme.LARGE, theme.GOLD, elide=True)
        hues = [theme.HEAL if trial.right else theme.BLOOD for trial in trials] + [theme.RAISED] * THROWS
        for step, hue in zip(progress.columns(THROWS, 4), hues, strict=False):
            self.panel(step, hue, radius=3)
        self.panel(tray)
        values = {die.kind: die.value for die in throw.dice} if throw else {}
        for cell, kind in zip(tray.centred(400, 170).columns(2, 60), Kind, strict=True):
            self.die(cell, kind, values.get(kind), theme.INK if kind in values else theme.FAINT)
        missed, wrong, right = buttons.columns(3, 10)
        no, yes = partial(self.check.judge, right=False), partial(self.check.judge, right=True)
        miss = no if seeing and not throw else None
        self.button(missed, _("It missed my throw"), miss, icon="camera-off", size=20, key="missed")
        self.button(wrong, _("Wrong"), no if throw else None, icon="close", size=22, key="wrong")
        agree = yes if throw else None
        self.button(right, _("That is right"), agree, icon="check", style=theme.PRIMARY, size=22, key="right")

    def _draw_outcome(self, body: Rect) -> None:
        foot, rows = body.cut_bottom(60, 10)
        for row, (measure, finding) in zip(
            rows.rows(len(Measure)), self.check.findings().items(), strict=True
        ):
            draw_finding(self, row, ICONS[measure], _(measure.value), finding, size=21)
        self.button(self.corner(190), _("Check again"), self._start, icon="again", key="again")
        save, words = foot.cut_right(280, 12)
        saved = self.check.saved
        kept = _("The result is in every report that you save.")
        self.text(words, kept if saved else _("The disk could not keep this result."), theme.BODY, theme.DIM)
        to_stick = self._save_report if saved else None
        self.button(
            save, _("Save to a USB stick"), to_stick, icon="download", style=theme.PRIMARY, key="save"
        )

    def _save_report(self) -> None:
        """With no stick, that screen asks for one."""
        jobs = self.shell.stick_jobs
        if jobs.stick and not jobs.busy:
            jobs.save_report(examine(self.table))
        self.shell.exits.to_stick()
