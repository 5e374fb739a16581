"""Colours and sizes."""

from typing import NamedTuple

Rgba = tuple[float, float, float, float]


def rgb(code: int, alpha: float = 1) -> Rgba:
    return (code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255, alpha


def faded(colour: Rgba, alpha: float) -> Rgba:
    return colour[0], colour[1], colour[2], colour[3] * alpha


def mixed(base: Rgba, tint: Rgba, share: float) -> Rgba:
    red, green, blue, alpha = (b + (t - b) * share for b, t in zip(base, tint, strict=True))
    return red, green, blue, alpha


NIGHT = rgb(0x0A0911)
PANEL = rgb(0x1A1827)
RAISED = rgb(0x2D2942)
EDGE = rgb(0x3B3654)
INK = rgb(0xF4EDDC)
DIM = rgb(0xADA7C0)
FAINT = rgb(0x6B6583)
GOLD = rgb(0xF0BE5A)
BLOOD = rgb(0xFF6262)
HEAL = rgb(0x6FDDA6)
MIST = rgb(0x8FC7FF)
CLEAR = rgb(0, 0)

FACTIONS = {"hunter": rgb(0x6AAAFF), "shadow": rgb(0xFF6B66), "neutral": rgb(0xEBCB62)}
DECKS = {"white": rgb(0xF4EDDC), "black": rgb(0xB49AF5), "hermit": rgb(0x6FD6A0)}
AREAS = {
    "cabin": DECKS["hermit"],
    "gate": rgb(0xF58A6B),
    "church": DECKS["white"],
    "cemetery": DECKS["black"],
    "woods": rgb(0x62C9D6),
    "altar": rgb(0xE8B563),
}
HUES = (
    FACTIONS
    | AREAS
    | {f"{deck}-deck": hue for deck, hue in DECKS.items()}
    | {"ink": INK, "dim": DIM, "gold": GOLD, "blood": BLOOD, "heal": HEAL, "mist": MIST}
)
"""By the names that a tip's picture gives them."""
# An icon and its colour.
STATUSES = {
    "angel": ("guardian-angel", MIST),
    "barrier": ("shield", MIST),
    "spent": ("spent", DIM),
    "cursed": ("close", MIST),
}
HONOURS = {
    "bloodiest": ("attack", BLOOD),
    "hardest-blow": ("rusted-broad-axe", GOLD),
    "punchbag": ("wound", AREAS["gate"]),
    "friendly-fire": ("banana-peel", DECKS["black"]),
    "worst-aim": ("slash", MIST),
    "nosiest": ("hermit", DECKS["hermit"]),
}


class Pawn(NamedTuple):
    shape: str
    fill: Rgba
    rim: Rgba

    @property
    def trace(self) -> Rgba:
        """For a line or text in this player's colour, which must show on the dark."""
        return self.fill if self.rim == NIGHT else self.rim


PAWNS = {
    "red": Pawn("pawn-circle", rgb(0xF0483F), NIGHT),
    "orange": Pawn("pawn-triangle", rgb(0xFF9636), NIGHT),
    "yellow": Pawn("pawn-star", rgb(0xFFE14D), NIGHT),
    "green": Pawn("pawn-square", rgb(0x45C968), NIGHT),
    "blue": Pawn("pawn-drop", rgb(0x4A9DFF), NIGHT),
    "purple": Pawn("pawn-diamond", rgb(0xB877FF), NIGHT),
    "black": Pawn("pawn-shield", rgb(0x050507), rgb(0x9C9AAB)),
    "white": Pawn("pawn-cross", rgb(0xFFFFFF), NIGHT),
    "grey": Pawn("pawn-hexagon", rgb(0x9A9AA2), NIGHT),
}


class Style(NamedTuple):
    """Of a button."""

    fill: Rgba
    edge: Rgba
    ink: Rgba


PLAIN = Style(RAISED, EDGE, INK)
PRIMARY = Style(GOLD, rgb(0xFFE2A0), rgb(0x1E1404))
SELECTED = Style(rgb(0x4A3F6B), GOLD, INK)
QUIET = Style(faded(PANEL, 0.85), faded(EDGE, 0.7), DIM)
DISABLED = Style(faded(PANEL, 0.6), CLEAR, FAINT)

TOUCH = 48
"""The least side of anything that can be tapped."""
RADIUS = 8
TITLE, LARGE, BODY, SMALL, SMALLEST = 28, 22, 18, 15, 12
