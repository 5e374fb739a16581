"""How a page is told of a card, a character or a player: its words, its icon and the name of its colour."""

from typing import Any

from companion.i18n import _
from companion.rules import (
    HIGHEST_HP,
    LOWEST_HP,
    Act,
    Area,
    Card,
    Character,
    Colour,
    Deck,
    Faction,
    Roll,
    Seat,
    Setup,
)
from companion.table.seating import colours, names
from companion.tips.pictures import tip_picture
from companion.tips.words import Tip, tip_text

Json = dict[str, Any]
Pictured = Area | Card | Character | Colour | Deck | Faction

TRACK = {"danger": LOWEST_HP, "end": HIGHEST_HP}
"""The damage from which a character can die, and at which every one has."""


def hue_of(thing: Pictured) -> str:
    """Its name in colours.css."""
    match thing:
        case Character():
            return thing.faction.word
        case Card():
            return hue_of(thing.deck)
        case Deck():
            return f"{thing.word}-deck"
    return thing.word


def pictured(thing: Pictured) -> Json:
    return {"title": _(thing.title), "icon": thing.word, "hue": hue_of(thing)}


def player(setup: Setup, seat: Seat) -> Json:
    return {"seat": seat, "name": names(setup)[seat], "colour": colours(setup)[seat].word}


def thrown(act: Act) -> list[Json]:
    dice = (("d6", act.d6), ("d4", act.d4)) if isinstance(act, Roll) else ()
    return [{"kind": kind, "value": value} for kind, value in dice if value]


def tip_shown(tip: Tip, setup: Setup) -> Json:
    emblems = [one._asdict() | {"caption": one.caption and _(one.caption)} for one in tip_picture(tip, setup)]
    return {"title": _(tip.title), "text": [_(tip_text(tip, setup))], "emblems": emblems, "hue": "mist"}
