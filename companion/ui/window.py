"""Opens the one window. Kivy reads its configuration as it does so, so this comes before any widget."""

import logging
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from kivy.config import Config

from companion.errors import CompanionError
from companion.i18n import _

DEFAULT_SIZE_PX = (800, 480)
TITLE = "Shadow Hunters Companion"


class NoDisplayError(CompanionError):
    def __init__(self, reason: str) -> None:
        words = _("no display: {reason}. Start it from a desktop or the Pi's own screen, or see `doctor`")
        super().__init__(words.format(reason=reason))


def video_driver(environment: Mapping[str, str], cards: Path = Path("/dev/dri")) -> str:
    """Left to itself, SDL falls back to drawing off screen, and the app runs unseen."""
    if environment.get("SDL_VIDEODRIVER"):
        return environment["SDL_VIDEODRIVER"]
    if environment.get("DISPLAY"):
        return "x11"
    if environment.get("WAYLAND_DISPLAY"):
        raise NoDisplayError(_("this Wayland desktop has no XWayland"))
    if any(cards.glob("card*")):
        return "kmsdrm"
    raise NoDisplayError(_("DISPLAY is not set and no screen is attached"))


def input_provider(driver: str) -> str:
    """Just one: a second provider on the same device doubles every touch.

    Under X, SDL reports a touchscreen as the mouse. On the bare console Kivy must read it itself.
    """
    return "probesysfs,provider=mtdev" if driver.lower() == "kmsdrm" else "mouse,disable_multitouch"


def panel_size(size_px: tuple[int, int], rotate: int) -> tuple[int, int]:
    """A quarter turn is for a portrait panel, whichever way round its size was given."""
    return (min(size_px), max(size_px)) if rotate in (90, 270) else size_px


def open_window(size_px: tuple[int, int] | None = None, *, fullscreen: bool = False, rotate: int = 0) -> Any:
    if sys.platform == "linux":
        os.environ["SDL_VIDEODRIVER"] = video_driver(os.environ)
    width, height = panel_size(size_px or DEFAULT_SIZE_PX, rotate)
    graphics = {
        "width": width,
        "height": height,
        "rotation": rotate,
        "fullscreen": "auto" if fullscreen else 0,
        "show_cursor": int(not fullscreen),
        "allow_screensaver": 0,
        "multisamples": 0,  # every edge comes from a smooth texture already
    }
    Config.setall("graphics", graphics)
    Config.setall("kivy", {"exit_on_escape": 0, "pause_on_minimize": 0})
    for provider in Config.options("input"):
        Config.remove_option("input", provider)
    Config.set("input", "touch", input_provider(os.environ.get("SDL_VIDEODRIVER", "")))
    logging.getLogger("kivy").setLevel(logging.WARNING)

    from kivy.core.window import Window

    if Window is None:
        words = _("SDL could not open a window with its {driver} driver")
        raise NoDisplayError(words.format(driver=os.environ.get("SDL_VIDEODRIVER")))
    Window.set_title(TITLE)
    return Window


def turn_half_round() -> None:
    """Kivy turns the touches with the picture."""
    from kivy.core.window import Window

    Window.rotation += 180
    Window.update_viewport()
