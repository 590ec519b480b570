"""Reads a text clause by clause, from left to right, and never goes back."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from bot.rules.w40k.datasheets.effects import Call, Effect
from bot.rules.w40k.input.prose import subjects
from bot.rules.w40k.input.prose.changes import CHANGES
from bot.rules.w40k.input.prose.scene import SCENE, lasts
from bot.rules.w40k.input.prose.scope import Draft, Reading, Scope, effects_from
from bot.rules.w40k.input.prose.table import BULLET, PARAGRAPH, Match, UnreadError, pattern, starts

_JOINT = r"(?:(?:[,;]|:(?! ?[■¶]))? ?(?:(?:and|but|then|in addition|or(?= you can re-?roll one)),? )?)"
_BREAK = r"(?P<colon>: ?(?=[■¶]))?(?:(?:\.\)?|\)|(?= ?[■¶])|$) ?(?P<line>(?:[■¶] ?){0,4}))"
_CHOICE = r"(?:ha(?:s|ve)|gains?) that ability"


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
    return effects_from(reading.drafts)


def _spelt_out(text: str) -> str:
    """With a choice of weapon abilities as a list of whole clauses."""
    chosen = pattern(
        r"(?P<choice>select one of the (?:following abilities|abilities below))(?:: (?P<first>(?:<tag>[;,.]?(?: or)? ){2,6})|\. )"
        rf"(?P<lasts>until [^,]{{1,40}}), (?P<weapons><weapons>) {_CHOICE}[.:]?(?P<last>(?: ■ <tag>){{0,6}})"
    )

    def listed(found: Match) -> str:
        tags = pattern("<tag>").findall((found["first"] or "") + found["last"])
        items = (f" {BULLET} {tag.strip('[]').title()}: {found['weapons']} have {tag}." for tag in tags)
        return f"{found['choice']} {found['lasts']}:{''.join(items)}"

    return chosen.sub(listed, text)


def _begun(reading: Reading, *, is_item: bool) -> Reading:
    previous = reading.scope if reading.said and not is_item else None
    reading = reading.but(
        sentence=reading.at, scope=reading.standing, previous=previous, said=0, has_if=False
    )
    if reading.scope.has_options and is_item:
        label = pattern("(?P<label><label>): ").match(reading.text, reading.at)
        words = label["label"] if label else reading.text[reading.at :].partition(".")[0]
        call = (reading.scope.call or Call(words="")).but(words=words, is_option=True)
        return reading.within(call=call).but(at=label.end() if label else reading.at)
    return reading


def _sentence(reading: Reading) -> Reading:
    first = len(reading.drafts)
    while True:
        joint = pattern(_JOINT + r"(?:\((?=if |while ))?").match(reading.text, reading.at)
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
            return reading.but(
                at=found.end(), said=reading.said + 1, is_open=False, **_left_standing(reading)
            )
    if after := _tried("changes", CHANGES, reading):
        after = _narrowed(after, len(reading.drafts), first)
        return after.but(said=after.said + 1, is_open=False)
    if after := _tried("scene", SCENE, reading):
        if len(after.drafts) > len(reading.drafts):
            return after.but(said=after.said + 1, is_open=False)
        is_aside = after.scope == reading.scope and not reading.is_open
        return after.but(is_open=not is_aside)
    raise UnreadError


def _left_standing(reading: Reading) -> dict[str, Scope]:
    """A call or a selection outlasts its sentence, even if that also said something idle."""
    return (
        {"standing": reading.scope}
        if reading.scope.needs != reading.standing.needs
        and not reading.said
        and any(party.selection for party in reading.scope.needs)
        else {}
    )


def _narrowed(reading: Reading, own: int, first: int) -> Reading:
    """With what follows a change: `instead`, a duration, a target or a condition.

    The clause's drafts begin at `own`, and the sentence's at `first`.
    """
    while True:
        drafts = reading.drafts
        if found := pattern(r" (?:as well|(?P<instead>instead)|until the <end=end>)\b").match(
            reading.text, reading.at
        ):
            together = [
                place >= first and draft.scope == drafts[-1].scope for place, draft in enumerate(drafts)
            ]
            if found["end"]:
                drafts = tuple(
                    draft.but(scope=draft.scope.but(lasts=lasts(found["end"]))) if is_in else draft
                    for draft, is_in in zip(drafts, together, strict=True)
                )
            elif found["instead"]:
                has_own_test = pattern(" if ").match(reading.text, found.end())
                drafts = tuple(
                    draft.but(is_instead=True) if is_in and (place >= own or not has_own_test) else draft
                    for place, (draft, is_in) in enumerate(zip(drafts, together, strict=True))
                )
        elif reading.text.startswith(" ", reading.at) and (
            limit := next(starts("limits", reading.text, reading.at + 1), None)
        ):
            found = limit[1]
            # `X and Y if A` leaves it open whether X needs A.
            if own > first and not drafts[own - 1].limits and not (drafts[own:] and drafts[-1].is_instead):
                raise UnreadError
            drafts = (*drafts[:own], *(_limited(draft, limit[0], found, reading) for draft in drafts[own:]))
        else:
            return reading
        reading = reading.but(at=found.end(), drafts=drafts)


def _limited(draft: Draft, key: str, found: Match, reading: Reading) -> Draft:
    if key == "condition":
        return draft.but(limits=(*draft.limits, *subjects.condition(found["how"], found["test"], reading)))
    if draft.attack.defending or draft.attack.target or draft.attack.party.about == "enemy":
        raise UnreadError
    return draft.but(attack=draft.attack.but(target=subjects.target(found["target"], reading)))
