import importlib
import inspect
import io
import json
import os
import re
import signal
import subprocess
import sys
import threading
import webbrowser
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import quote, urlsplit
from urllib.request import url2pathname

import av
import pytest
from refstudy.pipeline import study_reference
from refstudy.pipeline.cli import main, opening
from refstudy.pipeline.cli.app import COMMANDS
from refstudy.pipeline.core.settings import Settings
from refstudy.pipeline.doctor.self_test import SelfTestError, self_test

from fixtures.servers import Reply, serve
from fixtures.streams import write_clip

REFSTUDY = [sys.executable, "-m", "refstudy.pipeline.cli"]
DOCS = Path(__file__).parents[3] / "docs"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, terminals or file names")


@pytest.fixture
def run(capsys):
    return lambda *arguments: (main([str(argument) for argument in arguments]), *capsys.readouterr())


@pytest.fixture
def study(tmp_path):
    return ["study", str(write_clip(tmp_path / "clip.mp4")), "--only", "palette"]


@pytest.fixture
def opened(monkeypatch):
    pages = []
    monkeypatch.setattr(webbrowser, "open", lambda page: pages.append(page) or True)
    return pages


def test_a_study_prints_its_summary_and_paths(run, study, tmp_path, opened):
    code, out, err = run(*study, "--out", job := tmp_path / "job", "--open")
    assert (code, err) == (0, "")
    assert out.startswith(json.loads((job / "brief.json").read_bytes())["summary"])
    assert str(job / "brief.md") in out
    assert opened == [f"{(job / 'brief.html').as_uri()}#clip={quote(Path(study[1]).as_uri(), safe='')}"]


def test_a_page_is_handed_its_clip_only_while_that_is_unchanged(run, study, tmp_path, opened, monkeypatch):
    run(*study, "--out", job := tmp_path / "job")
    with monkeypatch.context() as mac:
        mac.setattr(opening, "sys", SimpleNamespace(platform="darwin"))
        run("jobs", "open", job)
    launcher = Path(url2pathname(urlsplit(opened.pop()).path))
    assert f"url={(job / 'brief.html').as_uri()}#clip=file" in launcher.read_text(encoding="utf-8")
    write_clip(Path(study[1]), sound=False)
    run("jobs", "open", job)
    assert opened == [(job / "brief.html").as_uri()]


def test_json_is_the_brief_with_its_folder(run, study):
    code, out, _ = run(
        *study, "--json", "--from", "1", "--to", "0:03", "--focus", "color,format", "--closeness=inspired"
    )
    result = json.loads(out)
    assert (code, result["closeness"], result["focus"]) == (0, "inspired", ["format", "color"])
    assert result["video"]["studied"] == {"start_s": 1, "end_s": 3}
    assert json.loads((Path(result["folder"]) / "brief.json").read_bytes()).items() < result.items()


def test_a_gap_exits_3_with_the_brief_written(run, study, tmp_path):
    clip = write_clip(Path(study[1]), options={"movflags": "faststart"})
    clip.write_bytes(clip.read_bytes()[: clip.stat().st_size * 2 // 3])
    code, _, err = run(*study, "--out", tmp_path / "job")
    assert code == 3
    assert "gap" in err
    assert (tmp_path / "job" / "brief.md").is_file()


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["studdy"], "study"),
        (["study"], "SOURCE"),
        (["study", "gone.mp4"], "gone.mp4"),
        (["study", "my", "clip.mp4"], "quotes"),
        (["study", "a.mp4", "--closeness", "exact"], "faithful"),
        (["study", "a.mp4", "--frobnicate"], "--frobnicate"),
        (["study", "a.mp4", "https://me:s3cret@example.com/b"], "example.com"),
        (["brave-search", "x", "--count", "21"], "count cannot be 21"),
        (["web-search", "https://me:s3cret@example.com/b"], "password"),
        (["jobs", "delete", "nothing"], "nothing"),
        (["jobs", "delete", ""], "empty"),
        (["jobs", "prune", "--days=-1"], "--days"),
    ],
)
def test_a_wrong_call_gets_one_line_and_exit_2(run, arguments, named):
    code, out, err = run(*arguments)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert named in err
    assert "s3cret" not in err


