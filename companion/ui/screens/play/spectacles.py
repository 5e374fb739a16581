"""Shows the game's great moments one after the other. The game never waits for them."""

from collections.abc import Callable, Sequence

from companion.table.present.spectacles import LENGTH_S, Spectacle
from companion.ui.kit import theme
from companion.ui.kit.motion import Pose, eased
from companion.ui.kit.pane import Pane
from companion.ui.kit.rect import Rect
from companion.ui.screens.play import spectacle_pictures

UPRIGHT_H = 180
"""On a stage this tall the words go above and below the picture, and otherwise beside it."""
WHOLE_SCREEN_H = 400
_RISE = 10


class Spectacles:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.still = False
        """Whether a spectacle shows only its last frame."""
        self._clock = clock
        self._queue: list[Spectacle] = []
        self._began_s = 0.0
        self._poses: list[Pose] = []

    @property
    def showing(self) -> Spectacle | None:
        return self._queue[0] if self._queue else None

    def show(self, spectacles: Sequence[Spectacle]) -> None:
        """In place of whatever is showing."""
        self._queue, self._began_s, self._poses = list(spectacles), self._clock(), []

    def end(self) -> None:
        self.show(())

    def step(self) -> bool:
        """Returns whether the spectacle has changed, and must be drawn."""
        before = len(self._queue)
        while self._queue and self._clock() >= (end_s := self._began_s + LENGTH_S[self._queue[0].occasion]):
            self._queue, self._began_s, self._poses = self._queue[1:], end_s, []
        if not self.still:
            self._pose(self._clock() - self._began_s)
        return len(self._queue) != before

    def _pose(self, at_s: float) -> None:
        for pose in self._poses:
            pose(at_s)

    def draw(self, pane: Pane, stage: Rect) -> None:
        spectacle = self._queue[0]
        upright = stage.h >= UPRIGHT_H
        scale = 2 if stage.h >= WHOLE_SCREEN_H else 1
        if upright:
            caption, rest = stage.inset(10 * scale, 7 * scale).cut_top(30 * scale, 2)
            title, spot = rest.cut_bottom(44 * scale, 2)
        else:
            spot, words = stage.inset(8, 5).cut_left(min(stage.h - 10, 108), 10)
            caption, title = words.centred(words.w, min(words.h, 92)).cut_top(26, 0)
        self._poses = [spectacle_pictures.draw(pane, stage, spot.centred(min(spot.w, spot.h)), spectacle)]

        size = (24 if upright else 21) * scale
        if spectacle.pawn:
            width = min(pane.text_width(spectacle.caption, size) + size + 8, caption.w)
            pawn, caption = caption.centred(width, caption.h).cut_left(size, 6)
            pane.pawn(pawn, spectacle.pawn.word)
        pane.text(caption, spectacle.caption, size, align="centre", lines=scale, least=14, elide=True)
        with pane.sprite(title) as words_sprite:
            hue = theme.mixed(spectacle_pictures.hue_of(spectacle), theme.INK, 0.35)
            pane.text(
                title, spectacle.title, 38 * scale, hue, align="centre", serif=True, least=18, elide=True
            )

        def rise(at_s: float) -> None:
            risen = eased(at_s, 0.25, 0.6)
            words_sprite.pose(y=_RISE * (risen - 1), opacity=risen)

        self._poses.append(rise)
        self._pose(LENGTH_S[spectacle.occasion] if self.still else self._clock() - self._began_s)
        pane.target(stage, self.end, "dismiss")
