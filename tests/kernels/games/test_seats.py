"""What a person in a seat is offered, and that nothing hidden is shown or told."""

import pytest

import ludometry as lm
from ludometry.analysis.model.loading import built_in_ids
from ludometry.kit import Position

OTHER_RULES = {
    "fallout-war": {"pile_view": "size-only", "loot_view": "open", "trade_size": "several"},
    "waste-wars": {"seats": 3, "turns": 2},
    "waste-what": {"purse": "shared"},
    "car-cult": {"max_rounds": 3},
    "no-mans-land": {"field_size": 5, "starting_soldiers": 3},
}


def positions(game, index=0, player="random"):
    position = Position(game, index=index)
    while position.mover >= 0:
        yield position
        position.step(position.choose(player))


def view(position, seat):
    return position.picture(seat), position.events_for(seat)


def heard(position, seat, words):
    return [(it.seat - 1, it.text) for it in position.events_for(seat) if words in it.text]


def ended(game, index=0, player="baseline"):
    *_, position = positions(game, index, player)
    return position


def after_each(position):
    for action in position.legal():
        (copy := position.copy()).step(action)
        yield copy


@pytest.mark.parametrize("name", built_in_ids())
def test_each_choice_has_words_and_its_picture_holds_nothing_that_a_redeal_changes(name):
    game = lm.load(name)
    for rules, player in ((game, "baseline"), (game.with_rules(OTHER_RULES[name]), "random")):
        for position in positions(rules, player=player):
            labels = [position.label(it) for it in position.legal()]
            assert "?" in position.question
            assert not any("(action" in it for it in labels)
            assert name == "waste-what" or len(set(labels)) == len(labels)  # it has equal cards
            if position.decisions % 3 == 0:
                (guess := position.copy()).redeal(position.decisions)
                assert position.picture(position.mover).shapes
                assert guess.picture(position.mover) == position.picture(position.mover)


@pytest.mark.parametrize(
    ("name", "question"),
    [
        ("car-cult", "Which gear"),
        ("waste-wars", "Which is card"),
        ("fallout-war", "How many survivors"),
    ],
)
def test_the_second_seat_cannot_tell_what_the_first_chose_in_secret(name, question):
    position = Position(name)
    while position.mover == 0:
        assert position.question.startswith(question)
        first, *others = after_each(position)
        assert others
        assert all(view(it, 1) == view(first, 1) for it in others)
        position = others[-1]


@pytest.mark.parametrize(("name", "words"), [("car-cult", "in gear"), ("waste-wars", "Plans")])
def test_secret_choices_are_told_once_they_are_shown(name, words):
    position = next(it for it in positions(name) if it.decisions == 20)
    assert heard(position, 1, words) == heard(position, None, words) != []


def test_no_mans_land_tells_a_look_to_the_seat_that_looked():
    position = next(it for it in positions("no-mans-land") if heard(it, None, "sees"))
    ((seat, _),) = looks = heard(position, None, "sees")
    assert heard(position, seat, "sees") == looks
    assert heard(position, 1 - seat, "sees") == []


def test_fallout_war_tells_a_face_only_to_those_who_held_the_card():
    games = [ended("fallout-war", index) for index in range(4)]
    for words in ("Starts with", "Lays a weapon worth"):
        told = [[line for it in games for line in heard(it, seat, words)] for seat in (None, 0)]
        assert told[0] != told[1] == [line for line in told[0] if line[0] == 0]
    for verbs in (("Hands over", "Cheats"), ("Pays",), ("Loots",)):
        witnesses = [
            sum(it.events_for(seat)[place] == event for seat in range(4))
            for it in games
            for place, event in enumerate(it.events)
            if event.text.startswith(verbs) and "worth" in event.text
        ]
        assert set(witnesses) == {2}


def test_fallout_war_tells_only_the_size_of_a_pile_whose_backs_are_hidden():
    position = Position(lm.load("fallout-war").with_rules({"pile_view": "size-only"}))
    assert "Pile 1 holds 6 cards" in [it.text for it in position.events_for(0)]


def test_a_game_with_secrets_and_no_hooks_shows_a_seat_only_its_own_lines(monkeypatch):
    position = ended("no-mans-land")
    for hook in ("draw_for", "tell_to"):
        monkeypatch.delattr(position.game.code.module.display, hook)
    assert position.picture(0).shapes == [] != position.picture().shapes
    assert {it.seat for it in position.events_for(0)} == {1}
