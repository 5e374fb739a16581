from dataclasses import replace

import pytest

from companion import rules
from companion.storage.folder import DataFolder
from companion.storage.game import Entry
from companion.storage.record import write_act, write_header
from companion.table.match import Match
from tests.rules.script import ANN, kill, record

# The second Hunter dies of the Bat, and `end` declines the last loot.
ENDED = f"""{kill("Cy", "franklin")}; set Bo damage 8; set Bo equipment chainsaw
    go cemetery; draw vampire-bat Bo; dead Bo emi; end; reveal Di vampire"""


@pytest.fixture
def journal(tmp_path):
    with DataFolder(tmp_path) as folder:
        yield folder.journal


def match_of(journal, script):
    game = record(script)
    entries = (Entry(write_act(act, game.setup)) for act in game.acts)
    return Match(journal, journal.new_game(write_header(game.setup), entries))


def test_correcting_the_deal_takes_up_the_turn_in_which_the_wrong_one_ended_the_game(journal):
    match = match_of(journal, ENDED)
    ended, corrected = match.state, replace(match.setup, dealt=(3, 3, 0))
    match.amend(corrected, rules.correct_setup(match.setup, match.acts, corrected))
    assert (match.state.over, match.state.turn, match.state.phase) == (False, ANN, rules.Phase.ATTACK)
    assert Match(journal, journal.current).state == match.state
    match.undo()
    assert match.state == ended


def test_a_deal_that_the_acts_do_not_fit_needs_a_rewrite_that_the_table_has_seen(journal):
    match = match_of(journal, f"dealt 3 3 0; {ENDED}; go church")
    before, corrected = journal.current.record, replace(match.setup, dealt=None)
    with pytest.raises(rules.RefusalError, match="The game is over"):
        match.amend(corrected)
    assert journal.current.record == before
    rewrite = rules.correct_setup(match.setup, match.acts, corrected)
    match.amend(corrected, rewrite)
    assert (match.state, match.state.over) == (rewrite.state, True)
