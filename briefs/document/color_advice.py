"""Advice on a document's backgrounds, text colours and accents."""

from ..advice import Advice
from ..color_math import AA_CONTRAST, contrast, distance, oklch
from ..models.document import DocumentColor, DocumentPage
from ..phrasing import listed, percent, sentence
from ..site.color_names import color_name, color_names
from .wording import Wording, a_color, pages_at

_OTHER_GROUND = 8  # in OKLab, times 100: white and off-white are one
_USE_WORDS = {"backgrounds": "whole backgrounds", "shapes": "shapes", "text": "text"}
_LEAST_CHROMA = 0.05


def advise_on_color(terms: Wording, advice: Advice) -> None:
    if terms.document.color_uses:
        _backgrounds(terms, advice)
        _accents(terms, advice)
    if stated := terms.document.stated_colors:
        pages = [page.number for page in terms.read if page.role == "palette"]
        theirs = listed(color_names(stated) if advice.loose else [f"`{color}`" for color in stated], 12)
        action = "Keep to those" if advice.exact else "Keep to a list of your own, no longer"
        advice.take("color", f"It states its palette as labelled swatches: {theirs}. {action}.", pages_at(pages))
        advice.trait(
            "pictures", 0.47, f"Labelled swatches of its palette ({pages_at(pages)}): {listed(color_names(stated), 5)}"
        )


def _ground(page: DocumentPage) -> str:
    if page.gradient and len(names := color_names(page.gradient)) == 2:
        return f"{a_color(page.gradient[0])} to {names[1]} gradient"
    return (
        f"{a_color(page.background or '#ffffff')} gradient"
        if page.gradient
        else f"solid {color_name(page.background or '#ffffff')}"
    )


def _backgrounds(terms: Wording, advice: Advice) -> None:
    document, noun = terms.document, terms.noun
    grounds: dict[str, list[DocumentPage]] = {}
    usual = document.colors.get("background")
    for page in sorted(document.pages, key=lambda page: page.background != usual):
        if page.background:
            same = next(
                (color for color in grounds if distance(color, page.background) < _OTHER_GROUND), page.background
            )
            grounds.setdefault(same, []).append(page)
    if not grounds:
        return
    main = max(grounds, key=lambda color: len(grounds[color]))
    numbers = sorted(page.number for page in grounds[main])
    styles = filter(None, map(terms.style, ("body", "title", "statement", "divider", "cover")))
    style = next((each for each in styles if contrast(each.color, main) >= 2 and {*each.pages} & {*numbers}), None)
    text = style and style.color
    theirs = f"Their {noun}s are {terms.color(main)}" + (f" with {terms.color(text)} text" if text else "")
    ratio = f", and the text at about {contrast(text, main):.0f}:1 against it" if text else ""
    tone = "dark" if oklch(main).lightness < 0.5 else "light"
    advice.take(
        "color", f"{theirs}. " + ("Use those." if advice.exact else f"Keep yours as {tone}{ratio}."), pages_at(numbers)
    )
    if text and contrast(text, main) < AA_CONTRAST and style and style.role == "body" and not style.is_estimated:
        advice.warnings.append(
            f"Their body text is {contrast(text, main):.1f}:1 on the usual background, under WCAG's 4.5:1."
        )
    cover = next((page for page in document.pages if page.role == "cover" and page.background), None)
    cover = cover if cover and (cover.number not in numbers or cover.gradient) else None
    if cover and cover.background:
        colors = " to ".join(terms.color(color) for color in cover.gradient or [cover.background])
        fill = "a gradient" if cover.gradient else "one solid colour"
        advice.take("color", f"Set the cover apart with {fill} from edge to edge. Theirs is {colors}.", "page 1")
    inner = [
        color
        for color, pages in grounds.items()
        if any(page.role in ("divider", "text", "statement") for page in pages)
    ]
    opening = f", after a cover in {_ground(cover)}" if cover else ""
    if len(inner) >= 2 and len(numbers) < 0.75 * len(document.pages):
        shown = inner[:4]
        said = [f"{terms.color(color)} ({pages_at(sorted(page.number for page in grounds[color]))})" for color in shown]
        advice.take(
            "color",
            f"Change the whole background as the document goes on. Theirs are {listed(said)}.",
            "pictures/pages-1.jpg",
        )
        advice.trait(
            "color",
            0.85,
            f"The whole background changes between {listed([color_name(each) for each in shown])}{opening}",
        )
    elif len(numbers) >= 0.5 * len(document.pages):
        is_plain = distance(main, "#ffffff") < 3
        lettered = f" with {color_name(text)} text" if text else ""
        look = sentence(f"{color_name(main)} {noun}{'s' * (len(numbers) > 1)}{lettered}")[:-1]
        advice.trait("color", 0.9 if not is_plain else 0.8 if cover else 0.5, look + opening + _no_accent(terms))


def _no_accent(terms: Wording) -> str:
    """Said only where no hue comes back, and none takes up much room."""
    document = terms.document
    hued = [use for use in document.color_uses if oklch(use.hex).chroma >= _LEAST_CHROMA]
    is_grey = "primary" not in document.colors and sum(use.share for use in hued) < 0.005
    return ", and no accent colour" * (is_grey and terms.is_all_read)


def _used_on(use: DocumentColor) -> str:
    return listed([_USE_WORDS[each] for each in use.used_on])


def _accents(terms: Wording, advice: Advice) -> None:
    document = terms.document
    uses = {use.hex: use for use in document.color_uses}
    primary, secondary = (uses.get(document.colors.get(role, "")) for role in ("primary", "secondary"))
    if not primary:
        if _no_accent(terms):
            advice.take(
                "color",
                "Use no accent colour in the type or the frame: let size and weight do its work.",
                "pictures/palette.png",
            )
        return
    picked = next(
        (style for style in document.styles if style.emphasis and distance(style.emphasis, primary.hex) < 5), None
    )
    area = f", about {percent(primary.share)} of the area" * (primary.share >= 0.002)
    action = "Use it the same way" if advice.exact else "Use one accent of yours the same way, about as light"
    text = f"Their accent is {terms.color(primary.hex)}, on {_used_on(primary)}{area}. {action}."
    advice.take("color", text, pages_at(primary.pages))
    if secondary:
        text = f"Their second colour is {terms.color(secondary.hex)}, on {_used_on(secondary)}. Give one the same job."
        advice.take("color", text, pages_at(secondary.pages))
    where = "picks out part of a heading" if picked else f"is the accent, on {_used_on(primary)}"
    beside = f", with {color_name(secondary.hex)} beside it" if secondary else ""
    numbers = picked.pages if picked else primary.pages
    on = "" if picked else f" ({terms.how_many(numbers)})"
    advice.trait(
        "color",
        0.9 if picked else 0.7 + 0.25 * terms.share_of(numbers),
        f"{sentence(terms.color(primary.hex))[:-1]} {where}{on}{beside}",
    )
