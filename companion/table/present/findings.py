"""How each part of the device stands, and how to mend it: the words of `doctor` and of its screen."""

from enum import Enum
from pathlib import Path
from typing import NamedTuple

from companion.devices.buttons import Buttons
from companion.devices.display import Display
from companion.devices.link import LinkState, LinkStatus
from companion.devices.sound_outputs import Socket
from companion.devices.speaker import SpeakerStatus
from companion.errors import CompanionError
from companion.i18n import N_, _, labelled
from companion.i18n.system import error_text
from companion.storage.inspection import Health, examine
from companion.storage.notices import DiskFault
from companion.table.dice.camera_handle import CameraHandle
from vision.dice import CameraState
from vision.errors import CameraFault

LOW_SPACE_MB = 200
LEAST_FRAME_HEIGHT_PX = 720
DARKEST_MEAN = 20


class Component(Enum):
    DISPLAY = N_("Display")
    CAMERA = N_("Camera")
    LIGHTS = N_("Lights")
    BUTTONS = N_("Buttons")
    SPEAKER = N_("Speaker")
    STORAGE = N_("Storage")
    PI = N_("Pi")


class Condition(Enum):
    OK = N_("ok")
    ABSENT = N_("absent")
    """It is optional, and the game goes on without it."""
    BUSY = N_("busy")
    """It cannot be checked just now."""
    FAULT = N_("fault")


class Finding(NamedTuple):
    condition: Condition
    summary: str
    advice: str = ""


def _finding(condition: Condition, summary: str, advice: str = "", **fields: object) -> Finding:
    return Finding(condition, _(summary).format(**fields), advice and _(advice))


def held_by_the_game() -> Finding:
    advice = N_("Use the Doctor screen in its menu, or stop it first.")
    return _finding(Condition.BUSY, N_("In use by the running game"), advice)


def check_display(display: Display) -> Finding:
    if not display.opengl:
        return _finding(
            Condition.FAULT, N_("OpenGL is missing"), N_("Run: sudo apt install libgl1 libgl1-mesa-dri")
        )
    if display.x_is_missing:
        advice = N_("Start from a desktop, or unset DISPLAY.")
        return _finding(
            Condition.FAULT, N_("Nothing answers at DISPLAY={name}"), advice, name=display.x_display
        )
    if display.wayland and not display.x_display:
        return _finding(
            Condition.FAULT, N_("This desktop has no XWayland"), N_("Run: sudo apt install xwayland")
        )
    if not display.x_display and not display.panels:
        advice = N_(
            "Start from a desktop. On a Pi, switch off and reseat the screen's ribbon and power lead."
        )
        return _finding(Condition.FAULT, N_("No screen was found"), advice)
    return check_window(", ".join(display.panels) or f"X11 {display.x_display}", display.touch)


def check_window(screen: str, touch: bool) -> Finding:
    if touch:
        return _finding(Condition.OK, N_("{screen}, with touch"), screen=screen)
    advice = N_("A mouse works too. An HDMI touchscreen needs its USB lead as well.")
    return _finding(Condition.OK, N_("{screen}, without touch"), advice, screen=screen)


