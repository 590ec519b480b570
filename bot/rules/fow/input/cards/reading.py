"""A unit as it is copied from its card, such as `5 Sherman, Confident, Trained, Careful, 6/4/1`."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile
from typing import Any

from bot.errors import Invalid
from bot.lexicon.names import Fit
from bot.lexicon.spelling import words
from bot.questions import Choice, Typed
from bot.rules.fow.cards import BASE_RATINGS, STANDS_IN, Card, Rating, base_of
from bot.rules.fow.editions import FOURTH
from bot.rules.fow.forces import MAX_TEAMS, Armour, Motivation, Platoon, Skill, Team, TeamType, Trait
from bot.rules.fow.input.cards.shelf import card_called, card_names, fitting
from bot.rules.fow.input.cards.tokens import FACINGS, GRADES, Kind, Token, name_and_card, tokens
from bot.rules.fow.input.cards.weapons import Sketch, armed
from bot.rules.fow.input.grammar.counts import read_count
from bot.rules.fow.input.grammar.platoon import MAX_NOTE, MAX_NOTES, UNTYPED
from bot.rules.fow.input.grammar.seats import ANY_VEHICLE, seated
from bot.rules.fow.input.questions import Fact, Inquiry
from bot.rules.fow.input.words import tokens as third
from bot.rules.fow.input.words.fields import MAX_LINE, MAX_NAME, read_name
from bot.rules.fow.input.words.nouns import VEHICLES, types_named
from bot.rules.fow.special_rules import Note, Role, Special
from bot.rules.library import Library
from bot.text import Code, Words, t, tc

EXAMPLE = '5 Sherman, Confident, Trained, Careful, armour 6/4/1, 75mm 28" 2 1 10 3+ Smoke'
MAX_ARMOUR = 20
_TYPES: dict[str, Words] = {
    TeamType.INFANTRY: tc("teams are", "Infantry"),
    TeamType.GUN: tc("teams are", "Guns"),
    TeamType.TANK: tc("teams are", "Tanks"),
    TeamType.TRANSPORT: tc("teams are", "Transports"),
    TeamType.AIRCRAFT: tc("teams are", "Aircraft"),
}
_NAMING = (Kind.WORD, Kind.QUOTED, Kind.TYPE, Kind.COUNT, Kind.WEAPON_NAME)
_PARTING = (Kind.BREAK, Kind.QUOTED, Kind.NOTE)
_LONGEST_NAME = 10


@dataclass
class Group:
    """Like teams, while they are read."""

    count: int | None = None
    naming: list[Token] = field(default_factory=list)
    type: TeamType | None = None
    ratings: dict[Rating, int | None] = field(default_factory=dict)
    armour: dict[str, int] = field(default_factory=dict)
    weapons: list[Sketch] = field(default_factory=list)
    traits: list[Trait] = field(default_factory=list)
    fields: dict[str, Any] = field(default_factory=dict)
    is_shelved: bool = False
    """Whether its card came from the library, and so says nothing of the other teams."""

    @property
    def model(self) -> str:
        quoted = [each.value for each in self.naming if each.kind is Kind.QUOTED]
        is_a_type = all(each.kind is Kind.TYPE for each in self.naming)
        return tidy(" ".join(quoted or [each.text for each in self.naming if not is_a_type]))


@dataclass
class Outline:
    shared: Group = field(default_factory=Group)
    """What is said before any team."""
    groups: list[Group] = field(default_factory=list)
    special: list[Special] = field(default_factory=list)
    fields: dict[str, Any] = field(default_factory=dict)
    not_applied: list[str] = field(default_factory=list)

    @property
    def group(self) -> Group:
        return self.groups[-1] if self.groups else self.shared

    def take_rule(self, rule: Trait | Special | Role) -> None:
        if isinstance(rule, Trait):
            self.group.traits.append(rule)
        elif isinstance(rule, Special):
            self.special.append(rule)
        else:
            self.group.fields["role"] = rule


def tidy(name: str, room: int = MAX_NAME) -> str:
    """Without the marks that part one piece of a line from the next."""
    return " ".join(re.sub(r'["\[\]{}|;=]', " ", name).split())[:room].strip()


def sketch_card(typed: str, inquiry: Inquiry) -> Platoon:
    """As far as it can be read. Until `inquiry` has its answers, a doubtful count or type has a stand-in."""
    if len(typed) > MAX_LINE:
        raise Invalid(t("A platoon's line takes {most} characters at most.", most=MAX_LINE), [EXAMPLE])
    name, line = name_and_card(typed)
    found = outline(line, names=card_names(inquiry.library))
    found.groups = [_from_the_library(group, found, name, inquiry) for group in found.groups]
    return unit_of(found, read_name(name), inquiry.into(typed))


def names_a_card(typed: str, library: Library) -> bool:
    try:
        found = outline(name_and_card(typed[:MAX_LINE])[1], names=card_names(library))
    except Invalid:
        return False
    return any(
        fitting(group.model, library)[0] <= Fit.PART for group in found.groups if _is_a_name(group, found)
    )


def _is_a_name(group: Group, found: Outline) -> bool:
    """A line that Umpire wrote, or that has all its ratings and some figures, needs no catalogue."""
    is_whole = _ratings(group, found).keys() >= set(BASE_RATINGS) and bool(
        group.weapons or group.armour or Rating.SAVE in _ratings(group, found)
    )
    return bool(group.model) and not is_whole and all(each.kind is not Kind.QUOTED for each in group.naming)


def _from_the_library(group: Group, found: Outline, unit: str, inquiry: Inquiry) -> Group:
    """What is typed outranks the card, and a typed weapon is one more unless it has the same name."""
    card = (
        card_called(group.model, unit, inquiry)
        if inquiry.library.files and _is_a_name(group, found)
        else None
    )
    if (
        group.naming
        and _is_a_grade(grade := group.naming[0])
        and not (card and set(words(grade.text)) <= set(words(card.names[0])))
    ):
        group = replace(group, naming=group.naming[1:], ratings=grade.value | group.ratings)
    if card is None:
        return group
    printed = outline(card.line)
    found.special += printed.special
    found.not_applied += printed.not_applied
    found.fields.setdefault("source", card.source)
    typed = {weapon.name.casefold() for weapon in group.weapons}
    return replace(
        group,
        is_shelved=True,
        naming=printed.group.naming,
        ratings=printed.group.ratings | found.shared.ratings | group.ratings,
        armour=printed.group.armour | group.armour,
        weapons=[
            *(each for each in printed.group.weapons if each.name.casefold() not in typed),
            *group.weapons,
        ],
        traits=printed.group.traits + group.traits,
        fields=printed.group.fields | group.fields,
    )


def outline(line: str, *, has_begun: bool = False, names: Collection[tuple[str, ...]] = ()) -> Outline:
    """With `has_begun`, it goes on describing teams that were named elsewhere."""
    found, rest = Outline(groups=[Group(count=1)] * has_begun), list(tokens(line))
    before = Kind.BREAK
    while rest:
        token = rest[0]
        if (
            token.kind is Kind.COUNT
            and (not found.groups or before is Kind.BREAK or _begins_teams(rest))
            and not _counts_after(token)
        ):
            found.groups.append(Group(count=rest.pop(0).value))
            found.group.naming = _take_card_name(rest, names) or _take_name(rest, of_teams=True)
        elif token.kind is Kind.COUNT and found.groups and found.group.count is None:
            found.group.count = rest.pop(0).value
        elif token.kind is Kind.TYPE and found.groups and not _names_a_weapon(rest, before):
            found.group.type = rest.pop(0).value
        elif token.kind in _NAMING and not found.groups and not _has_count(rest):
            found.groups.append(Group(naming=_take_name(rest, of_teams=True) or [rest.pop(0)]))
        elif found.groups and _names_a_weapon(rest, before):
            said = _take_name(rest, of_teams=False)
            found.group.weapons.append(Sketch(tidy(" ".join(each.text for each in said))))
        elif token.kind in _NAMING:
            said = [rest.pop(0)]
            while rest and rest[0].kind in (_NAMING if found.groups else (Kind.WORD, Kind.TYPE)):
                if rest[0].kind is Kind.WEAPON_NAME:
                    break
                said.append(rest.pop(0))
            found.not_applied.append(" ".join(each.text for each in said))
        else:
            _take(rest.pop(0), found)
        before = token.kind
    return found


def _begins_teams(rest: Sequence[Token]) -> bool:
    """With no comma, `1x Firefly` and `1 bailed` count teams, while the 251 of `Sd Kfz 251` does not."""
    has_a_state = len(rest) > 1 and rest[1].value in (("bailed", ""), ("destroyed", ""))
    return rest[0].kind is Kind.COUNT and (has_a_state or rest[0].text[-1] in "xX")


def _counts_after(token: Token) -> bool:
    return token.text[0] in "xX"


def _has_count(rest: Sequence[Token]) -> bool:
    """Whether teams are counted further on, so that these words are only a title."""
    return any(
        before.kind is Kind.BREAK and each.kind is Kind.COUNT and not _counts_after(each)
        for before, each in pairwise(rest)
    )


def _may_name(token: Token) -> bool:
    is_a_word = token.kind is Kind.KEYWORD and token.value[0] == "artillery"
    return token.kind in _NAMING or token.kind is Kind.RULE or is_a_word


def _names_a_weapon(rest: Sequence[Token], before: Kind) -> bool:
    """Whether the words from here lead straight to a weapon's figures. A rule may be the last weapon's."""
    if rest[0].kind is Kind.WEAPON_NAME:
        return True
    end = next((at for at, each in enumerate(rest) if not _may_name(each)), len(rest))
    following = [each for each in rest[end : end + 2] if each.text != ":"][:1]
    if not (end and following and following[0].kind is Kind.FIGURES):
        return False
    is_whole = "range" in following[0].value
    if rest[0].kind in _NAMING:
        return not {"pinned_rof", "limited"} & following[0].value.keys()
    return (
        is_whole
        and before is Kind.BREAK
        and end == 1
        and rest[0].value in (Note.FLAME_THROWER, Note.BOMBS, Note.ROCKETS)
    )


def _take_card_name(rest: list[Token], names: Collection[tuple[str, ...]]) -> list[Token]:
    """A card's name is taken whole, so `M3 Scout Car` does not say Scout. HQ still counts."""
    run = list(takewhile(lambda each: each.kind not in _PARTING, rest[:_LONGEST_NAME])) if names else []
    for end in range(len(run), 1, -1):
        said = run[:end]
        has_a_rule = any(each.kind is Kind.RULE or _is_a_grade(each) for each in said[1:])
        if has_a_rule and tuple(words(" ".join(each.text for each in said))) in names:
            rest[:end] = [each for each in said if each.value is Special.HEADQUARTERS]
            return [Token(Kind.WORD, None, each.text) for each in said]
    return []


