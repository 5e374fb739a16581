import pytest

from companion.rules import Area, Colour, Option
from companion.storage.record import parse_record
from companion.tips.words import Tip
from companion.ui.screens.setup.box import BOXES
from companion.ui.screens.setup.keyboard import LONGEST_TYPED_NAME
from tests.gallery.staging import FIRST_QUESTIONS, stage

FOUR = Colour.BLUE, Colour.BLACK, Colour.WHITE, Colour.RED
FIVE_AREAS = Area.ALTAR, Area.GATE, Area.WOODS, Area.CABIN, Area.CHURCH


@pytest.fixture
def seated(app):
    app.shell.go_home()
    app.tap("people", *FOUR)
    return app


def start(app):
    app.tap("next", *FIRST_QUESTIONS, *FIVE_AREAS, "next", "start")
    return app.table.match.setup


def test_a_first_game_takes_sixteen_taps_and_no_typing(seated):
    setup = start(seated)
    assert seated.taps == 16
    assert setup.board == (*FIVE_AREAS, Area.CEMETERY)
    assert "".join(c.word for c in setup.colours) in "".join(c.word for c in FOUR * 2)


def test_three_players_cannot_go_on(seated):
    seated.tap(Colour.RED)
    assert not seated.offers("next")


def test_the_deal_is_spelt_out(seated):
    seated.tap(Colour.GREEN, Colour.ORANGE, Colour.PURPLE, "next", *FIRST_QUESTIONS, *FIVE_AREAS, "next")
    assert seated.texts()[1:7] == ["2", "Hunter", "2", "Shadow", "3", "Neutral"]
    assert seated.shows("Leave out Bob.")


def test_the_spare_card_goes_when_too_few_are_left(seated):
    seated.tap(Colour.GREEN, Colour.ORANGE, Colour.PURPLE, "next", *FIRST_QUESTIONS, *FIVE_AREAS, "next")
    seated.tap("rules", Option.SPARE_CARD, "done", *["back"] * 5, Colour.GREEN)
    seated.tap("next", *FIRST_QUESTIONS, "next", "start")
    assert seated.table.match.setup.rules.options == frozenset()


def test_seats_stay_clockwise_in_their_chairs_whoever_goes_first(seated):
    seated.tap("next", *FIRST_QUESTIONS, *FIVE_AREAS, "next", ("first", Colour.WHITE), "start")
    assert seated.table.match.setup.names == ("White", "Red", "Blue", "Black")
    (blue_x, blue_y), (black_x, black_y), (white_x, white_y), (red_x, red_y) = (
        seated.where(("seat", seat)) for seat in (2, 3, 0, 1)
    )
    assert blue_x == red_x < black_x == white_x
    assert blue_y == black_y > white_y == red_y


def test_a_rematch_keeps_the_players_and_the_rules_and_archives_the_old_game(app):
    stage(app, "go church", rules="french robe-first")
    old = app.table.match.setup
    app.tap("menu", "people", "next", *FIVE_AREAS, "next", "start")
    new = app.table.match.setup
    assert (set(new.names), new.rules, app.lines) == (set(old.names), old.rules, [])
    assert [app.folder.journal.load(number).lines for number in app.folder.journal.archived()] == [
        ["go church"]
    ]


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        ("mei", "Mei"),
        (["symbols", "[", "symbols", "b", "symbols", "]", "symbols", "x"], "[b]x"),
        (["symbols", '"', ";", " ", "#"], '"; #'),
        (["pinyin", *"wangzhe", "王", "page-next", "page-next", "喆"], "王喆"),
        ("a" * 20, "A" + "a" * (LONGEST_TYPED_NAME - 1)),
    ],
)
def test_a_typed_name_stays_text_on_screen_and_in_the_record(seated, keys, name):
    seated.tap(("name", Colour.BLUE), *keys, "done")
    start(seated)
    assert name in seated.texts()
    assert name in parse_record(seated.folder.journal.current.record).setup.names


def test_names_are_remembered_and_offered(seated):
    seated.tap(("name", Colour.BLUE), *"mei", "done")
    start(seated)
    seated.tap("menu", "people", "clear", Colour.GREEN, ("name", Colour.GREEN), "Mei")
    assert seated.screen.form.players == {Colour.GREEN: "Mei"}


def test_a_name_that_is_taken_is_refused_with_the_reason(seated):
    seated.tap(("name", Colour.BLUE), *"red", "done")
    assert seated.shows("Two players are called Red")


def test_a_colours_name_is_given_back_when_that_colour_joins(seated):
    seated.tap(("name", Colour.BLUE), *"green", "done", Colour.GREEN)
    assert sorted(start(seated).names) == ["Black", "Blue", "Green", "Red", "White"]


@pytest.mark.parametrize("box", BOXES)
def test_the_box_is_asked_once_by_its_count_of_characters(seated, box):
    seated.tap(Colour.GREEN, "next", ("box", box.edition, box.expansion), "check", "next")
    seated.tap(*FIVE_AREAS, "next", "start")
    seated.tap("menu", "people", "next", "same-board", "start")
    setup = seated.table.match.setup
    second_bob = Option.EXPANSION in setup.rules
    assert (setup.rules.edition, len(setup.characters) + second_bob) == (box.edition, box.characters)


def test_every_new_device_says_what_it_replaces_but_only_newcomers_are_taught(seated):
    seated.tap("next", *FIRST_QUESTIONS[:2])
    assert seated.shows("Leave the wooden pieces in the box")
    seated.tap("next", *FIVE_AREAS, "next", "start")
    assert seated.table.settings.tips_left == ()
    seated.tap("menu", "people", "newcomers", "next", "next", "same-board")
    assert (seated.shows("How to deal"), seated.table.settings.tips_left) == (True, ())
    seated.tap("next", "start")
    assert set(seated.table.settings.tips_left) == {tip.word for tip in Tip}


def test_a_rematch_adds_and_drops_players(app):
    stage(app, "reveal Ann emi; reveal Bo george; set Ann damage 10; set Bo damage 14")
    app.shell.exits.to_rematch()
    app.tap(Colour.ORANGE, Colour.WHITE, Colour.BLACK, "next", "same-board", "start")
    assert set(app.table.match.setup.names) == {"Ann", "Cy", "Di", "White", "Black"}


def test_the_keyboard_says_whose_name_it_wants(seated):
    seated.tap(("name", Colour.BLACK), "a")
    assert seated.shows("Who is playing Black?")
