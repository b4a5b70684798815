"""A brief tells a clip in order, in the terms that were seen, and heads itself only with those that last."""

from refstudy.briefs.advise import advise
from refstudy.briefs.models.brief import Wish
from refstudy.briefs.models.color import Swatch
from refstudy.briefs.models.terms import ClipTerm, ShotTerm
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
