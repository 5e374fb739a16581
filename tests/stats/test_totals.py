from collections import Counter

import pytest

from companion.rules import Colour, Faction, Setup, winners
from companion.stats import totals as module
from companion.stats.totals import Totals
from companion.storage.folder import DataFolder
from companion.storage.game import Entry, Origin
from companion.storage.names import CACHE
from tests.rules.simulation import random_game
from tests.stats.past_games import counted, store

HEADER = "players Ann Bo Cy Di\nboard cabin gate church cemetery woods altar"


@pytest.fixture
def folder(tmp_path):
    with DataFolder(tmp_path) as opened:
        yield opened


def test_wins_are_counted_by_player_and_by_faction_in_finished_games_only(folder):
    wins, sides = Counter(), Counter()
    for seed in range(6):
        store(folder, seed)
        game = random_game(seed)
        wins.update(
            (game.setup.names[seat], game.roles[seat].faction.word) for seat in winners(game.states[-1])
        )
        sides.update({game.roles[seat].faction for seat in winners(game.states[-1])})
    store(folder, 0, acts=20)
    totals = counted(folder)
    standings = totals.standings()
    assert {(p.name, side): count for p in standings for side, count in (+p.wins).items()} == wins
    assert [p.wins.total() for p in standings] == sorted((p.wins.total() for p in standings), reverse=True)
    assert {faction: totals.faction_wins(faction) for faction in Faction} == {f: sides[f] for f in Faction}
    assert (len(totals.games), len(totals.finished), max(p.games for p in standings)) == (7, 6, 6)


def test_a_player_is_known_by_name_whatever_their_case_or_colour(folder):
    store(folder, 0, Setup(("ann", "Bo", "Cy", "Di")))
    store(folder, 0, Setup(("Bo", "Cy", "Di", "Ann")))
    [ann] = [player for player in counted(folder).standings() if player.name.lower() == "ann"]
    assert (ann.name, ann.colour, ann.games) == ("Ann", Colour.GREEN, 2)


def test_only_dice_that_counted_and_were_not_undone_are_in_the_histogram(folder):
    folder.journal.new_game(
        HEADER,
        [
            Entry("roll 4 2", Origin.CAMERA),
            Entry("draw blessing Bo"),
            Entry("roll 5 1", Origin.TOUCH),
            Entry("end"),
            Entry("roll 6 4", Origin.CAMERA),
        ],
    )
    folder.journal.undo()
    totals = counted(folder)
    assert totals.fairness("d6", camera_only=False).counts == (0, 0, 0, 1, 1, 0)
    assert totals.fairness("d6", camera_only=True).counts == (0, 0, 0, 1, 0, 0)
    assert totals.fairness("d4", camera_only=False).counts == (0, 1, 0, 0)


def test_empty_and_unreadable_games_are_left_out(folder):
    folder.journal.new_game("players", [Entry("end")])
    folder.journal.new_game(HEADER)
    assert counted(folder).games == []


def test_a_second_count_replays_only_what_changed_and_survives_a_torn_cache(folder, monkeypatch):
    for seed in range(3):
        store(folder, seed, acts=30)
    first, replayed = counted(folder), []
    monkeypatch.setattr(
        module, "Review", lambda game, real=module.Review: replayed.append(game.number) or real(game)
    )
    assert (counted(folder).games, replayed) == (first.games, [])
    folder.journal.undo()
    counted(folder)
    assert replayed == [3]
    for file in (folder.path / CACHE).iterdir():
        file.write_bytes(file.read_bytes()[:-9])
    assert counted(folder).games[1:] == first.games[1:]


def test_one_step_replays_one_game(folder):
    for seed in range(3):
        store(folder, seed, acts=10)
    totals = Totals(folder)
    totals.count_more()
    assert (len(totals.games), totals.left) == (1, 2)


SHADOWS_DEAD = ["roll 4 2", "set Ann damage 14", "dead Ann vampire", "set Bo damage 14", "dead Bo werewolf"]


def test_a_sides_win_counts_though_its_cards_are_hidden_and_those_players_have_not_lost(folder):
    folder.journal.new_game(HEADER, map(Entry, SHADOWS_DEAD))
    folder.journal.new_game(HEADER)
    for totals in (counted(folder), counted(folder)):  # replayed, and then from the cache
        assert [totals.faction_wins(faction) for faction in Faction] == [1, 0, 0]
        assert [(player.name, player.games) for player in totals.standings()] == [("Ann", 1), ("Bo", 1)]
