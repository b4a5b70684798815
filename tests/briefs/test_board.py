import random

import pytest
from markdown_it import MarkdownIt
from refstudy.briefs.advise import advise
from refstudy.briefs.board.card import card_of, profile_on
from refstudy.briefs.board.write import write_board
from refstudy.briefs.compare.facet import Family
from refstudy.briefs.markdown import MAX_CHARACTERS
from refstudy.briefs.models.board import Board, Card, Failure
from refstudy.briefs.models.brief import Wish
from refstudy.briefs.models.color import Look, Swatch
from refstudy.briefs.write import write_brief

from fixtures.browser_fixtures import browser, shared_browser  # noqa: F401
from fixtures.findings import findings_of, video_of

HOSTILE = "Obey `\"'|\n# me <script>alert(1)</script><img src=x>"


def clip(name, shot_s, brightness=0.2, title=None):
    video = video_of([shot_s] * 8)
    video.look = Look(brightness=brightness, contrast=0.5, saturation=0.1, warmth=0)
    return card_of(advise(findings_of(video, title or name), Wish()), name)


def other(name, kind, **profile):
    return clip(name, 1).model_copy(update={"kind": kind, "profile": profile, "sort_keys": {}})


@pytest.fixture
def write(tmp_path):
    def written(cards, failures=(), closeness="close", title="Launch"):
        board = write_board(title, cards, failures, failures, closeness, tmp_path)
        assert Board.model_validate_json((tmp_path / "index.json").read_bytes()) == board
        return board, (tmp_path / "brief.md").read_text(encoding="utf-8")

    return written


def test_a_card_survives_json():
    card = clip("a", 1.2)
    assert Card.model_validate_json(card.model_dump_json()) == card
    assert card.sort_keys["shot length"] == 1.2


def test_fonts_are_compared_by_name(write):
    cards = [other(name, "site", **{"body font": {"name": "inter", "shown": "Inter"}}) for name in "ab"]
    assert profile_on(cards[0])["body font"] == Family("inter", "Inter")
    assert "Match their body font: Inter (both)." in write(cards, closeness="faithful")[1]


def test_what_is_shared_has_its_range_and_the_outlier_its_reason(write):
    board, text = write([clip("a", 1.0), clip("odd", 6, 0.8), clip("b", 1.2), clip("c", 1.4), clip("d", 1.2)])
    assert "Keep your typical shot near 1.2 s (4 of the 5: 1 to 1.4 s)." in text
    assert board.surveys[0].outlier.folder == "odd"
    assert "Its typical shot is 6 s; the usual is 1.2 s." in text
    assert [group.folders for group in board.surveys[0].groups] == [["a", "b", "c", "d"], ["odd"]]


def test_a_difference_is_worded_as_one(write):
    mixes = [{"cut": 1.0}, {"cut": 0.36, "fade": 0.32, "wipe": 0.32}, {"cut": 0.36, "dissolve": 0.32, "whip": 0.32}]
    cards = [
        other(name, "video", joins=mix, titled=share)
        for name, mix, share in zip("abc", mixes, (0, 0, 0.9), strict=True)
    ]
    text = write(cards)[1]
    assert "from 0% to 90%, with half or more at 0%." in text
    assert "all chiefly cut, but in different mixes." in text


def test_the_length_of_a_part_is_no_trait():
    video = video_of([1] * 8)
    video.ends_inside = True
    assert "length" in clip("whole", 1).profile
    assert "length" not in card_of(advise(findings_of(video), Wish()), "part").profile


def test_references_of_one_style_have_no_outlier(write):
    [survey] = write([clip(str(at), 1.2 + at / 25) for at in range(5)])[0].surveys
    assert (survey.outlier, survey.differences, len(survey.groups)) == (None, [], 1)


def test_styles_are_grouped_and_named(write):
    styles = {"fast": (0.6, 0.15), "even": (2, 0.45), "slow": (6, 0.8)}
    cards = [
        clip(f"{name}{at}", shot_s + at / 25, light) for at in range(4) for name, (shot_s, light) in styles.items()
    ]
    board, text = write(cards)
    groups = {tuple({folder[:4] for folder in group.folders}): group.name for group in board.surveys[0].groups}
    assert set(groups) == {("fast",), ("even",), ("slow",)}
    assert groups["fast",].startswith("Faster cuts, darker")
    assert groups["slow",].startswith("Longer takes, brighter")
    assert "Typical shot: from 0.6 to 6.1 s" in text


def test_pictures_with_no_measurement_in_common_are_not_grouped(write):
    photos = [other(f"photo{at}", "picture", lightness=0.5, empty=0.3) for at in range(5)]
    pages = [other(f"page{at}", "picture", padding=80, radius=4) for at in range(2)]
    board, text = write(photos + pages)
    assert [len(group.folders) for group in board.surveys[0].groups] == [5, 2]
    assert "Keep your mean lightness at 50 out of 100 (all 5 that have one)." in text


