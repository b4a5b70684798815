"""From lines on screen to captions, styles and what the brief says of them."""

from refstudy.analyzers.video.words.describe import describe_words
from refstudy.briefs.advice import Advice
from refstudy.briefs.models.base import Span
from refstudy.briefs.models.brief import Wish
from refstudy.briefs.models.font import Font
from refstudy.briefs.models.sound import SpeechLine
from refstudy.briefs.models.video import Video
from refstudy.briefs.models.words import Emphasis, Rule, ScreenLine
from refstudy.briefs.video.advice import captions, words

from fixtures.findings import findings_of

RISE = {"entrance": "slide", "unit": "line", "comes_from": "below", "fades_in": True, "entrance_s": 0.4}


def line(text, start_s, end_s, box, color="#ffffff", background="#101010", **more):
    look = {"box": box, "height_share": box[3] / 1080, "color": color, "background": background, "confidence": 1}
    return ScreenLine(text=text, start_s=start_s, end_s=end_s, role="title", **look, **more)


def told(lines, speech=()):
    whole = Span(start_s=0, end_s=12)
    video = Video(width=1920, height=1080, frames=300, fps=25, duration_s=12, studied=whole, words=lines, speech=speech)
    video.captions, video.type_styles = describe_words(video)
    advice = Advice(findings_of(video, "clip.mp4"), Wish())
    words.advise(video, advice)
    captions.advise(video, advice)
    return video, " ".join(advice.traits()), " ".join(take.text for take in advice.takes)


def cards():
    lines = []
    for at, colors in enumerate([("#ffffff", "#101010"), ("#101010", "#ffffff")] * 2):
        start_s, end_s, flat = 3 * at, 3 * at + 2.8, {"on_plain_ground": True}
        boxed = [Emphasis(kind="box", text="WATER", color="#ff2020")]
        lines += [
            line("SMALL PRINT", start_s, end_s, (160, 330, 200, 22), *colors, **flat),
            line("OUT ON THE", start_s, end_s, (160, 400, 700, 100), *colors, **flat, **RISE),
            line("OPEN WATER", start_s + 1, end_s, (160, 530, 800, 100), *colors, emphasis=boxed, **flat, **RISE),
        ]
    return lines


def test_two_sizes_are_two_styles_and_inverted_colours_stay_in_their_pairs():
    video, traits, takes = told(cards())
    assert [(style.kind, style.align, style.rows) for style in video.type_styles] == [
        ("headline", "left", 2),
        ("label", "left", 1),
    ]
    assert (video.captions, words.telling_roles(video)) == (None, ["title"])
    assert "white `#ffffff` on near-black or near-black `#101010` on white" in takes
    assert traits == "Large headlines in capitals, mostly flush left, with key words picked out."
    assert "the key word in a red `#ff2020` box" in takes and "each row 1.0 s after the last" in takes


def test_a_lone_entrance_is_no_instruction():
    _, traits, takes = told([line("HARBOUR", 1, 6, (600, 480, 720, 120), **RISE)])
    assert "headline" in takes
    assert "rise" not in traits + takes


def test_slow_lines_are_captions_only_when_they_follow_the_speech():
    texts = ["Take the road", "Past the town", "Find the water"]

    def lines():
        return [line(text, 4 * at, 4 * at + 3, (700, 300, 520, 60)) for at, text in enumerate(texts)]

    def said(texts):
        return [SpeechLine(text=text, start_s=4 * at, end_s=4 * at + 3) for at, text in enumerate(texts)]

    assert told(lines(), said(["Welcome back", "It is cold", "Goodbye now"]))[0].captions is None
    at_length = [f"{text}, as we did all those many years ago when there was nothing else to do" for text in texts]
    assert told(lines(), said(at_length))[0].captions is None
    video, traits, takes = told(lines(), said(texts))
    assert (video.captions.follows_speech, words.telling_roles(video)) == (True, ["caption"])
    assert traits.startswith("White captions") and "centred, 31% of the way down" in takes
    assert "Caption the speech about 3 words at a time" in takes


def scenes(texts, **more):
    return [line(text, 4 * at, 4 * at + 3, (760, 400, 400, 200), **more) for at, text in enumerate(texts)]


def test_figures_make_a_trait_only_when_their_shapes_match_a_typeface():
    figures = ["100", "25%", "300"]
    assert "figures" in told(scenes(figures, font=Font(face_class="sans")))[1]
    assert told(scenes(figures))[1] == ""


