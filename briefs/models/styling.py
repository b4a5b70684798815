"""What a stylist, a set designer or a graphic designer would note."""

from typing import Literal

from .base import Hex, Instant, Measure, Model

CardFeature = Literal["rounded", "soft_shadow", "hard_shadow", "outline", "glow", "tilted", "pills", "bubbles"]


class LonePerson(Model):
    """How the shots of one person alone are dressed and framed. It need not be the same person in each."""

    share: Measure
    """Of the clip's time."""
    times_s: list[Instant]
    """Of the stills that were measured."""
    wears: Hex | None = None
    """The main colour below the face, where most of the stills agree."""
    backdrop: Hex | None = None
    """The main colour beside the head, where most of the stills agree."""
    is_backdrop_plain: bool = False
    backdrop_lightness: Measure | None = None
    """Luma from 0 to 1, where most of the stills agree."""
    headroom: Measure | None = None
    """Share of the frame's height above the head, where most of the stills agree."""


class CardSighting(Model):
    """A way in which the cards, panels and buttons of motion graphics or a screen are drawn."""

    feature: CardFeature
    """hard_shadow: solid and offset. outline: a thin line. tilted: turned in the plane or in perspective.
    pills: small shapes with round ends, holding a label. bubbles: staggered left and right, as in a chat."""
    times_s: list[Instant]
    """Of the stills that show it."""


class ProgressBar(Model):
    """A line along an edge that grows steadily from the left as the clip plays."""

    edge: Literal["top", "bottom"]
    color: Hex


class Wallpaper(Model):
    """A colourful backdrop that shows all round a recorded window, if only between zooms."""

    colors: list[Hex]
    """Up to three, the commonest first."""
    time_s: Instant
    """Of the first still that shows it."""


class Styling(Model):
    """From up to twenty stills in each minute or two. What is missing may be there all the same."""

    person: LonePerson | None = None
    cards: list[CardSighting] = []
    card_color: Hex | None = None
    """The fill that most cards have."""
    end_button: Hex | None = None
    """The fill of a lone button on the last scene."""
    progress_bar: ProgressBar | None = None
    wallpaper: Wallpaper | None = None
