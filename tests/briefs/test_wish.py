import pytest
from refstudy.briefs.wish import read_wish


def read(ask=None, closeness=None, focus=()):
    return read_wish("video", closeness=closeness, focus=focus, ask=ask)


@pytest.mark.parametrize(
    ("ask", "closeness", "focus"),
    [
        ("Make it exactly like this", "faithful", []),
        ("loosely inspired by this", "inspired", []),
        ("not exactly like this", "close", []),
        ("I don't want an exact copy, just the vibe", "inspired", []),
        ("only the pacing and colours", "close", ["pacing", "color"]),
        ("Nothing but the transitions, shot for shot", "faithful", ["transitions"]),
        ("just like this, for my music channel", "close", []),
        ("not just the colours", "close", []),
        ("a launch video with great music", "close", []),
    ],
)
def test_plain_words_set_closeness_and_focus(ask, closeness, focus):
    wish = read(ask)
    assert (wish.closeness, wish.focus, wish.ask) == (closeness, focus, ask)
    assert wish.reading


def test_an_aspect_that_is_turned_down_is_left_out():
    assert read("like this, but not the music").left_out == ["music"]
    assert read("I don't want their colours, titles or voice").left_out == ["color", "words", "speech"]
    assert read("I can't stop watching this, love the colours and the music").left_out == []


def test_options_win_over_words():
    wish = read("exactly, only the titles", "inspired", ["Colour"])
    assert (wish.closeness, wish.focus) == ("inspired", ["color"])


def test_an_unknown_aspect_lists_the_known_ones():
    with pytest.raises(ValueError, match=r"'smell'.*pacing"):
        read(focus=["smell"])


def test_a_word_that_two_aspects_share_can_be_repeated_without_end():
    wish = read_wish("video", closeness=None, focus=[], ask="not " + "sound " * 60 + "again, I mean colour")
    assert wish.left_out == ["speech", "music"]
