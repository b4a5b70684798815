"""The stages of a picture's study, in order."""

from ..stages import Stage

_HERE, _SEEN = "pipeline.ingest.picture", "analyzers.picture"
_MODELS = "pipeline.ingest.picture_models"

# fmt: off
STAGES = (
    Stage("decode", f"{_SEEN}.flat_colors:find_flat_colors", "canvas is_lossy", "flats", "palette words layout content",
          is_vital=True),
    Stage("words", f"{_SEEN}.lettering:words_on", "canvas", "words unread_words", "words", task="Reading words"),
    Stage("fonts", f"{_SEEN}.lettering:fonts_on", "canvas words", "letterings", "words"),
    Stage("words", "briefs.picture.notes:unread_words_notes", "unread_words", "notes", "words"),
    Stage("content", f"{_MODELS}:load_picture_model", "settings progress", "encoder gaps", "content", thread="model"),
    Stage("content", f"{_MODELS}:load_naming_model", "encoder? settings progress", "embedder gaps", "content",
          thread="model"),
    Stage("content", f"{_SEEN}.content:see", "canvas encoder embedder?", "scene embedding", "content", thread="model"),
    Stage("content", f"{_SEEN}.content:content_of", "canvas scene", "medium subject people size wears backdrop faces",
          "content"),
    Stage("decode", f"{_SEEN}.genre:genre_of", "canvas flats words is_drawn embedding? medium", "genre", is_vital=True),
    Stage("layout", f"{_SEEN}.layout:layout_of", "canvas genre words", "layout", "layout", task="Measuring the layout"),
    Stage("layout", f"{_SEEN}.composition:composition_of", "canvas flats genre layout scene?", "composition", "layout"),
    Stage("palette", f"{_SEEN}.colors:add_colors", "block canvas flats", "", "palette", task="Measuring colours"),
    Stage("palette", f"{_SEEN}.look:roles_of", "canvas", "roles", "palette layout"),
    Stage("palette", f"{_SEEN}.look:light_of", "canvas genre roles? subject",
          "ground accents border lighting tints strips", "palette"),
    Stage("words", f"{_SEEN}.text_styles:text_styles_of", "canvas genre words layout", "text_styles", "words"),
    Stage("layout", f"{_SEEN}.arrangement:arrangement_of", "canvas genre roles? words", "arrangement", "layout"),
    Stage("content", f"{_SEEN}.terms:terms_of", "block canvas scene embedding embedder", "shows", "content"),
    Stage("decode", f"{_HERE}.preview:save_preview", "image genre folder", "preview", is_vital=True),
    Stage("sheets", "briefs.picture.sheets:draw_pictures", "block folder", "pictures"),
    Stage("sheets", "briefs.lettering:draw_lettering", "words letterings folder", "pictures", "words"),
)
# fmt: on
