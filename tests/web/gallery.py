"""Photographs the pages into build/gallery/web/, with eight long names. `--manual` redraws the manual's."""

import io
import sys
from dataclasses import replace
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from selenium.webdriver.support.select import Select

from companion.i18n import LANGUAGES
from companion.rules import Area, Character, Colour, Deck, Edition, Rules, SetDamage, Setup, Who
from companion.table.seating import SetupForm
from companion.table.taps import Face, Verb
from companion.tips.words import Tip
from companion.web.offers import key_of
from tests.gallery.staging import LONG_NAMES, record_of_lines, store
from tests.rules.simulation import random_game
from tests.table.fakes import FakeCamera
from tests.table.playing import play, tap
from tests.web.browser import PHONE, SIDEWAYS, SMALL_PHONE, TV, Browser
from tests.web.device import Device
from tests.web.phones import Phones
from vision.dice import Kind

FOLDER, MANUAL = Path("build/gallery/web"), Path("docs/pictures")
SIZES = {"phone": PHONE, "small": SMALL_PHONE, "sideways": SIDEWAYS, "tv": TV}
IN_THE_MANUAL = {
    "play": tuple(f"phone-play-{name}" for name in ("targets-en", "unsure-en", "characters-en", "hermit-zh")),
    "phone": ("phone-table-en", "phone-seat-en", "phone-reference-zh", "phone-recap-en"),
    "tv": ("tv-table-en",),
}
SO_FAR = """
set {0} area gate; set {1} area church; set {2} area cabin; set {3} area altar; set {4} area woods
set {5} area gate; set {6} area gate; set {7} area cemetery; set {0} damage 3; set {1} damage 9
set {2} damage 4; set {3} damage 7; set {4} damage 6; set {5} damage 4; set {6} damage 6
set {0} equipment talisman fortune-brooch; set {2} equipment mystic-compass; set {5} equipment holy-robe
set {3} equipment handgun spear-of-longinus butcher-knife rusted-broad-axe; set {7} equipment machine-gun
reveal {3} werewolf; reveal {6} franklin; set {6} spent on; set {6} angel on; set {3} cursed on
roll 2 1; hermit {3} takes-2; attack {2}; roll 3 2; end
roll 5 4; attack {4}; roll 4 1; dead {4} allie; end
roll 3 2; draw chainsaw; attack {5}; roll 6 2
"""
CROWD = """
set {0} area gate; set {1} area church; set {2} area woods; set {3} area woods; set {4} area woods
set {5} area cabin; set {6} area cemetery; set {7} area cemetery; set {0} damage 3; set {1} damage 7
set {4} equipment holy-robe; set {5} equipment chainsaw masamune; set {6} damage 10; set turn {2}
"""
THE_KILL = "end; roll 6 2; attack {1}; roll 3 2"


def pages(device, browser, size, language):
    """Yields each page's name while it is showing."""
    over = random_game(3, Setup(LONG_NAMES, tuple(Area), tuple(Colour), Rules(Edition.SECOND_EDITION)))
    store(device.table, over.setup, over.acts)
    browser.open(device, size, language)
    yield "over"
    browser.tab("games")
    yield "recap"

    device.stage(SO_FAR, LONG_NAMES, "second-edition")
    device.until(lambda: browser.find("#table").is_displayed())
    browser.tab("games")
    device.until(lambda: browser.count("#past-games details"))
    yield "games"
    browser.tab("table")
    yield "table"
    Select(browser.find("#seat-choice")).select_by_index(3)
    browser.run("document.getElementById('mine').scrollIntoView()")
    yield "seat"
    browser.tab("history")
    yield "history"
    browser.tab("reference")
    yield "reference"
    browser.tap("#chapters > :nth-last-child(2)")
    yield "rules"
    browser.tap("#chapters > :last-child")
    yield "tips"
    browser.tab("notes")
    browser.tap(".suspect .marks > :nth-child(2)")
    yield "notes"

    browser.tab("table")
    Select(browser.find("#seat-choice")).select_by_index(0)
    browser.run("scrollTo(0, 0)")
    record = record_of_lines(f"{SO_FAR}; {THE_KILL}; dead {{1}} emi", LONG_NAMES, "second-edition")
    for act in record.acts[len(device.table.match.moments) :]:
        play(device.table, act)
    device.until(lambda: browser.count(".spectacle.kill"))
    yield "kill"


