"""Against a hub on loopback. The content tests show that the built model sees well."""

import hashlib
import json

import numpy as np
import pytest
from refstudy.pipeline.core.progress import no_progress
from refstudy.pipeline.core.settings import Settings
from refstudy.pipeline.models.errors import ModelError
from refstudy.pipeline.models.picture_model import PICTURE_MODEL, picture_encoder
from safetensors.numpy import save

from fixtures.scenes import scene
from fixtures.servers import Reply, serve

COMMIT = "ed25f3a31f01632728cabb09d1542f84ab7b0056"
LISTING = f"/api/models/facebook/dinov2-small/revision/{COMMIT}"
WEIGHTS = f"/facebook/dinov2-small/resolve/{COMMIT}/model.safetensors"


@pytest.fixture(scope="module")
def checkpoint():
    """DINOv2-small's layout. Its layers add nothing, so each patch comes out as its position, normalised."""
    shapes = {"embeddings.patch_embeddings.projection": (384, 3, 14, 14), "layernorm": (384,)}
    scales = {}
    for layer in (f"encoder.layer.{number}" for number in range(12)):
        parts = ("attention.query", "attention.key", "attention.value", "output.dense")
        shapes |= {f"{layer}.attention.{part}": (384, 384) for part in parts}
        shapes |= {f"{layer}.mlp.fc1": (8, 384), f"{layer}.mlp.fc2": (384, 8)}
        shapes |= {f"{layer}.norm{number}": (384,) for number in (1, 2)}
        scales |= {f"{layer}.layer_scale{number}.lambda1": np.ones(384) for number in (1, 2)}
    weights = {f"{name}.weight": np.full(shape, len(shape) == 1) for name, shape in shapes.items()} | scales
    weights |= {f"{name}.bias": np.zeros(shape[0]) for name, shape in shapes.items()}
    positions = np.zeros((1370, 384))
    positions[1:, 0], positions[1:, 1], positions[:, 2] = *np.divmod(np.arange(1369), 37), 100
    weights |= {"embeddings.position_embeddings": positions[None], "embeddings.cls_token": np.zeros((1, 1, 384))}
    return save({name: array.astype(np.float16) for name, array in weights.items()})


@pytest.fixture
def hub(monkeypatch, checkpoint):
    files = [{"rfilename": "model.safetensors", "lfs": {"sha256": hashlib.sha256(checkpoint).hexdigest()}}]
    listing = Reply(json.dumps({"sha": COMMIT, "siblings": files}).encode())
    with serve({LISTING: listing, WEIGHTS: Reply(checkpoint)}) as server:
        monkeypatch.setenv("HF_ENDPOINT", server.url())
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server


@pytest.fixture
def settings(tmp_path):
    return Settings(offline=False, models_dir=tmp_path / "models")


def test_it_is_downloaded_once_and_its_patches_lie_as_the_picture_does(hub, settings):
    patches = picture_encoder(settings, no_progress).encode(scene(0, 320, 180), 60).patches
    assert patches.shape == (6, 10, 384)
    assert (np.diff(patches[..., 0], axis=0) > 0).all() and (np.diff(patches[..., 1], axis=1) > 0).all()
    assert PICTURE_MODEL.folder(settings, no_progress) == PICTURE_MODEL.installed_folder(settings)
    assert len(hub.seen) == 2


def test_a_failing_hub_is_asked_once(hub, settings):
    hub.routes[LISTING] = Reply(status=503)
    with pytest.raises(ModelError, match=r"answered 503.*REFSTUDY_PICTURE_MODEL"):
        PICTURE_MODEL.folder(settings, no_progress)
    assert (len(hub.seen), PICTURE_MODEL.installed_folder(settings)) == (1, None)


def test_a_folder_of_ones_own_is_built_offline_and_left_as_it_is(checkpoint, tmp_path):
    (own := tmp_path / "own").mkdir()
    settings = Settings(picture_model=str(own), models_dir=tmp_path / "models")
    with pytest.raises(ModelError, match="neither a folder"):
        PICTURE_MODEL.folder(settings, no_progress)
    for other in (b"<html>", save({"embeddings.position_embeddings": np.zeros((1, 1370, 768), np.float32)})):
        (own / "model.safetensors").write_bytes(other)
        with pytest.raises(ModelError, match="not DINOv2-small"):
            PICTURE_MODEL.folder(settings, no_progress)
        assert PICTURE_MODEL.installed_folder(settings) is None
    (own / "model.safetensors").write_bytes(checkpoint)
    assert picture_encoder(settings, no_progress).encode(scene(0, 90, 160), 60).patches.shape[:2] == (10, 6)
    assert [path.name for path in own.iterdir()] == ["model.safetensors"]


def test_a_damaged_model_says_what_to_do(settings):
    (folder := settings.models_dir / "facebook--dinov2-small").mkdir(parents=True)
    (folder / "network.onnx").write_bytes(b"damaged")
    with pytest.raises(ModelError, match="Delete that folder"):
        picture_encoder(settings, no_progress)
