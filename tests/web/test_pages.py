"""The pages, in a real browser."""

import re
from contextlib import suppress
from dataclasses import replace

import pytest
from PIL import Image
from selenium.webdriver.support.select import Select

from companion import i18n
from companion.rules import Area, Character, Colour, Reveal, Roll, Setup, Status, targets, winners
from companion.table.present import captions, headlines
from companion.table.seating import SetupForm, names
from companion.ui.kit import theme
from tests.gallery.staging import LONG_NAMES, store
from tests.rules.simulation import random_game
from tests.table.playing import play, redo, undo
from tests.web.browser import PHONE, SMALL_PHONE, SMALL_TV, TV
from tests.web.gallery import SO_FAR, pages
from tests.web.relay import Relay

SHORT_GAME = 11, Setup(("Ann", "Bo", "Mei", "Dev", "Eli"), tuple(Area), tuple(Colour)[:5])
ON_THE_PAGE = """
const texts = (within, selector) => [...within.querySelectorAll(selector)].map((one) => one.textContent);
const seat = (tile) => [
  ...["h3 bdi", ".damage b", ".character", ".status, .gear li"].map((part) => texts(tile, part)),
  ...["playing", "won", "target"].map((mark) => tile.classList.contains(mark)),
];
const tiles = [...document.querySelectorAll(".tile")];
return {
  heading: texts(document, "#now h2, .news p"),
  seats: Object.fromEntries(tiles.map((tile) => [tile.dataset.seat, seat(tile)])),
  board: [...document.querySelectorAll(".area")].map((area) => texts(area, ".title, .pawns .unseen")),
};
"""


def on_the_device(table, mine):
    """What `ON_THE_PAGE` should find."""
    state, _ = table.match.state, i18n._
    called, news = names(state.setup), headlines.latest(table.match)[0]
    by = captions.tell(table.latest.by, state.setup) if table.latest.by else ""
    in_range = targets(state, called.index(mine)) if mine and not state.over else ()

    def seat(number, player):
        statuses = [status for status in Status if status in player.statuses and player.alive]
        return [
            [called[number]],
            [str(player.damage)] if player.alive else [],
            [_(player.character.title)] if player.character else [],
            [_(thing.title) for thing in (*statuses, *player.equipment)],
            number == state.turn and not state.over,
            number in (winners(state) or ()),
            number in in_range,
        ]

    def area(place):
        return [_(place.title), *(called[one] for one in state.living if state.players[one].area is place)]

    return {
        "heading": [captions.heading(state, table.latest.ask.seat)[1], news.text + news.detail + by],
        "seats": {str(number): seat(number, player) for number, player in enumerate(state.players)},
        "board": [] if state.over else [area(place) for place in state.setup.board],
    }


@pytest.mark.parametrize(("size", "language", "mine"), [(PHONE, "en", "Bo"), (TV, "zh", None)])
def test_it_matches_the_device_after_each_act_undo_and_rematch(device, browser, size, language, mine):
    table, game = device.table, random_game(*SHORT_GAME, unasked=True)

    def matches():
        with i18n.written_in(language):
            expected = on_the_device(table, mine)
        with suppress(AssertionError):
            device.until(lambda: browser.run(ON_THE_PAGE) == expected)
            return
        assert browser.run(ON_THE_PAGE) == expected

    browser.open(device, size, language)
    assert browser.find("#no-game").is_displayed()
    store(table, game.setup)
    if mine:
        device.until(lambda: browser.count(".tile"))
        Select(browser.find("#seat-choice")).select_by_visible_text(mine)
    while (played := len(table.match.moments)) < len(game.acts):
        matches()
        play(table, game.acts[played])
        for step in (undo, redo) if played % 15 == 0 else ():
            matches()
            step(table)
    matches()
    assert table.match.state.over
    assert browser.count("#board canvas") == 1

    form = SetupForm.after(table.match, ())
    table.begin(replace(form, board=list(reversed(form.last_board)), first=Colour.YELLOW))
    matches()
    play(table, Roll(5, 4))
    matches()
    assert browser.complaints() == []