def play_pages(device, browser, size, language):
    """Likewise for the Play tab, on a table that has a camera."""

    def show(*taps, lines=None):
        if lines is not None:
            device.stage(f"{CROWD}; {lines}", LONG_NAMES, "second-edition")
        tap(device.table, *taps)
        device.now += 5
        phone.offered()

    def throw(*dice, **doubts):
        device.camera.throw(*dice, **doubts)
        show()

    with Phones(device, browser, 1, language, size) as phone:
        form = SetupForm(dict(zip(Colour, (*LONG_NAMES[:5], "Purple", "Black", "White"), strict=True)))
        device.sharing.take_names(form)
        device.until(lambda: browser.count(".chair"))
        yield "names"
        device.sharing.take_names(None)
        show(lines="")
        yield "move"
        show(Area.CABIN)
        yield "hermit"
        show(Who(3))
        yield "outcome"
        show(Area.CEMETERY, Deck.BLACK, lines="")
        yield "cards"
        show(lines="set {2} equipment handgun; go altar")
        yield "altar"
        show(Verb.ATTACK)
        yield "targets"
        show(Who(1), Verb.ENTER_DICE)
        yield "pad"
        show(Verb.CANCEL)
        throw(6, 1, unsure="d4")
        yield "unsure"
        show(Face(Kind.D4, 2))
        yield "alive"
        show(Verb.NO)
        yield "characters"
        phone.touch(key_of(Character.EMI))
        yield "secret"
        phone.touch("nothing")
        show(lines="go altar; set {3} area altar")
        throw(5, 2)
        yield "throw"
        phone.touch("players")
        yield "players"
        phone.touch("sheet 1")
        yield "sheet"
        phone.touch(key_of(SetDamage(1, 14)))
        show()
        yield "confirmation"
        device.table.change_settings(replace(device.table.settings, tips_left=(Tip.HERMIT.word,)))
        show(Area.CABIN, lines="")
        device.until(lambda: browser.text("#tip p"))
        yield "tip"
        browser.tab("table")
        yield "tip-on-the-table"
        browser.tab("play")
        assert phone.touch(key_of(Verb.SKIP_TIP))["sent"]
        assert browser.complaints() == []


def photographs(size, language):
    def picture():
        return Image.open(io.BytesIO(browser.driver.get_screenshot_as_png())).convert("RGB")

    with TemporaryDirectory() as data, Device(Path(data), FakeCamera()) as device, Browser() as browser:
        for name in pages(device.share(), browser, size, language):
            yield name, picture()
        for name in play_pages(device.let_phones_play(), browser, size, language):
            yield f"play-{name}", picture()


def side_by_side(pictures, gap=16):
    width, height = pictures[0].size
    strip = Image.new("RGB", (len(pictures) * (width + gap) - gap, height))
    for place, picture in enumerate(pictures):
        strip.paste(picture, (place * (width + gap), 0))
    return strip


def main():
    FOLDER.mkdir(parents=True, exist_ok=True)
    taken, for_the_manual = {}, "--manual" in sys.argv
    sizes = {kind: SIZES[kind] for kind in ("phone", "tv")} if for_the_manual else SIZES
    for (kind, size), language in product(sizes.items(), LANGUAGES):
        for name, picture in photographs(size, language):
            taken[f"{kind}-{name}-{language}"] = picture
            picture.save(FOLDER / f"{kind}-{name}-{language}.png")
    print(FOLDER)
    if for_the_manual:
        for file, names in IN_THE_MANUAL.items():
            side_by_side([taken[name] for name in names]).save(MANUAL / f"web-{file}.webp", quality=80)


if __name__ == "__main__":
    main()
