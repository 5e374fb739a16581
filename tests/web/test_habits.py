"""The pages as people really use them: left open, reloaded, searched in their own words, on small screens."""

import pytest
from selenium.webdriver.support.select import Select

from companion.rules import Character, DeclareDeath, Reveal
from tests.gallery.staging import COLOURS, LONG_NAMES
from tests.table.playing import play
from tests.web.browser import SIDEWAYS, SMALL_PHONE, TV
from tests.web.gallery import SO_FAR

ONE_SHADOW_LEFT = """
set Ann area gate; set Bo area gate; set Cy damage 13; dead Cy vampire; set Bo damage 11
"""
ALIKE = (
    "欧阳慕容雪",
    "欧阳慕容月",
    "Maximilienne",
    "Maximilianna",
    "W" * 63 + "A",
    "W" * 63 + "B",
    "Mei",
    "Bo",
)
TITLES_FOUND = """
const search = document.getElementById("search");
return arguments[0].map((typed) => {
  search.value = typed;
  search.oninput();
  return [...document.querySelectorAll("#entries h2")].map((title) => title.firstChild.textContent);
});
"""
FIRST_FOUND = {
    "how to win": "How the sides win",
    "How do I win?": "How the sides win",
    "death": "Dying",
    "loot": "Dying",
    "what happens when I die": "Dying",
    "Range": "Range",
    "Fuka": "Fu-ka",
    "fu-ka": "Fu-ka",
    "hermits cabin": "Hermit's Cabin",
    "ＣＨＡＩＮＳＡＷ": "Chainsaw",
    "狼人": "Werewolf",
    "電鋸": "Chainsaw",
    "怎麼獲勝": "To win",
}


def test_a_tv_shows_the_win_though_a_card_is_turned_at_once_and_then_follows_the_rematch(device, browser):
    device.stage(ONE_SHADOW_LEFT)
    browser.open(device, TV)
    play(device.table, DeclareDeath(1, Character.UNKNOWN))
    device.until(lambda: browser.count(".spectacle.kill"))
    play(device.table, Reveal(0, Character.EMI))
    device.until(lambda: "Emi" in browser.texts(".tile .character"))
    for title in ("Unknown", "Hunters win", "Emi"):
        assert browser.text(".spectacle .title") == title
        browser.run("document.querySelector('.spectacle').click()")

    browser.tab("games")
    assert "Provisional" in browser.text("#this-game")
    play(device.table, Reveal(3, Character.GEORGE))
    device.until(lambda: "Provisional" not in browser.text("#this-game"))
    browser.tab("table")
    assert browser.texts("#now .awards li") == browser.texts("#this-game .awards li") != []
    browser.tab("games")
    device.stage()
    device.until(lambda: browser.find("#seats").is_displayed())


# Shows a title as the win's, and gives what a canvas too narrow for it is told to write, and how wide.
LONG_TITLE = """
const title = arguments[0];
const [{ queueSpectacles }, { write }] = [await import("./js/spectacles.js"), await import("./js/canvas.js")];
queueSpectacles([{ occasion: "win", seconds: 60, hue: "gold", caption: "", title }]);
const pen = document.createElement("canvas").getContext("2d");
let written = null;
pen.fillText = (text) => (written = [text, pen.measureText(text).width]);
write(pen, title, 0, 0, { size: 68, width: 1000 });
return written;
"""


def test_no_name_or_title_is_cut_and_a_phone_on_its_side_shows_every_damage(device, browser):
    device.stage(SO_FAR, ALIKE, "second-edition")
    browser.open(device)
    Select(browser.find("#seat-choice")).select_by_index(3)
    for size in (SMALL_PHONE, TV):
        browser.resize(size)
        browser.settle()
        assert browser.layout_faults() == []
    title = "Winners: Maximilienne, Maximilianna, 欧阳慕容雪"
    assert browser.run(LONG_TITLE, title) == [title, pytest.approx(1000, rel=0.02)]
    assert (browser.find(".spectacle .title").text, browser.layout_faults()) == (title, [])
    browser.resize(SMALL_PHONE)
    room = "return [...document.querySelectorAll('.track .fatal')].map(cell => cell.offsetWidth)"
    assert min(browser.run(room)) >= 14

    device.stage("", LONG_NAMES, "second-edition")
    browser.resize(SIDEWAYS)
    device.until(lambda: browser.texts(".damage b") == ["0"] * 8)
    figures = [figure.rect for figure in browser.driver.find_elements("css selector", ".damage b")]
    assert max(figure["y"] + figure["height"] for figure in figures) <= SIDEWAYS[1]
    assert browser.layout_faults() == []


