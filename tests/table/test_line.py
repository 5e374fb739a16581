"""The waiting line, with no game and no screen."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules import Card, Dice
from companion.table.line import CARD_LAPSES_S, MOST_WAITING, PAIR_S, SAME_HAND_S, THROW_LAPSES_S, Line
from tests.table.fakes import FakeCamera
from vision.dice import Kind, Problem

COCKED_D4 = {"problem": Problem.COCKED, "cocked": Kind.D4}


class TimedLine(Line):
    def __init__(self):
        self.now = 0
        super().__init__(lambda: self.now)

    def after(self, seconds, d6=None, d4=None, expected=False, **doubts):
        self.now += seconds
        self.lapse()
        if d6 or d4 or doubts:
            self.land(seen := FakeCamera().throw(d6, d4, **doubts), expected=expected)
            return seen
        return None

    def seen(self):
        """Those that wait, and those that were set aside."""
        return [[faces(each) for each in arrivals] for arrivals in (self.waiting, self.aside)]


def faces(arrival):
    if hasattr(arrival, "card"):
        return arrival.card
    return tuple(arrival.dice[kind].value if kind in arrival.dice else None for kind in Kind)


@pytest.fixture
def line():
    return TimedLine()


def test_throws_and_cards_wait_in_one_order(line):
    line.after(0, 4, 2)
    line.lay(FakeCamera().lay(Card.DYNAMITE), expected=True)
    line.after(5, 3, 3)
    assert line.seen() == [[(4, 2), Card.DYNAMITE, (3, 3)], []]


@pytest.mark.parametrize(
    ("first", "second", "gap_s", "waiting"),
    [
        (False, False, PAIR_S - 1, [(6, 2)]),
        (False, False, PAIR_S, [(6, None), (None, 2)]),
        (True, True, THROW_LAPSES_S - 1, [(6, 2)]),
        (True, True, THROW_LAPSES_S, [(None, 2)]),
        (False, True, 1, [(6, None), (None, 2)]),
    ],
)
def test_dice_pair_if_they_land_close_together_or_were_both_asked_for(line, first, second, gap_s, waiting):
    line.after(0, 6, expected=first)
    line.after(gap_s, d4=2, expected=second)
    assert line.seen()[0] == waiting


def test_a_die_that_the_roll_does_not_need_goes_on_waiting_if_it_fell_apart(line):
    line.after(0, 5)
    line.after(SAME_HAND_S, d4=3)
    assert faces(line.use(line.waiting[0], Dice.D6)) == (5, None)
    assert line.seen() == [[(None, 3)], []]


def test_the_other_die_of_the_same_hand_is_no_throw(line):
    line.after(0, d4=3)
    line.use(line.waiting[0], Dice.D4)
    line.after(1, 5)
    assert line.seen() == [[], []]


@pytest.mark.parametrize("spoilt", [COCKED_D4, {"problem": Problem.EXTRA}, {"problem": Problem.HIDDEN}])
def test_a_spoilt_throw_gives_way_to_the_one_that_the_screen_asked_for(line, spoilt):
    line.after(0, 6, 1, **spoilt)
    assert not line.waiting[0].is_sure_of(Dice.BOTH)
    line.after(4, 3, 3)
    assert line.seen() == [[(3, 3)], [(6, 1)]]


def test_throws_lapse_together_and_come_back_together(line):
    line.after(0, 6, 1)
    line.after(4, 3, 3)
    line.attend()
    line.after(THROW_LAPSES_S - 1)
    assert line.seen() == [[(6, 1), (3, 3)], []]
    line.after(1)
    assert line.seen() == [[], [(6, 1), (3, 3)]]
    line.have_back()
    assert line.seen() == [[(6, 1), (3, 3)], []]


def test_a_known_card_lapses_in_reach_and_an_unknown_one_without_a_trace(line):
    for card in (Card.TALISMAN, None):
        line.lay(FakeCamera().lay(card), expected=True)
    line.after(CARD_LAPSES_S)
    assert line.seen() == [[], [Card.TALISMAN]]


def test_toying_cannot_pile_throws_up_without_end(line):
    for _ in range(MOST_WAITING + 2):
        line.after(1, 4, 2)
    assert list(map(len, line.seen())) == [MOST_WAITING, 2]


landings = st.tuples(st.sampled_from([4, 12, 100]), st.sampled_from([(6, 1), (5, None), (None, 2)]))


@given(
    st.lists(st.one_of(landings, st.sampled_from([*Dice, "set aside", "have back"])), max_size=MOST_WAITING)
)
def test_every_die_is_used_once_or_waits_or_is_in_reach(script):
    line, thrown, used = TimedLine(), [], []
    for move in script:
        if isinstance(move, tuple):
            thrown += line.after(move[0], *move[1]).dice
        elif move == "have back":
            line.have_back()
        elif move == "set aside":
            line.set_aside(line.waiting[:1])
        elif line.waiting and line.waiting[-1].covers(move):
            used.append(line.use(line.waiting[-1], move))
        held = [id(die.read) for throw in (*used, *line.waiting, *line.aside) for die in throw.dice.values()]
        assert sorted(held) == sorted(map(id, thrown))
