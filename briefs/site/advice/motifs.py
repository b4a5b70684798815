"""The devices of type and shape that a site repeats."""

from ...advice import Advice
from ...models.site_effects import Motif
from ...phrasing import corners, counted, listed, px, sentence, with_article
from ..color_names import color_name, color_names
from ..terms import SiteWording

_PAINTED = ("cards", "colour_cards", "rounded_panel", "floating_nav", "ruled_rows", "discs")
_HAIRLINE_PX = 1.5
_SETTING_WORDS = {"tracked": "widely tracked", "italic": "italic", "mono": "monospace", "script": "handwritten"}
_EYEBROW_WORDS = {"pill": "in a pill", "bracketed": "in brackets", "numbered": "numbered", "dashed": "after a dash"}


def advise(terms: SiteWording, advice: Advice) -> None:
    """A trait names their colours. A take gives the role too, which your own colour fills."""
    for motif in terms.site.motifs:
        aspect, weight, verb, thing = _words(motif, terms, color_names(motif.colors))
        if thing:
            *_, yours = _words(
                motif, terms, [*dict.fromkeys(_with_role(color, motif, terms) for color in motif.colors)]
            )
            advice.take(aspect, f"{verb} {yours}.", f"{counted(motif.count, 'time')}, {motif.selector}")
            if weight:
                advice.trait(aspect, weight, sentence(thing))


def _with_role(color: str, motif: Motif, terms: SiteWording) -> str:
    role = terms.role_of(color, ink=motif.kind not in _PAINTED)
    return f"{color_name(color)} ({terms.token(role)})" if role and not role.startswith("on_") else color_name(color)


def _words(motif: Motif, terms: SiteWording, names: list[str]) -> tuple[str, float, str, str]:
    """Gives the aspect, the weight as a trait, a verb, and the thing. A weight of 0 is for what may be misread."""
    has, size = set(motif.marks), px(motif.size_px or 0)
    color = names[0] if names else ""
    match motif.kind:
        case "eyebrow":
            extras = "".join(f", {words}" for mark, words in _EYEBROW_WORDS.items() if mark in has)
            thing = f"small {color} eyebrow labels above the headings: {size}, {_setting(motif) or 'plain'}{extras}"
            weight = 0.7 if has & {"mono", "script", "bracketed"} else 0.55
            return "components", weight * (motif.count >= 3), "Set", thing
        case "mono_labels":
            body = terms.face(terms.site.fonts.get("body"))
            where = "labels, captions and metadata" + ", and in buttons or navigation" * ("in_controls" in has)
            setting = _setting(motif) + " type" * ("capitals" not in has)
            thing = f"tiny {setting} ({size}) for {where}{', some in [brackets]' * ('bracketed' in has)}"
            is_voice = not body or body.face_class != "mono"
            return "components", 0.72 * (motif.count >= 15), "Use", thing * is_voice
        case "giant_numeral":
            where = " in the hero" * ("opening" in has)
            return (
                "layout",
                0.75 * bool(where and (motif.size_px or 0) >= 220),
                "Set",
                f"a giant {color} numeral of {size}{where}",
            )
        case "giant_wordmark":
            return "layout", 0, "Close the page with", f"a giant word or name, {size} high"
        case "ghost_words":
            return "layout", 0.62 * (motif.count >= 3), "Set", f"giant faint ghost words ({size}) behind the content"
        case "numbering":
            return "components", 0, "Number", f"sections or items 01, 02, 03, in {color} at {size}"
        case "big_figures":
            return "components", 0, "Show", f"statistics as big {color} figures of {size}"
        case "picture_in_headline":
            return "pictures", 0.65, "Set", f"a small picture inside a {size} headline, among its words"
        case "headline_shadow":
            ways = ["stroke"] * ("bordered" in has) + ["hard offset shadow"] * ("hard_shadow" in has)
            return "type", 0.75, "Use", f"headline letters with {with_article(color)} {listed(ways)}"
        case "code":
            thing = "monospace $ command boxes" if "prompt" in has else "blocks of monospace code"
            return "components", 0, "Show", thing
        case _:
            return _shape_words(motif, names)


