"""Finding a campaign, and loading and saving its records."""

from bot.errors import Illegal, Invalid
from bot.frozen import frozen
from bot.lexicon.names import Fit, pick
from bot.lexicon.spelling import folded
from bot.play.campaign.records import MAX_NAME, Battle, Campaign, CampaignList, Service, campaign_id
from bot.play.engine.caller import Caller, Person, Scope, scope
from bot.play.engine.documents import Documents
from bot.play.engine.transaction import Transaction
from bot.questions import Choice, ask
from bot.rules.records import Record
from bot.text import Code, t

PAGE = 10


def server_of(caller: Caller) -> Scope:
    if caller.server is None:
        raise Illegal(t("Campaigns belong to a server. Use this command in one."))
    return caller.server


def campaign_scope(caller: Caller, name: str) -> Scope:
    return scope("campaign", f"{server_of(caller)}:{folded(name)}")


async def campaign_names(documents: Documents) -> tuple[str, ...]:
    return (await documents.load(CampaignList, server_of(documents.caller))).names


async def campaign_meant(documents: Documents, typed: str | None, sure: Fit = Fit.PART) -> Campaign:
    """The campaign that `typed` names. By default that of this channel's game, or the server's only one."""
    names, answers = await campaign_names(documents), documents.caller.answers
    if not names:
        raise Illegal(t("This server has no campaign."), ["/campaign create"])
    if typed is not None:
        name = pick(typed, reversed(names), answers=answers, sure=sure) or typed
    elif linked := await linked_campaign(documents):
        return linked
    elif len(names) == 1:
        name = names[0]
    else:
        which = Choice("campaign", t("Which one?"), {each: each for each in reversed(names)})
        name = ask(answers, t("This server has several campaigns. Name one."), which)
    return await campaign_called(documents, name)


async def campaign_called(documents: Documents, name: str) -> Campaign:
    """The campaign of exactly this name. A command has locked it by name, so no near match will do."""
    if campaign := await documents.find(Campaign, campaign_scope(documents.caller, name)):
        return campaign
    examples = [f"campaign:{each}" for each in (await campaign_names(documents))[-5:]]
    raise Invalid(t("This server has no campaign called {name}.", name=Code(name[:MAX_NAME])), examples)


async def name_with_id(documents: Documents, address: int) -> str:
    for name in await campaign_names(documents):
        if campaign_id(name) == address:
            return name
    raise Illegal(t("That campaign has been deleted."))


async def linked_campaign(documents: Documents) -> Campaign | None:
    game = (await documents.table()).game
    for owner in game.linked if game else ():
        if campaign := await documents.find(Campaign, owner):
            return campaign
    return None


async def force_of(documents: Documents, campaign: Campaign, player: Person) -> Record:
    model: type[Record] = campaign.rules.force
    owner = campaign_scope(documents.caller, campaign.name)
    return await documents.find(model, owner, str(player.id)) or model()


async def service_of(documents: Documents, campaign: Campaign, player: Person) -> Service:
    owner = campaign_scope(documents.caller, campaign.name)
    return await documents.find(Service, owner, str(player.id)) or Service()


async def save_campaign(transaction: Transaction, campaign: Campaign) -> None:
    await save_in_campaign(transaction, campaign, campaign, "")


async def save_in_campaign(
    transaction: Transaction, campaign: Campaign, record: Record, name: object
) -> None:
    """`name` is a result's number, or the id of the player with whose data the record is deleted."""
    await transaction.save(record, campaign_scope(transaction.caller, campaign.name), str(name))


async def battle_of(documents: Documents, campaign: Campaign, number: int) -> Battle:
    if battle := await documents.find(Battle, campaign_scope(documents.caller, campaign.name), str(number)):
        return battle
    cause = t("{campaign} has no result {number}.", campaign=campaign.name, number=number)
    raise Invalid(cause, ["/campaign history"])


@frozen
class HistoryPage:
    """Newest first. Pages count from 1."""

    campaign: Campaign
    battles: tuple[Battle, ...]
    page: int
    pages: int


async def history_page(documents: Documents, campaign: Campaign, page: int) -> HistoryPage:
    pages = max(1, -(-campaign.battles // PAGE))
    page = min(page, pages)
    numbers = range(campaign.battles, 0, -1)[(page - 1) * PAGE : page * PAGE]
    battles = [await battle_of(documents, campaign, number) for number in numbers]
    return HistoryPage(campaign, tuple(battles), page, pages)
