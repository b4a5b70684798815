import pytest
from pydantic import ValidationError
from refstudy.briefs.models.site_effects import SiteEffect


@pytest.mark.parametrize("kind", ["gradient_text", "outline_text", "inline_emphasis", "glow", "gradient_border"])
def test_an_effect_that_is_worded_by_its_colours_has_some(kind):
    with pytest.raises(ValidationError, match=f"{kind} needs at least one colour"):
        SiteEffect(kind=kind, selector="h1")
