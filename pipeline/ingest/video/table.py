"""The stages of a video's study, in order."""

from ..stages import Stage

_HERE, _SEEN = "pipeline.ingest.video", "analyzers.video"
_ALL_BUT_CUTS = "shots content palette words beats speech"

# fmt: off
PICTURE_STAGES = (
    Stage("decode", f"{_HERE}.frames:read_frames", "clip feed progress", "frame_pass timeline", is_vital=True),
    Stage("decode", f"{_HERE}.frames:picture_format", "frame_pass",
          "width height frames fps variable_rate timecode_fps start_timecode duration_s studied", is_vital=True),
    Stage("cuts", f"{_SEEN}.cuts:CutsAnalyser", "timeline", "edits", "cuts shots content",
          watches="apart", is_aside=True),
    Stage("morphs", f"{_SEEN}.morphs.finder:SceneChangeFinder", "timeline", "scene_changes", "content",
          watches="apart", is_aside=True),
    Stage("sheets", f"{_HERE}.measure:prepare_writing", "settings"),
    Stage("keyframes", f"{_SEEN}.stills:StillKeeper", "timeline", "stills", _ALL_BUT_CUTS, watches="here"),
    Stage("content", f"{_HERE}.picture_model:load_for_clip", "clip settings progress", "encoder gaps", "content",
          thread="model"),
    Stage("content", "pipeline.ingest.picture_models:load_naming_model", "encoder? settings progress",
          "embedder gaps", "content", thread="model"),
    Stage("content", f"{_SEEN}.content.seen:seen_stills", "encoder? stills", "seen", "content"),
    Stage("morphs", f"{_SEEN}.morphs.revision:revise_edits", "edits scene_changes timeline seen?", "edits", "content"),
    Stage("cuts", f"{_SEEN}.cuts:split_into_shots", "edits timeline", "transitions shots"),
    Stage("shots", f"{_SEEN}.cuts:edit_effects", "edits", "effects", "shots content"),
    Stage("shots", f"{_SEEN}.settled:clear_frames", "timeline transitions effects", "clear", _ALL_BUT_CUTS),
    Stage("screen", f"{_SEEN}.screen.window:WindowFinder", "timeline", "window", "content", watches="here"),
    Stage("screen", f"{_SEEN}.screen.watcher:ScreenWatcher", "window?", "screen_signs pointer", "content",
          watches="apart"),
    Stage("content", f"{_SEEN}.content.shots:read_content", "seen embedder? pointer? timeline clear shots progress",
          "medium medium_confidence shows styling shots.medium shots.subject shots.people shots.size shots.place "
          "shots.layout shots.setup shots.shows", "content"),
    Stage("words", f"{_SEEN}.words:WordsReader", "timeline shots", "words unread_words letterings", "words",
          watches="here", is_aside=True),
    Stage("elements", f"{_SEEN}.elements:ElementTracker", "timeline shots transitions",
          "element_motion shots.element_moves element_traces", "content", watches="apart"),
    Stage("shots", f"{_SEEN}.camera_stage:CameraAnalyser", "timeline shots transitions effects",
          "shots.camera effects", "shots", watches="apart"),
    Stage("palette", f"{_SEEN}.colors:ColorMeter", "timeline shots clear effects",
          "palette look shots.palette shots.look effects", "palette", watches="apart"),
    Stage("words", "briefs.unread:unread_video_notes", "unread_words", "notes", "words"),
    Stage("screen", f"{_SEEN}.screen.findings:screen_activity", "screen_signs element_traces block", "screen",
          "content"),
    Stage("decode", f"{_SEEN}.transparency:TransparencyMeter", "block timeline", watches="here"),
    Stage("keyframes", f"{_SEEN}.keyframes:choose_keyframes", "stills timeline clear shots words",
          "chosen_stills shots.moments shots.rest_share"),
    Stage("keyframes", f"{_HERE}.keyframes:save_keyframes", "chosen_stills stills frame_pass shots folder",
          "keyframes shots.keyframes"),
    Stage("palette", f"{_SEEN}.look:measure_look", "block stills chosen_stills timeline",
          "color_roles lighting tints palette shots.palette", "palette"),
    Stage("decode", f"{_HERE}.frames:reading_report", "clip frame_pass block", "starts_inside ends_inside gaps notes"),
)
SOUND_STAGES = (
    Stage("sound", f"{_HERE}.sound:read_sound", "clip asked spools progress", "sound", thread="sound"),
    Stage("beats", f"{_HERE}.sound:first_pulse", "sound progress", "beats music_track", "beats", thread="sound"),
    Stage("beats", f"{_HERE}.sound:music_events_of", "sound music_track? beats progress", "music_events", "beats",
          thread="sound"),
    Stage("sound", f"{_HERE}.sound:tracks_used", "sound music_track?", "tracks sound_end_s notes gaps", thread="sound"),
    Stage("loudness", f"{_HERE}.sound:loudness_of", "sound tracks", "loudness", "beats", thread="sound"),
    Stage("speech", f"{_HERE}.sound_speech:hear_speech", "sound settings progress",
          "speech voice unread_voice_s notes gaps", "speech", thread="sound"),
)
STAGES = (
    *PICTURE_STAGES,
    *SOUND_STAGES,
    Stage("sound", f"{_HERE}.measure:join_sound", "clip block sound? sound_end_s? gaps", "notes", is_vital=True),
    Stage("words", f"{_SEEN}.words.describe:describe_words", "block", "captions type_styles", "words"),
    Stage("chapters", f"{_HERE}.chapters:chapters_in", "clip studied", "chapters"),
    Stage("pacing", f"{_SEEN}.pacing:measure_pacing", "block", "pacing"),
    Stage("pacing", f"{_SEEN}.pacing:measure_beat_sync", "transitions beats", "cuts_on_beat"),
    Stage("story", f"{_SEEN}.story:find_story", "block", "story", "content"),
    Stage("sheets", "briefs.video.sheets:draw_pictures", "block folder", "pictures", is_aside=True),
    Stage("sheets", f"{_HERE}.strips:save_entrance_strip", "block frame_pass folder", "pictures", "words",
          is_aside=True),
    Stage("sheets", "briefs.lettering:draw_lettering", "words letterings folder", "pictures", "words", is_aside=True),
    Stage("sheets", f"{_HERE}.strips:save_strips", "block frame_pass folder", "pictures", "content"),
)
# fmt: on
