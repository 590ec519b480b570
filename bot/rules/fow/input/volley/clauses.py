"""Who fires what, as players type it: `A1 A2 moved, rest main guns` or `8 shots AT2 FP6`."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

from bot.errors import Invalid
from bot.frozen import frozen
from bot.lexicon.phrasebook import Phrasebook
from bot.lexicon.words import ENGLISH
from bot.questions import Answers, Choice, ask
from bot.rules.fow.forces import Mount, Team, TeamType, Weapon
from bot.rules.fow.input.patterns import Pattern, Phrase, Token, pieces
from bot.rules.fow.input.volley.parts import by_teams, left_out, with_sorts
from bot.rules.fow.input.volley.tokens import FIGURES, as_listed, tidied, tokens
from bot.rules.fow.special_rules import Note
from bot.text import Code, t

MAIN_GUNS, MGS, AA_ONLY = "main", "mgs", "aa"
EXAMPLES = ("4 fire", "main guns", "MGs only, with AA", "8 shots AT2 FP6")
FILLERS = ("filler", "team", "only", "and", "with", "sign", "the", "gap")

_FAUST_TANK_ASSAULT, _LEAST_FAUST_AT = 6, 10
_GAP = Token("gap")
_HOLD = Phrasebook("fow-orders.hold")
_AA = "(?: aa mg? | aa_mg )"
_NO_AA = Pattern(f"no the? {_AA}")
_ONLY_AA = Pattern(f"only {_AA} | {_AA} only")
_WITH_AA = Pattern(f"(?: with | and ) the? {_AA} | {_AA} too")
_ANY_AA = Pattern(_AA)
_MAIN_GUNS = Pattern("main | main_guns | no the? mg")
_BEARING = Pattern("to the? (?P<sides> side (?: and? side )* ) flank? | to? (?P<both> both_sides )")
_KIND = "(?: mg | main_guns | gun )"
_PICK = Pattern(
    f"""(?P<count> number )? (?P<crewed> passenger_fired )? (?: (?P<mount> turret | side ) flank? )?
    (?P<also_crewed> passenger_fired )? (?P<kind> {_KIND} )? (?: (?<! number ) (?P<place> number ) )?"""
)
_PLACE = "(?: side | passenger_fired )"
_PLACE_LAST = Pattern(f"(?P<before> {_PLACE} )? {_KIND} (?P<after> {_PLACE}+ ) (?! {_KIND} )")


@frozen
class Pick:
    """Some of a train's weapons: `turrets`, `2 left MGs`, `turret 2`."""

    typed: str = field(compare=False)
    mount: Mount | None
    kind: str | None
    passenger_fired: bool
    count: int | None
    """The first so many in the train."""
    number: int | None
    """The one at this place among the like weapons of each car."""
    only_a_side: bool = False


@dataclass
class Clause:
    text: str = field(default="", compare=False)
    teams: list[str] = field(default_factory=list)
    count: int | None = None
    everybody: bool = False
    """Every team that no other clause names."""
    names: list[str] = field(default_factory=list)
    """Models and weapons, as the platoon lists them."""
    sorts: set[str] = field(default_factory=set)
    """Those of the names that stand for teams."""
    weapons: set[str] = field(default_factory=set)
    with_aa: bool = False
    moved: bool | None = None
    figures: dict[str, int] = field(default_factory=dict)
    """Those of `dice`, `rof`, `anti_tank` and `firepower` that were typed."""
    picks: list[Pick] = field(default_factory=list)
    bearing: set[Mount] = field(default_factory=set)
    """Where the target is from a train, as in `to the left`."""
    is_exception: bool = False
    """Its teams are left out of every other clause."""

    @property
    def says_what(self) -> bool:
        return bool(self.weapons or self.names or self.picks)

    @property
    def says_who(self) -> bool:
        return bool(self.teams or self.everybody or "dice" in self.figures) or self.count is not None

    @property
    def turn(self) -> tuple[bool, ...]:
        """Clauses take their teams in this order."""
        return not self.is_exception, not self.teams, self.count is None, self.everybody and not self.names

    def fitting(self, teams: Sequence[Team]) -> list[Team]:
        """Those of the models and types that it names, if it names any. `A1 and the HMGs` are both."""
        models = {team.model for team in teams}.intersection(self.names)
        types = {team.type for team in teams if team.type in self.names}
        alike = [
            team
            for team in teams
            if (not models or team.model in models) and (not types or team.type in types)
        ]
        if not self.teams:
            return alike
        adds = (models or types) and not any(team.id in self.teams for team in alike)
        return [team for team in teams if team.id in self.teams or (adds and team in alike)]


