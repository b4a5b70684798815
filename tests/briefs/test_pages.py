"""brief.html in a browser: the player, evidence, the closeness switch and print."""

import io
from urllib.parse import quote

import av
import numpy as np
import pypdfium2
import pytest
from PIL import Image
from refstudy.briefs.advise import advise
from refstudy.briefs.models.brief import Take, Wish
from refstudy.briefs.models.video import Keyframe
from refstudy.briefs.write import write_brief
from refstudy.pipeline import study_reference

from fixtures.browser_fixtures import browser, shared_browser  # noqa: F401
from fixtures.findings import findings_of, video_of
from fixtures.streams import FPS, write_clip

EVIDENCE = "0:01.5 and 0:01.0–0:02.0; see pictures/10.png"


def job_of(folder, lengths_s=(1, 1, 2), size=(96, 64), source="clip.mp4"):
    video = video_of(lengths_s, fps=FPS, bpm=120, wording="Some words that they show and say")
    video.width, video.height = size
    (folder / "pictures").mkdir(parents=True)
    for shot in video.shots:
        shot.keyframes = [
            Keyframe(path=f"pictures/{shot.first_frame}.png", time_s=shot.start_s, frame=shot.first_frame)
        ]
        Image.new("RGB", size, "#00c800").save(folder / shot.keyframes[0].path)
    brief = advise(findings_of(video).model_copy(update={"source": source}), Wish())
    brief.take.append(Take(aspect="pacing", text="Look here.", evidence=EVIDENCE))
    write_brief(brief, folder)
    return folder / "brief.html"


@pytest.fixture
def visit(browser):  # noqa: F811
    def run(job, use, clip=None):
        async def inside():
            async with await browser.chromium.new_context(offline=True) as context:
                page, errors = await context.new_page(), []
                page.on("pageerror", errors.append)
                await page.goto(job.as_uri() + (f"#clip={quote(clip.as_uri(), safe='')}" if clip else ""))
                result = await use(page)
                assert errors == []
                return result

        return browser.run(inside())

    return run


async def until(page, condition):
    """The page's policy forbids the `eval` that Playwright's own waiting needs."""
    for _ in range(600):
        if await page.evaluate(condition):
            return
        await page.wait_for_timeout(50)
    raise AssertionError(condition)


