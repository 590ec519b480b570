"""An event put straight into the database, for tests of what comes after sign-up."""

import csv
import io

from discord.utils import utcnow

from bot.play.engine import chain
from bot.play.engine.caller import Person, bot_caller
from bot.play.tournament.event import Event, Events, ListedEvent, event_scope
from bot.rules.pairing.field import Entrant, Field, Format
from bot.store.rows import Changes, DocumentRow


async def running_event(club, players, matches=(), options=None, **rules):
    """`players` are `Player`s or names, the manager organises, and `rules` are the `Format`'s."""
    entrants = [
        Entrant(id=n, name=each)
        if isinstance(each, str)
        else Entrant(id=n, name=each.member.user.name, user=str(each.id))
        for n, each in enumerate(players, 1)
    ]
    event = Event(
        key=event_scope(1),
        name="Winter Cup",
        ruleset="fow",
        organiser=Person(id=club.manager.id, name="Manager"),
        server=club.guild.id,
        channel=club.channel.id,
        field=Field(format=Format(**rules), entrants=entrants, matches=matches),
        **{"stage": "running", **(options or {})},
    )
    listed = Events(listed=[ListedEvent(key=event.key, name=event.name)])
    rows = [
        DocumentRow(owner, record.kind, club.guild.id, chain.canonical(record.stored()))
        for owner, record in ((event.key, event), (f"server:{club.guild.id}", listed))
    ]
    await club.bot.referee.store.commit(Changes(documents=rows))
    return event


async def stored_event(club):
    """The server's latest."""
    documents = club.bot.referee.documents(bot_caller(club.guild.id, club.channel.id, utcnow(), "test"))
    listed = (await documents.load(Events, documents.caller.server)).listed
    return await documents.find(Event, listed[-1].key)


async def publish_round(club):
    said = await club.manager.click(await club.manager.slash("tournament pair"), "Publish")
    await club.settle()
    return said


async def drop(player, /, **options):
    return await player.click(await player.slash("tournament drop", **options), "Drop")


async def exported(club, name):
    sheet = (await club.manager.slash("tournament export")).files[name].decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(sheet)))


async def enter_all(club, text):
    asked = await club.manager.slash("tournament add", file=("players.csv", text.encode()))
    return await club.manager.click(asked, "Enter them")
