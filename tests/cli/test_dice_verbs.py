"""`read`, `watch` and `teach`, as a script would use them."""

import json
import re
import struct
import subprocess
import sys
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image

from companion.cli import main
from companion.storage.lessons import LessonFile
from companion.storage.names import LESSONS
from tests.vision.film import FPS, Film
from tests.vision.test_sources import write_video
from vision.scenes.simulated import still


@pytest.fixture(scope="module")
def picture():
    return still(5, 3)


@pytest.fixture
def run(tmp_path, capfd, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words):
        return main([*map(str, words), "--data-dir", "data"]), *capfd.readouterr()

    return run


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    path, film = tmp_path_factory.mktemp("clip") / "throws.mp4", Film()
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), FPS, film.rig.lens.size)
    film.on_frame = writer.write
    film.wait().throw(6, 2).throw(d4=4)
    writer.release()
    return path, [label["rest_s"] for label in film.labels]


def values(line):
    return {die["kind"]: die["value"] for die in json.loads(line)["dice"] if die["sure"]}


def test_read_prints_a_line_a_picture_and_goes_on_after_a_bad_one(run, picture):
    cv2.imwrite("a.jpg", picture)
    status, out, _ = run("read", "--json", "missing.jpg", "a.jpg")
    bad, good = map(json.loads, out.splitlines())
    assert (status, list(bad), list(good)) == (1, ["file", "error"], ["file", "dice", "card"])
    assert [list(die) for die in good["dice"]] == [["kind", "value", "sure", "confidence", "box"]] * 2
    assert all(type(edge) is int for die in good["dice"] for edge in die["box"])


def test_ordinary_pictures_all_read_alike(run, picture, tmp_path):
    cv2.imwrite("grey.png", cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))
    cv2.imwrite("alpha.png", cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA))
    cv2.imwrite("deep.png", picture.astype(np.uint16) * 257)
    cv2.imwrite("deep-grey.png", cv2.imread("grey.png", cv2.IMREAD_GRAYSCALE).astype(np.uint16) * 257)
    cv2.imwrite("48mp.jpg", cv2.resize(picture, (8000, 6000)))
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(picture[..., ::-1]).rotate(90, expand=True).save("turned.jpg", exif=exif, quality=92)
    (tmp_path / "骰子 1.webp").write_bytes(cv2.imencode(".webp", picture, [cv2.IMWRITE_WEBP_QUALITY, 90])[1])
    status, out, _ = run(
        "read",
        "--json",
        "grey.png",
        "alpha.png",
        "deep.png",
        "deep-grey.png",
        "48mp.jpg",
        "骰子 1.webp",
        "turned.jpg",
    )
    assert (status, list(map(values, out.splitlines()))) == (0, [{"d6": 5, "d4": 3}] * 7)
    upright, turned = (json.loads(line)["dice"][0]["box"] for line in out.splitlines()[-2:])
    assert turned == pytest.approx(upright, abs=6)


def test_annotating_never_overwrites_a_picture(run, picture, tmp_path):
    cv2.imwrite("a.png", picture)
    status, out, _ = run("read", "--annotate", ".", "a.png")
    assert (status, "d6 5" in out, "d4 3" in out) == (0, True, True)
    assert np.array_equal(cv2.imread("a.png"), picture)
    assert 0 < (cv2.imread("a-2.png") != picture).mean() < 0.05


def test_nor_any_other_file_in_the_folder(run, picture, tmp_path):
    cv2.imwrite("b.jpg", picture)
    (tmp_path / "b.png").write_text("mine")
    (tmp_path / "b-2.png").symlink_to("nowhere")
    assert run("read", "--annotate", ".", "b.jpg")[0] == 0
    assert ((tmp_path / "b.png").read_text(), cv2.imread("b-3.png").shape) == ("mine", picture.shape)


def test_a_picture_beyond_the_limit_is_refused_by_its_header(run, tmp_path):
    header = b"IHDR" + struct.pack(">IIBBBBB", 30_000, 30_000, 8, 2, 0, 0, 0)
    (tmp_path / "huge.png").write_bytes(
        b"\x89PNG\r\n\x1a\n\0\0\0\r" + header + struct.pack(">I", zlib.crc32(header)) + b"\0\0\0\0IDAT"
    )
    status, _, error = run("read", "huge.png")
    assert (status, "the limit is 200 megapixels" in error) == (1, True)


def test_watch_prints_a_line_a_throw(run, clip):
    path, rests = clip
    status, out, _ = run("watch", "--json", path)
    assert (status, [json.loads(line) for line in out.splitlines()]) == (
        0,
        [
            {"t": pytest.approx(rests[0] + 0.2, abs=0.15), "d6": 6, "d4": 2, "sure": True},
            {"t": pytest.approx(rests[1] + 0.2, abs=0.15), "d6": None, "d4": 4, "sure": True},
        ],
    )


