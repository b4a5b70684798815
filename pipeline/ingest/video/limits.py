"""How much one study takes on. Each limit lies above what people bring."""

from ..stages import PastLimitError

MAX_DURATION_S = 6 * 3600  # any film or talk; a longer recording is studied in parts
MAX_FRAMES = 1_500_000  # six hours at 60 fps
MAX_FPS = 1000  # phones keep slow motion at up to 240
MAX_FRAME_PIXELS = 8192 * 8192  # 8K video and any screen
FRAME_LIMIT = "the limit of 8192×8192 pixels"


def too_long(what: str) -> PastLimitError:
    hours = MAX_DURATION_S // 3600
    return PastLimitError(f"{what} is longer than the limit of {hours} hours. Study a part with --from and --to.")


def too_many_frames(what: str) -> PastLimitError:
    return PastLimitError(
        f"{what} has more than the limit of {MAX_FRAMES:,} frames. Study a part with --from and --to."
    )


def too_fast(what: str) -> PastLimitError:
    return PastLimitError(
        f"{what} has more than the limit of {MAX_FPS:,} frames a second. Export it at the rate it is meant to play at."
    )
