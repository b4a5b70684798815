"""Shot lengths, their course through the clip, and their tie to the beat."""

import math

from ...advice import Advice
from ...models.pacing import Pacing, Phase
from ...models.video import Video
from ...phrasing import between, clock, counted, listed, number, percent, seconds, sentence
from ..shown import is_designed, shot_noun
from ..spans import joined, total_s
from .sound import has_music
from .terms import stretches, whereabouts
from .transitions import joined_by

_LEAST_SHOTS, _LEAST_JOINS = 5, 5  # among fewer, one that is missed changes the picture
# A missed change is commoner than an invented one, so the true mean is more often the shorter.
_MEAN_RANGE = (0.67, 1.25)


def advise(video: Video, advice: Advice) -> None:
    if not (pacing := video.pacing):
        return
    whole = between(video.studied.start_s, video.studied.end_s)
    if len(video.shots) == 1:
        if video.element_motion and video.element_motion.swaps_s:
            return  # a picture that swaps in one frame looks like a cut, and the advice on animation times it
        take = "scene" if is_designed(video) else "take" if video.medium == "filmed" else "shot"
        advice.take("pacing", f"Do not cut: hold one {take} for all {seconds(video.duration_s)}.", whole)
        # A dissolve or a morph may have been missed; a hard cut hardly ever is.
        advice.trait("pacing", min(0.7, 0.4 + video.duration_s / 60), "It plays through without a hard cut.")
        return
    if video.medium != "screen":  # a recording's pages are nobody's edit
        _trait(video, pacing, advice)
    if len(video.shots) <= 4 and not advice.loose:
        lengths = ", then ".join(seconds(shot.duration_s) for shot in video.shots)
        advice.take("pacing", f"Use {len(video.shots)} {shot_noun(video)}s: {lengths}.", whole)
    elif is_designed(video) and len(pacing.phases) == 1:
        text = f"Start a new scene every {seconds(pacing.mean_s)} on average: {len(video.shots):,} scenes."
        advice.take("pacing", text, whole)
    else:
        course = _proportions(video, pacing) if advice.loose else _schedule(pacing, video.timecode_fps * advice.exact)
        advice.take("pacing", course, f"{counted(len(video.shots), 'shot')}, {whole}")
    if len(video.shots) >= 6:
        _spread(video, pacing, advice)
    _beat(video, advice)


def is_fast(video: Video, pacing: Pacing) -> bool:
    """Feature films and advertisements mostly keep their median shot between 1.5 and 5 s."""
    return (
        not is_designed(video) and len(video.shots) > _LEAST_JOINS and pacing.quartiles_s[1] < 2 and pacing.mean_s < 1.6
    )


def _trait(video: Video, pacing: Pacing, advice: Advice) -> None:
    if len(video.shots) < _LEAST_SHOTS:
        advice.trait("pacing", 0.15, f"Few changes of {shot_noun(video)}.")
        return
    if is_fast(video, pacing):
        weight = min(1.0, 1.25 - pacing.mean_s / 2.5)
        text = f"fast cutting: most shots last under {seconds(math.ceil(2.2 * pacing.quartiles_s[1]) / 2)}"
    elif pacing.mean_s > 2 * pacing.median_s and len(video.shots) > _LEAST_JOINS and not is_designed(video):
        weight, text = 0.65, "quick bursts of shots against longer holds"
    else:
        low_s, high_s = (pacing.mean_s * factor for factor in _MEAN_RANGE)
        low_s, high_s = round(low_s, int(low_s < 1)), max(round(high_s), round(low_s) + 1)
        weight = 0.7 if is_designed(video) else 0.6
        text = f"a new {shot_noun(video)} every {number(low_s)} to {seconds(high_s)} on average"
    joins = joined_by(video, advice) if len(video.transitions) >= _LEAST_JOINS else ""
    advice.trait("pacing", weight, sentence(", ".join(filter(None, [text, joins]))))
    runs = _long_runs(video, pacing)
    if len(runs) > 1 and not is_designed(video):
        ratio = runs[0].median_s / max(runs[-1].median_s, 1e-3)
        lengths_s = [run.median_s for run in runs]
        is_steady = lengths_s == sorted(lengths_s, reverse=ratio > 1) and total_s(runs) > 0.75 * video.duration_s
        if is_steady and not 1 / 2 < ratio < 2:
            advice.trait("pacing", 0.5, f"The cutting {'speeds up' if ratio > 1 else 'slows down'} as it goes on.")


