"""A stream of samples to one output, through SDL.

SDL's own thread feeds the card, so a busy Python cannot make it stutter. Between calls it sends silence,
which keeps an HDMI screen from falling asleep and losing the first word.
"""

import ctypes
import os
import warnings
from contextlib import suppress
from functools import cache
from typing import Any, Protocol

from companion import APPLIANCE_VARIABLE
from companion.devices import mixer
from companion.devices.recordings import RATE_HZ
from companion.devices.sound_outputs import Socket, SoundOutput, find_outputs

BYTES_PER_S = 2 * RATE_HZ
"""One channel of 16 bits."""
BLOCK_SAMPLES = 1024
"""21 ms. What the card holds already cannot be cut off, and delays the next call."""

_IGNORE = ctypes.CFUNCTYPE(None)(lambda: None)


class SoundStream(Protocol):
    def outputs(self) -> list[SoundOutput]:
        """The best first."""

    def open(self, output: SoundOutput) -> None:
        """Raises `OSError`."""

    @property
    def working(self) -> bool: ...
    @property
    def queued_s(self) -> float: ...
    def queue(self, samples: bytes) -> None: ...
    def clear(self) -> None: ...
    def close(self) -> None: ...


@cache
def _sdl() -> Any:
    """Loaded only once there is an output."""
    warnings.filterwarnings("ignore", "Using SDL2 binaries")
    import sdl2

    with suppress(OSError):  # no ALSA here
        ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(_IGNORE)  # or it prints each complaint
    return sdl2


class SdlStream:
    def __init__(self) -> None:
        self._device = 0
        # It is replaced later. To add a variable while other threads read theirs would not be safe.
        os.environ.setdefault("AUDIODEV", "default")

    def outputs(self) -> list[SoundOutput]:
        return find_outputs(os.environ)

    def open(self, output: SoundOutput) -> None:
        sdl, driver = _sdl(), None
        if output.socket is not Socket.SYSTEM:
            # SDL's own list names the bare hardware, and a Pi's HDMI takes no plain samples that way.
            driver, os.environ["AUDIODEV"] = b"alsa", f"sysdefault:CARD={output.card}"
            if APPLIANCE_VARIABLE in os.environ:  # elsewhere the mixer is the user's own
                mixer.turn_up(output.card)
        if sdl.SDL_AudioInit(driver) == 0:
            wanted = sdl.SDL_AudioSpec(RATE_HZ, sdl.AUDIO_S16SYS, 1, BLOCK_SAMPLES)
            self._device = sdl.SDL_OpenAudioDevice(None, 0, wanted, None, 0)
        if not self._device:
            reason = sdl.SDL_GetError().decode(errors="replace")
            sdl.SDL_AudioQuit()
            raise OSError(reason)
        sdl.SDL_PauseAudioDevice(self._device, 0)

    @property
    def working(self) -> bool:
        return bool(_sdl().SDL_GetAudioDeviceStatus(self._device) == _sdl().SDL_AUDIO_PLAYING)

    @property
    def queued_s(self) -> float:
        return int(_sdl().SDL_GetQueuedAudioSize(self._device)) / BYTES_PER_S

    def queue(self, samples: bytes) -> None:
        _sdl().SDL_QueueAudio(self._device, samples, len(samples))

    def clear(self) -> None:
        _sdl().SDL_ClearQueuedAudio(self._device)

    def close(self) -> None:
        if self._device:
            self._device = 0
            _sdl().SDL_AudioQuit()
