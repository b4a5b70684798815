"""With the real picture model, on frames drawn here and not by the code that drew the training frames."""

from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps
from refstudy.analyzers.video.content.media import settled_media
from refstudy.analyzers.video.content.seen import Seen
from refstudy.analyzers.video.content.shots import read_content
from refstudy.analyzers.video.frame import ArrayFrame, Timeline
from refstudy.analyzers.video.stills import StillKeeper
from refstudy.analyzers.vision.scene import read_scene
from refstudy.analyzers.vision.verdicts import Verdict
from refstudy.briefs.color_words import Tint
from refstudy.briefs.models.video import Shot
from refstudy.pipeline import study_reference

from fixtures.media import write_video
from fixtures.scenes import scene

SIZE, SHOT_FRAMES = (640, 360), 12


def slide(text="", at=(320, 180), size_px=44, panels=(), ground="#101422", ink="white"):
    picture = Image.new("RGB", SIZE, ground)
    draw = ImageDraw.Draw(picture)
    draw.text(at, text, ink, ImageFont.load_default(size_px), "mm", align="center")
    for left, top, right, bottom in panels:
        draw.rounded_rectangle((left, top, right, bottom), 8, "#f4f4f8")
        for y in range(top + 14, bottom - 18, 24):
            draw.ellipse((left + 10, y, left + 22, y + 12), "#5b5bf0")
            row = "Invoice sent to the customer today"[: (right - left - 40) // 6]
            draw.text((left + 30, y), row, "#333333", ImageFont.load_default(11))
    return picture


def view(seed, size=SIZE):
    return Image.fromarray(scene(seed, *size))


def over(picture, part, at):
    picture.paste(part, at)
    return picture


def blurred_fill():
    part = view(1, (200, 360))
    return over(ImageOps.fit(part, SIZE).filter(ImageFilter.GaussianBlur(14)), part, (220, 0))


def content(encoder, *pictures, embedder=None):
    """Each is held for a shot."""
    timeline = Timeline.steady(SHOT_FRAMES * len(pictures), SHOT_FRAMES)
    shots = [Shot(**timeline.span(first, first + SHOT_FRAMES - 1)) for first in range(0, len(timeline), SHOT_FRAMES)]
    with closing(StillKeeper()) as keeper:
        for index in range(len(timeline)):
            keeper.feed(ArrayFrame(index, index / SHOT_FRAMES, np.asarray(pictures[index // SHOT_FRAMES])))
        seen = Seen(encoder, keeper.finish(timeline))
        return read_content(seen, embedder, None, timeline, np.ones(len(timeline), bool), shots, lambda *_: None)


CARDS = [
    (60 + 180 * column, 50 + 135 * row, 220 + 180 * column, 170 + 135 * row) for column in range(3) for row in (0, 1)
]


@pytest.mark.parametrize(
    ("draw", "kind", "side", "share"),
    [
        (lambda: slide("Meet the new\nway to invoice"), "centred", None, 0.12),
        (lambda: slide("Paid on\ntime", (140, 180)), "off_centre", "left", 0.07),
        (lambda: slide("Paid on\ntime", (150, 180), panels=[(330, 60, 590, 300)]), "side_by_side", "right", 0.27),
        (lambda: slide("Paid on\ntime", (490, 180), panels=[(50, 60, 310, 300)]), "side_by_side", "left", 0.27),
        (lambda: slide("All in one place", (320, 55), 32, [(140, 120, 500, 320)]), "stacked", "bottom", 0.31),
        (lambda: slide(panels=CARDS), "grid", None, 0.58),
        (lambda: over(view(0), view(3, (320, 360)), (320, 0)), "split", "left", 0.5),
        (lambda: over(view(0), ImageOps.invert(view(3, (180, 120))), (440, 20)), "inset", "top_right", 0.09),
        (blurred_fill, "blurred_fill", None, 0.31),
    ],
)
@pytest.mark.parametrize("width_px", [640, 426])
def test_layouts(encoder, draw, kind, side, share, width_px):
    (layout,) = content(encoder, draw().resize((width_px, width_px * 9 // 16))).layouts
    assert (layout.kind, layout.side, layout.share) == (kind, side, pytest.approx(share, abs=0.08))


def test_subjects_and_a_blank_shot(encoder):
    found = content(encoder, slide("Hello there"), slide(ground="black"), slide(panels=[(120, 50, 520, 310)]), view(0))
    assert found.subjects == ["type", None, "interface", "place"]
    assert (found.medium, found.media[:2]) == ("graphics", ["graphics", "graphics"])
    assert found.sizes == found.people == [None] * 4
    assert found.layouts[3].kind == "full"


def test_a_blank_clip_claims_nothing(encoder):
    assert content(encoder, slide()) == (None, None, [], None, *[[None]] * 7, [[]])


def test_set_ups_that_return(encoder):
    def card(text):
        return slide(text, (150, 180), panels=[(330, 60, 590, 300)])

    found = content(
        encoder, view(0), card("Paid on\ntime"), view(0), slide("Thanks"), card("Sent in\none tap"), view(1)
    )
    assert found.setups == [1, 2, 1, None, 2, None]


def test_a_doubtful_shot_leans_on_its_clip_but_a_title_stays_a_title():
    chances = np.array([[0.95, 0.05, 0, 0], [0.35, 0.65, 0, 0], [0.3, 0.1, 0.6, 0], [0.01, 0.01, 0.92, 0.06]])
    found = settled_media([*map(Verdict, chances), Verdict()], [15, 1, 1, 2, 9], has_pointer=False)
    assert (found.medium, found.shots) == ("filmed", ["filmed", "filmed", "filmed", "graphics", None])


@pytest.mark.parametrize(("has_pointer", "medium"), [(False, "graphics"), (True, "screen")])
def test_a_real_pointer_makes_a_mock_up_a_recording(has_pointer, medium):
    mock_up = Verdict(np.array([0, 0, 0.95, 0.05]), "interface")
    assert settled_media([mock_up], [5], has_pointer).medium == medium


def test_terms_are_given_for_each_shot_and_the_clip(encoder, embedder):
    found = content(
        encoder, slide("87%", size_px=150), slide("Thanks"), slide("4,200", size_px=150), slide(), embedder=embedder
    )
    assert [(term.term, term.start_s, term.end_s) for term in found.terms[2]] == [("big_number", 2, 3)]
    assert found.terms[1] == found.terms[3] == []
    assert [(term.term, term.shots, round(term.share, 2)) for term in found.clip_terms] == [("big_number", 2, 0.67)]


def test_the_first_and_last_shots_are_named_however_many_lie_between(encoder):
    asked, between = [], [view(seed).rotate(23 * seed) for seed in range(16)]
    embedder = SimpleNamespace(embed=lambda rgb: asked.append(round(rgb[0, 0, 0] / 100)) or np.zeros(768, "f"))
    between = [over(picture, Image.new("RGB", (32, 32)), (0, 0)) for picture in between]
    content(encoder, slide("Hi", ground="#640000"), *between, slide("Bye", ground="#c80000"), embedder=embedder)
    assert sorted(asked) == [0] * 10 + [1, 2]


def test_a_progress_bar_and_a_closing_button(encoder):
    def scenes(widths_px):
        for at, width_px in enumerate(widths_px):
            draw = ImageDraw.Draw(picture := slide(f"Reason number {at + 1}", (320, 120 + 9 * at)))
            draw.rectangle((0, 355, width_px, 360), "#ff4040")
            if at == len(widths_px) - 1:
                draw.rounded_rectangle((240, 230, 400, 272), 10, "#22c55e")
                draw.text((320, 251), "Try it today", "black", ImageFont.load_default(18), "mm")
            yield picture

    styling = content(encoder, *scenes([60, 165, 270, 375, 480, 585])).styling
    assert styling.progress_bar.edge == "bottom"
    assert [Tint.of(color).hue_name for color in (styling.progress_bar.color, styling.end_button)] == ["red", "green"]
    assert content(encoder, *scenes([300] * 6)).styling.progress_bar is None


def test_only_a_few_distinct_stills_are_named(encoder):
    def named(*pictures):
        asked = []
        content(encoder, *pictures, embedder=SimpleNamespace(embed=lambda rgb: asked.append(0) or np.zeros(768, "f")))
        return len(asked)

    assert named(*[view(0), slide("Thanks")] * 3) == 2
    assert named(*(view(seed).rotate(23 * seed) for seed in range(16))) <= 12


@pytest.mark.parametrize("size", [(1, 1), (2000, 2), (3, 900)])
def test_any_shape_is_read(encoder, size):
    noise = np.random.default_rng(0).integers(0, 256, (size[1], size[0], 3), np.uint8)
    assert read_scene(encoder, noise).subject.sum() == pytest.approx(1, abs=1e-4)


def test_without_the_model_content_is_a_gap_and_the_rest_goes_on(tmp_path, monkeypatch):
    frames = [np.asarray(picture) for picture in (slide("Hello there"), view(0)) for _ in range(24)]
    write_video(clip := tmp_path / "clip.mp4", frames)
    assert study_reference(clip, only=["content"]).video.shots[0].subject == "type"
    monkeypatch.setenv("REFSTUDY_MODELS_DIR", str(tmp_path / "none"))
    study = study_reference(clip, only=["content"], fresh=True)
    (gap,) = study.gaps
    assert gap.stage == "content" and "--offline" in gap.reason
    assert [study.video.medium, *(shot.medium for shot in study.video.shots)] == [None] * 3


def test_without_the_naming_model_only_the_terms_are_missing(tmp_path, monkeypatch):
    write_video(clip := tmp_path / "clip.mp4", [np.asarray(slide("87%", size_px=150))] * 24)
    assert study_reference(clip, only=["content"]).video.shows[0].term == "big_number"
    monkeypatch.setenv("REFSTUDY_NAMING_MODEL", "someone/not-downloaded")
    study = study_reference(clip, only=["content"])
    assert [gap.stage for gap in study.gaps] == ["content"] and "REFSTUDY_NAMING_MODEL" in study.gaps[0].reason
    assert (study.video.medium, study.video.shows) == ("graphics", [])
