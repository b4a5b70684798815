"""A zip of a site or a repository."""

import stat
import subprocess
import zipfile

import pytest
from refstudy.pipeline import InputError, look_closer, study_batch, study_reference
from refstudy.pipeline.core.progress import no_progress
from refstudy.pipeline.core.settings import load_settings
from refstudy.pipeline.source import zips
from refstudy.pipeline.source.recognise import recognise
from refstudy.pipeline.studies.batch.inputs.find import find_references

from fixtures.servers import Reply, serve
from fixtures.site_studies import PROSE

PROJECT = {"lamp-main/pyproject.toml": "[tool.ruff]", "lamp-main/lamp/glow.py": "def glow():\n    return 1\n"}
SITE = {
    "My site/index.html": f'<!doctype html><link rel="stylesheet" href="css/é.css">{PROSE}',
    "My site/css/é.css": "body { background: #102a43; color: #f0f4f8; padding: 80px }",
    "__MACOSX/My site/._index.html": "\0\5",
}


def write(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def test_a_repository_goes_by_its_zip_and_is_reused_until_that_changes(tmp_path, home):
    path = write(tmp_path / "download.zip", PROJECT)
    study = study_reference(path)
    assert (study.kind, study.source, study.title, study.repo.files) == ("repo", str(path), "lamp-main", 2)
    assert str(home) not in (study.folder / "brief.json").read_text(encoding="utf-8")
    assert not list(home.rglob("glow.py"))
    assert study_reference(path, closeness="faithful").reused
    assert study_reference(write(path, PROJECT | {"lamp-main/more.py": "x = 1"})).repo.files == 3


def test_a_site_from_a_mac_has_its_styles_and_can_be_looked_at(tmp_path):
    study = study_reference(write(tmp_path / "site.zip", SITE), pages=1)
    assert (study.kind, study.title, study.gaps) == ("site", str(tmp_path / "site.zip"), [])
    assert "#102a43" in study.site.model_dump_json()
    assert look_closer(study.folder).pictures


def test_a_link_needs_no_ending_alone_or_in_a_list(tmp_path, monkeypatch):
    reply = Reply(write(tmp_path / "a.zip", PROJECT).read_bytes())
    with serve({"/zipball": reply, "/main.zip": reply}) as server:
        assert study_reference(server.url("/main.zip"), kind="repo").source == server.url("/main.zip")
        (tmp_path / "links.txt").write_text(server.url("/zipball"))
        monkeypatch.setenv("REFSTUDY_ALLOW_HOSTS", f"127.0.0.1:{server.port}")
        batch = study_batch(tmp_path / "links.txt", workers=1)
    assert (batch.studied, batch.failed) == (1, [])


def test_links_and_git_folders_are_left_out(tmp_path):
    subprocess.run(["git", "init", "-q", str(tmp_path / "mine")], check=True)
    (tmp_path / "mine" / "notes.py").write_text("x = 1")
    link = zipfile.ZipInfo("lamp-main/notes.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    more = {link: str(tmp_path / "mine" / "notes.py"), "lamp-main/.git": f"gitdir: {tmp_path / 'mine' / '.git'}"}
    with zips.opened_zip(path := write(tmp_path / "a.zip", PROJECT | more), "a.zip") as found:
        found.unpack(tmp_path / "out", no_progress)
    assert {file.name for file in (tmp_path / "out").rglob("*")} == {"pyproject.toml", "lamp", "glow.py"}
    assert "Left out 1 symbolic link of the zip." in study_reference(path).notes


def test_names_from_other_systems_are_read(tmp_path):
    path = write(tmp_path / "a.zip", {"/": "", "/site\\index.html": "", "./site/img/XX.png": ""})
    path.write_bytes(path.read_bytes().replace(b"XX.png", "é.png".encode()))
    with zips.opened_zip(path, "a.zip") as found:
        assert set(found.files) == {("index.html",), ("img", "é.png")}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (PROJECT | {"lamp-main/../../out.py": ""}, "leads out"),
        (PROJECT | {"C:\\out.py": ""}, "leads out"),
        (PROJECT | {"a/" * 60 + "b": ""}, "path past"),
        (PROJECT | {"a" * 300: ""}, "path past"),
        (PROJECT | {"lamp-main/lamp": ""}, "a file and a folder of one name"),
        (PROJECT | {"large": "0" * 1_000_001}, "limit of 1 MB"),
        ({f"{number}.py": "" for number in range(11)}, "limit of 10 files"),
        ({"__MACOSX/._a": ""}, "no files"),
        ({"board/a.png": "", "board/clips/b.mp4": "", "board/guide.pdf": ""}, "refstudy batch"),
        ({"a.png": "", "b.mp4": "", "saved.html": PROSE}, "refstudy batch"),
    ],
)
def test_what_cannot_be_studied_is_refused(tmp_path, monkeypatch, files, cause):
    monkeypatch.setattr(zips, "MAX_FILES", 10)
    monkeypatch.setattr(zips, "MAX_UNPACKED_MB", 1)
    with pytest.raises(InputError, match=rf"a\.zip .*{cause}"):
        study_reference(write(tmp_path / "a.zip", files))


def test_a_long_list_of_files_is_not_read(tmp_path, monkeypatch):
    monkeypatch.setattr(zips, "_MAX_LIST_BYTES", 100_000)
    with pytest.raises(InputError, match="limit of 100,000 files"):
        recognise(write(tmp_path / "a.zip", {f"{number}.py": "" for number in range(3000)}), load_settings())


def test_damage_and_encryption_are_told_apart(tmp_path):
    whole = (path := write(tmp_path / "a.zip", PROJECT, zipfile.ZIP_STORED)).read_bytes()
    flags_at = whole.index(b"PK\1\2") + 8
    for content, cause in [
        (whole[:-30], "damaged or cut short"),
        (whole.replace(b"return 1", b"return 2"), "damaged or cut short"),
        (whole[:flags_at] + b"\1" + whole[flags_at + 1 :], "encrypted"),
        (write(path, PROJECT, zipfile.ZIP_BZIP2).read_bytes(), "another method"),
    ]:
        path.write_bytes(content)
        with pytest.raises(InputError, match=cause):
            study_reference(path)


def test_a_batch_takes_zips_of_sites_and_projects_only(tmp_path):
    for name, files in {"site": SITE, "code": PROJECT, "board": {"a.png": ""}, "taxes": {"2026.dat": ""}}.items():
        write(tmp_path / f"{name}.zip", files)
    found = find_references(tmp_path, load_settings())
    assert {each.label: each.kind for each in found.references} == {"site.zip": "site", "code.zip": "repo"}
    assert [each.label for each in found.skipped if "unpack it" in each.reason] == ["board.zip", "taxes.zip"]
