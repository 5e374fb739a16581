"""The settings page. Each switch says how it stands now."""

from dataclasses import replace
from functools import partial

from companion.i18n import _, labelled
from companion.table.device_settings import sound_mode_of
from companion.table.report import version_of
from companion.tips.words import Tip
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.screen import Page
from companion.ui.screens.devices.sound import SoundScreen
from companion.ui.screens.menu_items import MenuItem, ask_to_stop, draw_items, draw_switch, visit

SCREEN_PERCENTS = (10, 20, 35, 50, 75, 100)
"""The eye takes each step for about the same."""


class Switches(Page):
    def title(self) -> str:
        return _("Settings")

    def draw_body(self, body: Rect) -> None:
        now, devices = self.table.settings, self.table.devices
        if devices.can_switch_off and not devices.is_appliance:
            ask = partial(ask_to_stop, self.shell, _("Quit?"), _("Quit"), self.shell.quit)
            self.button(self.corner(130), _("Quit"), ask, icon="door", key="quit")
        version = _("Version {number}").format(number=version_of())
        self.text(self.corner(170).inset(12, 0), version, theme.BODY, theme.DIM, align="right", lines=1)
        switches, body = body.cut_top(180, 7)
        self._draw_switches(switches)
        if (percent := devices.screen_percent) is not None:
            row, body = body.cut_top(60, 7)
            self._draw_brightness(row, percent)
        sound = labelled(_("Sound"), _(sound_mode_of(now).value))
        items: list[MenuItem] = [
            ("mute" if now.mute else "sound", sound, visit(self.shell, SoundScreen)),
            ("settings", _("Devices"), self.shell.exits.to_devices),
            ("download", _("Back up and restore"), self.shell.exits.to_stick),
        ]
        if devices.is_appliance:
            items.append(("wifi", _("Wi-Fi"), self.shell.exits.to_wifi))
        draw_items(self, body.columns(len(items), 7), items)

    def _draw_switches(self, rect: Rect) -> None:
        now = self.table.settings
        other_tips = () if now.tips_left else tuple(tip.word for tip in Tip)
        switches = (
            ("tips", _("Tips for new players"), bool(now.tips_left), replace(now, tips_left=other_tips)),
            (
                "d6",
                _("A throw starts the next turn"),
                now.throw_starts_turn,
                replace(now, throw_starts_turn=not now.throw_starts_turn),
            ),
            ("flat", _("Screen lies flat"), now.table_flat, replace(now, table_flat=not now.table_flat)),
            ("spark", _("Less motion"), now.less_motion, replace(now, less_motion=not now.less_motion)),
        )
        for cell, (key, label, on, flipped) in zip(rect.grid(2, 2, 7), switches, strict=True):
            draw_switch(self, cell, label, partial(self.table.change_settings, flipped), on=on, key=key)

    def _draw_brightness(self, row: Rect, percent: int) -> None:
        less, rest = row.cut_left(130, 7)
        more, words = rest.cut_right(130, 7)
        dimmer = max((level for level in SCREEN_PERCENTS if level < percent), default=None)
        brighter = min((level for level in SCREEN_PERCENTS if level > percent), default=None)
        for place, icon, to in ((less, "minus", dimmer), (more, "plus", brighter)):
            change = partial(self.table.change_settings, replace(self.table.settings, screen_percent=to))
            self.button(place, "", change if to else None, icon=icon, key=("screen", icon), repeats=True)
        self.panel(words)
        self.text(words, _("Screen brightness: {percent}%").format(percent=percent), 20, align="centre")
