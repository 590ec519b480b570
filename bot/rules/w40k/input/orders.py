"""What a player says about each weapon: how many, in which mode, at whom, and how many in half range."""

import re
from collections.abc import Sequence

from bot.errors import Invalid, Refusal
from bot.frozen import frozen
from bot.lexicon.names import Fit
from bot.lexicon.spelling import comparable
from bot.questions import NO_ANSWERS, Answers
from bot.rules.w40k.datasheets.units import Profile, Unit
from bot.rules.w40k.input.grammar import form
from bot.rules.w40k.input.names import abbreviates, closest, named, profile_names, which
from bot.text import Code, join, t

MAX_ORDERS_TEXT = 2000
MAX_ORDERS = 100
EVERY = 10_000
"""As many as there are."""

_HALF = "(?:(?:(?P<count>[0-9]{1,4})|@all|(?P<none>@nothing)) )?(?:@half_range|@half)(?=[ ,;.]|$)"
_SHARE = "(?:^| )([0-9]{1,4}) (?!%attacks )@attacks(?: @of| @with)?(?: |$)"
"""The short form is left out, since it is also a Spanish preposition."""


@frozen
class Order:
    profile: Profile
    count: int = EVERY
    in_half_range: int | None = None
    target: int = 0
    """Its place among the targets."""
    attacks: int | None = None
    """How many of the weapon's attacks go at this target, if they are divided."""
    attacks_elsewhere: int = 0


@frozen
class Orders:
    given: tuple[Order, ...] = ()
    withheld: tuple[Profile, ...] = ()
    only: bool = False
    """Whether weapons that are not named stay silent."""


def is_usual(text: str) -> bool:
    """Whether it asks for no more than the usual weapons."""
    return bool(form("|@all|@default").fullmatch(comparable(text)))


def plain(name: str) -> str:
    """A name without the marks that separate orders."""
    return " ".join(re.sub("[,;]", " ", name).split())


def write_order(title: str, count: int, in_half_range: int | None, target: str | None) -> str:
    def number(count: int) -> str:
        return "all" if count == EVERY else str(count)

    at = f" at {plain(target)}" if target else ""
    half = "" if in_half_range is None else f", {number(in_half_range)} in half range"
    return f"{number(count)} {plain(title)}{at}{half}"


def write_orders(orders: Orders, targets: Sequence[Unit]) -> str:
    """Text that is read the same way without a question."""
    given = (
        write_order(
            f"{each.profile.title} {each.attacks} attacks" if each.attacks else each.profile.title,
            each.count,
            each.in_half_range,
            targets[each.target].name if each.target else None,
        )
        for each in orders.given
    )
    withheld = (f"no {plain(each.title)}" for each in orders.withheld)
    return ("only: " if orders.only else "") + "; ".join([*given, *withheld])


def read_orders(
    text: str,
    profiles: Sequence[Profile],
    targets: Sequence[Unit],
    answers: Answers = NO_ANSWERS,
    *,
    lenient: bool,
) -> Orders:
    """`lenient` is for orders remembered from last time, whose weapons and targets may have gone.

    They hold whole names, and no other name will do.
    """
    if len(text) > MAX_ORDERS_TEXT and not lenient:
        raise Invalid(t("The weapons may have up to {limit} characters.", limit=MAX_ORDERS_TEXT))
    text, only = form(r"^@only\b:?|(?<=[a-z)]) @only$").subn("", comparable(text.replace("\n", ";")))
    given: list[Order] = []
    withheld: list[Profile] = []
    entries = re.split("[;,]", form(f", ?(?=@at |{_HALF})").sub(" ", text))
    if len(entries) > MAX_ORDERS and not lenient:
        raise Invalid(t("The weapons may have up to {limit} entries.", limit=MAX_ORDERS))
    for entry in entries:
        try:
            if is_usual(entry := entry.strip(" .")):
                continue
            match = form("(@without|0x?) (.+)").fullmatch(entry)
            if match and not _starts_a_name(match[1], entry, profiles):
                withheld += _still(match[2], profiles) if lenient else _withheld(match[2], profiles, answers)
            else:
                given.append(_order(entry, profiles, targets, answers, lenient))
        except Refusal:
            # Nobody typed a remembered entry just now, so it is dropped and not asked about.
            if not lenient:
                raise
    return Orders(tuple(given), tuple(withheld), bool(only))


