"""A brief tells a clip in order, in the terms that were seen, and heads itself only with those that last."""

import re

import pytest
from refstudy.analyzers.video.story import find_story
from refstudy.briefs.advise import advise
from refstudy.briefs.markdown import brief_markdown
from refstudy.briefs.models.brief import Wish
from refstudy.briefs.models.color import Background, ColorRoles, Swatch
from refstudy.briefs.models.content import FrameLayout
from refstudy.briefs.models.terms import ClipTerm, ShotTerm
from refstudy.briefs.models.words import ScreenLine
from refstudy.briefs.video.storyboard import story_beats

from fixtures.findings import findings_of, video_of


def clip(medium, subject, shots):
    """Each shot is its length, its colour, and terms that divide it evenly."""
    video = video_of([length_s for length_s, *_ in shots])
    video.medium, video.words = medium, []
    for shot, (_, color, *terms) in zip(video.shots, shots, strict=True):
        shot.medium, shot.subject, shot.camera = medium, subject, []
        shot.palette = [Swatch(hex=color, share=0.9), Swatch(hex="#808080", share=0.1)]
        step_s = shot.duration_s / max(1, len(terms))
        for at, (group, term) in enumerate(terms):
            span = {"start_s": shot.start_s + at * step_s, "end_s": shot.start_s + (at + 1) * step_s}
            shot.shows.append(ShotTerm(group=group, term=term, confidence=0.95, **span))
    seen = [term for shot in video.shots for term in shot.shows]
    for group, name in dict.fromkeys((term.group, term.term) for term in seen):
        own = [term for term in seen if term.term == name]
        share = sum(term.duration_s for term in own) / video.duration_s
        video.shows.append(ClipTerm(group=group, term=name, confidence=0.95, share=share, shots=len(own)))
    video.shows.sort(key=lambda term: -term.share)
    return video


def test_like_scenes_are_one_beat_and_a_long_one_is_split_where_its_picture_changes():
    chat, table, form = (("interface", term) for term in ("chat", "table", "form"))
    video = clip("graphics", "interface", [(2, "#ffffff", chat), (2, "#ffffff", chat), (8, "#000000", table, form)])
    assert [(beat.text, beat.duration_s, beat.count) for beat in story_beats(video)] == [
        ("a chat, on white", 4, 2),
        ("a table, on black", 4, 1),
        ("a form, on black", 4, 1),
    ]


def test_only_a_setting_that_lasts_is_a_trait():
    kitchen, beach = ("setting", "kitchen"), ("setting", "beach")
    video = clip("filmed", "person", [(4, "#806040", kitchen)] * 4 + [(4, "#806040", beach)])
    brief = advise(findings_of(video), Wish())
    assert "in a kitchen" in " ".join(brief.traits) and "beach" not in " ".join(brief.traits)
    assert any("on a beach" in take.text for take in brief.take)


def test_a_recordings_pages_are_not_counted_in_its_headlines():
    brief = advise(findings_of(clip("screen", "interface", [(3, "#ffffff")] * 5)), Wish())
    assert "scene" not in " ".join([brief.summary, *brief.traits]).lower()


def told(video):
    """The summary with the traits, and the takes."""
    video.story = find_story(video)
    brief = advise(findings_of(video), Wish())
    return " ".join([brief.summary, *brief.traits]), " ".join(take.text for take in brief.take)


def add_title(video, text, shot, top=400):
    look = {"box": (560, top, 800, 100), "height_share": 0.1, "color": "#ffffff", "background": "#000000"}
    span = {"start_s": shot.start_s, "end_s": shot.end_s}
    video.words.append(ScreenLine(text=text, role="title", style="headline", confidence=1, **look, **span))


@pytest.mark.parametrize("lengths_s", [[3] * 7, [3, 6, 3, 3, 3, 3], [3, 6, 3, 6, 3]])
def test_a_headline_stays_true_when_a_change_or_two_is_missed(lengths_s):
    headline, takes = told(clip("filmed", "object", [(length_s, "#806040") for length_s in lengths_s]))
    low_s, high_s = map(float, re.findall(r"every (\S+) to (\S+) s on average", headline)[0])
    assert low_s <= 3 <= high_s
    assert f"{len(lengths_s)} shots" in takes and not re.search(r"\d shots", headline)


