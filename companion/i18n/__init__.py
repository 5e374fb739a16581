"""The app's languages. English is the source; each part of the app has its own file in zh/.

`make translations` compiles those. The result is committed, so that no way of installing has to.
"""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "zh": "中文"}
DOMAIN, CATALOGUES = "companion", Path(__file__).parent


@cache
def translations(language: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, CATALOGUES, [language])


def language_of_locale() -> str:
    found = gettext.find(DOMAIN, str(CATALOGUES))
    return Path(found).parents[1].name if found else "en"


_language = "en"
_readers_language: ContextVar[str | None] = ContextVar("language", default=None)


def speak(language: str) -> None:
    global _language
    _language = language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    before = _language
    speak(language)
    try:
        yield
    finally:
        speak(before)


@contextmanager
def written_in(language: str) -> Iterator[None]:
    """For a reader other than the device's. It holds in this thread or task alone."""
    before = _readers_language.set(language)
    try:
        yield
    finally:
        _readers_language.reset(before)


def spoken() -> str:
    return _readers_language.get() or _language


def next_language() -> str:
    codes = list(LANGUAGES)
    return codes[(codes.index(_language) + 1) % len(codes)]


def _(message: str) -> str:
    return translations(spoken()).gettext(message)


def ngettext(singular: str, plural: str, n: int) -> str:
    return translations(spoken()).ngettext(singular, plural, n)


def N_(message: str) -> str:  # noqa: N802 (gettext's own name)
    """Marks a message that `_` translates later, when it is shown."""
    return message


def english_name(title: str) -> str:
    """To show beside a translated name, as many tables hold English cards. Empty in English."""
    return "" if spoken() == "en" else title


def labelled(label: object, words: object) -> str:
    return _("{label}: {words}").format(label=label, words=words)


def listed(items: list[str]) -> str:
    return _(", ").join(items)