def test_a_home_that_cannot_be_made_exits_1(run, study, monkeypatch):
    monkeypatch.setenv("REFSTUDY_HOME", study[1])
    code, _, err = run(*study)
    assert (code, err.count("\n")) == (1, 1)
    assert "REFSTUDY_HOME" in err


@posix_only
@pytest.mark.parametrize("encoding", ["ascii", "cp437", "cp1252"])
def test_any_file_name_prints_safely_on_any_console(study, tmp_path, monkeypatch, encoding):
    clip = Path(study[1]).rename(tmp_path / "é🎬\x1b[2J\n.mp4")
    monkeypatch.setenv("TERM", "xterm")
    for name in ("stdout", "stderr"):
        monkeypatch.setattr(sys, name, io.TextIOWrapper(io.BytesIO(), encoding))
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)

    def printed(*arguments):
        sys.stdout.seek(0), sys.stdout.truncate()
        code = main(list(map(str, arguments)))
        sys.stdout.flush()
        return code, sys.stdout.buffer.getvalue().decode(encoding)

    assert printed("study", clip, *study[2:])[0] == printed("study", "--help")[0] == 0
    assert printed("study", "🎬 gone.mp4") == (2, "")
    assert printed("jobs")[1].partition(str(tmp_path))[2] == f"/{'?' if encoding == 'ascii' else 'é'}? [2J .mp4\n"
    assert json.loads(printed("jobs", "--json")[1])[0]["source"] == str(clip)


@pytest.mark.parametrize("spelled", ['"{}"'.format, Path.as_uri, lambda path: f"~/{path.name}"])
def test_a_job_folder_is_one_place_however_it_is_typed(run, study, tmp_path, monkeypatch, spelled):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    job = tmp_path / "my é #1 100%"
    assert json.loads(run(*study, "--json", "--out", spelled(job))[1])["folder"] == str(job)
    compared = json.loads(run("compare", spelled(job), job / "brief.html", "--json")[1])
    assert (compared["reference"]["kind"], compared["mine"]["kind"]) == ("video", "video")
    assert run("jobs", "delete", spelled(job))[0] == 0
    assert [path.name for path in tmp_path.iterdir()] == ["clip.mp4"]


@posix_only
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_nothing_behind(tmp_path, home, number):
    asked, stopped = threading.Event(), threading.Event()

    def stall(request):
        asked.set()
        stopped.wait(300)
        return Reply(status=404)

    with serve({"*": stall}) as server:
        command = [*REFSTUDY, "study", server.url("/clip.mp4"), "--out", tmp_path / "job"]
        # A shell starts background jobs with Ctrl-C ignored, and children inherit that; a handler is not inherited.
        before = signal.signal(signal.SIGINT, signal.default_int_handler)
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
            signal.signal(signal.SIGINT, before)
            assert asked.wait(300)
            process.send_signal(number)
            err = process.communicate(timeout=280)[1]
        stopped.set()
    assert (process.returncode, err) == (128 + number, "refstudy: Stopped.\n")
    assert not list(tmp_path.iterdir())
    assert [path for path in home.glob("*/**/*") if path.suffix != ".lock" and path.name != "downloads"] == []


def test_a_terminal_gets_progress_bars(run, study, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    code, out, err = run(*study, "--json")
    assert (code, json.loads(out)["kind"]) == (0, "video")
    assert "100%" in err


def imports_of(*arguments):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *REFSTUDY[1:], *arguments], capture_output=True, text=True
    )
    assert done.returncode == 0
    return set(re.findall(r"\| +(\w+)$", done.stderr, re.MULTILINE))