def _take_name(rest: list[Token], *, of_teams: bool) -> list[Token]:
    """A team's name ends at its rules, at a calibre that begins its weapon, or at its closing quote."""
    name: list[Token] = []
    if of_teams and len(rest) > 1 and _is_a_grade(rest[0]) and rest[1].kind is Kind.WORD:
        name.append(rest.pop(0))  # `Veteran M4 Sherman` is a card's name, and its Skill is not Veteran.
    while rest and _may_name(rest[0]):
        token = rest[0]
        if of_teams:
            is_a_rule = token.kind is Kind.RULE and not isinstance(token.value, Note) and bool(name)
            is_a_gun = (
                bool(name) and re.match(r"[\d.]+ ?(mm|cm)", token.text) and _names_a_weapon(rest, Kind.WORD)
            )
            if (
                is_a_rule
                or is_a_gun
                or token.kind is Kind.WEAPON_NAME
                or _counts_after_name(token)
                or _begins_teams(rest)
            ):
                break
        elif token.value == ("artillery", "") and name and "range" not in _figures_after(rest):
            break
        name.append(rest.pop(0))
        if token.kind in (Kind.QUOTED, Kind.WEAPON_NAME):
            break
    return name


def _is_a_grade(token: Token) -> bool:
    return token.kind is Kind.RATINGS and token.text in GRADES


