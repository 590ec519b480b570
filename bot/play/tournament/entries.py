"""Who plays in an event: signing up, checking in, late entries and drops."""

import re
from collections.abc import Sequence
from typing import Literal

import pydantic

from bot.errors import Illegal, Invalid
from bot.lexicon.names import Fit
from bot.lexicon.spelling import folded
from bot.play.engine.caller import Caller, Person
from bot.play.engine.documents import Documents
from bot.play.engine.transaction import Transaction
from bot.play.saved.drafts import KeptFile
from bot.play.tournament.event import Event, EventCommand, require_organiser
from bot.play.tournament.lists import ArmyList, keep_list
from bot.play.tournament.reports import open_reports
from bot.play.tournament.tables import schedule_tables
from bot.questions import Answers, Choice, ask, confirm
from bot.rules.core import Step
from bot.rules.pairing.amending import latest_matches
from bot.rules.pairing.field import MAX_ENTRANTS, Entrant, Result
from bot.rules.pairing.rounds import late_fixtures
from bot.rules.records import Value
from bot.text import Words, join, t, tc, tn

MAX_NAME = 40
MAX_ALL_PLAY_ALL = 64
"""Its matches grow with the square of its players."""
Change = Literal["entered", "updated", "checked in", "dropped"]
_ANOTHER = "another"


class EntryChanged(Step):
    kind = "tournament.entry_changed"

    event: str
    player: str
    change: Change
    forfeits: int = 0
    fixtures: int = 0


class Details(Value):
    """None leaves a detail as it was."""

    faction: str | None = None
    side: str | None = None
    club: str | None = None

    @property
    def _given(self) -> dict[str, str]:
        return {key: " ".join(text.split()) for key, text in self.model_dump(exclude_none=True).items()}

    def require_short(self) -> None:
        if any(len(text) > MAX_NAME for text in self._given.values()):
            raise Invalid(t("A faction, side or club has at most {most} characters.", most=MAX_NAME))

    def given_to(self, entrant: Entrant) -> Entrant:
        self.require_short()
        return entrant.but(**self._given)


class Listed(Value):
    """A player as a list of entrants has them."""

    name: str
    user: str | None = None
    details: Details


class ManyEntered(Step):
    kind = "tournament.many-entered"

    event: str
    entered: tuple[Entrant, ...]
    known: tuple[Entrant, ...]
    """Those who were in already, with any new details."""


def entrant_meant(event: Event, caller: Caller, player: str | None, sure: Fit = Fit.WHOLE) -> Entrant:
    """The player named, or else the caller."""
    entrant = (
        event.entrant_named(player, caller.answers, sure)
        if player
        else event.field.entrant_of(caller.person.id)
    )
    if entrant is None:
        raise Illegal(t("You have not signed up for {event}.", event=event.name), ["/tournament join"])
    return entrant


def read_name(typed: str) -> str:
    name = " ".join(typed.split())
    if not 0 < len(name) <= MAX_NAME:
        raise Invalid(t("A name takes 1 to {limit} characters.", limit=MAX_NAME))
    return name


def _newcomer(event: Event, name: str, user: str | None) -> Entrant:
    entrants = event.field.entrants
    most = MAX_ALL_PLAY_ALL if event.field.format.system in ("league", "round robin") else MAX_ENTRANTS
    if len(entrants) >= most:
        raise Illegal(t("{event} is full, with {most} players.", event=event.name, most=most))
    return Entrant(id=max((each.id for each in entrants), default=0) + 1, name=name, user=user)


def _changed(event: Event, entrant: Entrant, change: Change) -> EntryChanged:
    return EntryChanged(event=event.name, player=event.label_of(entrant), change=change)


def _admitted(event: Event, entrant: Entrant) -> Entrant:
    """Whoever enters during check-in is evidently there."""
    return entrant.but(dropped=False, checked_in=event.stage == "check-in")