def test_a_letter_or_two_make_no_headline_trait():
    assert "headlines" in told(scenes(["NORTH", "SOUTH", "EAST"]))[1]
    assert told(scenes(["AI", "N", "AI"]))[1] == ""


def test_doubtful_titles_are_listed_and_not_told():
    video, traits, takes = told(scenes(["NORTH", "SOUTH", "EAST"], role_confidence=0.6))
    assert {(each.role, each.has_sure_role) for each in video.words} == {("title", False)}
    assert (words.telling_roles(video), traits, takes) == ([], "", "")


def test_a_header_that_stays_is_a_style_of_its_own_and_a_rule_is_told():
    rule = Rule(side="above", color="#d01010", thickness=0.12, gap=0.4)
    video, _, takes = told(
        [line("YOU GET", 0, 12, (610, 80, 700, 200)), *scenes(["NORTH", "SOUTH", "EAST"], rule=rule)]
    )
    assert sorted((style.stands, style.blocks) for style in video.type_styles) == [(False, 3), (True, 1)]
    assert "standing header" in takes
    assert "rule above them, as wide as the words, 12% of the letters' height thick" in takes


def test_the_later_rows_of_sentences_do_not_make_a_style_lower_case():
    def rows(*texts):
        boxes = [(160, 200 + 130 * row, 800, 100) for row in range(len(texts))]
        return [line(text, 4 * at, 4 * at + 3, box) for at in range(3) for text, box in zip(texts, boxes, strict=True)]

    assert "lower case" in told(rows("take the", "north road", "past the", "old mill"))[2]
    assert "lower case" not in told(rows("Take the", "north road", "past the", "old mill"))[2]


def spoken(texts, looks):
    lines = [
        line(text, at, at + 0.95, (700, 900, 520, 60), **look)
        for at, (text, look) in enumerate(zip(texts, looks, strict=True))
    ]
    return told(lines, [SpeechLine(text=each.text, start_s=each.start_s, end_s=each.end_s) for each in lines])


SAID = [
    "Take the road",
    "Past the town",
    "Find the water",
    "Hire a boat",
    "Row it out",
    "Drop a line",
    "Wait till dusk",
]
SCRIPT = {"font": Font(face_class="script", face=2), "color": "#ffffff"}
SANS = {"font": Font(face_class="sans", family="Inter", face=1), "color": "#101010", "background": "#ffffff"}


def test_captions_in_two_styles_keep_each_face_with_its_colour():
    video, traits, takes = spoken(SAID, [SCRIPT] * 3 + [SANS] * 4)
    assert (video.captions.color, video.captions.count) == ("#101010", 4)
    assert traits == "Captions, at the bottom, a few words at a time."
    assert "other captions are a script" in takes


def test_one_odd_caption_makes_no_style():
    video, traits, _ = spoken(SAID, [SANS] * 3 + [SCRIPT] + [SANS] * 3)
    assert ([style.blocks for style in video.type_styles], "others" in traits) == ([7], False)


def test_a_highlight_that_is_seen_twice_is_not_told():
    marked = {"emphasis": [Emphasis(kind="box", text="the", color="#ff2020", moves=True)]}
    assert "box" not in spoken(SAID[:4], [marked] * 2 + [{}] * 2)[2]
    assert "the spoken word in a red `#ff2020` box" in spoken(SAID[:4], [marked] * 4)[2]


def test_captions_that_come_word_by_word_do_so_also_where_a_line_cannot_show_it():
    ways = [("cut", "word")] * 5 + [("type_on", "letter"), ("cut", "line")]
    video, _, takes = spoken([*SAID[:6], "Tonight"], [{"entrance": way, "unit": unit} for way, unit in ways])
    assert {(each.role, each.entrance, each.unit) for each in video.words} == {("caption", "cut", "word")}
    assert "cut on word by word" in takes


def test_rows_that_are_shifted_against_each_other_are_one_block():
    steps = [("WHY", (200, 300, 300, 100)), ("CHOOSE", (420, 430, 600, 100)), ("US", (900, 560, 200, 100))]
    video, _, _ = told([line(text, 1, 5, box) for text, box in steps])
    assert [(style.blocks, style.rows) for style in video.type_styles] == [(1, 3)]


def test_lettering_that_only_flashes_by_makes_no_trait():
    _, traits, _ = told([line("marathon", at, at + 0.3, (600, 480, 720, 120)) for at in (4, 7)])
    assert traits == ""
