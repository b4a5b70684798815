"""The shape of the piece: how it opens, what it goes through, and how it ends."""

from collections import Counter

from ...advice import Advice
from ...models.pacing import Pacing
from ...models.story import StoryPart
from ...models.video import Shot, Video
from ...phrasing import between, clock, listed, seconds, sentence
from ...terms import wordings
from ..shot_list import camera_words
from ..shown import footage, is_designed, shot_noun, shows, term_words
from ..spans import joined
from ..storyboard import background_names, lines_of, notable_words, own_terms, story_beats
from .terms import plain_color, seen_in, stretches, times, whereabouts

_HELD_OPENER_S = 2.0
_TITLED_END_SHARE = 0.35
_MOST_BEATS_TOLD, _LONGEST_TOLD = 16, 8


def advise(video: Video, advice: Advice) -> None:
    if not video.pacing:
        return
    story = {part.role: part for part in video.story}
    shots = [shot for shot in video.shots if not shot.is_blank] or video.shots
    if video.duration_s > 2 * video.pacing.opening.duration_s:
        _opening(video, video.pacing, advice)
    if cycle := story.get("cycle"):
        rounds = f"{cycle.count} rounds of about {seconds(cycle.duration_s / cycle.count)}"
        text = f"Repeat one pattern with new content each time: {rounds}."
        advice.take("structure", text, between(cycle.start_s, cycle.end_s))
        if sum(cycle.start_s < shot.start_s < cycle.end_s for shot in shots) < cycle.count - 1:  # else pacing says it
            advice.trait(
                "structure",
                0.45 + 0.5 * cycle.duration_s / video.duration_s,
                f"One pattern repeats, about every {seconds(cycle.duration_s / cycle.count)}.",
            )
    if reveal := story.get("reveal"):
        shot = next(shot for shot in video.shots if shot.start_s == reveal.start_s)
        when = whereabouts(shot.start_s, video) if advice.loose else f"at {clock(shot.start_s)}"
        if what := shows(shot, video.medium):
            advice.take(
                "structure", f"Make the reveal {when}: {what}, for {seconds(shot.duration_s)}.", seen_in([shot])
            )
    if not advice.loose:
        _order(video, advice)
    _titling(video, advice)
    if len(video.shots) > 1 and not video.ends_inside:
        if card := story.get("end_card"):
            shots = [shot for shot in shots if shot.start_s <= card.start_s]
        _ending(video, video.pacing, shots[-1], card, advice)
        _bookends(video, shots, advice)


def _titling(video: Video, advice: Advice) -> None:
    """Advises on when footage carries titles: one all through, or only at its ends."""
    titles = [line for line in video.words if line.role == "title" and line.has_sure_role]
    if is_designed(video) or not titles or video.starts_inside or video.ends_inside:
        return
    main = max(titles, key=lambda line: line.height_share * line.duration_s)
    passages = joined(sorted((line.start_s, line.end_s) for line in titles), 1)
    first, last = passages[0], passages[-1]
    opens = first.start_s < 2 and first.end_s < _TITLED_END_SHARE * video.duration_s
    closes = last.start_s > (1 - _TITLED_END_SHARE) * video.duration_s
    if main.duration_s > 0.8 * video.duration_s and len(video.shots) > 2:
        text = f"Keep one title fixed in place for {seconds(main.duration_s)}, while the shots change under it."
    elif len(passages) == opens + closes:
        ends = [f"the first {seconds(first.end_s)}"] * opens
        ends += [f"the last {seconds(video.duration_s - last.start_s)}"] * closes
        text = f"Keep titles to {listed(ends)}."
    else:
        return
    advice.take("structure", text, stretches(passages))


def _bookends(video: Video, shots: list[Shot], advice: Advice) -> None:
    if len(shots) < 4 or video.starts_inside:
        return
    first, *middle, last = shots
    grounds = dict(zip((shot.first_frame for shot in shots), background_names(shots), strict=True))

    def marks(shot: Shot) -> list[str]:
        ground = grounds[shot.first_frame]
        return [
            *term_words(shot.shows, "graphic", "interface", "thing"),
            *[f"the {ground} background"] * bool(ground),
            *["the same framing"] * bool(shot.setup and shot.setup == first.setup and not shot.is_designed),
        ]

    usual = Counter(mark for shot in middle for mark in marks(shot))
    if shared := [mark for mark in marks(first) if mark in marks(last) and usual[mark] <= len(middle) / 2]:
        text = f"Open and close alike, on {listed(shared)}, round a different middle."
        advice.take("structure", text, f"{clock(first.start_s)} and {clock(last.start_s)}")