_PLUG_IN = N_("Plug in a webcam, or switch off and reseat the Pi camera's ribbon.")
_REPLUG = N_("Check its cable and the power supply. It rejoins by itself.")
_CLOSE_OTHERS = N_("Plug it in, and close any other program that uses it.")
_OTHER_VIDEO = N_("Start again with another --camera, or play on by touch.")
CAMERA_FAULTS = {
    CameraFault.NONE_FOUND: (N_("no camera was found"), _PLUG_IN),
    CameraFault.WEBCAM_ABSENT: (
        N_("the webcam is not plugged in, or another program is using it"),
        _CLOSE_OTHERS,
    ),
    CameraFault.PI_CAMERA_ABSENT: (
        N_("the Pi camera is not connected, or another program is using it"),
        _PLUG_IN,
    ),
    CameraFault.NO_RPICAM: (N_("rpicam-vid is not installed"), N_("Run: sudo apt install rpicam-apps")),
    CameraFault.NO_ANSWER: (N_("the camera does not answer"), _REPLUG),
    CameraFault.STOPPED: (N_("the camera stopped sending pictures"), _REPLUG),
    CameraFault.FROZEN: (N_("the camera's picture has frozen"), _REPLUG),
    CameraFault.BROKEN_FRAMES: (N_("the camera sends damaged pictures"), _REPLUG),
    CameraFault.BROKEN_INSTALL: (
        N_("the dice reader cannot be loaded"),
        N_("Install the app again. Until then, play by touch."),
    ),
    CameraFault.UNEXPECTED: (N_("the camera failed; see the log"), _REPLUG),
    CameraFault.VIDEO_ENDED: (N_("the video has ended"), _OTHER_VIDEO),
    CameraFault.VIDEO_MISSING: (N_("no such file"), _OTHER_VIDEO),
    CameraFault.VIDEO_IS_A_FOLDER: (N_("this is a folder, not a video"), _OTHER_VIDEO),
    CameraFault.VIDEO_UNREADABLE: (N_("this is not a video, or is damaged"), _OTHER_VIDEO),
}
"""The reason and the advice for every fault."""


def camera_reason(fault: CameraFault, detail: str = "") -> str:
    reason = _(CAMERA_FAULTS[fault][0])
    return labelled(reason, detail) if detail else reason


def missing_camera(fault: CameraFault, detail: str = "") -> Finding:
    advice = CAMERA_FAULTS[fault][1]
    return _finding(Condition.ABSENT, N_("No picture: {reason}"), advice, reason=camera_reason(fault, detail))


def check_camera(camera: CameraHandle | None) -> Finding:
    """The one that the running game holds."""
    if camera is None:
        return _finding(Condition.ABSENT, N_("Not started: --camera none was given"))
    if camera.state is not CameraState.UNPLUGGED:
        return _finding(Condition.OK, N_("Watching the tray"))
    if camera.fault:
        return missing_camera(camera.fault, camera.fault_detail)
    return _finding(Condition.BUSY, N_("Waiting for the camera to start"))


def check_picture(width_px: int, height_px: int, mean_level: float) -> Finding:
    size = f"{width_px}×{height_px}"
    if mean_level < DARKEST_MEAN:
        advice = N_("Uncover the lens, and light the tray.")
        return _finding(Condition.FAULT, N_("Pictures of {size} arrive, but are dark"), advice, size=size)
    small = min(width_px, height_px) < LEAST_FRAME_HEIGHT_PX
    advice = N_("That is small. Move the camera close, or use one with 1280×960.") if small else ""
    return _finding(Condition.OK, N_("Pictures of {size} arrive"), advice, size=size)


_LINK = {
    LinkState.READY: (Condition.OK, N_("The LED board answers on {port}"), ""),
    LinkState.CONNECTING: (Condition.BUSY, N_("Waiting for the LED board to start"), ""),
    LinkState.OFF: (Condition.ABSENT, N_("Turned off with --lights none"), ""),
    LinkState.UNPLUGGED: (
        Condition.ABSENT,
        N_("No LED board was found"),
        N_("Plug in the Nano with a USB cable that carries data."),
    ),
    LinkState.SILENT: (
        Condition.FAULT,
        N_("Nothing answers on {port}"),
        N_("If that is the LED board, load its firmware (make flash) and plug it in again."),
    ),
    LinkState.WRONG_VERSION: (
        Condition.FAULT,
        N_("The board on {port} has another version's firmware"),
        N_("Run: make flash"),
    ),
    LinkState.DENIED: (
        Condition.FAULT,
        N_("No permission to open {port}"),
        N_("Join its group (sudo adduser $USER dialout), then log in again."),
    ),
    LinkState.BUSY: (Condition.FAULT, N_("Another program is using {port}"), N_("Close that program.")),
}


