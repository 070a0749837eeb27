"""The package works when it is installed away from the checkout."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
UV = os.environ.get("UV") or shutil.which("uv")
SOURCES = ("ludometry", "kernels", "analysis", "data", "notebooks")


def run(*words, cwd):
    env = {name: value for name, value in os.environ.items() if name != "VIRTUAL_ENV"}
    done = subprocess.run(words, cwd=cwd, env=env, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def shipped(package):
    paths = (path.relative_to(package) for path in package.rglob("*") if path.is_file())
    return {path for path in paths if "__pycache__" not in path.parts}


@pytest.mark.skipif(not (UV and shutil.which("git")), reason="needs uv and git")
def test_a_wheel_and_a_git_url_install_and_write_a_report(tmp_path):
    source, home = tmp_path / "source", tmp_path / "home"
    home.mkdir()
    for name in SOURCES:
        shutil.copytree(ROOT / name, source / name, True, shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "uv.lock", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    run("git", "init", "-q", cwd=source)
    run("git", "add", ".", cwd=source)
    run(
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.com",
        "commit",
        "-qm.",
        cwd=source,
    )
    run(UV, "build", "--wheel", "--out-dir", home, cwd=source)
    run(
        UV,
        "export",
        "--frozen",
        "--no-emit-project",
        "--no-hashes",
        "-o",
        home / "pins.txt",
        cwd=source,
    )
    run(UV, "venv", cwd=home)
    run(UV, "pip", "install", "--constraints", "pins.txt", *home.glob("*.whl"), cwd=home)

    command = shutil.which("ludometry", path=next(home.glob(".venv/*/activate")).parent)
    package = next(home.glob(".venv/**/site-packages/ludometry"))
    files = shipped(package)
    assert {Path(name, path) for name in SOURCES[1:] for path in shipped(source / name)} <= files
    run(command, "new", "pig", cwd=home)
    options = ("--effort", "quick", "--games", "500", "--players", "baseline")
    options += ("--out", home / "reports")
    run(command, "report", home / "pig", *options, cwd=source)  # inside the clone
    assert "<img " in (home / "reports/pig.html").read_text(encoding="utf-8")
    assert not list(package.rglob("*.nb?"))
    assert shipped(package) == files  # nothing is written into the install, so it may be read-only

    run(UV, "pip", "install", "--reinstall", "--no-deps", f"git+{source.as_uri()}", cwd=home)
    assert shipped(package) == files
    assert "turn_limit" in run(command, "rules", "no-mans-land", cwd=home)
