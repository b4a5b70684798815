"""The colours of one scheme: roles, shares, text on its background, and gradients."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from ....briefs.color_math import AA_CONTRAST, contrast, distance, luminance, oklch
from ....briefs.color_words import degrees_apart
from ....briefs.models.color import Swatch
from ....briefs.models.site_style import ColorPair, ColorUse, Gradient, Scheme
from ... import css
from ...color.chroma import is_chromatic, is_shade
from .brand import accents
from .effects import Ramp, ramp_of
from .facts import StyleFacts
from .paint import PaintedElement, Painting
from .tally import Tally, Votes, page_votes
from .tone import measure_tone

_LARGE_TEXT_CONTRAST = 3.0  # WCAG's, from 24 px, or 18.66 px in bold
_DARK_LUMINANCE = 0.18  # mid grey
_SURFACE_CONTRAST = 1.6  # a panel nearer to the background than this takes the same text
_MAX_MUTED_CONTRAST = 11.0  # near-black beside black is not muted
_WATERMARK_CONTRAST = 1.6  # a giant word fainter than this is an ornament
_MAX_BORDER_PX = 8
_SAME_GROUND_DISTANCE, _OTHER_GROUND_DISTANCE = 5, 30
_STOP_DISTANCE = 15
_DRENCHED_CHROMA = 0.13  # a page of such a colour, with black or white on it, has that for its brand
_BLOCK_SHARE = 0.2
_MIN_SHARE = 0.002
_MIN_SECONDARY_CLAIM = 0.2  # of the primary's
_MIN_HUE_GAP_DEGREES = 25


def scheme_of(paintings: Sequence[Painting], facts: StyleFacts) -> Scheme:
    votes = page_votes(len(paintings))
    areas: dict[str, float] = defaultdict(float)
    for painting, vote in zip(paintings, votes, strict=True):
        for color, share in painting.areas.items():
            areas[color] += vote * share
    roles = _Roles(paintings, areas)
    roles.find_inks()
    roles.find_accents(facts)
    roles.find_grounds()
    roles.find_border()
    largest = sorted(areas, key=lambda color: -areas[color])[:10]
    return Scheme(
        dark=luminance(roles.background) < _DARK_LUMINANCE,
        uses=sorted(roles.uses.values(), key=lambda use: _ROLE_ORDER.index(use.role)),
        palette=[Swatch(hex=color, share=areas[color]) for color in largest if areas[color] >= _MIN_SHARE],
        picture_share=sum(vote * painting.picture_share for painting, vote in zip(paintings, votes, strict=True)),
        pairs=_pairs(roles.texts),
        gradients=_gradients(paintings),
    )


_ROLE_ORDER = (
    "primary", "on_primary", "secondary", "background", "surface", "inverse", "on_inverse",
    "text", "heading", "muted", "link", "border",
)  # fmt: skip


def _background(entry: Painting, areas: dict[str, float]) -> str:
    """What the styles paint, unless the screenshot shows nothing like it in the page's own tone."""
    painted = _painted_background(entry, areas)
    tone, grounds = measure_tone([entry])
    own = [ground for ground in grounds if tone in (ground.tone, "mixed")]
    reach = _SAME_GROUND_DISTANCE if tone == "colour" else _OTHER_GROUND_DISTANCE
    if not own or any(distance(ground.color, painted) <= reach for ground in own):
        return painted
    shown = next((ground for ground in own if not ground.is_picture), own[0])
    # Behind a page of pictures, what is painted may still be what its words stand on.
    behind = (mark.letters for mark in entry.marks if mark.ink_background.hex == painted and not mark.on_picture)
    if shown.is_picture and 3 * sum(behind) > entry.letters:
        return painted
    large = [
        color for color, share in areas.items() if share >= 0.1 and distance(color, shown.color) < _SAME_GROUND_DISTANCE
    ]
    return max(large, key=areas.__getitem__, default=shown.color)


