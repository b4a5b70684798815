"""The PDF that `refstudy doctor` studies as a self-test."""

from ..sample import BACKGROUNDS, WORD, SelfTest, title_card

SELF_TEST = SelfTest(
    lambda path: title_card(BACKGROUNDS[0]).save(path, "PDF"),
    "its page and word",
    lambda brief: (document := brief.document) and [page.headline for page in document.pages] == [WORD],
)
