"""What is in the box. Behaviour is in areas.py, cards.py, abilities.py and victory.py."""

from enum import Enum, auto

from companion.rules.text import N_, Named

FREE_CHOICE_TOTAL = 7
LOWEST_HP, HIGHEST_HP = 8, 14


class Dice(Named):
    BOTH = N_("both dice")
    D6 = N_("the d6")
    D4 = N_("the d4")

    @property
    def has_d6(self) -> bool:
        return self is not Dice.D4

    @property
    def has_d4(self) -> bool:
        return self is not Dice.D6


class Colour(Named):
    RED = N_("Red")
    ORANGE = N_("Orange")
    YELLOW = N_("Yellow")
    GREEN = N_("Green")
    BLUE = N_("Blue")
    PURPLE = N_("Purple")
    BLACK = N_("Black")
    WHITE = N_("White")


class Faction(Named):
    HUNTER = N_("Hunter")
    SHADOW = N_("Shadow")
    NEUTRAL = N_("Neutral")


class Deck(Named):
    WHITE = N_("White deck")
    BLACK = N_("Black deck")
    HERMIT = N_("Hermit deck")


class Cause(Named):
    """Why damage or equipment changed, when no card, area or character is the reason."""

    ATTACK = N_("Attack")
    COUNTER = N_("Counterattack")
    HERMIT = N_("Hermit card")
    LOOT = N_("Loot")
    ROBBERY = N_("Robbery")
    TABLE = N_("Set by the table")


class HermitOutcome(Named):
    """All that the table sees of a Hermit card."""

    NOTHING = N_("Nothing happens")
    TAKES_1 = N_("Takes 1")
    TAKES_2 = N_("Takes 2")
    HEALS = N_("Heals 1")
    GIVES = N_("Gives equipment")
    SHOWS = N_("Shows their card")


class Area(Named):
    CABIN = N_("Hermit's Cabin"), (2, 3), (Deck.HERMIT,), N_("You may draw a Hermit card.")
    GATE = N_("Underworld Gate"), (4, 5), tuple(Deck), N_("You may draw from any one of the three decks.")
    CHURCH = N_("Church"), (6,), (Deck.WHITE,), N_("You may draw a White card.")
    CEMETERY = N_("Cemetery"), (8,), (Deck.BLACK,), N_("You may draw a Black card.")
    WOODS = N_("Weird Woods"), (9,), (), N_("You may pick anyone, yourself too, to take 2 or heal 1.")
    ALTAR = N_("Erstwhile Altar"), (10,), (), N_("You may take one equipment card from another player.")

    def __init__(self, title: str, totals: tuple[int, ...], decks: tuple[Deck, ...], text: str) -> None:
        self.title = title
        self.totals = totals
        self.decks = decks
        self.text = text


def area_rolled(total: int) -> Area | None:
    """None for a 7."""
    return next((area for area in Area if total in area.totals), None)


class Aim(Enum):
    """What a card or an ability is pointed at."""

    NOTHING = auto()
    OTHER = auto()
    ANYONE = auto()
    AREA = auto()
    CARD = auto()


class Use(Enum):
    EQUIPMENT = auto()
    SINGLE = auto()


_WHITE_EQUIPMENT = Deck.WHITE, Use.EQUIPMENT
_WHITE_SINGLE = Deck.WHITE, Use.SINGLE
_BLACK_EQUIPMENT = Deck.BLACK, Use.EQUIPMENT
_BLACK_SINGLE = Deck.BLACK, Use.SINGLE
_WEAPON = N_("Your attacks that hit deal 1 more damage.")


