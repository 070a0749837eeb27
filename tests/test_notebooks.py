"""The guides run, and the lab and its sliders work. A game's notebook is run by its report."""

import json
import os
import socket
import subprocess
import time
import urllib.error
import urllib.request

import pytest

import ludometry as lm
from ludometry.analysis.reports import lab
from ludometry.analysis.reports.running import NOTEBOOKS, execute, with_parameters


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_is_committed_without_outputs(path):
    cells = json.loads(path.read_text("utf-8"))["cells"]
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)


@pytest.mark.parametrize(
    "name", ["tour", "tuning", "own_game"], ids=["tour-no-mans-land", "tuning-waste-wars", "own"]
)
def test_a_guide_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells = execute(with_parameters(NOTEBOOKS / f"{name}.ipynb", 'effort = "quick"'))
    assert any(
        "image/png" in it.get("data", ()) for cell in cells for it in cell.get("outputs", ())
    )


def test_the_lab_copies_only_what_is_missing(pig, tmp_path):
    (tmp_path / "tour.ipynb").write_text("my own")
    assert lab.copy_notebooks(tmp_path, None) == tmp_path / "tour.ipynb"
    assert (tmp_path / "tour.ipynb").read_text() == "my own"
    assert len(list(tmp_path.iterdir())) == len(list(NOTEBOOKS.glob("*.ipynb")))
    assert lab.copy_notebooks(tmp_path, "no-mans-land").name == "no_mans_land.ipynb"
    own = json.loads(lab.copy_notebooks(tmp_path, pig).read_text())
    assert any(f"lm.load({str(pig)!r})" in "".join(cell["source"]) for cell in own["cells"])


def test_the_lab_serves_on_loopback_and_wants_its_token(tmp_path):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    options = ["--no-browser", "--allow-root", f"--port={port}", "--ServerApp.port_retries=0"]
    env = os.environ | {"JUPYTER_RUNTIME_DIR": str(tmp_path), "JUPYTER_CONFIG_DIR": str(tmp_path)}
    command = [*lab.jupyter_command(lab.copy_notebooks(tmp_path, None)), *options]
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    with subprocess.Popen(command, cwd=tmp_path, env=env, stderr=subprocess.DEVNULL) as server:
        try:
            for _ in range(1200):
                with socket.socket() as probe:
                    listening = probe.connect_ex(("127.0.0.1", port)) == 0
                if listening and list(tmp_path.glob("jpserver-*-open.html")):
                    break
                assert server.poll() is None
                time.sleep(0.1)
            about = json.loads(next(tmp_path.glob("jpserver-*.json")).read_text())
            address = f"http://127.0.0.1:{port}/api/contents/tour.ipynb"
            assert about["hostname"] == "127.0.0.1"
            assert json.load(fetch(f"{address}?token={about['token']}"))["type"] == "notebook"
            with pytest.raises(urllib.error.HTTPError, match="403"):
                fetch(address)
        finally:
            server.terminate()


def test_a_slider_redraws_the_chart(pig):
    controls, caption, picture = lm.explore(pig, "rounds", games=300).children
    goal, before = controls.children[0], bytes(picture.value)
    assert (goal.description, goal.min, goal.max, goal.value) == ("goal", 1, 1000, 100)
    goal.value = 30
    assert bytes(picture.value) != before
    assert "300 simulated games" in caption.value


def test_fallout_war_sliders_explain_rules_that_cannot_be_played():
    controls, caption, picture = lm.explore("fallout-war", parameters="piles", games=50).children
    controls.children[0].value = "1,2"
    assert "takes 4 entries" in caption.value
    assert picture.layout.visibility == "hidden"
