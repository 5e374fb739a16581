"""The Play tab, in a real browser."""

import json
import time

import pytest

from companion import rules
from companion.rules import Area, Character, Colour, EndTurn, Roll, Who
from companion.table.seating import SetupForm
from companion.table.taps import TurnCard, Verb
from companion.web.offers import key_of
from tests.gallery.staging import record_of_lines
from tests.rules.simulation import random_game
from tests.table.fakes import FakeCamera
from tests.table.playing import play, tap
from tests.web.browser import PHONE
from tests.web.device import Device
from tests.web.gallery import play_pages
from tests.web.phones import Phones

FOUR = rules.Setup(("Ann", "Bo", "Mei", "Dev"), tuple(Area), tuple(Colour)[:4])
AT_THE_CHURCH = "set Bo area church; set Cy area church; go church"


@pytest.fixture
def device(tmp_path):
    with Device(tmp_path, FakeCamera()) as device:
        yield device.share().let_phones_play()


SHORT_GAME = """
set Bo damage 10; set Di damage 12
go cabin; hermit Bo takes-1; end
go cemetery; draw chainsaw; attack Ann; roll 5 2; end
go woods; woods Di hurt; dead Di vampire; end
go cemetery; attack Bo; roll 4 3; counter Bo; roll 2 1; end
go church; attack Cy; roll 3 3; end
go church; attack Bo; roll 6 1; dead Bo werewolf; take Bo chainsaw; reveal Ann emi; reveal Cy george
"""


@pytest.mark.parametrize(("count", "language", "camera"), [(1, "en", FakeCamera), (4, "zh", None)])
def test_a_whole_game_is_played_from_phones_alone(tmp_path, browser, count, language, camera):
    game = random_game(1, FOUR, unasked=True) if camera else record_of_lines(SHORT_GAME)
    with (
        Device(tmp_path, camera and camera()) as device,
        Phones(device.share().let_phones_play(), browser, count, language) as phones,
    ):
        phones.play(game.setup, game.acts)
        played, expected = device.table.match.state, rules.play(game.setup, game.acts)
        assert (played.over, rules.winners(played)) == (True, rules.winners(expected))
        assert [(p.damage, p.equipment, p.character) for p in played.players] == [
            (p.damage, p.equipment, p.character) for p in expected.players
        ]
        assert (phones.least_side_px >= 44, browser.complaints()) == (True, [])


def test_each_kind_of_choice_fits_a_small_phone_without_scrolling(device, browser):
    for name in play_pages(device, browser, PHONE, "en"):
        choices = browser.find("#choices")
        assert browser.layout_faults() == [], name
        assert choices.get_property("scrollHeight") <= choices.get_property("clientHeight"), name
        assert name != "hermit" or browser.find("#face-down").is_displayed()  # the fullest of the steps


