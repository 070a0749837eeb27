"""What a log's headers mean. Each role lists its plainest spellings first, then weaker ones."""

import re
from dataclasses import dataclass
from functools import lru_cache

from ludometry.analysis.playtests.cells import parse_ordinal, words
from ludometry.analysis.tables.sheet import key, without_unit

_SPELLINGS = {
    "play": (
        "play playid playno playnumber playnr match matchid matchno matchnumber gameno gamenumber "
        "gamenr gamenum playtest playtestid playtestno test testno partie partida partita",
        "gameid session sessionid sessionno table tableid run",
        "id no nr number index",
    ),
    "date": (
        "date playdate dateplayed gamedate playedon datum fecha data дата 日付 日期",
        "day when timestamp datetime played playedat",
    ),
    "game": (
        "game gamename gametitle boardgame gameplayed spiel jeu juego gioco spel gra игра",
        "title",
    ),
    "player": (
        "player playername spieler spielerin joueur jugador giocatore speler gracz игрок",
        "name who person tester playtester participant nom nombre naam имя 名前 玩家",
        "user username nickname playerid",
    ),
    "players": ("players playernames participants whoplayed joueurs jugadores",),
    "score": (
        "finalscore totalscore totalpoints finalpoints totalvp finalvp endscore scoretotal",
        "score scores points pts vp vps victorypoints total final punkte siegpunkte puntos "
        "puntuación punti punten punkty pontos poäng очки 得点 得分",
    ),
    "winner": (
        "winner winners winner(s) won win iswinner haswon didwin victory victor wonby whowon "
        "champion winnername winningplayer w/l win/loss won/lost win/lose sieger gewinner sieg "
        "gewonnen gagnant vainqueur ganador vincitore winnaar zwycięzca победитель",
        "winningseat winnerseat winningfaction winningteam winningside",
        "result outcome wins w ergebnis résultat resultado",
    ),
    "seat": (
        "seat seatno seatnumber seatorder seating turnorder playorder playerorder startorder "
        "startposition startingposition startpos turnposition seatposition sitz zugreihenfolge",
        "playerno playernumber",
    ),
    "first": (
        "firstplayer startplayer startingplayer starter wentfirst whowentfirst started "
        "firstmove startspieler",
    ),
    "rank": (
        "rank ranking place placement placing finish finished finishposition finishingposition "
        "finishorder finishingplace finalposition finalrank finalplace standing platz rang",
    ),
    "position": ("position pos order posición posizione",),
    "faction": (
        "faction fraktion",
        "role character class race side army hero civ civilization corporation leader clan nation",
        "color colour farbe couleur",
    ),
    "team": ("team teamno teamname équipe equipo",),
    "version": (
        "version rulesversion ruleversion gameversion ruleset rules revision rev ver",
        "variant build draft iteration prototype edition",
    ),
    "minutes": (
        "minutes mins min duration durationmin durationminutes playtime playingtime gametime "
        "lengthmin lengthminutes timemin dauer durée duración",
        "length gamelength hours time",
    ),
    "rounds": ("rounds roundsplayed numberofrounds norounds runden", "turns turnsplayed"),
    "ignored": ("ignored ignore exclude excluded void nowinstats",),
    "incomplete": ("incomplete unfinished abandoned aborted",),
    "complete": ("complete completed",),
    "cooperative": ("cooperative coop",),
    "quantity": ("quantity",),
}
_ROLES = {
    word: (role, tier)
    for role, tiers in _SPELLINGS.items()
    for tier, spellings in enumerate(tiers)
    for word in spellings.split()
}
ROLES = tuple(role for role in _SPELLINGS if role != "position")
PERSONAL = ("player", "score", "winner", "seat", "first", "rank", "position", "faction", "team")
"""The roles that may differ between the players of one play."""

TIERS = 3
"""A header that names a role only once its filler words are dropped ranks below all of these."""

_FILLERS = words(
    "did they you your my the this is was has of in at game play match player's player scored "
    "earned gained played used chosen number total"
)
_NOT_A_NAME = words(
    "note notes comment comments remarks feedback location venue where host scribe rating fun "
    "round turn hand week month year season playercount noplayers noofplayers numplayers nplayers "
    "numberofplayers count sum average avg mean margin spread difference diff winningscore "
    "highscore topscore lowscore bonus cards seed age difficulty level map scenario expansion "
    "start end starttime endtime notizen kommentar ort"
)
_OF_A_SUMMARY = words(
    "wins losses plays games gamesplayed average avg mean averagescore avgscore meanscore winrate "
    "win% totals totalwins totalplays summary standings leaderboard stats statistics"
)
_NUMBERED = re.compile(r"(\D*?)(\d{1,2})(?:st|nd|rd|th)?(\D*)")
_LETTERED = re.compile(r"(.*\b(?:player|score|points|faction)) ([a-h])\b(.*)")
_SIDES = {"white": 1, "black": 2, "home": 1, "away": 2, "winner": 1, "winning": 1, "loser": 2}
_SIDES |= {"losing": 2, "runner-up": 2}
_OPPONENT = words("opponent opp rival versus vs against")


