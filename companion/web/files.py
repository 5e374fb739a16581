"""Every file that is served: the pages, and the app's own fonts, colours and words."""

from functools import cache
from html import escape
from pathlib import Path

from companion.i18n import LANGUAGES, N_, translations
from companion.ui.kit import ASSETS, icon_glyphs, theme
from companion.web.feed import as_json
from companion.web.words import WORDS

STATIC = Path(__file__).parent / "static"
_ASSETS = ("backdrop.png", "fonts/icons.ttf", "fonts/serif.ttf")
"""The sans is too large to send, so pages use the phone's own."""
_WRONG_ADDRESS = N_(
    "This address is mistyped, or its key has changed. On the device, open Share in the menu."
)


@cache
def own_files(*, plays: bool) -> dict[str, bytes]:
    """By name. No path is ever made from a request."""
    return _for_everyone() | {"js/app.js": b"export default %s;\n" % as_json(_app() | {"plays": plays})}


@cache
def _for_everyone() -> dict[str, bytes]:
    files = {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in STATIC.rglob("*.*")}
    files |= {name: (ASSETS / name).read_bytes() for name in _ASSETS}
    return files | {"css/colours.css": _colours()}


@cache
def wrong_address_page() -> bytes:
    """In every language, and without styles or scripts, as those lie under the key."""
    told = (
        f'<h2 lang="{language}">{escape(translations(language).gettext(_WRONG_ADDRESS))}</h2>'
        for language in LANGUAGES
    )
    head = '<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="dark">'
    return f"<!doctype html>{head}<title>Shadow Hunters</title>{''.join(told)}\n".encode()


def _app() -> dict[str, object]:
    return {
        "languages": LANGUAGES,
        "words": {
            language: {text: translations(language).gettext(text) for text in WORDS} for language in LANGUAGES
        },
        "glyphs": icon_glyphs(),
        "pawns": {colour: pawn.shape for colour, pawn in theme.PAWNS.items()},
        "statuses": {status: icon for status, (icon, _hue) in theme.STATUSES.items()},
        "honours": {honour: icon for honour, (icon, _hue) in theme.HONOURS.items()},
    }


def _colours() -> bytes:
    """Each as three numbers, so that a style can fade it."""
    plain = ("night", "panel", "raised", "edge", "ink", "dim", "faint", "gold", "blood", "heal", "mist")
    colours = {name: getattr(theme, name.upper()) for name in plain}
    colours |= theme.FACTIONS | theme.AREAS | {f"{deck}-deck": hue for deck, hue in theme.DECKS.items()}
    colours |= {name: hue for name, (_icon, hue) in (theme.STATUSES | theme.HONOURS).items()}
    for name, pawn in theme.PAWNS.items():
        colours |= {name: pawn.trace, f"{name}-fill": pawn.fill, f"{name}-rim": pawn.rim}
    lines = (
        f"  --{name}: {' '.join(str(round(255 * part)) for part in hue[:3])};"
        for name, hue in colours.items()
    )
    return "\n".join([":root {", *lines, "}", ""]).encode()
