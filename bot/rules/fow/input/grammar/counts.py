"""How many teams each group has, and of which type. Where a line does not settle that, it is asked."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.errors import Invalid
from bot.questions import Choice, Typed
from bot.rules.fow.forces import MAX_TEAMS, Status, TeamType, Trait
from bot.rules.fow.input.grammar.group import Group, Tie
from bot.rules.fow.input.questions import Fact, Inquiry
from bot.rules.fow.input.words.meanings import Name, Shape, Small, Word, has
from bot.rules.fow.input.words.nouns import COMMAND, VEHICLES, type_named, type_word, types_named
from bot.rules.fow.input.words.tokens import number_in
from bot.text import Code, Words, t, tc

NO_TEAMS = "none"
_TYPES: dict[str, Words] = {
    TeamType.INFANTRY: tc("teams are", "Infantry"),
    TeamType.GUN: tc("teams are", "Guns"),
    TeamType.TANK: tc("teams are", "Tanks"),
    TeamType.TRANSPORT: tc("teams are", "Transports"),
    NO_TEAMS: tc("teams are", "Not teams"),
}
_LEAST_TANK_ARMOUR = 2
"""Half-tracks and carriers have front armour 0 or 1, as some tanks do."""


def _called(group: Group) -> str:
    return " ".join(word.text for word in group.phrase.all_words or group.naming)[:24]


def _place(group: Group) -> str:
    """Tells its questions from those about the line's other groups."""
    return str([word.start for word in group.phrase.all_words[:1]])


def counted(groups: Sequence[Group], inquiry: Inquiry) -> list[Group]:
    """Each with a count of its own, so that the counts add up to the platoon."""
    families: list[list[Group]] = []
    for place, typed in enumerate(_without_totals(groups)):
        group = replace(typed, count=_count(typed, inquiry, is_first=place == 0))
        if not families:
            families.append([group])
        elif group.tie is not Tie.BESIDE:
            families[-1].append(group)
        else:
            has_only_a_state = not group.nouns and not group.has_a_model and has(group.details, *Status)
            families.append([_like(group, families[-1][0]) if has_only_a_state else group])
    return [group for family in families for group in _shared_out(family, inquiry) if group.count]


def _without_totals(groups: Sequence[Group]) -> Sequence[Group]:
    """In `7 teams, 1 command and 6 rifles` the first number only sums up the others."""
    for total, rest in ((groups[0], groups[1:]), (groups[-1], groups[:-1])):
        if (
            total.count != sum(group.count or 1 for group in rest)
            or total.has_a_model
            or total.tie is not Tie.BESIDE
        ):
            continue
        if not total.nouns and not total.details and all(group.nouns for group in rest):
            return [replace(rest[0], tie=Tie.BESIDE), *rest[1:]]
        alike = all(
            type_named(each.naming) is type_named(total.naming) and not type_word(each.naming)
            for each in rest
        )
        if alike and total is groups[0]:  # `5 tanks, 3 Shermans and 2 Fireflies`
            return [
                total,
                *(replace(each, tie=Tie.EITHER) if each.tie is Tie.BESIDE else each for each in rest),
            ]
    return groups


def _count(group: Group, inquiry: Inquiry, *, is_first: bool) -> int:
    """With no number, `a Tiger` is one. To a script so is `tanks`, as it always was."""
    is_a_body = (
        (is_first or (type_word(group.naming) and group.phrase.follows(Small.AND)))
        and type_named(group.naming) is TeamType.INFANTRY
        and not has(group.naming, Word.TEAM, *COMMAND)
    )
    # In `5 Shermans, the crew left one tank` the last word is no further team.
    is_prose = not is_first and type_word(group.naming) and has(group.phrase.words, Shape.UNKNOWN)
    is_doubtful = group.vague or (group.count is None and (group.is_several or is_a_body or is_prose))
    is_notation = type_word(group.phrase.words) and not group.phrase.has(Small.VAGUE, Small.FORMATION)
    answer = None
    if is_doubtful and (inquiry.can_ask or not is_notation):
        label = t("{who}: how many teams", who=_called(group))
        answer = inquiry.settle(Fact.COUNT, Typed(_place(group), label, read_count))
    return next(count for count in (answer, group.count, 1) if count is not None)


def read_count(typed: str) -> int:
    if (count := number_in(typed)) is None or count > MAX_TEAMS:
        raise Invalid(t("Give a number of teams, up to {most}.", most=MAX_TEAMS))
    return count


