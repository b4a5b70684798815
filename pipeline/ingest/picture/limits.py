"""How large a picture may be."""

from ...core.errors import InputError

MAX_PIXELS = 120_000_000  # above medium-format and 108-megapixel phone cameras
MAX_SIDE_PX = 65_535  # JPEG's own limit
MAX_PHOTOSHOP_MB = 2200  # a PSD's own limit is 2 GiB; it is held in memory whole
MAX_FRAMES = 20_000  # eleven minutes at 30 a second
MAX_ANIMATED_PIXELS = 10_000_000_000  # in all its frames: 4,800 at 1080p


def too_large(name: str, size: str = "") -> InputError:
    return InputError(
        f"{name} is {size}past the limit of {MAX_PIXELS // 1_000_000} megapixels and {MAX_SIDE_PX:,} px a side. "
        "Study a smaller copy."
    )


def check_frames(name: str, frames: int, frame_pixels: int) -> None:
    if frames > MAX_FRAMES or frames * frame_pixels > MAX_ANIMATED_PIXELS:
        raise InputError(
            f"{name} is past an animation's limit of {MAX_FRAMES:,} frames and "
            f"{MAX_ANIMATED_PIXELS // 1_000_000:,} megapixels in all. Convert it to a video and study that."
        )


def check_size(name: str, width: float, height: float) -> None:
    if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE_PX:
        raise too_large(name, f"{width:.10g}×{height:.10g}, ")
