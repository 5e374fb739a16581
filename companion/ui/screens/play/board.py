"""The six areas, and what stands in their place: a pad for a roll, the dice's faces, or a card."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.i18n import _
from companion.rules import Area, Awaited, Card, Dice, Roll
from companion.rules.by_touch import roll_result
from companion.table.ask import ShownDie
from companion.table.present.views import AreaView
from companion.table.taps import Face
from companion.ui.kit import theme
from companion.ui.kit.pane import Pane
from companion.ui.kit.rect import Rect
from companion.ui.screens.area_card import draw_area

CARD_WIDTH_TO_HEIGHT = 0.76


def slots(board: Rect) -> list[Rect]:
    """A pair to a row."""
    return [cell for pair in board.rows(3, 7) for cell in pair.columns(2, 2)]


def draw_slot(pane: Pane, cell: Rect, view: AreaView, on_tap: Callable[[Area], None]) -> None:
    if view.lit:
        draw_area(pane, cell, view.area, theme.faded(theme.AREAS[view.area.word], 0.75), 0.17)
    elif view.mover:
        draw_area(pane, cell, view.area, theme.GOLD, 0.15)
    else:
        draw_area(pane, cell, view.area, theme.faded(theme.BLOOD if view.in_range else theme.EDGE, 0.7), 0.04)
    pane.target(cell, partial(on_tap, view.area), view.area if view.lit else ("about", view.area))


def draw_warning(pane: Pane, banner: Rect, text: str) -> None:
    pane.panel(banner, theme.BLOOD)
    pane.text(banner.inset(6, 1), _(text), 17, theme.NIGHT, align="centre")


def draw_pad(pane: Pane, rect: Rect, wanted: Awaited, on_roll: Callable[[Roll], None]) -> None:
    """Every throw that the dice can make, so that any roll is one tap."""
    if wanted.dice is not Dice.BOTH:
        kind = "d6" if wanted.dice.has_d6 else "d4"
        for value, cell in enumerate(rect.grid(3 if wanted.dice.has_d6 else 2, 2), 1):
            roll = Roll(value, None) if wanted.dice.has_d6 else Roll(None, value)
            pane.button(cell, "", partial(on_roll, roll), key=roll)
            pane.die(cell.centred(66), kind, value)
        return
    for place, cell in enumerate(rect.grid(6, 4, 3)):
        d6, d4 = place % 6 + 1, place // 6 + 1
        pane.button(cell, "", partial(on_roll, Roll(d6, d4)), key=Roll(d6, d4))
        dice, result = cell.inset(1, 3).cut_top(24, 0)
        left, right = dice.columns(2, 0)
        pane.die(left.centred(21), "d6", d6, theme.DIM)
        pane.die(right.centred(26), "d4", d4, theme.DIM)
        pane.text(result, str(roll_result(wanted, Roll(d6, d4))), 22, serif=True, align="centre")


def draw_faces(pane: Pane, rect: Rect, dice: Sequence[ShownDie], on_face: Callable[[Face], None]) -> None:
    """The d6's above and the d4's below, with what each is taken to show picked out."""
    pane.panel(rect, theme.faded(theme.NIGHT, 0.7))
    d4_row, d6_rows = rect.inset(2).cut_bottom(rect.h * 0.33, 10)
    for die in dice:
        cells = d6_rows.grid(3, 2, 4) if die.kind.sides == 6 else d4_row.columns(4, 4)
        for value, cell in enumerate(cells, 1):
            shown, face = value == die.value, Face(die.kind, value)
            pane.button(
                cell, "", partial(on_face, face), style=theme.SELECTED if shown else theme.PLAIN, key=face
            )
            hue = (theme.INK if die.sure else theme.GOLD) if shown else theme.DIM
            pane.die(cell.centred(60 if shown else 42), die.kind, value, hue)


def draw_card(pane: Pane, rect: Rect, card: Card) -> None:
    """As tall as the rectangle. It is drawn from its name, never from the camera."""
    face = rect.centred(rect.h * CARD_WIDTH_TO_HEIGHT, rect.h)
    pane.panel(face, theme.DECKS[card.deck.word], radius=min(face.w * 0.12, theme.RADIUS))
    pane.icon(face.inset(face.w * 0.1), card.word, theme.NIGHT)


def draw_named_card(pane: Pane, rect: Rect, card: Card) -> None:
    hue = theme.DECKS[card.deck.word]
    pane.panel(rect, theme.mixed(theme.NIGHT, hue, 0.13), hue, edge_width=2)
    title, face = rect.inset(12).cut_bottom(44)
    draw_card(pane, face, card)
    pane.text(title, _(card.title), 32, theme.mixed(hue, theme.INK, 0.35), align="centre", serif=True)
