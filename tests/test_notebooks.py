"""The guides run, and the lab and its sliders work. A game's notebook is run by its report."""

import ast
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient

import ludometry as lm
from ludometry import notebook as nb
from ludometry.analysis.reports import lab
from ludometry.analysis.reports.running import NOTEBOOKS, read_notebook

FIRST_RELEASE = Path(__file__).parent / "stored/notebooks-1"


def execute(cells):
    """Run cells in a kernel of this Python, as JupyterLab starts one. Gives each one's outputs."""
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    env = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    client = NotebookClient(notebook, km=manager, startup_timeout=300)
    client.execute(cleanup_kc=True, env=env)
    return [[it["data"] for it in cell.outputs if "data" in it] for cell in notebook.cells]


def code_of(path, parameters=None):
    return [it.source for it in read_notebook(path, parameters).cells if it.cell_type == "code"]


def charts(outputs):
    return sum("image/png" in it for cell in outputs for it in cell)


def words(outputs):
    return "\n".join(it.get("text/markdown", "") for cell in outputs for it in cell)


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_is_committed_without_outputs(path):
    cells = json.loads(path.read_text("utf-8"))["cells"]
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)


@pytest.mark.parametrize(
    "name", ["tour", "tuning", "own_game"], ids=["tour-no-mans-land", "tuning-waste-wars", "own"]
)
def test_a_guide_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells = code_of(NOTEBOOKS / f"{name}.ipynb", 'effort = "quick"')
    assert charts(execute(cells)) == sum(".plot()" in cell for cell in cells) > 0


def test_each_cell_that_plots_shows_its_chart(pig):
    plot = f"import ludometry as lm; lm.simulate({str(pig)!r}, 50).plot();"
    assert [charts([cell]) for cell in execute([plot] * 3)] == [1, 1, 1]


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_uses_only_public_names(path):
    code = "\n".join(code_of(path))
    assert not re.search(r"ludometry\.(analysis|kernels|cli)", code)
    assert set(re.findall(r"\bnb\.(\w+)", code)) <= set(nb.__all__)


def test_a_copy_from_the_first_release_shows_what_the_present_notebook_does(pig):
    study = f'game = lm.load({str(pig)!r}); bench = Bench(game, effort="quick", games=100)'
    old = code_of(FIRST_RELEASE / "any_game.ipynb", study)
    outputs = execute(old + code_of(NOTEBOOKS / "any_game.ipynb", "study = bench"))
    then, now = outputs[: len(old)], outputs[len(old) :]
    assert charts(now) >= charts(then) >= 8
    claims = [re.findall(r"\*\*(.+?)\*\*", words(it)) for it in (then, now)]
    (ladder,) = set(claims[0]) - set(claims[1])  # a report now has the question on skill
    assert "play" in ladder or "Skill" in ladder
    assert len(claims[0]) >= 10
    assert "## Exploits" in words(now)
    assert "#" not in re.sub(r"\(#", "", words(then))  # it has headings of its own


def test_a_copy_of_a_games_notebook_finds_all_that_it_names():
    imports, *cells = code_of(FIRST_RELEASE / "fallout_war.ipynb")
    exec(imports, names := {})
    calls = [it.func for it in ast.walk(ast.parse("\n".join(cells))) if isinstance(it, ast.Call)]
    called = {name for name in map(ast.unparse, calls) if "(" not in name}
    assert {"own.fight_odds", "sections.exploits", "findings.repeat", "Bench"} <= called
    assert all(callable(eval(name, names)) for name in called)


def test_a_game_without_findings_of_its_own_says_which_have():
    with pytest.raises(lm.InputError, match="fallout-war"):
        nb.findings_of("pig")


def test_the_lab_names_older_copies_and_changes_none(tmp_path, capsys):
    lab.copy_notebooks(tmp_path, None)
    edited, outdated = (nbformat.read(tmp_path / f"{it}.ipynb", 4) for it in ("tour", "tuning"))
    edited.cells[1].source = "# mine"
    outdated.metadata.ludometry.copy_of = "another"
    nbformat.write(edited, tmp_path / "tour.ipynb")
    nbformat.write(outdated, tmp_path / "tuning.ipynb")
    shutil.copy(FIRST_RELEASE / "fallout_war.ipynb", tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    capsys.readouterr()
    lab.copy_notebooks(tmp_path, None)
    assert "left untouched: fallout_war.ipynb and tuning.ipynb." in capsys.readouterr().err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_stored_copy_keeps_its_mark_and_its_names():
    path = FIRST_RELEASE / "marked.ipynb"
    assert (
        lab._original_of(path) == json.loads(path.read_text())["metadata"]["ludometry"]["copy_of"]
    )
    assert set(re.findall(r"\bnb\.(\w+)", "\n".join(code_of(path)))) <= set(nb.__all__)


def test_the_lab_exits_as_jupyter_did(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(lab, "jupyter_command", lambda _: [sys.executable, "-c", "exit(3)"])
    assert cli("lab").code == 3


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
            home = f"http://127.0.0.1:{port}/?token={about['token']}"
            assert "/lab/tree/tour.ipynb" in fetch(home).url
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
