"""The stages of a site's study, in order. They analyse what visit.py captured."""

from ..stages import Stage

_HERE, _SEEN = "pipeline.ingest.site", "analyzers.site"

# fmt: off
# These fill a `Page`, while the browser takes the phone's screenshot.
PAGE_STAGES = (
    Stage("sections", f"{_SEEN}.sections:find_sections", "desktop phone", "sections"),
    Stage("pictures", f"{_HERE}.pictures:PageAlbum.write_desktop", "album block desktop dark"),
)
# And these once that has been decoded.
PHONE_STAGES = (
    Stage("pictures", f"{_HERE}.pictures:PageAlbum.write_phone", "album block phone"),
)
# These fill the `Site`, from all of its pages.
SITE_STAGES = (
    Stage("tokens", f"{_SEEN}.style:measure_style", "styled_pages",
          "scheme typography spacing breakpoints_px colors fonts paintings", is_vital=True),
    Stage("character", f"{_SEEN}.style.tone:measure_tone", "paintings", "tone grounds"),
    Stage("character", f"{_SEEN}.effects:find_effects", "paintings entry_style effects", "effects"),
    Stage("character", f"{_SEEN}.motifs:find_motifs", "paintings entry_style", "motifs"),
    Stage("sections", f"{_SEEN}.sections.bento:with_bento", "effects page_sections", "effects"),
    Stage("wording", f"{_SEEN}.wording:read_wording", "views page_sections", "slots voice"),
    Stage("wording", f"{_SEEN}.wording:read_prose", "views", "prose"),
    Stage("motion", f"{_SEEN}.motion.grouping:merge_motion", "page_motion", "motion"),
    Stage("motion", f"{_SEEN}.motion.scroll_effects:merge_effects", "effects page_effects", "effects"),
    Stage("motion", f"{_SEEN}.motion.grouping:honors_reduced_motion", "motion", "honors_reduced_motion"),
    Stage("dark", f"{_SEEN}.style:measure_scheme", "dark_views entry_style", "dark_scheme"),
    Stage("components", f"{_SEEN}.components:merge_components", "page_components", "components"),
    Stage("assets", f"{_HERE}.findings:public_assets", "views", "assets"),
    Stage("pictures", f"{_HERE}.findings:finish_pictures", "visits typography folder"),
    Stage("imagery", f"{_HERE}.imagery:read_imagery", "views page_sections embeddings settings progress",
          "imagery gaps", thread="imagery"),
    Stage("sheets", "briefs.site.sheets:draw_pictures", "block folder", "pictures", is_aside=True),
    Stage("sections", f"{_SEEN}.pieces:place_pieces", "styled_pages page_sections typography", "pieces"),
)
# fmt: on
