"""What the screens may see of the devices and do to them. They reach no device themselves."""

import os
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from companion import APPLIANCE_VARIABLE
from companion.devices import gpio
from companion.devices.backlight import find_backlight
from companion.devices.buttons import HEADER_PINS, Buttons, CaseButton
from companion.devices.display import find_display
from companion.devices.lighting import MAX_LEDS_PER_SLOT, SLOTS, Look, Rhythm
from companion.devices.lights import Lights
from companion.devices.speaker import Speaker
from companion.i18n import N_
from companion.rules import Colour, Message, say
from companion.storage.folder import DataFolder
from companion.storage.inspection import examine_open
from companion.storage.names import LOG
from companion.storage.settings import Settings
from companion.table.cards.teaching_round import CardRound
from companion.table.device_settings import lens_of, pins_of, strip_of
from companion.table.dice.camera_handle import CameraHandle
from companion.table.dice.teaching_round import TeachingRound
from companion.table.present import calls, clauses, findings, status
from companion.table.present.findings import Component, Finding
from companion.table.present.lights import PLAYER_LOOKS, cue_for, lighting_for
from companion.table.present.status import DeviceStatus
from companion.table.update import Update, Why
from vision.focus import Focusing

if TYPE_CHECKING:
    from vision.reading.setup_check import SetupCheck

LEDS_PER_SLOT = range(1, MAX_LEDS_PER_SLOT + 1)
HEADER_PLACES = HEADER_PINS
"""Each usable GPIO number's place on the Pi's header."""
_ASKING = Look((255, 255, 255), Rhythm.BREATHE)


class PinUse(Enum):
    END_TURN = N_("End turn")
    UNDO = N_("Undo")
    SHUTDOWN = N_("Shut down (hold for 2 s)")
    LAMP = N_("Tray lamp")


class Wire(NamedTuple):
    pin: int | None
    active: bool
    """Whether the button is down, or the lamp lit."""


