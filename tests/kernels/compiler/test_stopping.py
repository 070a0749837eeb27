"""A loop that never ends stops by itself, and a run of any length answers Ctrl-C."""

import shutil
import signal
import threading

import pytest

import ludometry as lm

BUST = "        state.busts += 1"
ENDLESS = """        while face < 2:
            for _ in range(100):
                face = roll(rng, 1)"""


@pytest.mark.parametrize("checked", ["true", "false"])
def test_a_loop_that_never_ends_is_named(pig, tmp_path, cli, monkeypatch, checked):
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "0")
    folder = shutil.copytree(pig, tmp_path / "pig")
    (folder / "game.py").write_text((pig / "game.py").read_text().replace(BUST, ENDLESS))
    (folder / "rules.toml").write_text(f"checked = {checked}\n" + (pig / "rules.toml").read_text())
    done = cli("simulate", folder, "--games", 50)
    assert done.code == 2
    assert "this loop has run for 3 seconds" in done.err
    assert "while face < 2:" in done.err


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_ends_a_batch_that_would_take_days(pig, threads, request):
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    players = "search:1000000"
    lm.simulate(pig, 1, players="search:8")
    threading.Timer(0.5, signal.pthread_kill, [threading.get_ident(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        lm.simulate(lm.load(pig).with_rules({"goal": 200}), 1000, players=players, threads=threads)
    assert lm.simulate(pig, 10).games == 10
