"""Lessons between the table, the disk and the reader. The tests step the tutor by hand."""

from dataclasses import replace

import numpy as np
import pytest

from companion.devices.tutor import Saving, Tutor
from companion.storage.lessons import LessonFile
from vision.dice import Box, Die, Kind
from vision.lessons import MOST_A_VALUE, MOST_ACCEPTED_A_VALUE, Lesson
from vision.reading.adaptation import Student


def die(number):
    crop = np.random.default_rng(number).integers(0, 255, (16, 16, 3), np.uint8)
    return Die(Kind.D6, 1, False, 0.5, Box(0, 0, 16, 16), crop=crop)


@pytest.fixture
def file(tmp_path):
    return LessonFile(tmp_path / "data", print)


@pytest.fixture
def tutor(file, monkeypatch):
    """Its adaptations are just the lessons that it studied."""
    monkeypatch.setattr(Student, "adaptations", lambda _, lessons, accepted: lessons + accepted)
    return Tutor(file)


def values(lessons):
    return [lesson.value for lesson in lessons]


def test_a_lesson_is_saved_and_studied_by_the_tutors_step_alone(tutor, file):
    tutor.learn(die(0), 5)
    assert (tutor.saving, file.read(), tutor.adaptations) == (Saving.UNDER_WAY, (), {})
    tutor.step()
    assert (tutor.saving, values(file.read()), values(tutor.adaptations)) == (Saving.DONE, [5], [5])


def test_unlearning_gives_back_the_lesson_that_was_pushed_out(tutor, file):
    for number in range(MOST_A_VALUE):
        tutor.learn(die(number), 2)
    tutor.step()
    before = file.read()
    for value in (3, 2):
        tutor.learn(die(99), value)
        tutor.step()
    assert file.read()[:-1] == before[1:]
    tutor.unlearn(die(99))
    tutor.step()
    assert file.read() == tutor.adaptations == before


def test_what_another_process_teaches_is_picked_up_and_never_overwritten(tutor, file, monkeypatch):
    def teach(value):
        file.change(lambda stored: (*stored, Lesson(Kind.D4, value, b"%d" % value)))

    teach(1)
    tutor.step()
    assert values(tutor.adaptations) == [1]
    stamp = file.stamp()
    monkeypatch.setattr(file, "stamp", lambda: stamp)  # it writes just after the tutor has looked
    teach(2)
    tutor.learn(die(0), 6)
    tutor.step()
    assert sorted(values(file.read())) == sorted(values(tutor.adaptations)) == [1, 2, 6]


def test_forgotten_lessons_stay_forgotten(tutor, file):
    file.change(lambda _: (Lesson(Kind.D4, 1, b"old"),))
    tutor.accept(die(1))
    tutor.forget()
    tutor.learn(die(0), 4)
    tutor.step()
    tutor.step()
    assert values(file.read()) == values(tutor.adaptations) == [4]


def test_a_lesson_that_cannot_be_saved_is_used_and_saved_later(tutor, file):
    file.path.parent.write_text("a file is in the folder's way")
    tutor.learn(die(0), 4)
    with pytest.raises(FileExistsError):
        tutor.step()
    assert (tutor.saving, values(tutor.adaptations)) == (Saving.FAILED, [4])
    file.path.parent.unlink()
    tutor.step()
    assert (tutor.saving, values(file.read())) == (Saving.DONE, [4])


def test_closing_saves_the_last_lesson(tutor, file):
    with tutor:
        tutor.learn(die(0), 3)
    assert values(file.read()) == [3]


def test_accepted_dice_are_studied_but_push_out_no_lesson_and_write_nothing(tutor, file):
    for number in range(MOST_A_VALUE):
        tutor.learn(die(number), 1)
    tutor.step()
    taught, stamp = file.read(), file.stamp()
    for number in range(100, 140):
        tutor.accept(die(number))
    tutor.unlearn(die(139))
    tutor.step()
    assert (tutor.saving, file.stamp(), tutor.adaptations[:MOST_A_VALUE]) == (Saving.DONE, stamp, taught)
    assert len(tutor.adaptations) == MOST_A_VALUE + MOST_ACCEPTED_A_VALUE - 1


def test_a_correction_drops_the_accepted_dice_that_were_read_as_it_was(tutor):
    tutor.accept(die(0))
    tutor.accept(replace(die(1), value=2))
    tutor.learn(die(2), 4)
    tutor.step()
    assert values(tutor.adaptations) == [4, 2]
