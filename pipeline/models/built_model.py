"""A model that is built into an ONNX network from its publisher's safetensors, the first time it is needed."""

import hashlib
import pkgutil
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from ..core.progress import Progress
from ..core.settings import Settings
from .errors import ModelError
from .installation import installed, is_repository
from .unused import Unused

Loaded = TypeVar("Loaded")

_WEIGHTS = "model.safetensors"


@dataclass(frozen=True)
class BuiltModel:
    use: str
    """As in "the picture model" and the setting `picture_model`."""
    title: str
    repository: str
    converter: str
    """A function from the checkpoint's folder to an empty one, as `module:name` in this package."""
    unused: Unused | None = None

    def name(self, settings: Settings) -> str:
        return getattr(settings, f"{self.use}_model")

    def installed_folder(self, settings: Settings) -> Path | None:
        """None while it has yet to be made."""
        folder = self._place(settings)
        return folder if folder.is_dir() else None

    def folder(self, settings: Settings, progress: Progress) -> Path:
        """Once it is there, no connection is opened."""
        name, folder = self.name(settings), self._place(settings)

        def files(listed: Collection[str]) -> list[str]:
            if _WEIGHTS not in listed:
                raise self._another_model(name)
            return [_WEIGHTS]

        def built_beside(checkpoint: Path) -> Path:
            return self._built(name, checkpoint, checkpoint)

        def make() -> None:
            if own := self._own_checkpoint(settings):
                with TemporaryDirectory(dir=folder.parent) as scratch:
                    self._built(name, own, Path(scratch)).rename(folder)
                return
            from .download import HubModel, download

            # One try, since every study asks until the model is there.
            model = HubModel(name, self.use, self._own_folder, files, built_beside, listing_tries=1, unused=self.unused)
            download(model, folder, settings, progress)

        return installed(folder, self.use, make, progress)

    def loaded(self, load: Callable[[Path], Loaded], settings: Settings, progress: Progress) -> Loaded:
        folder = self.folder(settings, progress)
        try:
            return load(folder)
        except Exception as error:  # onnxruntime's errors share no narrower class
            raise ModelError(
                f"The {self.use} model in {folder} cannot be loaded. Delete that folder, and it is made again."
            ) from error

    @property
    def _variable(self) -> str:
        return f"REFSTUDY_{self.use.upper()}_MODEL"

    @property
    def _own_folder(self) -> str:
        return f"the {_WEIGHTS} of {self.repository}"

    def _own_checkpoint(self, settings: Settings) -> Path | None:
        own = Path(self.name(settings)).expanduser()
        return own.resolve() if (own / _WEIGHTS).is_file() else None

    def _place(self, settings: Settings) -> Path:
        name = self.name(settings)
        if own := self._own_checkpoint(settings):
            stat = (own / _WEIGHTS).stat()
            digest = hashlib.sha256(repr((own, stat.st_size, stat.st_mtime_ns)).encode()).hexdigest()
            return settings.models_dir / f"{self.use}-{digest[:16]}"
        if not is_repository(name):
            raise ModelError(
                f"The {self.use} model {name} is neither a folder with a {_WEIGHTS} nor a repository. "
                f"Set {self._variable} to one, such as {self.repository}."
            )
        return settings.models_dir / name.replace("/", "--")

    def _built(self, name: str, checkpoint: Path, scratch: Path) -> Path:
        from safetensors import SafetensorError

        built = scratch / "built"
        built.mkdir(exist_ok=True)
        convert = pkgutil.resolve_name(f"{__package__}.{self.converter}")
        try:
            convert(checkpoint, built)
        except (KeyError, TypeError, ValueError, SafetensorError) as error:
            raise self._another_model(name) from error
        return built

    def _another_model(self, name: str) -> ModelError:
        return ModelError(
            f"{name} is not {self.title} in safetensors format. "
            f"Unset {self._variable}, or set it to a folder that holds {self._own_folder}."
        )
