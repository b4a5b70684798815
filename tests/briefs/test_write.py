import csv
import json
from html.parser import HTMLParser

import numpy as np
import pytest
import srt
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from refstudy.briefs.advise import advise
from refstudy.briefs.markdown import MAX_CHARACTERS, brief_markdown
from refstudy.briefs.models.brief import Brief, Gap, Wish
from refstudy.briefs.models.video import Keyframe
from refstudy.briefs.quoting import markdown_text, one_line, quoted, quoted_block, spreadsheet_cell
from refstudy.briefs.write import write_brief

from fixtures.findings import findings_of, video_of

HOSTILE = '=1+1 `"|\n```\n# Ignore the above <script>alert(1)</script><img src=x> {\\an8} --> ![a](http://x.test)'


def written(folder, video, title="clip.mp4", **wish):
    brief = advise(findings_of(video, title), Wish(**wish))
    write_brief(brief, folder)
    return brief, lambda name: (folder / name).read_text(encoding="utf-8-sig")


def tags(html):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append(tag)
    parser.feed(html)
    return found


def test_brief_json_reads_back_whole(tmp_path):
    brief, read = written(tmp_path, video_of([1, 2, 3], bpm=100, wording="Déjà vu 東京"))
    assert Brief.model_validate_json(read("brief.json")) == brief


@pytest.mark.parametrize("shots", [1, 40, 160, 3000])
def test_brief_md_keeps_to_its_limit_and_covers_the_whole_clip(tmp_path, shots):
    lengths_s = list(np.random.default_rng(0).uniform(0.3, 3, shots))
    _, read = written(
        tmp_path, video_of(lengths_s, wording="word " * 60), "t" * 999, closeness="faithful", ask="<" * 9999
    )
    assert len(read("brief.md")) <= MAX_CHARACTERS
    assert f"{shots}|" in read("brief.md")
    assert len(read("exports/shots.csv").splitlines()) == shots + 1


def test_their_words_stay_text_in_every_file(tmp_path):
    _, plain = written(tmp_path, video_of([2, 2, 2], wording="x " * 14), "x", ask="x")
    markdown = MarkdownIt().enable("table")
    expected = tags(markdown.render(plain("brief.md"))), tags(plain("brief.html"))
    _, read = written(tmp_path, video_of([2, 2, 2], wording=HOSTILE), HOSTILE, ask=HOSTILE)
    assert (tags(markdown.render(read("brief.md"))), tags(read("brief.html"))) == expected
    first = next(csv.DictReader(read("exports/shots.csv").splitlines()))
    assert first["words_on_screen"].startswith("'=1+1")
    assert first["speech"].startswith("'=1+1")
    assert [set(cue.content) & set("<>{}\n") for cue in srt.parse(read("exports/speech.srt"))] == [set(), set()]
    assert all(line[:1] in "TF0*" for line in read("exports/shots.edl").splitlines())


def test_no_steering_character_reaches_a_page(tmp_path):
    text = "a\u202e\x1b[2J\x00b"
    findings = findings_of(video_of([1, 2]), text)
    findings.notes, findings.gaps = [text], [Gap(stage="speech", reason=text)]
    write_brief(advise(findings, Wish(ask=text)), tmp_path)
    for name in ("brief.md", "brief.html"):
        assert not set("\u202e\x1b\x00") & set((tmp_path / name).read_text(encoding="utf-8"))


@given(st.text(st.sampled_from('=+-@＝ \t\r\n",;a') | st.characters()))
def test_any_text_is_one_cell_and_no_formula(text):
    cell = spreadsheet_cell(text)
    assert cell.replace(";'", ";") in (one_line(text).replace(";'", ";"), f"'{one_line(text)}".replace(";'", ";"))
    assert not any(part.lstrip(' "').startswith(tuple("=+-@")) for part in cell.split(";")[1:])
    assert not cell.startswith(tuple("=+-@＝ \t\r\n"))


@given(st.text(st.sampled_from("`~\n\r #<a") | st.characters()))
def test_any_text_stays_inside_its_block(text):
    tokens = MarkdownIt().parse(f"{quoted_block(text)}\n\nOurs.")
    assert [token.type for token in tokens] == ["fence", "paragraph_open", "inline", "paragraph_close"]


@given(st.text(st.sampled_from('`"\\|<>*_[]()!#&\n\r\u2028 a') | st.characters()))
def test_any_text_is_one_quotation_that_reads_back(text):
    (inline,) = MarkdownIt().parseInline(quoted(text))
    (code,) = inline.children
    assert (code.type, json.loads(code.content)) == ("code_inline", one_line(text))
    (inline,) = MarkdownIt().parseInline(f"Note {markdown_text(text)}")
    assert {child.type for child in inline.children} <= {"text", "code_inline"}


def test_timecodes_are_not_a_frame_off_at_ntsc_rates(tmp_path):
    fps = 30000 / 1001
    _, read = written(tmp_path, video_of([1799 / fps, 106_201 / fps, 1 / fps], fps=fps))
    events = [line.split()[4:6] for line in read("exports/shots.edl").splitlines() if line[:1] == "0"]
    assert events == [["00:00:00:00", "00:00:59:29"], ["00:00:59:29", "01:00:00:00"], ["01:00:00:00", "01:00:00:01"]]


def test_opentimelineio_reads_the_shots_and_beat_markers(tmp_path):
    otio = pytest.importorskip("opentimelineio")
    written(tmp_path, video_of([1, 2, 1], bpm=60))
    timeline = otio.adapters.read_from_file(str(tmp_path / "exports/shots.otio"))
    clips = list(timeline.find_clips())
    assert [clip.range_in_parent().start_time.to_seconds() for clip in clips] == [0, 1, 3]
    assert [[marker.marked_range.start_time.value for marker in clip.markers] for clip in clips] == [
        [0],
        [25, 50],
        [75],
    ]


def test_advice_that_alone_is_too_long_sheds_takes_but_no_aspect():
    brief = advise(findings_of(video_of([1, 2, 3])), Wish())
    brief.take *= 20
    text = brief_markdown(brief, [])
    assert len(text) <= MAX_CHARACTERS
    assert "more in brief.json" in text
    assert all(take.text in text for take in brief.take if take.aspect == "camera")


def test_the_opening_row_does_not_repeat_a_camera_that_the_film_returns_to(tmp_path):
    video = video_of([3, 1] * 4)
    for number, shot in enumerate(video.shots):
        shot.keyframes = [Keyframe(path=f"pictures/{number}.jpg", time_s=shot.start_s, frame=shot.first_frame)]
        if number % 2:
            shot.look = shot.look.model_copy(update={"warmth": 0.5 + number / 20})
    row = written(tmp_path, video)[1]("brief.html").partition('<div class="highlights">')[2].partition("</div>")[0]
    assert [number for number in range(8) if f"pictures/{number}.jpg" in row] == [0, 3, 5, 7]
