"""All that a player may look up, as this game's edition has it. It is sent whole, and in every language."""

import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from companion.i18n import LANGUAGES, N_, _, english_name, labelled, listed, written_in
from companion.rules import (
    Area,
    Card,
    Character,
    Colour,
    Deck,
    Faction,
    HermitCard,
    Named,
    Option,
    Setup,
    goal_text,
    help_text,
)
from companion.rules.catalogue import FACTION_GOALS
from companion.rules.help import ANY_TABLE, HANDING_A_HERMIT_CARD, MOVING_AND_ATTACKING, REVEALING
from companion.storage.record import write_header
from companion.tips.words import tips_for
from companion.web.things import Json, pictured, tip_shown

_A_TURN = N_("Move. Then you may use the area that you came to. Then you may attack one player.")
_DYING = N_(
    "When your damage reaches your HP, you die and turn your card. "
    "Your killer may take one of your equipment cards, and the rest are discarded."
)
_THE_END = N_("The game ends as soon as anyone's goal is met. Each Neutral has a goal of their own.")
_RANGE = N_(
    "Your range is your own area and the one that is paired with it. "
    "With the Handgun, it is the four other areas instead."
)
_NO_GAME = N_("No game has begun. The deal, and a few cards, depend on its edition and its players.")
_BOB_AT_A_LARGE_TABLE = N_("With seven or eight players and the expansion, instead")
_SIMPLIFIED = Path(__file__).with_name("simplified.txt")


def reference_tag(setup: Setup | None) -> int:
    """A page fetches the reference again when this changes."""
    return zlib.crc32(write_header(setup).encode(errors="backslashreplace")) if setup else 0


def reference_of(setup: Setup | None) -> Json:
    """Chapters and entries are in the same order in each language, so that a page can search all at once."""
    reference: Json = {}
    for language in LANGUAGES:
        with written_in(language):
            reference[language] = _chapters(setup)
    return reference | {"simplified": _simplified(set(str(reference)))}


def _simplified(used: set[str]) -> dict[str, str]:
    """For each traditional character that a search could need, the form in which it is written here."""
    pairs = _SIMPLIFIED.read_text(encoding="utf-8").split()
    return {pair[0]: pair[1] for pair in pairs if pair[1] in used}


def _chapters(game: Setup | None) -> list[Json]:
    setup = game or ANY_TABLE
    by_side = sorted(setup.characters, key=lambda character: list(Faction).index(character.faction))
    characters = [_character(character, game) for character in by_side]
    hermit = [_hermit_card(card, setup) for card in HermitCard]
    white, black = ([_card(c, setup) for c in Card if c.deck is deck] for deck in (Deck.WHITE, Deck.BLACK))
    chapters = (
        ("people", _("Characters"), _(REVEALING), characters),
        ("hermit", _("Hermit cards"), _(HANDING_A_HERMIT_CARD), hermit),
        ("white", _("White cards"), "", white),
        ("black", _("Black cards"), "", black),
        ("board", _("Areas"), "", [_area(area, setup) for area in Area]),
        ("book", _("Rules"), "" if game else _(_NO_GAME), list(_rules(game))),
        ("info", _("How to play"), "", [tip_shown(tip, setup) for tip in tips_for(setup)]),
    )
    return [dict(zip(("icon", "title", "advice", "entries"), chapter, strict=True)) for chapter in chapters]


def _entry(thing: Named, kind: str, *paragraphs: str) -> Json:
    return {"title": _(thing.title), "english": english_name(thing.title), "kind": kind, "text": paragraphs}


def _copies(count: int) -> str:
    return " · " + _("{count} in the deck").format(count=count) if count > 1 else ""


def _character(character: Character, game: Setup | None) -> Json:
    setup = game or ANY_TABLE
    kind = f"{_(character.faction.title)} · {_('{hp} HP').format(hp=character.hp)}"
    ability = labelled(_(character.ability), _(help_text(character, setup)))
    if character is Character.BOB and not game:
        large = replace(setup, names=tuple(colour.title for colour in Colour), colours=())
        ability += " " + labelled(_(_BOB_AT_A_LARGE_TABLE), _(help_text(character, large)))
    return pictured(character) | _entry(character, kind, ability, _(goal_text(character, setup)))


def _hermit_card(card: HermitCard, setup: Setup) -> Json:
    kind = _("Hermit card") + _copies(card.copies)
    return pictured(Deck.HERMIT) | _entry(card, kind, _(help_text(card, setup)))


def _card(card: Card, setup: Setup) -> Json:
    use = _("Equipment: keep it face up") if card.is_equipment else _("Single use: play it at once")
    return pictured(card) | _entry(card, use + _copies(card.copies), _(help_text(card, setup)))


def _area(area: Area, setup: Setup) -> Json:
    return pictured(area) | _entry(area, " · ".join(map(str, area.totals)), _(help_text(area, setup)))


def _rule(icon: str, title: str, keywords: str, *paragraphs: str) -> Json:
    """`keywords` are what people call it, for the search."""
    return {"icon": icon, "hue": "gold", "title": title, "keywords": keywords, "text": paragraphs}


def _rules(game: Setup | None) -> Iterator[Json]:
    if game:
        dealt = listed([f"{_(side.title)} ×{count}" for side, count in game.role_counts.items() if count])
        yield _rule("book", _(game.rules.edition.title), _("Deal"), labelled(_("Deal"), dealt))
        for option in Option:
            if option in game.rules:
                yield _rule("gear", _(option.title), "", _(help_text(option, game)))
    goals = (labelled(_(side.title), _(goal)) for side, goal in FACTION_GOALS.items())
    turn = _(_A_TURN), *_(MOVING_AND_ATTACKING).splitlines()
    yield _rule("d6", _("A turn"), _("play, move, movement, roll, dice, attack, damage, seven"), *turn)
    yield _rule("attack", _("Range"), _("reach, distance, target, attack"), _(_RANGE))
    yield _rule("card", _("Reveal"), _("flip, show, identity, role, ability"), _(REVEALING))
    yield _rule("skull", _("Dying"), _("death, dead, die, kill, loot, health, life, HP"), _(_DYING))
    yield _rule("crown", _("To win"), _("victory, winner, goal, end, team, side"), *goals, _(_THE_END))
