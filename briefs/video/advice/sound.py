"""Voice, pulse and loudness."""

from itertools import pairwise
from statistics import median

from ...advice import Advice
from ...models.base import Span
from ...models.sound import Loudness, Voice
from ...models.video import Video
from ...phrasing import between, clock, counted, listed, number, percent, seconds
from ..spans import joined, total_s
from .terms import for_share, moments, stretches, whereabouts

_SURE_EVENT = 0.75
_MOST_EVENTS = 3
_TOGETHER_S = 0.15
_AROUND_S = 4
_PAUSE_S = 0.7
_BUILD_LU = 6  # about half as loud again
_DROP_LU = 18
_SAME_TEMPO = 0.06
_MIN_LISTEN_S = 10  # a shorter clip cannot show that it has no pulse, or drops out
_MIN_RANGE_S = 6  # the range compares windows of 3 s
_UNMIXED_LUFS = -35  # far below any delivery standard: broadcast asks for -23
_MUSIC_SHARE = 0.25  # a pulse over less of the time may as well be chopping or footsteps


def has_music(video: Video) -> bool:
    """A pulse for a good part of the time, and one that does not keep falling silent as chopping does."""
    pulse_s = total_s(video.beats.pulses)
    drops = _drops(video.loudness) if video.loudness else []
    silent_s = total_s(d for d in drops for pulse in video.beats.pulses if pulse.start_s < d.start_s < pulse.end_s)
    return pulse_s >= _MUSIC_SHARE * video.duration_s and silent_s < 0.1 * pulse_s


def advise(video: Video, advice: Advice) -> None:
    whole, length = between(video.studied.start_s, video.studied.end_s), seconds(video.duration_s)
    if not video.has_sound:
        advice.take("music", f"Make all {length} work without sound.", f"no sound in {whole}")
        advice.trait("music", 0.2, "No sound: the picture carries everything.")
        return
    if video.voice and video.speech:
        _speech(video, video.voice, advice)
    elif advice.measured("speech", "sound") and not video.unread_voice_s:
        advice.take("speech", f"Use no spoken voice in all {length}.", f"no speech found in {whole}")
    if video.beats.bpm and video.beats.pulses:
        _tempo(video, video.beats.bpm, advice)
    elif advice.measured("beats", "sound") and video.loudness and video.duration_s >= _MIN_LISTEN_S:
        text = f"Do not drive the {length} with a beat: any music should have no steady pulse."
        advice.take("music", text, f"no tempo found in {whole}")
    _bars(video, advice)
    _events(video, advice)
    if video.loudness and video.loudness.curve_lufs:
        _loudness(video, video.loudness, advice)


def _speech(video: Video, voice: Voice, advice: Advice) -> None:
    passages = joined(((line.start_s, line.end_s) for line in video.speech), _PAUSE_S)
    count = sum(len(line.words) or len(line.text.split()) for line in video.speech)
    pace = f"{round(voice.words_per_minute / 5) * 5} words a minute"
    if advice.loose:
        text = f"Let a voice fill {percent(voice.share)} of the time, at about {pace}"
    else:
        when = f"between {clock(passages[0].start_s, 0)} and {clock(passages[-1].end_s, 0)}"
        text = f"Write about {counted(count, 'word')}, spoken at {pace} {when}"
        if len(passages) > 2:
            length = seconds(median(passage.duration_s for passage in passages))
            pause = seconds(median(after.start_s - before.end_s for before, after in pairwise(passages)))
            text += f", in {len(passages):,} passages of about {length} with {pause} between them"
    text += "."
    if len(languages := list(dict.fromkeys(line.language for line in video.speech if line.language))) > 1:
        text += f" Theirs is in {len(languages)} languages ({listed(languages, 5)})."
    advice.take("speech", text, stretches(passages))
    if voice.share >= 0.5:
        advice.trait("speech", 0.2 + 0.35 * voice.share, f"Led by a voice {for_share(voice.share)}, at {pace}.")
    else:
        advice.trait("speech", 0.35, f"Few words: {count:,} spoken, over {percent(voice.share)} of the time.")


