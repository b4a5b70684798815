import re

import pytest
from refstudy.analyzers.video.pacing import measure_pacing
from refstudy.briefs.advise import advise
from refstudy.briefs.models.brief import Gap, Wish
from refstudy.briefs.models.editing import Effect
from refstudy.briefs.models.element_motion import ElementMotion
from refstudy.briefs.models.sound import Loudness

from fixtures.findings import findings_of, video_of

LENGTHS_S = [2] * 6 + [0.48, 0.52] * 6 + [4]


def brief_of(video, **wish):
    return advise(findings_of(video), Wish(**wish))


def said(brief, aspect=None):
    return " ".join(take.text for take in brief.take if aspect in (None, take.aspect))


@pytest.mark.parametrize("closeness", ["inspired", "close", "faithful"])
def test_every_take_has_numbers_and_evidence_and_none_of_their_words(closeness):
    brief = brief_of(video_of(LENGTHS_S, bpm=120, wording="Zyzzyva forever"), closeness=closeness)
    assert 3 <= len(brief.traits) <= 5
    assert all(re.search(r"\d", take.text) and take.evidence for take in brief.take)
    assert "Zyzzyva" not in " ".join([said(brief), brief.summary, *brief.traits])
    assert ["Zyzzyva forever"] in [item.quotes for item in brief.stays_theirs]
    orders = re.sub(r"Their .*?\.(?= |$)", "", said(brief))
    assert ("#ff5a1f" in orders) == (closeness == "faithful")
    assert ("#ff5a1f" in said(brief)) == (closeness != "inspired")
    assert bool(re.search(r"\d:\d\d\b", said(brief, "pacing"))) == (closeness != "inspired")


def test_pacing_is_a_schedule():
    expected = (
        "Cut every 2 s until 0:12 (6 shots), then cut every 0.5 s until 0:18 (12 shots), "
        "then hold the last shot for 4 s."
    )
    assert expected in said(brief_of(video_of(LENGTHS_S)), "pacing")


def test_cutting_to_the_beat_is_advised_only_where_it_beats_chance():
    assert "Land 100% of the cuts on the beat" in said(brief_of(video_of(LENGTHS_S, bpm=120)))
    assert "Do not snap" in said(brief_of(video_of(LENGTHS_S, bpm=97)))


def test_focus_keeps_its_aspects_and_says_when_one_has_nothing():
    brief = brief_of(video_of(LENGTHS_S), focus=["camera", "effects"])
    assert {take.aspect for take in brief.take} == {"camera"}
    assert "5% in scale a second" in said(brief)
    assert "effects" in brief.reading[-1]


def test_what_was_not_measured_is_not_claimed():
    findings = findings_of(video_of(LENGTHS_S))
    assert "no spoken voice" in said(advise(findings, Wish()))
    findings.stages.remove("words")
    findings.gaps = [Gap(stage="speech", reason="No model.")]
    assert {"speech", "words"}.isdisjoint(take.aspect for take in advise(findings, Wish()).take)


def test_a_strobe_is_warned_of_whatever_the_focus():
    video = video_of(LENGTHS_S)
    video.effects = [Effect(type="strobe", amount=8, first_frame=25, last_frame=49, start_s=1, end_s=2)]
    (warning,) = brief_of(video, focus=["color"]).warnings
    assert "8 times a second (0:01.0–0:02.0)" in warning


def test_the_stub_of_a_shot_at_a_parts_end_is_not_advised():
    video = video_of([2, 1, 3, 2, 1.5, 2.5, 0.2])
    video.ends_inside = True
    video.pacing = measure_pacing(video)
    assert "go as short as 1 s" in said(brief_of(video))
    assert "0.2 s" not in said(brief_of(video))


def test_shots_of_one_or_four_beats_are_not_averaged():
    assert "mostly 1 or 4 beats apart" in said(brief_of(video_of([0.5, 0.5, 2, 2] * 6, fps=50, bpm=120)))


def test_stages_that_were_not_asked_for_are_named():
    findings = findings_of(video_of(LENGTHS_S))
    findings.skipped_stages = ["words", "speech"]
    assert advise(findings, Wish()).summary.endswith("not measured: words, speech.")


@pytest.mark.parametrize(
    ("length_s", "lufs", "expected"),
    [
        (20, -14, "Mix to -14 LUFS at an even level: 0 dB"),
        (2, -14, "Mix to -14 LUFS at one level."),
        (20, -40, "faint"),
    ],
)
def test_a_level_or_range_that_nobody_mixed_is_not_advised(length_s, lufs, expected):
    video, curve = video_of([length_s]), {"start_s": 0, "step_s": 1, "curve_lufs": [lufs] * length_s}
    video.loudness = Loudness(integrated_lufs=lufs, range_lu=0, peak_dbfs=lufs + 10, **curve)
    assert expected in said(brief_of(video), "music")


def test_one_shot_whose_picture_swaps_is_not_called_uncut():
    video = video_of([12])
    assert "Do not cut" in said(brief_of(video))
    still = {"rest_share": 1, "longest_rest_s": 3, "whole_frame_share": 0, "locked_share": 1}
    video.element_motion = ElementMotion(duration_s=12, swaps_s=[3, 6, 9], **still)
    brief = brief_of(video)
    assert "hard cut" not in " ".join(brief.traits)
    assert "Do not cut" not in said(brief) and "swap it in one frame" in said(brief)