def read_clauses(
    typed: str,
    names: Iterable[str] = (),
    *,
    train: bool = False,
    letters: Collection[str] = (),
    sorts: Collection[str] = (),
    answers: Answers | None = None,
) -> list[Clause]:
    """A part that names no teams goes on from the one before, as in `4 fire, with AA`.

    `names` are the models and weapons of the platoons with these `letters`. `sorts` are those names
    and types that stand for teams.
    """
    names, answers = list(names), answers or {}
    text = tidied(as_listed(typed, names))
    words, excepted = left_out(with_sorts(_place_first(tokens(text, names, letters, answers)), sorts))

    def read(words: Sequence[Token]) -> list[Clause]:
        parts = by_teams(words, train=train)
        return [clause for part in parts for clause in _clauses(text, part, train, answers)]

    exceptions = (replace(clause, is_exception=True) for each in excepted for clause in read(each))
    return [*(read(words) or [Clause()]), *exceptions]


def sorts_of(teams: Sequence[Team]) -> set[str]:
    """A name that is also a weapon's stands for the weapon, and so does `gun` on a train."""
    weapons = {weapon.name for team in teams for weapon in team.weapons}
    weapons |= {TeamType.GUN for team in teams if team.car}
    return {sort for team in teams for sort in (team.model, team.type)} - weapons


def _clauses(text: str, words: Sequence[Token], train: bool, answers: Answers) -> list[Clause]:
    said: list[list[Token]] = []
    for part in pieces(words, "comma"):
        clause = _clause(text, part, train)
        if not said or clause.says_who:
            said.append(part)
        elif _means_the_rest(_clause(text, said[-1], train), clause, answers):
            said.append([Token("all", start=part[0].start), *part])
        else:
            said[-1] += [Token("sign"), *part]
    return [_settled(_clause(text, each, train), answers) for each in said]


def _place_first(words: list[Token]) -> list[Token]:
    """`ametralladoras izquierdas` and `MG links` are the left MGs. In English that is where the target is."""
    if any(word.language != ENGLISH for word in words):
        for found in list(_PLACE_LAST.each(words)):
            if "before" not in found.parts:
                words[found.start : found.end] = [*found.parts["after"], words[found.start]]
    return words


def _means_the_rest(before: Clause, clause: Clause, answers: Answers) -> bool:
    if not (before.says_who and before.says_what and clause.says_what):
        return False
    cause = t("Which teams does {part} mean?", part=Code(clause.text))
    options = {"same": t("The same teams"), "rest": t("All the others")}
    which = Choice(f"fire {before.text}, {clause.text}", t("Which teams?"), options)
    examples = [f"{before.text} and {clause.text}", f"{before.text}, rest {clause.text}"]
    return ask(answers, cause, which, examples) == "rest"


def _settled(clause: Clause, answers: Answers) -> Clause:
    """A bare `left` could be the weapons on that side, or where the target is. `all left` is the latter."""
    sides = [pick.mount for pick in clause.picks if pick.mount and pick.only_a_side]
    if not sides or len(sides) < len(clause.picks) or clause.teams:
        return clause
    if not (clause.everybody or clause.weapons):
        cause = t("Does everything that bears fire, or only those MGs?")
        options = {"all": t("Everything that bears"), "some": t("Only those MGs")}
        examples = [f"all to the {' '.join(sides)}", f"{' and '.join(sides)} MGs"]
        if ask(answers, cause, Choice(f"fire {clause.text}", t("What fires"), options), examples) == "some":
            return clause
    return replace(clause, picks=[], bearing={*clause.bearing, *sides})


class _Unread:
    """Words from which each phrase is taken as it is understood. A gap is left, which no phrase spans."""

    def __init__(self, words: Sequence[Token]) -> None:
        self.left = list(words)

    def take(self, *kinds: str) -> list[Token]:
        taken = [word for word in self.left if word.kind in kinds]
        self.left = [_GAP if word.kind in kinds else word for word in self.left]
        return taken

    def phrases(self, pattern: Pattern) -> list[Phrase]:
        return self.drop(list(pattern.each(self.left)))

    def drop(self, phrases: list[Phrase]) -> list[Phrase]:
        for found in reversed(phrases):
            self.left[found.start : found.end] = [_GAP]
        return phrases


def _quoted(text: str, words: Sequence[Token]) -> str:
    typed = [word for word in words if word.end]
    return text[min(word.start for word in typed) : max(word.end for word in typed)]


