import re

import pytest

from companion import i18n
from companion.devices import recordings
from companion.devices.recordings import Recording
from companion.rules import Option
from companion.tips.due import OPENING, tips_due
from companion.tips.words import Tip, every_tip_text, tip_text, tips_album, tips_for
from tests.rules.script import game
from tests.rules.simulation import random_game
from tests.tips.needs import needed_for


def recorded_s(text, language):
    recording = Recording(tips_album(language), i18n.translations(language).gettext(text))
    return len(recordings.decode(recording)) / recordings.RATE_HZ


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_each_tip_is_two_sentences_at_most_and_is_recorded_as_it_is_now_worded(language):
    texts = [i18n.translations(language).gettext(text) for text in every_tip_text()]
    assert {len(re.findall("[.。]", text)) for text in texts} == {1, 2}
    assert set(recordings.names_in(tips_album(language))) ^ set(texts) == set(), (
        "run: make artwork ARGS=voice"
    )


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_all_that_comes_before_the_first_throw_is_spoken_in_under_90_seconds(language):
    state = game("")
    assert tips_due(state) == [*OPENING, Tip.MOVE]
    assert 20 < sum(recorded_s(tip_text(tip, state.setup), language) for tip in tips_due(state)) < 90


def test_in_any_game_each_tip_is_due_before_its_rule_is_needed():
    ever_needed = set()
    for played in (random_game(seed, habits=True) for seed in range(6)):
        given = set()
        for state, act in zip(played.states, played.acts, strict=False):
            given.update(tips_due(state))
            needed = needed_for(state, act)
            assert needed <= given, (act, needed - given)
            ever_needed |= needed
        assert {Tip.END} <= given | set(tips_due(played.states[-1])) <= set(tips_for(played.setup))
    assert ever_needed == set(Tip)


@pytest.mark.parametrize(
    ("script", "due"),
    [
        ("roll 4 3", [Tip.SEVEN]),
        ("roll 4 2", [Tip.CHURCH, Tip.WHITE]),
        ("roll 4 2; draw talisman", [Tip.EQUIPMENT]),
        ("roll 4 2; draw advent", [Tip.REVEAL]),
        ("set Bo area altar; roll 5 4", [Tip.WOODS, Tip.RANGE, Tip.ATTACK, Tip.MISS]),
        ("roll 5 4; set Bo damage 5; woods Bo hurt", []),
        ("roll 5 4; set Bo damage 6; woods Bo hurt", [Tip.EIGHT, Tip.DEATH, Tip.END]),
    ],
)
def test_nothing_is_due_before_its_time(script, due):
    assert [tip for tip in tips_due(game(script)) if tip not in OPENING] == due


def test_the_tips_follow_the_deal_and_the_variants():
    of_four = game("", players=4).setup
    assert not any("Neutral" in tip_text(tip, of_four) for tip in tips_for(of_four))
    assert "abilit" not in tip_text(Tip.REVEAL, game("", Option.NO_ABILITIES.word).setup)
    assert "If an attack" in tip_text(Tip.DEATH, game("", Option.LOOT_ATTACKS_ONLY.word).setup)
    assert "spare card" in tip_text(Tip.END, game("", Option.SPARE_CARD.word, 7).setup)
