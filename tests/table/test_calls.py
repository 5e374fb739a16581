"""What is called out for each update, and that all of it has been recorded."""

from dataclasses import replace

import numpy as np
import pytest

from companion import i18n
from companion.devices import recordings
from companion.devices.buttons import Buttons, Pins
from companion.devices.lights import Lights
from companion.devices.recordings import EFFECTS, Recording
from companion.devices.speaker import Call, Speaker
from companion.rules import (
    Area,
    Attack,
    Character,
    Colour,
    EndTurn,
    Go,
    Roll,
    SetArea,
    SetDamage,
    Who,
    apply,
    start,
)
from companion.storage.folder import DataFolder
from companion.table.present.calls import SoundEffect, clauses_for, effect_for
from companion.table.present.clauses import every_clause
from companion.table.seating import SetupForm
from companion.table.table import Table
from companion.table.taps import Verb
from tests.rules.script import AIM, game, kill, last_events
from tests.rules.simulation import random_game
from tests.table.fakes import FakeCamera
from tests.table.playing import play, redo, tap, undo
from vision.dice import Kind, Problem

GUNNER = "set Ann equipment machine-gun; set Cy area gate"
CHURCH = "roll 3 3"


@pytest.mark.parametrize(
    ("script", "effect", "words"),
    [
        (CHURCH, "throw", "Red goes to the Church."),
        (f"{CHURCH}; end", None, "It is Orange's turn."),
        (f"set Ann area church; {CHURCH}", "throw", "That is the same area. Roll again."),
        (AIM, None, "Red attacks Orange."),
        (f"{AIM}; roll 5 2", "hit", "Orange takes 3 damage."),
        (f"set Bo damage 4; {AIM}; roll 5 2", "hit", "Orange takes 3 damage. That makes 7 in total."),
        (f"{AIM}; roll 2 2", "miss", "The attack misses."),
        (f"{GUNNER}; {AIM}; roll 2 2", "miss", "The attack misses."),
        (f"{GUNNER}; {AIM}; roll 2 1", "hit", "Orange takes 1 damage. Yellow takes 1 damage."),
        (f"set Bo equipment holy-robe; {AIM}; roll 2 1", "miss", "Orange takes no damage."),
        (f"{CHURCH}; draw mystic-compass", "card", "The card is Mystic Compass."),
        ("set Ann equipment mystic-compass; compass", None, "The compass gives a second roll."),
        (
            f"set Ann damage 2; {CHURCH}; draw holy-water",
            "card",
            "The card is Holy Water of Healing. Red is healed. No damage is left.",
        ),
        ("roll 1 1; hermit Bo nothing", "card", "Orange gets a Hermit card. Nothing happens."),
        ("set Bo damage 3", None, ""),
        ("reveal Cy vampire", "reveal", "Yellow is revealed. It is Vampire, a Shadow."),
        (kill("Bo", "emi"), "death", "Orange is dead. It is Emi, a Hunter."),
        (
            f"{kill('Bo', 'vampire')}; {kill('Cy', 'werewolf')}",
            "win",
            "Yellow is dead. It is Werewolf, a Shadow. The game is over. The Hunters have won.",
        ),
        (
            kill("Bo", "daniel"),
            "win",
            "Orange is dead. It is Daniel, a Neutral. The game is over. Orange wins the game.",
        ),
        (
            f"{kill('Bo', 'daniel')}; reveal Di allie",
            "reveal",
            "Green is revealed. It is Allie, a Neutral. Green wins the game.",
        ),
    ],
)
def test_what_an_act_sounds_like(script, effect, words):
    events = last_events(script)
    assert " ".join(clause.render() for clause in clauses_for(game(script), events)) == words
    assert effect_for(events) is (effect and SoundEffect(effect))