class DeviceControls:
    def __init__(
        self,
        folder: DataFolder,
        lights: Lights,
        buttons: Buttons,
        camera: CameraHandle | None,
        speaker: Speaker,
    ) -> None:
        self._folder, self._lights, self._buttons, self._camera = folder, lights, buttons, camera
        self._speaker, self._behind = speaker, 0
        self._pi_model = gpio.pi_model()
        self.is_appliance = APPLIANCE_VARIABLE in os.environ
        """Then no desktop sees to the Wi-Fi, and quitting would only start the game again."""
        self._backlight = find_backlight()
        self._apply_settings()
        buttons.set_lamp(camera is not None)

    def change_settings(self, settings: Settings) -> None:
        self._folder.change_settings(settings)
        self._apply_settings()

    def _apply_settings(self) -> None:
        settings = self._folder.settings
        self._lights.strip = strip_of(settings)
        self._speaker.volume_percent = settings.volume_percent
        if self._backlight and settings.screen_percent:
            self._backlight.percent = settings.screen_percent
        if settings.mute:
            self._speaker.hush()
        if (pins := pins_of(settings)) != self._buttons.pins:
            self._buttons.rewire(pins)
        if self._camera:
            self._camera.outline = settings.tray_outline

    def status(self, update: Update) -> DeviceStatus:
        return status.device_status(self._camera, self._lights.status.state, self._folder.fault, update)

    def check_window(self, size: str) -> Finding:
        return findings.check_window(size, find_display(os.environ).touch)

    def check_everything(self, window_size: str) -> dict[Component, Finding]:
        """It is too slow for each tick."""
        window, storage = self.check_window(window_size), self.check_storage()
        return {Component.DISPLAY: window, **self.check_devices(), Component.STORAGE: storage}

    def check_devices(self) -> dict[Component, Finding]:
        return {
            Component.CAMERA: self.check_camera(),
            Component.LIGHTS: self.check_lights(),
            Component.BUTTONS: self.check_buttons(),
            Component.SPEAKER: self.check_speaker(),
        }

    @property
    def screen_percent(self) -> int | None:
        """None for a screen whose brightness cannot be set."""
        if self._backlight is None:
            return None
        return self._folder.settings.screen_percent or self._backlight.percent

    # The disk and the power

    @property
    def can_switch_off(self) -> bool:
        return bool(self._pi_model)

    def save_everything(self) -> bool:
        """Whether all that the table has seen is now on the disk."""
        self._folder.flush()
        return self._folder.fault is None

    def switch_off(self) -> None:
        """Raises `CompanionError` if this user or this computer may not."""
        # X may end before the app does, and take it along. The journal opens again if it is needed.
        self._folder.journal.close()
        gpio.power_off()

    def check_storage(self) -> Finding:
        """It reads every stored game, so it is not for each tick."""
        return findings.check_health(self._folder.path, examine_open(self._folder))

    @property
    def log_path(self) -> Path:
        return self._folder.path / LOG

    def dice_picture(self, name: str) -> bytes | None:
        """A JPEG that an entry names, while it is still kept."""
        return self._folder.crops.load(name)

    # The camera

    @property
    def has_camera(self) -> bool:
        return self._camera is not None

    def check_camera(self) -> Finding:
        return findings.check_camera(self._camera)

    def check_camera_setup(self) -> "SetupCheck | None":
        return self._camera.check_setup() if self._camera else None

    def teaching_round(self) -> TeachingRound:
        assert self._camera
        return TeachingRound(self._camera)

    def card_round(self) -> CardRound:
        assert self._camera
        return CardRound(self._camera)

    @property
    def focusing(self) -> Focusing:
        return self._camera.focusing if self._camera else Focusing.NOT_ASKED

    def focus(self) -> None:
        if self._camera:
            self._camera.focus()

    def remember_focus(self) -> None:
        """Stores where a lens has just been locked, even if the set-up screen was left meanwhile."""
        settings = self._folder.settings
        if self._camera and self.focusing is Focusing.LOCKED and self._camera.lens != lens_of(settings):
            dioptres, steps = self._camera.lens
            self.change_settings(replace(settings, lens_dioptres=dioptres, webcam_focus=steps))

    # The lights

    def light_up(self, update: Update) -> None:
        self._lights.show(lighting_for(update.state))
        if update.state and (cue := cue_for(update.state, update.news)):
            self._lights.play(cue)

    def check_lights(self) -> Finding:
        return findings.check_lights(self._lights.status)

    def test_slots(self, colours: Sequence[Colour]) -> None:
        """Covers the game's lights with one colour for each slot of the board."""
        self._lights.test_pattern = self._lights.strip.along_the_strip(
            tuple(PLAYER_LOOKS[colour] for colour in colours)
        )

    def test_segment(self, segment: int) -> None:
        """Lights one piece of the strip alone, whichever slot it lies under."""
        self._lights.test_pattern = tuple(_ASKING if at == segment else Look() for at in range(SLOTS))

    def end_lights_test(self) -> None:
        self._lights.test_pattern = None

    # The speaker

    def call_out(self, update: Update) -> None:
        landed, self._behind = update.behind > self._behind, update.behind
        if update.state is None or update.why is not Why.PLAY:
            self._speaker.hush()  # what it was saying may no longer be true
        if update.state and update.why in (Why.PLAY, Why.CORRECTION):
            effect = calls.effect_for(update.news) or (calls.SoundEffect.THROW if landed else None)
            self._say(effect, [*calls.clauses_for(update.state, update.news), *update.spoken])

    def try_speaker(self) -> None:
        self._say(calls.SoundEffect.THROW, [say(clauses.SAMPLE)])

    def _say(self, effect: calls.SoundEffect | None, said: Sequence[Message]) -> None:
        settings = self._folder.settings
        call = calls.call_of(effect, said if settings.voice else ())
        if (call.effect or call.clauses) and not settings.mute:
            self._speaker.say(call)

    def check_speaker(self) -> Finding:
        return findings.check_speaker(self._speaker.status)

    # The buttons and the lamp

    @property
    def pins_work(self) -> bool:
        return self._buttons.present and not self._buttons.problem

    def check_buttons(self) -> Finding:
        return findings.check_buttons(self._buttons, self._pi_model)

    def wires(self) -> dict[PinUse, Wire]:
        pins, held = self._buttons.pins, self._buttons.held
        return {
            PinUse.END_TURN: Wire(pins.end_turn, CaseButton.END_TURN in held),
            PinUse.UNDO: Wire(pins.undo, CaseButton.UNDO in held),
            PinUse.SHUTDOWN: Wire(pins.shutdown, CaseButton.SHUTDOWN in held),
            PinUse.LAMP: Wire(pins.lamp, self._buttons.lamp_on and pins.lamp is not None and self.pins_work),
        }

    def choose_pin(self, use: PinUse, pin: int | None) -> None:
        settings = self._folder.settings
        chosen = {
            PinUse.END_TURN: replace(settings, pin_end_turn=pin),
            PinUse.UNDO: replace(settings, pin_undo=pin),
            PinUse.SHUTDOWN: replace(settings, pin_shutdown=pin),
            PinUse.LAMP: replace(settings, pin_lamp=pin),
        }
        self.change_settings(chosen[use])

    def try_lamp(self, on: bool) -> None:
        self._buttons.set_lamp(on)

    def end_lamp_test(self) -> None:
        self._buttons.set_lamp(self.has_camera)
