"""What is settled before the first roll: the rules in use, the players and the board."""

import unicodedata
from dataclasses import dataclass
from itertools import product

from companion.rules.catalogue import Area, Card, Character, Colour, Faction, Pack
from companion.rules.text import N_, Named, RefusalError, say

Seat = int  # counted clockwise from the first player, who is 0, as they sat at the start
Deal = tuple[int, int, int]  # how many Hunters, Shadows and Neutrals were shuffled, any spare card included

FEWEST_PLAYERS, MOST_PLAYERS = 4, 8
LARGE_TABLE = 7  # players from which Bob changes, and a spare card may be dealt
LONGEST_NAME = 64

# The rulebook's, by the number of cards shuffled.
_DEALS = {4: (2, 2, 0), 5: (2, 2, 1), 6: (2, 2, 2), 7: (2, 2, 3), 8: (3, 3, 2), 9: (3, 3, 3)}
_ALL_CHARACTERS = tuple(Character)
_BASE_CHARACTERS = tuple(character for character in Character if character.pack is Pack.BASE)
# Ruling 29.
_AIMED_AT_ANY_CHARACTER = {
    Card.BLOODTHIRSTY_SPIDER,
    Card.SPIRITUAL_DOLL,
    Card.VAMPIRE_BAT,
    Character.FRANKLIN,
    Character.GEORGE,
    Character.ULTRA_SOUL,
}


class Edition(Named):
    FIRST_EDITION = N_("First edition")
    SECOND_EDITION = N_("Second edition")
    FRENCH = N_("French edition")


# fmt: off
class Option(Named):
    """`fewest_players` is the smallest table that the rulebook suggests it for."""

    EXPANSION = N_("Expansion"), N_("Ten more characters. The second edition always has them.")
    SPARE_CARD = N_("Spare card"), N_(
        "One extra character is set aside unseen. The first to die looks at it and judges the end."
    ), LARGE_TABLE
    NO_ABILITIES = N_("No abilities"), N_("Characters have no abilities. Good for a first game.")
    HERMIT_ROUND = N_("Hermit round"), N_(
        "Before the first turn, everyone plays a Hermit card on the next player."), 6
    ROBE_FIRST = N_("Robe first"), N_(
        "The Holy Robe counts before weapons, so a hit that it cuts to 0 gets no bonus.")
    VAMPIRE_PER_TARGET = N_("Vampire heals per target"), N_(
        "With the Machine Gun, the Vampire heals 2 for each player hurt.")
    LOOT_ATTACKS_ONLY = N_("Loot on attacks only"), N_(
        "A kill by a card, the Woods or an ability earns no equipment.")
    AIM_AT_SELF = N_("Aim at yourself"), N_(
        "Allowed for the Bat, the Spider, the Doll, Franklin, George and Ultra Soul.")

    def __init__(self, title: str, text: str, fewest_players: int = FEWEST_PLAYERS) -> None:
        self.title = title
        self.text = text
        self.fewest_players = fewest_players
# fmt: on


@dataclass(frozen=True, slots=True)
class Rules:
    edition: Edition = Edition.FIRST_EDITION
    options: frozenset[Option] = frozenset()

    def __contains__(self, option: Option) -> bool:
        return option in self.options

    @property
    def french(self) -> bool:
        return self.edition is Edition.FRENCH

    @property
    def has_expansion(self) -> bool:
        return Option.EXPANSION in self or self.edition is Edition.SECOND_EDITION

    @property
    def most_cards(self) -> dict[Faction, int]:
        """How many of each faction the box has, and so the most that can be dealt (ruling 60)."""
        return {faction: sum(c.faction is faction for c in self._in_the_box) for faction in Faction}

    @property
    def _in_the_box(self) -> tuple[Character, ...]:
        return _ALL_CHARACTERS if self.has_expansion else _BASE_CHARACTERS

    def may_aim_at_self(self, source: Card | Character) -> bool:
        return Option.AIM_AT_SELF in self and source in _AIMED_AT_ANY_CHARACTER

    def cards_shuffled(self, players: int) -> int:
        return players + (Option.SPARE_CARD in self)

    def deals(self, players: int) -> tuple[Deal, ...]:
        """Every deal that the box allows."""
        counts = product(*(range(most + 1) for most in self.most_cards.values()))
        return tuple((h, s, n) for h, s, n in counts if h + s + n == self.cards_shuffled(players))

    def check_deal(self, players: int, dealt: Deal) -> None:
        for count, (faction, most) in zip(dealt, self.most_cards.items(), strict=True):
            if not 0 <= count <= most:
                template = N_("From 0 to {most} {faction} cards can be dealt, not {count}")
                raise RefusalError(say(template, most=most, faction=faction, count=count))
        if sum(dealt) != self.cards_shuffled(players):
            template = N_("This game needs {needed} character cards, not {count}")
            raise RefusalError(say(template, needed=self.cards_shuffled(players), count=sum(dealt)))

    def role_counts(self, players: int, dealt: Deal | None = None) -> dict[Faction, int]:
        """How many cards of each faction to shuffle, the spare included."""
        return dict(zip(Faction, dealt or _DEALS[self.cards_shuffled(players)], strict=True))

    def left_out(self, players: int, dealt: Deal | None = None) -> tuple[Character, ...]:
        """The base game's only Bob is not dealt at a large table, unless every Neutral is."""
        if players < LARGE_TABLE or self.has_expansion:
            return ()
        needed = self.role_counts(players, dealt)[Faction.NEUTRAL] == self.most_cards[Faction.NEUTRAL]
        return () if needed else (Character.BOB,)

    def characters(self, players: int, dealt: Deal | None = None) -> tuple[Character, ...]:
        """Every character that may have been dealt."""
        counts, left_out = self.role_counts(players, dealt), self.left_out(players, dealt)
        return tuple(c for c in self._in_the_box if counts[c.faction] and c not in left_out)

    def hp_thresholds(self, players: int, dealt: Deal | None = None) -> dict[int, tuple[Character, ...]]:
        """The marks on the damage track: who dies at each, whoever has been revealed."""
        characters = self.characters(players, dealt)
        return {hp: tuple(c for c in characters if c.hp == hp) for hp in sorted({c.hp for c in characters})}


