"""Photographs the pages into build/gallery/web/, with eight long names. `--manual` redraws the manual's."""

import io
import sys
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from selenium.webdriver.support.select import Select

from companion.i18n import LANGUAGES
from companion.rules import Area, Colour, Edition, Rules, Setup
from tests.gallery.staging import LONG_NAMES, record_of_lines, store
from tests.rules.simulation import random_game
from tests.table.playing import play
from tests.web.browser import PHONE, SIDEWAYS, SMALL_PHONE, TV, Browser
from tests.web.device import Device

FOLDER, MANUAL = Path("build/gallery/web"), Path("docs/pictures")
SIZES = {"phone": PHONE, "small": SMALL_PHONE, "sideways": SIDEWAYS, "tv": TV}
IN_THE_MANUAL = {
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
    browser.run("document.getAnimations().forEach(motion => { motion.currentTime = 2000 })")
    yield "kill"


def photographs(size, language):
    with TemporaryDirectory() as data, Device(Path(data)) as device, Browser() as browser:
        for name in pages(device.share(), browser, size, language):
            yield name, Image.open(io.BytesIO(browser.driver.get_screenshot_as_png())).convert("RGB")


def side_by_side(pictures, gap=16):
    width, height = pictures[0].size
    strip = Image.new("RGB", (len(pictures) * (width + gap) - gap, height))
    for place, picture in enumerate(pictures):
        strip.paste(picture, (place * (width + gap), 0))
    return strip


def main():
    FOLDER.mkdir(parents=True, exist_ok=True)
    taken = {}
    for (kind, size), language in product(SIZES.items(), LANGUAGES):
        for name, picture in photographs(size, language):
            taken[f"{kind}-{name}-{language}"] = picture
            picture.save(FOLDER / f"{kind}-{name}-{language}.png")
    print(FOLDER)
    if "--manual" in sys.argv:
        for file, names in IN_THE_MANUAL.items():
            side_by_side([taken[name] for name in names]).save(MANUAL / f"web-{file}.webp", quality=80)


if __name__ == "__main__":
    main()
