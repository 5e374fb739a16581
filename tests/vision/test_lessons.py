"""Teaching: which lessons count, what they mend, and what they cannot break."""

import numpy as np
import pytest

from tests.vision.film import shared_reader
from vision.dice import Kind
from vision.imaging.arrays import softmax
from vision.lessons import MOST_A_VALUE, MOST_ACCEPTED_A_VALUE, Lesson, latest
from vision.reading import channels
from vision.reading.adaptation import ACCEPTED_PULL, Adaptation, Studied
from vision.reading.evidence import SURE
from vision.reading.reader import Reader
from vision.scenes.rig import Rig
from vision.teaching.label_matching import lessons_in

LESSON = Lesson(Kind.D4, 3, b"a crop")


def test_a_crop_taught_again_keeps_its_later_value():
    assert latest([LESSON, LESSON._replace(value=1)]) == (LESSON._replace(value=1),)


def test_old_lessons_of_a_value_give_way_to_new_ones():
    many = [Lesson(Kind.D6, 1, b"%d" % number) for number in range(40)]
    assert latest([LESSON, *many]) == (LESSON, *many[-MOST_A_VALUE:])


def face(chance_of_one, look):
    """A d6's face that is a 1 or a 2, with features that depend on `look`."""
    score = np.zeros(channels.FACE_SCORES + channels.FACE_FEATURES, np.float32)
    score[channels.FACE_D6] = np.log([chance_of_one, 1 - chance_of_one, *[1e-9] * 5])
    score[channels.FACE_SCORES + look] = 1
    return score


def chance_of(value, taught, score):
    return softmax(taught.revised(score)[channels.FACE_D6])[value - 1]


def test_lessons_settle_a_doubtful_face_and_leave_unlike_ones_alone():
    taught = Adaptation(Kind.D6, [Studied(face(0.3, look=0)[None], np.array([[0]]))] * 3)
    assert chance_of(1, taught, face(0.3, look=0)) > SURE
    assert chance_of(1, taught, face(0.3, look=1)) == pytest.approx(0.3, abs=0.06)


@pytest.mark.parametrize("guess", [0.51, 0.7, 0.9, 0.999])
def test_one_wrong_label_cannot_make_a_right_guess_a_sure_wrong_one(guess):
    taught = Adaptation(Kind.D6, [Studied(face(guess, look=0)[None], np.array([[1]]))])
    assert chance_of(2, taught, face(guess, look=0)) < SURE


def accepted(chance_of_one):
    return Studied(face(chance_of_one, look=0)[None], np.array([[0]]), ACCEPTED_PULL)


def test_accepted_readings_settle_a_face_that_was_nearly_sure():
    taught = Adaptation(Kind.D6, [accepted(0.8)] * MOST_ACCEPTED_A_VALUE)
    assert chance_of(1, taught, face(0.8, look=0)) > SURE


@pytest.mark.parametrize("guess", [0.55, 0.7])
def test_a_bad_guess_that_is_let_stand_once_is_still_asked_about(guess):
    assert chance_of(1, Adaptation(Kind.D6, [accepted(guess)]), face(guess, look=0)) < SURE


def test_a_wrong_label_among_right_ones_changes_no_reading():
    rig, lessons = Rig(size=(640, 480)), []

    def thrown(kind, value):
        return rig.picture([rig.landed(kind, value).body])

    for kind, value, label in [(Kind.D6, 2, 2), (Kind.D6, 2, 5), (Kind.D4, 1, 1), (Kind.D4, 1, 4)]:
        lessons.extend(
            lessons_in(shared_reader(), thrown(kind, value), {Kind.D6: [], Kind.D4: [], kind: [label]})
        )
    lessons.append(LESSON)  # and a crop that is no picture
    assert len(lessons) == 5
    reader = Reader(lessons)
    for kind, value in [(Kind.D6, 2), (Kind.D6, 5), (Kind.D4, 1), (Kind.D4, 4)]:
        assert [(die.value, die.sure) for die in reader.read(thrown(kind, value))] == [(value, True)]
