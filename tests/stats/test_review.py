import pytest

from companion.stats.review import Review
from companion.storage.folder import DataFolder
from companion.storage.game import Entry
from tests.rules.simulation import random_game
from tests.stats.past_games import store

ANN, BO, CY, DI = range(4)
HEADER = "players Ann Bo Cy Di\nboard cabin gate church cemetery woods altar"
OPENING = (
    "go church; end; go cemetery; attack Ann; roll 6 1; end; go woods; woods Ann heal; end; "
    "go gate; set Cy damage 5; end; go woods; woods Ann hurt; attack Cy; roll 6 1; dead Cy emi"
)


@pytest.fixture
def folder(tmp_path):
    with DataFolder(tmp_path) as opened:
        yield opened


def review_of(folder, script):
    return Review(folder.journal.new_game(HEADER, map(Entry, script.split("; "))))


def test_damage_is_plotted_as_each_turn_ended_and_stops_at_a_death(folder):
    review = review_of(folder, f"{OPENING}; end")
    assert review.damage_by_turn(ANN) == [0, 0, 5, 4, 4, 6, 6]
    assert review.damage_by_turn(CY) == [0, 0, 0, 0, 5, 10]
    assert (review.deaths[CY].turn, review.deaths[CY].blow.source) == (5, ANN)


def test_hits_name_their_dealer_and_healing_takes_none_back(folder):
    review = review_of(folder, OPENING)
    assert review.hits == {(BO, ANN): 5, (None, CY): 5, (ANN, ANN): 2, (ANN, CY): 5}
    assert (review.dealt(ANN), review.taken(ANN)) == (5, 7)


def test_own_side_shows_only_once_both_cards_are_turned(folder):
    assert review_of(folder, OPENING).dealt_to_own_side(ANN) == 0
    assert review_of(folder, f"{OPENING}; reveal Ann george").dealt_to_own_side(ANN) == 5
    assert review_of(folder, f"{OPENING}; reveal Ann vampire").dealt_to_own_side(ANN) == 0


def test_a_death_that_was_taken_back_is_no_death(folder):
    review = review_of(folder, f"{OPENING}; set Cy alive")
    assert (len(review.states), review.deaths) == (len(OPENING.split("; ")) + 2, {})


def test_a_line_that_the_rules_refuse_ends_the_review_which_counts_what_is_left_out(folder):
    review = review_of(folder, "go church; attack Nobody; end")
    assert (len(review.states), review.lines_lost) == (2, 2)


def test_a_leaver_is_plotted_until_they_left_and_is_no_death(folder):
    review = review_of(folder, "go church; set Cy damage 2; end; go gate; leave Cy emi; end; go woods; end")
    assert (review.leavers, review.deaths, review.damage_by_turn(CY)) == ({CY: 2}, {}, [0, 2, 2])


def test_stepping_by_turns_stops_at_each_start_and_at_the_ends(folder):
    review = review_of(folder, "go church; end; go cemetery; attack Ann; roll 6 1; end; go woods")
    assert [review.turn_start(place, later=True) for place in range(8)] == [2, 2, 6, 6, 6, 6, 7, 7]
    assert [review.turn_start(place, later=False) for place in range(8)] == [0, 0, 0, 2, 2, 2, 2, 6]


@pytest.mark.parametrize("seed", range(12))
def test_a_whole_game_is_reviewed_to_the_end_that_the_table_saw(folder, seed):
    review, game = Review(store(folder, seed)), random_game(seed)
    assert review.states[:-1] == game.states[:-1]
    for seat, player in enumerate(game.states[-1].players):
        assert review.damage_by_turn(seat)[-1] == player.damage <= review.taken(seat)
        assert review.faction(seat) is game.roles[seat].faction


HIT = "go church; end; go cemetery; attack Ann; roll 6 1"


@pytest.mark.parametrize(
    ("script", "hits"),
    [
        ("set Di damage 12; set Di damage 2", {(None, DI): 2}),
        ("go gate; set Di damage 12 by Ann; set Di damage 2", {(ANN, DI): 2}),
        (f"{HIT}; set Ann damage 0", {}),
        (f"{HIT}; end; go gate; set Ann damage 3", {(BO, ANN): 3}),
        (f"{HIT}; end; go gate; end; go gate; end; set Ann damage 3", {(BO, ANN): 3}),
        (f"{HIT}; end; go woods; woods Ann hurt; set Ann damage 4", {(BO, ANN): 4}),
        (f"set Ann damage 8; {HIT}; dead Ann emi; set Ann alive", {(None, ANN): 8, (BO, ANN): 1}),
    ],
)
def test_a_correction_takes_back_the_latest_hits(folder, script, hits):
    review = review_of(folder, script)
    assert (dict(review.hits), review.lines_lost) == (hits, 0)


def test_healing_takes_no_hit_back_even_if_its_card_was_not_named(folder):
    at_the_church = f"{HIT}; end; go gate; end; go church"
    for healing in ("draw blessing Ann; roll 2 1", "set Ann damage 3", "draw first-aid Bo"):
        assert review_of(folder, f"{at_the_church}; {healing}").hits[BO, ANN] == 5
