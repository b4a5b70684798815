"""Through the real PDF reader, from a file to its brief."""

import json
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont
from refstudy.pipeline import compare_reference, look_closer, study_reference
from refstudy.pipeline.core.errors import InputError
from refstudy.pipeline.ingest.document import limits

from fixtures.pdfs import CORAL, INK, NAVY, PAPER, box, deck, pages_of, text

LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<00><00>]"


def saved(path, content):
    path.write_bytes(content)
    return path


@pytest.fixture
def slides(tmp_path):
    return saved(tmp_path / "deck.pdf", pages_of(deck()))


def test_a_deck_gives_its_order_grid_type_and_colours_exactly(slides):
    brief = study_reference(slides, closeness="faithful")
    document = brief.document
    assert (brief.kind, brief.gaps) == ("document", [])
    assert [page.role for page in document.pages] == ["cover", *["divider", "text", "text", "chart"] * 2]
    assert (document.grid.margins_pt["left"], document.grid.columns, document.grid.column_step_pt) == (72, 2, 428)
    styles = {style.role: (style.size_pt, style.weight, style.color) for style in document.styles}
    assert [styles[role] for role in ("cover", "title", "body")] == [
        (64, 700, "#ffffff"),
        (32, 700, NAVY),
        (14, 400, INK),
    ]
    assert {(face.family, face.face_class) for face in document.faces} == {("Helvetica", "sans"), ("Times", "serif")}
    assert [document.colors[role] for role in ("background", "primary", "text")] == [PAPER, CORAL, INK]
    running = {each.kind: each for each in document.running}
    assert running.keys() == {"band", "rule", "page_number"}
    assert running["rule"].box == pytest.approx((72, 492, 816, 1), abs=1)
    assert any("band down the left edge" in trait for trait in brief.traits)
    folder = Path(brief.folder)
    assert CORAL in (folder / "exports/tokens.css").read_text("utf-8")
    assert all((folder / picture.path).exists() for picture in brief.pictures)


def test_an_inspired_brief_asks_for_none_of_their_values(slides):
    takes = " ".join(take.text for take in study_reference(slides, closeness="inspired").take)
    assert CORAL not in takes
    assert " pt" not in takes


def test_a_turned_page_is_measured_as_it_is_shown(tmp_path):
    turned = pages_of([f"0 1 -1 0 540 0 cm\n{slide}" for slide in deck()], (540, 960), page="/Rotate 90")
    document = study_reference(saved(tmp_path / "turned.pdf", turned)).document
    assert (document.width_pt, document.grid.margins_pt["left"]) == (960, 72)


def test_covered_text_is_not_the_pages(tmp_path):
    page = text("An old draft", 72, 200, 80) + box(0, 0, 960, 540, PAPER) + text("The last word", 72, 400, 40)
    [only] = study_reference(saved(tmp_path / "poster.pdf", pages_of([page]))).document.pages
    assert only.headline == "The last word"


def test_a_page_that_is_only_a_picture_is_read_from_its_pixels(tmp_path):
    picture = Image.new("RGB", (960, 540), NAVY)
    ImageDraw.Draw(picture).text((72, 240), "Harbour report", "white", ImageFont.load_default(64))
    picture.save(tmp_path / "scan.pdf")
    brief = study_reference(tmp_path / "scan.pdf")
    [style] = brief.document.styles
    assert (brief.document.pages[0].headline, style.is_estimated) == ("Harbour report", True)
    assert style.size_pt == pytest.approx(64, rel=0.12)
    assert any("Read from pixels" in note for note in brief.notes)


def test_an_illustrator_file_is_studied_only_if_it_holds_its_pdf(tmp_path):
    assert study_reference(saved(tmp_path / "guide.ai", pages_of(deck(1)))).kind == "document"
    notice = text("This is an Adobe Illustrator File that was saved without PDF Content.", 72, 72, 12)
    with pytest.raises(InputError, match="Create PDF Compatible File"):
        study_reference(saved(tmp_path / "bare.ai", pages_of([notice])))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pages_of(deck(1), trailer=LOCK), "needs a password"),
        (pages_of(deck(1))[:40], "damaged PDF"),
        (pages_of([""] * (limits.MAX_PAGES + 1)), "past the limit of 1,000"),
    ],
    ids=["locked", "damaged", "long"],
)
def test_what_cannot_be_studied_gets_one_line_and_no_job(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        study_reference(saved(tmp_path / "bad.pdf", content), out=tmp_path / "job")
    assert "bad.pdf" in str(refusal.value)
    assert "\n" not in str(refusal.value)
    assert not (tmp_path / "job").exists()


def test_its_words_stay_text(tmp_path):
    brief = study_reference(saved(tmp_path / "a.pdf", pages_of([text("<script>go</script> now", 72, 200, 40)])))
    assert "<script>go" not in (Path(brief.folder) / "brief.html").read_text("utf-8")
    assert json.loads((Path(brief.folder) / "brief.json").read_bytes())["document"]["pages"][0]["words"] == 2


def test_a_box_is_drawn_afresh_and_from_the_job_once_the_file_is_gone(slides):
    job = study_reference(slides).folder
    look = look_closer(job, page=3, box="0,0,48,48")
    with Image.open(look.pictures[0].path) as shown:
        assert (look.read_from, shown.width, shown.getpixel((10, 10))[:3]) == ("source", 1536, (0xF0, 0x54, 0x3C))
    slides.unlink()
    assert look_closer(job, page=3).read_from == "job"


def test_a_deck_in_other_hues_is_nearer_than_a_plain_report(slides, tmp_path):
    other = saved(tmp_path / "other.pdf", pages_of(deck(3, "#2a9d8f")))
    lines = "".join(text("Minutes of the meeting of the board " * 2, 40, 30 + 12 * row, 9) for row in range(40))
    report = saved(tmp_path / "report.pdf", pages_of([lines] * 4, (420, 595)))
    assert compare_reference(slides, other).score > 0.8 > 0.6 > compare_reference(slides, report).score
