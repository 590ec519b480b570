"""Phrases that several of a campaign's replies share."""

from collections.abc import Iterable
from datetime import datetime

from bot.play.campaign.records import Battle, Clash, Terms
from bot.play.campaign.results import battle_for
from bot.play.engine.caller import Person
from bot.rules.conquest.territories import Territory
from bot.text import Markup, Words, bold, join, t, tc


def names(players: Iterable[Person]) -> Words:
    return join(", ", (player.name for player in players))


def result_words(battle: Battle) -> Words:
    lead = battle.winner or 0
    first, second = names(battle.sides[lead]), names(battle.sides[1 - lead])
    if battle.winner is None:
        outcome = t("{first} drew with {second}", first=first, second=second)
    elif battle.conceded:
        outcome = t("{first} beat {second} by concession", first=first, second=second)
    else:
        outcome = t("{first} beat {second}", first=first, second=second)
    score = tc("score", "{first} to {second}", first=battle.scores[lead], second=battle.scores[1 - lead])
    notes = [*([score] if any(battle.scores) else []), *([t("corrected")] if battle.corrected else [])]
    told = join(", ", [outcome, *notes])
    return join(" · ", [told, join(" / ", battle.places)]) if battle.places else told


def clash_words(clash: Clash) -> Words:
    first, second = map(names, clash.sides)
    who = t("{first} against {second}", first=first, second=second)
    return join(": ", [bold(battle_for(clash)), who])


def holding_words(territory: Territory) -> Words:
    if territory.holder is None:
        return t("Nobody holds {territory}.", territory=territory.name)
    return t("{territory} is held by {side}.", territory=territory.name, side=territory.holder)


def deadline_words(due: datetime | None) -> Words:
    if due is None:
        return t("Orders open when all are in.")
    when = Markup(f"<t:{int(due.timestamp())}:f>")
    return t("Orders open when all are in, or else on {when}.", when=when)


def terms_words(terms: Terms) -> tuple[Words, Words]:
    win, draw, loss = terms.points
    losses = {
        "kept": t("Losses carry over"),
        "return": t("Losses return after each battle"),
        "rolled": t("Each loss returns on a {needs}+", needs=terms.returns_on),
    }
    return t("win {win}, draw {draw}, loss {loss}", win=win, draw=draw, loss=loss), losses[terms.losses]
