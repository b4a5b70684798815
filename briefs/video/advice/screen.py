"""What is done on a recorded or mocked-up screen, and how the screen is presented."""

from statistics import median

from ...advice import Advice
from ...color_words import Tint
from ...models.base import Span
from ...models.screen import DrawnLine, FloatingWindow, LiveInset, Pointer, ScreenActivity, Scroll, ViewMove
from ...models.video import Video
from ...phrasing import between, clock, counted, listed, number, percent, seconds, sentence
from ..spans import total_s
from .motion_terms import EASINGS, about_seconds, place_of
from .terms import commonest, for_share, moments, plain_color, stretches, times

_LARGE_POINTER = 0.03  # of the frame's long side: three times the usual size on a full screen
_MOSTLY_SHARE = 0.8
_LASTING_TYPING_S = 1.5
_LEAST_STROKES = 3  # as for any move that makes a trait
_BORDER_MARGIN = 0.025


def advise(video: Video, advice: Advice) -> None:
    if not (screen := video.screen):
        return
    is_recording = video.medium == "screen"
    actions = [
        screen.pointer and _pointer(screen.pointer, video, advice),
        screen.typing and _typing(screen.typing, video, advice),
        screen.scrolls and _scrolling(screen.scrolls, advice),
    ]
    if screen.counting:
        _counting(screen.counting, advice)
    if screen.bars:
        _growing(screen.bars, advice)
    if screen.dimmed:
        _dimming(screen, advice)
    view = _view(screen, video, advice)
    # In graphics, a line that wipes on passes for typing and a moving icon for a pointer.
    if is_recording and (told := "; ".join(filter(None, [listed([each for each in actions if each]), view]))):
        advice.trait("animation", 0.84 if any(actions) or not screen.is_fixed else 0.55, sentence(told))
    if screen.window:
        _window(screen.window, video, advice)
        if is_recording:
            advice.trait("content", 0.9, "The screen is set in from the edges, on a backdrop.")
    if screen.inset:
        _inset(screen.inset, advice)


# Each of these gives its takes. Those that return a clause for the trait do so if the finding is repeated or lasting.


def _pointer(pointer: Pointer, video: Video, advice: Advice) -> str:
    is_large = pointer.height * video.height >= _LARGE_POINTER * max(video.width, video.height)
    noun = "a large pointer" if is_large else "a pointer"
    way = {"curved": " in a hand's loose curves", "straight": " in straight glides", None: ""}[pointer.movement]
    size = f", about {percent(pointer.height)} of the frame's height" if is_large else ""
    text = f"Lead the eye with {noun} (the mouse cursor){size}: move it{way} to each thing in turn"
    evidence = moments(pointer.strokes)
    if len(pointer.clicks_s) >= 2:
        text += ", and click so that the screen answers"
        evidence += f"; answers at {listed([clock(time_s) for time_s in pointer.clicks_s], 3)}"
    advice.take("animation", f"{text}.", evidence)
    return "a pointer leads the eye about the screen" if len(pointer.strokes) >= _LEAST_STROKES else ""


def _typing(lines: list[DrawnLine], video: Video, advice: Advice) -> str:
    what = "a line" if len(lines) == 1 else "lines" if advice.loose else f"{len(lines)} lines"
    length = about_seconds([line.duration_s for line in lines]) + (" each" if len(lines) > 1 else "")
    text = f"Type {what} out letter by letter, as into a field or terminal, in {length}"
    place = commonest(place_of(line.region) for line in lines)
    advice.take("animation", text + (f", at the {place}." if place else "."), moments(lines))
    is_lasting = total_s(lines) >= max(_LASTING_TYPING_S, 0.15 * video.duration_s)
    return "text appears as if typed" if len(lines) > 1 or is_lasting else ""


def _counting(spans: list[Span], advice: Advice) -> None:
    text = f"Let a number count to its value in place, over {about_seconds([span.duration_s for span in spans])}."
    advice.take("animation", text, moments(spans))