def test_a_silent_loss_gets_a_banner_and_the_return_replays_no_spectacle(device, browser):
    device.stage("set Ann area gate")
    with Relay(device.port) as relay:
        device.address = device.address.replace(f":{device.port}/", f":{relay.port}/")
        browser.open(device, TV).count_spectacles()
        play(device.table, Reveal(0, Character.EMI))
        device.until(lambda: browser.spectacles() == 1)
        assert browser.text("#banner") == ""

        relay.cut = True
        device.until(lambda: "Not live" in browser.text("#banner"), within_s=10)
        assert browser.find("#banner").is_displayed()
        play(device.table, Reveal(1, Character.VAMPIRE))
        relay.cut = False
        device.until(lambda: browser.texts(".character") == ["Emi", "Vampire"], within_s=2)
        assert (browser.text("#banner"), browser.spectacles()) == ("", 1)
        browser.leave()


def test_a_restart_and_a_new_key_each_get_their_banner(device, browser):
    device.stage()
    browser.open(device).count_spectacles()
    device.sharing.close()
    device.until(lambda: "cannot be reached" in browser.text("#banner"), within_s=10)
    play(device.table, Reveal(0, Character.EMI))
    device.share(device.port)
    device.until(lambda: browser.texts(".character") == ["Emi"], within_s=2)
    assert (browser.text("#banner"), browser.spectacles()) == ("", 0)

    device.sharing.renew_key()
    device.until(lambda: "Scan the code again" in browser.text("#banner"), within_s=10)


def test_only_play_gets_a_spectacle(device, browser):
    device.stage()
    browser.open(device, TV).count_spectacles()
    play(device.table, Reveal(0, Character.EMI))
    assert device.until(lambda: browser.text(".spectacle")) == "Ann revealsEmi"
    for step, turned in ((undo, []), (redo, ["Emi"])):
        step(device.table)
        device.until(lambda turned=turned: browser.texts(".character") == turned)
        assert (browser.count(".spectacle"), browser.spectacles()) == (0, 1)


def test_the_first_load_is_small_and_the_reference_and_notes_ask_for_nothing_more(device, browser):
    device.stage(SO_FAR, LONG_NAMES, "second-edition")
    browser.open(device)
    assert 100_000 < browser.first_load_bytes() <= 300_000
    # The page opens its stream again whenever an answer is slow, so its timers are stopped.
    browser.run("for (let timer = setInterval(() => {}); timer; timer--) clearInterval(timer)")
    browser.requests()

    Select(browser.find("#seat-choice")).select_by_visible_text("Mei")
    assert browser.texts("#attack tbody tr")[1] == "Zoë012345"
    browser.tab("reference")
    for chapter in range(1, browser.count("#chapters button") + 1):
        browser.tap(f"#chapters > :nth-child({chapter})")
        assert browser.count("#entries article") >= 5
    browser.find("#search").send_keys("VAMPIRE")
    assert browser.texts("#entries h2") == ["Vampire", "Vampire Bat"]
    browser.find("#search").send_keys(" 13 hp")
    assert browser.texts("#entries h2") == ["Vampire"]
    browser.tab("notes")
    browser.tap(".suspect .marks label")
    browser.find(".suspect textarea").send_keys("<b>lied</b>")
    assert browser.requests() == []

    browser.tap("#language")
    assert [url.rpartition("/")[2] for url in device.until(browser.requests)] == ["events?lang=zh"]
    assert browser.texts("#entries h2") == ["吸血鬼Vampire"]
    browser.tab("reference")
    browser.find("#search").clear()
    browser.find("#search").send_keys("werewolf")
    assert browser.texts("#entries h2") == ["狼人Werewolf"]