class SignUp(EventCommand):
    kind = "tournament.sign_up"

    details: Details
    army: str | None = pydantic.Field(default=None, exclude=True, repr=False)
    """Excluded, so that it never reaches the journal. Empty withdraws the list."""
    army_file: KeptFile | None = pydantic.Field(default=None, exclude=True, repr=False)

    async def change(self, transaction: Transaction, event: Event) -> tuple[Event, Sequence[Step]]:
        event.require_stage("sign-up", "check-in")
        player = transaction.caller.person
        known = event.field.entrant_of(player.id)
        entrant = self.details.given_to(
            known or _namesake_or_new(event, player.name, str(player.id), transaction.caller.answers)
        )
        entering = known is None or known.dropped
        if self.army is not None:
            await keep_list(transaction, event, entrant, ArmyList(text=self.army, file=self.army_file))
        field = event.field.with_entrant(_admitted(event, entrant) if entering else entrant)
        event = event.but(field=field)
        return event, [_changed(event, entrant, "entered" if entering else "updated")]


class AddEntrant(EventCommand):
    kind = "tournament.add"

    user: Person | None
    name: str | None
    details: Details

    def _entrant(self, event: Event, answers: Answers) -> Entrant:
        if not (self.user or (self.name or "").strip()):
            raise Invalid(t("Say whom to add."), ["/tournament add user:@Sam", "/tournament add name:Sam"])
        if self.user and (known := event.field.entrant_of(self.user.id)):
            return known
        name = " ".join((self.name or "").split()) or (self.user.name if self.user else "")
        if (
            not self.user
            and re.search("#[0-9]+$", name)
            and name.rpartition("#")[0].strip() in ("", *_names(event))
        ):
            return event.entrant_named(name, answers)
        return _namesake_or_new(event, name, str(self.user.id) if self.user else None, answers)

    async def change(self, transaction: Transaction, event: Event) -> tuple[Event, Sequence[Step]]:
        await require_organiser(transaction, event, "sign-up", "check-in", "running")
        entrant = self.details.given_to(self._entrant(event, transaction.caller.answers))
        if entrant in event.field.active:
            raise Illegal(t("{name} is already in {event}.", name=entrant.name, event=event.name))
        after = _entered(transaction, event, entrant)
        step = _changed(after, entrant, "updated" if _is_in(event, entrant) else "entered")
        return after, [step.but(fixtures=len(after.field.matches) - len(event.field.matches))]


class AddMany(EventCommand):
    kind = "tournament.add-many"

    players: tuple[Listed, ...] = pydantic.Field(default=(), exclude=True)
    """Excluded, since the step has them in a form from which a user can be erased."""

    async def change(self, transaction: Transaction, event: Event) -> tuple[Event, Sequence[Step]]:
        await require_organiser(transaction, event, "sign-up", "check-in", "running")
        before, entered, known = event, [], []
        earlier = list(before.field.entrants)
        for listed in self.players:
            # The same list may be sent again with more names, so each line takes one who is in already.
            same = next((each for each in earlier if _is_listed_as(each, listed)), None)
            if same:
                earlier.remove(same)
            elif listed.user and event.field.entrant_of(int(listed.user)):
                raise Invalid(t("That list has the account of {name} twice.", name=listed.name))
            entrant = listed.details.given_to(same or _newcomer(event, listed.name, listed.user))
            if same:
                known.append(entrant)
                event = event.but(field=event.field.with_entrant(entrant))
            else:
                entered.append(entrant)
                event = _entered(transaction, event, entrant)
        return event, [ManyEntered(event=event.name, entered=tuple(entered), known=tuple(known))]


def _names(event: Event) -> list[str]:
    return [each.name for each in event.field.entrants]


def _is_in(event: Event, entrant: Entrant) -> bool:
    return any(each.id == entrant.id for each in event.field.active)


def _is_listed_as(entrant: Entrant, listed: Listed) -> bool:
    if entrant.user and listed.user:
        return entrant.user == listed.user
    return folded(entrant.name) == folded(listed.name)