def comparable(text: str) -> str:
    """The form in which names and words are compared: letter case, width and spacing do not count."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def check_name(name: str) -> None:
    if len(name) > LONGEST_NAME:
        raise RefusalError(say(N_("A name can have at most {count} characters"), count=LONGEST_NAME))
    if not comparable(name):
        raise RefusalError(say(N_("A name cannot be blank")))
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in name):
        raise RefusalError(say(N_("A name cannot hold line breaks or control characters")))


def check_board(board: tuple[Area, ...]) -> None:
    if len(board) != len(Area) or set(board) != set(Area):
        raise RefusalError(say(N_("The board needs each of the six areas once")))


@dataclass(frozen=True, slots=True)
class Setup:
    """Players go clockwise from the first. `board` goes round the ring, a pair at a time."""

    names: tuple[str, ...]
    board: tuple[Area, ...] = tuple(Area)
    colours: tuple[Colour | None, ...] = ()  # one a player; left empty, nobody has one
    rules: Rules = Rules()
    dealt: Deal | None = None  # None for the rulebook's numbers

    def __post_init__(self) -> None:
        if not self.colours:
            object.__setattr__(self, "colours", (None,) * len(self.names))  # a frozen dataclass's only way
        self._check_players()
        check_board(self.board)
        if self.dealt:
            self.rules.check_deal(len(self.names), self.dealt)

    def _check_players(self) -> None:
        if not FEWEST_PLAYERS <= len(self.names) <= MOST_PLAYERS:
            raise RefusalError(say(N_("A game needs 4 to 8 players, not {count}"), count=len(self.names)))
        if Option.SPARE_CARD in self.rules and len(self.names) < LARGE_TABLE:
            raise RefusalError(say(N_("The spare card needs 7 or 8 players")))
        for seat, (name, colour) in enumerate(zip(self.names, self.colours, strict=True)):
            check_name(name)
            if comparable(name) in map(comparable, self.names[:seat]):
                raise RefusalError(say(N_("Two players are called {name}"), name=name))
            if colour and colour in self.colours[:seat]:
                raise RefusalError(say(N_("Two players have the colour {colour}"), colour=colour))

    @property
    def seats(self) -> range:
        return range(len(self.names))

    @property
    def characters(self) -> tuple[Character, ...]:
        return self.rules.characters(len(self.names), self.dealt)

    @property
    def role_counts(self) -> dict[Faction, int]:
        return self.rules.role_counts(len(self.names), self.dealt)

    @property
    def hp_thresholds(self) -> dict[int, tuple[Character, ...]]:
        return self.rules.hp_thresholds(len(self.names), self.dealt)

    @property
    def bob_robs(self) -> bool:
        """At a large table he takes all that his victims held instead, but that card is the expansion's."""
        return len(self.names) < LARGE_TABLE or not self.rules.has_expansion

    def pair(self, area: Area) -> tuple[Area, ...]:
        first = self.board.index(area) // 2 * 2
        return self.board[first : first + 2]

    def adjacent(self, area: Area) -> tuple[Area, Area]:
        slot = self.board.index(area)
        return self.board[slot - 1], self.board[(slot + 1) % len(self.board)]
