import cv2
import numpy as np
import pytest
from refstudy.analyzers.reuse import find_copied
from refstudy.briefs.compare.write import describe_reuse
from refstudy.briefs.models.still import Still
from refstudy.briefs.models.video import Keyframe

from fixtures import section_pages as pages
from fixtures.findings import findings_of, video_of
from fixtures.scenes import scene
from fixtures.site_studies import study_site

SENTENCE = "Every harbour keeps a light for the last boat home."


def find_reuse(*studies):
    return list(map(describe_reuse, find_copied(*studies)))


def clip(folder, frames):
    folder.mkdir()
    video = video_of([2] * len(frames))
    for at, (shot, frame) in enumerate(zip(video.shots, frames, strict=True)):
        cv2.imwrite(str(folder / f"{at}.jpg"), frame, [cv2.IMWRITE_JPEG_QUALITY, 70])
        shot.keyframes = [Keyframe(path=f"{at}.jpg", time_s=shot.start_s, frame=shot.first_frame)]
    return findings_of(video), folder


def still(folder, pixels):
    findings, _ = clip(folder, [pixels])
    picture = Still(width=pixels.shape[1], height=pixels.shape[0], format="JPEG", genre="poster", preview="0.jpg")
    return findings.model_copy(update={"kind": "picture", "video": None, "picture": picture}), folder


def shots(*seeds):
    return [scene(seed, 640, 360) for seed in seeds]


def screen(seed):
    rng, pixels = np.random.default_rng(seed), np.full((480, 768, 3), 255, np.uint8)
    pixels[:40] = 40
    for left in (20, 270, 520):
        cv2.rectangle(pixels, (left, 70), (left + 228, 450), (180, 180, 180), 2)
        for top in range(110, 430, 40):
            words = "".join(rng.choice(list("abcdeghknopstu "), 18))
            cv2.putText(pixels, words, (left + 12, top), cv2.FONT_HERSHEY_SIMPLEX, 0.6, (0, 0, 0))
    return pixels


@pytest.mark.parametrize(
    ("theirs", "mine", "is_reused"),
    [
        (SENTENCE, "EVERY HARB0UR KEEPS A LlGHT FOR THELAST BOAT HOME", True),
        (SENTENCE, "They say every harbor keeps the light for the last boat home, you know", True),
        ("每个港口都为最后一艘归来的小船留着一盏明亮的灯。", "每个港口都为最后一艘归来的小船留着一盏明亮的灯", True),
        (SENTENCE, "Every kitchen keeps a knife for the first loaf of bread.", False),
        (SENTENCE, "the last boat", False),
        *(
            (stock, stock, False)
            for stock in (
                "Get started",
                "© 2027 Skerry Boats Limited. All rights reserved.",
                "Start your free trial today, no credit card required",
                "Lorem ipsum dolor sit amet, consectetur adipiscing elit.",
            )
        ),
    ],
)
def test_sentences_are_known_through_errors_but_stock_phrases_are_not(tmp_path, theirs, mine, is_reused):
    first, second = (findings_of(video_of([2], wording=wording)) for wording in (theirs, mine))
    found = find_reuse(first, tmp_path, second, tmp_path)
    assert [(one.what, one.quotes) for one in found] == [("sentences", [theirs])] * is_reused
    assert not any("harbour" in one.text for one in found)


CHANGES = {
    "resized": lambda frame: cv2.resize(frame, (320, 180), interpolation=cv2.INTER_AREA),
    "cropped": lambda frame: frame[30:, 70:-10],
    "graded": lambda frame: (255 * (frame / 255) ** (0.7, 0.8, 1.1)).astype(np.uint8),
    "barred": lambda frame: cv2.copyMakeBorder(frame, 60, 60, 0, 0, cv2.BORDER_CONSTANT),
    "vertical": lambda frame: frame[:, 219:421],
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_few_of_their_shots_are_found_among_others(tmp_path, change):
    theirs = clip(tmp_path / "theirs", shots(1, 2, 3, 4))
    mine = clip(tmp_path / "mine", [*map(CHANGES[change], shots(11, 12, 3, 13, 1))])
    (found,) = find_reuse(*theirs, *mine)
    assert (found.what, found.text) == ("footage", "2 of your 5 shots come from their footage, as at 0:04.")


def test_empty_frames_and_a_shared_layout_are_nobodys(tmp_path):
    black = np.zeros((360, 640, 3), np.uint8)
    ramp = black + np.linspace(0, 255, 640, dtype=np.uint8)[:, None]
    empty = [black, black + 128, ramp, cv2.circle(black.copy(), (320, 180), 6, (255, 255, 255), -1), black[:1, :1]]
    theirs = clip(tmp_path / "theirs", [*empty, screen(1)])
    assert find_reuse(*theirs, *clip(tmp_path / "mine", [*empty, screen(2)])) == []
    (found,) = find_reuse(*theirs, *still(tmp_path / "copy", screen(1)))
    assert found.text == "Your picture comes from their footage."


def test_a_damaged_picture_is_not_taken_for_an_original(tmp_path):
    theirs, mine = clip(tmp_path / "theirs", shots(1)), clip(tmp_path / "mine", shots(1))
    (tmp_path / "mine/0.jpg").write_bytes(b"not a picture")
    with pytest.raises(OSError, match=r"0\.jpg"):
        find_reuse(*theirs, *mine)


def mark(letters, ink=0, ground=255):
    pixels = np.full((80, 240, 3), ground, np.uint8)
    cv2.circle(pixels, (40, 40), 28, (ink,) * 3, 8)
    return cv2.putText(pixels, letters, (85, 58), cv2.FONT_HERSHEY_SIMPLEX, 1.6, (ink,) * 3, 4)


def site(browser, folder, logo, photo, prose):
    source, job = folder / "source", folder / "job"
    source.mkdir(parents=True)
    job.mkdir()
    cv2.imwrite(str(source / "logo.png"), logo)
    cv2.imwrite(str(source / "photo.png"), photo)
    bar = pages.bar('<a href="/"><img src="logo.png" width="120" height="40" alt="Logo"></a>')
    body = (
        f'<section><h1>Boats</h1><p>{prose}</p><img src="photo.png" width="500" height="360" style="object-fit: cover">'
    )
    (source / "index.html").write_text(pages.document(bar, body + "</section>"), encoding="utf-8")
    return study_site(browser, source, job).findings, job


def test_a_sites_words_logo_and_pictures_are_found_in_any_kind(browser, tmp_path):
    photo, other = shots(1, 2)
    theirs = site(browser, tmp_path / "theirs", mark("Skua"), photo, SENTENCE)
    copy = site(browser, tmp_path / "copy", mark("Skua", ink=110), photo[20:, 40:], f"We row. {SENTENCE}")
    own = site(browser, tmp_path / "own", mark("Tern"), other, "Our ferries leave the island twice a day.")
    assert [one.what for one in find_reuse(*theirs, *copy)] == ["sentences", "logo", "pictures"]
    assert find_reuse(*theirs, *own) == []
    assert [one.what for one in find_reuse(*still(tmp_path / "photo", photo), *theirs)] == ["pictures"]
    other[40:120, 60:300] = mark("Skua", ink=255, ground=0)
    assert [one.what for one in find_reuse(*theirs, *still(tmp_path / "poster", other))] == ["logo"]
