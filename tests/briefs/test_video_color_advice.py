"""A headline names a colour only when that is what the clip is known by."""

import pytest
from refstudy.briefs.advise import advise
from refstudy.briefs.color_words import Tint
from refstudy.briefs.models.brief import Wish
from refstudy.briefs.models.color import Accent, Background, ColorRoles, Swatch

from fixtures.findings import findings_of, video_of


def traits_of(video):
    return " ".join(advise(findings_of(video), Wish()).traits).lower()


@pytest.mark.parametrize(
    ("shares", "is_told"),
    [
        ({"#2f6fd0": 0.6, "#f4f4f4": 0.4}, True),
        ({"#2f6fd0": 0.16, "#f4f4f4": 0.84}, False),
        ({"#2f6fd0": 0.31, "#d03030": 0.11, "#30d050": 0.11, "#d030c0": 0.11, "#f4f4f4": 0.36}, False),
    ],
)
def test_a_clip_is_mostly_blue_only_when_blue_is_most_of_its_colour(shares, is_told):
    video = video_of([8, 8])
    for part in (video, *video.shots):
        part.palette = [Swatch(hex=color, share=share) for color, share in shares.items()]
    assert ("mostly blue" in traits_of(video)) == is_told


def test_two_shades_that_are_each_seen_once_are_one_accent_that_recurs():
    video = video_of([8, 8])
    video.medium = "graphics"
    accents = [("#20c050", [1, 9]), ("#2761f0", [2]), ("#2f80ed", [10])]
    video.color_roles = ColorRoles(
        backgrounds=[Background(hex="#101010", share=1, finish="flat", times_s=[1])],
        accents=[Accent(hex=color, area=0.01, share=0.5, times_s=times_s) for color, times_s in accents],
        swaps=0,
        open_share=0.5,
    )
    assert "accents of green and blue" in traits_of(video)


@pytest.mark.parametrize(
    ("color", "name"),
    [
        ("#ff5b80", "pink"),
        ("#e01e45", "red"),
        ("#ffc13c", "yellow"),
        ("#9a1a52", "burgundy"),
        ("#1b3223", "dark green"),
    ],
)
def test_colours_have_the_names_that_people_give_them(color, name):
    assert Tint.of(color).shade == name


@pytest.mark.parametrize(
    ("shares", "is_told"),
    [({"#d07030": 0.4, "#208898": 0.3, "#181818": 0.3}, True), ({"#d07030": 0.4, "#181818": 0.6}, False)],
)
def test_a_two_tone_grade_needs_both_tones(shares, is_told):
    video = video_of([8, 8])
    for part in (video, *video.shots):
        part.palette = [Swatch(hex=color, share=share) for color, share in shares.items()]
    assert ("orange against teal" in traits_of(video)) == is_told
