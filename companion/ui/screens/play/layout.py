"""Where each part of the play screen goes. It depends on the window and the seats, never on the game."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.rules import Seat
from companion.table.ask import SLOTS
from companion.ui.kit.rect import Rect
from companion.ui.kit.theme import TOUCH

TILE_H, WIDEST_TILE, BOARD_W, HEADING_H, NAME_H = 112, 340, 304, 80, 50
MENU_W, DEVICES_W, UNDO_W, LAST_W, END_TURN_W, ROW_GAP = 52, 78, 70, 84, 124, 3


class ConsoleRows(NamedTuple):
    whole: Rect
    heading: Rect
    devices: Rect
    menu: Rect
    news: Rect
    """Or the answer that lets a throw count."""
    last: Rect
    undo: Rect
    note: Rect
    slots: list[Rect]
    end_turn: Rect

    @property
    def title(self) -> Rect:
        """The part of the heading that has nothing to tap."""
        return self.heading._replace(w=self.devices.x - self.heading.x)

    @property
    def name(self) -> Rect:
        return self.title.cut_top(NAME_H)[0]

    @property
    def instruction(self) -> Rect:
        return self.heading.cut_top(NAME_H, 0)[1]


class Layout(NamedTuple):
    tiles: dict[Seat, Rect]
    far_side: frozenset[Seat]
    """The seats along the top, who sit across the table when the screen lies flat."""
    band: Rect
    board: Rect
    console: ConsoleRows


def _divide(console: Rect) -> ConsoleRows:
    heading, rest = console.cut_top(HEADING_H, ROW_GAP)
    menu, beside = heading.cut_top(TOUCH)[0].cut_right(MENU_W, 2)
    devices = beside.cut_right(DEVICES_W)[0]
    row, rest = rest.cut_top(rest.h * 0.335, ROW_GAP)
    undo, row = row.cut_right(UNDO_W, ROW_GAP)
    last, news = row.cut_right(LAST_W, ROW_GAP)
    note, row = rest.cut_top(rest.h * 0.4, ROW_GAP)
    end_turn, buttons = row.cut_right(END_TURN_W, ROW_GAP)
    slots = buttons.columns(SLOTS, ROW_GAP)
    return ConsoleRows(console, heading, devices, menu, news, last, undo, note, slots, end_turn)


def lay_out(area: Rect, ring: Sequence[Seat]) -> Layout:
    """Seats go clockwise: along the top from the left, and back along the bottom."""
    top, rest = area.inset(5, 4).cut_top(TILE_H, 7)
    bottom, band = rest.cut_bottom(TILE_H, 7)
    far, near = ring[: len(ring) // 2], ring[len(ring) // 2 :]
    tiles: dict[Seat, Rect] = {}
    width = min(bottom.columns(len(near))[0].w, WIDEST_TILE)  # the near side is never the shorter
    for row, seats in ((top, far), (bottom, near[::-1])):
        cells = (cell.centred(width, cell.h) for cell in row.columns(len(seats)))
        tiles.update(zip(seats, cells, strict=True))
    board, console = band.cut_left(BOARD_W + (area.w - 800) / 2, 10)
    return Layout(tiles, frozenset(far), band, board, _divide(console))
