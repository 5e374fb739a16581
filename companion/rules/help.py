"""Help texts that are true for the game being played. They are English, for the screen to translate."""

from companion.rules.acts import Status
from companion.rules.catalogue import Area, Card, Character, Colour, HermitCard
from companion.rules.setup import Edition, Option, Rules, Setup
from companion.rules.state import State
from companion.rules.text import N_

Topic = Area | Card | HermitCard | Character | Option

ANY_TABLE = Setup(
    tuple(colour.title for colour in Colour)[:6], rules=Rules(options=frozenset({Option.EXPANSION}))
)
"""What the help describes while there is no game."""
MOVING_AND_ATTACKING = N_(
    "Move by the sum of both dice. On a 7, pick any other area; on your own area, roll again.\n"
    "Attack within your pair of areas. The damage is the difference between the dice."
)
HANDING_A_HERMIT_CARD = N_(
    "Hand it face down to another player. If it does not fit their character, nothing happens."
)
REVEALING = N_("Most abilities work only once you have revealed, which you may do in anyone's turn.")

_FRENCH: dict[Topic, str] = {
    Card.CHOCOLATE: N_("Heal fully if you are revealed, or reveal now, as a name starting with A, E or M."),
    Card.DYNAMITE: N_("Roll both dice. All on that pair of areas take 3 damage. A 7 does nothing."),
    Card.HOLY_ROBE: N_("Your attacks deal 1 less, and any damage dealt to you is 1 less."),
}
_AIMED_AT_SELF: dict[Topic, str] = {
    Card.BLOODTHIRSTY_SPIDER: N_("Pick anyone, yourself too. They take 2, and then you take 2."),
    Card.SPIRITUAL_DOLL: N_("Pick anyone and roll the d6. On 1 to 4 they take 3 damage, or else you do."),
    Card.VAMPIRE_BAT: N_("Pick anyone, yourself too. They take 2, and you heal 1."),
    Character.FRANKLIN: N_("Once a game, as your turn starts, pick anyone anywhere. They take the d6."),
    Character.GEORGE: N_("Once a game, as your turn starts, pick anyone anywhere. They take the d4."),
    Character.ULTRA_SOUL: N_("As your turn starts, you may deal 3 to anyone on the Underworld Gate."),
}


def help_text(topic: Topic, setup: Setup) -> str:
    """One line. For a character this is the ability."""
    rules = setup.rules
    if isinstance(topic, Character) and Option.NO_ABILITIES in rules:
        return N_("This game is played without abilities.")
    if topic is Character.BOB and not setup.bob_robs:
        if rules.edition is Edition.SECOND_EDITION:
            return Card.SILVER_ROSARY.text
        return N_("When you kill, all of the victim's equipment is yours.")
    if topic is Character.VAMPIRE and Option.VAMPIRE_PER_TARGET in rules:
        return N_("You heal 2 for each player whom your attack hurts.")
    if Option.AIM_AT_SELF in rules and topic in _AIMED_AT_SELF:
        return _AIMED_AT_SELF[topic]
    return _FRENCH.get(topic, topic.text) if rules.french else topic.text


def goal_text(character: Character, setup: Setup, state: State | None = None) -> str:
    """Give `state` during a game, so that Agnes's goal follows her switch."""
    players = state.players if state else ()
    if character is Character.AGNES and any(
        player.character is character and Status.SPENT in player.statuses for player in players
    ):
        return N_("Wins if the player on her left does.")
    if character is Character.CHARLES and setup.rules.french:
        return N_("Wins when his attack kills someone with three or more already dead.")
    return character.goal
