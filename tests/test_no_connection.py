"""Studying a local file opens no connection, even with the network left on."""

import subprocess
import sys

import pytest

from fixtures.batches import write_clip, write_picture, write_repo

WATCHED_STUDY = """
import sys
from refstudy.pipeline.cli import main

reached = []
watched = {"socket.connect", "socket.sendto", "socket.getaddrinfo"}
sys.addaudithook(lambda event, _: event in watched and reached.append(event))
code = main(["study", sys.argv[1], "--offline=false"])
print(code, reached)
"""


@pytest.mark.parametrize("write", [write_clip, write_picture, write_repo])
def test_a_local_study_opens_no_connection(tmp_path, write):
    ran = subprocess.run([sys.executable, "-c", WATCHED_STUDY, write(tmp_path, 1)], capture_output=True, check=True)
    assert ran.stdout.splitlines()[-1] == b"0 []"
