import codecs

import pytest

from companion import rules
from companion.i18n import translations
from companion.storage.record import RecordError, parse_act, parse_header, parse_record, read_record
from companion.storage.record.read import LARGEST_RECORD_BYTES

HEADER = "players Ann Bo Cy Di\nboard cabin gate church cemetery woods altar\n"
PLAIN = """\
rules second-edition robe-first
players 小梅:red "Bo Li":blue Cy Di
board cabin gate church cemetery woods altar
roll 4 2  # 教堂
draw holy-robe
end
roll 4 4
draw spiritual-doll 小梅
roll 3 -
"""


def read(tmp_path, data):
    path = tmp_path / "棋谱.txt"
    path.write_bytes(data)
    return read_record(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_mark_and_any_line_ending_read_alike(tmp_path, encoding, newline):
    assert read(tmp_path, PLAIN.replace("\n", newline).encode(encoding)) == parse_record(PLAIN)


@pytest.mark.parametrize(
    "retype",
    [
        str.upper,
        lambda text: text.replace(" ", "\u3000"),
        lambda text: text.replace(" ", " \t\xa0").replace("\n", " \n\n  "),
        lambda text: text.replace(":", "：").replace("#", "＃").replace("4", "４"),
        lambda text: text.replace(":", ": "),
        lambda text: text.replace('"Bo Li"', "“Bo Li”").replace("-", "–"),
        lambda text: text.replace(":red ", ":red, ").replace("Cy ", "Cy，").replace(" church ", "、church,"),
        lambda text: (
            text.replace("draw holy-robe", "draw 圣袍").replace("church", "教堂").replace("red", "红色")
        ),
        lambda text: text.replace("end", "\ufeffend#no space").rstrip(),
    ],
)
def test_case_spacing_and_typography_make_no_difference(retype):
    record, plain = parse_record(retype(PLAIN)), parse_record(PLAIN)
    assert (record.acts, record.setup.colours) == (plain.acts, plain.setup.colours)
    assert record.state.players == plain.state.players


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("atack Bo", "'atack' is not a verb. Did you mean 'attack'?"),
        ("attack Anne", "'Anne' is not a player. Did you mean 'Ann'?"),
        ("attack Zed", "'Zed' is not a player. Use one of: Ann, Bo, Cy, Di"),
        ("draw chainsow", "'chainsow' is not a card. Did you mean 'chainsaw'?"),
        ("draw spear", "'spear' is not a card. Did you mean 'spear-of-longinus'?"),
        ("reveal Bo fuka", "'fuka' is not a character. Did you mean 'fu-ka'?"),
        ("go cemetary", "'cemetary' is not an area. Did you mean 'cemetery'?"),
        ("roll 3 5", "A d4 cannot show 5"),
        ("roll 0 1", "A d6 cannot show 0"),
        ("roll x 1", "'x' is not a value for the d6"),
        ("roll 3", "The line ends too early: a value for the d4 is missing"),
        ("roll - -", "A roll needs at least one die"),
        ("end now", "'now' is one word too many"),
        ('attack "Bo', "A quotation mark is not closed"),
        ("attack 「Bo", "A quotation mark is not closed"),
        ("go \x1b[2J", "'\\x1b[2J' is not an area. Use one of: cabin, gate, church, cemetery, woods, altar"),
        ("board cabin", "There is already a 'board' line"),
        ("attack Bo", "Ann must move first"),
        ("end " + "x" * 10_000, "A line can have at most 10,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_line_gets_its_number_and_its_reason(line, reason):
    with pytest.raises(RecordError) as caught:
        parse_record(f"{HEADER}\n# a form feed \f is no line break\n{line}\nend\n")
    assert (caught.value.line, caught.value.reason) == (5, reason)


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        ("", 1, "empty"),
        ("roll 1 1", 1, "'players' line is missing"),
        ("players A B C D\n\nroll 1 1", 3, "'board' line is missing"),
        ("players A B C D", 1, "'board' line is missing"),
        ("players A B C\nboard", 1, "4 to 8 players, not 3"),
        ("players A B C a", 1, "Two players are called a"),
        ("players A:red B:red C D", 1, "colour Red"),
        ("players A:rde B C D", 1, "Did you mean 'red'"),
        ("players :red B C D", 1, "needs a name"),
        ('players "" B C D', 1, "blank"),
        (f"players {'x' * 65} B C D", 1, "at most 64"),
        ("board cabin cabin church cemetery woods altar\nplayers A B C D", 1, "six areas once"),
        ("rules french second-edition", 1, "only one edition"),
        ("rules expansoin", 1, "Did you mean 'expansion'"),
        ("rules spare-card\nplayers A B C D", 2, "7 or 8 players"),
        (f"{HEADER}roll 1 1\nrules french", 4, "before the first act"),
    ],
)
def test_a_bad_header_is_refused_at_its_line(text, line, reason):
    with pytest.raises(RecordError, match=reason) as caught:
        parse_record(text)
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        *(
            (f"{left}Bo Li{right} Ann Cy Di", "Bo Li")
            for left, right in ("''", "‘’", "’’", "「」", "『』", "«»", "„“")
        ),
        ("'Bo Li':red Ann:blue Cy:green Di:white", "Bo Li"),
        ("'O'Neil Jr', Ann, Cy, Di", "O'Neil Jr"),
        ("「小梅」「Ann」Cy、Di", "小梅"),
        ("'Bo' 'Ann' 'Cy' 'Di'", "Bo"),
        ("Bo, Ann, Cy, Di", "Bo"),
        ("Bo,Ann,Cy,Di", "Bo"),
        ("Bo，Ann，Cy，Di", "Bo"),
        ("Bo:red, Ann:blue, Cy, Di", "Bo"),
        ('"Bo, Jr", Ann, Cy, Di', "Bo, Jr"),
        ("James' Ann Cy Di", "James'"),
        ("'Tis Ann Cy Di", "'Tis"),
    ],
)
def test_names_may_be_quoted_and_parted_as_people_type_them(typed, first):
    record = parse_record(f"{HEADER.replace('Ann Bo Cy Di', typed)}go church\n")
    assert record.setup.names == (first, "Ann", "Cy", "Di")


