"""Reading a campaign for the replies that change nothing. Forces are shown only to those who may see them."""

from collections.abc import Iterable
from dataclasses import replace

from bot.errors import Illegal
from bot.play.campaign.forces import may_see_force
from bot.play.campaign.records import Campaign, Member, ids
from bot.play.campaign.results import ResultReported
from bot.play.campaign.storage import battle_of, force_of, service_of
from bot.play.engine.documents import Documents
from bot.play.saved.settings import is_organiser
from bot.present.campaign.export import Forces, export_reply
from bot.present.campaign.forces import force_lines, force_reply
from bot.present.campaign.status import status_reply
from bot.present.reply import Reply
from bot.present.results import steps_reply
from bot.text import t

MAX_REPORTS_SHOWN = 5


async def _forces(documents: Documents, campaign: Campaign, members: Iterable[Member]) -> Forces:
    return [
        (player, await force_of(documents, campaign, player), await service_of(documents, campaign, player))
        for player in (member.player for member in members if not member.has_left)
        if await may_see_force(documents, campaign, player)
    ]


async def status(documents: Documents, campaign: Campaign, only: Member | None = None) -> list[Reply]:
    """Under a map, a force is listed only on request. Secret ones follow in private."""
    members = [only] if only else [] if campaign.map.territories else campaign.standings()
    forces = tuple(
        line
        for player, force, service in await _forces(documents, campaign, members)
        for line in force_lines(campaign.ruleset, player, force, service.units)
    )
    reply = status_reply(campaign, documents.caller.person.id)
    if campaign.rules.by_hand and forces:
        return [reply, Reply(forces, private=True)]
    return [replace(reply, lines=(*reply.lines, *forces))]


async def force(documents: Documents, campaign: Campaign, member: Member) -> Reply:
    seen = await _forces(documents, campaign, [member])
    if not seen:
        raise Illegal(t("That force is secret from the other players."))
    _, units, service = seen[0]
    as_organiser = await is_organiser(documents, campaign.creator)
    return force_reply(campaign, member, units, service.units, as_organiser=as_organiser)


async def reports(documents: Documents, campaign: Campaign) -> list[Reply]:
    """Those that wait on the caller, or else for an organiser any."""
    me = documents.caller.person.id
    waiting = [report for report in campaign.reports if me in ids(report.opponents)]
    if not waiting and await is_organiser(documents, campaign.creator):
        waiting = list(campaign.reports)
    if not waiting:
        raise Illegal(t("No report is waiting for your answer."))
    steps = (ResultReported(campaign=campaign.name, report=report) for report in waiting[:MAX_REPORTS_SHOWN])
    return [replace(steps_reply([step]), private=True, pings=()) for step in steps]


async def export(documents: Documents, campaign: Campaign) -> Reply:
    battles = [await battle_of(documents, campaign, number + 1) for number in range(campaign.battles)]
    return export_reply(campaign, battles, await _forces(documents, campaign, campaign.standings()))
