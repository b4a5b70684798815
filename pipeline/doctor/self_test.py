"""Studies a small reference of each kind, made on the spot, by the same steps as any other."""

import pkgutil
from pathlib import Path
from tempfile import TemporaryDirectory

from ...briefs.advise import advise
from ...briefs.models.brief import Kind, Wish
from ...briefs.write import write_brief
from ..core.errors import explained_disk_errors
from ..core.progress import no_progress
from ..core.settings import Settings
from ..ingest.kinds import measure
from ..ingest.request import StudyRequest
from ..ingest.sample import SelfTest
from ..ingest.scope import read_scope
from ..models.naming_model import NAMING_MODEL
from ..models.picture_model import PICTURE_MODEL
from ..source.recognise import recognise


class SelfTestError(Exception):
    """The study of a sample went wrong."""


def self_test(kind: Kind, settings: Settings) -> str:
    """Studies the kind's sample and says what was found. Nothing is downloaded, and no finding is reused or stored."""
    test: SelfTest = pkgutil.resolve_name(f"refstudy.pipeline.ingest.{kind}.sample:SELF_TEST")
    settings = settings.model_copy(update={"offline": True})
    with explained_disk_errors(), TemporaryDirectory(prefix="refstudy-") as scratch:
        test.write(sample := Path(scratch, "sample"))
        (job := Path(scratch, "job")).mkdir()
        try:
            source, scope = recognise(sample, settings), read_scope(kind, None, None, None, pages=1)
            request = StudyRequest(source, scope, settings, fresh=True, progress=no_progress)
            brief = advise(measure(request, job), Wish())
        except OSError:
            raise
        except Exception as error:  # even advice about the input is no use, since the input is ours
            raise SelfTestError(f"A sample could not be studied: {type(error).__name__}: {error}") from error
        write_brief(brief, job)
    has_models = all(model.installed_folder(settings) for model in (PICTURE_MODEL, NAMING_MODEL))
    awaited = () if has_models else ("content",)  # they have checks of their own
    if gap := next((gap for gap in brief.gaps if gap.stage not in awaited), None):
        raise SelfTestError(f"A sample has a gap in {gap.stage}: {gap.reason.removesuffix(' Run `refstudy doctor`.')}")
    if not test.is_found(brief):
        raise SelfTestError(f"The study of a sample did not find {test.finding}")
    return f"studied a sample and found {test.finding}"
