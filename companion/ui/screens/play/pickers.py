"""What covers the board and the console while something is picked or confirmed. The seats stay in view."""

from functools import partial

from companion.i18n import _, english_name
from companion.rules import Character, Seat
from companion.table.ask import Ask, Button
from companion.table.present.captions import tell, told
from companion.table.seating import colours
from companion.table.update import Update
from companion.ui.kit import theme
from companion.ui.kit.pane import Pane
from companion.ui.kit.rect import Rect
from companion.ui.kit.target import Action
from companion.ui.screens.play.buttons import Controls, draw_button

WAY_OUT_W, NOT_HERE_W, YES_W = 150, 170, 160
_EMBLEM_BESIDE_W = 140
_MOST_LINES = 5


def draw_frame(
    pane: Pane,
    band: Rect,
    title: str,
    detail: str,
    whose: Seat | None,
    controls: Controls,
    spare_w: float = 0,
) -> tuple[Rect, Rect]:
    """Returns the place for its way out, `spare_w` wider than usual, and the room under the title."""
    pane.panel(band, theme.faded(theme.NIGHT, 0.85), theme.EDGE)
    header, body = band.inset(6, 4).cut_top(theme.TOUCH, 4)
    way_out, header = header.cut_right(WAY_OUT_W + spare_w)
    header = header.inset(6, 0)
    if whose is not None:
        mark, header = header.cut_left(32, 8)
        pane.pawn(mark, colours(controls.setup)[whose].word)
    if detail:
        below, header = header.cut_bottom(19, 0)
        pane.text(below, detail, 16, theme.DIM, lines=1, elide=True)
    pane.text(header, title, 32, theme.GOLD, serif=True, least=16, elide=True)
    return way_out, body.inset(0, 2)


def _draw_title(
    pane: Pane, band: Rect, ask: Ask, detail: str, controls: Controls, not_here: Action | None = None
) -> Rect:
    title, spare_w = tell(ask.words, controls.setup), NOT_HERE_W if not_here else 0
    corner, body = draw_frame(pane, band, title, detail, ask.seat, controls, spare_w)
    way_out, spare = corner.cut_right(WAY_OUT_W)
    if ask.way_out:
        draw_button(pane, way_out, ask.way_out, controls, style=theme.QUIET)
    if not_here:
        pane.button(spare, _("My card isn't here"), not_here, style=theme.QUIET, key="not-here")
    return body


def draw_picker(pane: Pane, band: Rect, update: Update, controls: Controls, change_box: Action) -> None:
    ask = update.ask
    assert ask
    detail = told([update.remark] if update.remark else ask.details, controls.setup)
    buttons = list(filter(None, ask.buttons))
    of_characters = isinstance(buttons[0].tap, Character)  # every box has the same White and Black cards
    body = _draw_title(pane, band, ask, detail, controls, change_box if of_characters else None)
    for cell, button in zip(_cells(body, len(buttons), 100, 3), buttons, strict=False):
        if isinstance(button.tap, Character):
            _draw_character(pane, cell, button, button.tap, controls)
        else:
            draw_button(pane, cell, button, controls, 20 if len(buttons) <= 10 else 17)


def draw_confirmation(pane: Pane, band: Rect, ask: Ask, controls: Controls, *, at_left: bool) -> None:
    """`at_left` is the side for the yes. It lies low, well clear of a Cancel in the corner."""
    body = _draw_title(pane, band, ask, "", controls)
    pane.panel(band, theme.CLEAR, theme.GOLD, edge_width=2)
    left, right = (side.cut_bottom(100)[0] for side, _rest in (body.cut_left(YES_W), body.cut_right(YES_W)))
    body = body.inset(YES_W + 14, 0)
    yes, no = filter(None, ask.buttons)
    draw_button(pane, left if at_left else right, yes, controls, 26, theme.PRIMARY)
    draw_button(pane, right if at_left else left, no, controls, 22)
    lines = [tell(detail, controls.setup) for detail in ask.details]
    lines[_MOST_LINES - 1 :] = filter(None, [" · ".join(lines[_MOST_LINES - 1 :])])
    for row, line in zip(
        body.centred(body.w, min(body.h, 58 * len(lines))).rows(len(lines), 4), lines, strict=False
    ):
        pane.text(row, line, 24, align="centre", least=theme.SMALLEST)


def _cells(body: Rect, count: int, tallest: float, fewest_columns: int) -> list[Rect]:
    rows = 1 if count <= 4 else 2 if count <= 10 else 3
    columns = max(-(-count // rows), fewest_columns)
    return body.centred(body.w, min(body.h, rows * tallest)).grid(columns, rows, 5)


def _draw_character(pane: Pane, cell: Rect, button: Button, character: Character, controls: Controls) -> None:
    """Its colour and its emblem both show the faction."""
    hue, ink = (
        (theme.FACTIONS[character.faction.word], theme.INK) if button.on_offer else (theme.FAINT, theme.FAINT)
    )
    style = theme.Style(theme.mixed(theme.PANEL, hue, 0.16), theme.faded(hue, 0.5), theme.INK)
    pane.button(
        cell, "", partial(controls.pick, character) if button.on_offer else None, style=style, key=character
    )
    english = english_name(character.title)
    if cell.w >= _EMBLEM_BESIDE_W:
        emblem, cell = cell.inset(6, 4).cut_left(min(cell.h - 14, cell.w * 0.3), 0)
        pane.icon(emblem, character.word, hue)
    name, below = cell.centred(cell.w - 8, 48).cut_top(19 if english else 27, 1)
    if english:
        line, below = below.cut_top(13, 0)
        pane.text(line, english, theme.SMALLEST, theme.faded(ink, 0.75), align="centre", lines=1)
    pane.text(name, _(character.title), 18 if english else 21, ink, serif=True, align="centre", lines=1)
    mark, hp = below.centred(46, 14 if english else 20).cut_left(20, 5)
    pane.icon(mark, character.faction.word, hue)
    pane.text(hp, str(character.hp), 14 if english else 16, hue)
