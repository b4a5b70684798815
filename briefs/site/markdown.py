"""A site's starter, sections, type and pages in brief.md, cut to the room that is left."""

from collections import Counter

from ..models.site import Page
from ..models.site_style import TypeStyle
from ..quoting import markdown_table, quoted
from .blueprint import blueprint
from .terms import SiteWording

_MAX_QUOTES = 8


def site_sections(terms: SiteWording, room: int) -> str:
    """Writes a site's part of brief.md. Each block gets its fullest form that fits, in order."""
    forms = [[_starter(terms)]]
    if terms.closeness != "inspired":
        forms += [[_type_table(terms)], [_sections(terms), _order(terms)]]
    forms += [[_other_pages(terms)], [_wording(terms)]]
    blocks = []
    for choices in forms:
        if block := next((text for text in choices if len(text) + 2 <= room), ""):
            blocks.append(block)
            room -= len(block) + 2
    return "\n\n".join(blocks)


def _starter(terms: SiteWording) -> str:
    text = (
        "Build from [exports/starter/index.html](exports/starter/index.html): this layout, type, spacing and motion as "
        "a working, responsive page with placeholder words and pictures."
    )
    if terms.closeness == "inspired":
        text += " It follows their page closely, so keep only the sections that you need."
    return f"## Starter\n\n{text}"


def section_lines(terms: SiteWording) -> list[str]:
    plans = ((section.role, blueprint(section, terms, detailed=False)) for section in terms.site.pages[0].sections)
    return [f"**{role}**, {plan.frame}{': ' * bool(plan.content)}{plan.content}." for role, plan in plans]


def _sections(terms: SiteWording) -> str:
    counts = Counter(
        change for section in terms.site.pages[0].sections for change in blueprint(section, terms, detailed=False).phone
    )
    usual = [change for change, count in counts.items() if count >= 3]
    lines = [f"{number}. {line}" for number, line in enumerate(section_lines(terms), 1)]
    legend = f"The entry page in a {terms.site.window_px[0]} px window."
    legend += f" On a phone, wherever it applies: {'; '.join(usual)}." if usual else ""
    return f"## Sections\n\n{legend}\n\n" + "\n".join(lines) if lines else ""


def _order(terms: SiteWording) -> str:
    return f"## Sections\n\nAll {len(terms.site.pages[0].sections)} are described in brief.html."


def _type_table(terms: SiteWording) -> str:
    rows = [type_row(style, terms) for style in terms.site.typography.styles]
    return f"## Type\n\n{markdown_table(rows)}" if rows else ""


def type_row(style: TypeStyle, terms: SiteWording) -> dict[str, str]:
    fonts = terms.site.fonts
    face = next((role for role in ("body", "heading", *fonts) if fonts.get(role) == style.family), "other")
    shrinks = style.phone_size_px and abs(style.phone_size_px - style.size_px) >= 1
    marks = [
        "capitals" * style.uppercase,
        "italic" * style.italic,
        f"{style.tracking_em:+.2f}em" * (abs(style.tracking_em) >= 0.005),
    ]
    return {
        "Role": style.role,
        "Face": face if len(set(fonts.values())) > 1 else "",
        "Size/line": f"{round(style.size_px, 1):g}/{style.line_height_px:.0f}",
        "Phone": f"{style.phone_size_px:.0f}" if shrinks else "",
        "Weight": str(style.weight),
        "Colour": terms.color(style.color, ink=True),
        "Also": ", ".join(filter(None, marks)),
    }


def _other_pages(terms: SiteWording) -> str:
    lines = [f"- **{page.purpose}** {quoted(page.url, 70)}: {section_order(page)}" for page in terms.site.pages[1:]]
    return "## Other pages\n\n" + "\n".join(lines) if lines else ""


def section_order(page: Page, most: int = 16) -> str:
    runs: list[tuple[str, int]] = []
    for section in page.sections:
        count = runs.pop()[1] if runs and runs[-1][0] == section.role else 0
        runs.append((section.role, count + 1))
    names = [role if count == 1 else f"{role} ×{count}" for role, count in runs]
    return " → ".join(names if len(names) <= most else [*names[: most - 2], "…", names[-1]])


def _wording(terms: SiteWording) -> str:
    lines = [
        f"- {section.role} {wording.slot}: {quoted(wording.text, 90)}"
        for section in terms.sections
        for wording in section.wording
    ]
    distinct = list(dict.fromkeys(lines))
    return "## Their words\n\nFor the tone only.\n\n" + "\n".join(distinct[:_MAX_QUOTES]) if lines else ""
