"""A file's bytes as text. Only UTF-8 is read: a few names are too little to tell older encodings apart."""

from companion.errors import CompanionError
from companion.i18n import _


class NotTextError(CompanionError):
    """`line` is the first that is not UTF-8."""

    def __init__(self, line: int) -> None:
        super().__init__(
            _("This is not UTF-8 text. Use Save As, and choose the encoding UTF-8, or the type CSV UTF-8")
        )
        self.line = line


def decode(data: bytes) -> str:
    """With or without a byte order mark."""
    try:
        return data.replace(b"\0", b"\xff").decode("utf-8-sig")  # UTF-16's zeros would pass for UTF-8
    except UnicodeDecodeError as error:
        raise NotTextError(len(error.object[: error.start + 1].splitlines())) from None
