"""template.otio and styles.ass, read by the programs that they are for."""

import shutil
import subprocess

import numpy as np
import pytest
from refstudy.briefs.advise import advise
from refstudy.briefs.models.brief import Wish
from refstudy.briefs.models.editing import Transition
from refstudy.briefs.models.sound import MusicEvent
from refstudy.briefs.write import write_brief

from fixtures.findings import findings_of, video_of

needs_libass = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="libass comes with the ffmpeg program")


def exports_of(video, folder):
    write_brief(advise(findings_of(video), Wish()), folder)
    return folder / "exports"


def test_the_template_is_the_edit_as_empty_slots(tmp_path):
    otio = pytest.importorskip("opentimelineio")
    video = video_of([1.2, 2, 0.4, 3], bpm=120, wording="Their secret slogan")
    video.shots[0].subject, video.shots[0].size, video.shots[0].people = "person", "close", 1
    video.transitions[1] = Transition(type="dissolve", start_s=2.8, end_s=3.6, first_frame=70, last_frame=89)
    video.music_events = [MusicEvent(type="drop", time_s=3.6, strength_db=9, confidence=1)]
    file = exports_of(video, tmp_path) / "template.otio"
    timeline = otio.adapters.read_from_file(str(file))
    footage, titles = timeline.tracks
    assert "secret" not in file.read_text(encoding="utf-8")
    assert timeline.duration().to_seconds() == pytest.approx(6.6)
    assert all(clip.media_reference.is_missing_reference for clip in timeline.find_clips())
    assert footage[0].name == "close-up of one person, push in, 1.2 s"
    assert (footage[2].transition_type, footage[2].in_offset.value, footage[2].out_offset.value) == (
        "SMPTE_Dissolve",
        10,
        5,
    )
    assert [clip.range_in_parent().start_time.to_seconds() for clip in titles.find_clips()] == [0, 3.2]
    marks = {mark.name: mark.marked_range.start_time.to_seconds() for mark in timeline.tracks.markers}
    assert (marks["Drop"], marks["Beat 5"]) == (3.6, 2)


def rendered(video, folder, time_s):
    source = ["-f", "lavfi", "-i", "color=black:s=1920x1080:r=10,format=rgb24", "-vf", "ass=styles.ass"]
    command = ["ffmpeg", "-v", "error", *source, "-ss", str(time_s), "-frames:v", "1", "-f", "rawvideo", "-"]
    raw = subprocess.run(command, cwd=exports_of(video, folder), capture_output=True, check=True).stdout
    rgb = np.frombuffer(raw, np.uint8).reshape(1080, 1920, 3).astype(int)
    return np.argwhere(np.abs(rgb - (0xFF, 0x5A, 0x1F)).max(axis=2) < 20)


@needs_libass
@pytest.mark.parametrize(("align", "across", "down"), [("centre", 0.5, 0.5), ("left", 0.1, 0.8), ("right", 0.9, 0.2)])
def test_libass_sets_a_style_in_its_colour_size_and_place(tmp_path, align, across, down):
    video = video_of([2, 2, 2], wording="SLOGAN")
    video.type_styles[0] = video.type_styles[0].model_copy(update={"align": align, "across": across, "down": down})
    (top, left), (bottom, right) = (end(rendered(video, tmp_path, 2), axis=0) for end in (np.min, np.max))
    assert {"left": left, "centre": (left + right) / 2, "right": right}[align] / 1920 == pytest.approx(across, abs=0.02)
    assert (top + bottom) / 2 / 1080 == pytest.approx(down, abs=0.03)
    assert (bottom - top) / 1080 == pytest.approx(video.type_styles[0].height_share, rel=0.15)


@needs_libass
@pytest.mark.parametrize("unit", ["word", "letter"])
def test_the_sample_comes_on_as_theirs_do(tmp_path, unit):
    video = video_of([2, 2, 2], wording="Three short words")
    for line in video.words:
        line.entrance, line.unit, line.entrance_s = "cut", unit, 1.5
    assert 0 < len(rendered(video, tmp_path, 0.3)) < 0.6 * len(rendered(video, tmp_path, 2.5))
