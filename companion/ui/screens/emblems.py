"""Draws the picture of a tip, or of a step of the set-up."""

from collections.abc import Sequence

from companion.i18n import _
from companion.tips.pictures import Emblem
from companion.ui.kit import theme
from companion.ui.kit.pane import Pane
from companion.ui.kit.rect import Rect

_SIGN_SHARE = 0.4
"""Of an emblem's width, for a + or an arrow."""
_CAPTION_H, _CAPTIONED_W = 30, 54


def _is_sign(emblem: Emblem) -> bool:
    return not emblem.icon and not emblem.caption


def draw_emblems(pane: Pane, rect: Rect, emblems: Sequence[Emblem]) -> None:
    """The captions are left out where there is no room for them."""
    shares = [_SIGN_SHARE if _is_sign(emblem) else 1 for emblem in emblems]
    pitch = min(rect.w / sum(shares), rect.h * 1.1)
    roomy = pitch >= _CAPTIONED_W and rect.h >= _CAPTIONED_W + _CAPTION_H
    captioned = roomy and any(emblem.caption for emblem in emblems)
    caption_h = _CAPTION_H if captioned else 0
    side = min(pitch * (0.72 if roomy else 0.92), rect.h - caption_h)
    rest = rect.centred(pitch * sum(shares), side + caption_h)
    for emblem, share in zip(emblems, shares, strict=True):
        cell, rest = rest.cut_left(pitch * share, 0)
        mark, caption = cell.cut_top(side, 2)
        _draw_emblem(pane, mark.centred(min(side, mark.w), side), emblem)
        if captioned and emblem.caption:
            pane.text(caption.inset(1, 0), _(emblem.caption), 14, theme.DIM, align="centre", top=True)


def _draw_emblem(pane: Pane, mark: Rect, emblem: Emblem) -> None:
    hue = theme.HUES[emblem.hue]
    if emblem.icon.endswith("-blank"):
        pane.die(mark, emblem.icon.removesuffix("-blank"), int(emblem.face), hue)
    elif emblem.icon:
        pane.icon(mark, emblem.icon, hue)
        pane.text(mark, emblem.face, mark.h * 0.42, theme.NIGHT, align="centre")
    else:
        pane.text(mark, emblem.face, mark.w * 0.9, hue, align="centre")
