"""A code for a phone's camera."""

from functools import lru_cache
from typing import Any

from companion.ui.kit import textures, theme
from companion.ui.kit.pane import Pane
from companion.ui.kit.rect import Rect

_PAPER = theme.rgb(0xFFFFFF)


@lru_cache(maxsize=1)
def _qr_code(text: str) -> Any:
    """The smallest that holds it, so the easiest to scan, with the blank border that a scanner needs."""
    import segno  # kept out of the start-up

    return textures.bitmap([list(row) for row in segno.make_qr(text).matrix_iter()])


def draw_code(pane: Pane, room: Rect, text: str) -> None:
    code = _qr_code(text)
    module_px = int(room.w * Pane.zoom / code.width)  # whole, so that all modules are alike
    pane.box(room, _PAPER)
    pane.picture(room.centred(code.width * module_px / Pane.zoom), code)
