"""Moving and swapping seats, and the layout that each game keeps."""

from dataclasses import replace

import pytest

from companion.rules import Area, Colour
from companion.storage.settings import RememberedPlayer
from companion.table.seating import names
from companion.ui.screens.afterwards.results import Results
from tests.gallery.staging import FIRST_QUESTIONS, stage
from tests.ui.harness import App

FOUR = Colour.BLUE, Colour.BLACK, Colour.WHITE, Colour.RED
BOARD = list(Area)[:5]


def begin(app, first=Colour.WHITE):
    app.shell.go_home()
    app.tap("people", *FOUR, "next", *FIRST_QUESTIONS, *BOARD, "next", ("first", first), "start")


def tiles(app):
    """The names as they lie on the play screen, clockwise from its top left."""

    def clockwise(seat):
        x, y = app.where(("seat", seat))
        return (0, x) if y > app.shell.height / 2 else (1, -x)

    return " ".join(app.tile(seat)[0] for seat in sorted(app.table.match.setup.seats, key=clockwise))


def swap(app, one, other):
    seat = names(app.table.match.setup).index
    app.tap("menu", "wrench", "shuffle", ("swap", seat(one)), ("swap", seat(other)), *["back"] * 3)


def test_seats_are_moved_and_inserted_with_their_names(app):
    app.shell.go_home()
    app.tap("people", *FOUR, ("name", Colour.RED), *"mei", "done", ("move", Colour.RED), ("chair", 0))
    app.tap(Colour.GREEN, ("move", Colour.GREEN), ("chair", 2), ("move", Colour.BLUE), ("chair", 3))
    app.tap("next", *FIRST_QUESTIONS, *BOARD, "next", "start")
    assert tiles(app) == "Mei Green Black Blue White"


@pytest.mark.parametrize(
    ("one", "other", "after"),
    [
        ("Blue", "Black", "Black Blue White Red"),
        ("White", "Red", "Blue Black Red White"),
        # These two give the same order round the table, in other chairs.
        ("Blue", "White", "White Black Blue Red"),
        ("Black", "Red", "Blue Red White Black"),
    ],
)
def test_a_swap_moves_only_those_two_and_survives_a_restart_and_undo(tmp_path, one, other, after):
    with App(tmp_path) as app:
        begin(app)
        swap(app, one, other)
        assert tiles(app) == after
    with App(tmp_path) as app:
        app.shell.go_home()
        assert tiles(app) == after
        app.tap("undo")
        assert tiles(app) == "Blue Black White Red"


def test_a_records_swap_leaves_the_others_in_their_chairs_wherever_it_starts(app):
    stage(app, "set seats Cy Di Ed Bo Ann", names=("Ann", "Bo", "Cy", "Di", "Ed"))
    assert tiles(app) == "Bo Ann Cy Di Ed"


def test_a_new_name_or_board_after_a_swap_scrambles_nobody(app):
    begin(app)
    app.tap(("seat", 0), ("damage", 5))
    swap(app, "White", "Blue")
    app.tap(("seat", 0), "fix", "pencil", *"mei", "done", "back")
    app.tap("menu", "wrench", "board", "clear", *BOARD[::-1], "done", "back", "back")
    assert tiles(app) == "Mei Black Blue Red"
    assert (app.tile(0)[:2], app.table.match.setup.board[0]) == (["Mei", "5"], BOARD[-1])


def test_a_rematch_starts_as_they_ended_without_the_leaver_on_the_same_board(app):
    stage(app, "set seats Bo Ann Cy Di Ed; leave Cy allie", names=("Ann", "Bo", "Cy", "Di", "Ed"))
    board = app.table.match.setup.board
    app.tap("menu", "people", "next", "same-board", "start")
    assert (tiles(app), app.table.match.setup.board) == ("Bo Ann Di Ed", board)


def test_a_rematch_of_three_asks_who_is_playing(app):
    stage(app, "leave Cy emi")
    app.tap("menu", "people")
    assert (app.shows("Who is playing?"), app.offers("next")) == (True, False)


def test_going_on_with_a_past_game_keeps_its_layout(app):
    begin(app)
    swap(app, "Black", "Red")
    app.tap(
        "menu",
        "people",
        "next",
        "same-board",
        "start",
        "menu",
        "people",
        Colour.GREEN,
        "next",
        "same-board",
        "start",
    )
    app.open(Results, 1)
    app.tap("redo", "yes")
    assert tiles(app) == "Blue Red White Black"


def test_a_game_stored_without_its_layout_goes_by_the_remembered_chairs(app):
    chairs = {"Cy": "yellow", "Di": "green", "Ann": "red", "Bo": "orange"}
    players = tuple(RememberedPlayer(*chair) for chair in chairs.items())
    app.table.change_settings(replace(app.table.settings, players=players))
    stage(app)
    swap(app, "Cy", "Di")
    app.tap(("seat", 1), "fix", "pencil", "b", "done", "back")
    assert tiles(app) == "Di Cy Ann Bob"
