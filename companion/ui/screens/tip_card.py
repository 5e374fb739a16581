"""A tip in the board's place. The board shrinks to one row below it, where every area can be tapped."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.i18n import _
from companion.rules import Area, Setup
from companion.table.present.views import AreaView
from companion.table.taps import Tap, Verb
from companion.tips.pictures import tip_picture
from companion.tips.words import Tip, tip_text
from companion.ui.kit import theme
from companion.ui.kit.pane import Pane
from companion.ui.kit.rect import Rect
from companion.ui.screens.emblems import draw_emblems

SMALL_BOARD_H = 48
_PAWNS_A_ROW = 4


def draw_tip(pane: Pane, rect: Rect, tip: Tip, setup: Setup, pick: Callable[[Tap], None]) -> None:
    pane.panel(rect, theme.mixed(theme.NIGHT, theme.MIST, 0.16), theme.MIST, edge_width=2)
    top, words = rect.inset(4).cut_top(theme.TOUCH, 2)
    skip, top = top.cut_right(theme.TOUCH + 4, 4)
    stop, picture = top.cut_left(theme.TOUCH + 4, 4)  # far from Skip, which is tapped in runs
    pane.button(skip, _("Skip"), partial(pick, Verb.SKIP_TIP), size=17, key=Verb.SKIP_TIP)
    stop_all = partial(pick, Verb.STOP_TIPS)
    pane.button(stop, _("Stop tips"), stop_all, style=theme.QUIET, size=15, key=Verb.STOP_TIPS)
    draw_emblems(pane, picture.inset(2, 1), tip_picture(tip, setup))
    pane.text(words.inset(6, 1), _(tip_text(tip, setup)), 22, least=14)


def draw_small_board(
    pane: Pane,
    row: Rect,
    views: Sequence[AreaView],
    pick: Callable[[Tap], None],
    about: Callable[[Area], None],
) -> None:
    cells = [cell for pair in row.columns(3, 6) for cell in pair.columns(2, 1)]
    for cell, view in zip(cells, views, strict=True):
        area, hue = view.area, theme.AREAS[view.area.word]
        edge = hue if view.lit else theme.GOLD if view.mover else theme.BLOOD if view.in_range else theme.EDGE
        pane.panel(cell, theme.mixed(theme.PANEL, hue, 0.17 if view.lit else 0.06), edge, radius=5)
        totals, below = cell.inset(2).cut_top(21, 0)
        pane.text(totals, "·".join(map(str, area.totals)), 20, hue, serif=True, align="centre")
        if view.pawns:
            rows = -(-len(view.pawns) // _PAWNS_A_ROW)
            places = below.grid(min(len(view.pawns), _PAWNS_A_ROW), rows, 0)
            for place, colour in zip(places, view.pawns, strict=False):
                pane.pawn(place, colour.word)
        else:
            pane.icon(below, area.word, theme.faded(hue, 0.6))
        pane.target(cell, partial(pick if view.lit else about, area), area if view.lit else ("about", area))
