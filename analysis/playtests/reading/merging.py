"""Each play once, however often it was logged, and each player under one name."""

from collections import Counter
from collections.abc import Iterable
from unicodedata import normalize

from ludometry.analysis.playtests.reading.grid import Open
from ludometry.analysis.playtests.reading.layout import Layout
from ludometry.analysis.playtests.reading.plays import Entry, Play, Reading


def once_each(reading: Reading) -> None:
    """Drop a play that is in two exports. BG Stats keeps more of it, so its record is kept."""
    first: dict[str, Play] = {}
    unsynced: dict[object, list[Play]] = {}
    exported = [play for play in reading.plays if "id" in play.said]
    again = set()
    for play in sorted(exported, key=lambda play: "synced" not in play.said):
        twin = first.get(play.said["id"])
        if not twin and not play.said.get("synced") and play.date:  # then only its results tell
            results = frozenset((it.name.casefold(), it.score, it.won) for it in play.entries)
            alike = unsynced.setdefault((play.date, (play.game or "").casefold(), results), [])
            if "synced" in play.said:
                alike.append(play)
            elif alike:
                twin = alike.pop()
        if twin:
            reading.leave(play.where, f"already read as {twin.where}")
            again.add(id(play))
        first[play.said["id"]] = first[play.said.get("synced", "")] = twin or play
    reading.plays = [play for play in reading.plays if id(play) not in again]


def once_from_both_sides(plays: list[Play], layout: Layout, reading: Reading) -> list[Play]:
    """A match that each of its two players logged is one play."""
    waiting: dict[object, list[Play]] = {}
    twins, scored, anchored = [], 0, False
    for play in (play for play in plays if len(play.entries) == 2):
        when = play.date, *(play.entries[0].cells[index] for index in layout.ids)
        sides = tuple((entry.name.casefold(), entry.won) for entry in play.entries)
        earlier = waiting.get((when, play.game, sides[::-1]), [])
        if twin := next((it for it in earlier[:50] if _is_mirrored(it, play)), None):
            earlier.remove(twin)
            twins.append((twin, play))
            anchored = any(when)
            scored += anchored and all(entry.score is not None for entry in play.entries)
        else:
            waiting.setdefault((when, play.game, sides), []).append(play)
    versus, rows = layout.says("versus"), layout.options.get("rows")
    share = 2 * (len(twins) if versus else scored) / max(len(plays), 1)
    if not rows and share < 1 and (share > (0.4 if anchored else 0.85) or (versus and scored)):
        question = f"some matches may be there from both sides, as in {twins[0][1].where}"
        raise Open(question, [{"rows": "2"}, {"rows": "1"}])
    again = set()
    for play, twin in twins if rows == "2" or (share == 1 and not rows) else ():
        reading.leave(twin.where, f"{play.where} again, from the other side")
        again.add(id(twin))
        for entry, same in zip(play.entries, twin.entries[::-1], strict=True):
            entry.score = same.score if entry.score is None else entry.score
            entry.faction, entry.rank = entry.faction or same.faction, entry.rank or same.rank
    return [play for play in plays if id(play) not in again]


def _is_mirrored(one: Play, other: Play) -> bool:
    pairs = zip(one.entries, other.entries[::-1], strict=True)
    return all(None in (a.score, b.score) or a.score == b.score for a, b in pairs)


def unify_names(plays: list[Play]) -> None:
    """`ann` and `Ann` are one player, under the spelling used most. So with titles and the rest."""
    entries = [entry for play in plays for entry in play.entries]
    labels = (entries, "name"), (entries, "faction"), (plays, "game"), (plays, "version")
    for owners, field in labels:
        texts = [getattr(owner, field) or "" for owner in owners]
        plain = {it: normalize("NFKC", it).casefold().rstrip(". ") for it in set(texts)}
        usual = _usual((plain[text], text) for text in texts)
        for owner, text in zip(owners, texts, strict=True):
            setattr(owner, field, usual[plain[text]] or getattr(owner, field))
    usual = _usual((it.said["account"], it.name) for it in entries if it.said.get("account"))
    users = {account: Entry(name) for account, name in usual.items() if account[0] == "@"}
    keep_apart(list(users.values()))  # an account has one name, and two accounts are two people
    usual |= {account: user.name for account, user in users.items()}
    for play in plays:
        for entry in play.entries if usual else ():
            entry.name = usual.get(entry.said.get("account", ""), entry.name)
        keep_apart(play.entries)


def keep_apart(entries: list[Entry]) -> None:
    """Number the players who share a name within a play, so that they stay separate people."""
    taken = {entry.name.casefold() for entry in entries}
    if len(taken) == len(entries):
        return
    seen: Counter[str] = Counter()
    for entry in entries:
        name, folded = entry.name, entry.name.casefold()
        seen[folded] += 1
        if seen[folded] > 1:
            while f"{folded} ({seen[folded]})" in taken:
                seen[folded] += 1
            entry.name = f"{name} ({seen[folded]})"


def _usual(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """For each first of a pair, the second that it comes with most."""
    usual: dict[str, str] = {}
    for (who, text), _ in Counter(pairs).most_common():
        usual.setdefault(who, text)
    return usual