def test_watch_ends_by_saying_how_much_of_a_cut_video_it_read(run, tmp_path):
    whole = write_video(tmp_path / "whole.avi", 121, fps=20).read_bytes()
    (tmp_path / "cut.avi").write_bytes(whole[: len(whole) // 2])
    assert run("watch", "whole.avi") == (0, "Read 6.0 seconds of video.\n", "")
    assert re.fullmatch(r"Read 2\.\d seconds of video.\n", run("watch", "cut.avi")[1])


def test_the_dice_verbs_speak_chinese(run, picture, clip, tmp_path):
    assert re.fullmatch(
        r" *[\d.]+秒  六面骰6点、四面骰2点\n *[\d.]+秒  四面骰4点\n共读取了\d+\.\d秒视频。\n",
        run("watch", clip[0], "--lang", "zh")[1],
    )
    cv2.imwrite("a.png", picture)
    (tmp_path / "labels.csv").write_text("file,d6,d4\na.png,5,3\n")
    assert run("teach", ".", "--lang", "zh") == (0, "标注了2个骰子，已录入其中2个。\n", "")


@pytest.mark.parametrize(
    ("labels", "encoding"),
    [
        ("file,d6,d4\n骰.png,5,3\n", "utf-8"),
        ("File;D6;D4\r\n骰.png; 5 ;3\r\n;;\r\n", "utf-8-sig"),
        ("file\td6\td4\n骰.png\t5.0\t3\n", "utf-8"),
        ('d4,note,file,d6\n3,"a, b",骰.png,5\n', "utf-8"),
    ],
)
def test_teach_takes_labels_as_spreadsheets_save_them(run, picture, tmp_path, labels, encoding):
    cv2.imwrite("骰.png", picture)
    (tmp_path / "labels.csv").write_bytes(labels.encode(encoding))
    assert run("teach", ".") == (0, "Learnt from 2 of 2 labelled dice.\n", "")
    assert [lesson[:2] for lesson in LessonFile(tmp_path / "data", print).read()] == [
        ("d6", 5),
        ("d4", 3),
    ]


def test_a_label_that_no_die_can_show_is_refused_with_its_line(run, tmp_path):
    (tmp_path / "labels.csv").write_text("file,d6,d4\na.png,5,3\nb.png,2,5\n")
    status, _, error = run("teach", ".")
    assert (status, "line 3: a d4 cannot show '5'" in error) == (1, True)
    assert not (tmp_path / "data" / LESSONS).exists()


@pytest.fixture(scope="module")
def bad_files(tmp_path_factory, picture, clip):
    folder, rng = tmp_path_factory.mktemp("bad"), np.random.default_rng(0)
    png = cv2.imencode(".png", picture[:200, :200])[1].tobytes()
    contents = {
        "empty": b"",
        "binary": rng.bytes(5000),
        "notes.txt": b"not a picture\n" * 500,
        "cut.jpg": cv2.imencode(".jpg", picture)[1].tobytes()[:30_000],
        "cut.png": png[:9000],
        "spoilt.png": png[:3000] + rng.bytes(500) + png[3500:],
        "cut.mp4": clip[0].read_bytes()[:50_000],
    }
    for name, data in contents.items():
        (folder / name).write_bytes(data)
    return folder, [*contents, "missing", "."]


def command(folder, *words):
    """A process of its own, so that whatever a C library prints is seen too."""
    line = [sys.executable, "-m", "companion", *words, "--data-dir", "data"]
    return subprocess.run(line, cwd=folder, capture_output=True, text=True, check=False)


def test_each_bad_picture_gets_one_line(bad_files):
    folder, names = bad_files
    done = command(folder, "read", *names)
    assert (done.returncode, done.stdout) == (1, "")
    assert [line.split()[1] for line in done.stderr.splitlines()] == names


@pytest.mark.parametrize("verb", ["watch", "teach"])
def test_each_bad_source_or_folder_gets_one_line(run, bad_files, verb):
    folder, names = bad_files
    for name in names if verb == "watch" else ["missing", "empty", "."]:
        status, out, error = run(verb, folder / name)  # it captures what C libraries print too
        assert (status, out, error.count("\n")) == (1, "", 1), error
        assert error.startswith("shadow-companion: ")


def test_a_phones_heic_picture_is_named_as_such(run, tmp_path):
    (tmp_path / "IMG_1.jpg").write_bytes(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(500))
    status, _, error = run("read", "IMG_1.jpg")
    assert (status, "HEIC" in error, "export it as a JPEG" in error) == (1, True, True)


def test_damaged_lessons_cost_one_line_once(run, picture, tmp_path):
    cv2.imwrite("a.jpg", picture)
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / LESSONS).write_bytes(b"PK, and then rubbish")
    status, out, error = run("read", "a.jpg")
    assert (status, "d6 5" in out, error.count("\n"), "set aside" in error) == (0, True, 1, True)
    assert run("read", "a.jpg") == (0, out, "")
