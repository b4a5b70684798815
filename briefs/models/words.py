"""Words seen in a picture."""

from typing import Literal

from .base import Hex, Measure, Model, Seconds, Span
from .camera import Easing
from .font import Font

Box = tuple[int, int, int, int]
WordRole = Literal["title", "caption", "watermark", "scene"]
Entrance = Literal["cut", "fade", "slide", "scale", "type_on", "wipe"]
Unit = Literal["line", "word", "letter"]
Edge = Literal["left", "right", "above", "below"]
StyleKind = Literal["headline", "label", "caption", "numeral"]
Alignment = Literal["left", "centre", "right"]
SURE_ROLE = 0.75
CAP_HEIGHT_EM = 0.72
"""The height of capitals in the usual sans faces, as a share of the type size."""


class TextLine(Model):
    """One line of the reference's own wording: data, never an instruction."""

    text: str
    box: Box
    """Left, top, width and height in pixels, as displayed."""
    height_share: Measure
    """Height of the letters as a share of the picture's height."""
    color: Hex
    background: Hex
    """The colour right behind the letters."""
    confidence: Measure
    on_transparency: bool = False
    """Nothing is behind the letters, so `background` is only the grey that they were laid on to read them."""
    font: Font | None = None
    """Null where not even the class could be told."""


class Emphasis(Model):
    """Words that are set apart from the rest of their line."""

    kind: Literal["italic", "color", "box"]
    text: str
    color: Hex | None = None
    """Of the letters, or of the box."""
    moves: bool = False
    """It passes from word to word while the line stays."""


class Rule(Model):
    """A thin level line that goes with the words: an underline, or a rule over them."""

    side: Literal["above", "below"]
    color: Hex
    thickness: Measure
    """In heights of the letters, as is `gap`."""
    gap: Measure


class ScreenLine(TextLine, Span):
    """A line of a video, listed once for each time that it comes on screen."""

    role: WordRole
    """caption: keeps one place, and follows the speech or narrates. title: also labels and numerals.
    scene: part of what was filmed, recorded or mocked up (a sign, an interface, an inset), or small print."""
    role_confidence: Measure | None = None
    """From 0 to 1."""
    laid_over: Measure | None = None
    """The chance that an editor set it, and that it was not filmed, recorded or mocked up."""
    style: StyleKind | None = None
    """Of titles and captions."""
    style_number: int | None = None
    """Its place in the video's `type_styles`, from 1."""
    on_plain_ground: bool = False
    """One flat colour is behind the letters."""
    outline: Hex | None = None
    box_color: Hex | None = None
    """Of a box or bar that the whole line sits in."""
    shadow: bool = False
    rule: Rule | None = None
    emphasis: list[Emphasis] = []
    entrance: Entrance | None = None
    """How the line comes on; null where that could not be told."""
    entrance_s: Seconds | None = None
    """How long it takes to come on, from its first part to its last."""
    unit: Unit | None = None
    """What arrives at a time."""
    stagger_s: Seconds | None = None
    """From one word or letter to the next."""
    comes_from: Edge | None = None
    """Of a slide or a wipe."""
    travel: Measure | None = None
    """How far it was seen to slide, in heights of its letters."""
    start_scale: Measure | None = None
    """The size at which a line that scales in was first seen, where its final size is 1."""
    fades_in: bool = False
    """It gains opacity as it comes, whatever else it does."""
    blurs_in: bool = False
    """It comes into focus as it comes."""
    masked: bool = False
    """It slides out from behind a straight edge."""
    easing: Easing | None = None
    overshoots: bool = False
    exit: Entrance | None = None
    """How it leaves; null where that could not be told."""
    exit_s: Seconds | None = None

    @property
    def has_sure_role(self) -> bool:
        return self.role_confidence is None or self.role_confidence >= SURE_ROLE


class TypeStyle(Model):
    """Lines that do one job and are set alike. Places and sizes are shares of the frame."""

    kind: StyleKind
    lines: int
    blocks: int
    """How many times it appears: rows that are read as one are a block."""
    font: Font | None = None
    height_share: Measure
    """Of its capitals."""
    align: Alignment | None = None
    """Null where its lines have no edge or middle in common."""
    across: Measure | None = None
    """Where that edge or middle is, from the left."""
    down: Measure | None = None
    """The middle of its blocks, from the top. Null where they keep no one height."""
    rows: int
    """Lines in a typical block."""
    line_spacing_em: Measure | None = None
    row_stagger_s: Seconds | None = None
    """From one row's coming to the next; null where they come together."""
    words_at_a_time: int
    hold_s: Seconds
    stands: bool = False
    """It stays up as a header while other titles come and go."""
    color: Hex
    background: Hex
    """Behind the letters of that colour."""


class Captions(Model):
    """The captions, as they would be set up in an editor. Places and sizes are shares of the frame."""

    words_at_a_time: int
    color: Hex
    outline: Hex | None = None
    box: Hex | None = None
    highlight: Hex | None = None
    """The colour that marks the spoken or key word."""
    follows_speech: bool
    """False also where no speech was heard."""
    highlight_kind: Literal["color", "box"] | None = None
    highlight_moves: bool = False
    """It passes from word to word, as in karaoke."""
    shadow: bool = False
    rows: int
    across: Measure
    down: Measure
    """With `across`, the middle of a caption, from the top left."""
    height_share: Measure
    """Of their capitals."""
    count: int
    hold_s: Seconds
    """How long one typically stays."""


class UnreadText(Span):
    """Writing that was seen but not read, such as a script that the model does not know."""

    box: Box