def _painted_background(entry: Painting, areas: dict[str, float]) -> str:
    """The largest plain background; then, of those like it, the one that reaches the page's sides, as cards do not."""
    canvas = entry.canvas.hex
    claims = {
        color: share * (2 if color == canvas else 0.3 if is_chromatic(color) else 1) for color, share in areas.items()
    }
    largest = max(claims, key=lambda color: claims[color], default=canvas)
    large = [color for color in entry.margins if areas[color] >= 0.25 * areas[largest]]
    alike = [color for color in large if contrast(color, largest) < 1.25 and not is_chromatic(color)]
    return max([largest, *alike], key=lambda color: entry.margins.get(color, 0) * (2 if color == canvas else 1))


class _Roles:
    def __init__(self, paintings: Sequence[Painting], areas: dict[str, float]) -> None:
        self.paintings, self.areas = paintings, areas
        self.root = paintings[0].view.root
        self.uses: dict[str, ColorUse] = {}
        voting = list(zip(paintings, page_votes(len(paintings)), strict=True))
        self.marks = [(mark, vote) for painting, vote in voting for mark in painting.marks]
        self.texts = [
            (mark, vote * mark.letters / painting.letters)
            for painting, vote in voting
            for mark in painting.marks
            if mark.letters and mark.ink and contrast(mark.ink.hex, mark.ink_background.hex) > 1.1
        ]
        self.background = _background(paintings[0], areas)

    def give(self, role: str, color: str, votes: Votes, *used_for: str) -> None:
        self.uses[role] = ColorUse(
            role=role,
            hex=color,
            share=self.areas.get(color, 0),
            used_for=list(used_for) or votes.on,
            selector=votes.selector,
        )

    def give_winner(self, role: str, tally: Tally[str], *used_for: str) -> None:
        if color := tally.winner:
            self.give(role, color, tally[color], *used_for)

    def inks(self, wanted: Callable[[PaintedElement], object]) -> Tally[str]:
        tally: Tally[str] = Tally()
        for mark, weight in self.texts:
            if mark.ink and not mark.in_code and wanted(mark):
                tally.add(mark.ink.hex, mark.element, weight)
        return tally

    def is_on_page(self, mark: PaintedElement) -> bool:
        return not mark.on_picture and contrast(mark.ink_background.hex, self.background) < _SURFACE_CONTRAST

    def find_grounds(self) -> None:
        fills: Tally[str] = Tally()
        for mark, _ in self.marks:
            if mark.fill and mark.control != "button":
                fills.add(mark.fill.hex, mark.element, 1, place_of(mark, self.root.rect.width))
        self.give("background", self.background, fills.get(self.background) or Votes(self.root), "the page")
        if self.background not in self.areas:  # it is the mean of a gradient, which is painted as one of its stops
            near = (share for color, share in self.areas.items() if distance(color, self.background) < _STOP_DISTANCE)
            self.uses["background"].share = min(1, sum(near))
        for color in sorted(fills, key=lambda color: -self.areas.get(color, 0)):
            if self.areas.get(color, 0) < 2.5 * _MIN_SHARE or is_shade(color, self.uses["primary"].hex):
                continue
            apart = contrast(color, self.background)
            role = "surface" if apart < _SURFACE_CONTRAST else "inverse" if apart >= AA_CONTRAST else ""
            if role and apart > 1.02 and role not in self.uses:
                self.give(role, color, fills[color])
        if inverse := self.uses.get("inverse"):
            inks = self.inks(lambda mark: mark.ink_background.hex == inverse.hex)
            if common := inks.ranked(least_share=0.1):
                self.give("on_inverse", *max(common, key=lambda item: contrast(item[0], inverse.hex)), "text")

    def find_inks(self) -> None:
        prose = self.inks(lambda mark: self.is_on_page(mark) and not mark.control and not mark.heading)
        prose = prose or self.inks(self.is_on_page)
        plain = "#ffffff" if luminance(self.background) < _DARK_LUMINANCE else "#000000"
        ranked = [color for color, _ in prose.ranked(4, least_share=0.04) if not is_chromatic(color)]
        # Landing pages set most of their sentences in the muted colour, beside a stronger one.
        text = prose.winner or plain
        stronger = [color for color in ranked if self.strength(color) > 1.4 * self.strength(text)]
        stronger = [color for color in stronger if prose[color].weight > 0.15 * prose[text].weight]
        everything = self.inks(self.is_on_page)
        body = next((child for child in self.root.children if child.tag == "body"), self.root)
        inherited = css.color(body.style["color"]).over(self.paintings[0].canvas).hex
        is_used = inherited in dict(everything.ranked(least_share=0.1))
        text = inherited if is_used and self.strength(inherited) >= self.strength(text) else next(iter(stronger), text)
        self.give("text", text, prose.get(text) or everything.get(text) or Votes(self.root), "body text")
        faint = min(self.strength(text) / 1.25, _MAX_MUTED_CONTRAST)
        fainter = (color for color in ranked if self.strength(color) < faint)
        if muted := next(fainter, None):
            self.give("muted", muted, prose[muted], "secondary text")
        headings: Tally[str] = Tally()
        for mark, weight in self.texts:
            is_plain = mark.element.style["background-clip"] != "text"
            is_read = mark.ink and self.strength(mark.ink.hex) >= _WATERMARK_CONTRAST
            if mark.ink and mark.heading and is_plain and is_read and self.is_on_page(mark):
                size = css.px(mark.element.style["font-size"])
                headings.add(mark.ink.hex, mark.element, weight * size**2)
        self.give_winner("heading", headings, "headings")
        links = self.inks(lambda mark: mark.control == "link" and not mark.heading and self.is_on_page(mark))
        for color, votes in links.items():
            votes.weight *= 4 if is_chromatic(color) else 1  # footers are full of grey links
        self.give_winner("link", links, "links")

    def strength(self, color: str) -> float:
        return contrast(color, self.background)

    def find_accents(self, facts: StyleFacts) -> None:
        ranked = accents(self.paintings, facts).ranked()
        _, chroma, _ = oklch(self.background)
        if chroma >= _DRENCHED_CHROMA and not (ranked and is_chromatic(ranked[0][0])):
            self.give("primary", self.background, Votes(self.root), "the page")
            return
        if not ranked:
            plain = self.uses.get("link") or self.uses["text"]
            self.uses["primary"] = plain.model_copy(update={"role": "primary"})
            return
        primary, claim = ranked[0]
        # Where a hue fills whole bands, its buttons and words are only tints of it.
        blocks = (each for each in ranked if self.areas.get(each[0], 0) >= _BLOCK_SHARE and is_chromatic(each[0]))
        if is_chromatic(primary):
            primary, claim = next((each for each in blocks if not _is_another_hue(each[0], primary)), ranked[0])
        self.give("primary", primary, claim)
        on_primary = self.inks(lambda mark: mark.ink_background.hex == primary and mark.control == "button")
        on_primary = on_primary or self.inks(lambda mark: mark.ink_background.hex == primary)
        self.give_winner("on_primary", on_primary, "text on the primary colour")
        for color, votes in ranked[1:]:
            if votes.weight >= _MIN_SECONDARY_CLAIM * claim.weight and _is_another_hue(color, primary):
                self.give("secondary", color, votes)
                break

    def find_border(self) -> None:
        edges: Tally[str] = Tally()
        for mark, vote in self.marks:
            if (edge := edge_of(mark)) and contrast(mark.background.hex, self.background) < _SURFACE_CONTRAST:
                is_quiet = not is_chromatic(edge[1]) and not mark.is_control
                weight = vote * mark.seen.width * (1 if is_quiet else 0.2)
                edges.add(edge[1], mark.element, weight, place_of(mark, self.root.rect.width))
        self.give_winner("border", edges)


