"""The Sound screen, and a game as it comes out of the real audio path."""

import time

import numpy as np
import pytest

from companion.devices import recordings
from companion.devices.recordings import EFFECTS, FULL_SCALE, UNDER_VOICE, Recording
from companion.devices.sound_stream import SdlStream
from companion.rules import Roll
from companion.table.device_settings import SoundMode
from companion.table.taps import Face, Verb
from tests.gallery.staging import stage, throw
from tests.ui import harness
from vision.dice import Kind, Problem

BO, CY = 1, 2
PATIENCE_S = 60


def heard(app):
    for _ in range(60):
        app.speaker.step()
        app.now += 0.05
    played, app.stream.played = app.stream.played, []
    return played


def test_the_menu_leads_to_the_three_modes_and_each_is_tried_at_once(app):
    stage(app)
    app.tap("menu", "gear", "sound", SoundMode.EFFECTS)
    chime, sample = Recording(EFFECTS, "throw"), Recording("en", "This is the voice of the game.")
    gain = 0.8**2
    assert heard(app) == [recordings.mixed(chime, None, gain)]
    app.tap(SoundMode.SILENCE)
    assert (heard(app), app.table.settings.mute, app.offers("try")) == ([], True, False)
    app.tap("back")
    assert app.shows("Silence")
    app.tap("mute", SoundMode.VOICE)
    assert heard(app) == [recordings.mixed(chime, sample, gain)]
    app.tap(("volume", "plus"), ("volume", "plus"))
    assert heard(app) == [recordings.mixed(chime, sample, 1)]
    assert not app.offers(("volume", "plus"))


def test_the_sound_screen_follows_the_cable(app):
    stage(app)
    app.tap("menu", "gear", "sound")
    for plugged_in, words in ((app.stream.plugged_in, "USB speaker (Speaker)"), ([], "No speaker was found")):
        app.stream.plugged_in = plugged_in
        heard(app)
        app.wait()
        assert app.shows(words)


def take_out(sound, recording, gain, earliest):
    """Subtracts the recording from where it first lies, at `earliest` or later. Returns that place."""
    samples = recordings.decode(recording) * gain * FULL_SCALE
    stretch = sound[earliest:]
    size = 1 << (len(stretch) + len(samples)).bit_length()
    likeness = np.fft.irfft(np.fft.rfft(stretch, size) * np.fft.rfft(samples, size).conj())[: len(stretch)]
    at = earliest + int(likeness.argmax())
    sound[at : at + len(samples)] -= samples
    return at


CALLS = {
    "en": [
        "Throw the d4 again.",
        "throw|Red goes to the Weird Woods.",
        "Red attacks Orange.",
        "hit|Orange takes 5 damage.|That makes 10 in total.",
        "Who killed Orange?",
        "death|Orange is dead.|It is Vampire, a Shadow.",
        "Who killed Yellow?",
        "Please confirm on the screen.",
        "win|Yellow is dead.|It is Werewolf, a Shadow.|The game is over.|The Hunters have won.|"
        "Red, please turn your card.",
    ],
    "zh": [
        "请再掷一次四面骰。",
        "throw|红色来到神秘森林。",
        "红色攻击橙色。",
        "hit|橙色受到5点伤害。|现在一共10点。",
        "是谁杀死了橙色？",
        "death|橙色已经死亡。|角色是吸血鬼，属于幽灵。",
        "是谁杀死了黄色？",
        "请在屏幕上确认。",
        "win|黄色已经死亡。|角色是狼人，属于幽灵。|游戏结束。|猎人获得胜利。|红色，请翻开角色牌。",
    ],
}


@pytest.mark.parametrize("language", CALLS)
def test_the_captured_sound_of_a_game_is_its_calls_in_order_and_nothing_else(tmp_path, monkeypatch, language):
    """SDL's disk driver stands where the sound card would, and takes the samples ten times as fast."""
    capture = tmp_path / "sound.raw"
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(capture))
    monkeypatch.setenv("SDL_DISKAUDIODELAY", "2")
    monkeypatch.setattr(harness, "SimulatedStream", lambda _clock: SdlStream())
    with harness.App(tmp_path / "data", language) as app, app.speaker:
        stage(app, "reveal Bo vampire; reveal Cy werewolf; set Bo damage 5; set Bo area church")
        app.set(volume_percent=50)
        for step in (
            lambda: throw(app, 6, 2, cocked=Kind.D4, problem=Problem.COCKED),
            lambda: throw(app, None, 3),
            lambda: app.tap(Verb.ATTACK),
            lambda: app.tap(Roll(6, 1)),
            lambda: app.tap("undo", "menu", "history", "redo", "back", "back", Verb.LAST, Face(Kind.D6, 5)),
            lambda: app.tap(("seat", BO), ("damage", 13)),
            lambda: app.tap(Verb.NO),
            lambda: app.tap(("seat", CY), ("damage", 14)),
            lambda: app.tap(Verb.NO),
            lambda: app.tap(Verb.YES),
        ):
            step()
            deadline_s = time.monotonic() + PATIENCE_S
            while app.speaker.busy:
                assert time.monotonic() < deadline_s
                time.sleep(0.01)
    sound = without_long_silences(np.fromfile(capture, np.int16))
    assert np.abs(sound).max() > FULL_SCALE / 10
    at, gain = 0, 0.5**2
    for call in CALLS[language]:
        first, *rest = call.split("|")
        for place, clause in enumerate(rest or [first]):
            at = take_out(sound, Recording(language, clause), gain, at)
            if rest and place == 0:
                effect = recordings.decode(Recording(EFFECTS, first)) * UNDER_VOICE * gain * FULL_SCALE
                sound[at : at + len(effect)] -= effect
    assert np.abs(sound).max() < 2  # what rounding to 16 bits leaves


def without_long_silences(samples):
    """The stream never stops, so most of it is zeros. A second of each stretch is kept."""
    places = np.arange(len(samples))
    last_sound = np.maximum.accumulate(np.where(samples != 0, places, 0))
    next_sound = np.minimum.accumulate(np.where(samples != 0, places, len(samples))[::-1])[::-1]
    return samples[np.minimum(places - last_sound, next_sound - places) < recordings.RATE_HZ / 2].astype(
        float
    )
