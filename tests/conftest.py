"""Every test has its own product folder and runs offline."""

import os
from contextlib import suppress

import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings
from refstudy.pipeline.core.progress import no_progress
from refstudy.pipeline.core.settings import Settings
from refstudy.pipeline.models.errors import ModelError
from refstudy.pipeline.models.naming_model import NAMING_MODEL, picture_embedder
from refstudy.pipeline.models.picture_model import PICTURE_MODEL, picture_encoder
from refstudy.pipeline.services.keys import KEYED

# Read before any test moves the home folder: models are downloaded once, for tests and real studies alike.
MODELS_DIR = Settings().models_dir

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
hypothesis_settings.load_profile("seeded")


def isolate(patch, home):
    for name in [
        name
        for name in os.environ
        if name.upper().startswith(("REFSTUDY_", "NPM_", "PIP_", "UV_")) or name in KEYED.values()
    ]:
        patch.delenv(name)
    patch.setenv("REFSTUDY_HOME", str(home))
    patch.setenv("REFSTUDY_MODELS_DIR", str(MODELS_DIR))
    patch.setenv("REFSTUDY_OFFLINE", "1")
    for name in ("npm_config_userconfig", "PIP_CONFIG_FILE"):  # a configured mirror would stay open
        patch.setenv(name, os.devnull)
    patch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.null.Keyring")  # never the developer's own


@pytest.fixture(scope="session", autouse=True)
def session_home(tmp_path_factory):
    """Covers fixtures that outlive a single test."""
    with pytest.MonkeyPatch.context() as patch:
        isolate(patch, tmp_path_factory.mktemp("home"))
        with suppress(ModelError):  # then only the tests that need it fail, and say why
            for model in (PICTURE_MODEL, NAMING_MODEL):
                model.folder(Settings(offline=False), no_progress)  # once, whichever worker comes first
        yield


@pytest.fixture(scope="session")
def encoder(session_home):
    return picture_encoder(Settings(), no_progress)


@pytest.fixture(scope="session")
def embedder(session_home):
    return picture_embedder(Settings(), no_progress)


@pytest.fixture(autouse=True)
def home(monkeypatch, tmp_path_factory):
    folder = tmp_path_factory.mktemp("home")
    isolate(monkeypatch, folder)
    return folder
