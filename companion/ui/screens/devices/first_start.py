"""A new device's first screens: the language, the camera, the speaker and the lights. Each can be skipped."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from companion.i18n import LANGUAGES, N_, _, spoken
from companion.table.present.findings import Component, Condition, Finding
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.screen import Navigator, Screen
from companion.ui.screens.devices.camera import CameraSetup
from companion.ui.screens.devices.doctor import ICONS, MARKS
from companion.ui.screens.devices.lights import LightsScreen
from companion.ui.screens.devices.sound import SoundScreen
from companion.ui.screens.devices.turning import BUTTON_WIDTH, draw_turn_button


class Introduction(NamedTuple):
    part: Component
    purpose: str
    invitation: str
    screen: Callable[[Navigator], Screen]


INTRODUCTIONS = (
    Introduction(
        Component.CAMERA,
        N_("It reads your dice and cards. Without one, you tap what was rolled."),
        N_("Set up the camera"),
        CameraSetup,
    ),
    Introduction(
        Component.SPEAKER,
        N_("It calls the game aloud, so that nobody has to watch the screen."),
        N_("Choose the sound"),
        SoundScreen,
    ),
    Introduction(
        Component.LIGHTS,
        N_("They light up the area where the player stands."),
        N_("Set up the lights"),
        LightsScreen,
    ),
)
STEPS = 1 + len(INTRODUCTIONS)


def _minute_check(shell: Navigator) -> Screen:
    from companion.ui.screens.devices.minute_check import CheckScreen  # kept out of the start-up

    return CheckScreen(shell)


class FirstStart(Screen):
    def __init__(self, shell: Navigator) -> None:
        super().__init__(shell)
        self._step = 0
        self._visited: set[Component] = set()

    @property
    def _introduction(self) -> Introduction | None:
        """None at the language."""
        return INTRODUCTIONS[self._step - 1] if self._step else None

    def _finding(self) -> Finding | None:
        return self._introduction and self.table.devices.check_devices()[self._introduction.part]

    def tick(self) -> None:
        if self._finding() != self._shown:
            self.shell.redraw()

    def draw(self, area: Rect) -> None:
        foot, rest = area.inset(40, 20).cut_bottom(60, 20)
        heading, body = rest.cut_top(72, 10)
        introduction, self._shown = self._introduction, self._finding()
        if not introduction:
            turn, heading = heading.cut_right(BUTTON_WIDTH)
            draw_turn_button(self, turn.centred(turn.w, 60))
        icon, title = heading.cut_left(56, 18)
        self.icon(icon, ICONS[introduction.part] if introduction else "language", theme.GOLD)
        self.text(title, _(introduction.part.value) if introduction else _("Welcome"), 44, serif=True)
        if introduction and self._shown:
            self._draw_device(body, introduction, self._shown)
        else:
            self._draw_languages(body)
        self._draw_foot(foot)

    def _draw_languages(self, body: Rect) -> None:
        words, choices = body.cut_top(70, 10)
        self.text(words, _("Choose a language. All of these steps are in the menu too."), 22, theme.DIM)
        for cell, (code, name) in zip(choices.columns(len(LANGUAGES), 16), LANGUAGES.items(), strict=True):
            self.panel(cell, theme.RAISED, theme.GOLD if code == spoken() else theme.EDGE, edge_width=3)
            self.text(cell, name, 40, align="centre")
            self.target(cell, partial(self.shell.speak, code), code)

    def _draw_device(self, body: Rect, introduction: Introduction, finding: Finding) -> None:
        words, rest = body.cut_top(70, 10)
        self.text(words, _(introduction.purpose), 22, theme.DIM)
        invitation, state = rest.cut_bottom(64, 12)
        self.panel(state)
        sign, said = state.inset(18, 10).cut_left(32, 14)
        self.icon(sign, *MARKS[finding.condition])
        self.text(said, f"{finding.summary}\n{finding.advice}".strip(), 19, elide=True)
        visit = partial(self._visit, introduction) if finding.condition is Condition.OK else None
        style = theme.PLAIN if introduction.part in self._visited else theme.PRIMARY
        if introduction.part is Component.CAMERA:
            invitation, check = invitation.columns(2, 12)
            start = visit and partial(self._visit, introduction._replace(screen=_minute_check))
            self.button(check, _("One-minute check"), start, size=22, key="check")
        self.button(invitation, _(introduction.invitation), visit, style=style, size=22, key="visit")

    def _draw_foot(self, foot: Rect) -> None:
        back, rest = foot.cut_left(170)
        onward, dots = rest.cut_right(170)
        if self._step:
            self.button(back, "", partial(self._go_to, self._step - 1), icon="back", style=theme.QUIET)
        else:
            self.button(back, _("Skip all"), partial(self._go_to, STEPS), style=theme.QUIET, key="skip-all")
        for step, dot in enumerate(dots.centred(28 * STEPS, 14).columns(STEPS, 14)):
            self.icon(dot, "round", theme.GOLD if step == self._step else theme.FAINT)
        skipped = self._introduction and self._introduction.part not in self._visited
        label, style = (_("Skip"), theme.PLAIN) if skipped else (_("Next"), theme.PRIMARY)
        self.button(onward, label, partial(self._go_to, self._step + 1), style=style, size=22, key="next")

    def _visit(self, introduction: Introduction) -> None:
        self._visited.add(introduction.part)
        self.shell.open(introduction.screen(self.shell))

    def _go_to(self, step: int) -> None:
        if step < STEPS:
            self._step = step
        else:
            self.table.change_settings(replace(self.table.settings, welcomed=True))
            self.shell.go_home()
