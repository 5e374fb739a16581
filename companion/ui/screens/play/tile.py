"""One seat: name, damage and its track, equipment, and the character once it is known."""

from functools import partial
from typing import NamedTuple

from companion.i18n import _
from companion.rules import HIGHEST_HP, LOWEST_HP, Status, Who
from companion.table.present.captions import tell
from companion.table.present.views import SeatView
from companion.table.taps import TurnCard
from companion.ui.kit import theme
from companion.ui.kit.motion import Motions, eased, share
from companion.ui.kit.pane import Pane
from companion.ui.kit.rect import Rect
from companion.ui.kit.target import Action
from companion.ui.screens.play.buttons import TINTS, Controls

ROOMY_W = 250
"""From this width, which six players or fewer have, the equipment fits beside taller digits."""
_SAYS = ("attack", "woods", "heart", "hermit")
"""The icons of the lit seats that say what a tap does, since nothing was tapped before to tell."""
COUNT_S, FLASH_S = 0.6, 0.9
_SAFE_SHARE = 0.31
"""Of the track's length, for the damage at which nobody can die."""


class _Sizes(NamedTuple):
    name: float
    digits: float
    note: float
    gear: float


_CROWDED, _ROOMY = _Sizes(22, 42, 17, 22), _Sizes(26, 57, 19, 25)


class _Note(NamedTuple):
    text: str
    colour: theme.Rgba
    icon: str = ""


def draw_tile(
    pane: Pane,
    rect: Rect,
    view: SeatView,
    controls: Controls,
    open_sheet: Action,
    motions: Motions,
    counts_from: int | None,
) -> None:
    """`counts_from` is the damage that it showed until now, if play has just changed that."""
    roomy = rect.w >= ROOMY_W
    sizes = _ROOMY if roomy else _CROWDED
    card, below = rect.cut_top(2 * theme.TOUCH)[0].cut_right(theme.TOUCH)[0].rows(2, 0)
    track, face = rect.inset(7, 3).cut_bottom(13, 2)
    heading, face = face.cut_top(sizes.name + 4, 0)
    number, beside = face.cut_left(sizes.digits * 1.55, 4)
    gear, notes = (
        (beside if roomy else face).cut_bottom(sizes.gear, 1)[0],
        beside.cut_bottom(sizes.gear, 1)[1],
    )
    number = number.centred(number.w, sizes.digits) if roomy else number.cut_top(sizes.digits)[0]
    dots, gear = gear.cut_right(sizes.gear, 3)
    short = card.x + 3  # what lies level with the card stops short of it

    _draw_plate(pane, rect, view)
    if counts_from is not None:
        _flash(pane, rect, theme.BLOOD if view.damage > counts_from else theme.HEAL, motions)
    _draw_name(pane, heading._replace(w=short - heading.x), view, sizes.name)
    if view.alive:
        _draw_damage(pane, number, view.damage, counts_from, motions)
    else:
        pane.icon(number, "door" if view.left else "skull", theme.FAINT)
    upper, lower = notes.rows(2, 0)
    _draw_notes(pane, upper._replace(w=short - upper.x), lower, _notes(view, controls), sizes.note)
    _draw_gear(pane, gear, view)
    pane.icon(dots, "crown" if view.won else "menu", theme.GOLD if view.won else theme.FAINT)
    _draw_track(pane, track, view)
    _draw_card(pane, card, view)

    main = rect.cut_right(theme.TOUCH, 0)[1]
    if view.lit:
        pane.target(main, partial(controls.pick, Who(view.seat)), Who(view.seat))
    else:
        pane.target(main, open_sheet, ("tile", view.seat))
    if view.character:
        pane.target(card, open_sheet, ("card", view.seat))
    else:
        pane.target(card, partial(controls.pick, TurnCard(view.seat)), TurnCard(view.seat))
    pane.target(below, open_sheet, ("seat", view.seat))


def _draw_plate(pane: Pane, rect: Rect, view: SeatView) -> None:
    hue = theme.PAWNS[view.colour.word].trace
    fill = theme.mixed(theme.RAISED if view.playing else theme.PANEL, hue, 0.08)
    if view.marked:
        pane.glow(rect, theme.INK, 7)
        pane.panel(rect, theme.mixed(theme.PANEL, theme.INK, 0.2), theme.INK, edge_width=5)
    elif view.lit:
        light = TINTS.get(view.lit.icon, theme.MIST)
        pane.glow(rect, theme.faded(light, 0.6), 7)
        pane.panel(
            rect, theme.mixed(theme.PANEL, light, 0.18), theme.GOLD if view.playing else light, edge_width=3
        )
    elif view.playing or view.won:
        pane.glow(rect, theme.faded(theme.GOLD, 0.6), 7)
        pane.panel(rect, fill, theme.GOLD, edge_width=3)
    elif view.alive:
        pane.panel(rect, fill, theme.mixed(theme.EDGE, hue, 0.25))
    else:
        pane.panel(rect, theme.faded(theme.NIGHT, 0.8), theme.faded(theme.EDGE, 0.5))


