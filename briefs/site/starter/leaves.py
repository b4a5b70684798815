"""One text, control or picture as an element, with a placeholder for what it held."""

from ...models.site_pieces import Frame, Lettering, Piece
from ...tokens.css import rem
from .draft import Draft, Scope, insets, paint
from .fitting import fit, width_em
from .geometry import Span, runs_off
from .lettering import ink, set_in
from .markup import Tag
from .pictures import icon, picture
from .sheet import COMPONENTS
from .stresses import stressed

_PART_NAMES = {"headline": "title", "subhead": "lead", "list": "point"}
_MOST_PADDING_EM = 2
_CODE_LINE_PX, _TABLE_ROW_PX, _MAX_ROWS = 24, 48, 40


def leaf(piece: Piece, room: Span, scope: Scope) -> Tag:
    if piece.kind == "button" and piece.lettering:
        return _button(piece, piece.lettering, room, scope)
    if piece.lettering:
        return _text(piece, piece.lettering, room, scope)
    if piece.kind == "input":
        return _field(piece, scope.draft)
    if piece.kind in ("code", "table"):
        return _listing(piece, scope.draft)
    if piece.kind == "panel":
        return _panel(piece, scope.draft)
    is_small = piece.kind == "logo" and max(piece.box[2:]) <= 48
    return icon(piece, scope) if piece.kind == "icon" or is_small else picture(piece, scope)


def _panel(piece: Piece, draft: Draft) -> Tag:
    width_px, height_px = piece.outer[2:]
    size = {"width": rem(width_px)} | (
        {"height": rem(height_px)} if height_px < 100 else {"aspect-ratio": f"{width_px} / {height_px}"}
    )
    return Tag("div", ["shape"]).style("shape", size | (paint(piece.frame, draft.theme) if piece.frame else {}))


def _text(piece: Piece, lettering: Lettering, room: Span, scope: Scope) -> Tag:
    draft, padding = scope.draft, insets(piece.frame, piece.box) if piece.frame else (0, 0, 0)
    padding = tuple(min(length, _MOST_PADDING_EM * lettering.size_px) for length in padding)
    bleeds = lettering.lines == 1 and runs_off(piece.box, draft.site.window_px[0])
    words, measure_em = fit(piece, piece.box[2] * 1.1 if bleeds else room.width - 2 * padding[1], scope)
    tag = Tag("p", [], stressed(words, lettering, draft))
    set_in(tag, _PART_NAMES.get(piece.kind, piece.kind), lettering, draft)
    tag.wear("nowrap" * (bleeds or (" " not in words and lettering.size_px >= 20)))
    if measure_em and not piece.frame:
        margin = {"center": "auto", "right": "auto 0"}.get(lettering.align)
        tag.style("text", {"max-width": f"{measure_em:g}em", "margin-inline": margin})
    if lettering.lines > 1 or piece.frame:
        align = (
            "center"
            if lettering.lines == 1 and lettering.words <= 4 and Span.of(piece.outer).side_of(piece.box) == "center"
            else lettering.align
        )
        tag.style("text", {"text-align": align if align != "left" else None})
    is_title = draft.title is lettering
    if piece.kind == "headline" or is_title:
        tag.name = "h1" if is_title and not draft.counts["h1"] else "h3" if scope.ordinal else "h2"
        draft.counts[tag.name] += 1
        if lettering.linked and scope.ordinal:
            tag.children = [Tag("a", [], tag.children, {"href": anchor(draft)})]
    elif piece.kind == "logo":
        tag.name, tag.children, tag.attributes = "a", ["Brand"], {"href": "#top"}
    elif piece.kind == "link":
        tag.name, tag.attributes = "a", {"href": anchor(draft)}
    elif lettering.form == "quotation" or (
        scope.section.role == "testimonials" and scope.ordinal and lettering.words > 11
    ):
        tag.name = "blockquote"
    if piece.frame:
        spaces = " ".join(map(draft.theme.space, padding[: 2 if abs(padding[0] - padding[2]) <= 2 else 3]))
        look = {"padding": spaces} | paint(piece.frame, draft.theme)
        tag.wear(draft.sheet.class_for(COMPONENTS, "tag" if lettering.lines == 1 else "note", look))
    return tag.style("text", {"color": ink(lettering, scope.on(piece.frame))})


def anchor(draft: Draft) -> str:
    draft.counts["link"] += 1
    return "#" + draft.anchors[(draft.counts["link"] - 1) % len(draft.anchors)]