def _long_runs(video: Video, pacing: Pacing) -> list[Phase]:
    return [phase for phase in pacing.phases if phase.shots >= 3 and phase.duration_s >= 0.1 * video.duration_s]


def _schedule(pacing: Pacing, fps: float) -> str:
    def length(phase: Phase) -> str:
        mean_s = phase.duration_s / phase.shots  # not the median: an editor who follows this must arrive on time
        return seconds(mean_s) + (f" ({counted(round(mean_s * fps), 'frame')})" if fps else "")

    if len(pacing.phases) == 1:
        return (
            f"Cut every {length(pacing.phases[0])} on average, all through: {counted(pacing.phases[0].shots, 'shot')}."
        )
    steps = []
    for phase in pacing.phases:
        last = phase is pacing.phases[-1]
        if phase.shots == 1:
            which = "the last" if last else "the first" if phase is pacing.phases[0] else "one"
            steps.append(f"hold {which} shot for {length(phase)}")
        else:
            until = "to the end" if last else f"until {clock(phase.end_s, 1 if fps else 0)}"
            steps.append(f"cut every {length(phase)} {until} ({phase.shots:,} shots)")
    return sentence(", then ".join(steps))


def _proportions(video: Video, pacing: Pacing) -> str:
    text = f"Cut about {number(pacing.cuts_per_minute)} times a minute"
    runs = _long_runs(video, pacing)
    if len(runs) < 2:
        return text + ", at one pace all through." if len(pacing.phases) == 1 else text + "."
    fastest, slowest = (pick(runs, key=lambda phase: phase.median_s) for pick in (min, max))
    where = whereabouts((fastest.start_s + fastest.end_s) / 2, video)
    ratio = number(slowest.median_s / max(fastest.median_s, 1e-3))
    share = percent(fastest.duration_s / video.duration_s)
    return f"{text}. Put the quickest run {where}: {share} of the time, {ratio}× as fast as the slowest."


def _spread(video: Video, pacing: Pacing, advice: Advice) -> None:
    low_s, high_s = pacing.quartiles_s
    shortest, longest = (pick(video.whole_shots, key=lambda shot: shot.duration_s) for pick in (min, max))
    evidence = f"shortest at {clock(shortest.start_s)}, longest at {clock(longest.start_s)}"
    even = [shot for shot in video.whole_shots if abs(shot.duration_s / pacing.median_s - 1) < 0.08]
    if len(even) >= max(5, len(video.whole_shots) / 2) and (share := total_s(even) / video.duration_s) >= 0.5:
        text = f"Give {len(even):,} shots ({percent(share)} of the time) the same length, {seconds(pacing.median_s)}."
        evidence = stretches(joined(((shot.start_s, shot.end_s) for shot in even), 0.01))
        advice.trait(
            "pacing",
            0.3 if is_designed(video) else 0.55,
            f"Metronomic cutting: many {shot_noun(video)}s last {seconds(pacing.median_s)} each.",
        )
    elif advice.loose:
        text = f"Vary the lengths, and let one shot run {number(pacing.longest_s / pacing.median_s)}× the usual."
    else:
        usual = f"between {seconds(low_s)} and {seconds(high_s)}" if high_s > 1.1 * low_s else f"at {seconds(low_s)}"
        text = (
            f"Vary the lengths: keep half of the shots {usual}, go as short as "
            f"{seconds(pacing.shortest_s)} and let one run {seconds(pacing.longest_s)}."
        )
    advice.take("pacing", text, evidence)


def _beat(video: Video, advice: Advice) -> None:
    if not (sync := video.cuts_on_beat) or not video.beats.bpm:
        return
    evidence = (
        f"{percent(sync.share)} of {sync.cuts:,} cuts within {sync.window_s * 1000:.0f} ms of a beat; "
        f"chance gives {percent(sync.chance)}"
    )
    if sync.deliberate:
        beats = listed([str(count) for count in sync.beats_per_shot], joiner="or")
        apart = f", mostly {beats} {'beat' if beats == '1' else 'beats'} apart" if beats else ""
        advice.take("pacing", f"Land {percent(sync.share)} of the cuts on the beat{apart}.", evidence)
        text = f"Cut to the beat: {percent(sync.share)} of the cuts land on one; chance gives {percent(sync.chance)}."
        advice.trait("music", 0.5 + sync.share / 2, text)
    elif sync.cuts >= 10 and sync.share < sync.chance + 0.1 and has_music(video):
        text = f"Do not snap the cuts to the {number(video.beats.bpm)} BPM beat: here they meet it only by chance."
        advice.take("pacing", text, evidence)