def press(browser, tap_, seconds=0.0):
    """With a real touch."""
    middle = browser.run(
        "const box = document.querySelector(`[data-tap='${arguments[0]}']`).getBoundingClientRect();"
        "return { x: box.x + box.width / 2, y: box.y + box.height / 2 }",
        key_of(tap_),
    )
    browser.command("Input.dispatchTouchEvent", type="touchStart", touchPoints=[middle])
    time.sleep(seconds)
    browser.command("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])


def shown(device, browser):
    revision = str(device.table.latest.revision)
    device.until(lambda: browser.find("#console").get_attribute("data-revision") == revision)


def bodies_sent(browser):
    asked = (details["request"] for name, details in browser.traffic() if name == "Network.requestWillBeSent")
    return [json.loads(request["postData"]) for request in asked if request["method"] == "POST"]


def test_a_character_leaves_the_phone_only_when_it_is_confirmed_or_held(device, browser):
    device.stage()
    tap(device.table, TurnCard(1))
    browser.open(device)
    press(browser, Character.EMI)
    device.until(lambda: browser.text("#ask") == "Tell everyone that Bo is Emi?")
    browser.tap("#choices [data-open]")
    device.until(lambda: browser.count(".picker"))
    assert (bodies_sent(browser), device.lines) == ([], [])

    press(browser, Character.GEORGE, seconds=1.2)
    device.until(lambda: device.lines)
    shown(device, browser)
    assert ([body["tap"] for body in bodies_sent(browser)], device.lines) == (
        ["Character GEORGE"],
        ["reveal Bo george"],
    )


CLICK = """
const click = (key) => document.querySelector(`[data-tap='${key}']`).click();
window.now = arguments[1];
performance.now = () => window.now;
click(arguments[0]);
return document.getElementById("refusal").textContent;
"""


def test_a_double_a_late_a_stale_and_an_offline_tap_do_nothing_and_only_the_first_is_silent(device, browser):
    def click(tap_, at_ms):
        return browser.run(CLICK, key_of(tap_), at_ms)

    def refusal():
        return device.until(lambda: browser.text("#refusal"))

    device.stage(f"{AT_THE_CHURCH}; attack Bo; roll 6 1")
    browser.open(device)
    click(Verb.UNDO, 10_000)
    device.until(
        lambda: len(device.lines) == 4 and browser.find("#console").get_attribute("aria-busy") == "false"
    )
    assert click(Verb.UNDO, 10_300) == ""

    browser.run("window.now = 20000")
    tap(device.table, Verb.UNDO)
    shown(device, browser)
    assert "changed just as you tapped" in click(Verb.UNDO, 20_300)

    tap(device.table, Who(2))  # and the server has not heard of it yet
    click(EndTurn(), 30_000)
    assert "has changed since" in refusal()

    device.sharing.close()
    device.until(lambda: browser.text("#banner"))
    click(Verb.UNDO, 40_000)
    assert "Not sent" in refusal()
    device.share(device.port)
    device.until(lambda: not browser.text("#banner"))
    assert device.lines[2:] == ["go church", "attack Cy"]


def test_a_phone_takes_its_seat_by_its_name_and_comes_forward_on_its_turn_unless_someone_is_typing(
    device, browser
):
    form = SetupForm({colour: colour.title for colour in FOUR.colours}, list(Area), first=Colour.RED)
    device.sharing.take_names(form)
    browser.open(device)
    field = browser.find("[data-colour=orange] input")
    field.send_keys("B")
    form.rename(Colour.RED, "Ann")
    form.toggle_player(Colour.BLUE)
    device.until(lambda: browser.count(".chair") == 5)
    browser.driver.switch_to.active_element.send_keys("o\n")
    device.until(lambda: browser.count(".chair.mine"))
    assert form.players[Colour.ORANGE] == "Bo"

    device.table.begin(form)
    device.sharing.take_names(None)
    device.until(lambda: browser.text("#whose .chosen") == "Bo")
    browser.tab("history")
    play(device.table, Roll(4, 2), EndTurn())
    device.until(browser.find("#console").is_displayed)

    browser.tab("notes")
    browser.find("textarea").send_keys("lied")
    for step in (Verb.UNDO, Verb.REDO):
        tap(device.table, step)
        shown(device, browser)
    assert (browser.find("#notes").is_displayed(), browser.count("nav .calling")) == (True, 1)


def test_a_watcher_has_no_play_tab_and_is_told_the_question_and_whose_phone_acted(device, browser):
    device.stage(AT_THE_CHURCH)
    device.post(line="set Bo damage 3", seat=2)
    device.camera.throw(5, 2)
    device.address = device.watching_address
    browser.open(device).driver.get(f"{device.address}#/play")
    assert (browser.find("[data-tab=play]").is_displayed(), browser.count("[data-tap]")) == (False, 0)
    assert (browser.text("#now .by"), browser.text("#now .instruction")) == (
        "Cy's phone",
        "5 and 2: what was that?",
    )