def _namesake_or_new(event: Event, name: str, user: str | None, answers: Answers) -> Entrant:
    """A member may turn out to be a guest who is in already, but never another member."""
    alike = {
        str(each.id): each
        for each in event.field.entrants
        if folded(each.name) == folded(name) and not (user and each.user)
    }
    if alike:
        options: dict[str, Words] = {
            key: t("The same as {name}", name=event.label_of(each)) for key, each in alike.items()
        }
        cause = t("{event} already has a player called {name}.", event=event.name, name=name)
        question = Choice("namesake", t("Which one?"), {_ANOTHER: t("Another player"), **options})
        if same := alike.get(ask(answers, cause, question)):
            return same.but(user=user or same.user)
    return _newcomer(event, name, user)


def _entered(transaction: Transaction, event: Event, entrant: Entrant) -> Event:
    if _is_in(event, entrant):
        return event.but(field=event.field.with_entrant(entrant))
    if any(match.knockout for match in event.field.matches):
        raise Illegal(t("Nobody can enter once the knockout has begun."))
    is_seated = any(match.has(entrant.id) for match in latest_matches(event.field))
    if event.field.format.system == "round robin" and event.field.round and not is_seated:
        # The others would get byes, worth a win each, which the newcomer never gets.
        raise Illegal(t("Nobody can enter a round robin once it is under way."))
    if event.stage == "running" and event.has_closed(transaction.caller.at):
        raise Illegal(t("{event} has closed.", event=event.name))
    if event.stage == "running" and all(each.id != entrant.id for each in event.field.entrants):
        event = event.but(reopened_lists=(*event.reopened_lists, entrant.id))
    field = event.field.with_entrant(_admitted(event, entrant))
    fixtures = late_fixtures(field, entrant.id) if field.format.system == "league" and field.round else ()
    event = event.but(field=field.but(matches=(*field.matches, *fixtures)))
    schedule_tables(transaction, event, fixtures)
    return event


class _OwnOrOrganisers(EventCommand):
    """What a player does for themselves, and an organiser for anybody."""

    player: str | None = None

    async def entrant(self, transaction: Transaction, event: Event) -> Entrant:
        entrant = entrant_meant(event, transaction.caller, self.player)
        if entrant.user != str(transaction.caller.person.id):
            await require_organiser(transaction, event)
        if entrant.dropped:
            raise Illegal(t("{name} has dropped out of {event}.", name=entrant.name, event=event.name))
        return entrant


class CheckIn(_OwnOrOrganisers):
    kind = "tournament.check_in"

    async def change(self, transaction: Transaction, event: Event) -> tuple[Event, Sequence[Step]]:
        event.require_stage("sign-up", "check-in")
        if event.stage == "sign-up":
            raise Illegal(t("The organiser has not opened check-in yet."))
        entrant = await self.entrant(transaction, event)
        if entrant.checked_in:
            raise Illegal(t("{name} has already checked in.", name=entrant.name))
        step = _changed(event, entrant, "checked in")
        return event.but(field=event.field.with_entrant(entrant.but(checked_in=True))), [step]


class DropOut(_OwnOrOrganisers):
    kind = "tournament.drop"

    async def change(self, transaction: Transaction, event: Event) -> tuple[Event, Sequence[Step]]:
        event.require_stage("sign-up", "check-in", "running")
        entrant = await self.entrant(transaction, event)
        event, forfeits = await after_drop(transaction, event, entrant)
        cause = [t("Drop {name} from {event}?", name=event.label_of(entrant), event=event.name)]
        if forfeits:
            cause.append(tn("That forfeits {n} open match.", "That forfeits {n} open matches.", forfeits))
        confirm(transaction.caller.answers, f"drop {entrant.id}", join(" ", cause), tc("tournament", "Drop"))
        return event, [_changed(event, entrant, "dropped").but(forfeits=forfeits)]


async def after_drop(documents: Documents, event: Event, entrant: Entrant) -> tuple[Event, int]:
    """The event after a drop, and how many matches that forfeits."""
    field = event.field.with_entrant(entrant.but(dropped=True))
    played = await open_reports(documents, event, entrant.id)
    own = (match for match in field.matches if match.is_open and match.has(entrant.id))
    unplayed = [match for match in own if match.id not in played]
    for match in unplayed:
        forfeit = Result(winner="second" if match.first == entrant.id else "first", forfeit=True)
        field = field.with_match(match.but(result=forfeit))
    return event.but(field=field), len(unplayed)
