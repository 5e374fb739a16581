"""Setting up the camera: a live view, the tray's outline, advice and a test throw."""

import math
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from companion.i18n import N_, _
from companion.ui.kit import textures, theme
from companion.ui.kit.rect import Rect
from companion.ui.screen import Navigator, Page
from companion.ui.screens.devices.tray_outline import outline_fault
from vision.dice import Throw
from vision.focus import Focusing

if TYPE_CHECKING:
    from vision.imaging.outline import Outline
    from vision.reading.setup_check import SetupCheck

WHOLE_PICTURE = ((0.04, 0.05), (0.96, 0.05), (0.96, 0.95), (0.04, 0.95))
ADVICE = {
    "DARK": N_("Too dark. Put a lamp over the tray."),
    "GLARE": N_("Glare. Move the lamp aside, or line the tray with felt."),
    "NO_DICE": N_("Put the d6 and the d4 in the tray."),
    "BLURRED": N_("Blurred. Focus the lens, or move it further away."),
    "FAR": N_("The dice look small. Bring the camera closer."),
    "OVERHEAD": N_("Tilt the camera to about 25°, to see the d4's sides."),
    "LOW": N_("Raise the camera, to about 25° from straight down."),
}
"""By the names of `vision.reading.setup_check.Advice`, which would load OpenCV if imported."""
FOCUS = {
    Focusing.UNDER_WAY: N_("Focusing on the dice…"),
    Focusing.LOCKED: N_("The focus is locked."),
    Focusing.NO_MOTOR: N_("This lens is fixed, or is turned by hand."),
    Focusing.FAILED: N_("Nothing sharp was found. Put both dice in, and add light."),
}