@dataclass(frozen=True)
class Numbered:
    """A header like `Player 2` or `P2 score`, in a table with a row per play."""

    number: int
    role: str
    counts: str = ""
    """`seat` or `rank`, when the header says that its number is one."""


@lru_cache(maxsize=4096)
def role_of(header: str) -> tuple[str, int] | None:
    """The role that a header names, and how plainly: 0 is plainest."""
    if re.search(r"[(\[](rounds|turns)[)\]]$", header, re.IGNORECASE):
        return "rounds", 1
    if found := _ROLES.get(_word(header)) or _ROLES.get(_word(without_unit(header))):
        return found
    parts = re.split(r"[ _?]+", without_unit(header).casefold())
    found = _ROLES.get(key("".join(part for part in parts if part not in _FILLERS)))
    return (found[0], found[1] + TIERS) if found and found[0] != "play" else None


def personal_role(header: str) -> str:
    """The role, if it is one that each player has."""
    role, _ = role_of(header) or ("", 0)
    return role if role in PERSONAL else ""


@lru_cache(maxsize=4096)
def numbered(header: str) -> Numbered | None:
    text = without_unit(header).casefold().replace("_", " ").replace("#", " ")
    if lettered := _LETTERED.fullmatch(text):
        text = f"{lettered[1]} {ord(lettered[2]) - ord('a') + 1}{lettered[3]}"
    first, _, rest = text.partition(" ")
    first = first.removesuffix("'s")
    if first.isalpha() and (place := parse_ordinal(first) or 0) > 0 and not role_of(header):
        text = f"{place} {rest}"
    if found := _NUMBERED.fullmatch(text):
        return _numbered(int(found[2]), key(found[1]), key(found[3]))
    return None


def sided(header: str) -> Numbered | None:
    """`White` and `Black`, or `Winner` and `Loser score`: two players without numbers."""
    side, _, rest = header.casefold().replace("_", " ").partition(" ")
    side = side.removesuffix("'s")
    role = personal_role(rest) if rest else "player"
    if side not in _SIDES or not role:
        return None
    counts = {"white": "seat", "black": "seat", "home": "", "away": ""}.get(side, "rank")
    return Numbered(_SIDES[side], role, counts)


def versus(header: str) -> Numbered | None:
    """One player's own log: `Opponent score` is the other's, and a plain `Score` is theirs."""
    side, _, rest = header.casefold().replace("_", " ").partition(" ")
    theirs = side.removesuffix("'s").rstrip(".") in _OPPONENT
    role = (personal_role(rest) if rest else "player") if theirs else personal_role(header)
    return Numbered(1 + theirs, role) if role not in ("", "winner", "first") else None


def owned(header: str) -> tuple[str, str] | None:
    """`Ann's score` or `Score Ann` as (Ann, score)."""
    parts = re.split(r"[ _]+", header)
    for name, word in ((parts[:-1], parts[-1]), (parts[1:], parts[0])):
        if name and len(word) > 1 and (role := personal_role(word)) and role != "player":
            return re.sub(r"['’]s$", "", " ".join(name)).strip("():- "), role
    return None


def could_be_a_name(header: str) -> bool:
    return bool(header) and _word(without_unit(header)) not in _NOT_A_NAME | _OF_A_SUMMARY


def is_of_a_summary(header: str) -> bool:
    """Whether it heads a table of standings, and not one of plays."""
    return key(header) in _OF_A_SUMMARY


def _numbered(number: int, before: str, after: str) -> Numbered | None:
    stem = re.sub(r"^(player|seat|place|p(?!oints|ts|os|u))|(player|seat|p)$", "", before + after)
    if not before and after in ("", "place"):
        return Numbered(number, "player", "rank")
    role = personal_role(stem) if stem else "player"
    if before + after in ("place", "rank"):
        role = "rank"
    counts = "seat" if "seat" in before + after or (not before and after == "player") else ""
    return Numbered(number, role, counts) if role else None


def _word(header: str) -> str:
    return key(header.replace("#", "no").replace("№", "no"))
