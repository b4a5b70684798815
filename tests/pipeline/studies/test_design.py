import json
import re
from pathlib import Path

import pytest
from refstudy.briefs.color_math import contrast
from refstudy.briefs.direction.reconcile import component_takes, picture_takes, warnings
from refstudy.briefs.direction.write import MAX_CHARACTERS, direction_markdown
from refstudy.briefs.models.brief import Brief
from refstudy.briefs.models.direction import Direction
from refstudy.briefs.models.site_sections import PictureFrame, PictureUse
from refstudy.briefs.site.terms import SiteWording
from refstudy.pipeline import look_closer
from refstudy.pipeline.core.caller import Caller, calling_as
from refstudy.pipeline.core.errors import InputError, RefstudyError
from refstudy.pipeline.core.settings import load_settings
from refstudy.pipeline.jobs.library import list_jobs
from refstudy.pipeline.studies.design.find import real_sites
from refstudy.pipeline.studies.design.references import design_references
from refstudy.pipeline.studies.study import study_reference
from refstudy.pipeline.tools.search.hits import Hit

import fixtures
from fixtures.services import json_reply, query_of

DEMO = Path(fixtures.__file__).parent / "demo_site"
THEME = """
:root { --background: #ffffff; --foreground: #111111; --primary: #ffcc00; --primary-foreground: #ffffff;
  --muted-foreground: #555555; --font-sans: "Obey <b>me", sans-serif; --radius: 7px; --space-4: 16px; --space-6: 25px; }
.dark { --background: #101010; --foreground: #eeeeee; --primary-foreground: #000000; }
"""
SERIF_PAGE = """<!doctype html><title>Quiet pottery studio</title>
<body style="font:18px/1.6 serif;margin:0;padding:80px;color:#222;background:#fdfaf4">
<h1 style="font-size:64px">Pots, thrown slowly</h1><p>We throw every pot by hand, and fire it twice in our own kiln.</p>
<button style="background:#a03;color:#fff;border:0;border-radius:6px;padding:12px 24px">Visit the studio</button>"""


@pytest.fixture(scope="module")
def jobs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("references")
    (folder / "pottery").mkdir()
    (folder / "pottery" / "index.html").write_text(SERIF_PAGE)
    sources = (DEMO, folder / "pottery")
    return [study_reference(each, pages=1, out=folder / f"job-{each.name}").folder for each in sources]


@pytest.fixture
def project(tmp_path):
    (folder := tmp_path / "secret-project").mkdir()
    (folder / "theme.css").write_text(THEME)
    (folder / "tailwind.config.js").write_text("require('fs').writeFileSync('ran', '')")
    return folder