# fmt: off
class Card(Named):
    """The White and Black cards. Show `help_text(card, setup)`, as some read differently by edition."""

    FORTUNE_BROOCH = N_("Fortune Brooch"), _WHITE_EQUIPMENT, N_(
        "The Weird Woods cannot hurt you. They can still heal you.")
    HOLY_ROBE = N_("Holy Robe"), _WHITE_EQUIPMENT, N_(
        "Your attacks deal 1 less damage, and so do attacks on you.")
    MYSTIC_COMPASS = N_("Mystic Compass"), _WHITE_EQUIPMENT, N_(
        "You may roll twice for your move and keep either roll.")
    SILVER_ROSARY = N_("Silver Rosary"), _WHITE_EQUIPMENT, N_(
        "When your attack kills, all of the victim's equipment is yours.")
    SPEAR_OF_LONGINUS = N_("Spear of Longinus"), _WHITE_EQUIPMENT, N_(
        "A revealed Hunter's hits deal 2 more. You may reveal after seeing the roll.")
    TALISMAN = N_("Talisman"), _WHITE_EQUIPMENT, N_(
        "The Spider, the Bat and Dynamite cannot hurt you.")
    ADVENT = N_("Advent"), _WHITE_SINGLE, N_(
        "Heal fully if you are revealed, or reveal now, as a Hunter.")
    BLESSING = N_("Blessing"), _WHITE_SINGLE, N_(
        "Pick another player and roll the d6. They heal that much."), Aim.OTHER
    CHOCOLATE = N_("Chocolate"), _WHITE_SINGLE, N_(
        "Heal fully if you are revealed, or reveal now, as a name starting with A, E or U.")
    CONCEALED_KNOWLEDGE = N_("Concealed Knowledge"), _WHITE_SINGLE, N_(
        "Play one more whole turn after this one.")
    DISENCHANT_MIRROR = N_("Disenchant Mirror"), _WHITE_SINGLE, N_(
        "Any Shadow but Unknown who draws this must reveal.")
    FIRST_AID = N_("First Aid"), _WHITE_SINGLE, N_(
        "Pick anyone, yourself too. Their damage becomes 7, up or down."), Aim.ANYONE
    FLARE_OF_JUDGMENT = N_("Flare of Judgment"), _WHITE_SINGLE, N_(
        "Everyone but you takes 2 damage.")
    GUARDIAN_ANGEL = N_("Guardian Angel"), _WHITE_SINGLE, N_(
        "Attacks deal you nothing until your next turn starts. Other damage still counts.")
    HOLY_WATER = N_("Holy Water of Healing"), _WHITE_SINGLE, N_(
        "You heal 2 damage."), Aim.NOTHING, 2

    BUTCHER_KNIFE = N_("Butcher Knife"), _BLACK_EQUIPMENT, _WEAPON
    CHAINSAW = N_("Chainsaw"), _BLACK_EQUIPMENT, _WEAPON
    RUSTED_BROAD_AXE = N_("Rusted Broad Axe"), _BLACK_EQUIPMENT, _WEAPON
    MASAMUNE = N_("Cursed Sword Masamune"), _BLACK_EQUIPMENT, N_(
        "You must attack if you can. The d4 alone gives the damage, so you never miss.")
    HANDGUN = N_("Handgun"), _BLACK_EQUIPMENT, N_(
        "You attack players in the two other pairs of areas, and no longer in your own.")
    MACHINE_GUN = N_("Machine Gun"), _BLACK_EQUIPMENT, N_(
        "Your attack strikes everyone in range with one roll, friends too.")
    BANANA_PEEL = N_("Banana Peel"), _BLACK_SINGLE, N_(
        "Give another player one of your equipment cards. With none, take 1 damage.")
    BLOODTHIRSTY_SPIDER = N_("Bloodthirsty Spider"), _BLACK_SINGLE, N_(
        "Pick another player. They take 2 damage, and so do you."), Aim.OTHER
    DIABOLIC_RITUAL = N_("Diabolic Ritual"), _BLACK_SINGLE, N_(
        "Heal fully if you are revealed, or reveal now, as a Shadow.")
    DYNAMITE = N_("Dynamite"), _BLACK_SINGLE, N_(
        "Roll both dice. Everyone on that area takes 3 damage, you too. A 7 does nothing.")
    MOODY_GOBLIN = N_("Moody Goblin"), _BLACK_SINGLE, N_(
        "Take one equipment card from another player."), Aim.NOTHING, 2
    SPIRITUAL_DOLL = N_("Spiritual Doll"), _BLACK_SINGLE, N_(
        "Pick another player and roll the d6. On 1 to 4 they take 3 damage, or else you do."
    ), Aim.OTHER
    VAMPIRE_BAT = N_("Vampire Bat"), _BLACK_SINGLE, N_(
        "Pick another player. They take 2 damage, and you heal 1."), Aim.OTHER, 3

    def __init__(
        self, title: str, kind: tuple[Deck, Use], text: str, aim: Aim = Aim.NOTHING, copies: int = 1
    ) -> None:
        self.title = title
        self.deck = kind[0]
        self.is_equipment = kind[1] is Use.EQUIPMENT
        self.text = text
        self.aim = aim
        self.copies = copies