def test_a_tile_tells_its_statuses_and_keeps_its_turn_and_my_seat_outlasts_a_renaming(device, browser):
    device.stage("set Ann area gate; set Bo area gate; reveal Cy franklin; set Cy spent on; set Cy angel on")
    browser.open(device)
    gold = browser.find(".tile.playing").value_of_css_property("border-color")
    Select(browser.find("#seat-choice")).select_by_visible_text("Bo")
    assert browser.find(".tile.playing.target").value_of_css_property("border-color") == gold
    assert "In your range" in browser.find(".tile.playing").text
    assert browser.find(".statuses").text == "Under the Guardian Angel\nAbility used"
    assert (browser.text("#face-up .kind"), browser.count("#face-up s")) == ("Ability used", 1)
    device.rename(1, "Bob")
    device.until(lambda: browser.text("#mine .chosen") == "Bob")


def test_the_search_takes_peoples_own_words_in_any_language(device, browser):
    browser.open(device).tab("reference")
    found = browser.run(TITLES_FOUND, list(FIRST_FOUND))
    assert dict(zip(FIRST_FOUND, (titles[:1] for titles in found), strict=True)) == {
        typed: [title] for typed, title in FIRST_FOUND.items()
    }
    hunters, traditional, rules, in_chinese, nothing = browser.run(
        TITLES_FOUND, ["hunters", "獵人", "rules", "规则", "zebra"]
    )
    assert {"Emi", "George"} <= set(hunters) & set(traditional)
    assert {"A turn", "Dying", "To win"} <= set(rules) & set(in_chinese)
    assert nothing == []


def test_two_tabs_share_their_notes(device, browser):
    device.stage()
    browser.open(device).tab("notes")
    first = browser.driver.current_window_handle
    browser.driver.switch_to.new_window("tab")
    browser.driver.get(f"{device.address}#/notes")
    device.until(lambda: browser.count(".suspect"))
    browser.find(".suspect textarea").send_keys("lied\n" * 5)
    browser.driver.close()
    browser.driver.switch_to.window(first)
    field = browser.find(".suspect textarea")
    device.until(lambda: field.get_property("value"))
    field.send_keys("twice")
    assert field.get_property("value") == "lied\n" * 5 + "twice"
    assert field.get_property("scrollHeight") <= field.get_property("offsetHeight")


def test_the_history_holds_still_under_a_reader_and_the_tab_outlasts_a_reload(device, browser):
    device.stage(SO_FAR, LONG_NAMES, "second-edition")
    browser.open(device).tab("history")
    browser.run("scrollTo(0, 400)")
    before = browser.texts("#turns .act")
    play(device.table, Reveal(0, Character.EMI))
    device.until(browser.find("#latest").is_displayed)
    assert (browser.texts("#turns .act"), browser.run("return scrollY")) == (before, 400)
    browser.find("#latest").click()
    device.until(lambda: "Emi" in browser.texts("#turns .act")[0])

    browser.tab("notes")
    browser.driver.refresh()
    assert browser.find("#notes").is_displayed()
    browser.driver.back()
    device.until(lambda: browser.find("#history").is_displayed())


def test_past_games_come_after_an_outage_in_which_the_language_changed(device, browser):
    device.stage()
    device.stage()
    browser.open(device).tab("games")
    device.until(lambda: browser.count("#past-games details"))
    device.sharing.close()
    browser.tap("#language")
    assert browser.count("#past-games details") == 0
    device.share(device.port)
    device.until(lambda: browser.count("#past-games details"), within_s=5)


# The rows of a plot's middle column that have a player's colour, for eight who stay unhurt.
PLOT_ROWS = """
const { drawPlot } = await import("./js/plot.js");
const colours = arguments[0];
const seats = colours.map((colour, seat) => ({ seat, colour, damage_by_turn: [4, 4, 4] }));
const rowsWith = (seats) => {
  const pen = Object.assign(document.createElement("canvas"), { width: 800, height: 440 }).getContext("2d");
  drawPlot(pen, { seats, turns: 2, track: { danger: 8, end: 14 } }, { x: 0, y: 0, w: 800, h: 440 });
  return [...Array(440).keys()].filter((y) => pen.getImageData(300, y, 1, 1).data[3] === 255);
};
return [rowsWith(seats), rowsWith(seats.slice(0, 1)), rowsWith([])];
"""


def test_the_plots_lines_lie_on_their_damage_however_many_share_it(device, browser):
    eight, one, nobody = browser.open(device).run(PLOT_ROWS, COLOURS)
    assert eight == one != nobody
