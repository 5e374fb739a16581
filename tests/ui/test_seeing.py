"""What the far side of the table can make out, and what the play screen tells it."""

from collections import Counter

import numpy as np
import pytest

from companion.rules import Area, Card, Character, Deck, EndTurn, Roll, Who
from companion.table.taps import AbilityTap, Face, TurnCard, Verb
from companion.ui.kit import icon_glyphs, lettering
from companion.ui.kit.pane import Pane
from tests.gallery.staging import ALL_EQUIPMENT, crowded, stage, throw
from tests.ui.audit import faults, sizes_from_afar
from tests.ui.harness import App
from vision.dice import Kind

ANN, BO, CY, DI, ED = range(5)
FIVE = ("Ann", "Bo", "Cy", "Di", "Ed")
BESIDE_BO = "set Bo area woods; go church"


def bright_rows(app, seat):
    """The rows of pixels around a seat's damage that have ink in them, from the top down."""
    tile = app.tile_pane(seat)
    ink = tile.words[1].ink
    (left, bottom), (right, top) = tile.to_window(ink.x, ink.y - 4), tile.to_window(ink.right, ink.top + 1)
    picture = np.asarray(app.picture())[::-1]
    return (picture[round(bottom) : round(top), round(left) : round(right), 0] > 150).any(axis=1)[::-1]


def strokes(rows):
    return int(np.count_nonzero(np.diff(rows.astype(int), prepend=0) == 1))


def icons(app, seat):
    return [name for name, _ in app.tile_pane(seat).icons]


def test_the_audit_measures_every_part_that_must_be_seen_from_afar(app):
    crowded(app, "roll 3 2")
    measured = Counter(name for name, _ in sizes_from_afar(app))
    assert measured == {"damage": 7, "equipment": 12, "mover": 1, "news": 1}


@pytest.mark.parametrize(
    ("players", "size", "least_px"), [(8, (800, 480), 40), (6, (800, 480), 55), (8, (1280, 720), 60)]
)
def test_the_ink_of_each_digit_is_tall_in_real_pixels(tmp_path, players, size, least_px):
    with App(tmp_path, size=size) as app:
        stage(app, "set G damage 7" if players == 8 else "", "ABCDEFGH"[:players])
        assert min(bright_rows(app, seat).sum() for seat in range(players - 2, players)) >= least_px


@pytest.mark.parametrize(
    ("lines", "arms"),
    [
        ("set Bo equipment chainsaw butcher-knife", "+2"),
        ("set Bo equipment chainsaw holy-robe handgun", "hits other pairs"),
        ("set Bo equipment holy-robe", "−1"),
        ("set Bo equipment masamune chainsaw machine-gun", "d4+1, hits all"),
        ("set Bo equipment spear-of-longinus; reveal Bo emi", "+2"),
    ],
)
def test_a_seat_shows_what_its_equipment_adds_up_to(app, lines, arms):
    stage(app, lines)
    assert arms in app.tile(BO)


def test_a_hidden_seats_spear_adds_nothing(app):
    stage(app, "set Bo equipment spear-of-longinus")
    assert app.tile(BO)[1:] == app.tile(CY)[1:]


def test_a_sheet_spells_out_the_attack_and_has_the_equipment_that_the_seat_has_no_room_for(app):
    crowded(app, f"set {{1}} equipment {ALL_EQUIPMENT}")
    assert ("more" in icons(app, 1), faults(app)) == (True, [])
    app.tap(("seat", 1))
    assert app.shows("Attack: the d4 +2 · Hits everyone at: Underworld Gate, Erstwhile Altar, Cemetery")
    assert sum(app.shows(card.title) for card in Card) == 12


def test_a_spent_ability_is_marked(app):
    stage(app, "set Ed damage 7; reveal Ed allie", FIVE)
    assert ("allie" in icons(app, ED), "spent" in icons(app, ED)) == (True, False)
    app.tap(("seat", ED), AbilityTap(ED))
    assert "spent" in icons(app, ED)


@pytest.mark.parametrize(
    ("lines", "name"),
    [("", "Bo"), ("set Bo damage 10; dead Bo emi", "Cy"), ("go church; draw concealed-knowledge", "Ann")],
)
def test_the_screen_says_who_is_next(app, lines, name):
    stage(app, lines)
    assert f"Next: {name}" in app.texts()


def test_the_tally_counts_the_cards_that_are_face_down(app):
    def tally():
        title = app.screen.layout.console.title
        words = [words for pane in app.panes() for words in pane.words if title.holds(*words.ink.centre)]
        return [drawn.text for drawn in words if drawn.text.isdigit()]

    stage(app, "set Bo damage 13; set turn Ann", FIVE)
    assert tally() == ["2", "2", "1"]
    stage(app, "reveal Cy vampire; set Ed damage 8; dead Ed allie", FIVE)
    assert tally() == ["2", "1", "0"]


def test_a_sheet_lists_the_hermit_cards_that_its_seat_gave_and_got(app):
    stage(
        app, "go cabin; hermit Bo takes-1; end; go cabin; hermit Cy nothing; end; go cabin; hermit Di shows"
    )
    both = ["To Cy: Nothing happens", "From Ann: Takes 1"]
    for way_in in (("seat", BO), "hermit-cards"):
        app.tap(way_in)
        assert [text for text in app.texts() if text.startswith(("To ", "From "))] == both


