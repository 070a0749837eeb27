"""What a report says before anything is unfolded. It has at most 1,200 words."""

from collections.abc import Iterator
from textwrap import shorten

from ludometry.analysis.display.pages.document import Prose, Section
from ludometry.analysis.display.results import Aside, markdown_text
from ludometry.analysis.display.wording import counted, listed
from ludometry.analysis.measure.seating import Contest, win_metric
from ludometry.analysis.measure.study import Study
from ludometry.analysis.measure.twins import twin_studies
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.rules.values import spell
from ludometry.analysis.questions import GENERAL, answer_all
from ludometry.analysis.questions.answers import Answer
from ludometry.analysis.questions.criteria import questions_of
from ludometry.analysis.questions.origins import INVENTED
from ludometry.analysis.reports import cards, patch
from ludometry.analysis.reports.budgets import smaller
from ludometry.analysis.reports.changes import what_was_changed
from ludometry.analysis.reports.contents import chart_of, measure_of, or_failure
from ludometry.analysis.reports.headlines import (
    MOST,
    answers_in,
    headlines,
    of_scripts,
    same_figure,
)
from ludometry.analysis.reports.influence import meaning_of, open_rules, tallies
from ludometry.analysis.reports.lists import bullets, few, links
from ludometry.analysis.stats.estimates import Estimate

_MOST_CAVEATS = 3


def conclusion(study: Study) -> Section:
    """What was changed, how the game plays, the findings, the patch, and what they rest on."""
    playing = Section("What it is like to play", [or_failure(_playing, study)])
    advice = Section("The patch", [or_failure(patch.in_short, study)])
    changed = what_was_changed(study)
    return Section("", [changed, playing, findings(study), advice, foundations(study)])


def _playing(study: Study) -> Section:
    summary = shorten(study.game.spec.summary, 400)
    return Section("", [" ".join(filter(None, [summary, *_in_figures(study)]))])


def _in_figures(study: Study) -> Iterator[str]:
    game, lesser = study.game, smaller(study)
    learners = twin_studies(lesser)
    played = [it.play([(it.match(), it.count())])[0].summary() for it in learners]
    found = {name: it for name, it in sum(played[1:], played[0]).metrics.items() if it.n}
    rounds, choices = found.get("rounds"), _about(found["decisions"], "choice", game.seats)
    length = f"lasts {_about(rounds, 'round')}, and " if rounds and rounds.mean else ""
    each = "each player" if game.seats > 1 else "the player"
    yield f"A game for {counted(game.seats, 'player')} {length}gives {each} {choices}."
    contest, wins = Contest("random", study.lineup[0]), win_metric(game).name
    (careless,) = lesser.contest([contest], lesser.count_for(contest, 4))
    share = f"{careless.share.mean:.0%}" if careless.share.mean > 0.01 else "next to none"
    if game.contested:
        even = f"{1 / game.seats:.0%} would be even"
        yield f"Someone who moves at random takes {share} of the wins, where {even}."
    else:
        yield f"Our players win {found[wins].mean:.0%} of their games. Random moves win {share}."
    if game.contested and game.has_standing:
        comebacks = measure_of(study, "shape").evidence["comebacks"].mean
        yield f"In {comebacks:.0%} of games, the winner was behind at halfway."


def _about(found: Estimate, thing: str, among: int = 1) -> str:
    whole = max(int(float(f"{found.mean / among:.2g}") + 0.5), 1)
    return "about " * (whole * among != found.mean) + counted(whole, thing)


