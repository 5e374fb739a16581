"""The session, on a real X server that has several outputs and no hardware."""

import os
import re
import shutil
import subprocess

import pytest

from companion.cli.arguments import parse
from tests.hardware.test_installer import SESSION, put

CONFIGURATION = """
Section "ServerFlags"
    Option "AutoAddDevices" "false"
    Option "AutoAddGPU" "false"
EndSection
Section "Device"
    Identifier "card"
    Driver "dummy"
    VideoRam 32000
EndSection
Section "Screen"
    Identifier "screen"
    Device "card"
    SubSection "Display"
        Virtual 3000 1400
    EndSubSection
EndSection
"""
MONITOR = """
Section "Monitor"
    Identifier "{output}"
    HorizSync 1-1000
    VertRefresh 1-1000
    Modeline "own-{output}" 60 {width} {width} {width} {width} {height} {height} {height} {height}
    Option "PreferredMode" "own-{output}"
    Option "Enable" "true"
    Option "Position" "{left} 0"
EndSection
"""
# The dummy driver's outputs get a Pi 4's names, with the monitor's first.
RENAMING_XRANDR = """#!/bin/bash
words=("${@/HDMI-1/DUMMY1}")
/usr/bin/xrandr "${words[@]/DSI-1/DUMMY2}" |
    sed '/^DUMMY0 /s/ connected/ disconnected/; s/^DUMMY1 /HDMI-1 /; s/^DUMMY2 /DSI-1 /'
"""
OUTPUTS = {"HDMI-1": "DUMMY1", "DSI-1": "DUMMY2"}


@pytest.fixture
def xrandr(tmp_path, screens):
    """The screens start side by side."""
    configuration, left = CONFIGURATION, 0
    for name, (width, height) in screens.items():
        configuration += MONITOR.format(output=OUTPUTS[name], width=width, height=height, left=left)
        left += width
    put(tmp_path / "xorg.conf", configuration)
    command = ["/usr/lib/xorg/Xorg", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-extension", "GLX"]
    command += ["-config", "xorg.conf", "-configdir", ".", "-logfile", "log", "-sharevts", "-novtswitch"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:

        def xrandr(words):
            return subprocess.check_output(["xrandr", *words.split()], env=xrandr.environment, text=True)

        try:
            xrandr.environment = {"DISPLAY": f":{int(server.stdout.readline())}", "PATH": os.defpath}
            yield xrandr
        finally:
            server.terminate()


@pytest.mark.parametrize(
    ("screens", "settings", "expected"),
    [
        ({"HDMI-1": (800, 480)}, {}, ((800, 480), 0, "auto")),
        ({"HDMI-1": (1920, 1080), "DSI-1": (720, 1280)}, {"ROTATE": "auto"}, ((720, 1280), 90, "auto")),
        ({"DSI-1": (720, 1280)}, {"ROTATE": "270", "FLAGS": "--lights none"}, ((720, 1280), 270, "none")),
    ],
)
def test_the_app_and_its_touches_have_one_screen_to_themselves(tmp_path, xrandr, screens, settings, expected):
    assert xrandr("--query").count(" connected") == 1 + len(screens)
    put(tmp_path / "xrandr", RENAMING_XRANDR, 0o755)
    put(tmp_path / "venv/bin/python", '#!/bin/sh\nshift 3; echo "$@"', 0o755)
    environment = xrandr.environment | {"PATH": f"{tmp_path}:{os.defpath}", **settings}
    session = shutil.copy(SESSION, tmp_path)
    args = parse(subprocess.check_output([session], env=environment, text=True).split())
    assert (args.size, args.rotate, args.lights) == expected
    # A touchscreen spans X's whole screen.
    (width, height), now = args.size, xrandr("--current")
    assert re.findall(r"\d+x\d+\+\d+\+\d+", now) == [f"{width}x{height}+0+0"]
    assert f"current {width} x {height}," in now
