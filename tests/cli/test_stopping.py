"""A command that is stopped while it writes leaves nothing behind."""

import signal
import subprocess
import sys

import pytest

WRITING = """
import signal, sys
from pathlib import Path
from ludometry.analysis.base.files import whole_file
from ludometry.cli import app, main

signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, getattr(signal, sys.argv.pop()))

@app.command()
def write(path: Path):
    with whole_file(path) as scratch:
        scratch.write_text("half")
        print("writing", flush=True)
        sys.stdin.read()

main()
"""


def stopped(folder, stop, hangup="SIG_DFL"):
    words = [sys.executable, "-c", WRITING, "write", folder / "run.csv", hangup]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"writing\n"
        assert [path.suffix for path in folder.iterdir()] == [".part"]
        process.send_signal(stop)
    return process.returncode, [path.name for path in folder.iterdir()]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_being_stopped_tidies_up(tmp_path, stop):
    assert stopped(tmp_path, stop) == (130, [])


def test_a_command_under_nohup_outlives_its_terminal(tmp_path):
    assert stopped(tmp_path, signal.SIGHUP, "SIG_IGN") == (0, ["run.csv"])
