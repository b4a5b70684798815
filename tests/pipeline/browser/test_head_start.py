import psutil
import pytest
from refstudy.pipeline.browser.driver import run_blocking, running_driver
from refstudy.pipeline.cli import head_start


@pytest.fixture
def children():
    before = set(psutil.Process().children())
    return lambda: set(psutil.Process().children()) - before


@pytest.mark.parametrize("source", ["https://example.com", "example.com", "saved.HTML"])
def test_the_driver_that_was_started_early_is_the_one_that_is_used(children, source):
    async def drivers():
        async with running_driver():
            return children()

    with head_start(["study", source]):
        early = children()
        assert len(early) == 1
        assert run_blocking(drivers()) == early
        assert not children()


def test_a_driver_that_was_not_needed_is_stopped(children):
    with pytest.raises(LookupError), head_start(["study", "example.com"]):
        raise LookupError
    assert not children()


@pytest.mark.parametrize("arguments", [[], ["study"], ["study", "--help"], ["study", __file__], ["search", "a.html"]])
def test_other_commands_start_nothing(children, arguments):
    with head_start(arguments):
        assert not children()
