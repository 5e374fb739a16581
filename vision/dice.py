"""What the camera reports: dice, throws and its own state."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Picture = NDArray[Any]
    """Rows × columns × (blue, green, red), 8 bits each."""
else:
    Picture = Any  # the app imports this module before its first frame, and numpy is slow to load


class Kind(StrEnum):
    D6 = "d6"
    D4 = "d4"

    @property
    def sides(self) -> int:
        return 6 if self is Kind.D6 else 4


class Box(NamedTuple):
    """In pixels, from the picture's top left."""

    x0: float
    y0: float
    x1: float
    y1: float

    @property
    def centre(self) -> tuple[float, float]:
        return (self.x0 + self.x1) / 2, (self.y0 + self.y1) / 2

    @property
    def size(self) -> float:
        return max(self.x1 - self.x0, self.y1 - self.y0)

    @property
    def area(self) -> float:
        return max(self.x1 - self.x0, 0) * max(self.y1 - self.y0, 0)

    @property
    def window(self) -> tuple[slice, slice]:
        """Its rows and columns in an array."""
        x0, y0, x1, y1 = (max(0, round(edge)) for edge in self)
        return slice(y0, y1), slice(x0, x1)

    def scaled(self, factor: float) -> "Box":
        return Box(*(edge * factor for edge in self))

    def moved(self, right: float, down: float) -> "Box":
        return Box(self.x0 + right, self.y0 + down, self.x1 + right, self.y1 + down)

    def grown(self, share: float) -> "Box":
        """By this share of its size, on every side."""
        by = share * self.size
        return Box(self.x0 - by, self.y0 - by, self.x1 + by, self.y1 + by)

    def lies_in(self, other: "Box", share: float) -> bool:
        """Whether more than this share of it does."""
        return self.shared_area(other) > share * self.area

    def shared_area(self, other: "Box") -> float:
        return Box(
            max(self.x0, other.x0), max(self.y0, other.y0), min(self.x1, other.x1), min(self.y1, other.y1)
        ).area


@dataclass(frozen=True)
class Die:
    kind: Kind
    value: int
    """The best guess."""
    sure: bool
    """Whether it may be scored without asking."""
    confidence: float
    box: Box
    cocked: bool = False
    crop: Picture | None = field(default=None, compare=False, repr=False)
    """The die and little else: the only part of a frame that may be shown during play, or kept."""


class Problem(StrEnum):
    """Why a throw needs the table's attention."""

    COCKED = "cocked"
    """A die leans on a wall or on the other die."""
    HIDDEN = "hidden"
    """The other die cannot be seen, as a hand stays over the tray or the picture stays blurred."""
    EXTRA = "extra"
    """More than one die of a kind lies in the tray."""


@dataclass(frozen=True)
class Throw:
    """The dice that came to rest. A die that was not thrown is None."""

    t: float
    """The stream's time at the verdict, in seconds."""
    d6: Die | None
    d4: Die | None
    problem: Problem | None = None
    delay_s: float = field(default=0.0, compare=False)
    """From the first frame in which all its dice lay still, until it was handed over."""

    @property
    def dice(self) -> tuple[Die, ...]:
        return tuple(die for die in (self.d6, self.d4) if die)

    @property
    def sure(self) -> bool:
        return self.problem is None and all(die.sure for die in self.dice)


class Hindrance(StrEnum):
    """What keeps the camera from reading."""

    SHAKING = "shaking"
    DARK = "dark"
    BLURRED = "blurred"
    OBSTRUCTED = "obstructed"


class CameraState(StrEnum):
    READY = "ready"
    ROLLING = "rolling"
    UNPLUGGED = "unplugged"