def _like(part: Group, whole: Group) -> Group:
    """`part`, with what it leaves to be understood from `whole`."""
    is_renamed = has(part.naming, Name.TANK, Name.GUN, Name.INFANTRY)
    if is_renamed and whole.has_a_model and not whole.is_called(part.nouns):
        return part
    own = [word.meaning for word in part.details] + list(Status) * has(part.details, *Status)
    return replace(
        part,
        naming=part.naming
        if is_renamed
        else [*whole.naming, *(word for word in part.naming if word.is_noun and not word.is_type)],
        details=[*(word for word in whole.details if word.meaning not in own), *part.details],
    )


def _shared_out(family: Sequence[Group], inquiry: Inquiry) -> Iterator[Group]:
    """A group, and those after it that are or may be among its number."""
    whole, *parts = family
    left = whole.count or 0
    adds_up = bool(parts) and sum(part.count or 0 for part in parts) == left
    is_its_list = adds_up and parts[0].phrase.follows(Shape.OPEN, Shape.COLON)
    shares = []
    for part in parts:
        count, tie = part.count or 0, Tie.AMONG if is_its_list else part.tie
        if count > left and part.tie is Tie.AMONG and part.phrase.count and part.phrase.has(Small.AMONG_THEM):
            cause = t(
                "{part} is more than there are in {whole}.",
                part=Code(_called(part)),
                whole=Code(_called(whole)),
            )
            raise Invalid(cause, ["CT: 3 Shermans working, 4 bailed"])
        if count > left:
            tie = Tie.BESIDE
        elif tie is Tie.EITHER:
            tie, count = _asked_tie(whole, part, left, inquiry)
        left -= count if tie is Tie.AMONG else 0
        shares.append(
            replace(_like(part, whole) if tie is Tie.AMONG or not part.nouns else part, count=count)
        )
    yield replace(whole, count=left)
    yield from shares


def _asked_tie(whole: Group, part: Group, left: int, inquiry: Inquiry) -> tuple[Tie, int]:
    options: dict[str, Words] = {
        "among": t("Among the {n}", n=whole.count or 0),
        "beside": t("Besides the {n}", n=whole.count or 0),
    }
    if not part.phrase.count and part.phrase.follows(Small.WITH):
        options["each"] = t("Each team has one")
    label = t("{who}: counted already?", who=_called(part))
    answer = inquiry.settle(Fact.COUNT, Choice(f"tie {_place(part)}", label, options))
    return Tie.AMONG if answer in (
        "among",
        "each",
    ) else Tie.BESIDE, left if answer == "each" else part.count or 0


def type_of(group: Group, groups: Sequence[Group], inquiry: Inquiry) -> str | None:
    """A `TeamType`, or `NO_TEAMS` for what turns out to be none. None until the answer comes."""
    possible = _possible_types(group, groups)
    if len(possible) == 1 or (type_word(group.naming) and not inquiry.can_ask):
        return possible[0]
    offered = [*possible, NO_TEAMS] if not group.nouns and len(groups) > 1 else possible
    label = t("{who}: type of team", who=_called(group))
    return inquiry.settle(Fact.TYPE, Choice(_place(group), label, {each: _TYPES[each] for each in offered}))


def _possible_types(group: Group, groups: Sequence[Group]) -> tuple[TeamType, ...]:
    possible = types_named(group.naming)
    is_only_hinted = bool(group.nouns) and all(
        word.meaning in (*COMMAND, Shape.CALIBRE) for word in group.nouns
    )
    among_tanks = {type_named(each.naming) for each in groups if each is not group} == {TeamType.TANK}
    if is_only_hinted and among_tanks and not has(group.naming, Word.TEAM):
        possible = (TeamType.TANK, *possible)  # `HQ and 4 Shermans`, `3 Shermans and a 17 pdr`
    others = {type_named(each.naming) for each in groups if each is not group}
    if (
        not group.nouns
        and has(group.naming, Word.TEAM)
        and (others == {TeamType.INFANTRY} or has(group.details, Word.TANK_ASSAULT))
    ):
        return (TeamType.INFANTRY,)
    is_settled = (
        len(possible) == 1
        and not is_only_hinted
        and (type_word(group.naming) or possible[0] is TeamType.INFANTRY)
    )
    if has(group.details, Shape.ARMOUR, Status.BAILED, Status.BOGGED) and not is_settled:
        possible = tuple(each for each in possible if each in VEHICLES) or VEHICLES
    front = max((word.numbers[0] for word in group.details if word.meaning is Shape.ARMOUR), default=0)
    fights = front >= _LEAST_TANK_ARMOUR or (possible == VEHICLES and has(group.details, Trait.RECCE))
    return (TeamType.TANK,) if fights and TeamType.TANK in possible else possible
