"""Finds what is wrong with a screen's layout."""

from itertools import combinations

from companion.rules import EQUIPMENT
from companion.ui.kit.pane import Pane
from companion.ui.kit.rect import Rect
from companion.ui.kit.theme import TOUCH
from companion.ui.screens.play.screen import Play
from tests.ui.harness import glyphs

SLACK = 0.75
LEAST_FROM_AFAR = {"damage": 40, "mover": 24, "question": 28, "news": 16, "equipment": 22}
"""For the play screen. The damage is measured by its ink, other text by its type size."""


def _placed(widget, rect):
    """In units, from the window's corner, whichever way the widget is turned."""
    corners = widget.to_window(rect.x, rect.y), widget.to_window(rect.right, rect.top)
    (left, right), (bottom, top) = (
        sorted(at / Pane.zoom for at in axis) for axis in zip(*corners, strict=True)
    )
    return Rect(left, bottom, right - left, top - bottom)


def _overlap(a, b):
    return min(a.right, b.right) - max(a.x, b.x) > SLACK and min(a.top, b.top) - max(a.y, b.y) > SLACK


def _within(inner, outer):
    return (
        min(inner.x - outer.x, inner.y - outer.y, outer.right - inner.right, outer.top - inner.top) > -SLACK
    )


def sizes_from_afar(app):
    """Each thing that the far side of the table must make out, with its size."""
    layout, players = app.screen.layout, app.table.match.state.players
    gear = {card.word for card in EQUIPMENT}
    for seat, player in enumerate(players):
        tile = app.tile_pane(seat)
        if player.alive:
            assert tile.words[1].text == str(player.damage)
            yield "damage", tile.words[1].ink.h
        yield from (("equipment", min(rect.w, rect.h)) for name, rect in tile.icons if name in gear)
    if not app.offers("menu"):  # a sheet or a picker covers the console
        return
    panes = [pane for pane in app.panes() if not any(t.key == "dismiss" for t in pane.targets)]
    heading = "question" if app.asking else "mover"
    for name, rect in {
        heading: layout.console.name.cut_left(200)[0] if heading == "mover" else layout.console.title,
        "news": layout.console.news,
    }.items():
        if there := [words for pane in panes for words in pane.words if rect.holds(*words.ink.centre)]:
            yield name, max(words.size for words in there)


def faults(app):
    display = Rect(0, 0, app.shell.width / Pane.zoom, app.shell.height / Pane.zoom)
    words = [(words, _placed(pane, words.ink)) for pane in app.panes() for words in pane.words]
    texts = [(repr(words.text), rect) for words, rect in words]
    targets = [(repr(t.key), _placed(pane, t.rect)) for pane in app.panes() for t in pane.targets]

    found = [f"clipped: {w.text!r}" for w, _ in words if w.clipped]
    found += [
        f"no glyph for {''.join(missing)!r} in {w.text!r}"
        for w, _ in words
        if (missing := sorted(set(w.text) - glyphs(w.font) - {"\n"}))
    ]
    found += [f"no icon: {name}" for pane in app.panes() for name in pane.undrawn]
    found += [f"off the screen: {name}" for name, rect in texts + targets if not _within(rect, display)]
    found += [
        f"too small: {name}, {r.w:.0f} × {r.h:.0f}" for name, r in targets if min(r.w, r.h) < TOUCH - 0.01
    ]
    if isinstance(app.screen, Play) and app.offers(("seat", 0)):  # or else the win fills the screen
        found += [
            f"too small from afar: {name}, {size:.0f}"
            for name, size in sizes_from_afar(app)
            if size < LEAST_FROM_AFAR[name] - 0.01
        ]
    for kind, things in (("text", texts), ("targets", targets)):
        found += [
            f"{kind} overlap: {a} and {b}" for (a, r), (b, s) in combinations(things, 2) if _overlap(r, s)
        ]
    return found
