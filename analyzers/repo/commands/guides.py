"""Commands written in READMEs and in guides to installing and contributing."""

import html
import re
from collections.abc import Collection, Iterator

from ..documents import short_lines
from ..tree import Tree, is_example, is_test, is_vendored
from .shell import Stated, join_continued, purpose_of, steps

MAX_GUIDES = 12
MAX_GUIDE_CHARS = 150_000
_GUIDE = re.compile(
    r"(?:[a-z]+[_-](?=readme))?(readme|contribut|docker|deploy|self.?host|install|build|compil|develop|hacking|setup|getting.?started|quick.?start|test|running|usage|agents|claude)"
    r"[\w.-]*\.(?:md|mdx|markdown|rst|adoc|asciidoc|txt|org|rdoc)|(?:readme|install|contributing|hacking|building)"
)
_FENCE = re.compile(r"(?:[>*-] +)*(`{3,}(?=[^`]*$)|~{3,}|-{4}$|\.{4}$|#\+(?i:begin|end)_src) *\{?([\w+-]*)")
_SHELLS = {"", "sh", "bash", "shell", "zsh", "fish", "console", "terminal", "text", "txt", "plaintext", "cmd", "bat",
           "batch", "powershell", "pwsh", "ps", "ps1", "shell-session", "shellsession", "sh-session", "shell-script",
           "commandline", "posh", "nu", "dos", "terminaloutput", "shell-command", "none"}  # fmt: skip
# Authors often mark a block of commands with the language of their project.
_SURELY_SHELL = re.compile(
    r"(?:\$|npm|npx|pip3?|yarn|pnpm|go|cargo|composer|gem|bundle|docker|dotnet|mix|flutter) [a-z.]"
)
_PROMPT = re.compile(
    r"(?:\([\w.-]+\) ?)?(?:[\w.-]+@[\w.-]+[^$#]{0,40}[$#]|[~\w/]*\$|[%>❯➜λ]|(?:PS ?)?(?:[A-Z]:\\[^>]*)?>) +"
)
_INLINE = re.compile(r"`+([^`]+)`+|<(?:code|pre|kbd)>([^<]+)</")
_PROSE = re.compile(
    r" (?:the|is|are|will|you|your|and|to|of|that|which|sure|can|should) |[a-z][.:,]$| \([A-Z][a-z]|[。，]"
)
_BUILD_FOLDER = re.compile(r"mkdir (?:-p )?[\w-]*build[\w/-]*")
_PROJECT_FILES = ("package.json", "pyproject.toml", "Makefile", "Cargo.toml", "go.mod", "pubspec.yaml", "composer.json")

Block = list[tuple[int, str]]


def find_guides(tree: Tree) -> list[tuple[float, str]]:
    """Finds the documents that say how to run it, as ranks and paths, best first."""
    found = []
    for name, paths in tree.by_name.items():
        if match := _GUIDE.fullmatch(name):
            for path in paths:
                folder = path.rpartition("/")[0]
                is_manual = folder.lower().partition("/")[0] in ("", ".github", "doc", "docs", "documentation")
                if path.count("/") > (3 if is_manual else 1) or is_vendored(path) or is_example(path):
                    continue
                # Deep in the manual, a README tells how to build the manual.
                if (name.endswith(".txt") and "require" in name) or (match[1] == "readme" and path.count("/") > 1):
                    continue
                is_readme, depth = "readme" in name, 0 if folder == ".github" else path.count("/")
                rank = (0 if is_readme and not depth else 2) + 1.5 * depth + (0 if is_manual or is_test(path) else 4)
                is_variant = match[1] == "readme" and name.rpartition(".")[0] != "readme"  # a translation, as a rule
                found.append((rank + 5 * is_variant + 3 * (is_readme and depth > 0), path))
    return sorted(found)[:MAX_GUIDES]


def _blocks(text: str, path: str) -> Iterator[tuple[Block, bool]]:
    """Runs of lines that may hold commands, and whether each is set apart as code rather than inside a sentence."""
    is_markdown = path.lower().endswith((".md", ".mdx", ".markdown"))
    is_plain = path.lower().endswith(".txt") or "." not in path.rpartition("/")[2]
    fences = "`~" if is_markdown else "`-." if path.endswith("doc") else "`#"
    block: Block = []
    fence, language, in_comment = "", "", False
    for number, line in short_lines(text):
        bare = line.strip().replace("\N{NO-BREAK SPACE}", " ")
        if not fence and (in_comment or bare.startswith("<!--")):
            in_comment = "-->" not in bare
            continue
        mark = _FENCE.match(bare)
        is_underline = path.endswith("rst") and not bare.strip("`")
        if mark and mark[1][0] in fences and not is_underline and not (fence and (mark[2] or mark[1][0] != fence[0])):
            yield block, True
            block, fence, language = [], "" if fence else mark[1], mark[2].lower()
        elif fence:
            if language in _SHELLS or _SURELY_SHELL.match(bare):
                block.append((number, bare))
        elif "`" in bare or "</" in bare:
            for span in _INLINE.finditer(bare):
                yield [(number, span[1] or html.unescape(span[2]))], len(span[0]) >= len(bare) - 4
        elif line.startswith(("\t", "    " if is_markdown else " ", "$ ")) or is_plain:
            if bare.startswith("$ ") or not _PROSE.search(bare.partition(" #")[0]):
                block.append((number, bare))
        elif bare and block:
            yield block, True
            block = []
    yield block, True


def _typed(block: Block) -> Iterator[tuple[int, str]]:
    """Where a block shows prompts, its other lines are output."""
    lines = [(number, line, _PROMPT.match(line)) for number, line in join_continued(block)]
    has_prompts = any(prompt and "$" in prompt[0] for _, _, prompt in lines)
    for number, line, prompt in lines:
        if prompt and (not has_prompts or prompt[0].strip() != ">"):
            yield number, line[prompt.end() :]
        elif not has_prompts:
            yield number, line


def guide_commands(tree: Tree, programs: Collection[str], folders: Collection[str]) -> Iterator[Stated]:
    for rank, path in find_guides(tree):
        home = path.rpartition("/")[0]
        has_project = any(f"{home}/{name}" in tree.sizes for name in _PROJECT_FILES)
        home = home if has_project and path.lower().startswith(f"{home.lower()}/readme") else ""
        build_folder, build_line = "", 0
        for block, is_apart in _blocks(tree.text(path)[:MAX_GUIDE_CHARS], path):
            for line, command, folder in steps(_typed(block), folders, home):
                purpose = "build" if _BUILD_FOLDER.fullmatch(command) else purpose_of(command, programs)
                # A lone word in a sentence is as likely a name as a command.
                is_name = not is_apart and " " not in command and purpose != "test" and not command.startswith("./")
                if not purpose or is_name or (_PROSE.search(command) and not re.search(r"""["']| -""", command)):
                    continue
                # After `cmake ..`, the `make` of the next block is still run in the build folder.
                if command.startswith("cmake ..") and folder:
                    build_folder, build_line = folder, line
                elif not folder and line - build_line < 30 and re.match(r"(?:sudo )?(?:make|ninja|ctest)\b", command):
                    folder = build_folder
                yield Stated(command, purpose, path, line, folder, rank + (0 if is_apart else 1.5))
