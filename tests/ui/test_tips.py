import pytest

from companion import i18n
from companion.devices.recordings import Recording
from companion.rules import Area, Card, Character, Colour, EndTurn
from companion.rules.moments import states_of
from companion.table.taps import Verb
from companion.tips.due import OPENING
from companion.tips.guide import GLIMPSE_S
from companion.tips.words import Tip, tip_text, tips_album
from companion.ui.screens.setup.box import BOXES
from tests.gallery.learn import WHEN_DUE
from tests.gallery.staging import record_of_lines, stage, throw
from tests.tips.needs import needed_for
from tests.ui.audit import faults
from tests.ui.harness import App, Touch
from tests.ui.player import follow_record, with_fake_camera

EVERY_TIP = tuple(tip.word for tip in Tip)
FIRST_GAME = """
roll 4 2; draw talisman; end
roll 4 3; go cabin; hermit {0} takes-2; end
roll 4 4; draw chainsaw; attack {1}; roll 3 3; end
roll 5 4; woods {0} hurt; attack {0}; roll 4 1; end
roll 6 4; take {2} chainsaw; end
roll 3 1; end
roll 5 1; reveal {3} werewolf; attack {3}; roll 2 1; end
roll 3 2; attack {0}; roll 3 1; end
roll 6 4; attack {0}; roll 5 1; dead {0} emi; take {0} talisman; end
roll 5 4; woods {1} hurt; attack {1}; roll 6 1; end
roll 5 4; end
roll 5 1; attack {1}; roll 6 1; dead {1} franklin
"""


class Listener:
    """A table that hears each tip out before it plays on."""

    def __init__(self, app):
        self.app, self.met, self.heard = app, [], []
        say = app.speaker.say
        app.speaker.say = lambda call: (self.heard.extend(call.clauses), say(call))
        app.table.listen(self._note)

    def _note(self, update):
        if update.tip and self.met[-1:] != [update.tip]:
            self.met.append(update.tip)

    def hear_out(self):
        while tip := self.app.table.latest.tip:
            self.app.speaker.step()
            self.app.now += 0.45
            self.app.wait()
            if self.app.table.latest.tip is tip:
                assert self.app.shows(i18n._(tip_text(tip, self.app.table.match.setup)))


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_a_first_game_meets_every_tip_once_before_its_rule_is_needed(tmp_path, language):
    record = record_of_lines(FIRST_GAME, [colour.title for colour in Colour][:5])
    with App(tmp_path, language) as app:
        table, box = Listener(app), BOXES[0]
        app.shell.go_home()
        app.tap("people", *record.setup.colours, "next", ("box", box.edition, box.expansion), "book", "next")
        app.tap(*record.setup.board[:5], "next", "next", ("first", Colour.RED), "start")
        began_s = app.now
        table.hear_out()
        assert (table.met, app.now - began_s < 90) == ([*OPENING, Tip.MOVE], True)
        playing = follow_record(app, record.acts, with_fake_camera(app))
        for act, state in zip(record.acts, states_of(record.setup, record.acts), strict=False):
            assert needed_for(state, act) <= set(table.met), act
            next(playing)
            table.hear_out()
        assert (app.table.match.acts, app.table.match.state.over) == (list(record.acts), True)
        assert sorted(table.met, key=list(Tip).index) == list(Tip)
        spoken = [clause for clause in table.heard if clause.album == tips_album(language)]
        assert spoken == [Recording(tips_album(language), i18n._(tip.text)) for tip in table.met]
        assert app.table.settings.tips_left == ()


def taught(app, lines=""):
    app.set(tips_left=EVERY_TIP)
    stage(app, lines)
    return app.table


@pytest.mark.parametrize("lines", dict.fromkeys(WHEN_DUE.values()))
def test_a_tip_covers_no_control_and_one_tap_stops_them_all(app, lines):
    app.set(tips_left=EVERY_TIP)
    stage(app, lines, "ABCDEFGH")
    with_a_tip = set(app.keys())
    assert faults(app) == []
    app.tap(Verb.STOP_TIPS)
    assert with_a_tip == {*app.keys(), Verb.SKIP_TIP, Verb.STOP_TIPS}
    assert (app.table.latest.tip, app.table.settings.tips_left) == (None, ())


def test_a_throw_during_the_opening_counts_and_the_opening_goes_on_between_turns(app):
    table = taught(app)
    app.wait(GLIMPSE_S + 1)
    throw(app, 5, 4)
    assert (app.lines, table.latest.tip) == (["roll 5 4"], Tip.WOODS)
    app.wait(1)
    app.tap(EndTurn())
    assert table.latest.tip is Tip.SECRET


def test_skip_silences_a_tip_and_it_is_not_given_again_after_a_restart(tmp_path):
    with App(tmp_path) as app:
        taught(app, "roll 5 4")
        app.speaker.step()
        app.wait()
        app.speaker.step()
        assert app.stream.queued_s > 1
        app.tap(Verb.SKIP_TIP)
        app.speaker.step()
        assert (app.table.latest.tip, app.stream.queued_s) == (None, 0)
    with App(tmp_path) as app:
        assert (app.table.latest.tip, len(app.table.settings.tips_left)) == (None, len(Tip) - 1)


def test_no_tip_runs_out_behind_the_menu(app):
    table = taught(app)
    app.tap("menu")
    app.wait()
    app.now += 60
    app.tap("back")
    app.wait()
    assert (table.latest.tip, table.settings.tips_left) == (Tip.SIDES, EVERY_TIP)


def test_a_tap_meant_for_the_small_board_does_not_land_on_the_large_one(app):
    app.set(tips_left=(Tip.MOVE.word,))
    stage(app)
    small = app.where(Area.CHURCH)
    while app.table.latest.tip:
        app.wait()
    Touch(*small).down().up()
    assert app.lines == []


@pytest.mark.parametrize(
    ("lines", "subject"),
    [
        ("roll 4 4; draw handgun", Card.HANDGUN),
        ("roll 4 4; draw dynamite; roll 4 2; end", Card.DYNAMITE),
        ("roll 4 4; draw vampire-bat Bo", Card.VAMPIRE_BAT),
        ("set Bo equipment talisman; roll 6 4; take Bo talisman", Card.TALISMAN),
        ("reveal Cy werewolf", Character.WEREWOLF),
    ],
)
def test_any_table_is_told_what_a_new_card_does_until_play_goes_on(app, lines, subject):
    stage(app, lines)
    assert app.shows(f"{subject.title}: {subject.text}")
    app.tap(*[EndTurn()] * app.offers(EndTurn()), Area.WOODS)
    assert not app.shows(subject.text)
