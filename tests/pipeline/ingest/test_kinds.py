"""A kind of reference takes its own folders, its block in the brief, and one record."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest
import refstudy.pipeline
from refstudy.briefs.models.brief import Kind
from refstudy.pipeline.ingest.scope import covered_names
from refstudy.pipeline.ingest.stages import Stage
from refstudy.pipeline.source.kinds import KINDS

TOY = {
    "pipeline/ingest/toy/__init__.py": "",
    "pipeline/ingest/toy/table.py": """
from ..stages import Stage
STAGES = (
    Stage("lines", "pipeline.ingest.toy.measure:count_lines", "text", "lines", "lines words"),
    Stage("words", "pipeline.ingest.toy.measure:count_words", "text", "words", "words"),
    Stage("letters", "pipeline.ingest.toy.measure:count_letters", "text", "letters", "letters"),
)""",
    "pipeline/ingest/toy/measure.py": """
from ....briefs.models.toy import Toy
from ..stages import StageRunner
from .table import STAGES
count_lines, count_words, count_letters = lambda text: text.count("\\n"), lambda text: len(text.split()), len
def measure_toy(request, folder):
    runner, toy = StageRunner(request.scope.stages, request.progress), Toy()
    runner.run(STAGES, toy, text=request.source.location.read_text())
    return runner.findings(kind="toy", source=request.source.label, title="Toy", toy=toy)""",
    "pipeline/ingest/toy/sample.py": """
from ..sample import SelfTest
SELF_TEST = SelfTest(lambda path: path.write_text("%TOY one"), "its words", lambda brief: brief.toy.words == 2)""",
    "pipeline/studies/look_closer/toy.py": """
from .result import CloserLook
def look_at(studied, toy, asked):
    with studied.source_file() as path:
        return CloserLook(summary=path.read_text().splitlines()[asked.page - 1], read_from="source")""",
    "briefs/models/toy.py": """
from .base import Model
class Toy(Model):
    lines: int = 0
    words: int = 0
    letters: int = 0""",
    "briefs/toy/__init__.py": "",
    "briefs/toy/vocabulary.py": """
from ..vocabulary import Vocabulary
VOCABULARY = Vocabulary(("toy", "toys"), {"length": ("size",)}, {})""",
    "briefs/toy/writers.py": """
from ..writers import Writers
WRITERS = Writers(lambda advice: "A toy.", lambda brief, room: "", lambda brief: {}, lambda brief: [])""",
    "briefs/templates/toy.html.j2": '{% extends "page.html.j2" %}',
}
REGISTRATION = [
    ("briefs/models/brief.py", "Kind = Literal[", 'from .toy import Toy\nKind = Literal["toy", '),
    ("briefs/models/brief.py", "    video: Video", "    toy: Toy | None = None\n    video: Video"),
    (
        "pipeline/source/kinds.py",
        '    "video": K',
        '    "toy": KindRecord(is_one_file=True, signature=re.compile(b"%TOY"), takes_only=True, takes_pages=True),\n'
        '    "video": K',
    ),
]
USE = """
import json, sys
from pathlib import Path
from refstudy.pipeline import look_closer, study_reference
from refstudy.pipeline.core.settings import load_settings
from refstudy.pipeline.doctor.self_test import self_test
from refstudy.pipeline.studies.batch.inputs.files import role_of
from refstudy.pipeline.studies.batch.options import Options
first, again = (study_reference("mine.bin", only=only, focus="size") for only in ("words", "lines,words"))
print(json.dumps([
    first.toy.model_dump(), first.summary, first.focus, again.reused, look_closer(first.folder, page=2).summary,
    self_test("toy", load_settings()), role_of(Path("mine.bin"), b"%TOY", named=False),
    Options(only=("letters", "shots")).checked().for_kind("toy")["only"],
]))
"""


def test_a_toy_kind_works_from_its_own_files_and_its_registration(tmp_path):
    package = tmp_path / "lib" / "refstudy"
    for part in ("pipeline", "analyzers", "briefs"):
        shutil.copytree(Path(refstudy.pipeline.__file__).parents[1] / part, package / part)
    for name, text in TOY.items():
        (package / name).parent.mkdir(exist_ok=True)
        (package / name).write_text(text, "utf-8")
    for name, old, new in REGISTRATION:
        (package / name).write_text((package / name).read_text("utf-8").replace(old, new), "utf-8")
    (tmp_path / "mine.bin").write_text("%TOY one\ntwo three\n")
    variables = {**os.environ, "PYTHONPATH": str(package.parent), "REFSTUDY_HOME": str(tmp_path / "home")}
    variables["TMPDIR"] = str(tmp_path)  # the self-test's sample must lie in the working folder
    ran = subprocess.run([sys.executable, "-c", USE], cwd=tmp_path, env=variables, capture_output=True, check=False)
    assert not ran.returncode, ran.stderr.decode()
    assert json.loads(ran.stdout) == [
        {"lines": 2, "words": 4, "letters": 0},
        "A toy. Not asked for, so not measured: letters.",
        ["length"],
        True,
        "two three",
        "studied a sample and found its words",
        "toy",
        ["letters"],
    ]


def test_the_briefs_kinds_are_the_registered_ones():
    assert tuple(KINDS) == get_args(Kind)


@pytest.mark.parametrize(
    ("asked", "covered"), [("shots", "cuts shots"), ("cuts", "cuts"), ("words", "words"), ("words cuts", "cuts words")]
)
def test_a_name_covers_another_only_if_it_runs_all_its_stages(asked, covered):
    table = [Stage("", "", asked_by=names) for names in ("", "cuts shots", "cuts shots words", "shots", "words")]
    assert covered_names(table, asked.split()) == tuple(covered.split())


def test_reading_the_tables_imports_no_decoder():
    code = """
import sys
from refstudy.pipeline.ingest.scope import KINDS, stage_names
assert any([stage_names(kind) for kind in KINDS]) and not {"av", "cv2", "numpy"} & set(sys.modules)"""
    assert not subprocess.run([sys.executable, "-c", code], check=False).returncode