def _clause(text: str, said: Sequence[Token], train: bool) -> Clause:
    words, clause = _Unread(said), Clause(_quoted(text, said))
    clause.sorts = {word.value for word in said if word.kind == "sort"}
    clause.names = list(dict.fromkeys(word.value for word in words.take("name", "sort")))
    clause.figures = _figures(words.take(*FIGURES), clause.text)
    clause.teams = list(dict.fromkeys(team for word in words.take("ids") for team in word.value.split()))
    words.phrases(_NO_AA)
    only, added, bare = (words.phrases(each) for each in (_ONLY_AA, _WITH_AA, _ANY_AA))
    clause.with_aa = bool(only or added or bare)
    if train:
        _take_train_words(text, words, clause)
    chosen = {AA_ONLY: only or bare, MAIN_GUNS: words.phrases(_MAIN_GUNS), MGS: words.take("mg")}
    clause.weapons = {kind for kind, found in chosen.items() if found}
    halted, moved = words.take("halted"), words.take("moved")
    if halted and moved:
        cause = t("{part} says both moved and halted. Put a comma between the teams.", part=Code(clause.text))
        raise Invalid(cause, ["1 moved, rest halted"])
    clause.moved = False if halted else True if moved else None
    clause.everybody = bool(words.take("all"))
    if not clause.teams and (count := next((word for word in words.left if word.kind == "number"), None)):
        clause.count = int(count.value)
        words.left.remove(count)
    clause.names += dict.fromkeys(word.value for word in words.take("type", "gun"))
    if unread := [word for word in words.left if word.kind not in FILLERS]:
        word = Code(_quoted(text, unread[:1])[:40])
        raise Invalid(t("I cannot read {word} in who fires.", word=word), EXAMPLES)
    return clause


def _take_train_words(text: str, words: _Unread, clause: Clause) -> None:
    words.left = [word for word in words.left if word != _GAP]  # `2 A1 MGs` are two of that car's MGs.
    for found in words.phrases(_BEARING):
        clause.bearing |= {Mount(word.value) for word in found.parts.get("sides", ()) if word.kind == "side"}
        clause.bearing |= {Mount.LEFT, Mount.RIGHT} if "both" in found.parts else set()
    picks = [found for found in _PICK.each(words.left) if _is_a_pick(found)]
    clause.picks = [_pick(_quoted(text, words.left[found.start : found.end]), found) for found in picks]
    words.drop(picks)


def _is_a_pick(found: Phrase) -> bool:
    """A kind of weapon alone, or a number alone, means what it does for any platoon."""
    parts = found.parts.keys()
    return bool(
        parts & {"mount", "crewed", "also_crewed"} or ("kind" in parts and parts & {"count", "place"})
    )


def _pick(typed: str, found: Phrase) -> Pick:
    mount, kind, count, place = map(found.value, ("mount", "kind", "count", "place"))
    return Pick(
        typed=typed,
        mount=Mount(mount) if mount else None,
        kind=kind and (MGS if kind == "mg" else MAIN_GUNS),
        passenger_fired=bool(found.parts.keys() & {"crewed", "also_crewed"}),
        count=int(count) if count else None,
        number=int(place) if place else None,
        only_a_side=list(found.parts) == ["mount"] and mount != Mount.TURRET,
    )


def _figures(words: Sequence[Token], text: str) -> dict[str, int]:
    figures: dict[str, int] = {}
    for word in words:
        if figures.setdefault(word.kind, int(word.value)) != int(word.value):
            cause = t("{part} gives one figure twice. Put a comma between weapons.", part=Code(text))
            raise Invalid(cause, ["8 shots AT2 FP6, 2 shots AT10 FP4"])
    if not 1 <= figures.get("firepower", 1) <= 6:
        raise Invalid(t("Firepower runs from 1+ to 6."), ["8 shots AT2 FP6"])
    if 0 in (figures.get("dice"), figures.get("rof")):
        raise Invalid(t("A weapon needs at least one shot."), ["8 shots AT2 FP6"])
    return figures


def holds_fire(typed: str) -> bool:
    return typed in _HOLD


def is_panzerfaust(team: Team, weapon: Weapon) -> bool:
    """Platoons saved before weapons had notes show it only by a name, or by the team's Tank Assault."""
    by_figures = team.tank_assault == _FAUST_TANK_ASSAULT and weapon.anti_tank >= _LEAST_FAUST_AT
    is_named = "faust" in weapon.name.casefold() or (by_figures and not weapon.name)
    return Note.PANZERFAUST in weapon.notes or (team.type is TeamType.INFANTRY and is_named)


def is_mg(weapon: Weapon) -> bool:
    """A vehicle MG, or a weapon that its player named as one, such as HMG."""
    return weapon.vehicle_mg or bool(re.search(r"(?i)mg\b", weapon.name))
