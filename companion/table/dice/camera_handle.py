"""What the table needs of a camera."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from companion.devices.tutor import Saving
from vision.cards.laid import LaidCard, LessonReport
from vision.dice import CameraState, Die, Hindrance, Throw
from vision.errors import CameraFault
from vision.focus import Focusing, LensPositions

if TYPE_CHECKING:
    from vision.imaging.outline import Outline
    from vision.reading.setup_check import SetupCheck


class CameraHandle(Protocol):
    """None of these may block."""

    outline: "Outline | None"
    """Movement and dice outside it are ignored."""

    @property
    def state(self) -> CameraState: ...

    @property
    def fault(self) -> CameraFault | None:
        """Why it is unplugged; None while it works or is still opening."""

    @property
    def fault_detail(self) -> str:
        """A file's name or what a driver said, to show beside the fault. It may be empty."""

    @property
    def hindrance(self) -> Hindrance | None:
        """What keeps a camera that sends pictures from reading them."""

    @property
    def saving(self) -> Saving:
        """Whether all that was learnt, unlearnt and forgotten is on the disk."""

    @property
    def focusing(self) -> Focusing:
        """How the last `focus` stands."""

    @property
    def lens(self) -> LensPositions:
        """To be stored in the settings once `focusing` is LOCKED."""

    def focus(self) -> None:
        """Focuses on what lies in the tray, and locks the lens. There is no picture for a few seconds."""

    def throws(self) -> list[Throw]:
        """Those since the last call."""

    def learn(self, die: Die, value: int, source: str = "") -> None:
        """Takes the table's word on what a die showed, in place of any earlier word on that die."""

    def accept(self, die: Die) -> None:
        """The table let this reading stand. It is a weaker lesson, and lasts until the app stops."""

    def unlearn(self, die: Die) -> None:
        """Leaves no lesson from this die's crop, and gives back any older one that it had pushed out."""

    def withdraw_lessons(self, lost: Callable[[str], bool]) -> None:
        """Drops those on dice and cards whose source is lost, whichever run of the app taught them."""

    def forget(self) -> None:
        """Drops every lesson."""

    @property
    def known_cards(self) -> frozenset[str]:
        """The record words of the cards that have been taught."""

    def cards(self) -> list[LaidCard]:
        """Those laid down since the last call, each once. Their times are on the clock of the throws'."""

    def learn_card(self, laid: LaidCard, name: str, source: str = "") -> None:
        """In place of any earlier word on this laying. The lessons that gave it another name are dropped."""

    def unlearn_card(self, laid: LaidCard) -> None:
        """Leaves no lesson from this laying, and gives back those that it had dropped or pushed out."""

    def forget_cards(self, name: str | None = None) -> None:
        """Drops the lessons on this card, or on all."""

    def lesson_reports(self) -> list[LessonReport]:
        """What has come of each `learn_card`, since the last call."""

    def check_setup(self) -> "SetupCheck | None":
        """The latest, for the set-up screen. They are made only while they are asked for."""
