"""The page's sections: their order, backgrounds, containers and padding."""

from collections import Counter
from collections.abc import Sequence

from ...color_math import contrast
from ...models.site_pieces import Backdrop, Frame, Piece
from ...models.site_sections import Section
from ...tokens.css import rem
from ..terms import HEX_COLOR
from .draft import Draft, Placed, Scope
from .geometry import ACROSS, DOWN, Span, end
from .layout import stack
from .leaves import anchor
from .markup import Tag
from .pictures import backdrop

_LANDMARKS = {"nav": "header", "sidebar": "aside", "footer": "footer"}
_GUTTER_PX = 20
_TALLEST_BAR_PX = 140
_PHONE_PADDING_PX = 64  # at most, where a phone's was not measured


def section_names(sections: Sequence[Section]) -> list[str]:
    """Names each by its role, with a letter from the second on: a number would clash with those of its classes."""
    seen: Counter[str] = Counter()
    names = []
    for section in sections:
        laps, letter = divmod(seen[section.role], 26)
        names.append(section.role + f"-{'z' * laps}{chr(ord('a') + letter)}" * bool(seen[section.role]))
        seen[section.role] += 1
    return names


def section_tags(draft: Draft, roots: Sequence[Piece]) -> list[Tag]:
    page = draft.site.pages[0]
    in_flow = [section for section in page.sections if section.role != "sidebar" and not section.overlays_next]
    # Each reaches down to the next, so that the space between two is kept.
    tops = [0, *(section.desktop.box[1] for section in in_flow[1:]), page.height_px]
    reach = {id(section): (tops[at], tops[at + 1]) for at, section in enumerate(in_flow)}
    tags = []
    for section, root, name in zip(page.sections, roots, section_names(page.sections), strict=True):
        top, bottom = reach.get(id(section), (section.desktop.box[1], end(section.desktop.box, DOWN)))
        tags.append(_section(draft, section, root, (top, bottom)))
        tags[-1].attributes["id"] = name
    return tags


def body_tags(draft: Draft, tags: Sequence[Tag]) -> list[Tag]:
    """Puts the sections in `main`, between the bars and beside any sidebar."""
    first = next((at for at, tag in enumerate(tags) if tag.name != "header"), len(tags))
    last = len(tags) - (len(tags) > first and tags[-1].name == "footer")
    main = Tag("main", [], [tag for tag in tags[first:last] if tag.name != "aside"])
    pairs = zip(draft.site.pages[0].sections, tags, strict=True)
    sides = [(section.desktop.box, tag) for section, tag in pairs if tag.name == "aside"]
    if sides:
        middle = draft.site.window_px[0] / 2
        columns = sorted(
            [*((box[0], rem(box[2]), tag) for box, tag in sides), (middle, "1fr", main)], key=lambda one: one[0]
        )
        main = Tag("div", ["columns", "shell"], [tag for _, _, tag in columns])
        draft.sheet.add("Shell", ".shell", {"align-items": "stretch"})
        draft.sheet.add(
            "Shell", ".shell", {"grid-template-columns": " ".join(width for _, width, _ in columns)}, draft.sheet.wide
        )
    return [*tags[:first], main, *tags[last:]]


def _section(draft: Draft, section: Section, root: Piece, reach: tuple[int, int]) -> Tag:
    theme, box, phone = draft.theme, section.desktop.box, section.phone
    content = root.outer if root.children else (box[0], reach[0], box[2], 0)
    side_px = max(0, min(section.desktop.side_px, content[0] - box[0], end(box, ACROSS) - end(content, ACROSS)))
    leaves = [piece for piece in root.walk() if not piece.children]
    found = sum(bool(piece.phone_box) for piece in leaves)
    background = _background(section, seen := root.backdrop or Backdrop(), leaves, draft)
    on_phone = bool(phone) and found >= (0.5 * len(leaves) if section.role != "nav" else 1)
    is_flat = background and "background-image" not in background and not seen.shades
    scope = Scope(
        draft,
        section,
        on_phone,
        tuple(piece.box for piece in leaves if piece.lettering),
        behind=section.ground.color if is_flat else None,
    )
    room = Span(box[0] + side_px, end(box, ACROSS) - side_px)
    if sum(piece.lettering.form == "ordinal" for piece in leaves if piece.lettering) > 1:
        draft.placeholders.count_anew()  # one number alone goes on counting the sections
    container = Tag("div", ["container"], stack([root], room, scope) if root.children else [])
    if section.role == "nav":
        _make_bar(container, draft)
    elif any(piece.kind == "input" for piece in leaves):
        _make_form(container)
    above, below = max(0, content[1] - reach[0]), max(0, reach[1] - end(content, DOWN))
    below = min(below, _GUTTER_PX) if section.role == "sidebar" else below  # it is stretched instead
    phone_paddings = (phone.padding_top_px, phone.padding_bottom_px) if phone else (_PHONE_PADDING_PX,) * 2
    bar = next((one.section.phone for one in draft.sections[-1:] if one.section.overlays_next), None)
    least = (min(bar.box[3], _TALLEST_BAR_PX) + _GUTTER_PX if bar else 0, 0)
    paddings = dict.fromkeys(
        theme.space(wide, max(clear, min(wide, max(narrow, 12))))
        for wide, narrow, clear in zip((above, below), phone_paddings, least, strict=True)
    )
    tag = Tag(_LANDMARKS.get(section.role, "section"), [], [container])
    is_inset = side_px >= _GUTTER_PX
    tag.style(
        "",
        {"--width": theme.container(room.width) if is_inset else "100%", "padding-block": " ".join(paddings)},
        {"--gutter": None if is_inset else rem(round(side_px))},
    ).style("", background)
    tag.style("", {"border-radius": theme.radius(seen.radius_px, box[3])})
    for line in seen.rules:
        if (color := theme.value(line.border_color)) and not _is_ruled(line, draft):
            tag.style("", {f"border-{line.border_sides}": f"{line.border_px:g}px solid {color}"})
    if phone and (section.role == "hero" or (section.pictures and section.pictures.backdrop)):
        height = {"min-height": rem(min(phone.box[3], draft.site.phone_px[1])), "align-content": "center"}
        tag.style("", {}, narrow=height)
    if section.role == "nav":
        position = ("fixed" if section.pinned else "absolute") if section.overlays_next else "sticky" * section.pinned
        tag.style("", {"position": position, "top": rem(box[1]) * (section.overlays_next and 0 < box[1] < 120)})
    draft.sections.append(Placed(section, tag, *reach, below))
    return tag.wear("wide-only" * (section.role == "sidebar" and not phone))


