import subprocess
import sys
import threading

import numpy as np
import pytest

from companion import i18n
from companion.cli import doctor, main
from companion.devices.display import Display
from companion.devices.lights import Lights
from companion.devices.simulated import SimulatedBoard, SimulatedGpio, SimulatedStream
from companion.devices.sound_outputs import Socket, SoundOutput
from companion.storage.folder import DataFolder
from companion.table.present.findings import Component, Condition, Finding
from tests.devices.vcgencmd import install_vcgencmd
from vision.errors import CameraError, CameraFault
from vision.imaging.frames import DecodedFrame, JpegFrame
from vision.sources import Source


class Webcam(Source):
    def __init__(self, frames):
        self._frames = frames

    def __iter__(self):
        yield from self._frames()


def frames_at(*levels):
    return [DecodedFrame(0, np.full((960, 1280, 3), level, np.uint8)) for level in levels]


@pytest.fixture
def examine(monkeypatch, tmp_path, capsys):
    """Runs the verb on a whole simulated device. Returns its status, and each part's line."""

    def examine(frames=lambda: frames_at(0, 0, 120), lights_plugged_in=True, speakers=None):
        board = SimulatedBoard()
        board.plugged_in = lights_plugged_in
        stream = SimulatedStream()
        if speakers is not None:
            stream.plugged_in = speakers
        monkeypatch.setattr(doctor, "SdlStream", lambda: stream)
        panel = Display("", False, False, ("DSI-1 720x1280",), touch=True, opengl=True)
        monkeypatch.setattr(doctor, "find_display", lambda _: panel)
        monkeypatch.setattr("vision.sources.open_source", lambda _: Webcam(frames))
        monkeypatch.setattr(doctor, "find_gpio", SimulatedGpio)
        monkeypatch.setenv("PATH", str(tmp_path))  # the tests may be run on a Pi
        monkeypatch.setattr(Lights, "chosen", lambda _: Lights(board))
        status = main(["doctor", "--data-dir", str(tmp_path / "data")])
        lines = [line.split(maxsplit=2) for line in capsys.readouterr().out.splitlines() if line[0] != " "]
        return status, {part: (verdict, summary) for part, verdict, summary in lines}

    return examine


def test_a_healthy_device_passes_and_no_file_is_made(examine, tmp_path):
    status, report = examine()
    assert status == 0
    assert [(part, verdict) for part, (verdict, _) in report.items()] == [
        (part, "ok") for part in ("Display", "Camera", "Lights", "Buttons", "Speaker", "Storage")
    ]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("celsius", "flags", "verdict", "summary"),
    [
        (51.3, 0x0, "ok", "The voltage has held. 51 °C"),
        (51.3, 0x50000, "fault", "The voltage has dropped too low. 51 °C"),
        (84.7, 0x60006, "fault", "The voltage has held. 85 °C, and heat has slowed it down"),
        (62.0, 0xD0005, "fault", "The voltage has dropped too low. 62 °C, and heat has slowed it down"),
    ],
)
def test_a_pi_tells_of_its_heat_and_its_power(
    examine, monkeypatch, tmp_path, celsius, flags, verdict, summary
):
    install_vcgencmd(monkeypatch, tmp_path, celsius, flags)
    status, report = examine()
    assert (status, report["Pi"]) == (verdict == "fault", (verdict, summary))


def test_the_columns_line_up_in_chinese(capsys):
    with i18n.speaking("zh"):
        doctor._report(Component.CAMERA, Finding(Condition.ABSENT, "one", "two"))
        doctor._report(Component.LIGHTS, Finding(Condition.OK, "three"))
    assert capsys.readouterr().out.splitlines() == [
        "摄像头   未连接  one",
        " " * 17 + "two",
        "灯带     正常    three",
    ]


def test_optional_devices_may_be_absent(examine):
    def unplugged():
        raise CameraError(CameraFault.NONE_FOUND)

    status, report = examine(unplugged, lights_plugged_in=False, speakers=[])
    assert (status, report["Camera"][0], report["Lights"][0]) == (0, "absent", "absent")
    assert report["Speaker"] == ("absent", "No speaker was found")


def test_a_speaker_that_will_not_open_is_a_fault(examine):
    status, report = examine(speakers=[SoundOutput(Socket.USB, "Speaker", permitted=False)])
    assert (status, report["Speaker"]) == (1, ("fault", "The speaker will not open: Permission denied"))


def test_a_covered_lens_is_a_fault(examine):
    status, report = examine(lambda: frames_at(3, 3))
    assert (status, report["Camera"]) == (1, ("fault", "Pictures of 1280×960 arrive, but are dark"))


def test_a_camera_that_sends_only_rubbish_says_so(examine):
    assert "damaged pictures" in examine(lambda: [JpegFrame(0, b"rubbish")] * 99)[1]["Camera"][1]


def test_a_hung_camera_does_not_stop_the_other_checks(examine, monkeypatch):
    monkeypatch.setattr(doctor, "CAMERA_PATIENCE_S", 0.05)
    released = threading.Event()
    _, report = examine(lambda: released.wait(60) and [])
    released.set()
    assert "does not answer" in report["Camera"][1]
    assert report["Storage"][0] == "ok"


def test_the_devices_of_a_running_game_are_left_alone(examine, tmp_path):
    with DataFolder(tmp_path / "data"):
        status, report = examine()
    assert (status, [verdict for verdict, _ in report.values()]) == (0, ["ok", *["busy"] * 4, "ok"])


def test_a_broken_opencv_is_a_finding_like_any_other(tmp_path):
    code = "import sys; sys.modules['cv2'] = None; from companion.cli import main; main(sys.argv[1:])"
    with_data = ["doctor", "--data-dir", tmp_path]
    done = subprocess.run([sys.executable, "-c", code, *with_data], capture_output=True, text=True)
    assert ("reader cannot be loaded" in done.stdout, "Storage" in done.stdout, done.stderr) == (
        True,
        True,
        "",
    )


def test_it_does_not_import_kivy():
    code = "import sys, companion.cli.doctor; sys.exit('kivy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
