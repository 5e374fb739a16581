"""Every sentence that the voice can say. artwork/voice.py records each whole, for each of its values."""

from collections.abc import Iterator, Sequence
from itertools import product
from string import Formatter

from companion.i18n import N_
from companion.rules import Area, Card, Character, Colour, Dice, Message, say
from companion.rules.catalogue import HIGHEST_HP, Faction

HARDEST_HIT = 10
"""A gap of 5, three weapons and the Spear."""
MOST_DAMAGE = HIGHEST_HP - 1 + HARDEST_HIT

TURN = N_("It is {colour}'s turn.")
MOVES = N_("{colour} goes to the {area}.")
SAME_AREA = N_("That is the same area. Roll again.")
COMPASS = N_("The compass gives a second roll.")
ATTACKS = N_("{colour} attacks {other}.")
ATTACKS_ALL = N_("Everyone in range is attacked.")
COUNTERS = N_("{colour} strikes back.")
MISSES = N_("The attack misses.")
TAKES = N_("{colour} takes {amount} damage.")
UNHARMED = N_("{colour} takes no damage.")
HEALS = N_("{colour} is healed.")
ROBBED = N_("It is a robbery instead.")
TOTAL = N_("That makes {damage} in total.")
UNHURT = N_("No damage is left.")
HERMIT = N_("{colour} gets a Hermit card.")
NOTHING = N_("Nothing happens.")
EQUIPS = N_("Equipment changes hands.")
ABILITY = N_("{colour} uses an ability.")
REVEALS = N_("{colour} is revealed.")
DIES = N_("{colour} is dead.")
LEAVES = N_("{colour} leaves the game.")
LIVES = N_("That death is taken back.")
OVER = N_("The game is over.")
WINS = N_("{colour} wins the game.")
THROW_AGAIN = N_("Throw {dice} again.")
TOO_MANY_DICE = N_("There are too many dice in the tray.")
TWO_DICE = N_("The dice show {d6} and {d4}.")
ONE_DIE = N_("The die shows {d6}.")
WHAT_WAS_THAT = N_("What was that throw for?")
IS_THAT_RIGHT = N_("Is that right?")
WHICH_CARD = N_("Which card is in the tray?")
STILL_ALIVE = N_("Is {colour} still alive?")
WHO_KILLED = N_("Who killed {colour}?")
MAY_LOOT = N_("Which equipment does {colour} take?")
TURN_YOUR_CARD = N_("{colour}, please turn your card.")
CONFIRM = N_("Please confirm on the screen.")
SAMPLE = N_("This is the voice of the game.")
CARD = N_("The card is {card}.")
SIDE_WINS = {Faction.HUNTER: N_("The Hunters have won."), Faction.SHADOW: N_("The Shadows have won.")}
IDENTITY = {
    Faction.HUNTER: N_("It is {character}, a Hunter."),
    Faction.SHADOW: N_("It is {character}, a Shadow."),
    Faction.NEUTRAL: N_("It is {character}, a Neutral."),
}

# fmt: off
_TEMPLATES = (
    TURN, SAME_AREA, COMPASS, ATTACKS_ALL, COUNTERS, MISSES, TAKES, UNHARMED, HEALS, ROBBED, TOTAL, UNHURT,
    HERMIT, NOTHING, EQUIPS, ABILITY, REVEALS, DIES, LEAVES, LIVES, OVER, WINS, THROW_AGAIN, TOO_MANY_DICE,
    TWO_DICE, ONE_DIE, WHAT_WAS_THAT, IS_THAT_RIGHT, WHICH_CARD, STILL_ALIVE, WHO_KILLED, MAY_LOOT,
    TURN_YOUR_CARD, CONFIRM, SAMPLE, MOVES, CARD, *SIDE_WINS.values(),
)
# fmt: on
_VALUES: dict[str, tuple[object, ...]] = {
    "colour": tuple(Colour),
    "area": tuple(Area),
    "card": tuple(Card),
    "dice": tuple(Dice),
    "d6": tuple(range(1, 7)),
    "d4": tuple(range(1, 5)),
    "amount": tuple(range(1, HARDEST_HIT + 1)),
    "damage": tuple(range(1, MOST_DAMAGE + 1)),
}


def identity(character: Character) -> Message:
    return say(IDENTITY[character.faction], character=character)


def numbers(values: Sequence[int]) -> tuple[Message, Message]:
    """What one die or both show: for the screen, and aloud."""
    if len(values) == 1:
        return say("{d6}", d6=values[0]), say(ONE_DIE, d6=values[0])
    d6, d4 = values
    return say(N_("{d6} and {d4}"), d6=d6, d4=d4), say(TWO_DICE, d6=d6, d4=d4)


def every_clause() -> Iterator[Message]:
    for colour, other in product(Colour, repeat=2):
        if colour is not other:
            yield say(ATTACKS, colour=colour, other=other)
    for template in _TEMPLATES:
        fields = [field for _, field, _, _ in Formatter().parse(template) if field]
        for values in product(*(_VALUES[field] for field in fields)):
            yield say(template, **dict(zip(fields, values, strict=True)))
    yield from map(identity, Character)
