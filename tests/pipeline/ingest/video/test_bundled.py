import os
import subprocess
import sys

import pytest
from refstudy.pipeline.ingest.video.bundled import without_duplicate_class_warnings


def test_only_the_warnings_of_duplicate_capture_classes_are_held_back(capfd):
    with without_duplicate_class_warnings():
        os.write(2, b"objc[41]: Class AVFFrameReceiver is implemented in both /av (0x1) and /cv2 (0x2). This may...\n")
        os.write(2, b"something else\n")
    os.write(2, b"later\n")
    assert capfd.readouterr().err == "something else\nlater\n"


@pytest.mark.parametrize(
    "entry", ["measure", "sample", "link.direct", "decode", "color_space", "link.extracted", "table"]
)
def test_the_decoders_load_only_after_that_is_set_up_and_never_for_the_table(entry):
    script = f"""
import os, sys
def stop_at_a_decoder(event, arguments):
    if event == "import" and arguments[0] in ("av", "cv2"):
        os._exit(10 + ("refstudy.pipeline.ingest.video.bundled" in sys.modules))
sys.addaudithook(stop_at_a_decoder)
import refstudy.pipeline.ingest.video.{entry}
print("refstudy.pipeline.ingest.video.bundled" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout.strip()) == ((0, "False") if entry == "table" else (11, ""))
