"""`doctor`: checks each part of the device, and says how to mend it. It changes no file."""

import argparse
import contextlib
import os
import threading
import time
import unicodedata
from pathlib import Path
from typing import TYPE_CHECKING

from companion.appliance.heat_and_power import check_processor
from companion.cli.complaints import ours_alone
from companion.devices.buttons import SETTLE_S, Buttons
from companion.devices.display import find_display
from companion.devices.gpio import find_gpio, pi_model
from companion.devices.lights import POLL_S, Lights
from companion.devices.link import PATIENCE_S, LinkState
from companion.devices.sound_stream import SdlStream
from companion.devices.speaker import Speaker
from companion.errors import CompanionError
from companion.i18n import _
from companion.storage.inspection import in_use, stored_settings
from companion.storage.settings import Settings
from companion.table.device_settings import pins_of
from companion.table.present import findings
from companion.table.present.findings import Component, Condition, Finding
from vision.errors import CameraError, CameraFault

if TYPE_CHECKING:
    from vision.sources import Source

CAMERA_PATIENCE_S = 15
WARM_UP_FRAMES = 15
"""A camera's first frames are dark, until its exposure settles."""


def _look(source: "Source") -> Finding:
    from vision.camera import picture_of

    finding = findings.missing_camera(CameraFault.BROKEN_FRAMES)
    try:
        for _count, frame in zip(range(WARM_UP_FRAMES), source, strict=False):
            if (picture := picture_of(frame)) is not None:
                finding = findings.check_picture(picture.shape[1], picture.shape[0], float(picture.mean()))
    except CameraError as error:
        return findings.missing_camera(error.fault, error.detail)
    return finding


def _camera() -> Finding:
    try:
        from vision.sources import open_source
    except ImportError as error:  # OpenCV needs libGL, and the Display check says how to get that
        return findings.missing_camera(CameraFault.BROKEN_INSTALL, str(error).strip().partition("\n")[0])
    found = [findings.missing_camera(CameraFault.NO_ANSWER)]
    with ours_alone(), open_source("auto") as source:
        # A driver can hang, and the other checks must still run.
        looking = threading.Thread(target=lambda: found.append(_look(source)), daemon=True)
        looking.start()
        looking.join(CAMERA_PATIENCE_S)
        return found[-1]


def _lights() -> Finding:
    deadline_s = time.monotonic() + 2 * PATIENCE_S
    with Lights.chosen("auto") as lights:
        while lights.status.state is LinkState.CONNECTING and time.monotonic() < deadline_s:
            time.sleep(POLL_S)
        return findings.check_lights(lights.status)


def _settings(folder: Path) -> Settings:
    try:
        return stored_settings(folder)
    except (CompanionError, OSError):  # the storage check reports it
        return Settings()


def _buttons(buttons: Buttons) -> Finding:
    buttons.step()
    time.sleep(2 * SETTLE_S)
    buttons.step()
    return findings.check_buttons(buttons, pi_model())


def _speaker() -> Finding:
    with contextlib.closing(Speaker(SdlStream())) as speaker:
        speaker.step()
        return findings.check_speaker(speaker.status)


def _padded(text: str, columns: int) -> str:
    """A Chinese character takes two of a terminal's columns."""
    return text.ljust(columns - sum(unicodedata.east_asian_width(letter) in "WF" for letter in text))


def _report(part: Component, finding: Finding) -> Condition:
    print(_padded(_(part.value), 8), _padded(_(finding.condition.value), 7), finding.summary, flush=True)
    if finding.advice:
        print(f"{'':16} {finding.advice}", flush=True)
    return finding.condition


def run(args: argparse.Namespace) -> int:
    conditions = [_report(Component.DISPLAY, findings.check_display(find_display(os.environ)))]
    if in_use(args.data_dir):  # taking the pins from a running game would switch its lamp off
        conditions += [
            _report(part, findings.held_by_the_game())
            for part in (Component.CAMERA, Component.LIGHTS, Component.BUTTONS, Component.SPEAKER)
        ]
    else:
        with contextlib.closing(Buttons(find_gpio(), pins_of(_settings(args.data_dir)))) as buttons:
            buttons.set_lamp(True)
            conditions.append(_report(Component.CAMERA, _camera()))
            conditions.append(_report(Component.LIGHTS, _lights()))
            conditions.append(_report(Component.BUTTONS, _buttons(buttons)))
        conditions.append(_report(Component.SPEAKER, _speaker()))
    conditions.append(_report(Component.STORAGE, findings.check_storage(args.data_dir)))
    conditions += [_report(part, finding) for part, finding in check_processor().items()]
    return int(Condition.FAULT in conditions)