def _is_ruled(line: Frame, draft: Draft) -> bool:
    """Whether the section above has drawn this line already."""
    return line.border_sides == "top" and any("border-bottom" in above.tag.always for above in draft.sections[-1:])


def _background(section: Section, seen: Backdrop, leaves: Sequence[Piece], draft: Draft) -> dict[str, str | None]:
    ground, theme = section.ground, draft.theme
    inks = [
        found[0][:7] for piece in leaves if piece.lettering and (found := HEX_COLOR.match(piece.lettering.color or ""))
    ]
    is_legible = 2 * sum(contrast(color, ground.color) < 2 for color in inks) <= len(inks)
    if ground.clear or (section.overlays_next and (ground.kind != "color" or not is_legible)):
        return {}
    if ground.kind in ("picture", "video") and section.role != "nav":
        return {"background": f'{ground.color} url("{backdrop(section, seen.tones, draft)}") center / cover'}
    is_lit = any(one.kind == "glow" and one.form == "blob" for one in draft.effects) and ground.kind == "color"
    gradient = theme.value(ground.css) if ground.kind == "gradient" else None
    is_sheer = gradient and "transparent" in gradient
    if seen.shades and (not is_legible or is_sheer or not (is_lit or gradient)):
        shades = [theme.color(shade) for shade in seen.shades]
        if section.role == "nav" or (len(set(shades)) == 1 and not is_sheer):
            return {"background-color": shades[len(shades) // 2]}
        return {"background-image": f"{gradient}, " * bool(is_sheer) + f"linear-gradient({', '.join(shades)})"}
    color = theme.color(ground.color)
    is_page = color == "var(--color-background)" and not section.pinned
    # Under a gradient the colour is the mean of the two, and the page's shows through what is not opaque.
    shows_page = gradient and (not is_sheer or ground.dark == draft.site.scheme.dark)
    return {"background-color": None if is_page or shows_page else color} | (
        {"background-image": gradient} if gradient else {}
    )


def _make_bar(container: Tag, draft: Draft) -> None:
    """Links that a phone does not show go into a menu."""
    container.name, container.attributes = "nav", {"aria-label": "Main"}
    hidden = [link for tag in container.walk() if "wide-only" in tag.classes for link in tag.walk() if link.name == "a"]
    links = [link for link in container.walk() if link.name == "a" and link.part == "link"]
    if not hidden and len(links) > 3:
        hidden = [link.wear("wide-only") for link in links]
    if hidden:
        entries = [
            Tag("li", [], [Tag("a", [], link.children, {"href": link.attributes.get("href") or anchor(draft)})])
            for link in hidden
        ]
        menu = Tag("details", ["menu", "narrow-only"], [Tag("summary", [], ["Menu"]), Tag("ul", [], [*entries])])
        container.children = [
            Tag("div", [], container.children) if len(container.children) > 1 else container.children[0],
            menu,
        ]
        container.wear("bar")


def _make_form(container: Tag) -> None:
    """The first button after the fields sends them."""
    container.name, tags = "form", container.walk()
    last_field = max((at for at, tag in enumerate(tags) if "field" in tag.classes), default=len(tags))
    if button := next((tag for tag in tags[last_field:] if "button" in tag.classes), None):
        button.name, button.attributes = "button", {"type": "submit"}


def name_classes(draft: Draft, tags: Sequence[Tag]) -> None:
    """Turns each element's declarations into a class named for its section and its part there."""
    for section in tags:
        name = section.attributes["id"]
        for tag in section.walk():
            label = name if tag is section else f"{name}-{tag.part}"
            tag.wear(draft.sheet.class_for(name.capitalize(), label, tag.always, tag.wide, tag.narrow))
