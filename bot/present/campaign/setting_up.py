"""Founding and joining in words, and the forms for the terms and the map."""

import re
from collections.abc import Sequence

from bot.errors import Invalid
from bot.lexicon.durations import DAY, HOUR, MINUTE, read_duration
from bot.lexicon.spelling import plain
from bot.play.campaign.commands import CampaignCreated, MembershipChanged
from bot.play.campaign.records import Campaign, Terms
from bot.play.campaign.setting_up import MapSet, TermsSet
from bot.present.campaign.buttons import Deed, button, buttons
from bot.present.campaign.map_picture import map_picture
from bot.present.campaign.words import terms_words
from bot.present.game.waiting import span
from bot.present.passages import Passage, passage
from bot.present.reply import Field, Form, Option
from bot.rules.attrition import Losses
from bot.rules.conquest.input.maps import EXAMPLE, read_sides, write_map
from bot.rules.ruleset import rulesets
from bot.text import Code, Words, join, t

_LOSSES: tuple[tuple[Losses, int], ...] = (("kept", 4), ("return", 4), *(("rolled", n) for n in range(2, 7)))
_POINTS = re.compile(r"(?:\s*[,;/]\s*|[–-]|\s[–-]\s|\s+)".join([r"(-?\d{1,2})"] * 3))


@passage.register
def _created(step: CampaignCreated) -> Passage:
    game = rulesets()[step.ruleset].title
    return Passage(
        t("**{campaign} has begun**", campaign=step.campaign),
        (t("To play {game} in it: {command}", game=game, command=Code("/campaign join")),),
        controls=buttons(step.campaign, Deed.JOIN, Deed.TERMS, Deed.MAP),
    )


@passage.register
def _membership_changed(step: MembershipChanged) -> Passage:
    member, name, campaign = step.member, step.member.player.name, step.campaign
    if member.has_left:
        return Passage(t("**{name} leaves {campaign}**", name=name, campaign=campaign))
    if step.moved and member.side:
        verdict = t("**{name} now fights for {side}**", name=name, side=member.side)
        return Passage(verdict, (t("Earlier results stay with the side that they were fought for."),))
    faction = join(", ", dict.fromkeys(filter(None, (member.faction, member.side))))
    return Passage(
        t("**{name} joins {campaign}** as {faction}", name=name, campaign=campaign, faction=faction),
        controls=buttons(campaign, Deed.STATUS, Deed.FORCE),
    )


def _sides_line(sides: Sequence[str]) -> Words:
    return t("Sides: {sides}", sides=join(", ", sides)) if sides else t("There are no sides.")


@passage.register
def _terms_set(step: TermsSet) -> Passage:
    terms, (points, losses) = step.terms, terms_words(step.terms)
    time = t(
        "Time for orders: {time}", time=span(terms.order_seconds) if terms.order_seconds else t("no limit")
    )
    lines = (_sides_line(terms.sides), t("Points: {points}", points=points), losses, time)
    verdict = t("**The terms of {campaign} are set**", campaign=step.campaign)
    return Passage(
        verdict, lines, controls=buttons(step.campaign, Deed.STATUS, Deed.JOIN), in_log=join(" · ", lines)
    )


@passage.register
def _map_set(step: MapSet) -> Passage:
    size = t(
        "Territories: {territories} · links: {links}",
        territories=len(step.map.territories),
        links=len(step.map.links),
    )
    deeds = (Deed.JOIN, Deed.START) if step.sides[1:] else (Deed.TERMS,)
    return Passage(
        t("**The map of {campaign} is set**", campaign=step.campaign),
        (size, _sides_line(step.sides)),
        pictures=(map_picture(step.map, step.sides),),
        controls=buttons(step.campaign, *deeds, Deed.STATUS),
        in_log=size,
    )


def _time_typed(seconds: int) -> str:
    if not seconds:
        return "off"
    size, unit = next(each for each in ((DAY, "d"), (HOUR, "h"), (MINUTE, "min")) if not seconds % each[0])
    return f"{seconds // size}{unit}"


def terms_form(campaign: Campaign) -> Form:
    terms, opener = campaign.terms, button(campaign.name, Deed.TERMS)
    choices = [terms.but(losses=losses, returns_on=needs) for losses, needs in _LOSSES]
    options = tuple(Option(str(at), terms_words(it)[1], it == terms) for at, it in enumerate(choices))
    fields = (
        Field(
            t("Sides"), ", ".join(terms.sides), t("Such as Axis, Allies. It may be empty."), required=False
        ),
        Field(t("Points for a win, a draw and a loss"), ", ".join(map(str, terms.points))),
        Field(t("Losses"), options=options),
        Field(t("Time for a turn's orders"), _time_typed(terms.order_seconds), t("Such as 2 days, or off")),
    )
    return Form(opener.id, opener.label, fields)


def terms_typed(values: Sequence[str]) -> Terms:
    sides, points, place, time = values
    given = _POINTS.fullmatch(plain(points).strip())
    if given is None:
        raise Invalid(
            t("Give three whole numbers from -99 to 99: for a win, a draw and a loss."), ["3, 1, 0"]
        )
    losses, needs = _LOSSES[int(place)]
    return Terms(
        sides=read_sides(sides),
        points=tuple(map(int, given.groups())),
        losses=losses,
        returns_on=needs,
        order_seconds=read_duration(time, "time"),
    )


def map_form(campaign: Campaign) -> Form:
    opener = button(campaign.name, Deed.MAP)
    typed = Field(t("A line for each territory"), write_map(campaign.map), EXAMPLE, long=True, required=False)
    columns = t("Text, CSV or .xlsx, with columns Territory, Holder and Links")
    return Form(
        opener.id,
        opener.label,
        (typed, Field(t("Or upload a file"), hint=columns, required=False, upload=True)),
    )