def _counts_after_name(token: Token) -> bool:
    return token.kind is Kind.COUNT and _counts_after(token)


def _figures_after(rest: Sequence[Token]) -> dict[str, Any]:
    return next((each.value for each in rest if each.kind is Kind.FIGURES), {})


def _take(token: Token, found: Outline) -> None:
    group = found.group
    match token.kind, token.value:
        case Kind.RATINGS, scores:
            _add(group.ratings, scores, token, 1, 6)
        case Kind.ARMOUR, facings:
            _add(group.armour, facings, token, 0, MAX_ARMOUR)
        case Kind.FIGURES, figures:
            _weapon(group, figures).figures.update(figures)
        case (Kind.KEYWORD, ("artillery" as mode, _)) | (Kind.RULE, Note.SALVO as mode) if group.weapons:
            group.weapons[-1].figures["bombards"] = str(mode)
        case Kind.RULE, Note() as note if group.weapons:
            group.weapons[-1].notes.append(note)
        case Kind.RULE, Trait() | Special() | Role() as rule:
            found.take_rule(rule)
        case Kind.KEYWORD, (word, detail):
            _take_keyword(word, detail, found)
        case Kind.NOTE | Kind.RULE, _:
            found.not_applied.append(token.text)


def _take_keyword(word: str, detail: str, found: Outline) -> None:
    match word:
        case "formation" | "source":
            found.fields[word] = tidy(detail, MAX_NOTE)
        case "pinned" | "dug_in":
            found.fields[word] = True
        case "bailed" | "destroyed":
            found.group.fields[word] = True
        case "aboard" | "riding":
            found.group.fields |= {"aboard": detail or ANY_VEHICLE, "riding": word == "riding"}
        case "unarmoured":
            found.group.fields["armoured"] = False


