"""A few of the games that `make soak ONLY=impatient` plays."""

from dataclasses import replace

import pytest

from companion.table.line import Line
from tests.rules.simulation import random_game
from tests.ui.impatient import play_impatiently


@pytest.mark.parametrize("seed", [1, 7])
def test_an_impatient_table_plays_a_whole_game_without_fix(app, seed):
    tally = play_impatiently(app, random_game(seed, unasked=True), seed)
    assert min(tally[what] for what in ("taps doubled", "slips", "toyed", "three ahead", "cards named")) > 0


def test_it_catches_an_app_that_lets_end_turn_use_a_throw(app, monkeypatch):
    def trust_those_that_were_passed(line):
        for throw in line.throws:
            line.change(replace(throw, expected=throw.passed and throw.touched_s == throw.fell_s))

    monkeypatch.setattr(Line, "game_changed", trust_those_that_were_passed)
    with pytest.raises(AssertionError, match="after it had waited"):
        play_impatiently(app, random_game(1, unasked=True), 1)
