"""For a panel that was fitted upside down."""

from dataclasses import replace
from functools import partial

from companion.i18n import _
from companion.ui.kit.rect import Rect
from companion.ui.screen import Navigator, Screen
from companion.ui.window import turn_half_round

BUTTON_WIDTH = 220


def draw_turn_button(screen: Screen, rect: Rect) -> None:
    screen.button(rect, _("Turn the picture"), partial(_turn, screen.shell), icon="flat", key="turn")


def _turn(shell: Navigator) -> None:
    settings = shell.table.settings
    shell.table.change_settings(replace(settings, upside_down=not settings.upside_down))
    turn_half_round()
    shell.hold_taps()  # another control is now under the finger
