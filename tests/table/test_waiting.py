"""The waiting throws, with no game and no screen."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules import Dice
from companion.table.dice.throw import Age
from companion.table.dice.waiting import MOST_WAITING, PAIR_S, SAME_HAND_S, STALE_S, WaitingThrows
from tests.table.fakes import FakeCamera
from vision.dice import Kind, Problem

COCKED_D4 = {"problem": Problem.COCKED, "cocked": Kind.D4}


class Tray(WaitingThrows):
    now = 0
    wanted = None

    def after(self, seconds, d6=None, d4=None, **doubts):
        self.advance(self.now, self.wanted)
        self.now += seconds
        self.advance(self.now, self.wanted)
        if d6 or d4 or doubts:
            self.land(seen := FakeCamera().throw(d6, d4, **doubts))
            return seen
        return None

    def seen(self):
        """Those that wait, and those that were dropped."""
        waiting = self.snapshot()
        return [[faces(throw) for throw in throws] for throws in (waiting.throws, waiting.dropped)]


def faces(throw):
    return tuple(throw.dice[kind].value if kind in throw.dice else None for kind in Kind)


@pytest.fixture
def tray():
    return Tray()


def test_throws_wait_in_the_order_in_which_they_fell(tray):
    for dice in ((4, 2), (6, 1), (3, 3)):
        tray.after(5, *dice)
    assert [faces(tray.take(Dice.BOTH)) for _ in range(3)] == [(4, 2), (6, 1), (3, 3)]


@pytest.mark.parametrize(
    ("wanted", "gap_s", "waiting"),
    [
        (None, PAIR_S - 1, [(6, 2)]),
        (None, PAIR_S, [(6, None), (None, 2)]),
        (Dice.BOTH, STALE_S - 1, [(6, 2)]),
        (Dice.BOTH, STALE_S, [(None, 2)]),
    ],
)
@pytest.mark.parametrize("first", [{"d6": 6}, {"d6": 6, "d4": 1, **COCKED_D4}])
def test_dice_pair_if_they_land_close_together_or_the_screen_is_asking(tray, first, wanted, gap_s, waiting):
    tray.wanted = wanted
    tray.after(0, **first)
    tray.after(gap_s, d4=2)
    assert [dice[0] for dice in tray.seen()[0]] == [dice[0] for dice in waiting]
    assert tray.seen()[0][-1] == waiting[-1]


def test_being_asked_about_later_does_not_reopen_a_lone_die(tray):
    tray.after(0, 6)
    tray.after(PAIR_S)
    tray.wanted = Dice.BOTH
    tray.after(1, d4=2)
    assert tray.seen() == [[(None, 2)], [(6, None)]]


def test_a_die_that_the_roll_does_not_need_goes_on_waiting_if_it_fell_apart(tray):
    tray.after(0, 5)
    tray.after(SAME_HAND_S, d4=3)
    tray.after(1, 2)
    assert faces(tray.take(Dice.D6)) == (5, None)
    assert tray.seen() == [[(2, 3)], []]


def test_the_other_die_of_the_same_hand_is_dropped_in_sight(tray):
    tray.after(0, d4=3)
    tray.take(Dice.D4)
    tray.after(1, 5)
    assert tray.seen() == [[], [(5, None)]]


@pytest.mark.parametrize("spoilt", [COCKED_D4, {"problem": Problem.EXTRA}, {"problem": Problem.HIDDEN}])
def test_a_spoilt_throw_gives_way_to_the_one_that_the_screen_asked_for(tray, spoilt):
    tray.after(0, 6, 1, **spoilt)
    assert not tray.oldest.is_ready_for(Dice.BOTH)
    tray.after(4, 3, 3)
    assert tray.seen() == [[(3, 3)], [(6, 1)]]


@pytest.mark.parametrize("doubt", [{"sure": False}, {"problem": Problem.HIDDEN}])
def test_a_lone_die_in_doubt_is_not_ready_though_the_roll_needs_no_other(tray, doubt):
    tray.after(0, 6, **doubt)
    assert not tray.oldest.is_ready_for(Dice.D6)


def test_an_unsure_throw_is_not_replaced_by_the_next(tray):
    tray.wanted = Dice.BOTH
    tray.after(0, 6, 1, sure=False)
    tray.after(4, 3, 3)
    assert tray.seen() == [[(6, 1), (3, 3)], []]


def test_a_stale_throw_is_not_ready_until_the_table_touches_it(tray):
    tray.after(0, 6, 1)
    tray.after(STALE_S)
    assert (tray.oldest.age, tray.oldest.is_ready_for(Dice.BOTH)) == (Age.STALE, False)
    tray.set_die(tray.oldest.number, Kind.D4, 2)
    assert tray.oldest.is_ready_for(Dice.BOTH)


def test_a_throw_that_is_had_back_takes_its_old_place_and_waits_for_a_call(tray):
    for dice in ((4, 2), (6, 1), (3, 3)):
        tray.after(5, *dice)
    for throw in tray.snapshot().throws[:2]:
        tray.drop(throw.number)
    tray.have_back()
    tray.have_back()
    assert tray.seen() == [[(4, 2), (6, 1), (3, 3)], []]
    assert not tray.oldest.is_ready_for(Dice.BOTH)
    tray.call()
    assert tray.oldest.is_ready_for(Dice.BOTH)


def test_toying_cannot_pile_throws_up_without_end(tray):
    for _ in range(MOST_WAITING + 2):
        tray.after(1, 4, 2)
    assert list(map(len, tray.seen())) == [MOST_WAITING, 2]


landings = st.tuples(st.sampled_from([0.5, 4, 12, 100]), st.sampled_from([(6, 1), (5, None), (None, 2)]))
moves = st.one_of(landings, st.sampled_from([*Dice, None, "take", "drop", "have back"]))


@given(st.lists(moves, max_size=14))
def test_every_die_is_used_once_or_waits_or_was_dropped_in_sight(script):
    tray, thrown, used, dropped = Tray(), [], [], set()

    def dice_in(throws):
        return [id(die.read) for throw in throws for die in throw.dice.values()]

    for move in script:
        if isinstance(move, tuple):
            thrown += tray.after(move[0], *move[1]).dice
        elif move == "have back":
            tray.have_back()
        elif move == "drop" and tray.oldest:
            tray.drop(tray.oldest.number)
        elif move == "take" and tray.wanted and tray.oldest and tray.oldest.covers(tray.wanted):
            used += dice_in([tray.take(tray.wanted)])
        elif not isinstance(move, str):
            tray.wanted = move
        waiting = dice_in(tray.snapshot().throws)
        dropped = (dropped | set(dice_in(tray.snapshot().dropped))) - set(waiting)
        assert sorted([*used, *waiting, *dropped]) == sorted(map(id, thrown))
