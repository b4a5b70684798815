import json

import pytest
from refstudy.analyzers.repo.stack import MAX_MANIFESTS, read_stack

from fixtures.git_repos import tree_of


def stack_of(files):
    texts = {path: json.dumps(each, indent=1) if isinstance(each, dict) else each for path, each in files.items()}
    return read_stack(tree_of(texts))


def versions(files):
    return {each.name: each.version for each in stack_of(files).stack}


POM = """<project xmlns="http://maven.apache.org/POM/4.0.0"><properties><v>3.8.1</v></properties><dependencies>
<dependency><groupId>io.quarkus</groupId><artifactId>quarkus-core</artifactId><version>${v}</version></dependency>
</dependencies></project>"""


@pytest.mark.parametrize(
    ("path", "text", "name", "version"),
    [
        ("package.json", '{"dependencies": {"next": "^14.1.0"}}', "Next.js", "^14.1.0"),
        ("pyproject.toml", "[project]\ndependencies = [\"Django[bcrypt]>=5,<6; os_name == 'nt'\"]", "Django", ">=5,<6"),
        ("requirements.txt", "# web\nflask==3.0.2  # pinned\n", "Flask", "3.0.2"),
        ("setup.py", 'setup(install_requires=[\n"fastapi[all]>=0.100",\n])', "FastAPI", ">=0.100"),
        ("Cargo.toml", '[dependencies]\naxum = { version = "0.7" }', "Axum", "0.7"),
        ("go.mod", "require (\n\tgithub.com/labstack/echo/v4 v4.11.0\n)", "Echo", "4.11.0"),
        ("pom.xml", POM, "Quarkus", "3.8.1"),
        ("build.gradle.kts", 'val k = "2.3.0"\nimplementation("io.ktor:ktor-server:$k")', "Ktor", "2.3.0"),
        (
            "gradle/libs.versions.toml",
            '[versions]\nr = "2.6.1"\n[libraries]\nr = { module = "androidx.room:room", version.ref = "r" }',
            "Room",
            "2.6.1",
        ),
        (
            "A.csproj",
            '<Project><ItemGroup><PackageReference Include="Avalonia" Version="11.0.1"/></ItemGroup></Project>',
            "Avalonia",
            "11.0.1",
        ),
        ("Gemfile", 'gem "rails", "~> 7.1"', "Ruby on Rails", "~> 7.1"),
        ("composer.json", '{"require": {"php": "^8.2", "slim/slim": "^4.0"}}', "Slim", "^4.0"),
        ("CMakeLists.txt", "find_package(Qt6 6.5 REQUIRED)", "Qt", "6.5"),
        ("Package.swift", '.package(url: "https://example.com/vapor.git", from: "4.9.0"),', "Vapor", "4.9.0"),
        ("pubspec.yaml", "dependencies:\n  flame: ^1.10.0\n", "Flame", "^1.10.0"),
        ("project.godot", 'config/features=PackedStringArray("4.2", "Mobile")', "Godot", "4.2"),
        ("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2022.3.1f1", "Unity", "2022.3.1f1"),
        ("compose.yaml", "services:\n  db:\n    image: docker.io/postgres:16-alpine", "PostgreSQL", "16"),
        ("package.json", '{"dependencies": {"pg": "8.1.0"}}', "PostgreSQL", None),
        ("package.json", '{"dependencies": {"left-pad": "git+https://me:pw@example.com/x"}}', "left-pad", None),
    ],
)
def test_each_kind_of_manifest(path, text, name, version):
    assert versions({path: text}) == {name: version}


def test_a_workspace_is_read_through_its_catalog_and_lock_file_without_its_examples():
    found = stack_of({
        "package.json": {"name": "root"},
        "pnpm-workspace.yaml": "packages:\n  - apps/*\ncatalog:\n  vue: ^3.4.0\n  vite: ^5.0.0\n",
        "pnpm-lock.yaml": "importers:\n  apps/web:\n    dependencies:\n      vue:\n"
        "        specifier: 'catalog:'\n        version: 3.4.21(typescript@5.0.0)\n",
        "apps/web/package.json": {"dependencies": {"vue": "catalog:", "vite": "catalog:", "ui": "workspace:*"}},
        "examples/demo/package.json": {"dependencies": {"react": "18"}},
    })  # fmt: skip
    assert [(each.name, each.version, each.evidence) for each in found.stack] == [
        ("Vue", "3.4.21", "apps/web/package.json:3"),
        ("Vite", "^5.0.0", "apps/web/package.json:4"),
    ]
    assert (found.package_managers, found.workspaces) == (["pnpm"], ["apps/web"])


def test_of_two_locked_versions_the_one_asked_for_is_given():
    lock = '\nname = "rand"\nversion = "0.7.3"\n\nname = "rand"\nversion = "0.8.5"\n'
    assert versions({"Cargo.toml": '[dependencies]\nrand = "0.8"', "Cargo.lock": lock}) == {"rand": "0.8.5"}


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("package.json", "{"),
        ("package.json", "[" * 100_000),
        ("Cargo.toml", "[dependencies"),
        ("Cargo.toml", "a." * 200_000 + "a = 1"),
        ("pubspec.yaml", "a: " + "[" * 100_000),
        ("pom.xml", '<!DOCTYPE p [<!ENTITY a "b">]><project>&a;</project>'),
        ("go.mod", "x" * 600_000),
    ],
    ids=range(7),
)
def test_a_malformed_manifest_is_reported_and_costs_only_itself(path, text):
    tree = tree_of({path: text, "Gemfile": 'ruby "3.3.0"\ngem "sinatra"'})
    found = read_stack(tree)
    assert tree.unread == {path: "past a limit" if path == "go.mod" else "malformed"}
    assert [each.name for each in found.stack] == ["Sinatra"]
    assert [(each.name, each.version, each.evidence) for each in found.runtimes] == [("Ruby", "3.3.0", "Gemfile:1")]


def test_manifests_beyond_the_limit_are_counted():
    assert stack_of({f"p{index}/package.json": {} for index in range(MAX_MANIFESTS + 3)}).unread_manifests == 3


def test_yaml_aliases_are_never_expanded():
    nest = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))
    assert versions({"pubspec.yaml": nest + "dependencies:\n  dio: {module: *a59, version: *a59}"}) == {"Dio": None}