def edge_of(mark: PaintedElement) -> tuple[float, str] | None:
    """Measures the width and painted colour of its top or else its bottom border, where that shows."""
    style = mark.element.style
    for side in ("top", "bottom"):
        if 0 < (width := css.px(style[f"border-{side}-width"])) <= _MAX_BORDER_PX:
            inside = mark.fill or mark.background
            color = css.color(style[f"border-{side}-color"])
            edge = color._replace(alpha=color.alpha * mark.opacity).over(inside).hex
            # A box that is all border is a drawn arrow.
            if edge not in (inside.hex, mark.background.hex) and mark.seen.width > 4 * width:
                return width, edge
    return None


def place_of(mark: PaintedElement, page_width_px: float) -> str:
    """Classifies where on the page a colour is used."""
    if mark.control in ("button", "input"):
        return f"{mark.control}s"
    if mark.in_code:
        return "code"
    if mark.element.tag in ("img", "video", "picture", "figure", "canvas", "iframe"):
        return "pictures"
    if mark.element.tag in ("table", "tr", "td", "th"):
        return "tables"
    if mark.is_card:
        return "cards"
    if mark.seen.height <= 4:
        return "rules"
    if mark.seen.width > 0.8 * page_width_px:
        return "sections"
    return "panels" if mark.seen.width > 140 else "small shapes"