def _growing(bars: list[DrawnLine], advice: Advice) -> None:
    what = "a bar or line" if len(bars) == 1 else "bars or lines"
    text = f"Let {what} grow from left to right over {about_seconds([bar.duration_s for bar in bars])}."
    advice.take("animation", text, moments(bars))


def _scrolling(scrolls: list[Scroll], advice: Advice) -> str:
    way = commonest((scroll.direction for scroll in scrolls), _MOSTLY_SHARE) or "up and down"
    speed = median(scroll.distance / scroll.duration_s for scroll in scrolls)
    often = "" if advice.loose else f" {times(len(scrolls))}"
    text = f"Scroll {way}{often}, for {about_seconds([scroll.duration_s for scroll in scrolls])} at a time"
    advice.take("animation", f"{text}, at about {number(speed)} frame heights a second.", moments(scrolls))
    return "the content scrolls" if len(scrolls) > 1 or total_s(scrolls) >= 2 else ""


def _dimming(screen: ScreenActivity, advice: Advice) -> None:
    often = "" if advice.loose else f", {times(len(screen.dimmed))}"
    text = f"Dim the page with a grey overlay behind the dialog or panel in use{often}."
    advice.take("animation", text, stretches(screen.dimmed))


def _view(screen: ScreenActivity, video: Video, advice: Advice) -> str:
    zooms = [move for move in screen.view_moves if move.kind != "pan"]
    pans = [move for move in screen.view_moves if move.kind == "pan"]
    if screen.is_fixed and video.medium == "screen":
        text = "Keep the frame of the recording fixed, with no zooms or pans."
        advice.take("animation", text, stretches([shot for shot in video.shots if shot.is_designed]))
        return "the frame stays fixed"
    if not zooms:
        return ""
    ways = {"zoom_in": "in", "zoom_out": "out"}
    way = " and ".join(dict.fromkeys(ways[zoom.kind] for zoom in zooms))
    often = "" if advice.loose else f" ({counted(len(zooms), 'zoom')})"
    amount = number(median(zoom.amount for zoom in zooms))
    advice.take("animation", f"Zoom {way} on the recording{often}, by about {amount}×{_timing(zooms)}.", moments(zooms))
    if pans:
        text = (
            f"While zoomed in, pan by about {percent(median(pan.amount for pan in pans))} of the frame{_timing(pans)}."
        )
        advice.take("animation", text, moments(pans))
    return "the view zooms to follow the action" if len(screen.view_moves) > 1 else ""


def _timing(moves: list[ViewMove]) -> str:
    easing = commonest(move.easing for move in moves)
    return f" over {about_seconds([move.duration_s for move in moves])}" + (f" {EASINGS[easing]}" if easing else "")


def _window(window: FloatingWindow, video: Video, advice: Advice) -> None:
    left, top, right, bottom = window.region
    margin = (
        min((1 - right + left) * video.width, (1 - bottom + top) * video.height) / 2 / min(video.width, video.height)
    )
    color, lightness = plain_color(window.backdrop, advice), Tint.of(window.backdrop).lightness
    tone = "dark " if lightness < 0.28 else "pale " if lightness > 0.72 else ""
    backdrop = f"a plain {color} backdrop" if window.is_on_plain else f"a {tone}wallpaper or gradient"
    if margin < _BORDER_MARGIN and window.is_on_plain:
        text = f"Frame the picture in a thin {color} border"
    else:
        noun = "window" if video.medium == "screen" else "main panel"
        text = f"Float the {noun} on {backdrop}, at {percent(right - left)} of the frame's width,"
    advice.take("content", f"{text} {for_share(window.share)}.", between(video.studied.start_s, video.studied.end_s))


def _inset(inset: LiveInset, advice: Advice) -> None:
    left, _, right, _ = inset.region
    text = f"Keep a live inset, such as a webcam's, at the {place_of(inset.region)} for {seconds(inset.duration_s)}"
    advice.take("content", f"{text}, at least {percent(right - left)} of the frame's width.", stretches([inset]))
