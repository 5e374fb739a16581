import pytest

from companion.rules import Character, EndTurn, Faction, Setup, winners
from companion.storage.game import Entry
from companion.table.taps import TurnCard, Verb
from companion.ui.screens.afterwards.results import Results
from companion.ui.screens.afterwards.statistics import GAMES_TAB, Statistics
from tests.gallery.afterwards import EIGHT
from tests.gallery.staging import stage
from tests.rules.simulation import random_game
from tests.stats.past_games import counted, store
from tests.ui.audit import faults

HEADER = "players Ann Bo Cy Di\nboard cabin gate church cemetery woods altar"
TABS = ("crown", "medal", "doctor", "attack", "history")


def begin(app, script):
    app.folder.journal.new_game(HEADER, map(Entry, filter(None, script.split("; "))))


def test_the_winners_come_first_and_every_role_is_named(app):
    store(app.folder, 1, EIGHT)
    game = random_game(1, EIGHT)
    app.open(Results)
    won = [EIGHT.names[seat] for seat in winners(game.states[-1])]
    assert [text for text in app.texts() if text in EIGHT.names][: len(won)] == won
    assert {role.title for role in game.roles} <= set(app.texts())


def test_the_winning_side_is_the_headline(app):
    begin(app, "set Ann damage 14; dead Ann vampire; set Bo damage 14; dead Bo werewolf; reveal Cy emi")
    app.open(Results)
    assert app.shows("The Hunters win")
    assert app.texts().count("Card not turned") == 1


def test_the_replay_steps_by_act_and_by_turn_and_changes_nothing(app):
    begin(app, "go church; end; go cemetery; attack Ann; roll 6 1; end")
    before = list(app.folder.journal.current.operations)
    app.open(Results)
    app.tap("history")
    assert app.shows("The game begins")
    assert "step-back" not in set(app.keys())
    app.tap("step-last", "step-next", "step-next", "step-next")
    assert app.shows("Ann 0 → 5 (6 − 1 = 5)")
    assert app.shows("Turn 2")
    app.tap("crown", "history", "step-back")
    assert app.shows("Bo attacks Ann")
    app.tap("stop-7")
    assert "step-next" not in set(app.keys())
    assert app.folder.journal.current.operations == before


def test_the_replay_shows_a_character_only_from_its_reveal(app):
    begin(app, "go church; reveal Bo werewolf")
    app.open(Results)
    app.tap("history", "step-next")
    assert not app.shows("Werewolf")
    app.tap("step-next")
    assert app.shows("Werewolf")


@pytest.mark.parametrize(
    "stage",
    [
        lambda app: begin(app, ""),
        lambda app: begin(
            app, "; ".join(["go church; end"] * 4 + ["go gate; end"] * 4 + ["set turn Bo"] * 1000)
        ),
        lambda app: store(app.folder, 3, Setup(tuple(letter * 64 for letter in "WM骰XY"))),
        lambda app: store(app.folder, 4),
    ],
    ids=["no act", "a thousand turns", "longest names", "any rules"],
)
def test_every_view_holds_any_game(app, stage):
    stage(app)
    app.open(Results)
    for tab in TABS:
        app.tap(tab)
        assert faults(app) == []
    app.open(Statistics)
    for tab in ("crown", "d6", "history"):
        app.tap(tab)
        assert faults(app) == []


def test_with_no_game_the_screens_say_so(app):
    app.open(Results)
    assert app.shows("no game")
    app.open(Statistics)
    assert app.shows("No game has been finished")
    app.tap("d6")
    assert app.texts().count("Too few rolls to judge") == 2


def test_many_games_are_counted_between_taps_and_each_can_be_opened(app):
    for seed in range(8):
        store(app.folder, seed, acts=12)
    app.open(Statistics)
    assert app.shows("Counting")
    app.wait(1)
    app.tap("history", "page-next", ("game", 1))
    assert app.shows("Game 1")
    assert app.shows(random_game(0).setup.names[0])


def test_past_games_reads_only_as_far_as_its_page(app, monkeypatch):
    for length in range(40, 0, -1):
        store(app.folder, 0, acts=length)
    read, load = [], app.folder.journal.load
    monkeypatch.setattr(app.folder.journal, "load", lambda number: read.append(number) or load(number))
    app.open(Statistics, tab=GAMES_TAB)
    assert (app.shows("This game"), app.shows("1/7")) == (True, True)
    app.wait(2)
    assert (read, app.shows("Game 35")) == ([39, 38, 37, 36, 35, 34], True)
    app.tap("page-next", "page-next")
    app.wait(2)
    assert (min(read), app.shows("Game 23"), faults(app)) == (22, True, [])