def check_lights(status: LinkStatus) -> Finding:
    return _finding(*_LINK[status.state], port=status.port)


def check_buttons(buttons: Buttons, pi_model: str) -> Finding:
    if not buttons.present and not pi_model:
        return _finding(Condition.ABSENT, N_("Buttons and the lamp need a Raspberry Pi"))
    if not buttons.present:
        advice = N_("Run hardware/pi/install.sh, or install RPi.GPIO (rpi-lgpio on a Pi 5).")
        return _finding(Condition.FAULT, N_("No GPIO library works"), advice)
    if buttons.problem:
        advice = N_("Join the group gpio, or choose free pins. A Pi 5 needs rpi-lgpio in place of RPi.GPIO.")
        return _finding(
            Condition.FAULT, N_("The pins cannot be used: {reason}"), advice, reason=buttons.problem
        )
    if held := sorted(buttons.pins.buttons[button] for button in buttons.held):
        advice = N_("If nobody is pressing it, it is shorted or wired to the wrong legs.")
        return _finding(Condition.FAULT, N_("The button on GPIO {pin} is down"), advice, pin=held[0])
    return _finding(Condition.OK, N_("The pins are ready"))


_SOCKETS = {
    Socket.SYSTEM: (N_("Sound goes to this computer's chosen output"), ""),
    Socket.USB: (N_("Sound goes to the USB speaker ({card})"), ""),
    Socket.HDMI: (
        N_("Sound goes to the HDMI screen"),
        N_("If the screen has no speakers, plug in a USB one."),
    ),
    Socket.BUILT_IN: (
        N_("Sound goes to the built-in output ({card})"),
        N_("If nothing is heard, plug in a USB speaker."),
    ),
}


def check_speaker(status: SpeakerStatus | None) -> Finding:
    if status is None:
        return _finding(Condition.BUSY, N_("Looking for a speaker"))
    if status.problem:
        advice = N_("Close any program that uses it, join the group audio, and plug it in again.")
        return _finding(
            Condition.FAULT, N_("The speaker will not open: {reason}"), advice, reason=status.problem
        )
    if status.output is None:
        advice = N_("Plug in a USB speaker at any time. Until then the game is silent.")
        return _finding(Condition.ABSENT, N_("No speaker was found"), advice)
    return _finding(Condition.OK, *_SOCKETS[status.output.socket], card=status.output.card)


_DISK = {
    DiskFault.FULL: (N_("The disk is full"), N_("Free some space.")),
    DiskFault.READ_ONLY: (N_("Nothing can be written to {folder}"), N_("Check its owner, and the SD card.")),
    DiskFault.FAILING: (N_("The disk is failing"), N_("Copy the data folder to a new SD card.")),
}


def check_storage(folder: Path) -> Finding:
    try:
        health = examine(folder)
    except (CompanionError, OSError) as error:
        advice = _("Mend that, or choose another folder with --data-dir.")
        return Finding(Condition.FAULT, error_text(error), advice)
    return check_health(folder, health)


def check_health(folder: Path, health: Health) -> Finding:
    if health.newer:
        return _finding(Condition.FAULT, N_("A newer version saved this data"), N_("Update the app."))
    if health.fault:
        return _finding(Condition.FAULT, *_DISK[health.fault], folder=folder)
    if health.damaged:
        advice = N_("Start the game. It recovers what is whole, and keeps the damaged file.")
        return _finding(Condition.FAULT, N_("A file in {folder} is damaged"), advice, folder=folder)
    free_mb = health.free_bytes // 10**6
    advice = N_("Free some space.") if free_mb < LOW_SPACE_MB else ""
    summary = N_("{free:,} MB free; saved games: {games}; in {folder}")
    return _finding(Condition.OK, summary, advice, games=health.games, free=free_mb, folder=folder)