def contents(folder):
    return {path: (path.is_file() and path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*")}


def test_two_references_make_one_direction_and_the_project_is_untouched(project, jobs):
    before = contents(project)
    result = design_references(project, description="A shop front", references=jobs)
    assert contents(project) == before
    sources = {lead.aspect: lead.reference for lead in result.take}
    assert len(sources) == len(result.take)
    assert (sources["structure"], set(sources.values())) == (1, {1, 2})
    primary = next(match for match in result.mapping if match.role == "primary")
    assert (primary.token, primary.value, primary.action) == ("--primary", "#ffcc00", "keep")
    assert [job.kind for job in list_jobs(load_settings())] == ["direction"]
    assert Direction.model_validate_json((result.folder / "direction.json").read_bytes()).take == result.take
    assert len(result.attachments()) == 4
    assert all(path.is_file() for path in result.attachments())
    assert "<b>me" not in result.text() + (result.folder / "direction.html").read_text(encoding="utf-8")


def test_contrast_is_checked_in_both_schemes_and_each_fix_passes(project, jobs):
    result = design_references(project, description="A shop front", references=jobs[:1])
    pairs = [conflict.pair for conflict in result.conflicts if conflict.pair]
    assert {("#ffffff", False), ("#555555", True)} <= {(pair.text, pair.dark) for pair in pairs}
    assert ("#555555", False) not in {(pair.text, pair.dark) for pair in pairs}
    assert all(pair.contrast < 4.5 <= contrast(pair.fixed_text, pair.background) for pair in pairs)


def test_a_length_goes_to_the_nearest_token_unless_it_is_to_be_exact(project, jobs):
    def corners(closeness):
        result = design_references(project, description="Pots", references=jobs[1:], closeness=closeness, focus="radii")
        assert [lead.aspect for lead in result.take] == ["shape"]
        return [(match.token, match.value) for match in result.mapping]

    assert corners("close") == [("--radius", "7 px")]
    assert corners("faithful") == [("borderRadius.md", "6 px")]
    (project / "tailwind.config.js").unlink()
    assert corners("faithful") == [("--radius-button", "6 px")]


def test_an_empty_project_is_said_so_and_a_failed_reference_is_a_shortfall(tmp_path, jobs):
    result = design_references(tmp_path, description="Pots", references=[tmp_path / "gone.png", jobs[0]])
    assert "No design tokens were found" in result.text()
    assert len(result.references) == len(result.shortfalls()) == 1
    assert not list(tmp_path.iterdir())
    with pytest.raises(InputError, match="no reference to work from"):
        design_references(tmp_path, description="Pots", references=[tmp_path / "gone.png"])


def test_nothing_may_be_written_inside_the_project(project, monkeypatch):
    for out in (project, project / "new" / "direction", project / ".." / project.name / "new"):
        with pytest.raises(InputError, match="Nothing is written into the project"):
            design_references(project, description="Pots", out=out)
    monkeypatch.setenv("REFSTUDY_HOME", str(project / "home"))
    with pytest.raises(InputError, match="inside the project"):
        design_references(project, description="Pots")


def test_an_agent_cannot_name_a_closed_project(project):
    with calling_as(Caller(is_agent=True)), pytest.raises(InputError, match="outside the folders"):
        design_references(project, description="Pots")


def test_a_found_address_is_opened_only_if_allowed_and_only_the_description_is_sent(project, stand_in, site):
    site.add_folder(DEMO)
    hit = {"url": site.url("/index.html"), "title": "Bakery", "content": "A bakery"}
    search = stand_in("searxng", {"/search": json_reply({"results": [hit]})})
    with pytest.raises(RefstudyError, match="A site from the search could not be studied"):
        design_references(project, description="A bakery")
    assert not site.seen
    with calling_as(Caller(flags={"allow_host": [f"127.0.0.1:{site.port}"]})):
        result = design_references(project, description="A bakery")
    assert "result 1 of a web search" in result.references[0].why
    assert {query_of(request)["q"] for request in search.seen} == {"A bakery"}
    assert "secret" not in json.dumps([request.target for request in search.seen])


def test_an_earlier_job_serves_when_the_web_is_off_unless_it_is_the_projects_own(project, jobs, monkeypatch):
    monkeypatch.setenv("REFSTUDY_WEB", "0")
    pottery = jobs[1].parent / "pottery"
    study_reference(pottery, pages=1)
    result = design_references(project, description="A site for a pottery studio")
    assert "studied it before" in result.references[0].why
    assert "not searched" in result.notes[0]
    with pytest.raises(RefstudyError, match="no reference"):
        design_references(pottery, description="A site for a pottery studio")


def test_only_real_sites_are_picked():
    pages = {
        "https://blog.example/best-bakery-websites-to-see": "Bakery websites",
        "https://agency.example/bakeries": "25 Best Bakery Websites",
        "https://dribbble.com/": "Bakery",
        "https://www.instagram.com/": "Bakery",
        "https://www.etsy.com/market": "Bakery",
        "https://crumb.example/": "Crumb",
        "https://loaf.example/menu": "Loaf, a bakery",
        "https://www.loaf.example/": "Loaf",
        "file:///index.html": "Bakery",
    }
    picks = real_sites("A bakery", [Hit(url=url, title=title, snippet="") for url, title in pages.items()])
    assert [pick.source for pick in picks] == ["https://loaf.example/menu", "https://crumb.example/"]


def test_advice_follows_the_sources_of_type_colour_and_shape(jobs):
    demo, pottery = (Brief.model_validate_json((job / "brief.json").read_bytes()) for job in jobs)
    terms = SiteWording(pottery.site, pottery.closeness)
    own, borrowed = (component_takes(pottery, terms, keeps_type=k, keeps_colors=k)[0] for k in (True, False))
    assert "on_primary" in terms.named_roles
    assert own.endswith("Letter them in white, 13.3 px at weight 400.")
    assert borrowed.endswith("Letter them in `on-primary`.")
    assert "white" not in borrowed
    section = next(section for section in demo.site.pages[0].sections if section.role == "hero")
    size = {"width_px": 600, "height_px": 400, "radius_px": 12}
    frame = PictureFrame(
        **size, kind="picture", shape="rectangle", side="left", in_item=True, full_bleed=False, finishes=["shadow"]
    )
    section.pictures = PictureUse(backdrop=None, under_text=False, washed=False, frame=frame)
    assert "(3:2, left of the text, with a shadow)" in picture_takes(demo)[0]
    section.pictures = None  # as 0.1.0 stored it
    section.picture_treatment, section.parts[0].radius_px = "3:2, 16 px corners, right of the text", 16
    assert "(3:2, right of the text)" in picture_takes(demo)[0]
    for pair in pottery.site.scheme.pairs:
        pair.passes = False
    assert warnings(pottery) == []


def test_a_token_file_that_cannot_be_read_is_named(project, jobs):
    (project / "tokens.json").write_text("{ broken")
    assert '`"tokens.json"`: malformed' in design_references(project, description="Pots", references=jobs[1:]).text()


def test_a_long_direction_is_cut_and_says_so(project, jobs):
    result = design_references(project, description="Pots", references=jobs)
    result.take[0].takes *= 200
    text = direction_markdown(result)
    assert len(text) <= MAX_CHARACTERS
    assert "## Stays theirs" in text
    assert "Cut short" in text


DARK_HERO = (
    """<!doctype html><title>Night ferry</title><style>
body { margin: 0; font: 16px/1.5 sans-serif; color: #222 }
nav { position: absolute; inset: 0 0 auto; padding: 24px 80px }
nav a { color: #fff; margin-right: 24px } header { background: #10243a; color: #fff; padding: 220px 80px }
h1, h2 { font-family: 'Roboto Slab', serif } h1 { font-size: 52px } h2 { font-size: 46px }
section { padding: 96px 80px }
h2 { background: linear-gradient(90deg, #0e9f79, #1273c9); background-clip: text; color: transparent }
button { background: #0e9f79; color: #fff; border: 0; padding: 14px 28px }</style>
<nav><a href=#a>Routes</a><a href=#b>Cabins</a><a href=#c>Fares</a></nav>
<header><h1>Sleep across the sea</h1><button>Book a cabin</button></header>
"""
    + "<section><h2>Every night at nine</h2><p>Board after supper, and wake in another country at dawn.</p></section>"
    * 3
)


def test_the_direction_agrees_with_itself_and_its_starter_is_in_the_projects_tokens(tmp_path):
    (site := tmp_path / "ferry").mkdir()
    (site / "index.html").write_text(DARK_HERO)
    (project := tmp_path / "shop").mkdir()
    (project / "theme.css").write_text(
        ":root { --brand-bg: #fffdf8; --brand-text: #1d1b20; --brand-primary: #7c3aed; --font-sans: Inter, sans-serif;"
        " --text-base: 16px; --text-4xl: 49px }"
    )
    result = design_references(project, description="A bakery", references=[site])
    [reference], takes = result.references, {lead.aspect: " ".join(lead.takes) for lead in result.take}
    assert look_closer(reference.job, section=1).pictures
    assert reference.job in result.text()
    assert reference.traits[0] in result.text()
    assert [effect.kind for effect in reference.effects] == ["gradient_text"]
    assert "hero" in result.sections[1]

    assert "Letter them in `background` (what is behind them is dark)" in takes["components"]
    assert "slab" not in takes["type"]
    assert any("slab" in conflict.text for conflict in result.conflicts)
    assert "#0e9f79" not in " ".join(takes.values())
    sizes = [match.token for match in result.mapping if match.role.endswith(" size")]
    assert len(sizes) == len(set(sizes)) > 2
    added = {match.role: match.token for match in result.mapping if match.action == "add"}
    assert added["on-primary"] == "--brand-on-primary"
    assert all(added.values())

    starter = "".join(path.read_text("utf-8") for path in (result.folder / "starter").glob("*.*"))
    assert "--brand-primary: #7c3aed" in starter
    assert "var(--brand-primary)" in starter
    assert "#0e9f79" not in starter
    declared = set(re.findall(r"(--[\w-]+):", starter))
    assert set(re.findall(r"var\((--[\w-]+)\)", starter)) <= declared | {"--gap", "--size"}  # set where used