EQUIPMENT = tuple(card for card in Card if card.is_equipment)


class HermitCard(Named):
    """For the help pages only: the game never learns which one was drawn."""

    SLAP = N_("Hermit's Slap"), 2, N_("A Hunter takes 1.")
    SPELL = N_("Hermit's Spell"), 1, N_("A Shadow takes 1.")
    EXORCISM = N_("Hermit's Exorcism"), 1, N_("A Shadow takes 2.")
    AID = N_("Hermit's Aid"), 1, N_("A Hunter heals 1, or takes 1 if unhurt.")
    HUDDLE = N_("Hermit's Huddle"), 1, N_("A Shadow heals 1, or takes 1 if unhurt.")
    NURTURANCE = N_("Hermit's Nurturance"), 1, N_("A Neutral heals 1, or takes 1 if unhurt.")
    ANGER = N_("Hermit's Anger"), 2, N_(
        "A Hunter or Shadow chooses: give the drawer one equipment, or take 1.")
    BLACKMAIL = N_("Hermit's Blackmail"), 2, N_(
        "A Hunter or Neutral chooses: give the drawer one equipment, or take 1.")
    GREED = N_("Hermit's Greed"), 2, N_(
        "A Shadow or Neutral chooses: give the drawer one equipment, or take 1.")
    BULLY = N_("Hermit's Bully"), 1, N_("A character of 11 HP or less takes 1.")
    TOUGH_LESSON = N_("Hermit's Tough Lesson of Love"), 1, N_("A character of 12 HP or more takes 2.")
    PREDICTION = N_("Hermit's Prediction"), 1, N_("Show your character to the drawer alone.")

    def __init__(self, title: str, copies: int, text: str) -> None:
        self.title = title
        self.copies = copies
        self.text = text


class Pack(Enum):
    BASE = auto()
    EXPANSION = auto()


FACTION_GOALS = {
    Faction.HUNTER: N_("Wins when every Shadow is dead."),
    Faction.SHADOW: N_("Wins when every Hunter is dead, or three Neutrals are."),
}