class CameraSetup(Page):
    def __init__(self, shell: Navigator) -> None:
        super().__init__(shell)
        self.check: SetupCheck | None = None
        self.throw: Throw | None = None
        self.tray: Outline | None = self.table.settings.tray_outline
        """As it is drawn. One that was found may be a card's edges, so it is stored only by a tap."""
        self.finding = self.tray is None
        self.remark = ""
        """What the table should know or do about the outline."""
        self._held: int | None = None
        self._dragged = False
        self._texture: Any = None
        self._shown = Rect(0, 0, 1, 1)

    def title(self) -> str:
        return _("Set up the camera")

    def draw_body(self, body: Rect) -> None:
        self._view, side = body.cut_left(body.w * 0.6, 10)
        buttons, self._view = self._view.cut_bottom(52)
        self._test, self._advice = side.cut_bottom(128, 8)
        find, whole, focus = buttons.columns(3)
        self.button(find, _("Find the tray"), self._find, icon="spark", key="find")
        self.button(whole, _("Whole picture"), lambda: self._keep(None), icon="display", key="whole")
        self._focusing = self.table.devices.focusing
        start = None if self._focusing is Focusing.UNDER_WAY else self.table.devices.focus
        self.button(focus, _("Focus"), start, icon="camera", key="focus")
        if self._is_unsaved:
            keep = partial(self._keep, self.tray)
            self.button(
                self.corner(230), _("Keep this outline"), keep, style=theme.PRIMARY, size=20, key="keep"
            )
        for rect in (self._view, self._advice, self._test):
            self.panel(rect, theme.PANEL, theme.EDGE)
        self._live = self.layer()
        self._draw_live()

    @property
    def _is_unsaved(self) -> bool:
        return self._held is None and self.tray != self.table.settings.tray_outline

    def enter(self) -> None:
        self.table.lend_dice(self._land)

    def leave(self) -> None:
        self.table.lend_dice(None)

    def _land(self, throw: Throw) -> None:
        self.throw = throw
        self.shell.redraw()

    def tick(self) -> None:
        if self.table.devices.focusing is not self._focusing:
            self.shell.redraw()
        check = self.table.devices.check_camera_setup()
        if check is self.check:
            return
        self.check, self._texture = check, check and textures.from_picture(check.view)
        if check and self.finding:
            self._propose(check.tray)
        self._draw_live()

    def _find(self) -> None:
        self.finding = True

    def _propose(self, found: "Outline | None") -> None:
        self.finding = False
        if found is None or outline_fault(found):
            self.remark = N_("No tray found. Drag the corners.")
        else:
            self.tray, self.remark = found, N_("Is this the tray's floor? Keep it, or drag the corners.")
        self.shell.redraw()

    def _keep(self, tray: "Outline | None") -> None:
        fault = outline_fault(tray) if tray else None
        if fault is None:
            self.table.change_settings(replace(self.table.settings, tray_outline=tray))
        self.tray, self.finding = self.table.settings.tray_outline, False
        self.remark = fault.value if fault else ""
        self._draw_live()
        self.shell.redraw()  # for the Keep button

    def _draw_live(self) -> None:
        self._live.wipe()
        self._draw_test_throw(self._test.inset(14, 10))
        if self.check is None:
            busy = self._focusing is Focusing.UNDER_WAY
            waiting = _(FOCUS[self._focusing]) if busy else _("No picture. Check the camera's cable.")
            self._live.text(self._view.inset(20), waiting, theme.LARGE, theme.DIM, align="centre")
            return
        self._draw_view(self.check)
        lines = [("warning", _(ADVICE[advice.name]), theme.GOLD) for advice in self.check.advice[:3]]
        lines = lines or [("check", _("Focus, light and tilt are good."), theme.HEAL)]
        drag = ("hand", _(self.remark or N_("Drag the corners to fit the floor.")), theme.DIM)
        lines.append(("warning", drag[1], theme.GOLD) if self.remark else drag)
        if self._focusing in FOCUS:
            lines = [("camera", _(FOCUS[self._focusing]), theme.MIST), *lines[:2], *lines[2:][-1:]]
        rows = self._advice.inset(12, 8).rows(4, 2)
        for row, (icon, text, colour) in zip(rows, lines, strict=False):
            mark, words = row.cut_left(28, 10)
            self._live.icon(mark.centred(26), icon, colour)
            self._live.text(words, text, 17, colour)

    def at(self, x: float, y: float) -> tuple[float, float]:
        """From shares of the picture to the screen."""
        return self._shown.x + x * self._shown.w, self._shown.top - y * self._shown.h

    def _corners(self) -> list[tuple[float, float]]:
        return [self.at(*corner) for corner in self.tray or WHOLE_PICTURE]

    def _draw_view(self, check: "SetupCheck") -> None:
        self._shown = self._live.picture(self._view.inset(4), self._texture)
        corners, (width, height) = self._corners(), check.frame_px
        self._live.line([*corners, corners[0]], theme.GOLD)
        for x, y in corners:
            self._live.disc(Rect(x, y, 0, 0).centred(28), theme.NIGHT)
            self._live.disc(Rect(x, y, 0, 0).centred(22), theme.GOLD)
        for die in check.dice:
            x, y = self.at(die.box.x0 / width, die.box.y1 / height)
            right, top = self.at(die.box.x1 / width, die.box.y0 / height)
            frame = Rect(x, y, right - x, top - y).inset(-4)
            self._live.panel(frame, theme.CLEAR, theme.HEAL if die.sure else theme.GOLD, edge_width=2)

    def _draw_test_throw(self, card: Rect) -> None:
        heading, rest = card.cut_top(24)
        self._live.text(heading, _("Test throw"), theme.BODY, theme.GOLD, serif=True)
        if self.throw is None:
            self._live.text(rest, _("Throw both dice into the tray."), 17, theme.DIM)
            return
        for die in self.throw.dice:
            cell, rest = rest.cut_left(64, 8)
            self._live.die(cell, die.kind, die.value, theme.INK if die.sure else theme.GOLD)
        verdict = _("Read for sure") if self.throw.sure else _("Not sure. Try Teach my dice.")
        self._live.text(rest, verdict, 17, theme.HEAL if self.throw.sure else theme.GOLD)

    def on_touch_down(self, touch: Any) -> bool:
        distances = [math.dist(corner, touch.pos) for corner in self._corners()]
        if self.check and min(distances) < theme.TOUCH and self._view.y < touch.y < self._view.top:
            self._held, self._dragged = distances.index(min(distances)), False
            touch.grab(self)
            return True
        return bool(super().on_touch_down(touch))

    def on_touch_move(self, touch: Any) -> bool:
        if self._held is None or touch.grab_current is not self:
            return bool(super().on_touch_move(touch))
        x, y = (touch.x - self._shown.x) / self._shown.w, (self._shown.top - touch.y) / self._shown.h
        corners = list(self.tray or WHOLE_PICTURE)
        corners[self._held] = (min(max(x, 0.0), 1.0), min(max(y, 0.0), 1.0))
        self.tray, self._dragged = tuple(corners), True
        self._draw_live()
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if self._held is None or touch.grab_current is not self:
            return bool(super().on_touch_up(touch))
        touch.ungrab(self)
        self._held = None
        if self._dragged:
            self._keep(self.tray)
        return True
