"""How words are set: a class for each size, what departs from it, and its ink."""

from functools import partial

from ...color_math import contrast
from ...models.site_pieces import Lettering
from ...tokens.css import rem
from ...tokens.tokens import TextToken
from ..terms import HEX_COLOR
from .draft import Draft, Scope
from .fitting import phone_size_px, weight_of
from .markup import Tag
from .sheet import TYPE, TYPE_MARKS

_OTHER_FONTS = {"serif": "serif", "slab": "serif", "mono": "monospace", "script": "cursive"}
_SAME_TRACKING_EM = 0.015
_SAME_LINES_PX = 4
_LOST_CONTRAST = 1.25


def ink(lettering: Lettering, scope: Scope) -> str | None:
    """Their colour, unless it vanishes here because what lay behind it is not in the starter."""
    color = lettering.color or ""
    if scope.behind and HEX_COLOR.fullmatch(color) and contrast(color[:7], scope.behind) < _LOST_CONTRAST:
        inks = [scope.draft.site.colors.get(role, color[:7]) for role in ("heading", "text", "background")]
        color = max(inks, key=partial(contrast, scope.behind))
    value = scope.draft.theme.value(color, ink=True)
    return None if value == "var(--color-text)" else value


def set_in(tag: Tag, part: str, lettering: Lettering, draft: Draft) -> Tag:
    """Gives the element the class of its size, and whatever sets it apart from that."""
    role, usual = _style_of(lettering, part, draft)
    name, sheet = f"text-{role or f'{lettering.size_px:.0f}px'}", draft.sheet
    usual = draft.type_styles.setdefault(name, usual)
    if not draft.counts[name]:
        sheet.add(TYPE, f".{name}", _declarations(role, usual, lettering, draft))
    draft.counts[name] += 1
    phone_px = phone_size_px(lettering)
    is_resized = abs(phone_px / draft.phone_sizes_px.setdefault(name, phone_px) - 1) > 0.2 and lettering.phone_size_px
    weight = weight_of(lettering)
    marks = {
        f"weight-{weight}": {"font-weight": str(weight) * (weight != usual.weight)},
        "uppercase": {"text-transform": "uppercase" * lettering.uppercase},
        "italic": {"font-style": "italic" * lettering.italic},
    }
    marks["shadowed"] = {"text-shadow": draft.theme.value(lettering.shadow) or ""}
    if (face := family(font := lettering.font or usual.font, draft)) != family(usual.font, draft):
        marks[f"font-{font if font in draft.theme.tokens.fonts else face}"] = {"font-family": face}
    tag.wear(name, *(sheet.class_for(TYPE_MARKS, mark, declarations) for mark, declarations in marks.items()))
    is_taller_px = abs(lettering.line_height - usual.line_height) * lettering.size_px * lettering.lines
    is_tracked = abs(lettering.tracking_em - usual.tracking_em) > _SAME_TRACKING_EM
    own = {
        "line-height": f"{lettering.line_height:g}" * (is_taller_px > _SAME_LINES_PX and part != "button"),
        "font-size": draft.theme.fluid(lettering.size_px, phone_px, rem(round(lettering.size_px)))
        if is_resized
        else None,
        "letter-spacing": f"{round(lettering.tracking_em, 2):g}em" * is_tracked,
    }
    return tag.style(part, own)


def _style_of(lettering: Lettering, part: str, draft: Draft) -> tuple[str | None, TextToken]:
    """Finds the token of its size, or makes a style of its own."""
    styles = draft.theme.tokens.text
    role = max(
        (name for name, text in styles.items() if abs(text.size_px - lettering.size_px) < 0.6),
        key=lambda name: (
            name == part,
            name not in ("button", "nav", "eyebrow", "code"),
            styles[name].font == lettering.font,
            styles[name].weight == lettering.weight,
        ),
        default=None,
    )
    font = lettering.font or ("heading" if part == "title" else "body")
    own = TextToken(font, lettering.size_px, lettering.weight, lettering.line_height, lettering.tracking_em)
    return role, styles[role] if role else own


def _declarations(role: str | None, style: TextToken, lettering: Lettering, draft: Draft) -> dict[str, str | None]:
    size = f"var(--text-{role})" if role else rem(round(style.size_px))
    phone_px = phone_size_px(lettering)
    tracking = f"var(--text-{role}--letter-spacing)" if role else f"{style.tracking_em:g}em"
    return {
        "font-family": family(style.font, draft) if style.font != "body" else None,
        "font-size": draft.theme.fluid(style.size_px, phone_px, size) if style.size_px - phone_px >= 1 else size,
        "font-weight": f"var(--text-{role}--font-weight)" if role else str(style.weight),
        "line-height": f"var(--text-{role}--line-height)" if role else f"{style.line_height:g}",
        "letter-spacing": tracking if style.tracking_em else None,
    }


def family(font: str, draft: Draft) -> str:
    if font in draft.theme.tokens.fonts:
        return f"var(--font-{font})"
    return _OTHER_FONTS.get(font.removeprefix("other_"), "sans-serif")
