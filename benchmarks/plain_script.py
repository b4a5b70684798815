"""The peer for a whole brief, five libraries glued together: python -m benchmarks.plain_script CLIP WHISPER_FOLDER

PySceneDetect, rapidocr once a second, KMeans a shot, faster-whisper and librosa, each used as its own docs suggest
and with the settings that are known to be quick.
"""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np


def look(clip: str) -> dict[str, object]:
    import av
    from rapidocr import RapidOCR
    from scenedetect import AdaptiveDetector, detect
    from sklearn.cluster import KMeans

    shots = [(start.seconds, end.seconds) for start, end in detect(clip, AdaptiveDetector(), start_in_scene=True)]
    read = RapidOCR(
        params={
            "Det.limit_type": "max",
            "Det.limit_side_len": 960,
            "Global.use_cls": False,
            "Global.log_level": "critical",
        }
    )
    middles_s = [(start_s + end_s) / 2 for start_s, end_s in reversed(shots)]
    words, palettes, next_s = [], [], 0
    with av.open(clip) as container:
        container.streams.video[0].codec_context.thread_type = "AUTO"
        for frame in container.decode(video=0):
            if frame.time >= next_s:
                next_s = int(frame.time) + 1
                words.append((frame.time, getattr(read(frame.to_ndarray(format="bgr24")), "txts", None)))
            if middles_s and frame.time >= middles_s[-1]:
                middles_s.pop()
                pixels = frame.to_ndarray(format="rgb24", width=64, height=36).reshape(-1, 3)
                palettes.append(KMeans(5, n_init=1, random_state=0).fit(pixels).cluster_centers_.round().tolist())
    return {"shots": shots, "words": words, "palettes": palettes}


def listen(clip: str, whisper_folder: str) -> dict[str, object]:
    import av

    with av.open(clip) as container:
        if not container.streams.audio:
            return {}
        resampler = av.AudioResampler("flt", "mono", 16_000)
        chunks = []
        for packet in container.demux(audio=0):
            with suppress(av.InvalidDataError):
                chunks += [out.to_ndarray()[0] for frame in packet.decode() for out in resampler.resample(frame)]
    samples = np.concatenate(chunks)

    import librosa
    from faster_whisper import WhisperModel

    lines, _ = WhisperModel(whisper_folder, compute_type="int8").transcribe(
        samples, beam_size=1, vad_filter=True, condition_on_previous_text=False, word_timestamps=True
    )
    beats_s = librosa.beat.beat_track(y=samples, sr=16_000, units="time")[1]
    return {"speech": [(line.start, line.end, line.text) for line in lines], "beats": beats_s.tolist()}


if __name__ == "__main__":
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    clip, whisper_folder = (str(Path(argument)) for argument in sys.argv[1:])
    print(json.dumps(look(clip) | listen(clip, whisper_folder)))
