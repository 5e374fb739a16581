"""labels.csv as people and spreadsheets write it."""

import unicodedata

import pytest

from companion.storage.labels import LabelsError, read_labels
from vision.dice import Kind


def labels(folder, text, encoding="utf-8"):
    (folder / "labels.csv").write_bytes(text.encode(encoding))
    return [(row.path.name, row.values[Kind.D6], row.values[Kind.D4]) for row in read_labels(folder)]


@pytest.mark.parametrize(
    "text",
    [
        "file,d6,d4\na.jpg,6,3\nb.jpg,1 2,\n",
        "My dice, with a d6 and a d4\n\nfile,d6,d4\na.jpg,6,3\nb.jpg,1 2,\n",
        ",,\rfile,d6,d4\ra.jpg,6,3\r,,\rb.jpg,1 2",
        'sep=;\r\n"File";"D6";"D4"\r\na.jpg;6,0;3\r\nb.jpg;1, 2;\r\n',
        "file，d6，d4\na.jpg，6，3\nb.jpg,1、2，\n",
        "file,d6，d4\na.jpg，6，3\nb.jpg,1 2，\n",
        "ｆｉｌｅ,ｄ６,ｄ４\na.jpg,６,３\nb.jpg,１\u3000２,－\n",
        'file, d6, d4\na.jpg, 6.00, 3\n"b.jpg", "1,2", -\n',
        "\td4\tfile\td6\n\t3\ta.jpg\t6\n\tN/A\tb.jpg\t1 2\n",
    ],
)
def test_each_way_of_writing_the_table_reads_as_the_clean_one(tmp_path, text):
    assert labels(tmp_path, text) == [("a.jpg", [6], [3]), ("b.jpg", [1, 2], [])]


def test_a_name_may_hold_another_tables_delimiter(tmp_path):
    assert labels(tmp_path, "file,d6,d4\n骰子，一;二.jpg,5,\n") == [("骰子，一;二.jpg", [5], [])]


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "gb18030"])
def test_an_older_encoding_is_refused_at_its_line(tmp_path, encoding):
    with pytest.raises(LabelsError, match="line 3: This is not UTF-8"):
        labels(tmp_path, "file,d6,d4\nplain.jpg,1,\nWürfel.jpg,5,\n", encoding)


def test_a_name_is_found_as_another_system_spells_it(tmp_path):
    (tmp_path / "new").mkdir()
    (path := tmp_path / "new" / unicodedata.normalize("NFD", "Würfel.jpg")).touch()
    assert labels(tmp_path, "file,d6\nnew\\Würfel.jpg,5\n") == [(path.name, [5], [])]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("Title\n\nfile,d6,d4\na.jpg,5,3\nb.jpg,2,5\n", "line 5: a d4 cannot show '5'"),
        ("file,d6,d4\na.jpg,-1,\n", "line 2: a d6 cannot show '-1'"),
        ("file,d6,d4\na.jpg,5,3,\nb.jpg,6,1,4\n", "line 3: more cells than the 3 named columns"),
        ("file;d6;d4;\na.jpg;6;1;4\n", "line 2: more cells"),
        ("file，d6，d4\na.jpg，6，1，4\n", "line 2: more cells"),
        ("file,d6,d4\n,6,1\n", "line 2: the picture's name is missing"),
        ("a.jpg,5,3\n", "the column names"),
        ("file,d6,d6\na.jpg,5,3\n", "each once"),
    ],
)
def test_what_cannot_be_meant_is_refused(tmp_path, text, complaint):
    with pytest.raises(LabelsError, match=complaint):
        labels(tmp_path, text)
