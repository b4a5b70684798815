"""A video's part in its brief."""

from ..models.brief import Findings
from ..models.video import Video
from ..writers import Writers
from .advice import advise_on_video
from .exports import video_exports
from .markdown import video_sections
from .page import video_page


def _video(findings: Findings) -> Video:
    assert findings.video is not None
    return findings.video


WRITERS = Writers(
    advise=lambda advice: advise_on_video(_video(advice.findings), advice),
    markdown=lambda brief, room: video_sections(_video(brief), brief.closeness, room),
    page=lambda brief: video_page(_video(brief), brief.pictures),
    exports=lambda brief: video_exports(brief, _video(brief)),
)