async def shows(page, frame):
    """The player comes to rest on the frame, which is known by its grey."""
    await until(page, "bay.classList.contains('playable') && clip.paused && !isSeeking && !isBehind")
    for _ in range(20):
        screen = Image.open(io.BytesIO(await page.locator("#clip").screenshot())).convert("L")
        if (shown := round(screen.getpixel((screen.width // 2, screen.height // 2)) / 4)) == frame:
            break
        await page.wait_for_timeout(100)
    assert shown == frame


@pytest.mark.parametrize("options", [{}, {"output_ts_offset": "5"}], ids=["from zero", "late first timestamp"])
def test_a_time_seeks_to_it_and_a_range_ends_on_its_last_frame(visit, tmp_path, options):
    async def use(page):
        await until(page, "bay.classList.contains('playable')")
        evidence = page.locator("dd", has_text="Look here.")
        await evidence.get_by_text("0:01.5").click()
        await shows(page, 15)
        await evidence.get_by_text("0:01.0–0:02.0").click()
        await shows(page, 19)
        assert await page.inner_text("#readout b") == "Shot 2"
        assert await page.is_hidden("#notice")
        await evidence.get_by_text("pictures/10.png").click()
        await page.wait_for_url("**/pictures/10.png")

    visit(job_of(tmp_path), use, write_clip(tmp_path / "a b#.mp4", options=options))


def test_it_plays_on_steps_scrubs_loops_and_slows(visit, tmp_path):
    async def use(page):
        await shows(page, 0)
        await page.keyboard.press("Space")
        await until(page, "clip.currentTime > 1.2")
        await page.keyboard.press("Space")
        await until(page, "clip.paused && now > 1.1")
        await page.locator("#scrub").evaluate("(bar) => { bar.value = 1.55; bar.oninput(); }")
        for key, frame in ((".", 16), (",", 15), ("ArrowRight", 20), (",", 19)):
            await page.keyboard.press(key)
            await shows(page, frame)
        await page.locator("#track").scroll_into_view_if_needed()
        box = await page.locator("#track").bounding_box()
        await page.mouse.move(box["x"] + 10, box["y"] + 40)
        await page.mouse.down()
        await page.mouse.move(box["x"] + box["width"] * 30.5 / 40, box["y"] + 40)
        await page.mouse.up()
        await shows(page, 30)
        await page.click("#before")
        await page.click("#loop")
        await page.click("#slow")
        await page.keyboard.press("Space")  # plays, and does not press the button that has the focus
        await until(page, "clip.currentTime > 1.4")
        await until(page, "clip.currentTime < 1.4 && !clip.paused")
        assert await page.evaluate("clip.playbackRate") == 0.5

    visit(job_of(tmp_path), use, write_clip(tmp_path / "clip.mp4"))


def test_the_page_names_no_folder_and_keeps_its_clip_through_a_reload(visit, tmp_path):
    clip = write_clip(tmp_path / "private" / "clip.mp4")
    job = job_of(tmp_path / "job", source=str(clip))
    assert "private" not in job.read_text(encoding="utf-8")

    async def use(page):
        await page.reload()
        await shows(page, 0)
        assert page.url == job.as_uri()
        await page.locator("#contents").get_by_text("Take").click()
        await until(page, "history.state !== null")
        await page.reload()
        await shows(page, 0)

    visit(job, use, clip)


def test_a_wrong_or_unplayable_file_is_named_as_such(visit, tmp_path):
    with av.open(str(tmp_path / "prores.mov"), "w") as container:
        stream = container.add_stream("prores_ks", rate=FPS, width=96, height=64, pix_fmt="yuv422p10le")
        container.mux(stream.encode(av.VideoFrame(96, 64, "yuv422p10le")) + stream.encode())

    async def use(page):
        assert await page.is_hidden("#play")
        assert await page.inner_text("#still-time") == "Still from 0:00.0"
        for file, words in (
            (write_clip(tmp_path / "other.mp4"), "it lasts 0:04.0"),
            (container.name, "--with-footage"),
        ):
            await page.set_input_files("#choose input", file)
            await page.locator("#notice", has_text=words).wait_for()

    visit(job_of(tmp_path, [3, 3, 3]), use)


def test_a_copy_of_a_part_plays_at_the_sources_times(visit, tmp_path):
    clip = write_clip(tmp_path / "clip.ts")
    study = study_reference(clip, out=tmp_path / "job", only=["cuts"], from_=1, to=3, with_footage=True)
    with av.open(study.folder / study.footage) as copy:
        assert [stream.codec_context.name for stream in copy.streams] == ["h264", "aac"]
        assert copy.duration / av.time_base == pytest.approx(2, abs=0.1)
        assert max(np.abs(frame.to_ndarray()).max() for frame in copy.decode(audio=0)) == pytest.approx(0.3, abs=0.08)
    clip.unlink()

    async def use(page):
        await page.keyboard.press("ArrowLeft")
        await page.keyboard.press("ArrowLeft")
        await shows(page, 10)
        assert await page.is_hidden("#notice")

    visit(study.folder.rename(tmp_path / "moved") / "brief.html", use)


def test_the_switch_shows_the_advice_at_each_closeness(visit, tmp_path):
    job = job_of(tmp_path)
    video = video_of((1, 1, 2), fps=FPS, bpm=120, wording="Some words that they show and say")

    async def use(page):
        assert "Take" in await page.locator("#contents a").all_inner_texts()
        shown = {}
        for level in ("inspired", "faithful", "close"):
            await page.get_by_label(level, exact=True).check()
            shown[level] = await page.locator(".takes:visible").inner_text()
        return shown

    shown = visit(job, use)
    assert len(set(shown.values())) == 3
    for level in ("inspired", "faithful"):
        takes = advise(findings_of(video), Wish(closeness=level)).take
        assert all(take.text in shown[level] for take in takes if take.aspect == "pacing")


@pytest.mark.parametrize("size", [(320, 180), (180, 320)])
def test_thirty_shots_print_as_a_storyboard_with_backgrounds_off(visit, tmp_path, size):
    pdf = visit(job_of(tmp_path, [2] * 30, size), lambda page: page.pdf(format="A4", print_background=False))
    pages = [np.asarray(page.render().to_pil().convert("RGB"), int) for page in pypdfium2.PdfDocument(pdf)]

    def area_mm2(rgb):
        return sum((np.abs(page - rgb).max(axis=2) < 12).sum() for page in pages) * (25.4 / 72) ** 2

    assert len(pages) <= 8
    assert area_mm2((0, 200, 0)) / 30 > 1700  # each frame: 55 × 31 mm
    assert area_mm2((0xFF, 0x5A, 0x1F)) > 80  # the accent's swatches
