"""Draws the buttons that the table offers."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from companion.i18n import english_name
from companion.rules import Card, Deck, Setup
from companion.table.ask import Button
from companion.table.present.captions import tell
from companion.table.seating import colours
from companion.table.taps import Tap, Verb
from companion.ui.kit import theme
from companion.ui.kit.pane import Pane
from companion.ui.kit.rect import Rect

TINTS = {
    "attack": theme.BLOOD,
    "wound": theme.BLOOD,
    "heart": theme.HEAL,
    "spark": theme.GOLD,
    "woods": theme.AREAS["woods"],
    "hermit": theme.DECKS["hermit"],
}
_MARK = 26
"""The side of a picture that stands beside the words."""


class Controls(NamedTuple):
    """What any part of the play screen needs to make a button."""

    setup: Setup
    pick: Callable[[Tap], None]


def _tint(button: Button) -> theme.Rgba | None:
    deck = button.tap.deck if isinstance(button.tap, Card) else button.tap
    return theme.DECKS[deck.word] if isinstance(deck, Deck) else TINTS.get(button.icon)


def draw_button(
    pane: Pane,
    rect: Rect,
    button: Button,
    controls: Controls,
    size: float = 20,
    style: theme.Style = theme.PLAIN,
) -> None:
    """Its pictures go beside the words if there is width for that, and above them if there is height."""
    tap, text = button.tap, tell(button.words, controls.setup)
    style = theme.QUIET if tap is Verb.CANCEL else style
    pane.button(rect, "", partial(controls.pick, tap) if button.on_offer else None, style=style, key=tap)
    ink = style.ink if button.on_offer else theme.DISABLED.ink
    english = english_name(tap.title) if isinstance(tap, Card) else ""
    inside, count = rect.inset(4, 2), bool(button.icon) + (button.seat is not None)
    if english:
        wraps = pane.text_width(english, theme.SMALLEST) >= inside.w
        below, inside = inside.cut_bottom(28 if wraps else 20, 0)
        pane.text(below, english, theme.SMALLEST, theme.faded(ink, 0.75), align="centre")
    pitch, side = _MARK + 2, 0.0
    if count and rect.h >= 76 and rect.w < 200:
        marks, inside = inside.inset(0, 3).cut_top(rect.h * 0.42, 0)
        side = min(marks.h - 4, 38)
    elif count and rect.w >= 84 + pitch * count:
        side, width = _MARK, min(pane.text_width(text, size) + 1, inside.w - pitch * count - 3)
        marks, inside = inside.centred(width + pitch * count + 3, inside.h).cut_left(pitch * count, 3)
    elif count and rect.h >= 54 and not english:
        marks, inside = inside.cut_top(20, 0)
        side, size = 18, min(size, 16)
    if side:
        cells = marks.centred((side + 2) * count, side).columns(count, 0)
        if button.seat is not None:
            pane.pawn(cells[0], colours(controls.setup)[button.seat].word)
        if button.icon:
            pane.icon(
                cells[-1],
                button.icon,
                (_tint(button) or ink) if button.on_offer and style is not theme.PRIMARY else ink,
            )
    pane.text(inside, text, size, ink, align="centre")
