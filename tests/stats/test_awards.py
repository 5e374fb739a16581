from companion.stats.awards import Honour, awards
from companion.stats.review import Review
from companion.storage.folder import DataFolder
from companion.storage.game import Entry

ANN, BO, CY, DI = range(4)
HEADER = "players Ann Bo Cy Di\nboard church woods gate altar cemetery cabin\n"


def review_of(tmp_path, lines):
    with DataFolder(tmp_path) as folder:
        entries = [Entry(line.strip()) for line in lines.split(";") if line]
        review = Review(folder.journal.new_game(HEADER, entries))
    assert not review.lines_lost
    return review


def given(tmp_path, lines):
    return {award.honour: (award.seats, award.score) for award in awards(review_of(tmp_path, lines))}


def test_each_award_goes_to_whoever_did_the_most(tmp_path):
    lines = (
        "set Bo area church; go woods; woods Bo hurt; attack Bo; roll 4 1; end;"
        "go woods; attack Ann; roll 2 2; end; go cabin; hermit Di nothing; end;"
        "go church; attack Ann; roll 5 1; reveal Ann emi; reveal Di george"
    )
    assert given(tmp_path, lines) == {
        Honour.BLOODIEST: ((ANN,), 5),
        Honour.HARDEST_BLOW: ((DI,), 4),
        Honour.PUNCHBAG: ((BO,), 5),
        Honour.FRIENDLY_FIRE: ((DI,), 4),
        Honour.WORST_AIM: ((BO,), 1),
        Honour.NOSIEST: ((CY,), 1),
    }


def test_a_spear_that_is_revealed_on_the_hit_is_part_of_that_blow(tmp_path):
    lines = "set Ann equipment spear-of-longinus; set Bo area church; go woods; attack Bo; roll 4 1"
    assert given(tmp_path, f"{lines}; reveal Ann emi")[Honour.HARDEST_BLOW] == ((ANN,), 5)


def test_nothing_is_given_for_nothing_or_for_a_tie_of_three(tmp_path):
    assert given(tmp_path / "a", "go church") == {}
    assert Honour.PUNCHBAG not in given(tmp_path / "b", "go church; draw flare-of-judgment")


def test_an_extra_turn_is_no_new_round(tmp_path):
    once_round = (
        "go church; draw concealed-knowledge; end; go woods; end; go gate; end; go gate; end; go gate"
    )
    assert review_of(tmp_path / "a", once_round).rounds == 1
    assert review_of(tmp_path / "b", f"{once_round}; end").rounds == 2


def test_a_correction_corrects_the_awards(tmp_path):
    hits = "set Bo area church; go woods; woods Cy hurt; attack Bo; roll 6 1"
    assert given(tmp_path, f"set Di damage 12; set Di damage 1; {hits}; set Bo damage 0") == {
        Honour.BLOODIEST: ((ANN,), 2),
        Honour.HARDEST_BLOW: ((ANN,), 2),
        Honour.PUNCHBAG: ((CY,), 2),
    }


def test_a_robbery_is_no_blow(tmp_path):
    hit = "dealt 1 1 2; set Bo equipment talisman; set Bo area church; go woods; attack Bo; roll 6 1"
    with DataFolder(tmp_path) as folder:
        deal, *lines = f"{hit}; reveal Ann bob; take Bo talisman".split("; ")
        review = Review(folder.journal.new_game(f"{HEADER}{deal}\n", map(Entry, lines)))
    assert (awards(review), review.lines_lost) == ([], 0)
