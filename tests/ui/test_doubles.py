"""Each thing that the table means happens once, and stays where the hand expects it."""

import pytest

from companion.rules import Area, Card, Character, Colour, Deck, EndTurn, Go, Who
from companion.table.taps import TurnCard
from companion.ui.fingers import LONGEST_PRESS_S
from companion.ui.keys import BACKSPACE, ENTER, ESCAPE, SPACE
from tests.gallery import scenes
from tests.gallery.staging import resume, stage
from tests.rules.simulation import random_game
from tests.table.playing import play
from tests.ui.harness import Touch
from tests.ui.player import follow_record, with_fake_camera

ANN, BO, CY, DI = range(4)
END_TURN_PIN = 17


def touch(app, key):
    Touch(*app.where(key)).down().up()


def by_button(app):
    app.gpio.grounded.add(END_TURN_PIN)
    app.wait(0.1)
    app.gpio.grounded.clear()
    app.wait(0.1)


WAYS = {
    "finger": lambda app: touch(app, EndTurn()),
    "key": lambda app: app.key(SPACE),
    "button": by_button,
}


@pytest.mark.parametrize("gap_s", [0.05, 0.15])
@pytest.mark.parametrize("second", WAYS)
@pytest.mark.parametrize("first", WAYS)
def test_end_turn_twice_skips_nobody(app, first, second, gap_s):
    stage(app, "go church")
    app.wait(0.2)
    WAYS[first](app)
    play(app.table, Go(Area.WOODS))  # a phone, in that instant
    app.shell.animate()
    app.now += gap_s
    WAYS[second](app)
    assert app.table.match.state.turn == BO
    app.now += 0.5
    WAYS[second](app)
    assert app.table.match.state.turn == CY


@pytest.mark.parametrize("gap_s", [0.15, 0.35])
def test_no_tap_of_a_whole_game_counts_twice(app, gap_s):
    def tap_twice(x, y):
        app.now += 0.5
        Touch(x, y).down().up()
        once = app.lines, app.texts()
        app.now += gap_s
        Touch(x + 5, y - 5).down().up()
        assert (app.lines, app.texts()) == once

    game = random_game(1, unasked=True)
    resume(app, game.setup)
    app.tap_at = tap_twice
    list(follow_record(app, game.acts, with_fake_camera(app) if gap_s > 0.2 else None))
    assert app.table.match.state.over


def test_quick_taps_in_different_places_all_count(app):
    stage(app, "set Bo area woods")
    for key in (Area.CHURCH, Who(BO), "undo"):
        touch(app, key)
        app.now += 0.1
    assert app.lines[-1] == "go church"


def test_a_double_letter_is_typed_twice(app):
    app.shell.go_home()
    app.tap("people", Colour.RED, ("name", Colour.RED), "a")
    for _ in range(2):
        app.now += 0.15
        touch(app, "n")
    assert app.screen.name == "Ann"


def test_a_resting_hand_presses_nothing_and_stops_no_finger(app):
    stage(app, "go church")
    palm = Touch(*app.where("undo")).down()
    app.now += 0.5
    touch(app, EndTurn())
    app.now += LONGEST_PRESS_S
    palm.up()
    assert app.lines == ["go church", "end"]


def test_a_palm_that_brushes_several_controls_presses_none(app):
    stage(app, "go church")
    contacts = [Touch(*app.where(key)).down() for key in ("undo", EndTurn(), ("tile", CY))]
    app.now += 0.3
    for contact in contacts:
        contact.up()
    assert (app.lines, app.table.latest.half_made) == (["go church"], False)


def test_the_keys_end_the_turn_undo_redo_and_go_back(app):
    stage(app, "go church; end; go woods")
    app.key(ord("z"))
    app.key(ord("z"), "ctrl", held_for=20)
    assert app.lines == ["go church", "end"]
    app.key(ord("y"), "ctrl")
    app.key(SPACE)
    assert app.lines[2:] == ["go woods", "end"]
    for way_in in ("menu", ("seat", BO)):
        app.tap(way_in)
        app.key(SPACE)
        app.key(ESCAPE)
        assert (app.offers(Area.GATE), len(app.lines)) == (True, 4)


def test_a_name_is_typed_on_a_real_keyboard(app):
    app.shell.go_home()
    app.tap("people", Colour.RED, ("name", Colour.RED))
    app.type("Zoë Annx")
    app.key(BACKSPACE)
    app.key(ENTER)
    assert app.shows("Zoë Ann")
    assert app.shows("Who is playing?")


def word_places(app, *words):
    return [
        drawn.ink for word in words for pane in app.panes() for drawn in pane.words if drawn.text == word
    ][-1:]


@pytest.mark.parametrize(
    "scene",
    ["play-move", "play-aim", "ask-unsure", "ask-loot", "play-turn-card", "ask-throws-ahead"],
)
def test_end_turn_and_undo_keep_their_place_and_size(app, scene):
    stage(app, "go church; end; go woods")
    usual = {target.key: target.rect for target in app.targets() if target.key in (EndTurn(), "undo")}
    label = word_places(app, "End turn")
    scenes()[scene](app)
    assert word_places(app, "End turn") == label
    assert all(target.rect == usual[target.key] for target in app.targets() if target.key in usual)
    assert app.offers("undo")


def test_a_card_that_is_held_is_greyed_where_it_lies(app):
    def picker(lines):
        stage(app, lines)
        app.tap(Deck.WHITE)
        return {target.key: target.rect for target in app.targets() if isinstance(target.key, Card)}

    full, with_one_held = picker("go church"), picker("set Bo equipment holy-robe; go church")
    del full[Card.HOLY_ROBE]
    assert (with_one_held, app.shows("Holy Robe")) == (full, True)


def test_reveal_and_the_characters_keep_their_places(app):
    def places(lines):
        stage(app, lines)
        reveal = app.where(TurnCard(BO))
        app.tap(TurnCard(BO))
        return reveal, app.where(Character.VAMPIRE), app.where(Character.GEORGE)

    eventful = "reveal Cy emi; set Bo damage 9; set Bo area woods; go church; attack Bo; roll 3 1"
    assert places("") == places(eventful)


def test_a_tap_during_which_the_app_stalls_is_no_resting_palm(app):
    stage(app)
    app.wait(1)
    finger = Touch(*app.where(Area.WOODS)).down()
    app.now += 3
    app.wait()
    finger.up()
    assert app.lines == ["go woods"]