def _tempo(video: Video, bpm: float, advice: Advice) -> None:
    nearest = min(video.beats.pulses, key=lambda pulse: abs(pulse.bpm - bpm))
    playing = [pulse for pulse in video.beats.pulses if abs(pulse.bpm / nearest.bpm - 1) < _SAME_TEMPO]
    others = [pulse for pulse in video.beats.pulses if pulse not in playing]
    beats_s = video.beats.times_s
    share = total_s(playing) / video.duration_s
    if advice.loose:
        tempo = f"{round(bpm * 0.92 / 5) * 5} to {round(bpm * 1.08 / 5) * 5} BPM"
    else:
        tempo = (
            f"{bpm:.1f} BPM, with a beat at {clock(playing[0].start_s, 2)},"
            if advice.exact
            else f"about {number(bpm)} BPM"
        )
    when = for_share(share) if advice.loose or share > 0.85 else f"over {stretches(playing)}"
    action = "Run music at" if has_music(video) else "Let the sound fall into a pulse of"
    evidence = f"{counted(len(beats_s), 'beat')}, {between(beats_s[0], beats_s[-1])}"
    changes = [_tempo_name(p.bpm, bpm) + ("" if advice.loose else f" at {clock(p.start_s, 0)}") for p in others]
    text = f"{action} {tempo} {when}." + (f" Go to {listed(list(dict.fromkeys(changes)), 3)}." if others else "")
    advice.take("music", text, evidence)
    advice.trait("music", 0.25 + 0.2 * share, f"A steady {number(bpm)} BPM pulse {for_share(share)}.")


def _bars(video: Video, advice: Advice) -> None:
    downbeats_s, sync = video.beats.downbeats_s, video.cuts_on_beat
    if not (downbeats_s and sync and sync.deliberate and (beats := video.beats.beats_per_bar)):
        return
    on_one = [join for join in video.transitions if any(abs(join.start_s - s) <= sync.window_s for s in downbeats_s)]
    if len(on_one) >= max(4, 0.6 * sync.cuts):
        advice.take(
            "music", f"Put {len(on_one):,} of the cuts on the first beat of a {beats}-beat bar.", moments(on_one)
        )


def _events(video: Video, advice: Advice) -> None:
    """A drop or a break shapes a whole piece, so one is enough. Hits have to recur."""
    sure = [event for event in video.music_events if event.confidence >= _SURE_EVENT]
    for event in [event for event in sure if event.type != "hit"][:_MOST_EVENTS]:
        when = whereabouts(event.time_s, video) if advice.loose else f"at {clock(event.time_s)}"
        action = "Let the music drop in" if event.type == "drop" else "Let the music fall away"
        picture = _picture_at(event.time_s, video)
        text = f"{action} {when}, by {abs(event.strength_db):.0f} dB" + (
            f", and {listed(picture)}." if picture else "."
        )
        advice.take("music", text, clock(event.time_s))
        if event.type == "drop" and picture:
            advice.trait("music", 0.6, f"The music drops at {clock(event.time_s, 0)}, and the picture turns with it.")
    if len(hits_s := [event.time_s for event in sure if event.type == "hit"]) > 1:
        with_cut = sum(_changes_near(time_s, video) for time_s in hits_s)
        text = f"Accent it with {len(hits_s):,} hits" + (f", {with_cut:,} of them on a cut." if with_cut > 1 else ".")
        advice.take("music", text, listed([clock(time_s) for time_s in hits_s], 4))


def _changes_near(time_s: float, video: Video) -> bool:
    return any(join.start_s - _TOGETHER_S <= time_s <= join.end_s + _TOGETHER_S for join in video.transitions)


