"""A player's roster between battles: its units, their losses and what they have earned."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, Literal

from bot.errors import Illegal, Invalid
from bot.lexicon.common import number_question
from bot.play.campaign.commands import CampaignCommand, require_organiser
from bot.play.campaign.records import Campaign, Service, UnitRecord
from bot.play.campaign.storage import campaign_called, force_of, save_campaign, save_in_campaign, service_of
from bot.play.engine.caller import Caller, Person, Scope
from bot.play.engine.documents import Documents
from bot.play.engine.table import Table
from bot.play.engine.transaction import Transaction
from bot.play.saved.settings import is_organiser
from bot.play.saved.units import find_saved, saved_names
from bot.questions import Choice, Question, Selection, Typed, ask, ask_all, confirm
from bot.rules.attrition import Toll, fresh_losses, recover, with_count_lost
from bot.rules.campaigning import RosterUnit
from bot.rules.core import Step
from bot.rules.records import Record
from bot.text import Words, join, t

MAX_ROSTER = 100
MAX_NOTE = 200
MAX_EXPERIENCE = 999


class Reinforced(Step):
    kind = "campaign.reinforced"

    campaign: str
    player: Person
    restored: int


class RosterChanged(Step):
    kind = "campaign.roster-changed"

    player: Person
    change: Literal["added", "dismissed"]
    units: tuple[str, ...]
    """Empty where forces are secret."""


class UnitEdited(Step):
    """Where forces are secret, it names no unit."""

    kind = "campaign.unit-edited"

    player: Person
    record: UnitRecord | None = None
    lost: int | None = None


class ForceReturned(Step):
    kind = "campaign.force-returned"

    player: Person
    tolls: tuple[Toll, ...]
    returns_on: int
    benched: tuple[str, ...] = ()
    revived: tuple[str, ...] = ()
    """Units that ended the game with models that an earlier battle had cost them."""


async def may_see_force(documents: Documents, campaign: Campaign, player: Person) -> bool:
    """A force that is placed by hand is shown only to its owner, and to organisers who are not playing."""
    me = documents.caller.person.id
    if me == player.id or not campaign.rules.by_hand:
        return True
    return campaign.member(me) is None and await is_organiser(documents, campaign.creator)


async def after_battle(
    transaction: Transaction, campaign: Campaign, player: Person, force: Record, fought: Collection[str]
) -> ForceReturned:
    """Store `force` as a battle has left it, with the campaign's rule for losses applied."""
    rules, terms, before = campaign.rules, campaign.terms, await force_of(transaction, campaign, player)
    revived = tuple(name for name in fresh_losses(rules.units(force), rules.units(before)) if name in fought)
    force, tolls = recover(rules, before, force, terms.losses, terms.returns_on, transaction.dice)
    absent = {unit.name for unit in rules.units(before) if not unit.left} & {
        unit.name for unit in rules.units(force) if not unit.left
    }
    service = await service_of(transaction, campaign, player)
    records = (service.of(name) for name in fought if name not in absent)
    service = service.with_records(each.but(experience=each.experience + 1) for each in records)
    await save_in_campaign(transaction, campaign, force, player.id)
    await save_in_campaign(transaction, campaign, service, player.id)
    benched = (unit.name for unit in rules.units(force) if unit.left and unit.name not in fought)
    return ForceReturned(
        player=player,
        tolls=tolls,
        revived=revived,
        returns_on=terms.returns_on,
        benched=() if rules.by_hand else tuple(benched),
    )


def unit_labels(campaign: Campaign, force: Record) -> dict[str, Words]:
    """The units that can be picked by themselves, each with its strength."""
    strengths = dict(campaign.rules.summary(force))
    own = (unit.name for unit in campaign.rules.units(force) if unit.goes_with is None)
    return {name: join(": ", [name, strengths[name]]) for name in own}


def _require_units(units: Collection[object]) -> None:
    if not units:
        raise Illegal(t("That force has no units yet."))


