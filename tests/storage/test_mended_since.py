"""Games that release 1.0.0 stored, and that today's rules or record reader would take differently.

That release wrote the folder, and the standings in its expected.json:

1. Charles loots the Handgun and repeats out of range, which wins the game for the Shadows.
2. A counter ends the loot, so a large table's Bob who reveals afterwards gets nothing.
3. A second Compass roll follows a 7.
4. Names with commas and quotes, and no colours.
5. More such names, with colours.
6. The current game: Charles's repeat again, among such names.
"""

import json
import shutil
import zipfile
from dataclasses import replace

import pytest

from companion import DISTRIBUTION, rules
from companion.cli import main
from companion.stats.review import Review
from companion.stats.totals import Totals
from companion.storage import backup, schema
from companion.storage.errors import NewerFormatError
from companion.storage.folder import DataFolder
from companion.storage.game import StoredGame
from companion.storage.names import JOURNAL
from companion.storage.record import parse_record
from companion.storage.rows import find_rows, game_of, seal
from companion.storage.upgrade import upgraded
from companion.table.match import Match
from tests.storage.backups import restored
from tests.storage.releases import SAVED, standing_of

RELEASE = SAVED / "1.0.0-before-mending"
EXPECTED = json.loads((RELEASE / "expected.json").read_text(encoding="utf-8"))
STANDINGS = [*reversed(EXPECTED["archive"]), EXPECTED["current"]]
ROWS = sorted(find_rows((RELEASE / "data" / JOURNAL).read_bytes()), key=lambda row: row[:2])
each_game = pytest.mark.parametrize(("number", "expected"), list(enumerate(STANDINGS, 1)), ids="123456")


@pytest.fixture
def path(tmp_path):
    return shutil.copytree(RELEASE / "data", tmp_path / "data")


@pytest.fixture
def folder(path):
    with DataFolder(path) as opened:
        yield opened


def standing(state):
    return json.loads(json.dumps(standing_of(state)))


def as_written(number):
    return game_of([row for row in ROWS if row.game == number], number)


def current_match(folder):
    match = Match(folder.journal, folder.journal.current)
    assert not match.lines_lost
    return match


@each_game
def test_it_is_reviewed_whole_and_can_be_gone_on_with(folder, number, expected):
    game = folder.journal.load(number)
    review = Review(game)
    assert (review.lines_lost, standing(review.state)) == (0, expected)
    folder.journal.new_game(game.header, game.entries)
    assert standing(current_match(folder).state) == expected


@each_game
def test_its_export_replays_to_the_same_state_even_with_a_comment_added(path, capsys, number, expected):
    assert main(["export", "--data-dir", str(path), "--game", str(number)]) == 0
    assert standing(parse_record(f"# last night\n{capsys.readouterr().out}").state) == expected


@each_game
def test_what_that_release_exported_still_replays_in_any_layout_with_a_word(
    tmp_path, capsys, number, expected
):
    text = as_written(number).record
    for layout in (text, text + "\n", text.rstrip(), "# mine\n" + text.replace("\n", " \r\n\r\n")):
        assert standing(parse_record(layout).state) == expected
    (tmp_path / "game.txt").write_text(text, encoding="utf-8")
    assert main(["replay", str(tmp_path / "game.txt")]) == 0
    assert ("read as release 1.0.0" in capsys.readouterr().err) == (number not in (2, 3))


def test_its_lines_are_rewritten_on_the_disk_once(path):
    DataFolder(path).close()
    rows = sorted(find_rows((path / JOURNAL).read_bytes()), key=lambda row: row[:2])
    assert (6, 'ability-at-any-range "Ann,"') in [(row.game, row.operation.get("line")) for row in rows]
    with DataFolder(path) as folder:
        assert all(upgraded(game) is game for game in map(folder.journal.load, range(1, 7)))


def test_they_are_rewritten_when_they_come_from_an_older_backup(tmp_path):
    contents = {"application": DISTRIBUTION, "formats": {"backup": 1, "journal": 2}, "files": [backup.GAMES]}
    with zipfile.ZipFile(tmp_path / "old.zip", "w") as archive:
        archive.writestr(backup.CONTENTS, json.dumps(contents))
        archive.writestr(backup.GAMES, "".join(f"{seal(row)}\n" for row in ROWS))
    with DataFolder(restored(tmp_path / "old.zip", tmp_path / "data")) as folder:
        assert [standing(Review(folder.journal.load(n)).state) for n in range(1, 7)] == STANDINGS


def test_a_repeat_that_was_undone_or_corrected_away_is_rewritten_too():
    operations = as_written(1).operations
    played = operations[: 1 + as_written(1).lines.index("ability Ann") + 1]
    for change, back in (({"do": "undo"}, "redo"), ({"do": "remove", "at": len(played) - 2}, "undo")):
        game = upgraded(StoredGame([*played, change], 1))
        game.apply([{"do": back}])
        assert game.lines[-1] == "ability-at-any-range Ann"


def test_the_statistics_have_its_winners(folder):
    totals = Totals(folder)
    while totals.left:
        totals.count_more()
    won = {game.number or 6: [c.name for c in game.summary.chairs if c.won] for game in totals.games}
    assert won[1] == ["Di", "Ed", "Flo"]
    assert won == {
        number: [game["players"][seat][0] for seat in game["winners"] or ()]
        for number, game in enumerate(STANDINGS, 1)
    }


def test_the_current_game_can_be_undone_redone_played_on_corrected_and_amended(folder):
    match = current_match(folder)
    while match.next_undo:
        match.undo()
    while match.next_redo:
        match.redo()
    assert (match.lines_lost, standing(match.state)) == (0, EXPECTED["current"])

    match.add(match.entry(rules.Leave(5, rules.Character.ALLIE)))
    played_on = match.state
    rewrite = rules.correct_roll(
        match.setup, match.acts, match.acts.index(rules.Roll(1, 1)), rules.Roll(2, 1)
    )
    match.rewrite(rewrite)
    assert (rewrite.misfits, match.state) == ((), played_on)
    match.amend(replace(match.setup, names=("Anna", *match.setup.names[1:])))
    assert match.state.players == current_match(folder).state.players == played_on.players
    assert parse_record(folder.journal.current.record).state == match.state


def test_a_new_repeat_in_an_old_game_is_held_to_the_mended_rule(folder):
    match = current_match(folder)
    while not isinstance(match.acts[-1], rules.Take):
        match.undo()
    with pytest.raises(rules.RefusalError, match="out of"):
        match.add(match.entry(rules.UseAbility(0)))


def test_once_opened_the_journal_is_refused_by_a_release_that_knows_only_format_1(path, monkeypatch):
    DataFolder(path).close()
    monkeypatch.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:1])
    with pytest.raises(NewerFormatError):
        DataFolder(path)