def _add(known: dict[Any, Any], given: dict[Any, Any], token: Token, least: int, most: int) -> None:
    word = Code(token.text)
    if any(value is not None and not least <= value <= most for value in given.values()):
        cause = t("{word} needs a number from {least} to {most}.", word=word, least=least, most=most)
        raise Invalid(cause, [EXAMPLE])
    if any(known.setdefault(key, value) != value for key, value in given.items()):
        raise Invalid(t("{word} repeats something already given.", word=word), [EXAMPLE])


def _weapon(group: Group, figures: dict[str, Any]) -> Sketch:
    """A figure that the last weapon already has begins the next."""
    if not group.weapons or group.weapons[-1].figures.keys() & figures.keys():
        group.weapons.append(Sketch(""))
    return group.weapons[-1]


def unit_of(found: Outline, name: str, inquiry: Inquiry) -> Platoon:
    teams: list[Team] = []
    for place, group in enumerate(found.groups):
        count = group.count
        if count is None:
            label = t("{who}: how many teams", who=group.model[:24])
            count = inquiry.settle(Fact.COUNT, Typed(str(place), label, read_count)) or 1
        if not group.naming and teams:  # `5 Sherman, 1 bailed`
            if not group.fields or count > len(teams) or group.ratings or group.weapons or group.armour:
                raise Invalid(t("Say what the teams are after each number."), [EXAMPLE])
            free = [at for at, team in enumerate(teams) if team.is_working][::-1][:count]
            teams = [team.but(**group.fields) if at in free else team for at, team in enumerate(teams)]
        elif count:
            team = _team(group, found, str(place), inquiry)
            teams += [team, *[team.but(role=None)] * (count - 1)]
    if not teams:
        raise Invalid(t("There must be at least one team."), [EXAMPLE])
    notes = (tidy(each, MAX_NOTE) for each in found.not_applied)
    unit = with_cards(
        teams,
        tuple(dict.fromkeys(found.special)),
        notes=[each for each in notes if any(map(str.isalnum, each))],
    )
    return unit.but(name=name, teams=unit.teams if inquiry.open else seated(unit.teams), **found.fields)


def with_cards(teams: Sequence[Team], special: tuple[Special, ...], notes: Sequence[str]) -> Platoon:
    """The first team leads unless another is marked. An HQ's leader is its formation commander."""
    if len(teams) > MAX_TEAMS:
        raise Invalid(t("A platoon has {most} teams at most.", most=MAX_TEAMS), [EXAMPLE])
    if any(team.role is Role.COMPANY_COMMANDER for team in teams) and Special.HEADQUARTERS not in special:
        special = (Special.HEADQUARTERS, *special)
    leader = next((at for at, team in enumerate(teams) if team.role), 0)
    numbered = (
        team.but(id=f"A{at + 1}", role=leading_role(special) if at == leader else None)
        for at, team in enumerate(teams)
    )
    kept = list(dict.fromkeys(notes))
    return Platoon(
        letter="A",
        edition=FOURTH.number,
        motivation=Motivation.CONFIDENT,  # These two are never used: each team has its card.
        skill=Skill.TRAINED,
        teams=tuple(numbered),
        special=special,
        not_applied=tuple(kept if len(kept) <= MAX_NOTES else [*kept[: MAX_NOTES - 1], "..."]),
    )


