"""The status message, and the private menus behind its buttons."""

from collections.abc import Iterator
from dataclasses import replace

from bot.play.campaign.records import Campaign, Member, SideTotal
from bot.present.campaign.buttons import Deed, button, buttons
from bot.present.campaign.map_picture import map_picture
from bot.present.campaign.words import clash_words, deadline_words, names, result_words, terms_words
from bot.present.reply import Reply
from bot.present.results import small
from bot.rules.ruleset import rulesets
from bot.text import Code, Markup, Words, bold, join, t, tn


def _record(tally: Member | SideTotal) -> Words:
    return t(
        "won {won}, drawn {drawn}, lost {lost} · score {score}",
        won=tally.won,
        drawn=tally.drawn,
        lost=tally.lost,
        score=tally.score,
    )


def _points(points: int) -> Words:
    return tn("**{n}** point", "**{n}** points", points)


def _sides(campaign: Campaign) -> Iterator[Words]:
    for total in campaign.side_totals():
        held = tn("**{n}** territory", "**{n}** territories", total.territories)
        yield join(
            " · ", [bold(total.side), *([held] if campaign.map.territories else []), _points(total.points)]
        )
        yield small(_record(total))


def _standings(campaign: Campaign) -> Iterator[Words]:
    for place, member in enumerate(campaign.standings(), 1):
        who = t(
            "**{place}** {name} ({faction})", place=place, name=member.player.name, faction=member.faction
        )
        notes: list[Words] = [t("has left")] if member.has_left else []
        if campaign.terms.sides and member.side != member.faction:
            notes.insert(0, member.side or t("No side"))
        yield join(" · ", [who, _points(campaign.points(member))])
        yield small(_record(member), *notes)
    if not campaign.members:
        yield t("Nobody has joined yet: {command}", command=Code("/campaign join"))


def _under_way(campaign: Campaign) -> Iterator[Words]:
    if campaign.turn and campaign.takes_orders:
        yield deadline_words(campaign.turn.due)
        if owing := campaign.owing_orders:
            yield t("No order yet: {names}", names=names(owing))
    for clash in campaign.open_clashes:
        yield join(" ", [clash_words(clash), *([Markup(f"<#{clash.thread}>")] if clash.thread else [])])
    for game in campaign.running:
        if game.clash is None:
            (first, second), where = map(names, game.sides), Markup(f"<#{game.channel}>")
            yield t("Playing in {where}: {first} against {second}", where=where, first=first, second=second)
    for report in campaign.reports:
        yield t("To be confirmed: {result}", result=result_words(report.battle))


def _stage(campaign: Campaign) -> Words | None:
    if campaign.turn is None:
        return None
    if campaign.takes_orders:
        return t("Turn {turn}: orders", turn=campaign.turn.number)
    if campaign.open_clashes:
        return t("Turn {turn}: battles", turn=campaign.turn.number)
    return t("Turn {turn} is over", turn=campaign.turn.number)


def _next_deeds(campaign: Campaign, reader: int) -> list[Deed]:
    """Everybody may press any of them. The first suits whoever asked for the status."""
    member = campaign.member(reader)
    deeds = [Deed.REPORTS] if campaign.reports else []
    if campaign.takes_orders:
        deeds.append(Deed.ORDER)
    deeds += [Deed.REPORT, Deed.FORCE]
    if campaign.map.territories and not campaign.is_in_a_turn:
        deeds.insert(0 if reader == campaign.creator.id else len(deeds), Deed.START)
    is_in = member and not member.has_left and (member.side or not campaign.terms.sides)
    leads = not is_in and not (reader == campaign.creator.id and campaign.members)
    deeds.insert(0 if leads else len(deeds), Deed.JOIN)
    return [*deeds, Deed.ORGANISE, Deed.MORE]


def status_reply(campaign: Campaign, reader: int) -> Reply:
    parts = [list(part(campaign)) for part in (_under_way, _sides, _standings)]
    lines = [line for part in parts if part for line in (Markup(""), *part)][1:]
    contested = [place for clash in campaign.open_clashes for place in clash.places]
    pictures = (
        (map_picture(campaign.map, campaign.terms.sides, contested),) if campaign.map.territories else ()
    )
    return Reply(
        tuple(lines),
        (small(*terms_words(campaign.terms)),),
        buttons(campaign.name, *_next_deeds(campaign, reader)),
        pictures=pictures,
        verdict=bold(campaign.name),
        subtitle=join(" · ", filter(None, (rulesets()[campaign.ruleset].title, _stage(campaign)))),
    )


def more_reply(campaign: Campaign) -> Reply:
    """With the map in words, for whoever cannot see its picture."""
    land = campaign.map
    lines = (
        join(" · ", [bold(each.name), each.holder or t("Nobody"), join(", ", land.neighbours(each.name))])
        for each in land.territories
    )
    hint = t("A game counts for it after {command}.", command=Code("/campaign link"))
    controls = tuple(
        button(campaign.name, deed) for deed in (Deed.HISTORY, Deed.LOG, Deed.EXPORT, Deed.LEAVE)
    )
    return Reply(tuple(lines), (small(hint),), controls, verdict=bold(campaign.name), private=True)


def organiser_reply(campaign: Campaign) -> Reply:
    has_map = bool(campaign.map.territories)
    if campaign.takes_orders:
        steps = [Deed.OPEN, Deed.DEADLINE, Deed.ORDER_FOR, Deed.TERMS]
    elif campaign.open_clashes:
        steps = [Deed.RULE, Deed.END, Deed.CALL_OFF, Deed.TERMS]
    else:
        steps = [Deed.START, Deed.MAP, Deed.TERMS] if has_map else [Deed.MAP, Deed.TERMS]
    offered = {
        Deed.RULE: Deed.RULE not in steps,
        Deed.CORRECT: campaign.battles,
        Deed.ARRANGE: campaign.turn and campaign.turn.opened,
        Deed.GIVE: has_map,
        Deed.MOVE: True,
        Deed.ANY_FORCE: True,
        Deed.LOG: True,
    }
    first, *rest = (button(campaign.name, deed) for deed, is_offered in offered.items() if is_offered)
    return Reply(
        (t("Whatever you change here is announced, and kept in the campaign's log."),),
        controls=(*buttons(campaign.name, *steps), replace(first, starts_row=True), *rest),
        verdict=bold(campaign.name),
        subtitle=_stage(campaign),
        private=True,
    )
