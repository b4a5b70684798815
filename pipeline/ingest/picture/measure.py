"""Measures a picture: decodes it, then runs its stages, and a video's too if it moves."""

from contextlib import nullcontext
from pathlib import Path

from ....analyzers.picture.canvas import Canvas
from ....briefs.models.brief import Findings
from ....briefs.models.still import Still
from ...core.errors import InputError
from ...core.typed_paths import storable
from ..request import StudyRequest
from ..stages import StageRunner
from .decode import decode
from .table import STAGES

_LOSSY_FORMATS = ("JPEG", "WebP", "AVIF", "HEIC")


def measure_picture(request: StudyRequest, folder: Path) -> Findings:
    """Studies a picture's file or link, and writes only under `folder`/pictures.

    Raises InputError for a file that cannot be studied.
    """
    location = request.source.location
    if isinstance(location, Path):
        at_hand = nullcontext((location, storable(location.name)))
    else:
        from .download import download_picture

        at_hand = download_picture(location, request)
    runner, video = StageRunner(request.scope.stages, request.progress), None
    with at_hand as (path, name):
        decoded = decode(path, name, runner.notes)
        image, canvas = decoded.image, Canvas.of(decoded.image)
        if canvas.transparent_share == 1:
            runner.notes.append("The picture is wholly transparent.")
        if decoded.animated:
            from .animation import measure_animation

            video = measure_animation(path, name, decoded.format, request, runner, folder)
        elif request.scope.from_s or request.scope.to_s:
            raise InputError(f"{name} does not move, so it has no times. Leave out --from and --to.")
    still = Still(
        width=image.width,
        height=image.height,
        format=decoded.format,
        genre="photograph",
        transparent_share=canvas.transparent_share,
    )
    of_video, runner.pictures = runner.pictures, []
    is_lossy, is_drawn = decoded.format in _LOSSY_FORMATS, decoded.format == "SVG"
    captured = {"image": image, "canvas": canvas, "is_lossy": is_lossy, "is_drawn": is_drawn}
    runner.run(STAGES, still, **captured, folder=folder, settings=request.settings)
    redrawn = {picture.path for picture in runner.pictures}
    runner.pictures += [picture for picture in of_video if picture.path not in redrawn]
    return runner.findings(kind="picture", source=request.source.label, title=name, picture=still, video=video)
