"""Copies the screenshots that a README shows, as plain pixels."""

from io import BytesIO
from pathlib import Path

from ....analyzers.repo.readme import shown_pictures
from ....analyzers.repo.tree import Tree
from ....briefs.models.repo import Screenshot

MAX_SCREENSHOTS = 4
_MAX_TRIED = 16
_MAX_BYTES = 32_000_000
_MAX_PIXELS = 40_000_000
_LEAST_SIDE_PX = 200  # below this it is a button, a badge or an icon
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "AVIF")


def copy_screenshots(tree: Tree, folder: Path) -> tuple[list[Screenshot], list[str]]:
    """Writes the README's first screenshots under `folder`/pictures. Returns them, and notes on those left out."""
    notes: list[str] = []
    copied: list[Screenshot] = []
    unread = 0
    for source in shown_pictures(tree)[:_MAX_TRIED]:
        if len(copied) == MAX_SCREENSHOTS:
            notes.append(f"Only the README's first {MAX_SCREENSHOTS} screenshots were copied.")
            break
        try:
            encoded = _encoded(tree.read(source, _MAX_BYTES))
        except Exception:  # Pillow's decoders raise many kinds
            unread += 1
            continue
        if encoded:
            copied.append(Screenshot(source=source, path=f"pictures/readme-{len(copied) + 1}.jpg"))
            (folder / "pictures").mkdir(exist_ok=True)
            (folder / copied[-1].path).write_bytes(encoded)
    if unread:
        notes.append(f"README pictures that are damaged, too large or kept in Git LFS were left out ({unread}).")
    return copied, notes


def _encoded(content: bytes) -> bytes | None:
    """A plain JPEG of a picture, or None if it is too small to be a screenshot."""
    from PIL import Image, ImageOps

    from ....briefs.drawing import SHEET_SIDE_PX
    from ..picture.long_chunks import open_image

    with open_image(BytesIO(content), _FORMATS) as image:
        if image.width * image.height > _MAX_PIXELS:
            raise ValueError("too many pixels")
        if min(image.size) < _LEAST_SIDE_PX:
            return None
        upright = ImageOps.exif_transpose(image)
    if upright.mode.startswith("I"):
        upright = upright.point(lambda level: level / 257)
    upright = upright.convert("RGBA" if upright.has_transparency_data else "RGB")
    upright.thumbnail((SHEET_SIDE_PX, SHEET_SIDE_PX), Image.Resampling.HAMMING)
    plain, encoded = Image.new("RGB", upright.size, "white"), BytesIO()  # a new image carries no metadata
    plain.paste(upright, mask=upright if upright.mode == "RGBA" else None)
    plain.save(encoded, "JPEG", quality=88, subsampling=0)
    return encoded.getvalue()
