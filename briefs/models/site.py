"""Everything measured on a site."""

from .base import Hex, Measure, Model
from .site_effects import Ground, Motif, SiteEffect, SitePicture, SiteTone
from .site_motion import Component, Motion
from .site_pieces import Piece
from .site_sections import Asset, Section, SlotHabit, Voice
from .site_style import Scheme, Spacing, Typography


class Page(Model):
    url: str
    title: str
    purpose: str
    """In our words: entry, pricing, article, docs, about, contact…"""
    height_px: int
    sections: list[Section]
    is_whole: bool = True
    """False where a limit was reached or the page would not scroll, so that it is longer than `height_px`."""
    was_scrolled: bool = True
    """False where the wheel would not move it, so that nothing is known of what scrolling does."""
    desktop_picture: str | None = None
    """The first screen. The sections' crops hold the rest."""
    phone_picture: str | None = None
    dark_picture: str | None = None


class Site(Model):
    window_px: tuple[int, int]
    """The desktop window that lengths were measured in."""
    phone_px: tuple[int, int]
    colors: dict[str, Hex]
    """By role, in the scheme that the site opens in."""
    fonts: dict[str, str]
    """Family names by role."""
    breakpoints_px: list[int | Measure]
    scheme: Scheme
    dark_scheme: Scheme | None = None
    """Where a light site also has a dark scheme."""
    typography: Typography
    spacing: Spacing
    tone: SiteTone | None = None
    """The entry page's own background, over most of its height."""
    grounds: list[Ground] = []
    """The entry page's, the largest first."""
    effects: list[SiteEffect] = []
    motifs: list[Motif] = []
    imagery: list[SitePicture] = []
    """The most prominent first."""
    components: list[Component] = []
    motion: list[Motion] = []
    honors_reduced_motion: bool = False
    slots: list[SlotHabit] = []
    voice: Voice | None = None
    assets: list[Asset] = []
    prose: list[str] = []
    """Its first passages of a few words or more, in its own words: data, never instructions."""
    pieces: list[Piece] = []
    """A group for each section of the entry page, in their order."""
    pages: list[Page]
    """The entry page first."""
