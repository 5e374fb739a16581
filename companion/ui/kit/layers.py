"""Named layers of a screen that are redrawn only when they would look different."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from kivy.uix.widget import Widget

from companion import i18n
from companion.ui.kit.pane import Pane
from companion.ui.kit.rect import Rect

Drawing = Callable[[Pane, Rect], None]


class _Layer(NamedTuple):
    pane: Pane
    holder: Widget
    """What stands on the stage: the pane, or what turns it."""
    place: object
    stamp: object


class Layers:
    def __init__(self, stage: Pane) -> None:
        self._stage = stage
        self._drawn: dict[Hashable, _Layer] = {}
        self._shown: set[Hashable] = set()

    def show(self, name: Hashable, looks: object, rect: Rect, draw: Drawing, turn_about: Rect | None) -> None:
        """`looks` is all that the drawing depends on, or None to draw it every time."""
        place, stamp = (turn_about, Pane.zoom, Pane.lies_flat), (looks, rect, i18n.spoken())
        old = self._drawn.get(name)
        self._shown.add(name)
        if old and old.place == place:
            pane, holder = old.pane, old.holder
            if holder.parent is None:
                self._stage.add_widget(holder)
            if looks is not None and old.stamp == stamp:
                return
            pane.wipe()
        else:
            self._drop(name)
            pane = self._stage.layer(turn_about)
            holder = pane.parent if turn_about else pane
        self._drawn[name] = _Layer(pane, holder, place, stamp)
        draw(pane, rect)

    def _drop(self, name: Hashable) -> None:
        if layer := self._drawn.pop(name, None):
            self._stage.remove_widget(layer.holder)

    @contextmanager
    def drawing(self) -> Iterator[None]:
        """Those that are not shown meanwhile are hidden. They are kept, and cost nothing to show again."""
        self._shown = set()
        yield
        for name in self._drawn.keys() - self._shown:
            self._stage.remove_widget(self._drawn[name].holder)
