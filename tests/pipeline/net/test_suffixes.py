import pytest
from refstudy.pipeline.net.addresses import registrable_domain
from refstudy.pipeline.net.typed import bare_address


@pytest.mark.parametrize(
    ("host", "domain"),
    [
        ("shop.example.co.uk", "example.co.uk"),
        ("www.example.ltd.uk", "example.ltd.uk"),
        ("docs.ann.github.io", "ann.github.io"),
        ("127.0.0.1", "127.0.0.1"),
        ("localhost", "localhost"),
    ],
)
def test_a_host_has_its_registrable_domain(host, domain):
    assert registrable_domain(host) == domain


@pytest.mark.parametrize("text", ["example.bakery.shop", "example.ventures", "example.za", "пример.рф", "a.md/help"])
def test_any_top_level_domain_ends_an_address(text):
    assert bare_address(text) == f"https://{text}"


@pytest.mark.parametrize("text", ["clip.mov", "a.zip/b.mp4", "Main.java", "notes.md", "app.js", "cut.ts", "a.webm"])
def test_a_file_name_is_no_address(text):
    assert bare_address(text) is None
