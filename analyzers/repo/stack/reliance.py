"""Tells what a project is built on from what it merely lists: by how much of its source uses each."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from ..tree import Tree, decoded, is_test
from .manifests import Need, PackageManifest
from .packages import TOOL_LAYERS, KnownPackage

MAX_SAMPLED_FILES = 300
HEAD_BYTES = 2500  # imports stand first
MIN_FILE_SHARE = 0.02  # under one file in fifty is one feature's dependency
MIN_SERVED_SHARE = 0.15  # a manifest that serves less of the source is that of a tool or a site beside the product
# Not indented, since an import inside a function or a `try` is optional. Go lists its imports one tab in.
_IMPORT = re.compile(
    r"""^(?:(?:import|from|export|use|using|\} from)\b|\t(?:\w+ )?"|(?:const|let|var) .*require\().*""", re.M
)
_SCRIPT = re.compile(r"\.(?:[cm]?[jt]sx?|vue|svelte|astro|html|njk|hbs|ejs)$")
_ALWAYS_IMPORTED = ("python", "go", "rust")  # elsewhere a framework may work by convention alone
_DATABASES = ("database", "database access")
_MODULES = {"scikit-learn": "sklearn", "OpenCV": "cv2", "Pillow": "pil", "Django REST framework": "rest_framework"}


class Reliance:
    def __init__(self, tree: Tree, sources: Collection[str]) -> None:
        self._tree = tree
        self._own = sorted(path for path in sources if not is_test(path))

    def is_core(self, known: KnownPackage, needs: Sequence[tuple[PackageManifest, Need]]) -> bool:
        folders = tuple({f"{manifest.folder}/".lstrip("/") for manifest, _ in needs})
        ecosystem = needs[0][0].ecosystem
        if ecosystem == "images" or known.layer in TOOL_LAYERS:
            return True
        is_for_scripts = ecosystem == "npm" and known.layer in ("framework", "engine")
        served = (
            path for path in self._own if path.startswith(folders) and (not is_for_scripts or _SCRIPT.search(path))
        )
        if self._size(served) < MIN_SERVED_SHARE * self._size(self._own):
            return False
        if known.layer == "service":
            return self._is_used(known, needs)
        if ecosystem == "npm" and known.layer != "styling" and all(need.dev for _, need in needs):
            return self._is_configured(known) or self._is_used(known, needs)
        # A database is reached from one file however much rests on it, and a small project has too few files to tell.
        if ecosystem in _ALWAYS_IMPORTED and known.purpose not in _DATABASES and len(self._own) * MIN_FILE_SHARE > 1:
            return self._is_used(known, needs)
        return True

    def _size(self, paths: Iterable[str]) -> int:
        return sum(self._tree.sizes[path] for path in paths)

    @cached_property
    def _imports(self) -> list[str]:
        """Of each file in an even sample. Ruby loads its gems unasked, so there any mention counts."""
        sample = self._own[:: len(self._own) // MAX_SAMPLED_FILES + 1]
        heads = ((path, decoded(self._tree.read(path, HEAD_BYTES))) for path in sample)
        return [(head if path.endswith(".rb") else "\n".join(_IMPORT.findall(head))).lower() for path, head in heads]

    def _is_used(self, known: KnownPackage, needs: Sequence[tuple[PackageManifest, Need]]) -> bool:
        words = {known.name, _MODULES.get(known.name, known.name)}
        words |= {word for _, need in needs for word in (need.name.partition(":")[0], need.name.replace("-", "_"))}
        pattern = re.compile(rf"(?<![a-z\d])(?:{'|'.join(re.escape(word.lower()) for word in words)})(?![a-z])")
        return sum(bool(pattern.search(lines)) for lines in self._imports) >= max(
            1, MIN_FILE_SHARE * len(self._imports)
        )

    def _is_configured(self, known: KnownPackage) -> bool:
        """As by `svelte.config.js`, or by source files that end in `.vue`."""
        name = known.name.lower().removesuffix("kit").removesuffix(".js")
        return any(
            file.startswith((f"{name}.config.", f".{name}.", f"{name}-config.")) for file in self._tree.by_name
        ) or any(path.endswith(f".{name}") for path in self._own)
