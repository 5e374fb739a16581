"""What the menus are made of: large buttons with an icon above a label, and switches."""

from collections.abc import Callable, Hashable, Sequence

from companion.i18n import _
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.kit.target import Action
from companion.ui.screen import Navigator, Question, Screen

MenuItem = tuple[str, str, Action | None]
"""An icon, which is also its key; a label; and what it does."""
_TALL_H = 170


def draw_items(screen: Screen, cells: Sequence[Rect], items: Sequence[MenuItem]) -> None:
    for cell, (icon, label, action) in zip(cells, items, strict=False):
        screen.button(cell, "", action, key=icon)
        side, size = (60, 23) if cell.h >= _TALL_H else (36, 19)
        mark, words = cell.centred(cell.w - 12, min(cell.h - 10, side * 2.4)).cut_top(side + 4, 2)
        screen.icon(mark.centred(side), icon, theme.GOLD if action else theme.FAINT)
        screen.text(words, label, size, theme.INK if action else theme.FAINT, align="centre", elide=True)


def draw_switch(
    screen: Screen, rect: Rect, label: str, flip: Action | None, *, on: bool, key: Hashable
) -> None:
    """Its label never changes. The knob, its colour and a word all show how it stands."""
    screen.button(rect, "", flip, key=key)
    slot, words = rect.inset(12, 3).cut_right(76, 8)
    track = slot.centred(76, 32)
    screen.panel(track, theme.GOLD if on else theme.NIGHT, theme.EDGE, radius=16)
    knob, state = track.inset(4).cut_right(24, 0) if on else track.inset(4).cut_left(24, 0)
    screen.panel(knob, theme.NIGHT if on else theme.DIM, radius=12)
    screen.text(state, _("On") if on else _("Off"), 16, theme.NIGHT if on else theme.DIM, align="centre")
    screen.text(words, label, 20 if rect.h > theme.TOUCH else 17, theme.INK if flip else theme.FAINT)


def ask_to_stop(shell: Navigator, heading: str, yes: str, stop: Action) -> None:
    saved = _("The game is saved, and will be here next time.")
    unsaved = _("The disk is not saving. The latest acts will be lost.")
    shell.open(
        Question(shell, heading, saved if shell.table.devices.save_everything() else unsaved, yes, stop)
    )


def visit(shell: Navigator, screen: Callable[[Navigator], Screen]) -> Action:
    return lambda: shell.open(screen(shell))