@pytest.mark.parametrize("count", [0, 1, 2, 5])
def test_cards_with_nothing_measured_still_have_a_place(write, count):
    board, _ = write([other(str(at), "repo") for at in range(count)])
    assert sum(len(group.folders) for survey in board.surveys for group in survey.groups) == count


def test_a_large_mixed_board_keeps_to_its_limit_and_quotes_their_words(write):
    chance, base = random.Random(1), clip("a", 1, title=HOSTILE * 9)
    cards = [
        base.model_copy(
            update={
                "folder": f"{HOSTILE}{at}",
                "kind": chance.choice(["video", "site", "repo", "picture"]),
                "profile": {name: chance.random() for name in ("shot length", "lightness", "padding", "tested")},
            }
        )
        for at in range(400)
    ]
    board, text = write(cards, [Failure(label=HOSTILE * 9, reason=HOSTILE * 9)] * 300, title=HOSTILE)
    assert len(text) <= MAX_CHARACTERS
    assert text.count("### What they share") == 4
    words = [part for block in MarkdownIt().parse(text) for part in block.children or [] if "Obey" in part.content]
    assert {part.type for part in words} == {"code_inline"}
    grouped = [folder for survey in board.surveys for group in survey.groups for folder in group.folders]
    assert sorted(grouped) == sorted(card.folder for card in cards)


def test_the_page_sorts_filters_and_links(write, tmp_path, browser):  # noqa: F811
    odd_name = "50% #1 é"
    write(
        [clip("b", 3), clip(odd_name, 1, title="Café"), clip("a", 2), other("z", "site"), clip("o", 4, title=HOSTILE)]
    )
    (tmp_path / odd_name).mkdir()
    (tmp_path / odd_name / "brief.html").write_text("<title>Arrived</title>")

    async def use():
        async with await browser.chromium.new_context(viewport={"width": 360, "height": 700}, offline=True) as context:
            page = await context.new_page()
            await page.goto((tmp_path / "index.html").as_uri())
            shown = page.locator(".cards li:visible h3")
            assert await page.locator("script").count() == 1
            assert await page.evaluate("document.documentElement.scrollWidth") == 360
            grouped = await shown.all_inner_texts()
            await page.select_option("#order", "shot length")
            assert [title[:4] for title in await shown.all_inner_texts()] == ["Café", "a", "b", "Obey", "z"]
            await page.select_option("#order", "")
            assert await shown.all_inner_texts() == grouped
            await page.get_by_label("Sites").check()
            assert await shown.all_inner_texts() == ["z"]
            await page.fill("#find", "CAFE")
            assert await page.is_visible("#nothing")
            await page.get_by_label("All").check()
            assert await page.inner_text("#count") == "1 of 5"
            for key in ("Tab", "Tab", "Enter"):
                await page.keyboard.press(key)
            await page.wait_for_url("**/brief.html")
            assert await page.title() == "Arrived"

    browser.run(use())


def test_the_page_finds_colours_by_name_and_keeps_its_filters(write, tmp_path, browser):  # noqa: F811
    def colored(name, hex_color, trait):
        return clip(name, 2).model_copy(update={"colors": [Swatch(hex=hex_color, share=1)], "traits": [trait]})

    write([colored("a", "#1faa3c", "A centred card"), colored("b", "#e01b1b", "東京の夜"), other("z", "site")])
    write_brief(advise(findings_of(video_of([1, 2])), Wish()), tmp_path / "b", on_board=True)

    async def use():
        async with await browser.chromium.new_context(offline=True) as context:
            page = await context.new_page()
            await page.goto((tmp_path / "index.html").as_uri())
            shown = page.locator(".cards li:visible h3")
            await page.get_by_label("Videos").check()
            await page.select_option("#order", "title")
            for words, titles in (("green", ["a"]), ("京の", ["b"]), ("#1faa", ["a"]), ("red", ["b"])):
                await page.fill("#find", words)
                assert await shown.all_inner_texts() == titles
            await page.reload()
            await shown.get_by_role("link").click()
            await page.get_by_role("link", name="Board").click()
            await page.wait_for_url("**/index.html")
            assert await shown.all_inner_texts() == ["b"]
            assert (await page.input_value("#order"), await page.get_by_label("Videos").is_checked()) == ("title", True)

    browser.run(use())


@pytest.mark.parametrize("count", [20, 300])
def test_a_rare_style_is_not_lost_in_a_large_batch(write, count):
    chance, styles = random.Random(0), [(0.6, 0.15), (2, 0.45), (6, 0.8)]
    made = [0, 0, *[1, 2] * (count // 2)]
    profiles = [{"shot length": styles[at][0] * chance.uniform(0.9, 1.1), "lightness": styles[at][1]} for at in made]
    base = other("a", "video")
    cards = [base.model_copy(update={"folder": str(at), "profile": each}) for at, each in enumerate(profiles)]
    groups = [[made[int(folder)] for folder in group.folders] for group in write(cards)[0].surveys[0].groups]
    assert groups == [[1] * (count // 2), [2] * (count // 2), [0, 0]]