def _starts_a_name(word: str, entry: str, profiles: Sequence[Profile]) -> bool:
    """As the Spanish for "without" does in Sin Eater."""
    return any(word in comparable(each.title).split() and abbreviates(entry, each.title) for each in profiles)


def _is_name(entry: str, profiles: Sequence[Profile]) -> bool:
    return closest(entry, profiles, profile_names)[0] <= Fit.STARTS


def _still(name: str, profiles: Sequence[Profile]) -> list[Profile]:
    return [each for each in profiles if name in map(_as_written, profile_names(each))]


def _as_written(name: str) -> str:
    return comparable(plain(name)).strip(" .")


def _withheld(typed: str, profiles: Sequence[Profile], answers: Answers) -> list[Profile]:
    """The weapon of that name, or else all that it is short for."""
    begun = [each for each in profiles if abbreviates(typed, each.title)]
    is_whole = closest(typed, profiles, profile_names)[0] <= Fit.WHOLE
    return _modes(typed, profiles, answers) if is_whole or not begun else begun


def _modes(typed: str, profiles: Sequence[Profile], answers: Answers) -> list[Profile]:
    """Those profiles of one weapon that the name fits."""
    fit, found = closest(typed, profiles, profile_names)
    if not found:
        cause = t(
            "{name} is not one of these weapons: {weapons}.",
            name=Code(typed[:40]),
            weapons=join(", ", (profile.title for profile in profiles)),
        )
        raise Invalid(cause, [f"weapons:{plain(profile.title)}" for profile in profiles[:1]])
    if fit <= Fit.PART and len({each.weapon for each in found}) == 1:
        return found
    chosen = which(typed, {plain(each.title): each.title for each in found}, answers)
    return [each for each in found if plain(each.title) == chosen]


def _order(
    entry: str, profiles: Sequence[Profile], targets: Sequence[Unit], answers: Answers, lenient: bool
) -> Order:
    count, half, target, attacks = EVERY, None, 0, None
    if match := form(f"(?:^| ){_HALF}").search(entry):
        half = 0 if match["none"] else int(match["count"] or EVERY)
        entry = entry[: match.start()] + entry[match.end() :]
    if not _is_name(entry, profiles) and (match := form(_SHARE).search(entry)):
        attacks, entry = int(match[1]), f"{entry[: match.start()]} {entry[match.end() :]}".strip()
        if not attacks:
            raise Invalid(t("Each target must get at least one attack."))
    if not _is_name(entry, profiles) and (match := form("(?:([0-9]{1,4}) ?x?|@all) (.+)").fullmatch(entry)):
        count, entry = int(match[1] or EVERY), match[2]
    if not _is_name(entry, profiles) and (match := form("(.+?) (?:@at|@into|@versus) (.+)").fullmatch(entry)):
        entry, place = match[1], _target(match[2], targets, answers, lenient)
        # What was true of a target that has gone is forgotten with it.
        target, half = (0, None) if place is None else (place, half)
    profile = _modes(entry, _still(entry, profiles) if lenient else profiles, answers)[0]
    if not lenient and half is not None and count < half < EVERY:
        raise Invalid(t("{half} cannot be in half range when only {count} fire.", half=half, count=count))
    return Order(profile, count, half, target, attacks)


def _target(typed: str, targets: Sequence[Unit], answers: Answers, lenient: bool) -> int | None:
    names = [target.name for target in targets]
    if lenient:
        return next((place for place, name in enumerate(names) if _as_written(name) == typed), None)
    if name := named(typed, names, answers):
        return names.index(name)
    cause = t(
        "{name} must name one of these targets: {targets}.", name=Code(typed[:40]), targets=join(", ", names)
    )
    raise Invalid(cause)


def read_ranking(typed: str, most: int) -> list[int]:
    """The defender's order for taking wounds, such as `3 1 2`."""
    numbers = re.findall(r"\w+" if most > 9 else r"\w", typed)
    if not numbers or not set(numbers) <= set(map(str, range(1, most + 1))):
        raise Invalid(t("Give numbers from 1 to {most}, first to fall first.", most=most), ["2 1"])
    return list(map(int, numbers))
