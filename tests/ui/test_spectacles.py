"""Spectacles and motion: they are seen, and they never get in the way."""

import numpy as np
import pytest

from companion.rules import Area, Card, Character, Deck, EndTurn, Roll, UseCompass, Who
from companion.table.present.spectacles import LENGTH_S, Occasion
from companion.table.taps import TurnCard, Verb
from tests.gallery import spectacles as moments
from tests.gallery.staging import resume, stage, throw
from tests.rules.simulation import random_game
from tests.ui.harness import Touch
from tests.ui.player import follow_record, with_fake_camera

ANN, BO, CY, DI = range(4)
BESIDE_BO = "set Bo area woods; go church"
STAGED = {
    moments.moment_reveal: (Occasion.REVEAL, "Mei reveals", "Vampire"),
    moments.moment_reveal_before_the_move: (Occasion.REVEAL, "Mei reveals", "George"),
    moments.moment_kill: (Occasion.KILL, "Mei kills 欧阳慕容雪", "Valkyrie"),
    moments.moment_card: (Occasion.CARD, "Mei draws", "Flare of Judgment"),
    moments.moment_hermit: (Occasion.CARD, "Hermit card for Maximilienne", "Nothing happens"),
    moments.moment_miss: (Occasion.MISS, "Mei attacks Zoë", "Miss"),
    moments.moment_block: (Occasion.BLOCK, "Ann attacks Bo", "Blocked"),
    moments.moment_win: (Occasion.WIN, "Game over", "Hunters win"),
}


def showing(app):
    spectacle = app.screen.spectacles.showing
    assert app.offers("dismiss") == bool(spectacle)
    return spectacle and spectacle.occasion


def pixels(app, rect):
    picture = np.asarray(app.picture())[::-1]
    return picture[round(rect.y) : round(rect.top), round(rect.x) : round(rect.right)]


def stage_of(app):
    return next(target.rect for target in app.targets() if target.key == "dismiss")


@pytest.mark.parametrize("staging", STAGED)
def test_a_great_moment_has_a_spectacle_that_moves_and_ends_by_itself(app, staging):
    occasion, *words = STAGED[staging]
    staging(app)
    assert (showing(app), set(words) <= set(app.texts())) == (occasion, True)
    first = pixels(app, stage_of(app))
    app.wait(0.5)
    assert np.mean(first != pixels(app, stage_of(app))) > 0.1
    app.wait(LENGTH_S[occasion])
    assert showing(app) is None


def test_a_spectacle_is_opaque_from_its_first_frame(app):
    moments.moment_reveal(app)
    inside = stage_of(app).inset(4)
    over_the_night = pixels(app, inside)
    app.shell._backdrop.texture = None  # plain white
    assert np.array_equal(pixels(app, inside), over_the_night)


def test_a_spectacle_hides_nothing_that_can_be_tapped_but_the_areas_help(app):
    def controls():
        return {(target.key, target.rect) for target in app.targets() if target.key != "dismiss"}

    game, seen = random_game(3, unasked=True), set()
    resume(app, game.setup)
    for _ in follow_record(app, game.acts, with_fake_camera(app)):
        if app.offers("dismiss") and (occasion := showing(app)):
            seen.add(occasion)
            during, lines = controls(), app.lines
            app.tap("dismiss")
            assert (showing(app), app.lines) == (None, lines)
            assert during <= controls()
            assert {key for key, _ in controls() - during} <= {("about", area) for area in Area}
    assert seen >= {Occasion.REVEAL, Occasion.KILL, Occasion.CARD}


def test_any_tap_does_its_own_job_and_ends_the_spectacle(app):
    stage(app, "go church")
    app.tap(Deck.WHITE, Card.TALISMAN, EndTurn())
    assert (showing(app), app.lines[-1]) == (None, "end")
    app.tap(TurnCard(BO), Character.EMI, Verb.ENTER_DICE)
    assert (showing(app), app.offers(Roll(1, 1))) == (None, True)


def test_the_second_half_of_a_double_tap_does_not_end_the_spectacle(app):
    stage(app, f"{BESIDE_BO}; attack Bo")
    app.tap(Verb.ENTER_DICE)
    place = app.where(Roll(3, 3))
    app.tap_at(*place)
    app.now += 0.2
    Touch(*place).down().up()
    assert showing(app) is Occasion.MISS


def test_a_throw_does_not_wait_for_a_spectacle(app):
    stage(app, "go cemetery")
    app.tap(Deck.BLACK, Card.DYNAMITE)
    assert showing(app) is Occasion.CARD
    throw(app, 4, 4)
    assert (showing(app), app.tile(ANN)[1]) == (None, "3")


def test_a_question_is_not_covered_by_a_spectacle(app):
    stage(app, "go cemetery")
    app.tap(Deck.BLACK, Card.DYNAMITE)
    throw(app, 4, 4, sure=False)
    assert (app.offers("dismiss"), app.shows("is that right?")) == (False, True)
    app.tap(Verb.YES)
    assert app.lines[-1] == "roll 4 4"


def test_the_last_kill_is_shown_and_then_the_win(app):
    stage(app, f"reveal Bo vampire; reveal Cy werewolf; set Cy damage 14; set Bo damage 12; {BESIDE_BO}")
    app.tap(Who(BO), Roll(6, 1), Verb.YES)
    assert showing(app) is Occasion.KILL
    app.wait(LENGTH_S[Occasion.KILL] + 0.1)
    assert (showing(app), stage_of(app)) == (Occasion.WIN, app.shell.area)


def test_only_play_has_spectacles(app):
    stage(app, f"{BESIDE_BO}; attack Bo; roll 3 3")
    assert showing(app) is None
    app.tap("undo")
    app.key(ord("y"), "ctrl")
    assert (showing(app), app.lines[-1]) == (None, "roll 3 3")


def test_taking_up_the_compass_is_no_drawn_card(app):
    stage(app, "set Ann equipment mystic-compass")
    app.tap(UseCompass())
    assert showing(app) is None


def frames(app, rect):
    """How many different pictures the next second shows there."""
    seen = set()
    for _ in range(6):
        seen.add(pixels(app, rect).tobytes())
        app.wait(0.2)
    return len(seen)


@pytest.mark.parametrize("less_motion", [False, True])
def test_pawns_travel_damage_counts_and_spectacles_move_unless_the_table_wants_less_motion(app, less_motion):
    stage(app, "set Bo area woods; set Ann area cabin")
    app.tap(*["menu", "gear", "spark", "back", "back"] * less_motion, Area.CHURCH)
    counts = [frames(app, app.screen.layout.board)]
    app.tap(Who(BO), Roll(6, 1))
    counts.append(frames(app, app.tile_pane(BO).words[1].ink))
    app.tap(TurnCard(BO), Character.EMI)
    counts.append(frames(app, stage_of(app)))
    assert max(counts) == 1 if less_motion else min(counts) >= 4


def test_motion_ends_at_the_picture_that_a_restart_draws(app):
    stage(app, "set Bo area woods")
    app.tap(Area.CHURCH, Who(BO), Roll(6, 1))
    app.wait(1)
    after_motion = np.asarray(app.picture())
    app.shell.go_home()
    assert np.array_equal(np.asarray(app.picture()), after_motion)
