"""What each tip says, in two sentences at most. artwork/voice.py records them."""

from collections.abc import Iterator

from companion.rules import N_, Area, Deck, Faction, Named, Option, Setup


# fmt: off
class Tip(Named):
    """In the order of "How to play". Show `tip_text(tip, setup)`, as some read differently by variant."""

    SIDES = N_("Secret sides"), N_(
        "Everyone is secretly a Hunter, a Shadow or a Neutral. "
        "Nobody knows who their friends are, so find out as you play.")
    SECRET = N_("Your secret card"), N_(
        "Look at your character card, and keep it face down. "
        "It shows your side, your ability, and your HP, which is how much damage kills you.")
    GOALS = N_("How the sides win"), N_(
        "The Hunters win when all the Shadows are dead. "
        "The Shadows win when all the Hunters are dead, or when three Neutrals are dead.")
    NEUTRALS = N_("How a Neutral wins"), N_(
        "Each Neutral plays alone, for the goal on their own card. "
        "When you meet it, turn your card over to claim the win.")
    TURN = N_("A turn"), N_(
        "Turns go clockwise. "
        "First you must move, then you may use the area that you came to, and then you may attack.")
    MOVE = N_("Moving"), N_(
        "Throw both dice, add them up, and go to the area with that number. "
        "If you are there already, throw again.")

    SEVEN = N_("A seven"), N_(
        "No area has a 7. Go to any area that you like, except the one that you are on.")
    CABIN = Area.CABIN.title, N_(
        "At the Hermit's Cabin you may draw a Hermit card. "
        "How another player answers it hints at who they are.")
    GATE = Area.GATE.title, N_(
        "At the Underworld Gate you may draw one card from any deck: White, Black or Hermit.")
    CHURCH = Area.CHURCH.title, N_(
        "At the Church you may draw one card from the White deck.")
    CEMETERY = Area.CEMETERY.title, N_(
        "At the Cemetery you may draw one card from the Black deck.")
    WOODS = Area.WOODS.title, N_(
        "In the Weird Woods you may pick any player, even yourself. "
        "Choose whether they take 2 damage or heal 1.")
    ALTAR = Area.ALTAR.title, N_(
        "At the Erstwhile Altar you may take one equipment card from any other player who has one.")

    WHITE = Deck.WHITE.title, N_(
        "White cards mostly heal and protect. "
        "Show yours to everyone, do what it says, and discard it unless it is equipment.")
    BLACK = Deck.BLACK.title, N_(
        "Black cards are mostly weapons and harm. "
        "Show yours to everyone, do what it says, and discard it unless it is equipment.")
    HERMIT = Deck.HERMIT.title, N_(
        "Read a Hermit card in secret, and pass it face down to another player. "
        "Neither of you may tell anyone what it says.")
    HERMIT_CARD = N_("Getting a Hermit card"), N_(
        "A Hermit card bets on who you are, such as a Shadow. "
        "If it is right, you must do what it says; if not, say that nothing happens.")
    EQUIPMENT = N_("Equipment"), N_(
        "A card marked Equipment stays face up in front of you, and cannot be switched off. "
        "You can hold any number of them.")

    RANGE = N_("Range"), N_(
        "The areas lie in three pairs. You may attack one player who is on either area of your own pair.")
    ATTACK = N_("Attacking"), N_(
        "To attack, pick your target and throw both dice. "
        "The damage is the higher number minus the lower.")
    MISS = N_("A miss"), N_(
        "If both dice show the same number, the attack misses. "
        "It then deals no damage, whatever equipment you hold.")
    REVEAL = N_("Revealing"), N_(
        "Unless your card forbids it, you may turn it face up at any time, even in another's turn. "
        "Most abilities work only after this reveal.")
    EIGHT = N_("From 8 damage"), N_(
        "Every character has from 8 to 14 HP. "
        "When your damage reaches your HP, you are dead, and must say so at once.")
    DEATH = N_("Death and loot"), N_(
        "Whoever dies turns their card over, and is out. "
        "Their killer may take one of their equipment cards, and the rest are discarded.")
    END = N_("The end"), N_(
        "The game ends as soon as anyone's goal is met. "
        "All who have met their goal win, and dead Hunters and Shadows win with their side.")

    def __init__(self, title: str, text: str) -> None:
        self.title = title
        self.text = text


_WITHOUT_NEUTRALS = {
    Tip.SIDES: N_(
        "Everyone is secretly a Hunter or a Shadow. "
        "Nobody knows who their friends are, so find out as you play."),
    Tip.GOALS: N_(
        "The Hunters win when all the Shadows are dead. The Shadows win when all the Hunters are dead."),
}
_WITH_AN_OPTION = {
    (Tip.REVEAL, Option.NO_ABILITIES): N_(
        "You may reveal your card at any time, even in another's turn. "
        "A few White and Black cards reward you for it."),
    (Tip.DEATH, Option.LOOT_ATTACKS_ONLY): N_(
        "Whoever dies turns their card over, and is out. "
        "If an attack killed them, the attacker may take one of their equipment cards."),
    (Tip.END, Option.SPARE_CARD): N_(
        "The first to die looks at the spare card, and says when a side has won. "
        "Dead Hunters and Shadows win with their side."),
}
# fmt: on


def tips_for(setup: Setup) -> tuple[Tip, ...]:
    """This game's "How to play"."""
    return tuple(tip for tip in Tip if tip is not Tip.NEUTRALS or setup.role_counts[Faction.NEUTRAL])


def tip_text(tip: Tip, setup: Setup) -> str:
    """In English, for the screen to translate."""
    if tip in _WITHOUT_NEUTRALS and not setup.role_counts[Faction.NEUTRAL]:
        return _WITHOUT_NEUTRALS[tip]
    by_option = (text for (t, option), text in _WITH_AN_OPTION.items() if t is tip and option in setup.rules)
    return next(by_option, tip.text)


def every_tip_text() -> Iterator[str]:
    yield from (tip.text for tip in Tip)
    yield from _WITHOUT_NEUTRALS.values()
    yield from _WITH_AN_OPTION.values()


def tips_album(language: str) -> str:
    """Where each text's recording is filed, under the text in that language."""
    return f"tips-{language}"
