"""Each tip as a first game shows it, at a table of eight."""

from companion.table.taps import Verb
from companion.tips.due import OPENING
from companion.tips.words import Tip
from tests.gallery import scene
from tests.gallery.staging import LONG_NAMES, crowded, stage

PLACED = "set {1} area gate; set {2} area altar; set {3} area gate; set {4} area woods; set {5} area gate; "
IN_RANGE, HURT = PLACED + "roll 4 1", PLACED + "set {1} damage 4; roll 4 1; attack {1}; roll 5 1"
WHEN_DUE = {
    **dict.fromkeys((*OPENING, Tip.MOVE), ""),
    Tip.SEVEN: "roll 4 3",
    **dict.fromkeys((Tip.CABIN, Tip.HERMIT, Tip.HERMIT_CARD), "roll 1 1"),
    Tip.GATE: "roll 4 1",
    **dict.fromkeys((Tip.CHURCH, Tip.WHITE), "roll 4 2"),
    **dict.fromkeys((Tip.CEMETERY, Tip.BLACK), "roll 4 4"),
    Tip.WOODS: "roll 5 4",
    Tip.ALTAR: "set {1} equipment talisman; roll 6 4",
    Tip.EQUIPMENT: "roll 4 4; draw handgun",
    **dict.fromkeys((Tip.RANGE, Tip.ATTACK, Tip.MISS), IN_RANGE),
    Tip.REVEAL: "roll 4 2; draw advent",
    **dict.fromkeys((Tip.EIGHT, Tip.DEATH), HURT),
    Tip.END: HURT + "; dead {1} allie",
}


def _scene_of(number, tip):
    def show(app):
        app.set(tips_left=(tip.word,))
        stage(app, WHEN_DUE[tip], LONG_NAMES, "second-edition")
        assert app.offers(Verb.SKIP_TIP)

    show.__name__ = f"learn_{number:02}_{tip.name.lower()}"
    return scene(show)


for _number, _tip in enumerate(Tip, 1):
    _scene_of(_number, _tip)


@scene
def learn_what_a_character_does(app):
    crowded(app, "set {2} equipment handgun machine-gun masamune chainsaw; reveal {2} bob")
