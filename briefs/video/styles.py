"""styles.ass: their title and caption styles, each with a sample line of our own words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from ..models.video import Video
from ..models.words import CAP_HEIGHT_EM, Captions, ScreenLine, TypeStyle
from ..phrasing import clock
from .advice.terms import commonest
from .entrances import habits, lines_in

# An ASS size is the face's whole line, ascent and descent. In the usual faces that is 1.2 em.
_LINE_EM = 1.2
_SAFE_MARGIN = 0.05  # of the width: the title-safe area of EBU R 95
_SAMPLE_S = 3.0
_SAMPLE = "Sample words go here in this style and at this very place"
_GENERIC = {"serif": "serif", "slab": "serif", "mono": "monospace", "script": "cursive"}
_STYLE_FIELDS = (
    "Name, Fontname, Fontsize, PrimaryColour, SecondaryColour, OutlineColour, BackColour, Bold, Italic, Underline, "
    "StrikeOut, ScaleX, ScaleY, Spacing, Angle, BorderStyle, Outline, Shadow, Alignment, MarginL, MarginR, MarginV, "
    "Encoding"
)
_FROM = {"left": (-1, 0), "right": (1, 0), "above": (0, -1), "below": (0, 1)}


def style_names(video: Video) -> list[str]:
    """Headline, Headline 2, Caption: one for each of the type styles."""
    kinds = [style.kind for style in video.type_styles]
    nths = [kinds[: at + 1].count(kind) for at, kind in enumerate(kinds)]
    return [f"{kind.capitalize()}{f' {nth}' * (nth > 1)}" for kind, nth in zip(kinds, nths, strict=True)]


def subtitle_styles(video: Video) -> str:
    styles = [
        _Style(name, style, lines_in(video, number), video)
        for number, (name, style) in enumerate(zip(style_names(video), video.type_styles, strict=True), 1)
    ]
    lines = [
        "[Script Info]",
        "; Each face is the closest open typeface. Install it, or the player uses another.",
        "ScriptType: v4.00+",
        f"PlayResX: {video.width}",
        f"PlayResY: {video.height}",
        "ScaledBorderAndShadow: yes",
        "YCbCr Matrix: None",
        "",
        "[V4+ Styles]",
        f"Format: {_STYLE_FIELDS}",
        *(style.definition() for style in styles),
        "",
        "[Events]",
        "Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text",
        *(event for at, style in enumerate(styles) for event in style.sample(at * _SAMPLE_S)),
    ]
    return "\n".join(lines) + "\n"


def _bgr(hex_color: str) -> str:
    return f"{hex_color[5:7]}{hex_color[3:5]}{hex_color[1:3]}".upper()


def _stamp(time_s: float) -> str:
    return f"0:{clock(time_s, 2):0>8}"


@dataclass(frozen=True)
class _Style:
    name: str
    style: TypeStyle
    lines: Sequence[ScreenLine]
    video: Video

    @property
    def captions(self) -> Captions | None:
        return self.video.captions if self.style.kind == "caption" else None

    @property
    def em_px(self) -> float:
        return self.style.height_share * self.video.height / CAP_HEIGHT_EM

    @property
    def anchor(self) -> tuple[int, int, int]:
        """The alignment, as on a number pad, and the point that the block is aligned to."""
        style, video = self.style, self.video
        across = 0.5 if style.across is None or style.align is None else style.across
        down = style.down
        if down is None:
            down = median([(line.box[1] + line.box[3] / 2) / video.height for line in self.lines] or [0.5])
        column = {"left": 1, "right": 3}.get(style.align or "", 2)
        half_px = style.rows * _LINE_EM * self.em_px / 2
        row, edge_px = (0, half_px) if down > 0.5 else (6, -half_px)
        return (
            row + column,
            round(across * video.width),
            round(min(max(0, down * video.height + edge_px), video.height)),
        )

    def definition(self) -> str:
        font, em_px, width = self.style.font, self.em_px, self.video.width
        alignment, x_px, y_px = self.anchor
        safe_px = round(_SAFE_MARGIN * width)
        reach_px = max(safe_px, min(x_px, width - x_px) - safe_px)  # centred words lie midway between the margins
        sides = {1: (x_px, safe_px), 2: (x_px - reach_px, width - x_px - reach_px), 0: (safe_px, width - x_px)}
        own = self.captions
        box = own.box if own else commonest((line.box_color for line in self.lines), 0)
        outline = own.outline if own else commonest((line.outline for line in self.lines), 0)
        shadow = own.shadow if own else commonest((line.shadow for line in self.lines), 0)
        fields = [
            self.name,
            (font and (font.family or _GENERIC.get(font.face_class or ""))) or "sans-serif",
            round(_LINE_EM * em_px),
            *(f"&H00{_bgr(color)}" for color in (self.style.color, self.style.color, box or outline or "#000000")),
            "&H60000000",
            -bool(font and (font.weight or 400) >= 600),
            -bool(font and font.italic),
            "0,0,100,100",
            round(((font and font.tracking_em) or 0) * em_px, 1),
            0,
            3 if box else 1,
            round(em_px * (0.18 if box else 0.07 if outline else 0), 1),
            round(0.05 * em_px * bool(shadow), 1),
            alignment,
            *sides[alignment % 3],
            y_px if alignment > 3 else self.video.height - y_px,
            1,
        ]
        return f"Style: {','.join(map(str, fields))}"

    def sample(self, start_s: float) -> Iterator[str]:
        def event(layer: int, from_s: float, to_s: float, text: str) -> str:
            return f"Dialogue: {layer},{_stamp(start_s + from_s)},{_stamp(start_s + to_s)},{self.name},,0,0,0,,{text}"

        own, words = self.captions, self._words()
        if not own and commonest(
            (line.on_plain_ground and not (line.on_transparency or line.box_color) for line in self.lines), 0
        ):
            width, height = self.video.width, self.video.height
            card = rf"{{\an7\pos(0,0)\bord0\shad0\c&H{_bgr(self.style.background)}&\p1}}"
            yield event(0, 0, _SAMPLE_S, f"{card}m 0 0 l {width} 0 {width} {height} 0 {height}")
        if not (own and own.highlight):
            yield event(1, 0, _SAMPLE_S, self._entering(words))
            return
        color = f"&H{_bgr(own.highlight)}&"
        mark = rf"\3c{color}\bord{0.18 * self.em_px:.1f}" if own.highlight_kind == "box" else rf"\c{color}"
        marked = range(len(words)) if own.highlight_moves else [len(words) - 1]
        for turn, at in enumerate(marked):
            text = "".join([*words[:at], rf"{{{mark}}}{words[at]}{{\r}}", *words[at + 1 :]])
            yield event(1, _SAMPLE_S * turn / len(marked), _SAMPLE_S * (turn + 1) / len(marked), text)

    def _words(self) -> list[str]:
        """As many as theirs, in as many rows. Each ends in the space or the break that follows it."""
        style = self.style
        words = ["123"] if style.kind == "numeral" else _SAMPLE.split()[: max(1, style.words_at_a_time)]
        case = "upper" if commonest((line.text.isupper() for line in self.lines), 0) else style.font and style.font.case
        recased = {"upper": str.upper, "lower": str.lower, "title": str.title}.get(case or "", str)
        per_row = -(-len(words) // max(1, style.rows))
        gaps = [r"\N" if at % per_row == 0 else " " for at in range(1, len(words))]
        return [recased(word) + gap for word, gap in zip(words, [*gaps, ""], strict=True)]

    def _entering(self, words: list[str]) -> str:
        if not (usual := habits(self.lines)):
            return "".join(words)
        lines, line = usual[0].lines, usual[0].lines[0]
        whole_ms = round(1000 * median(each.entrance_s or 0 for each in lines))
        fades = line.entrance in ("fade", "wipe") or line.fades_in
        _, x_px, y_px = self.anchor
        tags = ""
        if line.comes_from and line.entrance != "wipe":
            dx, dy = (round(way * (line.travel or 1) * CAP_HEIGHT_EM * self.em_px) for way in _FROM[line.comes_from])
            tags = rf"\move({x_px + dx},{y_px + dy},{x_px},{y_px},0,{max(1, whole_ms)})"
        elif line.entrance == "scale":
            start = round(100 * (line.start_scale or 0.5))
            tags = rf"\fscx{start}\fscy{start}\t(0,{max(1, whole_ms)},\fscx100\fscy100)"
        by_letter = line.unit == "letter" or line.entrance == "type_on"
        if not (by_letter or line.unit == "word"):
            tags += rf"\fad({whole_ms},0)" * fades
            return f"{{{tags}}}" * bool(tags) + "".join(words)
        pieces = [piece for word in words for piece in _letters(word)] if by_letter else words
        step_ms = round(1000 * line.stagger_s) if line.stagger_s else whole_ms // len(pieces)
        own_ms = max(1, 2 * step_ms * fades)
        return f"{{{tags}}}" * bool(tags) + "".join(
            rf"{{\alpha&HFF&\t({at * step_ms},{at * step_ms + own_ms},\alpha&H00&)}}{piece}"
            for at, piece in enumerate(pieces)
        )


def _letters(word: str) -> list[str]:
    bare = word.removesuffix(r"\N").removesuffix(" ")
    return [*bare[:-1], word[len(bare) - 1 :]]
