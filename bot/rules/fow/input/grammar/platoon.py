"""A platoon as players type it, such as `7 rifle teams and a Panzerfaust, confident veteran`."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from bot.errors import Invalid
from bot.lexicon.spelling import plain
from bot.questions import Choice
from bot.rules.fow.forces import (
    MAX_TEAMS,
    USUAL_TANK_ASSAULT,
    Car,
    Motivation,
    Platoon,
    Skill,
    Team,
    TeamType,
    Trait,
)
from bot.rules.fow.input.grammar.counts import NO_TEAMS, counted, type_of
from bot.rules.fow.input.grammar.group import Group
from bot.rules.fow.input.grammar.loose_rules import left_out_rules, with_headquarters, with_loose_rules
from bot.rules.fow.input.grammar.outline import Outline, outline
from bot.rules.fow.input.grammar.phrases import Phrase, phrases
from bot.rules.fow.input.grammar.teams import read_team
from bot.rules.fow.input.questions import Fact, Inquiry
from bot.rules.fow.input.words.fields import EXAMPLE, MAX_LINE, platoon_fields, quoted, read_name
from bot.rules.fow.input.words.meanings import Name, Shape, Small, Token, Word, has
from bot.rules.fow.input.words.nouns import ANTI_TANK_KIT, COMMAND, as_typed, type_word
from bot.rules.fow.input.words.rules import in_third_edition
from bot.rules.fow.input.words.tokens import tokens
from bot.rules.fow.special_rules import Role
from bot.text import Code, t

MAX_NOTES = 12
MAX_NOTE = 60
UNTYPED = "?"
"""The model of a stand-in for a team whose type is still to be asked."""
_NAMED = re.compile(r"([^=:]*)=(.*)", re.DOTALL)
_STAND_INS = {"motivation": Motivation.CONFIDENT, "skill": Skill.TRAINED}
"""For a rating that is `unrated`, and so is asked for before it is used."""


def name_and_line(typed: str) -> tuple[str, str]:
    """`Rifles = 7 infantry` has a name, and `3 guns ROF=2` has none."""
    if not (named := _NAMED.match(typed)):
        return "", typed
    has_a_figure = any(
        "=" in word.text and word.numbers for word in tokens(typed) if word.start <= len(named[1])
    )
    return (
        ("", typed)
        if has_a_figure and not any(word.is_noun for word in tokens(named[2])[1:2])
        else (named[1], named[2])
    )


def sketch_platoon(typed: str, inquiry: Inquiry, *, with_train: bool = False) -> Platoon:
    """As far as it can be read. Its teams are numbered under the letter A, and nobody is seated yet.

    Until `inquiry` has its answers, a doubtful count or type has a stand-in.
    """
    if len(typed) > MAX_LINE:
        raise Invalid(t("A platoon's line takes {most} characters at most.", most=MAX_LINE), [EXAMPLE])
    name, line = name_and_line(typed)
    inquiry, text = inquiry.into(typed), plain(line)
    found = outline(phrases(in_third_edition(tokens(line))))
    _require_teams(found, typed)
    _settle_commander(found, text, inquiry)
    groups = counted(found.groups, inquiry)
    if sum(group.count or 0 for group in groups) > MAX_TEAMS:
        raise Invalid(t("A platoon has {most} teams at most.", most=MAX_TEAMS), [EXAMPLE])
    teams: list[Team] = []
    left = [*found.title, *found.waiting]
    for group in groups:
        team, not_applied = _team(group, groups, text, inquiry, with_train=with_train)
        if team and group.count != 1 and team.role not in (None, Role.COMMISSAR):  # Only one can lead.
            team = team.but(role=None)
            not_applied += (word for word in group.details if isinstance(word.rule, Role))
        teams += [_among_specialists(team, group, found)] * (group.count or 0) if team else []
        left += not_applied
    if not teams:
        raise Invalid(t("There must be at least one team."), [EXAMPLE])
    platoon = with_heading(found.heading, teams).but(name=read_name(name))
    platoon, left = with_loose_rules(*with_headquarters(platoon, found.title, left))
    used = {word.start for group in groups for word in group.naming}
    left = [word for word in left if word.start not in used or not word.is_noun]
    left += left_out_rules(word for group in groups for word in group.naming)
    return platoon.but(not_applied=_notes(left, text))


def with_heading(heading: Sequence[Token], teams: Sequence[Team]) -> Platoon:
    fields: dict[str, Any] = {}
    for word in heading:
        if any(fields.setdefault(field, value) != value for field, value in platoon_fields(word).items()):
            raise Invalid(t("{words} gives one rating twice.", words=quoted(heading)), [EXAMPLE])
    return Platoon(
        letter="A",
        teams=tuple(team.but(id=f"A{number}") for number, team in enumerate(teams, 1)),
        unrated=tuple(rating for rating in _STAND_INS if rating not in fields),
        **_STAND_INS | fields,
    )


def _require_teams(found: Outline, typed: str) -> None:
    if any(group.naming or group.phrase.has(Small.FORMATION) for group in found.groups):
        return
    if found.heading:
        raise Invalid(t("A platoon needs teams after its ratings."), [EXAMPLE])
    cause = t("{typed} is neither a platoon's name nor its ratings and teams.", typed=Code(typed[:60]))
    raise Invalid(cause, [EXAMPLE, "/fow army"])


def _settle_commander(found: Outline, text: str, inquiry: Inquiry) -> None:
    """Beside the ratings it is one who has joined. Among named teams it may be the platoon's own."""
    word = next((word for word in found.heading if word.meaning is Word.COMMANDER), None)
    if not word or all(type_word(group.naming) for group in found.groups) or ":" in text[word.end :]:
        return
    options = {"own": t("The platoon's own command team"), "joined": t("A company commander, who has joined")}
    label = t("{who}: which commander", who=word.text)
    if inquiry.settle(Fact.COMMANDER, Choice("", label, options)) != "joined":
        found.heading.remove(word)
        place = sum(
            group.phrase.all_words[0].start < word.start for group in found.groups if group.phrase.words
        )
        own = [word.meant_as(Name.COMMAND)]
        found.groups.insert(place, Group(1, own, [], phrase=Phrase(words=own)))


