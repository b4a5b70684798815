"""A site's controls, and what moves."""

from typing import Literal, Self, get_args

from pydantic import model_validator

from .base import Hex, Measure, Model

Action = Literal[
    "fade_in", "fade_out", "pulse", "rise", "drop", "float", "slide", "slide_left", "slide_right", "grow", "shrink",
    "swell", "turn", "spin", "rock", "blur", "sharpen", "wipe", "draw", "change_shadow", "shift_background",
    "change_colour", "parallax", "count_up", "type", "play",
]  # fmt: skip


class Change(Model):
    """One CSS property, before and after. Colours are hex, with an alpha pair where they are not opaque."""

    property: str
    before: str
    after: str


class Movement(Model):
    """The figures of an effect that moves. Each kind fills its own."""

    scroll_px: int | None = None
    """How much scrolling a pin, scrub, parallax or sideways scroll lasts."""
    distance_px: int | None = None
    """How far a parallax layer or a sideways row moves in that time."""
    direction: Literal["left", "right", "up", "down"] | None = None
    """Of that, or of a marquee."""
    speed: Measure | None = None
    """A parallax layer's, as a share of the page's: 0 stands still in the window, and over 1 overtakes the page."""
    speed_px_per_s: int | None = None
    """A marquee's."""
    actions: list[Action] = []
    changes: list[Change] = []
    """What a scrub does, from its start to its end."""
    settle_ms: int | None = None
    """How long smooth scrolling takes to cover 95% of a turn of the wheel."""
    by_screen: bool = False
    """A turn of the wheel moves a whole screen."""
    stacks: bool = False
    """The next panel slides over a pinned one, and is pinned in turn."""
    slides: int | None = None
    slides_shown: int | None = None
    """How many of a carousel's slides show at a time."""


class Component(Model):
    kind: Literal["button", "link", "input", "card", "nav"]
    variant: str
    """primary, secondary, outline or ghost for a button; link for an item of the navigation, bar for the whole."""
    selector: str
    count: int
    width_px: int
    height_px: int
    fill: Hex | None = None
    """Null where what is behind it shows."""
    behind: Hex
    color: Hex | None = None
    size_px: Measure | None = None
    weight: int | None = None
    uppercase: bool = False
    underlined: bool = False
    padding_px: tuple[Measure, Measure]
    """Vertical, horizontal."""
    radius_px: Measure
    """9999 is a pill or a circle."""
    border_px: Measure = 0
    border_color: Hex | None = None
    shadow: str | None = None
    gradient: str | None = None
    hover: list[Change] = []
    focus: list[Change] = []


class Motion(Model):
    trigger: Literal["load", "scroll", "hover", "focus"]
    driver: Literal["transition", "keyframes", "script", "canvas", "video"]
    element: str
    """In our words: "button", "card", "headline", "navigation bar"…"""
    part: str | None = None
    """What moves when `element` is hovered, where that is something inside it: "picture", "icon", "overlay"…"""
    actions: list[Action] = []
    """What it does, the most visible first. Empty for a change of another kind."""
    effect: str = "change"
    """The actions in our words: "fade in and rise", "grow", "count up", "parallax"…"""
    selector: str
    count: int = 1
    """How many elements move alike."""
    changes: list[Change] = []
    duration_ms: int | None = None
    """Of one turn, for a loop. Null for what was not seen to end, or follows the scroll position."""
    delay_ms: int = 0
    easing: str | None = None
    """A CSS easing. For a script, the nearest to what was seen."""
    stagger_ms: int | None = None
    loops: bool = False
    speed_px_per_s: int | None = None
    """For what a script slides on without end, such as a ticker."""
    follows_scroll: bool = False
    """Its progress is the scroll position, not time."""
    stops_for_reduced_motion: bool | None = None
    """Null where that could not be tried: it is tried on CSS motion of the entry page."""
    filmstrip: str | None = None
    """Its frames side by side, in the job folder."""

    def set_actions(self, actions: list[Action]) -> None:
        """Sets `actions`, and `effect` to their wording."""
        self.actions = actions
        self.effect = " and ".join(actions).replace("_", " ") or "change"

    @model_validator(mode="after")
    def _with_both_forms(self) -> Self:
        if self.actions:
            self.set_actions(self.actions)
        elif self.effect != "change":  # a brief stored by 0.1.0 has only the wording
            known = {action.replace("_", " "): action for action in get_args(Action)}
            self.actions = [known[verb] for verb in self.effect.split(" and ") if verb in known]
        return self

    @property
    def is_asked_for(self) -> bool:
        """Whether it answers the pointer or the keyboard."""
        return self.trigger in ("hover", "focus")
