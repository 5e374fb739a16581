"""How the camera, the lights and the disk stand, as the play screen shows it."""

from enum import Enum, auto
from typing import NamedTuple

from companion.devices.link import LinkState
from companion.i18n import N_
from companion.storage.notices import DiskFault
from companion.table.dice.camera_handle import CameraHandle
from companion.table.update import Update
from vision.dice import CameraState, Hindrance

_NOT_SAVING = {
    DiskFault.FULL: N_("Not saving: the disk is full"),
    DiskFault.READ_ONLY: N_("Not saving: the disk is read-only"),
    DiskFault.FAILING: N_("Not saving: the disk is failing"),
}
_HINDERED = {
    Hindrance.SHAKING: N_("Camera shaking: steady its mast"),
    Hindrance.DARK: N_("Too dark to read: light the tray"),
    Hindrance.BLURRED: N_("Blurred: wipe or focus the lens"),
    Hindrance.OBSTRUCTED: N_("Tray covered: clear the view"),
}


class Sight(Enum):
    """The camera's state, in a word."""

    NONE = N_("By touch")
    READY = N_("Ready")
    ROLLING = N_("Rolling")
    UNSURE = N_("Unsure")
    HINDERED = N_("Can't see")
    UNPLUGGED = N_("Unplugged")


class Glow(Enum):
    """The lights' state."""

    OFF = auto()
    UNPLUGGED = auto()
    CONNECTING = auto()
    READY = auto()
    FAULTY = auto()


_GLOWS = {
    LinkState.OFF: Glow.OFF,
    LinkState.UNPLUGGED: Glow.UNPLUGGED,
    LinkState.CONNECTING: Glow.CONNECTING,
    LinkState.READY: Glow.READY,
}


class DeviceStatus(NamedTuple):
    sight: Sight
    glow: Glow
    warning: str
    """For a banner, still to be translated. The disk comes first, as only it can lose the game."""

    @property
    def watching(self) -> bool:
        return self.sight not in (Sight.NONE, Sight.UNPLUGGED)


def device_status(
    camera: CameraHandle | None, link: LinkState, disk: DiskFault | None, update: Update
) -> DeviceStatus:
    hindrance = camera.hindrance if camera else None
    warning = _NOT_SAVING[disk] if disk else _HINDERED[hindrance] if hindrance else ""
    return DeviceStatus(_sight(camera, update), _GLOWS.get(link, Glow.FAULTY), warning)


def _sight(camera: CameraHandle | None, update: Update) -> Sight:
    if camera is None:
        return Sight.NONE
    if camera.state is CameraState.UNPLUGGED:
        return Sight.UNPLUGGED
    if camera.hindrance:
        return Sight.HINDERED
    if camera.state is CameraState.ROLLING:
        return Sight.ROLLING
    doubt = update.ask and not all(die.sure for die in update.ask.dice)
    return Sight.UNSURE if doubt else Sight.READY