def leading_role(special: Sequence[Special]) -> Role:
    return Role.COMPANY_COMMANDER if Special.HEADQUARTERS in special else Role.COMMAND


def _team(group: Group, found: Outline, place: str, inquiry: Inquiry) -> Team:
    group = replace(
        group, armour=group.armour or found.shared.armour, weapons=group.weapons or found.shared.weapons
    )
    team_type = _type(group, place, inquiry)
    if group.armour and (len(group.armour) < len(FACINGS) or team_type not in (*VEHICLES, None)):
        raise Invalid(t("Only a tank or a transport has armour: front, side and top."), [EXAMPLE])
    ratings = _ratings(group, found)
    team = Team(
        type=team_type or TeamType.INFANTRY,
        model=group.model if team_type else UNTYPED,
        armour=Armour(**group.armour) if group.armour else None,
        traits=tuple(dict.fromkeys([*found.shared.traits, *group.traits])),
        card=Card(
            **{rating.value: score for rating, score in ratings.items()},
            unread=tuple(each for each in STANDS_IN if each in ratings and ratings[each] is None),
        ),
        **found.shared.fields | group.fields,
    )
    if team.is_vehicle and not team.armour and ratings.get(Rating.SAVE):
        team = team.but(armoured=False)
    if team.bailed and not team.is_vehicle and team_type:
        raise Invalid(t("Only a vehicle can be bailed out."), [EXAMPLE])
    return armed(team, group.weapons)


def _ratings(group: Group, found: Outline) -> dict[Rating, int | None]:
    """Motivation, Skill or Is Hit On that is given once is the whole unit's, with the ratings under it."""
    ratings = found.shared.ratings | group.ratings
    for base in (*BASE_RATINGS, Rating.SAVE):
        givers = [each for each in found.groups if base in each.ratings and not each.is_shelved]
        if base in ratings or len(givers) != 1:
            continue
        if base is not Rating.SAVE or _possible_types(group) == _possible_types(givers[0]):
            ratings = {
                key: score for key, score in givers[0].ratings.items() if base_of(key) is base
            } | ratings
    return {key: score for key, score in ratings.items() if key is not Rating.SAVE or not group.armour}


def _possible_types(group: Group) -> Sequence[TeamType]:
    """A card's heading is not told by its name: a mortar or a machine-gun may be infantry or a gun."""
    said = [each.value for each in group.naming if each.kind is Kind.TYPE]
    if group.type or (said and (group.naming[0].kind is Kind.TYPE or said[-1] is not TeamType.GUN)):
        is_misleading = group.armour and not group.type and said[-1] not in VEHICLES
        return (TeamType.TANK,) if is_misleading else (group.type or said[-1],)
    nouns = [word for word in third.tokens(group.model) if word.is_noun]
    possible = types_named(nouns) if nouns else tuple(TeamType)
    if group.armour:  # Half-tracks have front armour 0 or 1, as some tanks do.
        is_named = len(possible) == 1 and possible[0] in VEHICLES
        return possible if is_named else VEHICLES[:1] if group.armour.get("front", 0) > 1 else VEHICLES
    is_light = re.search(r"(?i)mortar|mg\b|machine", group.model) and TeamType.GUN in possible
    return (TeamType.INFANTRY, TeamType.GUN) if is_light else possible


def _type(group: Group, place: str, inquiry: Inquiry) -> TeamType | None:
    possible = _possible_types(group)
    if len(possible) == 1:
        return possible[0]
    label = t("{who}: type of team", who=group.model[:24])
    answer = inquiry.settle(Fact.TYPE, Choice(place, label, {each: _TYPES[each] for each in possible}))
    return TeamType(answer) if answer else None
