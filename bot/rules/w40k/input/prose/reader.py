"""Reads a text clause by clause, from left to right, and never goes back."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from bot.rules.w40k.datasheets.effects import Call, Effect
from bot.rules.w40k.input.prose import subjects
from bot.rules.w40k.input.prose.changes import CHANGES
from bot.rules.w40k.input.prose.scene import SCENE, cost_of, lasts
from bot.rules.w40k.input.prose.scope import Draft, Reading, Scope, effects_from
from bot.rules.w40k.input.prose.table import (
    BULLET,
    PARAGRAPH,
    Match,
    UnreadError,
    part,
    pattern,
    patterns,
    starts,
)

_JOINT = r"(?:(?:[,;]|:(?! ?[■¶]))? ?(?:(?:and|but|then|in addition|or(?= you can re-?roll one)),? )?)"
_BREAK = r"(?P<colon>: ?(?=[■¶]))?(?:(?:\.\)?|(?= ?[■¶])|$) ?(?P<line>(?:[■¶] ?){0,4})(?:\((?=While ))?)"


def read(text: str) -> tuple[Effect, ...]:
    reading = Reading(text=_spelt_out(text))
    outer: Scope | None = None  # What stood before a list began.
    line, is_heading = (BULLET if text.startswith(BULLET) else ""), False
    reading = reading.but(at=2 * len(line))
    while reading.at < len(reading.text):
        if outer is not None and PARAGRAPH in line and BULLET not in line and not is_heading:
            reading, outer = reading.but(standing=outer), None
        reading = _sentence(_begun(reading, is_item=BULLET in line))
        if not (ending := pattern(_BREAK).match(reading.text, reading.at)):
            raise UnreadError
        line, is_heading = ending["line"], bool(ending["colon"])
        if is_heading:
            if outer is not None:
                raise UnreadError
            outer = reading.standing
        if is_heading or not reading.said:
            reading = reading.but(standing=reading.scope)
        reading = reading.but(at=ending.end())
    if reading.is_open:
        raise UnreadError
    return tuple(_priced(effect, reading.prices) for effect in effects_from(reading.drafts))


def _priced(effect: Effect, prices: tuple[str, ...]) -> Effect:
    if not effect.call or not prices:
        return effect
    return effect.but(call=effect.call.but(words=". ".join([effect.call.words, *prices])))


def _spelt_out(text: str) -> str:
    """With a choice of weapon abilities as a list of whole clauses."""

    def listed(found: Match) -> str:
        tags = pattern("<tag>").findall(found[0].replace(found["weapons"], ""))
        items = (f" {BULLET} {tag.strip('[]').title()}: {found['weapons']} have {tag}." for tag in tags)
        until = part(found, "until") or "until the end of the phase"
        return f"select one of the following {until}:{''.join(items)}"

    for choice in patterns("choices", "abilities"):
        text = choice.sub(listed, text)
    return text


def _goes_on(reading: Reading) -> bool:
    """After `if A, X`, a bare `If B, Y` may or may not need A. With `as well` or `instead` it does."""
    attack = reading.scope.attack
    is_narrow = reading.has_if or (attack and attack.target and attack.target.tests)
    return not is_narrow or bool(
        pattern(r"[^.]{0,400}\b(?:as well|instead|also)\b").match(reading.text, reading.at)
    )


def _begun(reading: Reading, *, is_item: bool) -> Reading:
    previous = reading.scope if reading.said and not is_item and _goes_on(reading) else None
    reading = reading.but(
        sentence=reading.at, scope=reading.standing, previous=previous, said=0, has_if=False
    )
    if reading.scope.has_options and is_item:
        reading = reading.but(at=reading.at + len("Or: ") * reading.text.startswith("Or: ", reading.at))
        label = pattern("(?P<label><label>): ").match(reading.text, reading.at)
        words = label["label"] if label else reading.text[reading.at :].partition(".")[0]
        words = f"{words} ({cost})" if (cost := cost_of(reading.scope.call)) else words
        call = (reading.scope.call or Call(words="")).but(words=words, is_option=True)
        return reading.within(call=call).but(at=label.end() if label else reading.at)
    return reading


def _sentence(reading: Reading) -> Reading:
    first = len(reading.drafts)
    while True:
        joint = pattern(_JOINT).match(reading.text, reading.at)
        reading = _clause(reading.but(at=joint.end() if joint else reading.at), first)
        if pattern(_BREAK).match(reading.text, reading.at):
            return reading


def _tried(
    table: str, readers: Mapping[str, Callable[[Match, Reading], Reading]], reading: Reading
) -> Reading | None:
    for key, found in starts(table, reading.text, reading.at):
        with suppress(UnreadError):
            return readers[key](found, reading.but(at=found.end()))
    return None


def _clause(reading: Reading, first: int) -> Reading:
    for key, found in starts("idle", reading.text, reading.at):
        if key == "clauses" or not reading.scope.attack:
            reading = reading.but(prices=(*reading.prices, *_price(key, found, reading)))
            return _said(_with_selection_standing(reading).but(at=found.end()))
    if after := _tried("changes", CHANGES, reading):
        return _said(_narrowed(after, len(reading.drafts), first))
    if not (after := _tried("scene", SCENE, reading)):
        raise UnreadError
    if len(after.drafts) > len(reading.drafts):
        return _said(after)
    return after.but(is_open=reading.is_open or after.scope != reading.scope)


def _price(key: str, found: Match, reading: Reading) -> tuple[str, ...]:
    """A restriction, or harm to the holder, that comes with the call before it."""
    is_called = bool(reading.drafts and reading.drafts[-1].scope.call)
    if key == "prices":
        if not is_called:
            raise UnreadError
        return (found[0][0].upper() + found[0][1:],)
    is_harm = (
        key == "asides" and (is_called or reading.scope.call) and pattern("<own> suffers").match(found[0])
    )
    return (reading.text[reading.sentence : found.end()],) if is_harm else ()


def _said(reading: Reading) -> Reading:
    return reading.but(said=reading.said + 1, is_open=False)


def _with_selection_standing(reading: Reading) -> Reading:
    """A selection outlasts its sentence, even if that goes on to say something idle."""
    is_new = any(party.selection for party in reading.scope.needs if party not in reading.standing.needs)
    return reading.but(standing=reading.scope) if is_new and not reading.said else reading


def _narrowed(reading: Reading, own: int, first: int) -> Reading:
    """With what follows a change. The clause's drafts begin at `own`, and the sentence's at `first`."""
    while reading.text.startswith(" ", reading.at):
        key, found = next(starts("limits", reading.text, reading.at + 1), ("", None))
        if not found:
            break
        drafts = reading.drafts
        if key in {"targeting", "condition"}:
            # `X and Y if A` leaves it open whether X needs A.
            if own > first and not drafts[own - 1].limits and not drafts[-1].is_instead:
                raise UnreadError
            # In `has X, and Y as well if A`, one clause holds both, and only Y needs A.
            if len(drafts) > own + 1 and reading.text.endswith(" as well", 0, reading.at):
                raise UnreadError
            reached = range(own, len(drafts))
        else:
            is_alone = key == "instead" and reading.text.startswith(" if ", found.end())
            reached = range(own if is_alone else first, len(drafts))
        drafts = tuple(
            _limited(draft, key, found, reading)
            if at in reached and draft.scope == drafts[-1].scope
            else draft
            for at, draft in enumerate(drafts)
        )
        reading = reading.but(at=found.end(), drafts=drafts)
    return reading


def _limited(draft: Draft, key: str, found: Match, reading: Reading) -> Draft:
    match key:
        case "lasting":
            return draft.but(scope=draft.scope.but(lasts=lasts(found[0]), until=found[0]))
        case "instead":  # It stands in only where the sentence before would have held.
            before = reading.previous.tests if reading.previous else ()
            return draft.but(is_instead=True, limits=(*draft.limits, *before))
        case "condition":
            return draft.but(
                limits=(*draft.limits, *subjects.condition(found["how"], found["test"], reading))
            )
        case "targeting":
            if draft.attack.defending or draft.attack.target or draft.attack.party.about == "enemy":
                raise UnreadError
            return draft.but(attack=draft.attack.but(target=subjects.target(found["target"], reading)))
    return draft
