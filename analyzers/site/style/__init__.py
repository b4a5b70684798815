"""A site's colours, type and spacing, from what its pages paint."""

from collections.abc import Sequence
from typing import NamedTuple

from ....briefs.models.site_style import Scheme, Spacing, Typography
from ..view import View
from .breakpoints import breakpoints_of
from .facts import StyledPage, StyleFacts
from .paint import Painting, paint
from .scheme import scheme_of
from .spacing import spacing_of
from .typography import typography_of

__all__ = ["Style", "StyleFacts", "StyledPage", "measure_scheme", "measure_style"]


class Style(NamedTuple):
    scheme: Scheme
    typography: Typography
    spacing: Spacing
    breakpoints_px: list[int]
    colors: dict[str, str]
    fonts: dict[str, str]
    paintings: list[Painting]


def measure_style(pages: Sequence[StyledPage]) -> Style:
    """Measures the design tokens. The entry page is first, and outvotes the others together."""
    paintings = [paint(page.desktop) for page in pages]
    scheme = scheme_of(paintings, pages[0].facts)
    typography = typography_of(pages, paintings, scheme.by_role["background"])
    breakpoints_px = breakpoints_of([page.facts for page in pages])
    return Style(scheme, typography, spacing_of(paintings), breakpoints_px, scheme.by_role, typography.fonts, paintings)


def measure_scheme(views: Sequence[View], facts: StyleFacts) -> Scheme:
    """Measures one colour scheme. The entry page's view is first, and the facts are that page's."""
    return scheme_of([paint(view) for view in views], facts)
