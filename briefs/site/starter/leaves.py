"""One text, control or picture as an element, with a placeholder for what it held."""

from ...models.site_pieces import Frame, Lettering, Piece
from ...tokens.css import rem
from .draft import Draft, Scope, insets, paint
from .geometry import Span
from .lettering import ink, set_in, words_for
from .markup import Tag
from .sheet import COMPONENTS

PICTURES = ("picture", "video", "canvas")
_PART_NAMES = {"headline": "title", "subhead": "lead", "list": "point"}
_BLANK = "data:image/svg+xml,%3Csvg xmlns=%22http://www.w3.org/2000/svg%22/%3E"
_MOST_PADDING_EM = 2
_SMALL_PICTURE_PX = 130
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
    is_small = max(piece.box[2:]) <= 48
    return (
        _icon(piece, scope.draft)
        if piece.kind == "icon" or (piece.kind == "logo" and is_small)
        else _picture(piece, scope)
    )


def _text(piece: Piece, lettering: Lettering, room: Span, scope: Scope) -> Tag:
    draft, padding = scope.draft, insets(piece.frame, piece.box) if piece.frame else (0, 0, 0)
    padding = tuple(min(length, _MOST_PADDING_EM * lettering.size_px) for length in padding)
    words = words_for(lettering, room.width - 2 * padding[1], scope)
    tag = set_in(Tag("p", [], [words]), _PART_NAMES.get(piece.kind, piece.kind), lettering, draft)
    if piece.kind == "headline":
        tag.name = "h3" if scope.ordinal else "h2" if draft.counts["h1"] else "h1"
        draft.counts[tag.name] += 1
        if lettering.linked and scope.ordinal:
            tag.children = [Tag("a", [], [words], {"href": anchor(draft)})]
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
    tag = Tag("a", ["button"], [words_for(lettering, frame.box[2] - side_px, scope)], {"href": anchor(draft)})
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
    return tag.style(piece.kind, look | {"height": rem(height_px)})


def _icon(piece: Piece, draft: Draft) -> Tag:
    tag = Tag("svg", ["icon"], [Tag("use", attributes={"href": "#icon"})], {"aria-hidden": "true"})
    side_px = min(piece.outer[2:])
    look = {
        "--size": rem(2 * round(side_px / 2)),
        "color": draft.theme.color(piece.tone, ink=True) if piece.tone else None,
    }
    if piece.frame:
        look |= paint(piece.frame, draft.theme)
        look["padding"] = rem(max(round(side_px / 5), round((side_px - min(piece.box[2:])) / 2)))
    return tag.style("logo" if piece.kind == "logo" else "icon", look)


def _picture(piece: Piece, scope: Scope) -> Tag:
    """The tone is the element's background, so that a real picture simply covers it."""
    width_px, height_px = piece.box[2:]
    source = "placeholder.svg" if min(width_px, height_px) > _SMALL_PICTURE_PX else _BLANK
    is_logo = piece.kind == "logo" or scope.section.role == "logos"
    attributes = {"src": source, "alt": "Logo" * is_logo, "width": str(width_px), "height": str(height_px)}
    tag = Tag("img", ["picture"], [], attributes | {"style": f"--tone: {piece.tone}"} if piece.tone else attributes)
    if piece.frame:
        look = paint(piece.frame, scope.draft.theme) | {"background-color": None, "background-image": None}
        tag.wear(scope.draft.sheet.class_for(COMPONENTS, "frame", look))
    return tag.style("logo" if is_logo else "picture", {})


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
