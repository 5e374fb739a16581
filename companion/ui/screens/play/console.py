"""The play screen's right side: the one thing to do, the last thing that happened, and their buttons."""

from collections.abc import Hashable, Mapping
from functools import partial

from companion.i18n import _
from companion.rules import Colour, Faction, State
from companion.rules.pace import coming_movers
from companion.table.ask import Ask, Form
from companion.table.asking.buttons import end_turn_button
from companion.table.match import Match
from companion.table.present import captions
from companion.table.present.headlines import latest
from companion.table.present.status import DeviceStatus, Glow, Sight
from companion.table.seating import colours, names
from companion.table.taps import Verb
from companion.table.update import Last, Update
from companion.tips.explaining import newest_card_explained
from companion.ui.kit import theme
from companion.ui.kit.pane import Pane
from companion.ui.kit.rect import Rect
from companion.ui.kit.target import Action
from companion.ui.screens.play.board import draw_card
from companion.ui.screens.play.buttons import Controls, draw_button
from companion.ui.screens.play.layout import ConsoleRows

QUESTION_SIZE = 36
"""On a 7-inch screen, its capitals stand 5 mm tall: 14 minutes of arc from 1.2 m."""
FROM_AFAR = 24
"""The least size of what the far side of the table must be able to read."""
TALLY_W = 81
_SIGHTS = {
    Sight.NONE: ("hand", theme.DIM),
    Sight.READY: ("camera", theme.HEAL),
    Sight.ROLLING: ("camera", theme.MIST),
    Sight.UNSURE: ("camera", theme.GOLD),
    Sight.HINDERED: ("camera", theme.BLOOD),
    Sight.UNPLUGGED: ("camera-off", theme.BLOOD),
}
_GLOWS = {
    Glow.READY: theme.HEAL,
    Glow.CONNECTING: theme.MIST,
    Glow.UNPLUGGED: theme.FAINT,
    Glow.FAULTY: theme.BLOOD,
}


def draw(
    pane: Pane, rows: ConsoleRows, update: Update, match: Match, controls: Controls, *, covered: bool
) -> None:
    """All but the name, the devices and the menu. A spectacle has `covered` the heading."""
    ask, setup = update.ask, match.setup
    assert ask
    words = captions.asked(ask, setup)
    if ask.form is Form.QUESTION:
        pane.panel(rows.whole.inset(-4), theme.mixed(theme.NIGHT, theme.GOLD, 0.14), theme.GOLD, edge_width=2)
        words = words.replace(": ", ":\n") if ask.dice else words
        pane.text(rows.title.inset(4, 1), words, QUESTION_SIZE, theme.GOLD, least=FROM_AFAR)
    elif not covered:
        pane.text(rows.instruction, words, 25, theme.GOLD, least=14)
    if ask.answer:
        style = theme.PRIMARY if ask.answer.tap is Verb.YES else theme.PLAIN
        draw_button(pane, rows.news, ask.answer, controls, 26, style)
    overflow = "" if ask.answer else _draw_news(pane, rows.news, match)
    if explained := newest_card_explained(match.moments):
        # If the heading names someone other than the mover, the reason for that must stay in view.
        overflow = captions.told([explained, *(ask.details if ask.seat != match.state.turn else ())], setup)
    _draw_note(pane, rows.note, update, ask, overflow)
    for slot, button in zip(rows.slots, ask.buttons, strict=False):
        if button:
            draw_button(pane, slot, button, controls)
    _draw_last(pane, rows.last, update.last, partial(controls.pick, Verb.LAST))
    undo = partial(controls.pick, Verb.UNDO) if update.half_made or match.next_undo else None
    _draw_marked(pane, rows.undo, _("Undo"), undo, "undo")
    pane.icon(rows.undo.inset(0, 4).cut_top(24)[0], "undo", theme.INK if undo else theme.FAINT)
    if not match.state.over:
        _draw_end_turn(pane, rows.end_turn, match.state, controls, update)


def _draw_marked(pane: Pane, rect: Rect, word: str, on_tap: Action | None, key: Hashable) -> None:
    """A button with room for a picture above its word."""
    pane.button(rect, "", on_tap, style=theme.QUIET, key=key)
    pane.text(
        rect.inset(2, 3).cut_bottom(16)[0], word, 15, theme.DIM if on_tap else theme.FAINT, align="centre"
    )


def _draw_last(pane: Pane, rect: Rect, last: Last | None, reopen: Action) -> None:
    _draw_marked(
        pane, rect, _("Not used") if last and not last.used else _("Change"), last and reopen, Verb.LAST
    )
    above = rect.inset(0, 2).cut_top(rect.h - 21)[0]
    if last and last.card:
        draw_card(pane, above, last.card)
    elif last:
        cells = above.centred((above.h + 2) * len(last.dice), above.h).columns(len(last.dice), 2)
        for cell, die in zip(cells, last.dice, strict=True):
            pane.die(cell, die.kind, die.value, theme.INK if last.used else theme.MIST)