def _picture_at(time_s: float, video: Video) -> list[str]:
    """What the picture does at a moment of the music, as instructions."""
    steps = ["change the shot on it"] if _changes_near(time_s, video) else []
    if any(each.type in ("flash", "strobe") and abs(each.start_s - time_s) < _TOGETHER_S for each in video.effects):
        steps.append("flash the picture")
    before, after = (
        sum(0 < side * (shot.start_s - time_s) - _TOGETHER_S < _AROUND_S for shot in video.shots[1:])
        for side in (-1, 1)
    )
    if max(before, after) >= max(4, 2 * min(before, after)):
        pace = "faster" if after > before else "more slowly"
        steps.append(f"cut {pace} from there ({before} cuts in the {_AROUND_S} s before, {after} after)")
    return steps


def _tempo_name(bpm: float, main_bpm: float) -> str:
    kin = {"half time": 0.5, "double time": 2}
    return next(
        (name for name, ratio in kin.items() if abs(bpm / main_bpm / ratio - 1) < _SAME_TEMPO), f"{number(bpm)} BPM"
    )


def _loudness(video: Video, loudness: Loudness, advice: Advice) -> None:
    if loudness.integrated_lufs < _UNMIXED_LUFS:
        evidence = f"{loudness.integrated_lufs:.0f} LUFS, peak {loudness.peak_dbfs:.1f} dBFS"
        advice.take("music", "Set your own level: theirs is faint, as sound is before it is mixed.", evidence)
        return
    curve = loudness.curve_lufs
    steps = max(1, round(max(2.0, video.duration_s / 10) / loudness.step_s))
    levels = [median(curve[start : start + steps]) for start in range(0, max(1, len(curve) - steps // 2), steps)]
    peak = levels.index(max(levels))
    peak_s = min(loudness.start_s + (peak + 0.5) * steps * loudness.step_s, video.studied.end_s)
    rise_lu = round(levels[peak] - median(levels[: max(1, peak // 2)]))
    text = "Mix it" if advice.loose else f"Mix to {loudness.integrated_lufs:.{int(advice.exact)}f} LUFS"
    if peak >= 3 and _BUILD_LU <= rise_lu < 40:
        way_in = percent((peak_s - video.studied.start_s) / video.duration_s)
        where = f"{way_in} of the way in" if advice.loose else f"at {clock(peak_s, 0)}"
        text += f" as a build: start {rise_lu} dB down and reach the loudest passage {where}."
        trait = f"Sound that builds by {rise_lu} dB to a peak at {clock(peak_s, 0)}."
        advice.trait("music", 0.3 + min(0.3, rise_lu / 60), trait)
    elif video.duration_s < _MIN_RANGE_S:
        text += " at one level."
    else:
        manner = "at an even level" if loudness.range_lu < 6 else "with room to swell"
        text += f" {manner}: {round(loudness.range_lu)} dB between its quiet and loud passages."
    if 0 < len(drops := _drops(loudness)) <= 4 and video.duration_s >= _MIN_LISTEN_S and not video.voice:
        where = f"for {seconds(median(d.duration_s for d in drops))}" if advice.loose else f"at {stretches(drops, 4)}"
        text += f" Drop almost to silence {where}."
    if loudness.peak_dbfs > 0:
        text += " Theirs peaks over full scale; limit yours to -1 dBFS."
    advice.take("music", text, f"loudest near {clock(peak_s)}, peak {loudness.peak_dbfs:.1f} dBFS")


def _drops(loudness: Loudness) -> list[Span]:
    """Near-silences with full sound both before and after."""
    curve, step_s = loudness.curve_lufs, loudness.step_s
    full = [step for step, lufs in enumerate(curve) if lufs > loudness.integrated_lufs - _BUILD_LU]
    inner = range(full[0], full[-1]) if full else ()
    starts_s = (loudness.start_s + step * step_s for step in inner if curve[step] < loudness.integrated_lufs - _DROP_LU)
    return [run for run in joined(((s, s + step_s) for s in starts_s), step_s / 2) if run.duration_s >= 0.4]