def test_random_games_say_only_listed_clauses_and_name_only_turned_cards():
    listed = {clause.render() for clause in every_clause()}
    heard = set()
    for seed in range(12):
        played = random_game(seed, habits=True)
        state = start(played.setup)
        for act in played.acts:
            state, events = apply(state, act)
            for clause in clauses_for(state, events):
                heard.add(clause.render())
                named = {value for value in clause.values.values() if isinstance(value, Character)}
                assert named <= {player.character for player in state.players}
    assert heard <= listed
    assert len(heard) > len(listed) / 3


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_every_clause_is_recorded_as_it_is_now_worded(language):
    texts = [clause.render(translate=i18n.translations(language).gettext) for clause in every_clause()]
    assert set(recordings.names_in(language)) ^ set(texts) == set(), "run: make artwork ARGS=voice"


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_clauses_are_short_even_in_loudness_and_begin_at_once(language):
    levels_db = []
    for name in recordings.names_in(language)[::8]:
        samples = recordings.decode(Recording(language, name))
        assert 0.5 < len(samples) / recordings.RATE_HZ < 4.5, name
        assert np.abs(samples[: recordings.RATE_HZ // 10]).max() > 0.002, name
        levels_db.append(20 * np.log10(samples.std()))
    assert max(levels_db) - min(levels_db) < 5


def test_the_sounds_total_at_most_12_mb():
    assert 0 < sum(path.stat().st_size for path in recordings.FOLDER.iterdir()) <= 12_000_000


def test_each_effect_is_recorded_and_short():
    for effect in SoundEffect:
        assert 0.1 < len(recordings.decode(Recording(EFFECTS, effect.value))) / recordings.RATE_HZ < 2


def test_the_sounds_credits_lie_beside_them():
    assert "Apache License" in (recordings.FOLDER / "LICENSES.txt").read_text()


class Ear(Speaker):
    """Notes each call's clauses, or else its effect. A hush is ""."""

    def __init__(self):
        super().__init__(None)
        self._heard = []

    def say(self, call: Call):
        self._heard.append(" ".join(part.name for part in call.clauses or filter(None, [call.effect])))

    def take(self):
        heard, self._heard = self._heard, []
        return heard


class Evening:
    def __init__(self, folder):
        self.now_s, self.camera, self.ear = 0, FakeCamera(), Ear()
        self.table = Table(
            folder, Lights(None), Buttons(None, Pins()), self.camera, lambda: self.now_s, self.ear
        )
        self.table.begin(SetupForm({c: c.title for c in list(Colour)[:4]}, list(Area), first=Colour.RED))
        self.ear.take()

    def wait(self, seconds):
        for _ in range(seconds):
            self.table.poll()
            self.now_s += 1
        return self.ear.take()


@pytest.fixture
def evening(tmp_path):
    with DataFolder(tmp_path) as folder:
        yield Evening(folder)


def test_undo_redo_correction_and_resume_only_hush(evening):
    table = evening.table
    play(table, Go(Area.WOODS))
    assert evening.ear.take() == ["Red goes to the Weird Woods."]
    undo(table)
    redo(table)
    tap(table, SetDamage(1, 3))
    table.resume()
    assert evening.ear.take() == [""] * 4


def test_the_settings_choose_voice_effects_or_silence(evening):
    table = evening.table
    table.change_settings(replace(table.settings, voice=False, volume_percent=30))
    play(table, Roll(3, 3))
    play(table, EndTurn())
    assert (evening.ear.take(), evening.ear.volume_percent) == (["throw"], 30)
    table.change_settings(replace(table.settings, voice=True, mute=True))
    play(table, Roll(3, 3))
    play(table, Attack(0))
    assert evening.ear.take() == [""]


@pytest.mark.parametrize(
    ("dice", "doubts", "request_"),
    [
        ((4, 2), {"cocked": Kind.D4, "problem": Problem.COCKED}, ["Throw the d4 again."]),
        ((None, 2), {"problem": Problem.HIDDEN}, ["Throw the d6 again."]),
        ((None, None), {"problem": Problem.HIDDEN}, ["Throw both dice again."]),
        ((4, 2), {"problem": Problem.EXTRA}, ["There are too many dice in the tray."]),
        ((4, 2), {"unsure": Kind.D6}, ["The dice show 4 and 2. Is that right?"]),
        ((4, None), {}, []),
    ],
)
def test_a_bad_throw_is_remarked_on_once(evening, dice, doubts, request_):
    evening.camera.throw(*dice, **doubts)
    assert evening.wait(120) == request_


def test_each_question_is_spoken_once_and_a_throw_behind_it_chimes(evening):
    play(evening.table, SetArea(1, Area.CEMETERY), SetDamage(1, 6), Go(Area.CHURCH))
    evening.ear.take()
    evening.camera.throw(5, 1)
    assert evening.wait(3) == ["The dice show 5 and 1. What was that throw for?"]
    evening.camera.throw(4, 4)
    assert evening.wait(3) == ["throw"]
    tap(evening.table, Who(1))
    assert evening.wait(3)[0].endswith("That makes 10 in total. Is Orange still alive?")
    tap(evening.table, Verb.YES)
    assert evening.wait(3) == ["The dice show 4 and 4. What was that throw for?"]


def test_a_die_that_is_cocked_again_is_asked_for_again(evening):
    for d6 in (4, None):
        evening.camera.throw(d6, 2, cocked=Kind.D4, problem=Problem.COCKED)
        assert evening.wait(3) == ["Throw the d4 again."]
    evening.camera.throw(None, 2)
    assert evening.wait(3) == ["Red goes to the Church."]
    undo(evening.table)
    assert evening.wait(120) == [""]
