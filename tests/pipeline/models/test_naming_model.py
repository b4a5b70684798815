"""Against a hub on loopback. The naming tests show that the built model sees well."""

import hashlib
import json
import re

import pytest
from refstudy.pipeline.core.progress import no_progress
from refstudy.pipeline.core.settings import Settings
from refstudy.pipeline.models.download import PINNED_COMMITS, HubModel, download
from refstudy.pipeline.models.errors import ModelError
from refstudy.pipeline.models.naming_model import NAMING_MODEL
from refstudy.pipeline.models.unused import Unused
from safetensors.numpy import save

from fixtures.servers import Reply, serve

NAME, FILE = NAMING_MODEL.repository, "model.safetensors"
WHOLE, ZEROED = b"header" + b"t" * 500 + b"vision", b"header" + bytes(500) + b"vision"


def in_ranges(body):
    def answer(seen):
        if not (asked := re.fullmatch(r"bytes=(\d+)-(\d*)", seen.headers.get("Range", ""))):
            return Reply(body)
        return Reply(body[int(asked[1]) : int(asked[2] or len(body)) + 1], status=206)

    return answer


@pytest.mark.parametrize(
    ("route", "kept", "ranges"),
    [
        (in_ranges(WHOLE), ZEROED, ["bytes=0-5", "bytes=506-"]),
        (Reply(WHOLE), WHOLE, ["bytes=0-5", "bytes=506-"]),
        (
            lambda seen: in_ranges(WHOLE.upper() if "Range" in seen.headers else WHOLE)(seen),
            WHOLE,
            ["bytes=0-5", "bytes=506-", None],
        ),
    ],
    ids=["ranges", "no ranges", "damaged ranges"],
)
def test_the_unused_part_is_passed_over_where_the_hub_allows(route, kept, ranges, monkeypatch, tmp_path):
    unused = Unused(FILE, hashlib.sha256(WHOLE).hexdigest(), 6, 506, hashlib.sha256(ZEROED).hexdigest())
    model = HubModel(NAME, "naming", "it", lambda _: [FILE], lambda fetched: fetched, 1, unused)
    listing = Reply(json.dumps({"sha": PINNED_COMMITS[NAME], "siblings": [{"rfilename": FILE}]}).encode())
    with serve({f"/api/models/{NAME}/revision/{PINNED_COMMITS[NAME]}": listing, "*": route}) as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url())
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        download(model, tmp_path / "model", Settings(offline=False), no_progress)
    assert (tmp_path / "model" / FILE).read_bytes() == kept
    assert [seen.headers["Range"] for seen in hub.seen[1:]] == ranges


def test_another_model_is_refused(tmp_path):
    (tmp_path / FILE).write_bytes(save({}))
    with pytest.raises(ModelError, match=r"not SigLIP-base.*REFSTUDY_NAMING_MODEL"):
        NAMING_MODEL.folder(Settings(naming_model=str(tmp_path), models_dir=tmp_path / "models"), no_progress)
