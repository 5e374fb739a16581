"""Which language the command line speaks, and argparse's own words in it."""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from companion.i18n import LANGUAGES, N_, _, language_of_locale

_ARGPARSE_WORDS = (
    N_("positional arguments"),
    N_("options"),
    N_("show this help message and exit"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("unrecognized arguments: %s"),
    N_("the following arguments are required: %s"),
    N_("not allowed with argument %s"),
    N_("ignored explicit argument %r"),
    N_("expected one argument"),
    N_("ambiguous option: %(option)s could match %(matches)s"),
    N_("invalid %(type)s value: %(value)r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
)


def language_for(argv: Sequence[str]) -> str:
    """Needed before the arguments are parsed, as `--help` and their errors are in it too."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", nargs="?")  # a bad one is left for the real parser to refuse
    asked: str | None = parser.parse_known_args(argv)[0].lang
    return asked if asked in LANGUAGES else language_of_locale()


@contextmanager
def argparse_translated() -> Iterator[None]:
    """argparse looks for its words in the system's compiled catalogues, and has no way to be given others."""
    module = vars(argparse)
    its_own = module["_"]
    module["_"] = lambda words: _(words) if words in _ARGPARSE_WORDS else words
    try:
        yield
    finally:
        module["_"] = its_own