def _team(
    group: Group, groups: Sequence[Group], text: str, inquiry: Inquiry, *, with_train: bool
) -> tuple[Team | None, list[Token]]:
    team_type = type_of(group, groups, inquiry)
    if team_type == NO_TEAMS:
        return None, group.phrase.all_words
    if team_type is None:
        return Team(type=TeamType.INFANTRY, model=UNTYPED), []
    try:
        return read_team(TeamType(team_type), group.naming, group.details, text, with_train=with_train)
    except Invalid as fault:
        cause = t("In {place}: {fault}", place=quoted(group.phrase.all_words), fault=fault.cause)
        raise Invalid(cause, fault.examples or [EXAMPLE]) from None


def _among_specialists(team: Team, group: Group, found: Outline) -> Team:
    """The rifle teams of a `pioneer platoon` may be pioneers, and so may the command team of pioneers."""
    leads_pioneers = (
        has(group.naming, *COMMAND)
        and not type_word(group.naming)
        and any(has(each.naming, Trait.PIONEER) for each in found.groups)
    )
    may_be_special = leads_pioneers or has(found.title, Trait.PIONEER, *ANTI_TANK_KIT)
    is_open = (
        team.type is TeamType.INFANTRY
        and team.tank_assault == USUAL_TANK_ASSAULT
        and not has(group.details, Word.TANK_ASSAULT)
    )
    return team.but(tank_assault_known=False) if may_be_special and is_open else team


def _notes(words: Iterable[Token], text: str) -> tuple[str, ...]:
    """Words that stood together stay together."""
    runs: list[list[Token]] = []
    for word in sorted(
        {word for word in words if word.meaning is not Small.PLUS}, key=lambda word: word.start
    ):
        between = text[runs[-1][-1].end : word.start] if runs else ","
        alone = Shape.NOTE in (word.meaning, runs[-1][-1].meaning if runs else None)
        if alone or between.strip(" -/."):
            runs.append([])
        runs[-1].append(word)
    notes = (re.sub(r"[{}|;=\s]+", " ", as_typed(run, text)).strip()[:MAX_NOTE].strip() for run in runs)
    kept = list(dict.fromkeys(note for note in notes if any(map(str.isalnum, note))))
    return tuple(kept if len(kept) <= MAX_NOTES else [*kept[: MAX_NOTES - 1], "..."])


def has_cars(typed: str) -> bool:
    return any(isinstance(word.meaning, Car) for word in tokens(name_and_line(typed[:MAX_LINE])[1]))