def _shape_words(motif: Motif, names: list[str]) -> tuple[str, float, str, str]:
    has, size, color = set(motif.marks), px(motif.size_px or 0), names[0] if names else ""
    match motif.kind:
        case "cards":
            is_marked = motif.count >= 6 and ("bordered" in has or (motif.radius_px or 0) >= 14)
            weight = 0.75 if "hard_shadow" in has else 0.56 * is_marked
            return "shape", weight, "Use", _cards(motif, names)
        case "colour_cards":
            return "color", 0.7, "Use", f"blocks and cards each in a colour of its own: {listed(names[:5])}"
        case "rounded_panel":
            where = " to close the page" if "closing" in has else " inset from the page's edges"
            return "shape", 0.55, "Use", f"a wide rounded {color} panel ({corners(motif.radius_px or 0)}){where}"
        case "floating_nav":
            look = f"{'frosted ' * ('translucent' in has)}{'pill' if 'pill' in has else 'rounded bar'}"
            return "components", 0.62, "Use", f"a floating {look} of navigation, clear of the page's edges"
        case "ruled_rows":
            lines = "thin hairlines" if (motif.size_px or 0) <= _HAIRLINE_PX else f"{size} rules"
            what = "sections" if "between_sections" in has else "rows"
            what = "a list of large titles" if "large_titles" in has else what
            return "shape", 0.55 * (motif.count >= 8), "Use", f"{what} parted by {lines} in {color}"
        case "accent_rule":
            return "shape", 0, "Mark", f"headings or items with a short {color} rule, {size} thick"
        case "cut_corners":
            look = "slanted sides" if "slanted" in has else "cut or notched corners"
            return "shape", 0.66 * (motif.count >= 4), "Use", f"{motif.on}s with {look}"
        case "shaped_edge":
            edge = "curved, wavy" if "curved" in has else "diagonal" if "slanted" in has else "jagged"
            return "shape", 0.6 * (motif.count >= 2), "Use", f"a {edge} edge between bands"
        case "icons":
            tiles = ", each in a small tile" * ("tiled" in has)
            return "pictures", 0, "Use", f"{color} {'line ' * ('line' in has)}icons of {size}{tiles}"
        case "chips":
            return "components", 0, "Tag things with", "small pill-shaped chips and badges"
        case "discs":
            return "shape", 0, "Decorate with", f"flat geometry: large circles in {listed(names)}"
        case "dot_pattern":
            return "color", 0, "Texture the background with", f"a faint grid of dots, {size} apart"
        case _:
            aspect, verb, thing = _ornament_words(motif, color)
            return aspect, 0, verb, thing


def _ornament_words(motif: Motif, color: str) -> tuple[str, str, str]:
    size, where = px(motif.size_px or 0), ", starting in the hero" * ("opening" in motif.marks)
    controls = "buttons" if motif.on == "button" else "links"
    return {
        "ornaments": (
            "pictures",
            "Scatter",
            f"small decorative cut-outs and shapes, floating round the content{where}",
        ),
        "floating_badges": ("layout", "Float", f"small cards or badges over the edges of pictures and panels{where}"),
        "arrows": ("components", "Use", f"{controls} with an arrow"),
        "upright_text": ("layout", "Set", f"some words vertically, turned on their side ({size})"),
        "ring_text": ("components", "Use", f"a round badge of words set on a circle, {size} wide"),
        "lit_phrases": ("type", "Pick out", f"key phrases inside paragraphs in {color or 'bold'}"),
        "statement": ("type", "Set", f"a whole paragraph as a large statement, at {size}"),
        "flourishes": ("shape", "Adorn", "headings with a small drawn flourish or ornament, over or under them"),
        "emoji": ("pictures", "Use", "emoji as icons"),
        "avatars": ("pictures", "Use", f"small round pictures (avatars) of {size}"),
        "pager": ("components", "Fix", "a column of navigation dots at the side of the window"),
        "dashed_lines": ("shape", "Draw", f"dashed {'outlines' if 'bordered' in motif.marks else 'rules'}"),
    }[motif.kind]


def _setting(motif: Motif) -> str:
    words = [word for mark, word in _SETTING_WORDS.items() if mark in motif.marks]
    return " ".join(words + ["capitals"] * ("capitals" in motif.marks))


def _cards(motif: Motif, names: list[str]) -> str:
    has, radius_px, line_px = set(motif.marks), motif.radius_px or 0, motif.size_px or 0
    shape = "very rounded" if radius_px >= 24 else "rounded" if radius_px >= 6 else "square-cornered" * (radius_px < 3)
    fill = f"{'translucent ' * ('translucent' in has)}{names[0]} " * ("filled" in has)
    edges = [
        ("hairline borders" if line_px <= _HAIRLINE_PX else f"thick {px(line_px)} outlines") * ("bordered" in has),
        "a thick stripe along one edge" * ("striped" in has),
        "hard offset shadows" if "hard_shadow" in has else "soft shadows" * ("shadowed" in has),
        f"{px(radius_px)} corners" * (6 <= radius_px < 100),
    ]
    edge = listed([*filter(None, edges)])
    apart = f", one of them {names[-1]}" * ("one_apart" in has)
    return f"{shape} {fill}cards{' with ' * bool(edge)}{edge}{apart}".strip()
