"""Pictures whose light and colours are known by construction."""

import cv2
import numpy as np
import pytest
from refstudy.analyzers.color.light import light_qualities, shadows_and_highlights
from refstudy.analyzers.color.palette import from_hex
from refstudy.analyzers.color.roles import color_roles

HEIGHT, WIDTH = 432, 768
DOWN, ACROSS = np.mgrid[-1 : 1 : HEIGHT * 1j, -1 : 1 : WIDTH * 1j]


def pixels(values):
    values = np.asarray(values, float)
    return (
        np.ascontiguousarray(np.broadcast_to(values if values.ndim == 3 else values[..., None], (HEIGHT, WIDTH, 3)))
        .clip(0, 255)
        .astype(np.uint8)
    )


def lettered(background, ink=(255, 255, 255), accent=None):
    card = pixels(background)
    cv2.putText(card, "Launch day", (200, 200), cv2.FONT_HERSHEY_SIMPLEX, 2, ink, 5, cv2.LINE_AA)
    if accent:
        cv2.putText(card, "now", (330, 260), cv2.FONT_HERSHEY_SIMPLEX, 0.9, accent, 2, cv2.LINE_AA)
    return card


def street(seed=0):
    """Sharp blocks of every lightness."""
    draw, picture = np.random.default_rng(seed), np.zeros((HEIGHT, WIDTH, 3), np.uint8)
    for x, y, side, level in zip(*(draw.integers(0, most, 1500) for most in (WIDTH, HEIGHT, 70, 245)), strict=True):
        cv2.rectangle(picture, (x - 30, y - 30), (x + side - 20, y + side - 20), [int(level) + 10] * 3, -1)
    return picture


def backlit(face):
    picture = pixels(np.full((HEIGHT, WIDTH), 200))
    cv2.rectangle(picture, (270, 220), (500, HEIGHT), (10, 10, 10), -1)
    cv2.circle(picture, (384, 140), 90, (face, face, face), -1)
    return picture


def with_soft_surround():
    picture = cv2.GaussianBlur(street(), (0, 0), 5)
    picture[100:340, 280:490] = street(1)[100:340, 280:490]
    return picture


@pytest.mark.parametrize(
    ("picture", "expected"),
    [
        (street(), set()),
        (with_soft_surround(), {"shallow_focus"}),
        (pixels(street() * 2.0 - 220), {"crushed_blacks"}),
        (pixels(np.maximum(street(), 45) * 0.8), {"lifted_blacks"}),
        (pixels((street() * 0.3 + 130) * (1 - 0.5 * (ACROSS**2 + DOWN**2) * 0.95)[..., None]), {"vignette"}),
        (pixels(np.random.default_rng(0).normal(130, 6, (HEIGHT, WIDTH))), {"grain"}),
        (backlit(face=10), {"silhouette"}),
        (backlit(face=150), set()),
    ],
    ids=lambda value: "+".join(value) or "plain" if isinstance(value, set) else "",
)
def test_light(picture, expected):
    assert light_qualities(picture, is_designed=False) == expected


def test_only_soft_light_on_the_dark_is_a_glow():
    halo = 160 * np.exp(-6 * (ACROSS**2 + DOWN**2))
    assert light_qualities(lettered(halo), is_designed=True) == {"glow"}
    assert light_qualities(lettered(0 * halo), is_designed=True) == set()


def test_split_toning_shows_at_each_end():
    grey = street().astype(float)
    shadows, highlights = shadows_and_highlights(pixels(grey + (grey - 128) * [0.15, 0, -0.15]))
    assert shadows[2] < -5 < 5 < highlights[2]


@pytest.mark.parametrize(
    ("background", "finish"),
    [
        (24 + 0 * DOWN, "flat"),
        (50 + 25 * DOWN, "gradient"),
        (60 - 22 * (ACROSS**2 + DOWN**2), "vignette"),
        (15 + 60 * np.exp(-8 * ((ACROSS + 0.8) ** 2 + (DOWN + 0.8) ** 2)), "glow"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_small_accent_keeps_its_colour_on_any_background(background, finish):
    roles = color_roles(lettered(background, accent=(233, 67, 6)))
    [(accent, share)] = roles.accents
    assert roles.finish == finish and roles.open_share > 0.8
    assert np.abs(from_hex(accent) - (233, 67, 6)).max() < 12 and share < 0.005


def test_the_edges_of_white_letters_on_a_colour_are_no_accent():
    roles = color_roles(lettered(np.broadcast_to([255, 90, 40], (HEIGHT, WIDTH, 3))))
    assert (roles.background, roles.accents) == ("#ff5a28", [])


def test_footage_has_no_background():
    assert color_roles(street()) is None


def test_bars_that_carry_a_title_are_neither_a_vignette_nor_crushed_blacks():
    picture = street()
    picture[:90], picture[-90:] = 5, 5
    cv2.putText(picture, "Stop closing", (200, 60), cv2.FONT_HERSHEY_SIMPLEX, 2, (255, 255, 255), 5)
    assert light_qualities(picture, is_designed=False) == light_qualities(street(), is_designed=False) == set()


def test_a_gradient_gives_both_its_ends():
    top, bottom = np.array([190, 225, 250]), np.array([250, 200, 210])
    roles = color_roles(lettered(top + (bottom - top) * (DOWN[..., None] + 1) / 2, ink=(0, 0, 0)))
    ends = sorted(from_hex(end).tolist() for end in roles.glows)
    assert roles.finish == "gradient" and np.abs(np.array(ends) - [top, bottom]).max() < 8


def test_a_ruled_background_keeps_its_colour():
    ruled = pixels(np.broadcast_to([6, 20, 20], (HEIGHT, WIDTH, 3)))
    ruled[::28], ruled[:, ::28] = (30, 150, 140), (30, 150, 140)
    roles = color_roles(lettered(ruled))
    assert roles.finish == "pattern" and np.abs(from_hex(roles.background) - (6, 20, 20)).max() < 4