def _order(video: Video, advice: Advice) -> None:
    beats = story_beats(video)
    order = "Go in this order"
    if len(beats) > _MOST_BEATS_TOLD or sum(bool(beat.text) for beat in beats) <= 0.6 * len(beats):
        longest = sorted((beat for beat in beats if beat.text), key=lambda beat: -beat.duration_s)[:_LONGEST_TOLD]
        beats, order = sorted(longest, key=lambda beat: beat.start_s), "Among the other shots, dwell in turn on"
    if len(beats) < 2:
        return
    noun = shot_noun(video)
    counts = [f"{beat.count} {noun}s, " if min(beat.count, len(video.shots)) > 1 else "" for beat in beats]
    steps = [
        f"{beat.text or f'another {noun}'} ({count}{seconds(beat.duration_s)})"
        for beat, count in zip(beats, counts, strict=True)
    ]
    advice.take("structure", f"{order}: {'; '.join(steps)}.", "pictures/sheet-1.jpg")


def _what(shot: Shot, video: Video, advice: Advice) -> str:
    if shot.is_blank:
        return plain_color(shot.palette[0].hex, advice)
    camera = camera_words(shot, most=1) if shot in footage(video) else ""
    return (shows(shot, video.medium) or f"one {shot_noun(video)}") + (f" ({camera})" if camera else "")


def _fade(video: Video, kind: str, advice: Advice) -> str | None:
    fade = next((effect for effect in video.effects if effect.type == kind), None)
    if fade is None:
        return None
    through = "transparency" if video.matte and not fade.color else plain_color(fade.color or "#000000", advice)
    return f"{through} over {seconds(fade.duration_s)}"


def _opening(video: Video, pacing: Pacing, advice: Advice) -> None:
    opening, first = pacing.opening, video.shots[0]
    if first.duration_s < _HELD_OPENER_S and opening.shots > 1:
        cuts = listed([clock(shot.start_s) for shot in video.shots[1 : opening.shots]], 5)
        what = shows(first, video.medium) if first.subject else ""
        text = f"Open on {what}, and cut" if what else "Cut"
        text += f" {times(opening.shots - 1)} in the first 3 s" + ("" if advice.loose else f" (at {cuts})")
    else:
        is_hook = any(part.role == "hook" for part in video.story)
        text = f"Open {'with a hook: ' if is_hook else 'on '}{_what(first, video, advice)}"
        text += f", held for {seconds(first.duration_s)}" if len(video.shots) > 1 else ""
    if fade := _fade(video, "fade_in", advice):
        text += f", fading up from {fade}"
    arrivals = {
        "words on screen": [line.start_s for line in video.words if line.role in ("title", "caption")],
        "the voice": [line.start_s for line in video.speech],
        "the steady beat": video.beats.times_s if video.beats.bpm else [],
    }
    waits = sorted((min(times_s) - opening.start_s, what) for what, times_s in arrivals.items() if times_s)
    early = [
        f"{what} {f'by {seconds(wait_s)}' if wait_s > 0.25 else 'at once'}" for wait_s, what in waits if wait_s < 3
    ]
    late = [f"{what} for {seconds(wait_s)}" for wait_s, what in waits if wait_s >= 3]
    text += (f". Bring in {listed(early)}" if early else "") + (f". Hold back {listed(late)}" if late else "")
    if len(video.shots) > 1 or fade or waits:
        advice.take("structure", text + ".", seen_in([first]))


def _card(shot: Shot, video: Video) -> str:
    lines = lines_of(shot, video.words)
    titles = [line for line in lines if line.role == "title"]
    held = term_words(own_terms(shot, video), "graphic")[:3]
    held += ["a line of type" if len(titles) == 1 else "lines of type"] if titles else []
    held += [name for name in notable_words(lines) if name != "prices"]
    if video.styling and video.styling.end_button and (button := wordings()["graphic"]["button"]) not in held:
        held.append(button)
    is_built = len(titles) > 2 and len({round(2 * line.start_s) for line in titles}) > 2
    parts = [
        f"a card with {listed(held) or 'type or a logo'}",
        "centred" * bool(shot.layout and shot.layout.kind == "centred"),
        (ground := background_names([shot])[0]) and f"on {ground}",
        "built up line by line" * is_built,
    ]
    return ", ".join(filter(None, parts))


def _ending(video: Video, pacing: Pacing, last: Shot, card: StoryPart | None, advice: Advice) -> None:
    fade = _fade(video, "fade_out", advice)
    tail_s = video.studied.end_s - last.end_s if video.shots[-1].is_blank else 0
    if not (card or fade or tail_s > 0.5 or last.duration_s > 2 * pacing.median_s):
        return  # it stops at its usual pace, as an excerpt does
    what = _card(last, video) if card else _what(last, video, advice)
    if card and lines_of(last, video.words):
        advice.trait("structure", 0.35, "It closes on an end card.")
    steps = [f"end on {what}, held for {seconds(last.duration_s)}"]
    steps += [f"fade to {fade}"] if fade else []
    steps += [f"leave {seconds(tail_s)} of {_what(video.shots[-1], video, advice)}"] if tail_s > 0.5 else []
    advice.take("structure", sentence(", then ".join(steps)), seen_in([last]))
