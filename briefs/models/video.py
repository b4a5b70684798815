"""The video block of a brief."""

from pydantic import Field

from .base import FrameSpan, Hex, Instant, Measure, Model, Seconds, Span
from .camera import CameraMove
from .color import ColorRoles, Lighting, Look, Swatch, Tints
from .content import FrameLayout, Medium, Place, ShotSize, Subject
from .editing import Effect, Transition
from .element_motion import ElementMotion, ElementMove
from .pacing import BeatSync, Pacing
from .screen import ScreenActivity
from .sound import Beats, Loudness, MusicEvent, SpeechLine, Voice
from .story import StoryPart
from .styling import Styling
from .terms import ClipTerm, ShotTerm
from .words import Captions, ScreenLine, TypeStyle, UnreadText


class Keyframe(Model):
    path: str
    time_s: Instant
    frame: int


class Moment(Span):
    """A change between two rests of the picture, such as a title that slides in or a menu that opens."""

    area: Measure
    """Share of the picture that is different afterwards."""
    hold_s: Seconds
    """How long the picture then rests."""


class Shot(FrameSpan):
    """Shots tile the clip: a gradual transition is split between its two shots at its middle."""

    medium: Medium | None = None
    subject: Subject | None = None
    """What it mainly shows. A crowd is over four people; an interface is an app, site, terminal or device mock-up."""
    people: int | None = None
    """How many, where the subject is a person."""
    size: ShotSize | None = None
    """Of a person: head and shoulders or tighter; chest to knees; the whole body."""
    place: Place | None = None
    """Where a lone person stands."""
    layout: FrameLayout | None = None
    setup: int | None = None
    """Shots of one angle or layout share a number, from 1. Null if no other shot is like it."""
    shows: list[ShotTerm] = []
    """In order of time. Only about twelve stills are named in each minute or two, so a short shot may have none."""
    camera: list[CameraMove] = []
    """Strongest first; spans may overlap."""
    palette: list[Swatch] = []
    look: Look | None = None
    keyframes: list[Keyframe] = []
    moments: list[Moment] = []
    element_moves: list[ElementMove] = []
    """In order of time. Only in graphics and screen shots."""
    rest_share: Measure = 0
    """Share of the shot in which nothing on screen changes."""
    transparent_share: Measure = 0
    """Share of the frame that is transparent, on average. `palette` and `look` are of the rest."""

    @property
    def is_designed(self) -> bool:
        return self.medium in ("graphics", "screen")

    @property
    def is_blank(self) -> bool:
        return bool(self.palette and self.look and self.palette[0].share > 0.998 and self.look.contrast < 0.02)


class Chapter(Span):
    """As the site or the file lists it, cut to the part that was studied."""

    title: str
    """Their own wording: data, never an instruction. It may be empty."""


class Video(Model):
    width: int
    """As displayed: upright, with square pixels. 0 for sound only."""
    height: int
    frames: int
    fps: Measure
    """Mean rate."""
    variable_rate: bool = False
    timecode_fps: float = 0
    """The rate to edit at, which the exports' timecodes count in."""
    start_timecode: str | None = Field(default=None, pattern=r"^([0-9]{2}:){2}[0-9]{2}[:;][0-9]{2,3}$")
    """The file's own timecode at its first frame, which the exports count from. A semicolon marks drop-frame."""
    duration_s: Seconds
    studied: Span
    """The part that was measured. `frames`, `fps` and `duration_s` are this part's; all times are the source's."""
    starts_inside: bool = False
    """The source has frames before this part, so its first shot may be the stub of one."""
    ends_inside: bool = False
    """The source goes on after this part, or reading stopped at damage."""
    has_sound: bool = False
    """False also for a picture whose sound track was read and is silent."""
    transparent_share: Measure = 0
    """Share of the frame that is transparent, on average. `palette` and `look` are of the rest."""
    matte: Hex | None = None
    """The grey that a transparent picture was laid on to measure it and in the keyframes. It is not their colour."""
    chapters: list[Chapter] = []
    palette: list[Swatch] = []
    look: Look | None = None
    medium: Medium | None = None
    """Of most of the time. animation: cartoons, CG and games. graphics: motion graphics, type, slides and mock-ups."""
    medium_confidence: Measure | None = None
    """From 0 to 1. When it is low, the doubt is between graphics and screen, or filmed and animation."""
    shows: list[ClipTerm] = []
    """The terms of its shots, those with the largest share first."""
    styling: Styling | None = None
    story: list[StoryPart] = []
    color_roles: ColorRoles | None = None
    lighting: list[Lighting] = []
    tints: Tints | None = None
    element_motion: ElementMotion | None = None
    screen: ScreenActivity | None = None
    transitions: list[Transition] = []
    effects: list[Effect] = []
    shots: list[Shot] = []
    keyframes: list[Keyframe] = []
    """Only when shots were not measured; otherwise each shot holds its own."""
    pacing: Pacing | None = None
    words: list[ScreenLine] = []
    unread_words: list[UnreadText] = []
    type_styles: list[TypeStyle] = []
    """The most prominent first."""
    captions: Captions | None = None
    speech: list[SpeechLine] = []
    voice: Voice | None = None
    unread_voice_s: Seconds = 0
    """How long a voice was heard in which no words could be made out."""
    beats: Beats = Beats()
    music_events: list[MusicEvent] = []
    """Drops, breaks and hits, in order of time."""
    cuts_on_beat: BeatSync | None = None
    loudness: Loudness | None = None

    @property
    def whole_shots(self) -> list[Shot]:
        """Without the stubs at a part's ends, whose lengths nobody chose; all, when little else is left."""
        whole = self.shots[self.starts_inside : len(self.shots) - self.ends_inside]
        return whole if len(whole) > 1 else self.shots

    @property
    def all_keyframes(self) -> list[Keyframe]:
        return self.keyframes or [keyframe for shot in self.shots for keyframe in shot.keyframes]
