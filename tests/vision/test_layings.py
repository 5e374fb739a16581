"""One report for each card that is laid down, and none for anything else."""

import gc
import weakref
from dataclasses import replace

import pytest

from tests.vision.card_frames import STYLES, dice_on, shared_lessons, shared_recogniser
from tests.vision.film import Film, shared_reader
from vision.cards.recogniser import Recogniser
from vision.dice import Kind
from vision.scenes import decks
from vision.scenes.rig import ModelCard, tumble
from vision.throws.watcher import Watcher


@pytest.fixture
def film():
    film = Film()
    film.watcher.recogniser = shared_recogniser()
    return film.wait(0.2)


def card(name, x=0.0, yaw=0.3, style=None):
    return ModelCard(decks.face(name, style or STYLES[name]), x, 0, yaw)


def throw_onto(film, lying):
    film.roll(
        {kind: tumble(body, film.rng, 6) for kind, body in zip(Kind, dice_on(film.rig, lying), strict=True)}
    )
    return film


def test_a_card_left_lying_is_reported_once_though_it_is_covered_and_pushed(film):
    advent = card("advent")
    film.lay(advent, by_hand=True).handle(advent, becomes=[advent], held_s=1.5)
    film.handle(advent, becomes=[replace(advent, x=1, yaw=0.8)])
    assert (film.names, film.throws) == (["advent"], [])


def test_a_card_that_is_taken_and_laid_again_is_reported_again(film):
    advent = card("advent")
    assert film.lay(advent).handle(advent).lay(advent).names == ["advent"] * 2


def test_a_card_swapped_under_the_hand_is_reported(film):
    advent = card("advent")
    assert film.lay(advent).handle(advent, becomes=[card("first-aid")]).names == ["advent", "first-aid"]


def test_a_second_copy_is_reported_and_a_card_that_is_uncovered_is_not(film):
    copy = card("dynamite", 1.5, 3)
    film.lay(card("dynamite", -1.5)).lay(copy).handle(copy)
    assert film.names == ["dynamite"] * 2


def test_a_card_that_lies_there_at_the_start_is_no_laying(film):
    advent = card("advent")
    film.lay(advent).laid.clear()
    film.watcher = Watcher(shared_reader())
    film.watcher.recogniser = shared_recogniser()
    assert film.wait(0.2).handle(advent, becomes=[replace(advent, x=0.5)]).names == []


def test_an_unknown_card_waits_for_the_hand_and_is_not_reported_again_once_it_is_taught(film):
    talisman = card("talisman")
    (laid,) = film.lay(talisman, by_hand=True, held_s=2).laid
    assert laid.name is None
    assert laid.t > film.t - 0.8
    film.watcher.recogniser = Recogniser([*shared_lessons(), Recogniser().lesson_from(laid.view, "talisman")])
    assert film.handle(talisman, becomes=[moved := replace(talisman, x=1)]).names == [None]
    assert film.handle(moved).lay(card("talisman", yaw=2)).names == [None, "talisman"]


@pytest.mark.parametrize("lying", [card("dynamite"), card("church", style="area")], ids=["known", "area"])
def test_dice_thrown_onto_a_card_are_read_and_its_print_is_not(film, lying):
    throw_onto(film.lay(lying), lying)
    assert (film.values, film.throws[0].sure, len(film.laid)) == ([(5, 3)], True, 1)


@pytest.mark.parametrize("seed", [1, 2])
def test_a_tray_is_not_blurred_when_a_crisp_card_has_left_it(seed):
    advent, film = card("advent"), Film(seed, varied=True)
    film.wait(0.2).lay(advent).throw(3, 2).collect().handle(advent).wait(3)
    assert (film.scored, film.watcher.hindrance) == ([(3, 2)], None)


def test_a_secret_card_is_forgotten_when_it_is_taken_out(film):
    secret = card("aid", style="hermit")
    face = weakref.ref(film.lay(secret).laid.pop().view.face)
    film.handle(secret)
    gc.collect()
    assert face() is None


def test_a_still_tray_and_a_throw_are_not_searched_for_cards(film, monkeypatch):
    film.lay(card("advent", -2))
    looks = []
    monkeypatch.setattr(Recogniser, "look", lambda *_: looks.append(film.t))
    film.wait(1.5).roll({Kind.D6: tumble(film.rig.dice[Kind.D6].showing(2, 3, 1, 0).body, film.rng, 6)})
    assert (film.values, looks) == ([(2, None)], [])
