import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw
from refstudy.briefs.compare.changes import changes_of
from refstudy.briefs.compare.likeness import by_color, by_palette, by_ratio
from refstudy.briefs.compare.profile import profile_of
from refstudy.briefs.compare.scoring import judge, overall
from refstudy.briefs.models.color import Swatch
from refstudy.pipeline import InputError, compare_reference, study_reference
from refstudy.pipeline.cli import main

from fixtures.findings import findings_of, video_of
from fixtures.media import write_video

DEMO = Path(__file__).parents[3] / "fixtures" / "demo_site"
COLORS = st.binary(min_size=3, max_size=3).map(lambda channels: f"#{channels.hex()}")


def restyled(folder, changes):
    shutil.copytree(DEMO, folder)
    style = (folder / "style.css").read_text(encoding="utf-8")
    for old, new in changes.items():
        style = style.replace(old, new)
    (folder / "style.css").write_text(style, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    return study_reference(DEMO, pages=1, out=tmp_path_factory.mktemp("reference") / "job").folder


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    changes = {"Georgia, serif": "'Courier New', monospace", "#c2410c": "#1e1b8b", "--unit: 8px": "--unit: 4px"}
    site = restyled(tmp_path_factory.mktemp("changed") / "site", changes)
    return study_reference(site, pages=1, out=site.with_name("job")).folder


@pytest.mark.parametrize("closeness", ["inspired", "close", "faithful"])
def test_the_font_the_primary_colour_and_the_spacing_are_named_first(reference, changed, closeness):
    compared = compare_reference(reference, changed, closeness=closeness)
    assert {change.aspect for change in compared.changes[:3]} == {"type", "color", "spacing"}
    assert "your section padding is 48 px, theirs 96 px" in compared.text()
    assert ("#c2410c" in compared.text()) == (closeness == "faithful")
    assert not re.search(r"\bL\d\d", compared.text())
    assert all((compared.folder / change.picture).is_file() for change in compared.changes[:3])
    assert "sentences" in [reuse.what for reuse in compared.too_close]


def test_a_job_is_wholly_like_itself_and_the_page_has_its_pictures(reference, tmp_path, capsys):
    assert main(["compare", str(reference), str(reference / "brief.json"), "--out", str(tmp_path / "c"), "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["score"], result["changes"]) == (1, [])
    page = (tmp_path / "c" / "comparison.html").read_text(encoding="utf-8")
    for picture in result["reference"]["pictures"] + result["mine"]["pictures"]:
        assert picture["path"] in page
        assert (tmp_path / "c" / picture["path"]).is_file()


def test_a_ruined_page_is_far_off_and_what_it_added_is_named(reference, tmp_path):
    site = restyled(tmp_path / "site", {})
    with (site / "style.css").open("a") as style:
        style.write("h1, h2, h3 { rotate: -4deg; color: #39ff14; text-shadow: 0 0 14px #f0f }")
    compared = compare_reference(reference, site)
    assert compared.score < 0.65
    assert "Remove a tilt on headlines" in compared.changes[0].text
    assert "a glow on headlines" in compared.changes[0].text
    assert compare_reference(site, reference).score == pytest.approx(compared.score, abs=0.01)


def test_the_projects_own_tokens_are_no_fault(reference, changed, tmp_path):
    (tmp_path / "theme.css").write_text(":root { --primary: #1e1b8b; --font-heading: 'Courier New', monospace }")
    compared = compare_reference(reference, changed, project=tmp_path)
    assert compared.changes[0].aspect == "spacing"
    assert not re.search("primary colour|heading font", compared.text())
    assert compared.score > compare_reference(reference, changed).score + 0.2


def cards(ground, words, seconds=2):
    for word in words:
        for at in range(12 * seconds):
            card = Image.new("RGB", (320, 180), ground if len(word) % 2 else "#101010")
            ImageDraw.Draw(card).text((40, 65 + max(0, 20 - 5 * at)), word, "white", font_size=40)
            yield np.asarray(card)


def test_a_clip_is_like_itself_with_a_black_tail_or_in_part_and_unlike_other_pictures_cut_at_its_times(tmp_path):
    words = ["Tides", "Wind", "Boats", "Crew", "Catch"]
    frames = list(cards("#c03020", words))
    noise = [np.random.default_rng(at // 24).integers(0, 200, (9, 16, 3), np.uint8) for at in range(len(frames))]
    clips = {
        "whole": frames,
        "tail": frames + [np.zeros_like(frames[0])] * 4,
        "part": frames[:72],
        "junk": [each.repeat(20, 0).repeat(20, 1) for each in noise],
    }
    paths = {name: write_video(tmp_path / f"{name}.mp4", each, 12) for name, each in clips.items()}
    tail, part, junk = (compare_reference(paths["whole"], paths[name]) for name in ("tail", "part", "junk"))
    assert (tail.score > 0.96, tail.changes) == (True, [])
    assert part.score > 0.8
    assert junk.score < 0.5
    assert "look" in [change.aspect for change in junk.changes]


def test_focus_keeps_to_its_aspects(reference, changed):
    compared = compare_reference(reference, changed, focus="sections")
    assert [aspect.aspect for aspect in compared.aspects] == ["structure"]
    assert compared.score > 0.85


def test_different_kinds_are_compared_on_what_they_share(reference, tmp_path):
    compared = compare_reference(reference, reference / "pictures" / "page1-desktop.jpg")
    assert {"color", "type"} <= {aspect.aspect for aspect in compared.aspects}
    assert compared.score > 0.9
    assert "motion" not in {aspect.aspect for aspect in compared.aspects}
    (tmp_path / "code").mkdir()
    (tmp_path / "code" / "main.py").write_text("print(1)\n")
    with pytest.raises(InputError, match="share nothing"):
        compare_reference(reference, tmp_path / "code")


def test_a_comparison_never_replaces_a_study(reference, changed):
    with pytest.raises(InputError, match="another sort of job"):
        compare_reference(reference, changed, out=changed)


def test_a_job_cannot_name_a_picture_outside_itself(reference, tmp_path):
    job = shutil.copytree(reference, tmp_path / "job")
    Image.new("RGB", (8, 8)).save(tmp_path / "private.png")
    brief = json.loads((job / "brief.json").read_bytes())
    brief["pictures"][0]["path"] = "../private.png"
    (job / "brief.json").write_text(json.dumps(brief))
    with pytest.raises(InputError, match="pictures"):
        compare_reference(job, reference)


def test_slower_cutting_is_named_with_both_numbers():
    theirs, mine = (profile_of(findings_of(video_of([length_s] * 12), "clip")) for length_s in (1.2, 3.4))
    judged = judge(theirs, mine, "close")
    assert changes_of(judged)[0].text.startswith("Cut faster: your typical shot is 3.4 s, theirs 1.2 s.")
    assert overall(judged) < 0.8


@given(COLORS, COLORS, st.booleans(), st.floats(0, 1e4), st.floats(0, 1e4))
def test_likeness_is_symmetric_and_at_most_one(one, other, with_hue, small, large):
    palettes = [Swatch(hex=one, share=0.7), Swatch(hex=other, share=0.3)], [Swatch(hex=other, share=1)]
    cases = (
        (by_color(with_hue=with_hue), one, other),
        (by_palette(with_hue=with_hue), *palettes),
        (by_ratio(2), small, large),
    )
    for likeness, first, second in cases:
        assert 0 <= likeness(first, second) == pytest.approx(likeness(second, first), abs=1e-9)
        assert likeness(first, first) == pytest.approx(1)
