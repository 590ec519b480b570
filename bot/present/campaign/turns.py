"""A campaign's turns in words: orders, clashes, corrections and reminders."""

from collections.abc import Sequence
from dataclasses import replace

from bot.play.campaign.clashes import CalledOff, TurnEnded
from bot.play.campaign.corrections import ClashArranged, TerritoryGiven
from bot.play.campaign.records import Campaign, Clash, ids
from bot.play.campaign.tasks import Announcement
from bot.play.campaign.turns import (
    DeadlineMoved,
    OpenedOrder,
    OrderSealed,
    OrdersOpened,
    TurnBegan,
    order_words,
)
from bot.play.engine.caller import Person
from bot.play.game.starting import GameStarted
from bot.present.campaign.buttons import Deed, buttons
from bot.present.campaign.map_picture import map_picture
from bot.present.campaign.words import clash_words, deadline_words, holding_words, names
from bot.present.passages import Passage, passage
from bot.present.reply import Reply
from bot.present.results import PLAY, mentions, small, steps_reply
from bot.rules.conquest.orders import Order
from bot.text import Code, Markup, Words, bold, join, t


@passage.register
def _began(step: TurnBegan) -> Passage:
    call = t("{names}: seal your order.", names=mentions(ids(step.players)))
    return Passage(
        t("**{campaign}: turn {turn} begins**", campaign=step.campaign, turn=step.turn),
        (call, deadline_words(step.due)),
        controls=buttons(step.campaign, Deed.ORDER, Deed.STATUS),
        pings=ids(step.players),
    )


@passage.register
def _sealed(step: OrderSealed) -> Passage:
    return Passage(t("**An order is sealed for {name}**", name=step.player.name))


def receipt(campaign: Campaign, player: Person, order: Order | None) -> Reply:
    verdict = t("**An order is sealed for {name}**", name=player.name)
    lines = [order_words(order)] if order else []
    if campaign.takes_orders and (owing := campaign.owing_orders):
        lines += [
            t("No order yet: {names}", names=names(owing)),
            small(t("It can be changed until the orders open.")),
        ]
    return Reply(tuple(lines), verdict=verdict, private=True)


@passage.register
def _deadline_moved(step: DeadlineMoved) -> Passage:
    verdict, due = t("**The deadline has moved**"), deadline_words(step.due)
    return Passage(verdict, (due,), controls=buttons(step.campaign, Deed.ORDER), in_log=due)


def _opened_order(opened: OpenedOrder) -> Words:
    told = order_words(opened.order) if opened.order else t("no order, so in reserve")
    if opened.lapsed:
        told = t("{order}: no longer possible, so in reserve", order=told)
    return join(": ", [opened.player.name, told])


@passage.register
def _opened(step: OrdersOpened) -> Passage:
    orders = [_opened_order(each) for each in step.orders]
    outcomes = (
        *map(clash_words, step.clashes),
        *(
            t("**{territory}** falls to {side} unopposed.", territory=it.territory, side=it.side)
            for it in step.taken
        ),
        *(
            t(
                "The attack by {side} on {territory} is turned back, for want of room in the battle. "
                "Larger attacks go first, then the side that holds least, and then sides take it in turns.",
                territory=it.territory,
                side=it.side,
            )
            for it in step.turned_back
        ),
    )
    contested = [place for clash in step.clashes for place in clash.places]
    return Passage(
        t("**{campaign}: the orders of turn {turn}**", campaign=step.campaign, turn=step.turn),
        (*(outcomes or [t("Nobody attacks.")]), Markup(""), *orders),
        pictures=(map_picture(step.map, step.sides, contested),) if step.clashes else (),
        controls=buttons(step.campaign, Deed.REPORT, Deed.STATUS) if step.clashes else (),
        in_log=join("; ", orders),
    )


@passage.register
def _ended(step: TurnEnded) -> Passage:
    held = sorted(((len(step.map.held_by(side)), side) for side in step.sides), key=lambda it: -it[0])
    return Passage(
        join(": ", [bold(step.campaign), bold(t("Turn {turn} is over", turn=step.turn))]),
        (join(" · ", (join(" ", [side, bold(count)]) for count, side in held)),),
        pictures=(map_picture(step.map, step.sides),),
        controls=buttons(step.campaign, Deed.START, Deed.STATUS),
    )


@passage.register
def _called_off(step: CalledOff) -> Passage:
    return Passage(t("Called off: {battle}", battle=clash_words(step.clash)))


@passage.register
def _arranged(step: ClashArranged) -> Passage:
    return Passage(t("Added: {battle}", battle=clash_words(step.clash)))


@passage.register
def _given(step: TerritoryGiven) -> Passage:
    before = t("Before: {side}", side=step.before or t("Nobody"))
    controls = buttons(step.campaign, Deed.STATUS)
    return Passage(bold(holding_words(step.territory)), (before,), controls=controls, in_log=before)


def announcement_reply(post: Announcement) -> Reply:
    reply = steps_reply(post.steps)
    if any(isinstance(step, GameStarted) for step in post.steps):
        reply = replace(reply, controls=(PLAY, *reply.controls))
    return replace(reply, question=(mentions(post.pings),) if post.pings else (), pings=post.pings)


def reminder_reply(campaign: Campaign, users: Sequence[int]) -> Reply:
    """`users` owe an order or a game."""
    assert campaign.turn is not None
    if campaign.takes_orders:
        lines = [t("{names}: seal your order.", names=mentions(users)), deadline_words(campaign.turn.due)]
        deeds = [Deed.ORDER]
    else:
        lines = [t("{names}: your battle is waiting for its result.", names=mentions(users))]
        for clash in campaign.open_clashes:
            lines.append(
                join(" ", [clash_words(clash), *([Markup(f"<#{clash.thread}>")] if clash.thread else [])])
            )
        deeds = [Deed.REPORTS, Deed.REPORT] if campaign.reports else [Deed.REPORT]
    controls = buttons(campaign.name, *deeds, Deed.STATUS)
    return Reply((bold(campaign.name), *lines), controls=controls, pings=tuple(users))


def no_thread_reply(campaign: Campaign, clash: Clash, cause: Words) -> Reply:
    users = ids(clash.players)
    way = t("Report it from a real table, or start a game and use {command}.", command=Code("/campaign link"))
    lines = (clash_words(clash), cause, join(": ", [mentions(users), way]))
    return Reply(lines, controls=buttons(campaign.name, Deed.REPORT), pings=users)