def _flash(pane: Pane, rect: Rect, colour: theme.Rgba, motions: Motions) -> None:
    with pane.sprite(rect) as light:
        pane.panel(rect, theme.faded(colour, 0.45), colour, edge_width=3)
    motions.start(lambda at_s: light.pose(opacity=1 - share(at_s, 0, FLASH_S)), FLASH_S)


def _draw_name(pane: Pane, row: Rect, view: SeatView, size: float) -> None:
    pawn, name = row.cut_left(size + 2, 4)
    pane.pawn(pawn, view.colour.word, 1 if view.alive else 0.45)
    ink = theme.INK if view.alive or view.won else theme.FAINT
    pane.text(name, view.name, size, ink, serif=True, lines=1, elide=True)


def _draw_damage(pane: Pane, rect: Rect, damage: int, counts_from: int | None, motions: Motions) -> None:
    hue = theme.BLOOD if damage >= LOWEST_HP else theme.INK
    if counts_from is None:
        pane.figure(rect, damage, hue)
        return
    step, numerals = 1 if damage > counts_from else -1, []
    for value in range(counts_from, damage + step, step):
        with pane.sprite(rect, fleeting=value != damage) as numeral:
            pane.figure(rect, value, hue if value == damage else theme.INK)
        numerals.append(numeral)

    def count(at_s: float) -> None:
        reached = int(share(at_s, 0, COUNT_S) * (len(numerals) - 1))
        swell = 0.15 * (share(at_s, 0, COUNT_S) - eased(at_s, COUNT_S, FLASH_S))
        for place, sprite in enumerate(numerals):
            sprite.pose(scale=1 + swell, opacity=place == reached)

    motions.start(count, FLASH_S)


def _notes(view: SeatView, controls: Controls) -> list[_Note]:
    """A lit seat says what a tap on it does, in place of its character and its last change."""
    notes = []
    says = view.lit if view.lit and view.lit.icon in _SAYS else None
    if says:
        notes.append(_Note(tell(says.words, controls.setup), TINTS[says.icon]))
    elif view.character:
        notes.append(_Note(_(view.character.title), theme.FACTIONS[view.character.faction.word]))
    if view.left:
        notes.append(_Note(_("Went home"), theme.DIM))
    if view.was is not None and view.alive and not says:
        hue = theme.BLOOD if view.damage > view.was else theme.HEAL
        notes.append(_Note(f"{view.was} → {view.damage}", hue))
    if view.arms:
        notes.append(_Note(view.arms, theme.GOLD, "attack"))
    return notes


def _draw_notes(pane: Pane, upper: Rect, lower: Rect, notes: list[_Note], size: float) -> None:
    """A note that is alone has both rows. Of three, the last is on the sheet."""
    cells = [upper, lower]
    if len(notes) == 1:
        cells, size = [upper._replace(y=lower.y, h=upper.h + lower.h)], size + 5
    for cell, note in zip(cells, notes, strict=False):
        if note.icon and pane.text_width(note.text, theme.SMALL) + size <= cell.w:
            mark, cell = cell.cut_left(size - 4, 3)
            pane.icon(mark, note.icon, note.colour)
        pane.text(
            cell, note.text, size, note.colour, lines=1 + (len(notes) == 1), least=theme.SMALLEST, elide=True
        )


def _draw_gear(pane: Pane, row: Rect, view: SeatView) -> None:
    """What does not fit at full size is on the seat's sheet."""
    marks = [theme.STATUSES[status.word] for status in Status if status in view.statuses and view.alive]
    marks += [(card.word, theme.DECKS[card.deck.word]) for card in view.equipment]
    room = int(row.w // row.h)
    if len(marks) > room:
        marks[room - 1 :] = [("more", theme.DIM)]
    pitch = min(row.h + 3, row.w / max(len(marks), 1))
    for place, (icon, hue) in enumerate(marks):
        pane.icon(Rect(row.x + place * pitch, row.y, row.h, row.h), icon, hue)


def _draw_card(pane: Pane, rect: Rect, view: SeatView) -> None:
    if view.character is None:
        pane.icon(rect.centred(30), "card", theme.FAINT)
    else:
        hue = theme.faded(theme.FACTIONS[view.character.faction.word], 1 if view.alive else 0.6)
        pane.icon(rect.centred(37).moved(-1, -1), view.character.word, hue)


def _draw_track(pane: Pane, track: Rect, view: SeatView) -> None:
    """Each damage at which a character can die is numbered: all of them, or this one's once it is known."""
    safe, fatal = track.cut_left(track.w * _SAFE_SHARE, 1)
    cells = safe.centred(safe.w, 8).columns(LOWEST_HP - 1, 1) + fatal.columns(HIGHEST_HP - LOWEST_HP + 1, 1)
    marks = (view.character.hp,) if view.character else view.thresholds
    for damage, cell in enumerate(cells[: max(marks)], 1):
        taken = view.alive and damage <= view.damage
        full = (
            theme.BLOOD if damage >= LOWEST_HP else theme.mixed(theme.GOLD, theme.BLOOD, damage / LOWEST_HP)
        )
        pane.box(cell, full if taken else theme.faded(theme.INK, 0.11 if view.alive else 0.04))
        if damage in marks:
            hue = theme.NIGHT if taken else theme.DIM if view.alive else theme.FAINT
            pane.text(cell, str(damage), theme.SMALLEST, hue, align="centre")