def test_each_character_has_an_emblem_of_its_own():
    glyphs = (icon_glyphs()[character.word] for character in Character)
    pixels = [
        np.frombuffer(lettering.texture(g, lettering.ICONS, 32).pixels, np.uint8)[3::4] > 127 for g in glyphs
    ]
    differences = [np.mean(one != other) for at, one in enumerate(pixels) for other in pixels[:at]]
    assert min(differences) > 0.15


@pytest.mark.parametrize(
    ("flat", "damage", "marks"), [(True, 6, 2), (True, 9, 2), (True, 8, 1), (False, 6, 1)]
)
def test_a_six_or_a_nine_is_underlined_when_the_screen_lies_flat(app, flat, damage, marks):
    app.set(table_flat=flat)
    stage(app, f"set Di damage {damage}")
    assert strokes(bright_rows(app, DI)) == marks


def test_pages_face_whoever_is_to_act_and_can_be_turned_round(app):
    def upside_down():
        return app.where("back")[1] < 240 * Pane.zoom

    app.set(table_flat=True)
    stage(app)
    app.tap("menu", "history")
    assert upside_down()
    app.tap("back", "turn-round")
    assert not upside_down()
    app.tap("back", "menu", "gear", "flat")
    assert not upside_down()
    app.tap("flat")
    assert upside_down()
    stage(app, "set turn Cy")
    app.tap("menu")
    assert not upside_down()


def test_the_flare_counts_its_victims_in_words(app):
    stage(app, "go church", FIVE)
    app.tap(Deck.WHITE, Card.FLARE_OF_JUDGMENT)
    assert [text for text in app.texts() if "+" in text] == ["+2 Flare of Judgment"]
    assert app.shows("4 players are hit")


def test_the_last_throw_can_be_corrected_after_the_turn_has_gone_on(app):
    stage(app, BESIDE_BO)
    app.tap(Who(BO), Roll(3, 3), EndTurn(), Area.GATE, Verb.LAST, Face(Kind.D6, 5))
    assert app.tile(BO)[1] == "2"


def test_a_hit_is_told_once_and_no_news_is_cut(app):
    crowded(app, "go gate")
    app.tap(Deck.BLACK, Card.BLOODTHIRSTY_SPIDER, Who(5), Who(0))
    throw(app, 3, 1)
    console = app.screen.layout.console.whole
    there = [words.text for pane in app.panes() for words in pane.words if console.holds(*words.ink.centre)]
    assert [text for text in there if "→" in text] == ["Maximilienne 3 → 6"]
    assert faults(app) == []


def test_a_roll_that_forced_another_act_can_still_be_corrected(app):
    stage(app, "set Ann equipment masamune; set Bo area gate")
    throw(app, 6, 4)
    assert app.lines[-1] == "attack Bo"
    app.tap(Verb.LAST, Face(Kind.D4, 3), Verb.YES)
    assert app.lines[-1] == "roll 6 3"


def test_no_words_lie_over_an_areas_picture(app):
    crowded(app)
    areas = {area.word for area in Area}
    pictures = [(pane, rect) for pane in app.panes() for name, rect in pane.icons if name in areas]
    assert len(pictures) == 6
    for pane, rect in pictures:
        assert all(words.ink.x >= rect.right or words.ink.y >= rect.top for words in pane.words)


@pytest.mark.parametrize(
    ("lines", "seat", "damage"),
    [
        ("set Ann damage 5; go church; draw advent", ANN, "0"),
        (f"set Ann equipment spear-of-longinus; {BESIDE_BO}; attack Bo; roll 2 1", BO, "3"),
    ],
)
def test_a_reveal_that_is_invited_has_a_button(app, lines, seat, damage):
    stage(app, lines)
    (reveal,) = (button for button in app.ask.buttons if button.tap == TurnCard(ANN))
    app.tap(reveal.tap, Character.EMI)
    assert (app.tile(seat)[1], reveal in app.ask.buttons) == (damage, False)


def test_a_late_death_keeps_its_reminder_for_daniel_until_the_turn_ends(app):
    stage(app, "set Bo damage 8; go woods; woods Bo hurt; end; go gate; end; go church; end", FIVE)
    app.tap(TurnCard(BO), Character.EMI, Verb.YES, Area.GATE)
    assert app.shows("if Daniel is in the game")
    app.tap(EndTurn())
    assert not app.shows("if Daniel is in the game")


def test_the_history_calls_loot_loot(app):
    armed = "reveal Bo emi; set Bo damage 9; set Bo equipment talisman chainsaw"
    stage(app, f"{armed}; {BESIDE_BO}; attack Bo; roll 3 1")
    app.tap("menu", "history")
    assert (app.shows("Ann may loot one of: Talisman, Chainsaw"), app.shows("discarded")) == (True, False)
    stage(app, f"{armed}; set Bo damage 10")
    app.tap("menu", "history")
    assert app.shows("The Talisman is discarded")
