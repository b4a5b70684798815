"""The stages of a document's study, in order."""

from ..stages import Stage

_HERE, _SEEN = "pipeline.ingest.document", "analyzers.document"

# fmt: off
STAGES = (
    Stage("words", f"{_SEEN}.flattened:read_flattened", "sheets render progress", "sampled"),
    Stage("layout", f"{_SEEN}.running:find_running", "sheets", "running", task="Measuring the layout", is_vital=True),
    Stage("layout", f"{_SEEN}.roles:add_roles", "block sheets", "contents stated_colors prose", is_vital=True),
    Stage("layout", f"{_SEEN}.layouts:recurring_layouts", "contents", "layouts"),
    Stage("layout", f"{_SEEN}.grid:grid_of", "block contents", "grid"),
    Stage("layout", f"{_SEEN}.cards:cards_of", "contents", "cards"),
    Stage("type", f"{_SEEN}.styles:styles_of", "contents render", "styles faces", task="Measuring the type"),
    Stage("palette", f"{_SEEN}.colors:colors_of", "block contents", "colors color_uses palette"),
    Stage("pictures", f"{_SEEN}.pictures:pictures_of", "contents", "placed"),
    Stage("content", f"{_HERE}.naming:name_pictures", "placed render settings progress", "gaps"),
    Stage("sheets", "briefs.document.notes:notes_on", "block sampled?", "notes"),
    Stage("sheets", "briefs.document.sheets:draw_pictures", "block folder", "pictures"),
)
# fmt: on
