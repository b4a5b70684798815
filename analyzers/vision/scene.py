"""All that the heads say of one picture."""

from dataclasses import dataclass, replace
from typing import get_args

import numpy as np

from ...briefs.models.content import Medium, ShotSize, Subject
from ..image.resize import Pixels
from .encoder import Encoder, Encoding, Floats
from .faces import Face, face_map, find_faces, size_features
from .heads import gist, outputs, softmax, summary
from .layout import layout_features
from .regions import COPY, PICTURE, region_maps
from .seams import Seams, find_seams

MEDIA: tuple[Medium, ...] = get_args(Medium)
SUBJECTS: tuple[Subject, ...] = get_args(Subject)
SIZES: tuple[ShotSize, ...] = get_args(ShotSize)
PATCHES = 220  # 20 by 11 for 16:9, where a face in a wide shot is about one patch
_BLANK_DETAIL = 0.0003  # one small word has more
_CLOSE_SCORE = 0.6  # video is framed tighter than the photographs that the heads were fitted on
_UPRIGHT_CLOSE_SCORE = 1  # head and shoulders fill an upright frame from side to side while the chest still shows
_FACE_WEIGHT = 0.6  # in shot size, beside the whole picture: its head was fitted on true boxes, and so is too sure


@dataclass(frozen=True)
class Scene:
    """The chances are in the order of MEDIA, SUBJECTS, SIZES and LAYOUTS."""

    encoding: Encoding
    medium: Floats
    subject: Floats
    size: Floats
    """If it shows a person."""
    people: Floats
    """The chances of one, two and more, if it shows a person."""
    faces: list[Face]
    layout: Floats
    regions: Floats
    seams: Seams

    @property
    def is_blank(self) -> bool:
        """A flat colour or a soft gradient, which could belong to anything."""
        return bool(self.seams.detail.mean() < _BLANK_DETAIL)


def read_scene(encoder: Encoder, rgb: Pixels) -> Scene:
    return scene_of(encoder.encode(rgb, PATCHES), find_seams(rgb))


def scene_of(encoding: Encoding, seams: Seams) -> Scene:
    shown, on_face, regions = gist(encoding), face_map(encoding.patches), region_maps(encoding.patches)
    faces, size = find_faces(encoding.patches, on_face), outputs("size", shown)
    if faces:
        size += _FACE_WEIGHT * outputs("size_by_face", size_features(faces[0]))
    size[SIZES.index("close")] += _CLOSE_SCORE + _UPRIGHT_CLOSE_SCORE * (regions.shape[0] > regions.shape[1])
    layout = outputs("layout", summary(encoding)), outputs("layout_by_place", layout_features(regions, seams))
    return Scene(
        encoding,
        medium=medium_chances(encoding),
        subject=softmax(outputs("subject", subject_features(encoding, on_face, regions))),
        size=softmax(size),
        people=softmax(outputs("people", shown)),
        faces=faces,
        layout=softmax(np.mean(layout, axis=0)),
        regions=regions,
        seams=seams,
    )


def subject_features(encoding: Encoding, on_face: Floats, regions: Floats) -> Floats:
    """The gist, and then four cues that a mean over the patches loses."""
    cues = [on_face.max(), *np.sqrt([on_face.mean(), regions[..., COPY].mean(), regions[..., PICTURE].mean()])]
    return np.concatenate([gist(encoding), cues], dtype=np.float32)


def medium_chances(encoding: Encoding) -> Floats:
    return softmax(outputs("medium", summary(encoding)))


def is_designed(medium: Floats) -> bool:
    """Whether these chances speak for graphics or a screen."""
    return bool(medium[2:].sum() > 0.5)


def with_embedding(scene: Scene, embedding: Floats) -> Scene:
    """With the naming model's say in the medium, the subject and the shot size."""

    def blended(field: str, share: float) -> Floats:
        own, other = np.log(getattr(scene, field) + 1e-6), outputs(f"{field}_by_embedding", embedding)
        return softmax((1 - share) * own + share * other)

    return replace(scene, medium=blended("medium", 0.5), subject=blended("subject", 0.5), size=blended("size", 0.3))
