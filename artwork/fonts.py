"""Cuts the two text fonts down from Debian's, and lists the Chinese keyboard's characters by sound."""

import bz2
import textwrap
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

from artwork import ASSETS

SANS = "/usr/share/fonts/opentype/noto/NotoSansCJK-Medium.ttc"  # fonts-noto-cjk-extra
SIMPLIFIED_CHINESE = 2
SERIF = "/usr/share/fonts/truetype/vollkorn/Vollkorn-Bold.ttf"  # fonts-vollkorn
UNIHAN = Path("/usr/share/unicode")  # unicode-data

LATIN = [*range(0x20, 0x7F), *range(0xA0, 0x100), *map(ord, "–—‘’“”…−")]
OTHER_SCRIPTS = [*range(0x100, 0x530), *range(0x1E00, 0x1F00), *range(0x3000, 0x3100), *range(0xFF00, 0xFF60)]
SYMBOLS = [*map(ord, "←↑→↓•≤≥≈≠√∞□✓★①②③④⑤⑥⑦⑧")]


def _unihan(file: str, field: str) -> dict[str, str]:
    with bz2.open(UNIHAN / f"Unihan_{file}.txt.bz2", "rt", encoding="utf-8") as lines:
        rows = (line.rstrip().split("\t") for line in lines if line.startswith("U+"))
        return {chr(int(code[2:], 16)): value for code, name, value in rows if name == field}


def _hanzi() -> list[str]:
    """Commonest first: the General Standard's 8,105, then the rest of GB 2312 and Big5's frequent level."""
    standard = _unihan("OtherMappings", "kTGH")
    ranked = sorted(standard, key=lambda hanzi: int(standard[hanzi].split(":")[1]))
    big5 = [hanzi for hanzi, code in _unihan("OtherMappings", "kBigFive").items() if "A440" <= code <= "C67E"]
    every = dict.fromkeys([*ranked, *_unihan("OtherMappings", "kGB0"), *big5])
    return [hanzi for hanzi in every if ord(hanzi) <= 0xFFFF]


def _save_subset(font: TTFont, code_points: Iterable[int], name: str) -> None:
    subsetter = subset.Subsetter(subset.Options(layout_features=["kern"], hinting=False, notdef_outline=True))
    subsetter.populate(unicodes=code_points)
    subsetter.subset(font)
    font.save(ASSETS / "fonts" / name)


def _write_pinyin(hanzi: list[str]) -> None:
    readings = _unihan("Readings", "kMandarin")
    for character, entries in _unihan("Readings", "kTGHZ2013").items():
        readings[character] = " ".join(entry.split(":")[1] for entry in entries.split())
    by_sound = defaultdict(list)
    for character in hanzi:
        spelt = unicodedata.normalize("NFD", readings.get(character, "")).replace("u\u0308", "v")
        for sound in dict.fromkeys(spelt.encode("ascii", "ignore").decode().split()):
            by_sound[sound].append(character)
    lines = (f"{sound} {''.join(by_sound[sound])}\n" for sound in sorted(by_sound))
    (ASSETS / "pinyin.txt").write_text("".join(lines), encoding="utf-8")


def _write_simplified(hanzi: list[str]) -> None:
    """Pairs of a traditional character and its simplified form, for the phones' search."""
    variants = _unihan("Variants", "kSimplifiedVariant")
    pairs = (
        (character, chr(int(code[2:], 16)))
        for character in hanzi
        for code in variants.get(character, "").split()
    )
    lines = (f"{old}{new}" for old, new in pairs if old != new)
    (ASSETS.parents[1] / "web" / "simplified.txt").write_text(
        textwrap.fill(" ".join(lines)) + "\n", encoding="utf-8"
    )


def build() -> None:
    hanzi = _hanzi()
    sans = TTFont(SANS, fontNumber=SIMPLIFIED_CHINESE)
    hanzi = [character for character in hanzi if ord(character) in sans.getBestCmap()]
    _write_pinyin(hanzi)
    _write_simplified(hanzi)
    _save_subset(sans, [*LATIN, *OTHER_SCRIPTS, *SYMBOLS, *map(ord, hanzi)], "sans.otf")

    serif = TTFont(SERIF)
    glyphs = set(serif.getGlyphOrder())
    for table in serif["cmap"].tables:  # lining figures: the default old-style 0 and 1 pass for letters
        table.cmap |= {code: f"{name}.lf" for code, name in table.cmap.items() if f"{name}.lf" in glyphs}
    _save_subset(serif, LATIN, "serif.ttf")