def in_each_layout(players, acts):
    text = f"rules first-edition\n{HEADER.replace('Ann Bo Cy Di', players)}{acts}\n"
    return text, text + "\n", text.rstrip(), text.replace("\n", "  # a, 'b'\r\n")


@pytest.mark.parametrize(
    ("players", "acts", "first", "upgraded"),
    [
        ("Bo, Ann, Cy, Di", "go church", "Bo", False),
        ("Bo, Ann, Cy, Di", "set seats Bo, Cy, Ann, Di", "Bo", False),
        ("Bo:red, Ann:blue, Cy:green, Di:white", "go church", "Bo", False),
        ("'Bo' 'Ann' 'Cy' 'Di'", "go church", "Bo", False),
        ("“Bo, Jr” Ann Cy Di", "go church", "Bo, Jr", False),
        ("Bo,Ann,Cy,Di", "go church", "Bo", False),
        ("Bo, Ann, Cy, Di", "set turn Ann,", "Bo,", True),
        ("Bo,:red Ann:blue Cy:green Di:white", "go church", "Bo,", True),
        ("Bo,Jr Ann Cy Di", "set turn Bo,Jr", "Bo,Jr", True),
        ("\"'Bo'\":red Ann:blue Cy:green Di:white", "set turn 'Bo'", "'Bo'", True),
    ],
)
def test_its_words_say_whether_a_record_was_typed_or_exported_by_1_0_0(players, acts, first, upgraded):
    for record in map(parse_record, in_each_layout(players, acts)):
        assert (record.setup.names[0], len(record.setup.names), record.upgraded) == (first, 4, upgraded)


@pytest.mark.parametrize(
    "players", ["'Bo Li' Ann Cy Di", "Bo,Jr Ann Cy Di", "'Bo':red A:blue C:green D:white"]
)
def test_where_they_do_not_the_line_and_the_mend_are_named(players):
    for text in in_each_layout(players, "go church"):
        with pytest.raises(RecordError, match=r'line 2: The players are "Bo.*Put each in double quotes'):
            parse_record(text)


def test_a_typed_record_with_the_layout_of_an_export_may_use_its_quoted_names():
    header = "rules first-edition\n" + HEADER.replace("Bo", "'Bo Li'")
    for act in ("set 'Bo Li' damage 2", "set seats Ann Cy 'Bo Li' Di"):
        assert parse_record(f"{header}{act}\n").setup.names[1] == "Bo Li"


@pytest.mark.parametrize("typed", ["O'Neil", "O’Neil", "o‘neil", "O`Neil", "O´Neil", "Oʼneil"])
def test_any_apostrophe_names_the_same_player(typed):
    for name in ("O'Neil", "O’Neil"):
        assert parse_record(f"{HEADER.replace('Bo', name)}set turn {typed}").state.turn == 1


def test_every_name_on_the_chinese_screen_is_read():
    chinese, setup = translations("zh").gettext, parse_header(HEADER)
    for card in rules.Card:
        assert parse_act(f"draw {chinese(card.title)}", setup) == rules.Draw(card)
    for character in rules.Character:
        assert parse_act(f"reveal Bo {chinese(character.title)}", setup) == rules.Reveal(1, character)
    for area in rules.Area:
        assert parse_act(f"ability Bo {chinese(area.title)}", setup) == rules.UseAbility(1, area)


def test_the_first_edition_is_the_default():
    assert parse_header(HEADER).rules == rules.Rules(rules.Edition.FIRST_EDITION, frozenset())


def test_the_users_character_says_whether_a_word_is_a_player_or_an_area():
    header = HEADER.replace("Bo", "Gate")
    assert parse_record(f"{header}reveal Ann george\nability Ann gate").acts[-1].target == 1
    teleport = parse_record(f"{header}reveal Ann emi\nset Ann area cabin\nability Ann gate")
    assert teleport.acts[-1].target is rules.Area.GATE


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff\xfe\xd8",
        codecs.BOM_UTF16_LE + b"p\0l",
        HEADER.replace("Ann", "Zoé").encode("cp1252"),
        HEADER.replace("Ann", "Renée").encode("cp1252"),
        HEADER.replace("Ann", "Émile").encode("cp1252"),
    ],
)
def test_other_encodings_are_refused_rather_than_misread(tmp_path, data):
    with pytest.raises(RecordError, match="choose the encoding UTF-8"):
        read(tmp_path, data)


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(1000 * LARGEST_RECORD_BYTES)
    with pytest.raises(RecordError, match="at most 4 MiB"):
        read_record(tmp_path / "huge.txt")