def _button(piece: Piece, lettering: Lettering, room: Span, scope: Scope) -> Tag:
    draft, frame = scope.draft, piece.frame or Frame(box=piece.box)
    like = min(
        (component for component in draft.site.components if component.kind == "button"),
        key=lambda component: abs(component.height_px - frame.box[3]),
        default=None,
    )
    side_px = min(max(like.padding_px[1] if like else 0, lettering.size_px), frame.box[2] / 4)
    look = paint(frame, draft.theme)
    is_primary = "var(--color-primary)" in (look["background-color"] or "") + (look["background-image"] or "")
    is_filled = frame.gradient or len(frame.fill or "") == len("#rrggbb")
    variant = (
        "primary"
        if is_primary and is_filled
        else "secondary"
        if is_filled
        else "outline"
        if frame.border_px
        else "ghost"
    )
    is_on_primary = variant == "primary" and lettering.color == draft.site.colors.get("on_primary", "")
    look |= {
        "color": "var(--color-on-primary)" if is_on_primary else ink(lettering, scope.on(frame)),
        "min-height": rem(2 * round(frame.box[3] / 2)),
        "padding-inline": draft.theme.space(side_px),
    }
    words = fit(piece, frame.box[2] - side_px, scope).words
    tag = Tag("a", ["button"], [words], {"href": anchor(draft)})
    if frame.box[2] > 1.2 * (width_em(words, lettering, draft) * lettering.size_px + 2 * side_px):
        tag.style("button", {"min-width": f"min({rem(frame.box[2])}, 100%)"})
    tag.wear(draft.sheet.class_for(COMPONENTS, f"button-{variant}", look))
    return set_in(tag, "button", lettering, draft)


def _field(piece: Piece, draft: Draft) -> Tag:
    height_px = piece.outer[3]
    label = draft.placeholders.words(2, 11)
    tag = Tag("textarea" if height_px > 80 else "input", ["field"], [], {"aria-label": label, "placeholder": label})
    look = paint(piece.frame, draft.theme) if piece.frame else {}
    tag.wear(draft.sheet.class_for(COMPONENTS, "field-look", look | {"height": rem(height_px)}))
    return tag.style("field", {})


def _listing(piece: Piece, draft: Draft) -> Tag:
    words, height_px = draft.placeholders.words, piece.outer[3]
    if piece.kind == "code":
        lines = [
            words(3, 14 + 7 * (at % 3)).lower() for at in range(min(max(1, height_px // _CODE_LINE_PX - 1), _MAX_ROWS))
        ]
        tag = Tag("pre", [], ["\n".join(lines)])
    else:
        count = min(max(2, height_px // _TABLE_ROW_PX), _MAX_ROWS)
        rows = [Tag("tr", [], [Tag("td" if at else "th", [], [words(1, 6)]) for _ in range(3)]) for at in range(count)]
        tag = Tag("table", [], [*rows])
    look = paint(piece.frame, draft.theme) if piece.frame else {}
    look["color"] = piece.tone and draft.theme.color(piece.tone, ink=True)
    return tag.style(piece.kind, look | {"height": rem(height_px)})


def question(piece: Piece, scope: Scope) -> Tag | None:
    """Writes an item of an FAQ as a fold; None for anything else."""
    texts = [one.lettering for one in piece.walk() if one.lettering]
    if scope.section.role != "faq" or not piece.is_item or not 1 <= len(texts) <= 2:
        return None
    draft, asked = scope.draft, texts[0].model_copy(update={"form": "question"})
    summary = Tag("summary", [], [draft.placeholders.text(asked, asked.characters)])
    set_in(summary, "question", asked, draft).style("question", {"color": ink(asked, scope)})
    answer = draft.placeholders.words(*((texts[1].words, texts[1].characters) if texts[1:] else (24, 150)))
    details = Tag("details", [], [summary, Tag("p", [], [answer + "."])], {"open": ""} if texts[1:] else {})
    if not (piece.frame and piece.children):  # or else its card is drawn round it
        summary.style("question", {"min-height": rem(piece.outer[3]) * (len(texts) == 1), "align-items": "center"})
        if frame := next(
            (one.frame for one in piece.walk() if one.frame and one.outer[2] > 0.9 * piece.outer[2]), None
        ):
            details.wear(draft.sheet.class_for(COMPONENTS, "question", paint(frame, draft.theme)))
            details.style("fold", {"padding-inline": "1.25rem" * (frame.border_sides == "all")})
    return Tag("div", [], [details])
