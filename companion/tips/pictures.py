"""Each tip's picture, as a row of emblems that the screen and the phones both draw."""

from typing import NamedTuple

from companion.rules import N_, Area, Deck, Faction, Setup
from companion.tips.words import Tip


class Emblem(NamedTuple):
    icon: str
    """From artwork/icons.toml. Without one, `face` stands alone, as the + of a sum does."""
    hue: str = "ink"
    """A side, an area, a deck ("white-deck") or one of the theme's plain colours."""
    caption: str = ""
    """In English, for the screen to translate."""
    face: str = ""
    """What is written on it, such as a die's number."""


def _sign(face: str, hue: str = "dim") -> Emblem:
    return Emblem("", hue, face=face)


def _side(side: Faction) -> Emblem:
    return Emblem(side.word, side.word, side.title)


def _area(area: Area) -> Emblem:
    return Emblem(area.word, area.word, area.title)


def _deck(deck: Deck) -> Emblem:
    return Emblem(deck.word, f"{deck.word}-deck", deck.title)


def _dice(d6: int, sign: str, d4: int) -> tuple[Emblem, ...]:
    return Emblem("d6-blank", face=str(d6)), _sign(sign), Emblem("d4-blank", face=str(d4))


_THEN = _sign("→")
_FACE_DOWN = Emblem("card", "dim", N_("Face down"))
_EQUIPMENT = Emblem("chainsaw", "black-deck", N_("Equipment"))
_DEAD = Emblem("skull", "ink", N_("Dead"))
_WIN = Emblem("crown", "gold", N_("Win"))

_PICTURES: dict[Tip, tuple[Emblem, ...]] = {
    Tip.SECRET: (_FACE_DOWN, _sign("="), _side(Faction.HUNTER), Emblem("heart", "blood", N_("HP"), "12")),
    Tip.GOALS: (_side(Faction.HUNTER), Emblem("attack", "dim"), _side(Faction.SHADOW)),
    Tip.NEUTRALS: (_side(Faction.NEUTRAL), _THEN, _WIN),
    Tip.TURN: (
        Emblem("d6", "ink", N_("Move")),
        Emblem("board", "gold", N_("Area")),
        Emblem("attack", "blood", N_("Attack")),
    ),
    Tip.MOVE: (*_dice(4, "+", 2), _THEN, _area(Area.CHURCH)),
    Tip.SEVEN: (*_dice(4, "+", 3), _THEN, Emblem("board", "gold", N_("Any other area"))),
    Tip.CABIN: (_area(Area.CABIN), _THEN, _deck(Deck.HERMIT)),
    Tip.GATE: (Emblem("gate", "gate"), _THEN, *map(_deck, Deck)),
    Tip.CHURCH: (_area(Area.CHURCH), _THEN, _deck(Deck.WHITE)),
    Tip.CEMETERY: (_area(Area.CEMETERY), _THEN, _deck(Deck.BLACK)),
    Tip.WOODS: (
        _area(Area.WOODS),
        _THEN,
        Emblem("wound", "blood", N_("Takes 2")),
        Emblem("heart", "heal", N_("Heals 1")),
    ),
    Tip.ALTAR: (_area(Area.ALTAR), _THEN, Emblem("hand", "gold"), _EQUIPMENT),
    Tip.WHITE: (_deck(Deck.WHITE), _THEN, Emblem("holy-water", "heal"), Emblem("holy-robe", "white-deck")),
    Tip.BLACK: (_deck(Deck.BLACK), _THEN, Emblem("chainsaw", "black-deck"), Emblem("dynamite", "blood")),
    Tip.HERMIT: (_deck(Deck.HERMIT), _FACE_DOWN, _THEN, Emblem("people", "gold")),
    Tip.HERMIT_CARD: (
        Emblem("hermit", "hermit-deck", N_("Hermit card")),
        _THEN,
        Emblem("check", "heal", N_("It fits")),
        Emblem("close", "dim", N_("Nothing happens")),
    ),
    Tip.EQUIPMENT: (Emblem("talisman", "white-deck"), _EQUIPMENT, Emblem("handgun", "black-deck")),
    Tip.ATTACK: (*_dice(5, "−", 2), _sign("="), Emblem("", "blood", N_("Damage"), "3")),
    Tip.MISS: (*_dice(3, "−", 3), _sign("="), Emblem("", "mist", N_("Miss"), "0")),
    Tip.REVEAL: (_FACE_DOWN, _THEN, Emblem("werewolf", "shadow", N_("Face up"))),
    Tip.EIGHT: (Emblem("", "blood", N_("Damage"), "8"), _THEN, _DEAD, _sign("?")),
    Tip.DEATH: (_DEAD, _THEN, Emblem("hand", "gold", N_("Loot")), _EQUIPMENT),
    Tip.END: (_side(Faction.HUNTER), _DEAD, _THEN, _WIN),
}


def tip_picture(tip: Tip, setup: Setup) -> tuple[Emblem, ...]:
    """Five emblems at most, from left to right."""
    if tip is Tip.RANGE:  # a pair as it lies on this table
        return _area(setup.board[0]), Emblem("attack", "blood"), _area(setup.board[1])
    if tip is Tip.SIDES:
        return tuple(_side(side) for side, count in setup.role_counts.items() if count)
    return _PICTURES[tip]
