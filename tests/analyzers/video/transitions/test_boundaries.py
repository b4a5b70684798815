"""The network is sure of generated transitions, so the doubts that it has of filmed ones are written out here."""

import numpy as np
import pytest
from refstudy.analyzers.video.frame import Timeline
from refstudy.analyzers.video.transitions.boundaries import boundary_runs
from refstudy.analyzers.video.transitions.network import DIRECTIONS, KINDS
from refstudy.analyzers.video.transitions.trace import LOOK_COLUMNS, Trace

STEPS = 90


def boundaries(*verdicts, brightness=80, contrast=40):
    """Each verdict is a kind, its first and last step, and its chance."""
    rows = np.zeros((STEPS, LOOK_COLUMNS + len(KINDS) + len(DIRECTIONS)), np.float32)
    rows[:, :3], rows[:, 3] = np.reshape(brightness, (-1, 1)), contrast
    for kind, first, last, chance in verdicts:
        rows[first : last + 1, LOOK_COLUMNS + KINDS.index(kind)] = chance
    found = boundary_runs(Trace(np.arange(STEPS), rows, Timeline.steady(STEPS, 25)))
    return [(run.kind, run.first) for run in found]


@pytest.mark.parametrize(("kind", "found"), [("whip", [("whip", 40)]), ("wipe", [])])
def test_a_whip_needs_less_proof_than_a_wipe_which_any_passer_by_makes(kind, found):
    assert boundaries((kind, 40, 47, 0.95)) == found


@pytest.mark.parametrize(("peak", "found"), [(230, [("dip", 40)]), (120, [])])
def test_a_light_leak_joins_two_shots_without_going_blank(peak, found):
    brightness = np.interp(range(STEPS), (39, 44, 49), (60, peak, 80))
    assert boundaries(("dip", 40, 48, 0.93), brightness=brightness) == found


@pytest.mark.parametrize(("level", "found"), [(240, [("dip", 43)]), (0, [("dip", 43)]), (140, []), (20, [])])
def test_a_doubtful_wipe_is_a_dip_where_glare_or_black_hides_the_picture(level, found):
    brightness = np.repeat([70, level, 80], [43, 4, 43])
    assert boundaries(("wipe", 40, 52, 0.9), brightness=brightness, contrast=brightness / 4) == found


@pytest.mark.parametrize(("chance", "after", "is_cut"), [(0.5, 81, False), (0.5, 95, True), (0.8, 81, True)])
def test_a_doubtful_cut_must_change_the_pictures_look(chance, after, is_cut):
    assert bool(boundaries(("cut", 45, 45, chance), brightness=np.repeat([80, after], 45))) == is_cut


def test_a_title_card_going_off_is_a_cut():
    found = boundaries(("cut", 45, 45, 0.15), brightness=np.repeat([14, 0], 45), contrast=np.repeat([24, 0], 45))
    assert found == [("cut", 45)]


def test_a_small_title_between_a_fade_and_a_cut_is_a_shot():
    contrast = np.concatenate([[40] * 20, np.linspace(40, 0, 15), [0] * 5, [5.5] * 25, [40] * 25])
    brightness = np.where(contrast == 5.5, 1, 2 * contrast)
    found = boundaries(("dip", 20, 34, 1), ("cut", 65, 65, 1), brightness=brightness, contrast=contrast)
    assert found == [("dip", 20), ("cut", 65)]
