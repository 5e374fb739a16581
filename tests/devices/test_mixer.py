"""The real amixer, on a simulated card."""

import subprocess
from contextlib import suppress
from pathlib import Path

from companion import APPLIANCE_VARIABLE
from companion.devices import sound_stream
from companion.devices.sound_outputs import Socket, SoundOutput


class SilentSdl:
    def __getattr__(self, name):
        raise OSError("there is no card to play on")


def test_the_appliance_brings_a_faint_speaker_to_0_db_and_leaves_its_microphone_alone(tmp_path, monkeypatch):
    plugin, levels = tmp_path / "card.so", tmp_path / "levels"
    source = Path(__file__).with_name("sound_card.c")
    subprocess.run(["gcc", "-shared", "-fPIC", "-DPIC", "-o", plugin, source, "-lasound"], check=True)
    (tmp_path / "alsa.conf").write_text(
        f'ctl_type.card.lib "{plugin}"\nctl.hw {{ @args [ CARD ] @args.CARD.type string type card }}'
    )
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    monkeypatch.setenv("LEVELS", str(levels))
    monkeypatch.setenv("AUDIODEV", "default")
    monkeypatch.setattr(sound_stream, "_sdl", SilentSdl)

    def plug_in():
        with suppress(OSError):
            sound_stream.SdlStream().open(SoundOutput(Socket.USB, "UACDemoV10"))

    plug_in()
    assert not levels.exists()
    monkeypatch.setenv(APPLIANCE_VARIABLE, "1")
    plug_in()
    assert dict(line.split("=") for line in levels.read_text().splitlines()) == {
        "Speaker Playback Volume": "60",
        "Speaker Playback Switch": "1",
        "Headphone Playback Volume": "66",
    }
