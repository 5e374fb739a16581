"""What the table has chosen, and what a valid choice is.

To add a setting, add a field with a default and a reader. Never change what a stored name means.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from vision.focus import STAND_DIOPTRES

Parse = Callable[[Any], Any]
"""Turns what JSON gave into the field's value, or raises `ValueError`."""

Point = tuple[float, float]


class RememberedPlayer(NamedTuple):
    name: str
    colour: str


def _such_that(valid: Callable[[Any], bool]) -> Parse:
    def read(value: Any) -> Any:
        if not valid(value):
            raise ValueError(f"{value!r} is not allowed")
        return value

    return read


def _whole(least: int, most: int) -> Parse:
    return _such_that(lambda value: type(value) is int and least <= value <= most)


def _optional(read: Parse) -> Parse:
    return lambda value: None if value is None else read(value)


def _several(read: Parse, length: int | None = None) -> Parse:
    sequence = _such_that(lambda value: isinstance(value, list | tuple) and length in (None, len(value)))
    return lambda value: tuple(read(item) for item in sequence(value))


_flag = _such_that(lambda value: type(value) is bool)
_text = _such_that(lambda value: isinstance(value, str))
_fraction = _such_that(lambda value: isinstance(value, int | float) and 0 <= value <= 1)
_dioptres = _such_that(lambda value: type(value) in (int, float) and 0 <= value <= 100)
_key = _such_that(lambda value: isinstance(value, str) and bool(re.fullmatch("([a-z0-9]{16,64})?", value)))
_count = _whole(0, 2**63)
_pin = _optional(_whole(2, 27))


def _player(value: Any) -> RememberedPlayer:
    return RememberedPlayer(*_several(_text, 2)(value))


def _slot_map(value: Any) -> Any:
    return _such_that(lambda places: sorted(places) == list(range(6)))(_several(_count)(value))


def _setting(default: Any, read: Parse) -> Any:
    return field(default=default, metadata={"read": read})


@dataclass(frozen=True)
class Settings:
    language: str = _setting("en", _such_that(lambda value: value in ("en", "zh")))
    mute: bool = _setting(False, _flag)
    """No sound at all, whatever `voice` is."""
    voice: bool = _setting(True, _flag)
    """Whether the game is called aloud, or has only its sound effects."""
    volume_percent: int = _setting(80, _whole(0, 100))
    table_flat: bool = _setting(False, _flag)
    upside_down: bool = _setting(False, _flag)
    """Whether the picture gets half a turn, on top of what `--rotate` gives it."""
    screen_percent: int | None = _setting(None, _optional(_whole(1, 100)))
    """The panel's brightness. None leaves it as the system has it."""
    welcomed: bool = _setting(False, _flag)
    """Whether the first start's steps have been gone through, or skipped."""
    less_motion: bool = _setting(False, _flag)
    tips_left: tuple[str, ...] = _setting((), _several(_text))
    """The tips that a new table has still to be given."""
    throw_starts_turn: bool = _setting(True, _flag)
    """Whether a throw ends a turn that has nothing left, and moves the next player."""
    players: tuple[RememberedPlayer, ...] = _setting((), _several(_player))
    """The last game's seats, clockwise."""
    names: tuple[str, ...] = _setting((), _several(_text))
    """Names typed before, latest first."""

    sharing: bool = _setting(False, _flag)
    """Whether phones can follow the game."""
    share_key: str = _setting("", _key)
    share_host: str = _setting("", _text)
    share_port: int | None = _setting(None, _optional(_whole(0, 65535)))
    """With the host, as `--share` last gave it."""
    remote: bool = _setting(False, _flag)
    """Whether phones that have `remote_key` can play."""
    remote_key: str = _setting("", _key)

    tray_outline: tuple[Point, ...] | None = _setting(None, _optional(_several(_several(_fraction, 2), 4)))
    """Four corners as (x, y), in fractions of the frame. None is the whole frame."""
    lens_dioptres: float = _setting(STAND_DIOPTRES, _dioptres)
    """Where a Pi camera's focus is locked."""
    webcam_focus: int | None = _setting(None, _optional(_whole(0, 65535)))
    """Where a webcam's is, in its own units. None leaves it to focus by itself."""
    keep_throws: bool = _setting(False, _flag)
    """Whether each die's picture is kept with its value, for the owner to measure the reader on."""
    throws_read: int = _setting(0, _count)
    throws_unsure: int = _setting(0, _count)
    throws_corrected: int = _setting(0, _count)

    slot_segments: tuple[int, ...] = _setting((0, 1, 2, 3, 4, 5), _slot_map)
    """For each board slot, its place along the strip."""
    leds_per_slot: int = _setting(6, _whole(1, 20))
    brightness_percent: int = _setting(60, _whole(0, 100))

    pin_end_turn: int | None = _setting(17, _pin)
    """BCM numbers. None is not wired."""
    pin_undo: int | None = _setting(27, _pin)
    pin_shutdown: int | None = _setting(22, _pin)
    pin_lamp: int | None = _setting(23, _pin)
