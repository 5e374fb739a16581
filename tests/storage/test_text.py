import pytest

from companion.storage.text import NotTextError, decode


def line_of(names):
    return f"board\r\nplayers {names} Cy Di\n"


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("阿宝 王玥", "gb18030"),
        ("陳怡君", "big5"),
        ("さくら", "shift_jis"),
        ("민준 서연", "cp949"),
        ("Иван", "cp1251"),
        ("Jürgen", "cp1252"),
        ("Lukáš", "cp1250"),
    ],
)
def test_an_older_encoding_is_refused_at_its_line_and_utf8_is_read(names, encoding):
    for mark in (b"", b"\xef\xbb\xbf"):
        assert decode(mark + line_of(names).encode()) == line_of(names)
        with pytest.raises(NotTextError, match="choose the encoding UTF-8") as caught:
            decode(mark + line_of(names).encode(encoding))
        assert caught.value.line == 2


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_wider_unicode_is_refused_even_if_it_is_all_ascii(encoding):
    with pytest.raises(NotTextError):
        decode(line_of("Ann Bo").encode(encoding))