def _draw_news(pane: Pane, rect: Rect, match: Match) -> str:
    """Returns its arithmetic, if there was no room for that."""
    pane.panel(rect, theme.faded(theme.NIGHT, 0.7), theme.faded(theme.EDGE, 0.5))
    news, words = latest(match)[0], rect.inset(6, 2)
    fits = pane.text_width(news.text, FROM_AFAR) <= words.w and pane.text_width(news.detail, 13) <= words.w
    if news.detail and fits:
        below, words = words.cut_bottom(17, 0)
        pane.text(below, news.detail, 15, theme.DIM, lines=1, least=13)
    pane.text(words, news.text, 26, least=theme.SMALLEST)
    return "" if fits else news.detail


def _draw_note(pane: Pane, rect: Rect, update: Update, ask: Ask, about_news: str) -> None:
    """The most pressing of what there is to say besides."""
    assert update.state
    setup, asking = update.state.setup, ask.form is Form.QUESTION or update.half_made
    phone = captions.told(filter(None, [update.by]), setup)
    if aside := _("{count} more in the tray").format(count=update.behind) if update.behind else phone:
        corner, rect = rect.cut_right(100)
        pane.text(corner.inset(4, 0), aside, 16, theme.MIST, align="right", elide=True)
    pressing = [*([update.remark] if update.remark else ask.details if asking else ()), *update.reminders]
    text = captions.told(pressing, setup) or about_news or captions.told(ask.details, setup)
    pane.text(
        rect.inset(4, 0), text, 19, theme.MIST if pressing or about_news else theme.DIM, least=theme.SMALLEST
    )


def _draw_end_turn(pane: Pane, rect: Rect, state: State, controls: Controls, update: Update) -> None:
    """With whoever is next. It is gold only when nothing else is asked."""
    button = end_turn_button(state)
    on_tap = partial(controls.pick, button.tap) if button.on_offer and not update.half_made else None
    style = theme.PRIMARY if update.ask and update.ask.form is Form.STEP else theme.PLAIN
    pane.button(rect, "", on_tap, style=style, key=button.tap)
    below, label = rect.inset(5, 3).cut_bottom(20, 0)
    ink = style.ink if on_tap else theme.DISABLED.ink
    pane.text(label, captions.tell(button.words, state.setup), 24, ink, align="centre", lines=1)
    (mover,) = coming_movers(state, 1)
    name = names(state.setup)[mover]
    text = _("Next: {name}").format(name=name)
    text = text if pane.text_width(text, 14) + 24 <= below.w else name
    pawn, words = below.centred(min(pane.text_width(text, 17) + 24, below.w), below.h).cut_right(20, 2)
    pane.text(words, text, 17, ink if on_tap else theme.DIM, lines=1, least=theme.SMALLEST, elide=True)
    pane.pawn(pawn, colours(state.setup)[mover].word)


def draw_name(
    pane: Pane, title: Rect, colour: Colour | None, name: str, face_down: Mapping[Faction, int]
) -> None:
    """Who is to act, and how many of each faction are unaccounted for."""
    tally, title = title.cut_right(TALLY_W, 2)
    mark, words = title.cut_left(38, 6)
    if colour:
        pane.pawn(mark, colour.word)
    else:
        pane.icon(mark, "crown", theme.GOLD)
    pane.text(words, name, 42, serif=True, lines=1, least=FROM_AFAR, elide=True)
    for cell, (faction, count) in zip(tally.columns(3, 0), face_down.items(), strict=True):
        hue = theme.faded(theme.FACTIONS[faction.word], 1 if count else 0.35)
        emblem, number = cell.cut_top(23, 0)
        pane.icon(emblem.inset(1), faction.word, hue)
        pane.text(number, str(count), 23, hue, serif=True, align="centre")


def draw_menu(pane: Pane, rect: Rect, on_tap: Action) -> None:
    pane.button(rect, "", on_tap, icon="menu", style=theme.QUIET)


def draw_devices(pane: Pane, rect: Rect, status: DeviceStatus, on_tap: Action) -> None:
    icon, hue = _SIGHTS[status.sight]
    icons, word = rect.inset(2, 4).cut_top(23, 1)
    shown = [(icon, hue)]
    if status.glow is not Glow.OFF:
        shown.append(("lights", _GLOWS[status.glow]))
    for cell, (name, colour) in zip(
        icons.centred(28 * len(shown), 22).columns(len(shown), 0), shown, strict=True
    ):
        pane.icon(cell, name, colour)
    pane.text(word, _(status.sight.value), 14, hue, align="centre")
    pane.target(rect, on_tap, "devices")
