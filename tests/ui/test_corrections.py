"""Changing the past, and overruling the app."""

from companion.rules import Area, Card, Option, Roll, Status
from tests.gallery.staging import stage

ANN, BO, CY, DI = range(4)


def test_an_earlier_roll_is_corrected_and_later_acts_stand(app):
    stage(app, "set Bo area woods; go church; attack Bo; roll 6 1; end; go gate; end")
    app.tap("menu", "history")
    assert {"Bo 0 → 5", "6 − 1 = 5"} <= set(app.texts())
    app.tap(("act", 3), "d6", Roll(6, 4), "yes")
    assert app.shows("Bo 0 → 2")
    assert app.lines[3:] == ["roll 6 4", "end", "go gate", "end"]


def test_an_act_that_no_longer_fits_is_named_before_anything_changes(app):
    stage(app, "roll 4 2; draw talisman; end")
    app.tap("menu", "history", ("act", 0), "d6", Roll(4, 4))
    assert app.shows("Dropped: Draw the Talisman")
    app.tap("cancel")
    assert app.lines == ["roll 4 2", "draw talisman", "end"]
    app.tap(("act", 0), "d6", Roll(4, 4), "yes")
    assert app.lines == ["roll 4 4", "end"]
    app.tap("undo")
    assert app.lines == ["roll 4 2", "draw talisman", "end"]


def test_any_public_value_can_be_set(app):
    stage(app)
    app.tap(("seat", CY), ("damage", 6), ("seat", CY), "fix", Area.ALTAR, Status.ANGEL, Status.SPENT, "back")
    app.tap(("seat", CY), "equipment", Card.HANDGUN, Card.CHAINSAW, Card.HANDGUN, "back")
    app.tap("menu", "wrench", "again", ("turn", CY))
    state = app.table.match.state
    player = state.players[CY]
    assert (player.damage, player.area, player.equipment) == (6, Area.ALTAR, (Card.CHAINSAW,))
    assert (state.turn, Status.SPENT in player.statuses) == (CY, True)


def test_a_name_is_fixed_during_a_game_and_undone(app):
    stage(app, "set Bo damage 3")
    app.tap(("seat", BO), "fix", "pencil", "b", "done")
    assert app.lines == ["set Bob damage 3"]
    app.tap("undo", "back")
    assert app.tile(BO)[:2] == ["Bo", "3"]


def test_the_board_and_rules_are_fixed_unless_the_game_would_not_fit(app):
    stage(app, "set Bo area woods; go church; attack Bo")
    app.tap("menu", "wrench", "settings", Option.ROBE_FIRST, "done")
    assert Option.ROBE_FIRST in app.table.match.setup.rules
    app.tap("board", "clear", *list(Area)[:5], "done")
    assert app.shows("Bo is out of Ann's range")
    board = (Area.WOODS, Area.CHURCH, Area.CABIN, Area.GATE, Area.CEMETERY, Area.ALTAR)
    app.tap("cancel", "clear", *board[:5], "done")
    assert app.table.match.setup.board == board


def test_back_to_wood_shows_all_that_is_needed_to_go_on(app):
    stage(
        app,
        "set Bo damage 9; set Bo equipment talisman chainsaw; reveal Bo george;"
        + "go church; draw guardian-angel",
    )
    app.tap("menu", "wrench", "hand")
    assert {
        "9",
        "George",
        "Talisman, Chainsaw",
        "Church",
        "Under the Guardian Angel",
        "Ann ends the turn",
    } <= set(app.texts())
