"""What the routes say of a game."""

import json
import re
import threading
from itertools import product

import pytest

from companion import i18n, rules
from companion.cli import main
from companion.rules import Attack, Card, Character, HermitCard, Reveal, Roll
from companion.rules.attack import would_deal
from companion.table.taps import TurnCard, Verb
from companion.web.files import STATIC
from companion.web.state import RECENT_ROWS
from companion.web.words import WORDS
from tests.gallery.staging import store
from tests.rules.simulation import random_game
from tests.table.playing import play, tap, undo
from tests.web.device import Device

ARMED = """
set Ann area gate; set Bo area altar; set Cy area gate; set Di area church
set Ann equipment chainsaw; set Bo equipment holy-robe
"""


def test_with_no_game_the_state_is_empty(device):
    state = device.state()
    assert (state["turn"], state["winners"], state["players"], state["game"]) == (None, None, [], None)


@pytest.mark.parametrize("seed", range(4))
def test_the_state_has_what_replay_makes_of_the_downloaded_record(device, tmp_path, capsys, seed):
    game = random_game(seed, habits=True)
    store(device.table, game.setup, game.acts[: None if seed % 2 else len(game.acts) // 2])
    state = device.state()
    (tmp_path / "game.txt").write_bytes(device.ask("games/1.txt").read())
    assert main(["replay", "--json", str(tmp_path / "game.txt")]) == 0
    replayed = json.loads(capsys.readouterr().out)
    assert {key: state.get(key) for key in replayed} == replayed | {"file": None}


def test_the_stream_starts_with_the_state_and_follows_each_change(device):
    device.stage(ARMED)
    expected, stream = device.state(), device.ask("events")
    assert stream.headers["Content-Type"] == "text/event-stream"
    states = (json.loads(line[5:]) for line in stream if line.startswith(b"data:"))
    assert next(states) == expected
    play(device.table, Roll(5, 4))
    device.sharing.poll()
    assert next(states)["players"][0]["area"] == "woods"
    undo(device.table)
    device.sharing.poll()
    assert next(states)["players"][0]["area"] == "gate"


def test_a_viewer_who_skips_states_gets_their_spectacles_unless_an_act_is_undone(device):
    def spectacles():
        return [spectacle["title"] for spectacle in device.state()["game"]["spectacles"]]

    device.stage()
    device.state()
    play(device.table, Reveal(0, Character.EMI))
    play(device.table, Reveal(1, Character.VAMPIRE))
    assert spectacles() == ["Emi", "Vampire"]
    play(device.table, Reveal(2, Character.GEORGE))
    assert spectacles() == ["Emi", "Vampire", "George"]
    play(device.table, Reveal(3, Character.UNKNOWN))
    undo(device.table)
    assert spectacles() == []


def test_a_late_death_is_not_named_until_it_is_confirmed_and_then_its_reminders_arrive(device):
    lines = "set Bo area church; set Bo damage 9; go church; attack Bo; roll 3 1; end"
    device.stage(f"{lines}; go woods; woods Cy hurt; end", ("Ann", "Bo", "Cy", "Di", "Ed"))
    tap(device.table, TurnCard(1), Character.EMI)
    assert "Emi" not in json.dumps(device.state())
    tap(device.table, Verb.YES)
    assert "Daniel" in device.state()["game"]["prompt"]["notes"]


def test_any_stored_game_downloads_as_export_prints_it_under_a_name_of_ours(tmp_path, capsys):
    with Device(tmp_path) as device:
        device.stage("roll 5 4", ("a; filename=b", "<i>x</i>", "欧阳", "Di"))
        device.stage(ARMED)
        device.share()
        answers = [device.ask(f"games/{number}.txt") for number in (1, 2, 3)]
        assert ([answer.status for answer in answers], device.folder.fault) == ([200, 200, 404], None)
    for number, answer in enumerate(answers[:2], 1):
        assert answer.headers["Content-Disposition"] == f'attachment; filename="game-000{number}.txt"'
        assert main(["export", "--game", str(number), "--data-dir", str(tmp_path)]) == 0
        assert answer.read().decode() == capsys.readouterr().out


def test_a_game_whose_header_cannot_be_read_has_a_record_but_no_recap(device):
    device.folder.journal.new_game("players Ann")
    device.stage()
    assert (device.ask("games/1.json").status, device.ask("games/1.txt").read()) == (404, b"players Ann\n")


def test_a_viewer_reads_their_own_language_and_the_device_keeps_its_own(device):
    device.stage(ARMED)
    with i18n.speaking("zh"):
        assert device.state()["game"]["prompt"]["instruction"] == "rolls both dice to move"
    assert device.state("?lang=zh")["game"]["seats"][0]["equipment"][0]["title"] == "电锯"
    assert device.state("?lang=klingon") == device.state()

    heard = []
    with i18n.written_in("zh"):
        other = threading.Thread(target=lambda: heard.append(i18n._("Chainsaw")))
        other.start()
        other.join()
    assert heard == ["Chainsaw"]


def test_a_seat_is_told_who_is_in_range_and_what_each_roll_would_deal(device):
    device.stage(ARMED)
    attack = device.state()["game"]["seats"][0]["attack"]
    assert [(roll["value"], roll["percent"]) for roll in attack["rolls"]] == list(
        enumerate((17, 29, 25, 17, 8, 4))
    )
    assert attack["targets"] == [
        {"seat": 1, "deals": [0, 1, 2, 3, 4, 5]},
        {"seat": 2, "deals": [0, 2, 3, 4, 5, 6]},
    ]


def test_what_an_attack_would_deal_is_what_it_deals():
    checked = 0
    for game in map(random_game, range(6)):
        for act, state in zip(game.acts, game.states[1:], strict=True):
            for d6, d4 in product((1, 2, 6), (1, 4)) if isinstance(act, Attack) else ():
                dice = (d6, d4) if rules.awaited(state).dice.has_d6 else (d4,)
                events = rules.apply(state, Roll(d6, d4)).events
                hit = next(e for e in events if isinstance(e, rules.DamageChanged) and e.seat == act.seat)
                assert would_deal(state, state.turn, act.seat, dice) == hit.after - hit.before
                checked += 1
    assert checked > 200


def test_the_history_is_recent_unless_all_of_it_is_asked_for(device):
    device.stage(";".join(f"set Ann damage {count % 2}" for count in range(1, 51)))
    recent, whole = (device.state(query)["game"] for query in ("", "?history=all"))
    assert (len(whole["history"]), whole["has_earlier"], recent["has_earlier"]) == (50, False, True)
    assert recent["history"] == whole["history"][:RECENT_ROWS]


def test_no_character_is_named_before_its_card_is_turned(device):
    game = random_game(5)
    for place in range(0, len(game.acts), 40):
        store(device.table, game.setup, game.acts[:place])
        state = device.state("?history=all")
        del state["game"]["prompt"]["notes"]  # reminders to the whole table, such as Daniel's
        named = {who for who in Character if re.search(rf"\b{who.title}\b(?! Bat)", json.dumps(state))}
        assert named == {player.character for player in game.states[place].players if player.character}


def test_the_reference_is_whole_and_follows_the_edition(device):
    def entries(language):
        chapters = json.load(device.ask("reference.json"))[language]
        return {one.get("english") or one["title"]: one for chapter in chapters for one in chapter["entries"]}

    for language in i18n.LANGUAGES:
        assert {thing.title for thing in (*Character, *Card, *HermitCard)} <= set(entries(language))
    tag = device.state()["reference"]
    device.stage(rules="french robe-first")
    assert device.state()["reference"] != tag
    french = entries("en")
    assert "pair of areas" in french["Dynamite"]["text"][0]
    assert {"French edition", "Robe first", "Emi"} <= set(french)
    assert "Gregor" not in french


def test_before_any_game_the_reference_states_no_edition_or_deal_and_both_of_bobs_abilities(device):
    *chapters, rules_, _tips = json.load(device.ask("reference.json"))["en"]
    told = {one["title"]: one for chapter in chapters for one in chapter["entries"]}
    assert [one["title"] for one in rules_["entries"]] == ["A turn", "Range", "Reveal", "Dying", "To win"]
    assert re.search("2 or more.*seven or eight.*all of the victim's", told["Bob"]["text"][0])
    assert told["Vampire Bat"]["kind"] == "Single use: play it at once · 3 in the deck"


def test_the_list_of_words_is_what_the_pages_say():
    said = {
        found
        for path in STATIC.rglob("*.*")
        for found in re.findall(r'(?:data-words=|\b_\(\s*)"([^"]+)"', path.read_text(encoding="utf-8"))
    }
    assert said == set(WORDS)
