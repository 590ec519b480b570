"""Armies that a test has built, saved and deployed as an import would."""

from dataclasses import replace

from bot.play.engine.caller import Person, bot_caller
from bot.play.saved.units import Save, Saved
from bot.rules.w40k.datasheets.units import Army, ArmyRules

NO_RULES = ArmyRules()


async def save(player, name, units, rules=NO_RULES):
    club = player.club
    army = Army(name=name, edition=11, units=tuple(unit.but(deployed=False) for unit in units), rules=rules)
    caller = replace(
        bot_caller(club.guild.id, club.channel.id, club.env.now(), name),
        person=Person(id=player.id, name="Player"),
    )
    await club.bot.referee.act(caller, Save(ruleset="w40k", things=(Saved(name=name, thing=army),)))


async def deploy(player, name, units, rules=NO_RULES):
    await save(player, name, units, rules)
    await player.slash("w40k army", deploy=name)


async def play(phone, *labels):
    await phone.player.club.env.advance_time(30)
    await phone.open()
    return await phone.tap(*labels)