def test_notes_outlast_play_a_renaming_and_a_reload_and_stay_with_their_game(device, browser):
    def notes():
        return browser.count(".suspect :checked"), browser.find(".suspect textarea").get_property("value")

    device.stage()
    browser.open(device).tab("notes")
    browser.tap(".suspect .marks label")
    browser.find(".suspect textarea").send_keys("lied")
    play(device.table, Reveal(0, Character.EMI))
    device.until(lambda: browser.text(".known") == "Emi")
    device.rename(0, "Anna")
    device.until(lambda: browser.texts(".suspect h3")[0] == "Anna")
    browser.driver.switch_to.active_element.send_keys(" twice")
    browser.driver.refresh()
    device.until(lambda: browser.count(".suspect"))
    assert notes() == (1, "lied twice")

    earlier = device.table.stored_game(None)
    device.stage()
    device.until(lambda: not browser.text(".known"))
    assert notes() == (0, "")
    device.table.reopen(earlier)
    device.until(lambda: browser.text(".known"))
    assert notes() == (1, "lied twice")


def test_the_history_shows_the_arithmetic_and_goes_back_to_the_start(device, browser):
    device.stage(SO_FAR, LONG_NAMES, "second-edition")
    browser.open(device).tab("history")
    assert browser.texts("#turns .act")[0].startswith("Zoë 4 → 86 − 2, +1 Chainsaw, −1 Holy Robe = 4")
    browser.tap("#earlier")
    device.until(lambda: browser.texts("#turns .act")[-1] == "Maximilienne goes to the Underworld Gate")
    assert not browser.find("#earlier").is_displayed()


def test_names_stay_text_and_a_past_game_is_saved_as_a_picture_and_a_record(device, browser):
    typed = ("<img src=x onerror=alert(1)>", "</script><b>", "{turn}&amp;", "\u202eAnn", "W" * 64)
    game = random_game(SHORT_GAME[0], replace(SHORT_GAME[1], names=typed))
    store(device.table, game.setup, game.acts)
    for _ in range(6):
        store(device.table, game.setup, game.acts[:20])
    browser.open(device)
    assert browser.texts(".tile h3 bdi") == list(typed)
    browser.tab("games")
    device.until(lambda: browser.count("details") == 5)
    browser.tap("#older")
    device.until(lambda: browser.count("details") == 6)
    browser.tap("details:last-child summary")
    assert set(device.until(lambda: browser.texts(".roles h3 bdi"))) == set(typed)
    assert browser.run("return document.documentElement.scrollWidth") == PHONE[0]

    browser.tap(".recap .primary")
    browser.tap(".recap a")
    picture, record = browser.downloads / "game-1.png", browser.downloads / "game-0001.txt"
    device.until(lambda: picture.exists() and record.exists())
    assert record.read_bytes() == device.ask("games/1.txt").read()
    colours = {colour[:3] for _count, colour in Image.open(picture).getcolors(1 << 24)}
    pawns = (theme.PAWNS[colour.word].trace for colour in game.setup.colours)
    assert {tuple(round(255 * part) for part in pawn[:3]) for pawn in pawns} <= colours
    assert (browser.count("main img, main script"), browser.complaints()) == (0, [])


NEED_A_NAME = {"button", "checkbox", "combobox", "heading", "image", "link", "searchbox", "textbox"}


@pytest.mark.parametrize(("size", "language"), [(SMALL_PHONE, "en"), (SMALL_TV, "zh")])
def test_every_page_fits_and_can_be_read_aloud(device, browser, size, language):
    for name in pages(device, browser, size, language):
        assert browser.layout_faults() == [], name
        heard = browser.heard()
        assert [role for role, words in heard if role in NEED_A_NAME and not words] == [], name
        assert [words for _role, words in heard if re.search("[\ue000-\uf8ff]", words)] == [], name
    assert browser.find("html").get_attribute("lang") == language
    assert captions.heading(device.table.match.state)[1] in browser.text("[role=status]")
    assert browser.complaints() == []
