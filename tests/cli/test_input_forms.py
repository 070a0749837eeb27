"""What people type on the command line and save as rules.toml, in all its forms."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ludometry as lm
from ludometry.analysis.model.players import Player, parse_player
from ludometry.analysis.model.rules.spec import Value
from ludometry.analysis.model.rules.values import assignments, checked
from ludometry.analysis.studies.axes import axis_of
from ludometry.analysis.studies.goals import goals_of
from ludometry.analysis.studies.saving import save_folder

GAME = "no-mans-land"
RULES = 'format = 1\ngame = "no-mans-land"\n\n[rules]\nturn_limit = 12\nshell_wrap = "reroll"\n'
TYPED = st.text("0123456789.,;:=-+eE _[]abnoé１", max_size=12)


@pytest.mark.parametrize(
    "content",
    [
        RULES.replace("\n", "\r\n").encode("utf-8-sig"),
        RULES.replace("\n", "\r").encode("utf-16"),
        f"# Zoë’s rules\n{RULES}".encode("cp1252"),
        f"```toml\n{RULES}```\n".encode(),
        RULES.replace(" =", "\xa0=").encode(),
        RULES.replace('"reroll"', "“Reroll”").encode(),
        RULES.replace("reroll", "ｒｅｒｏｌｌ").encode(),
        RULES.replace("= 1\n", '= "1"\n').replace("12", '"12"').encode(),
        RULES.replace("game", "Game").replace("[rules]", "[Rules]").encode(),
    ],
    ids=range(9),
)
@pytest.mark.parametrize("name", ["rules.toml", "Rules.TOML"])
def test_rules_are_the_same_however_the_file_was_saved(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert lm.load(tmp_path).rules == lm.load(GAME).rules | {
        "turn_limit": 12,
        "shell_wrap": "reroll",
    }
    save_folder(lm.load(tmp_path), tmp_path / "tuned", "A copy", force=False)
    assert lm.load(tmp_path / "tuned").rules == lm.load(tmp_path).rules


@given(st.dictionaries(st.text("ab_.1", min_size=1), TYPED.map(str.strip)))
def test_set_keeps_each_value_whole(pairs):
    assert assignments((f" {name} = {value}" for name, value in pairs.items()), "--set") == pairs


@given(
    st.lists(st.integers(0, 999), min_size=1, max_size=6),
    st.sampled_from([",", ", ", ";", " ", "/"]),
    st.sampled_from(["{}", "[{}]", " ({}) "]),
)
def test_a_list_reads_the_same_with_any_separator(numbers, separator, around):
    declared = Value(default=[1], range=(0, 999), length=(1, 6))
    assert checked("piles", around.format(separator.join(map(str, numbers))), declared) == numbers


@given(TYPED | st.integers(-5, 70).map(str))
def test_a_typed_value_is_a_whole_number_in_range_or_refused_by_name(text):
    try:
        outcome = lm.load(GAME).ruleset.resolve("turn_limit", text)[1]
    except lm.InputError as error:
        outcome = str(error)[:12]
    assert outcome in [*range(1, 61), "`turn_limit`"]
    if text.isdecimal() and 1 <= int(text) <= 60:
        assert outcome == int(text)


@given(
    st.sampled_from(["baseline", "gambler", "dodger"]),
    st.dictionaries(st.sampled_from(["caution", "home_rounds"]), st.integers(0, 10)),
    st.lists(st.sampled_from(["join", "look"]), unique=True).map(tuple),
)
def test_a_player_is_read_back_from_its_own_spelling(style, weights, forbidden):
    player = Player(style, weights, forbidden)
    assert parse_player(lm.load(GAME), str(player)) == player


@given(st.sampled_from(["", "search:", "baseline:", "baseline:caution=", "random:no="]), TYPED)
def test_any_typed_player_is_understood_or_refused(start, text):
    try:
        player = parse_player(lm.load(GAME), start + text)
    except lm.InputError:
        return
    assert parse_player(lm.load(GAME), str(player)) == player


@given(st.integers(1, 60), st.integers(1, 60), st.sampled_from(["{}..{}", " {} .. {}.0 "]))
def test_a_span_holds_every_number_between_its_ends(one, other, form):
    low, high = sorted((one, other))
    assert list(axis_of(lm.load(GAME), "turn_limit", form.format(low, high))) == [
        *range(low, high + 1)
    ]


@given(TYPED | st.tuples(TYPED, TYPED).map("..".join))
def test_any_typed_span_stays_in_range_or_is_refused(text):
    try:
        values = list(axis_of(lm.load(GAME), "turn_limit", text))
    except lm.InputError:
        return
    assert set() < set(values) <= set(range(1, 61))


@given(st.integers(0, 49), st.integers(50, 100), st.sampled_from(["{}..{}%", " {}% .. {}% "]))
def test_a_target_in_percent_is_a_band_of_shares(low, high, form):
    (goal,) = goals_of(lm.load(GAME), "win_1=" + form.format(low, high))
    assert (goal.low, goal.high) == pytest.approx((low / 100, high / 100))


@given(TYPED | st.tuples(TYPED, TYPED).map("..".join))
def test_any_typed_target_runs_from_low_to_high_or_is_refused(text):
    try:
        (goal,) = goals_of(lm.load(GAME), f"rounds={text}")
    except lm.InputError:
        return
    assert goal.low <= goal.high
