"""The stages of a repository's study, in order."""

from ..stages import Stage

_HERE, _SEEN = "pipeline.ingest.repo", "analyzers.repo"

# fmt: off
STAGES = (
    # Vital, since to say that it has no licence would be false.
    Stage("licence", f"{_SEEN}.above:license_in_force", "tree", "license", is_vital=True),
    Stage("languages", f"{_SEEN}.languages:measure_languages", "tree",
          "sources sizes source_bytes test_share languages"),
    Stage("stack", f"{_SEEN}.above:stack_in_force", "tree sources",
          "stack package_managers workspaces runtimes unread_manifests"),
    Stage("commands", f"{_SEEN}.above:commands_in_force", "tree", "commands"),
    Stage("variables", f"{_SEEN}.commands.variables:read_variables", "tree", "variables"),
    Stage("tokens", f"{_SEEN}.tokens:read_tokens", "tree", "tokens"),
    Stage("layout", f"{_SEEN}.layout:read_layout", "tree sources sizes stack workspaces",
          "folders entry_points read_first shape description"),
    Stage("files", "briefs.repo.terms:limit_notes", "block unread_manifests?", "notes"),
    Stage("screenshots", f"{_HERE}.screenshots:copy_screenshots", "tree folder", "screenshots notes"),
    Stage("files", f"{_HERE}.measure:name_and_unread", "tree languages", "name unread notes"),
    Stage("sheets", "briefs.repo.sheets:draw_pictures", "block folder", "pictures"),
    Stage("sheets", "briefs.repo.sheets:readme_pictures", "screenshots", "pictures"),
)
# fmt: on