def test_a_doubtful_term_is_not_stated_as_a_fact():
    video = clip("filmed", "object", [(4, "#806040", ("thing", "instrument"))] * 2)
    for term in (*video.shows, *(term for shot in video.shots for term in shot.shows)):
        term.confidence = 0.92
    [line] = [line for line in brief_markdown(advise(findings_of(video), Wish()), []).split("\n") if "musical" in line]
    assert "may be misread" in line


def test_where_a_speaker_looks_is_left_open():
    headline, takes = told(clip("filmed", "person", [(8, "#806040", ("action", "talks_to_lens"))]))
    assert "talking" in headline and "lens" not in headline
    assert "to the lens or just past it" in takes


def test_a_title_over_footage_is_not_a_scene_of_type():
    video = clip("filmed", "person", [(2, "#806040")] * 6)
    for shot in video.shots[1::3]:
        shot.subject = "type"
    assert "type" not in told(video)[0]


@pytest.mark.parametrize(("medium", "said"), [("graphics", "A navy background."), ("screen", "Mostly dark screens.")])
def test_a_backgrounds_finish_is_left_to_the_takes(medium, said):
    video = clip(medium, "interface", [(8, "#101830")])
    ground = Background(hex="#101830", share=1, finish="vignette", times_s=[1])
    video.color_roles = ColorRoles(backgrounds=[ground], accents=[], swaps=0, open_share=0.5)
    headline, takes = told(video)
    assert said in headline and "vignette" not in headline and "vignette" in takes


def test_a_promo_is_told_by_the_job_of_each_scene_and_by_its_ends():
    video = clip("graphics", "type", [(3, "#4f46e5"), (3, "#000000"), (3, "#000000"), (3, "#4f46e5")])
    hook, product, plans, card = video.shots
    product.subject, product.layout = "interface", FrameLayout(kind="side_by_side", side="right", confidence=1)
    for text, shot in (("Late again?", hook), ("Meet Tock", product), ("$9", plans), ("tock.app", card)):
        add_title(video, text, shot)
    add_title(video, "$29", plans, top=600)
    _, takes = told(video)
    assert [beat.text for beat in story_beats(video)] == [
        "a question, on indigo",
        "a headline on the left, beside an interface, on black",
        "a headline, with prices, on black",
        "a headline, with a web address, on indigo",
    ]
    assert "End on a card with a line of type and a web address, on indigo" in takes
    assert "Open and close alike, on the indigo background" in takes
    assert '|`"$9 $29"`|' in brief_markdown(advise(findings_of(video), Wish()), [])


@pytest.mark.parametrize("has_own_type", [True, False])
def test_an_end_card_on_footage_needs_type_of_its_own(has_own_type):
    video = clip("filmed", "type", [(3, "#806040")] * 3)
    add_title(video, "Visit us", video.shots[-1] if has_own_type else video.studied)
    assert ("end_card" in [part.role for part in find_story(video)]) == has_own_type


def test_a_cool_cast_is_told_with_the_shot_that_breaks_it():
    video = clip("filmed", "place", [(2, "#406068")] * 4 + [(2, "#c07020"), (2, "#406068")])
    assert "muted teal for 83% of the footage, broken by one shot in orange at 0:08" in told(video)[1]


@pytest.mark.parametrize(
    ("shots", "said"),
    [([0], "Keep titles to the first 3 s."), ([0, 5], "the first 3 s and the last 3 s."), ([0, 3], None)],
)
def test_titles_that_keep_to_the_ends_are_told_so(shots, said):
    video = clip("filmed", "object", [(3, "#806040")] * 6)
    for at in shots:
        add_title(video, "Herbed salmon", video.shots[at])
    takes = told(video)[1]
    assert said in takes if said else "Keep titles" not in takes


def test_a_title_that_outlasts_the_shots_is_told_as_fixed():
    video = clip("filmed", "object", [(3, "#806040")] * 4)
    add_title(video, "Open auditions", video.studied)
    assert "Keep one title fixed in place for 12 s" in told(video)[1]