class ForceCommand(CampaignCommand):
    """For a force's owner, or an organiser."""

    player: Person

    async def load(self, transaction: Transaction) -> tuple[Campaign, Record]:
        campaign = await campaign_called(transaction, self.campaign)
        if transaction.caller.person.id != self.player.id:
            await require_organiser(transaction, campaign)
        if not await may_see_force(transaction, campaign, self.player):
            raise Illegal(t("That force is secret from the other players."))
        campaign.require_member(self.player)
        return campaign, await force_of(transaction, campaign, self.player)

    def changed(
        self, campaign: Campaign, change: Literal["added", "dismissed"], names: Sequence[str]
    ) -> Step:
        return RosterChanged(player=self.player, change=change, units=() if campaign.rules.by_hand else names)


class Reinforce(CampaignCommand):
    kind = "campaign.reinforce"

    player: Person
    unit: str | None = None
    count: int | None = None

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        campaign = await self.require_organiser(transaction)
        campaign.require_member(self.player)
        campaign.require_force_at_rest(self.player)
        before = await force_of(transaction, campaign, self.player)
        unit = self.unit and campaign.rules.unit_meant(before, self.unit, transaction.caller.answers)
        force, restored = campaign.rules.reinforce(before, unit, self.count)
        if not restored:
            cause = t("{name} has no such losses to restore.", name=self.player.name)
            raise Illegal(cause, ["/campaign status"])
        await save_in_campaign(transaction, campaign, force, self.player.id)
        return [Reinforced(campaign=campaign.name, player=self.player, restored=restored)]


class AddUnits(ForceCommand):
    kind = "campaign.add-units"

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        campaign, before = await self.load(transaction)
        campaign.require_force_at_rest(self.player)
        known = {unit.name for unit in campaign.rules.units(before)}
        force = await (_with_saved if campaign.rules.recruit else _with_names)(transaction, campaign, before)
        added = [unit.name for unit in campaign.rules.units(force) if unit.name not in known]
        if not added:
            raise Illegal(t("The force already has units of those names."))
        if len(known) + len(added) > MAX_ROSTER:
            raise Illegal(t("A force holds {most} units at most.", most=MAX_ROSTER))
        await save_in_campaign(transaction, campaign, force, self.player.id)
        return [self.changed(campaign, "added", added)]


async def _with_saved(documents: Documents, campaign: Campaign, force: Record) -> Record:
    names, recruit = await saved_names(documents, campaign.ruleset), campaign.rules.recruit
    if not names or recruit is None:
        raise Illegal(
            t("You have saved no units for this game. Save some, or deploy them in a campaign game."),
            ["/play"],
        )
    which = Selection("saved", t("Units"), {name: name for name in names}, 1, len(names))
    for name in ask(documents.caller.answers, t("Which of your saved units join the force?"), which):
        saved = await find_saved(documents, campaign.ruleset, name)
        assert saved is not None
        force = recruit(force, saved.thing, await documents.context(campaign.ruleset))
    return force


async def _with_names(documents: Documents, campaign: Campaign, force: Record) -> Record:
    def with_names(typed: str) -> Record:
        grown = force
        for name in filter(None, (" ".join(each.split()) for each in typed.split(","))):
            if name.casefold() not in (unit.name.casefold() for unit in campaign.rules.units(grown)):
                grown, _ = campaign.rules.reinforce(grown, name, None)
        return grown

    names = Typed("names", t("Units"), with_names, t("Their names, with commas between"))
    return ask(documents.caller.answers, t("Which units join the force?"), names)


class DismissUnits(ForceCommand):
    kind = "campaign.dismiss-units"

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        (campaign, force), answers = await self.load(transaction), transaction.caller.answers
        campaign.require_force_at_rest(self.player)
        labels = unit_labels(campaign, force)
        _require_units(labels)
        going = ask(
            answers, t("Which units leave the force?"), Selection("units", t("Units"), labels, 1, len(labels))
        )
        cause = t("These go for good, with their experience and notes: {names}.", names=join(", ", going))
        confirm(answers, f"dismiss {going}", cause, t("Dismiss units"))
        force = campaign.rules.only(force, labels.keys() - set(going))
        staying = {unit.name for unit in campaign.rules.units(force)}
        records = (
            each
            for each in (await service_of(transaction, campaign, self.player)).units
            if each.name in staying
        )
        await save_in_campaign(transaction, campaign, force, self.player.id)
        await save_in_campaign(transaction, campaign, Service(units=tuple(records)), self.player.id)
        return [self.changed(campaign, "dismissed", going)]