def findings(study: Study) -> Section:
    """At most three findings, each with one figure and a chart, and where the other faults are."""
    told, answers, unfair = headlines(study), answers_in(study), cards.finding(study)
    told = [it for it in told if not (unfair and it.healthy and it.id in GENERAL)]
    shown = [(it.claim, it.id, _said(it), chart_of(study, it)) for it in told]
    faults = sum(it.healthy is False for it in told)
    if unfair and faults < MOST:
        shown.insert(faults, (unfair[0], "the-cards", *unfair[1:]))
    parts: list[object] = []
    for claim, anchor, said, chart in shown[:MOST]:
        parts += [Prose(f"**[{markdown_text(claim)}](#{anchor})** {markdown_text(said)}"), chart]
    others = [it for it in answers if it.healthy is False and it not in told]
    others = [it for it in others if not any(same_figure(it, other) for other in told)]
    if faults or unfair:
        claim = shown[0][0]
    else:
        ours = "a stand-in" + " or a script" * any(map(of_scripts, others))
        claim = "No fault was found" + f" that does not rest on {ours}" * bool(others) + "."
        asked = counted(sum(it.footing is not None for it in answers), "question")
        parts.insert(0, f"{claim} We asked {asked}.")
    invented = [it for it in others if it.rests_on == INVENTED]
    scripts = [it for it in others if of_scripts(it) and it not in invented]
    lists = {
        "Also at fault": [it for it in others if it not in invented + scripts],
        "At fault only among some of our scripted players": scripts,
        "At fault in our model, but resting on a stand-in": invented,
        "Too close to call": [it for it in answers if it.healthy is None and _unsettled(it)],
    }
    targets = {lead: [(it.question, it.id) for it in found] for lead, found in lists.items()}
    if unfair and faults == MOST:
        targets["Also at fault"].insert(0, (unfair[0], "the-cards"))
    parts += [links(lead, found) for lead, found in targets.items()]
    return Section("What matters most", parts, claim=claim)


def _unsettled(found: Answer) -> bool:
    return found.support == "cannot-tell" and not found.checks.checked


def _said(found: Answer) -> str:
    varies = "Some other styles of play give another answer." * ("players" in found.depends_on)
    return f"{found.one_figure} {found.contrast or varies} {found.footing and found.footing.text}"


def foundations(study: Study) -> Section:
    caveats = study.with_caveats(answer_all(study, ["length"], fixes=False)).caveats
    real = " Your real plays are set against them under [At the table](#at-the-table)."
    bots = f"**These are simulated games, and bots are not people.** {markdown_text(_who(study))}"
    parts = [Prose(bots + real * bool(study.shared.get("plays"))), *caveats[:_MOST_CAVEATS]]
    less = f"To save time, the lesser sections below were played at {smaller(study).effort} effort."
    saved = study.effort != smaller(study).effort and Aside(less)
    return Section("What this rests on", [*parts, *_open_words(study), saved])


def _who(study: Study) -> str:
    if all(it.learns for it in study.lineup):
        return "Ours taught themselves these rules by playing each other."
    names = listed(dict.fromkeys(map(str, study.lineup)))
    return f"Ours follow a fixed way of playing ({names}), and do not learn."


def _taken(game: Game, name: str) -> str:
    own, value = questions_of(game), game.rules[name]
    return own.says(name, value) or f"{own.called(name)} is {spell(value)}"


def _our_choice(game: Game, name: str) -> str:
    own, value = questions_of(game), game.rules[name]
    if clause := own.says(name, value):
        return f"We took it that {clause}."
    what = own.names.get(name) or f"“{shorten(meaning_of(game, name), 140)}”"
    return f"For {what}, we took {spell(value)}."


def _open_words(study: Study) -> list[object]:
    rules, (tried, flips) = open_rules(study.game), tallies(study)
    if not rules:
        return []
    readings = list(rules.values()).count("reading")
    stand_ins = len(rules) - readings
    has = [f"picks a reading of {counted(readings, 'unclear rule')}"] * bool(readings)
    gaps = f"has {counted(stand_ins, 'stand-in')} for what the rulebook leaves out"
    has += [gaps] * bool(stand_ins)
    first = [name for it in headlines(study) for name in it.depends_on]
    ranked = dict.fromkeys([*first, *(name for name, _ in flips.most_common())])
    decisive = [_our_choice(study.game, name) for name in ranked if name in rules]
    settle = " Check these first, since another choice changes an answer:" * bool(decisive)
    forced = dict.fromkeys(name for it in answers_in(study) for name in it.checks.unplayable)
    called = questions_of(study.game).called
    untried = few([called(name) for name in rules if not (tried[name] or name in forced)], 8)
    them = "those" if untried[1:] else "that"
    never = f"We never varied {listed(untried, 'or')}, so the answers may rest on {them} too. "
    never *= bool(untried)
    if needed := [_taken(study.game, name) for name in forced if not tried[name]]:
        never += f"There is no game to play unless {listed(few(needed))}. "
    link = "[Each reading and stand-in, and what it does](#readings-and-stand-ins)."
    return [
        f"The model {listed(has)}.{settle}",
        bullets(decisive[:3]),
        Prose(f"{markdown_text(never)} {link}".strip()),
    ]
