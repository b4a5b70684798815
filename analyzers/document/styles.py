"""A document's type styles, by the job that each does."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from statistics import median_low

from ...briefs.color_math import distance
from ...briefs.models.document import DocumentFace, DocumentStyle, StyleRole
from ..image.rect import Rect
from .content import Content
from .drawn import Render
from .faces import cut_of, faces_of, match_letters
from .font_names import named_cut
from .grid import DISPLAY_ROLES, shared_value
from .text import Block, align_of

_ESTIMATE_SLACK = 0.12
_STEP = 1.1  # sizes nearer than this read as one


def styles_of(contents: list[Content], render: Render) -> tuple[list[DocumentStyle], list[DocumentFace]]:
    roles = _by_role(contents)
    match_letters(list(roles.values()), render)
    rects = {content.page.number: content.page.rect for content in contents}
    styles = [_style(role, blocks, rects) for role, blocks in roles.items()]
    styled = [[line for block in blocks for line in block.lines] for blocks in roles.values()]
    faces = faces_of(styled, [line for each in contents for line in (*each.page.lines, *each.page.running_lines)])
    return sorted(styles, key=lambda style: -style.size_pt), faces


def _by_role(contents: list[Content]) -> dict[StyleRole, list[Block]]:
    def headlines(pages: Iterable[Content]) -> list[Block]:
        return [headline for content in pages if (headline := content.headline)]

    roles: dict[StyleRole, list[Block]] = {}
    for role in ("cover", "divider"):
        roles[role] = _commonest(headlines(content for content in contents if content.role == role), _pages)
    said = headlines(content for content in contents if content.role == "statement")
    cuts = [named_cut(block.main.cut) for block in said]  # each is sized to fit its words
    roles["statement"] = [block for block, cut in zip(said, cuts, strict=True) if cut == max(cuts, key=cuts.count)]
    inner = [each for each in contents if each.role not in (*DISPLAY_ROLES, "statement")]
    rest = [block for content in inner if content.role not in ("specimen", "palette") for block in content.blocks]
    titled = [
        each
        for each in inner
        if (top := each.headline)
        and top.words <= 16
        and (len(contents) == 1 or top.rect.top < 0.4 * each.page.rect.height or len(each.blocks) > 4)
    ]
    tops = set(headlines(titled))
    roles["body"] = body = _commonest([block for block in rest if block not in tops], _letters)
    body_pt = body[0].main.size_pt if body else 0

    def stands_out(block: Block) -> bool:
        own, usual = named_cut(block.main.cut), named_cut(body[0].main.cut) if body else None
        is_bolder = bool(own and usual and own.weight >= usual.weight + 200 and block.main.size_pt >= body_pt)
        is_other = bool(own and usual and own.family != usual.family and block.main.size_pt >= body_pt)
        return is_bolder or is_other or block.main.size_pt >= _STEP * body_pt

    least = min(2, len(contents))
    roles["title"] = title = _commonest(filter(stands_out, headlines(titled)), _pages, least)
    above = [
        first
        for each in contents
        if each.role not in DISPLAY_ROLES and (top := each.headline)
        for first in [block for block in each.blocks if block.rect.bottom <= top.rect.top + 1][-1:]
        if len(first.lines) == 1 and first.words <= 5 and first.main.size_pt * _STEP < top.main.size_pt
    ]
    roles["label"] = _commonest(above, _pages, max(3, len(inner) // 4))
    used = {block for blocks in roles.values() for block in blocks}
    heads = {line.text for each in contents for line in each.page.running_lines}
    used |= {block for block in rest if block.text in heads}
    rest = [block for block in rest if block not in used and any(map(str.isalpha, block.text))]
    title_pt = title[0].main.size_pt if title else 0
    between = [
        block for block in rest if block.words <= 10 and stands_out(block) and block.main.size_pt * _STEP < title_pt
    ]
    roles["subheading"] = _commonest(between, _pages, max(least, len(inner) // 8))
    roles["caption"] = _commonest([block for block in rest if block.main.size_pt * _STEP <= body_pt], _pages, least)
    running = [Block(each.page.number, [line]) for each in contents for line in each.page.running_lines]
    roles["running"] = _commonest(running, _letters)
    return {role: blocks for role, blocks in roles.items() if blocks}


def _pages(blocks: list[Block]) -> tuple[int, ...]:
    return len({block.page for block in blocks}), len(blocks)


def _letters(blocks: list[Block]) -> tuple[int, ...]:
    """Weighed by its pages, so that one page of small print is not the body text."""
    return (sum(len(block.text) for block in blocks) * _pages(blocks)[0],)


def _commonest(
    blocks: Iterable[Block], amount: Callable[[list[Block]], tuple[int, ...]], least_pages: int = 1
) -> list[Block]:
    """The blocks of the one font and size that has most."""
    groups: dict[Hashable, list[Block]] = {}
    estimated: list[Block] = []
    for block in blocks:
        if block.main.is_estimated:
            estimated.append(block)
        else:
            groups.setdefault((named_cut(block.main.cut), round(2 * block.main.size_pt)), []).append(block)
    for size_pt in {block.main.size_pt for block in estimated}:
        near = [block for block in estimated if abs(block.main.size_pt / size_pt - 1) <= _ESTIMATE_SLACK]
        groups[size_pt] = sorted(near, key=lambda block: abs(block.main.size_pt - size_pt))
    best = max(groups.values(), key=amount, default=[])
    return best if _pages(best)[0] >= least_pages else []


def _style(role: StyleRole, blocks: list[Block], rects: dict[int, Rect]) -> DocumentStyle:
    lines = [line for block in blocks for line in block.lines]
    cut, size_pt = cut_of(lines), median_low(line.size_pt for line in lines)
    color = Counter(
        next(iter(line.colors)) if role in ("divider", "title") else line.color for line in lines
    ).most_common(1)[0][0]
    seconds = (
        Counter(other for line in lines if color in line.colors for other in line.colors if distance(color, other) > 10)
        if role != "body"
        else Counter[str]()
    )
    at_size = [block for block in blocks if block.main.is_estimated or abs(block.main.size_pt - size_pt) < 0.5]
    leadings = Counter(leading_pt for block in at_size for leading_pt in block.leadings_pt)
    firsts = {block.page: block.rect.top for block in sorted(blocks, key=lambda block: -block.rect.top)}
    is_estimated = lines[0].is_estimated
    return DocumentStyle(
        role=role,
        family=cut and cut.family,
        size_pt=round(size_pt) if is_estimated else size_pt,
        is_estimated=is_estimated,
        weight=cut and cut.weight,
        italic=bool(cut and cut.italic),
        uppercase=sum(line.text.isupper() for line in lines) >= 0.8 * len(lines),
        leading_pt=median_low(leadings.elements()) if leadings else None,
        color=color,
        emphasis=next((other for other, count in seconds.most_common(1) if count >= max(2, len(lines) / 2)), None),
        align=align_of(blocks, rects),
        top_pt=shared_value(list(firsts.values()), 0.3 * size_pt, 0.6),
        pages=sorted(firsts),
        example=blocks[0].text[:120],
    )