def test_help_and_a_repeated_study_import_nothing_heavy(run, study):
    heavy = {"numpy", "av", "cv2", "httpx", "onnxruntime", "yt_dlp"}
    assert imports_of("--help") & {"cyclopts", "pydantic", *heavy} == {"cyclopts"}
    run(*study)
    assert imports_of(*study, "--closeness", "faithful") & {"pydantic", *heavy} == {"pydantic"}


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_is_listed_with_its_own_summary(run, name):
    command = getattr(importlib.import_module(f"refstudy.pipeline.cli.{name}"), name)
    assert (getattr(command, "help", None) or command.__doc__).splitlines()[0] == COMMANDS[name]
    assert run(name, "--help")[1].startswith(f"Usage: refstudy {name}")


def test_the_docs_name_every_option_and_setting():
    cli, settings = ((DOCS / name).read_text(encoding="utf-8") for name in ("cli.md", "settings.md"))
    assert [name for name in inspect.signature(study_reference).parameters if f"`{name}`" not in cli] == ["source"]
    assert [name for name in Settings.model_fields if f"`REFSTUDY_{name.upper()}`" not in settings] == ["urls"]


def test_version(run):
    assert re.fullmatch(r"refstudy \d+\.\d+\.\d+\n", run("--version")[1])


def test_jobs_are_listed_opened_and_deleted(run, study, home, opened):
    first, second = (
        Path(json.loads(run(*study, "--json", "--closeness", c)[1])["folder"]) for c in ("close", "inspired")
    )
    assert [job["name"] for job in json.loads(run("jobs", "--json")[1])] == [second.name, first.name]
    run("jobs", "open")
    assert [page.partition("#")[0] for page in opened] == [(second / "brief.html").as_uri()]
    assert run("jobs", "delete", "clip")[0] == 2

    (first / "pictures" / "mine.txt").write_text("mine")
    assert "Kept 1 file" in run("jobs", "delete", "clip-close")[1]
    assert [path.name for path in first.rglob("*")] == ["pictures", "mine.txt"]
    assert list(home.glob("measurements/*"))
    run("jobs", "delete", second)
    assert not second.exists()
    assert not list(home.glob("measurements/*"))


def test_prune_takes_only_old_jobs_in_the_home_folder(run, study, home, tmp_path):
    run(*study)
    run(*study, "--out", tmp_path / "job")
    run("jobs", "prune")
    assert "clip-close" in run("jobs", "prune", "--days", "0", "--dry-run")[1]
    assert len(list(home.glob("jobs/*/brief.md"))) == 1
    run("jobs", "prune", "--days", "0")
    assert [*home.glob("jobs/*"), *home.glob("measurements/*")] == []
    assert (tmp_path / "job" / "brief.md").is_file()


def test_a_trial_fails_with_a_decoder_that_loads_but_cannot_be_used(monkeypatch):
    real = av.open
    monkeypatch.setattr(
        av, "open", lambda file, mode="r", **options: real(file, mode, **options) if mode == "w" else int(gone=1)
    )
    with pytest.raises(SelfTestError, match="could not be studied"):
        self_test("video", Settings())


def test_doctor_passes_a_sound_installation_and_names_the_fix_for_a_broken_one(run, home, monkeypatch):
    monkeypatch.setenv("REFSTUDY_MODELS_DIR", str(home / "models"))
    code, out, _ = run("doctor", "--json")
    statuses = {check["name"]: check["status"] for check in json.loads(out)["checks"]}
    assert (code, statuses["Speech model"]) == (0, "warning")
    assert [statuses[name] for name in ("Video", "Picture", "Site", "Repository")] == ["ok"] * 4

    (home / "settings.toml").write_text("ofline = true")
    monkeypatch.setitem(sys.modules, "deno", None)
    code, out, _ = run("doctor")
    assert code == 1
    assert "Did you mean offline?" in out
    assert "pip install --force-reinstall deno" in out