def _is_another_hue(color: str, primary: str) -> bool:
    gap = degrees_apart(oklch(color).hue_degrees, oklch(primary).hue_degrees)
    return is_chromatic(color) and (gap >= _MIN_HUE_GAP_DEGREES or not is_chromatic(primary))


def _pairs(texts: list[tuple[PaintedElement, float]]) -> list[ColorPair]:
    tally: Tally[tuple[str, str]] = Tally()
    sizes: dict[tuple[str, str], Tally[tuple[float, bool]]] = defaultdict(Tally)
    picture_grounds: dict[str, list[str]] = defaultdict(list)
    for mark, weight in texts:
        if not mark.ink or mark.in_code:
            continue
        ink, behind, style = mark.ink.hex, mark.ink_background.hex, mark.element.style
        if mark.on_picture:  # no two lines on a photograph have quite the same background
            known = picture_grounds[ink]
            behind = next((other for other in known[:8] if distance(other, behind) < 12), behind)
            known += [] if behind in known else [behind]
        tally.add((ink, behind), mark.element, weight, mark.control)
        sizes[ink, behind].add((css.px(style["font-size"]), float(style["font-weight"]) >= 700), mark.element, weight)
    pairs = []
    for rank, ((ink, behind), votes) in enumerate(tally.ranked(40)):
        if (rank < 8 and votes.weight >= 2 * _MIN_SHARE) or "button" in votes.places:
            size, bold = sizes[ink, behind].ranked(1)[0][0]
            ratio = contrast(ink, behind)
            needed = _LARGE_TEXT_CONTRAST if size >= (18.66 if bold else 24) else AA_CONTRAST
            pairs.append(
                ColorPair(
                    text=ink,
                    background=behind,
                    contrast=round(ratio, 2),
                    share=votes.weight,
                    size_px=round(size, 1),
                    passes=ratio >= needed,
                    selector=votes.selector,
                )
            )
    return pairs[:10]


def _gradients(paintings: Sequence[Painting]) -> list[Gradient]:
    tally: Tally[Ramp] = Tally()
    for painting, vote in zip(paintings, page_votes(len(paintings)), strict=True):
        for mark in painting.marks:
            ramp = ramp_of(mark.element.style["background-image"])
            shows = ramp and len(set(ramp.stops)) > 1 and any(stop.alpha for stop in ramp.stops)
            if ramp and shows and mark.seen.area >= 600 and mark.control != "input":
                share = vote * mark.seen.area / painting.view.rect.area
                tally.add(ramp, mark.element, share, _gradient_place(mark, painting))
    return [
        Gradient.model_validate(
            {
                "css": ramp.written,
                "stops": [stop.hex for stop in ramp.stops if stop.alpha],
                "angle_deg": ramp.angle_deg,
                "on": votes.on[0],
                "share": min(1, votes.weight),
                "selector": votes.selector,
            }
        )
        for ramp, votes in tally.ranked(6)
    ]


def _gradient_place(mark: PaintedElement, painting: Painting) -> str:
    style = mark.element.style
    if style["background-clip"].startswith("text"):
        return "text"
    if "url(" in style["background-image"]:
        return "picture"
    places = {"buttons": "button", "cards": "card", "sections": "section", "pictures": "picture"}
    return places.get(place_of(mark, painting.view.rect.width), "other")