class Character(Named):
    """Show `help_text(character, setup)` and `goal_text(character, setup)`, which follow the edition."""

    ALLIE = N_("Allie"), Faction.NEUTRAL, 8, Pack.BASE, N_("Mother's Love"), N_(
        "Once a game, at any time, heal fully."), N_(
        "Wins if alive when the game ends.")
    BOB = N_("Bob"), Faction.NEUTRAL, 10, Pack.BASE, N_("Robbery"), N_(
        "In place of a hit of 2 or more, you may take one of your target's equipment cards."), N_(
        "Wins on holding five equipment cards.")
    CHARLES = N_("Charles"), Faction.NEUTRAL, 11, Pack.BASE, N_("Bloody Feast"), N_(
        "After each attack, you may take 2 damage to attack that player again."), N_(
        "Wins with a kill that leaves three or more dead.")
    DANIEL = N_("Daniel"), Faction.NEUTRAL, 13, Pack.BASE, N_("Scream"), N_(
        "You must reveal when anyone else dies, and may not reveal otherwise."), N_(
        "Wins by dying first, or by being alive when every Shadow is dead.")
    EMI = N_("Emi"), Faction.HUNTER, 10, Pack.BASE, N_("Teleport"), N_(
        "Instead of rolling to move, you may step to the next area on either side.")
    FRANKLIN = N_("Franklin"), Faction.HUNTER, 12, Pack.BASE, N_("Lightning"), N_(
        "Once a game, as your turn starts, deal a d6 of damage to any other player.")
    GEORGE = N_("George"), Faction.HUNTER, 14, Pack.BASE, N_("Demolish"), N_(
        "Once a game, as your turn starts, deal a d4 of damage to any other player.")
    UNKNOWN = N_("Unknown"), Faction.SHADOW, 11, Pack.BASE, N_("Deceit"), N_(
        "You may lie about any Hermit card but Prediction, without revealing.")
    VAMPIRE = N_("Vampire"), Faction.SHADOW, 13, Pack.BASE, N_("Suck Blood"), N_(
        "When your attack deals damage, you heal 2.")
    WEREWOLF = N_("Werewolf"), Faction.SHADOW, 14, Pack.BASE, N_("Counterattack"), N_(
        "When you survive an attack, even a miss, you may attack back at once.")

    AGNES = N_("Agnes"), Faction.NEUTRAL, 8, Pack.EXPANSION, N_("Capriccio"), N_(
        "As your turn starts, you may back the player on your left instead, for good."), N_(
        "Wins if the player on her right does.")
    BRYAN = N_("Bryan"), Faction.NEUTRAL, 10, Pack.EXPANSION, N_("My God"), N_(
        "You must reveal when your attack kills a character of 12 HP or less."), N_(
        "Wins when his attack kills a character of 13 HP or more, or if the game ends with him on the Altar.")
    CATHERINE = N_("Catherine"), Faction.NEUTRAL, 11, Pack.EXPANSION, N_("Stigmata"), N_(
        "As your turn starts, heal 1."), N_(
        "Wins by dying first, or by being one of the last two alive.")
    DAVID = N_("David"), Faction.NEUTRAL, 13, Pack.EXPANSION, N_("Grave Digger"), N_(
        "Once a game, at any time, take one equipment card from a discard pile."), N_(
        "Wins on holding three of the Talisman, the Spear, the Holy Robe and the Silver Rosary.")
    ELLEN = N_("Ellen"), Faction.HUNTER, 10, Pack.EXPANSION, N_("Chain of Forbidden Curse"), N_(
        "Once a game, as your turn starts, take away another player's ability for good.")
    FU_KA = N_("Fu-ka"), Faction.HUNTER, 12, Pack.EXPANSION, N_("Dynamite Nurse"), N_(
        "Once a game, as your turn starts, set anyone's damage to 7, up or down.")
    GREGOR = N_("Gregor"), Faction.HUNTER, 14, Pack.EXPANSION, N_("Ghostly Barrier"), N_(
        "Once a game, as your turn ends, block all damage until your next turn starts.")
    ULTRA_SOUL = N_("Ultra Soul"), Faction.SHADOW, 11, Pack.EXPANSION, N_("Murder Ray"), N_(
        "As your turn starts, you may deal 3 to another player on the Underworld Gate.")
    VALKYRIE = N_("Valkyrie"), Faction.SHADOW, 13, Pack.EXPANSION, N_("Horn of War Outbreak"), N_(
        "The d4 alone gives your attack's damage, so you never miss.")
    WIGHT = N_("Wight"), Faction.SHADOW, 14, Pack.EXPANSION, N_("Multiplication"), N_(
        "Once a game, as your turn ends, play one more turn for each dead character.")

    def __init__(
        self, title: str, faction: Faction, hp: int, pack: Pack, ability: str, text: str, goal: str = ""
    ) -> None:
        self.title = title
        self.faction = faction
        self.hp = hp
        self.pack = pack
        self.ability = ability
        self.text = text
        self.goal = goal or FACTION_GOALS[faction]
# fmt: on


Reason = Card | Area | Character | Cause