def test_a_loaded_die_is_called_uneven_unless_the_camera_saw_none_of_it(app):
    begin(app, "; ".join(["roll 6 2; end"] * 4 + ["roll 6 3; end"] * 4) + "; set turn Ann")
    journal = app.folder.journal
    journal.new_game(HEADER, journal.current.entries * 8)
    app.open(Statistics)
    app.tap("d6")
    assert (app.texts().count("Unusually uneven"), app.shows("this band")) == (2, True)
    app.tap(("camera", True))
    assert (app.texts().count("Too few rolls to judge"), app.shows("this band")) == (2, False)


def test_a_game_that_was_archived_by_mistake_goes_on_and_counts_once(app):
    begin(app, "roll 4 2; end; roll 6 3")
    begin(app, "")
    app.table.resume()
    app.shell.go_home()
    app.tap("menu", "chart", ("game", 1), "redo", "yes")
    assert app.shows("may use the Weird Woods")
    app.tap(EndTurn(), "menu", "chart")
    assert app.lines == ["roll 4 2", "end", "roll 6 3", "end"]
    assert app.shows("This game")
    assert not app.offers(("game", 1))


def test_only_an_archived_game_that_was_broken_off_can_go_on(app):
    store(app.folder, 1, EIGHT)
    begin(app, "go church")
    for number in (1, None):
        app.open(Results, number)
        assert not app.offers("redo")


def test_a_game_that_was_played_at_one_go_is_timed_to_its_end(app):
    stage(app)
    app.now += 42 * 60
    for seat, shadow in ((1, Character.VAMPIRE), (2, Character.WEREWOLF)):
        app.tap(("seat", seat), ("damage", 14), Verb.YES, TurnCard(seat), shadow, Verb.NO)
    app.tap(Verb.YES)
    app.wait(10)
    app.now += 10 * 60
    app.tap(Verb.NO, "results")
    assert app.shows("42 minutes · 1 round · 1 turn")
    app.table.resume()
    app.shell.go_home()
    app.tap(Verb.NO, "results")
    assert "1 round · 1 turn" in app.texts()


def test_a_characters_record_counts_its_finished_games(app):
    shadows = "reveal Bo vampire; reveal Cy werewolf"
    stage(app, f"reveal Ann emi; {shadows}; set Bo damage 13; set Cy damage 14")
    stage(app, f"{shadows}; reveal Ann emi; reveal Di george; set Ann damage 10; set Di damage 14")
    stage(app, "reveal Ann emi; reveal Bo franklin")
    app.tap("menu", "chart")
    app.wait(1)
    app.tap("card")
    texts = app.texts()
    record = {name: texts[texts.index(name) + 1 :][:2] for name in ("Emi", "George", "Franklin")}
    assert record["Emi"] == ["Won 1 of 2", "Died in 1"]
    assert record["George"] == ["Won 0 of 1", "Died in 1"]
    assert record["Franklin"][0] == "Not played yet"


def test_the_cards_of_an_archived_game_are_named_later_and_it_counts_once(app):
    begin(app, "roll 4 2; set Ann damage 14; dead Ann vampire; set Bo damage 14; dead Bo werewolf")
    begin(app, "roll 1 1")
    app.table.resume()
    app.open(Statistics, tab=GAMES_TAB)
    assert {"The Hunters win", "2 cards not turned"} <= set(app.texts())
    assert faults(app) == []
    app.tap(("game", 1), "card")
    assert faults(app) == []
    app.tap("yes", Character.EMI)
    app.open(Results, 2)
    app.tap("redo", "yes")
    totals = counted(app.folder)
    assert (app.lines, len(totals.games), totals.faction_wins(Faction.HUNTER)) == (["roll 1 1"], 2, 1)
    assert {p.name: (p.wins.total(), p.games) for p in totals.standings()} == {
        "Cy": (1, 1),
        "Ann": (0, 1),
        "Bo": (0, 1),
    }
    assert totals.fairness("d6", camera_only=False).rolls == 2


def test_a_game_that_goes_on_another_way_counts_once_too(app):
    begin(app, "roll 4 2; end; roll 6 3")
    begin(app, "")
    app.open(Results, 1)
    app.tap("redo", "yes", "undo")
    assert (app.lines, len(counted(app.folder).games)) == (["roll 4 2", "end"], 1)