def _note(typed: str) -> str:
    if len(typed) > MAX_NOTE:
        raise Invalid(t("That takes {most} characters at most.", most=MAX_NOTE))
    return " ".join(typed.split())


def _count(key: str, label: Words, most: int, now: int, hint: Words | None = None) -> Typed[int]:
    return replace(number_question(key, label, 0, most, hint), suggested=str(now))


class EditUnit(ForceCommand):
    """An organiser can also set its losses."""

    kind = "campaign.edit-unit"

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        (campaign, force), answers = await self.load(transaction), transaction.caller.answers
        units = {unit.name: unit for unit in campaign.rules.units(force)}
        _require_units(units)
        unit = units[
            ask(answers, t("Which unit?"), Choice("unit", t("Units"), {name: name for name in units}))
        ]
        service = await service_of(transaction, campaign, self.player)
        record = service.of(unit.name)
        questions: list[Question[Any]] = [
            _count("experience", t("Experience"), MAX_EXPERIENCE, record.experience),
            Typed("honours", t("Honours"), _note, suggested=record.honours, required=False),
            Typed("scars", t("Scars"), _note, suggested=record.scars, required=False),
            Typed("notes", t("Notes"), _note, suggested=record.notes, required=False),
        ]
        if await is_organiser(transaction, campaign.creator) and not campaign.game_with_force(self.player.id):
            questions.append(
                _count("lost", t("Losses, of {size}", size=unit.size), unit.size, len(unit.places_lost))
            )
        facts = ask_all(answers, t("What has {unit} earned?", unit=unit.name), questions)
        lost, record = facts.pop("lost", None), record.but(**facts)
        if lost is not None:
            force = with_count_lost(campaign.rules, force, unit.name, lost)
            await save_in_campaign(transaction, campaign, force, self.player.id)
        await save_in_campaign(transaction, campaign, service.with_records([record]), self.player.id)
        step = UnitEdited(player=self.player)
        return [step if campaign.rules.by_hand else step.but(record=record, lost=lost)]


class RecordBattle(ForceCommand):
    """The units that fought at a real table, and their losses."""

    kind = "campaign.record-battle"

    def journal(self, caller: Caller, table: Table) -> Scope:
        """The channel's, where anybody can check its dice."""
        return caller.channel

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        (campaign, force), answers = await self.load(transaction), transaction.caller.answers
        member = campaign.require_member(self.player)
        if not member.unrecorded:
            raise Illegal(
                t(
                    "{name} has no result from a real table whose losses are still to be entered.",
                    name=self.player.name,
                )
            )
        campaign.require_force_at_rest(self.player)
        units = {unit.name: unit for unit in campaign.rules.units(force) if unit.left}
        _require_units(units)
        *earlier, number = member.unrecorded
        names = {name: name for name in units}
        which = Selection(f"fought {number}", t("Units"), names, 1, len(units), tuple(units))
        fought = ask(answers, t("Which units fought in result {number}?", number=number), which)
        if campaign.terms.losses != "return":
            counts = ask_all(
                answers, t("How many did each unit lose?"), [_losses_of(units[name]) for name in fought]
            )
            for name, count in zip(fought, counts.values(), strict=True):
                force = with_count_lost(campaign.rules, force, name, len(units[name].places_lost) + count)
        await save_campaign(transaction, campaign.with_member(member.but(unrecorded=tuple(earlier))))
        return [await after_battle(transaction, campaign, self.player, force, fought)]


def _losses_of(unit: RosterUnit) -> Typed[int]:
    return _count(f"lost {unit.name}", unit.name, unit.left, 0, t("Lost, of {left}", left=unit.left))
